import pytest

from tests.support.chores import do_chores


@pytest.fixture
def tick(chat, services, clock):
    """Move the clock, do a round of chores, and give what that posts."""

    async def tick(seconds=0):
        before = len(chat.channel.history())
        clock.seconds += seconds
        await do_chores(services)
        return chat.channel.history()[before:]

    return tick
