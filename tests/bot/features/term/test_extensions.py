"""`/class extend` for a student who has an extension already."""

import pytest

from bot.storage.schema import DAY
from tests.support.chat import labels


@pytest.fixture
async def due(chat, teacher, services):
    await chat.slash("class assign", teacher, name="die", deadline=f"<t:{services.now() + DAY}>")
    return services.now() + DAY


async def extend(chat, teacher, deadline):
    return await chat.slash("class extend", teacher, member=chat.ann, name="die", deadline=deadline)


async def is_due(chat, at):
    return f"Due <t:{at}:f>" in (await chat.slash("challenge status")).content


async def test_spans_add_up_and_an_earlier_time_asks_first(chat, teacher, due):
    for typed, days in (("3 days", 3), ("3 days", 6), ("1 day", 7)):
        assert f"Due <t:{due + days * DAY}:f>" in (await extend(chat, teacher, typed)).content
    asked = await extend(chat, teacher, f"<t:{due + DAY}>")
    assert await is_due(chat, due + 7 * DAY)
    await extend(chat, teacher, "1 day")
    await chat.click(asked, "Shorten it", teacher)
    assert f"has until <t:{due + 8 * DAY}:f>" in asked.content, "it was agreed to for another one"
    await chat.click(asked, "Shorten it", teacher)
    assert await is_due(chat, due + DAY)


async def test_taking_it_back_asks_only_if_work_becomes_late(chat, teacher, due, graded, clock):
    await graded(chat.ann, "die", passed=1)
    await extend(chat, teacher, "3 days")
    assert labels(await extend(chat, teacher, "none")) == []
    assert await is_due(chat, due)
    await extend(chat, teacher, "3 days")
    clock.seconds += 2 * DAY
    await graded(chat.ann, "die")
    asked = await extend(chat, teacher, "none")
    assert "1 attempt would count as late" in asked.content
    assert "(late)" not in (await chat.slash("challenge status")).content
    await chat.click(asked, "Shorten it", teacher)
    assert "passed (late)" in (await chat.slash("challenge status")).content
