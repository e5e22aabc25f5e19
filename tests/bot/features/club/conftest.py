import pytest

from tests.support.due_work import run_due_work


@pytest.fixture
def tick(chat, services, clock):
    """Move the clock, run what is due, and give what that posts."""

    async def tick(seconds=0):
        before = len(chat.channel.history())
        clock.seconds += seconds
        await run_due_work(services)
        return chat.channel.history()[before:]

    return tick
