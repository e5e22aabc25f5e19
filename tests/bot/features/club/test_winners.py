"""Each test starts on Friday 29 January 2027 at 08:00 UTC."""

import pytest

from bot.chat.posting import Channels
from bot.features.club import winners
from bot.storage.schema import DAY, new_key
from tests.support.chat import fenced, fits_a_phone
from tests.support.clubs import BEST, WORSE, analyses

HOUR = 3600


@pytest.fixture
def start(chat, teacher, clock, tick):
    """Start a club, and give its first position."""

    async def start(time="9:00", **options):
        clock.seconds += 14 * DAY
        await chat.slash("club queue", teacher, position=analyses(6))
        await chat.slash("club daily", teacher, time=time, **options)
        (position,) = await tick(HOUR)
        return position

    return start


def announced(messages):
    return [m.content.split("\n")[1] for m in messages if m.content.startswith("🏆")]


async def test_it_follows_the_last_answer_and_counts_it(chat, start, tick):
    await chat.click(await start(), WORSE)
    await tick(DAY)
    _, last = await tick(DAY)
    await chat.click(last, BEST, chat.bob)
    assert await tick(DAY - 1) == [], "February has begun, but January's position is open"
    answer, winner, position = await tick(1)
    assert ("The answer" in answer.content, "1 February" in position.content) == (True, True)
    assert winner.content.startswith("🏆 **January 2027**\n**bob** wins, with 10 points.")
    assert fits_a_phone(fenced(winner))
    assert "Standings, January 2027" in (await chat.click(winner, "Standings")).content
    await chat.restart()
    assert announced(await tick(DAY) + await tick(DAY)) == []


@pytest.mark.parametrize(("members", "ending"), [(2, "m00 and m01"), (12, "m09 and 2 more")])
async def test_a_tie_is_shared_also_on_chosen_days(chat, start, tick, members, ending):
    friday = await start(days="tue fri")
    await chat.click(friday, WORSE)
    for number in range(members):
        await chat.click(friday, BEST, chat.member(f"m{number:02}"))
    assert await tick(3 * DAY) == []
    (line,) = announced(await tick(DAY))
    assert line.endswith(f"{ending}** share the win, with 10 points each.")


async def test_after_a_stop_it_comes_when_the_month_ends_in_the_clubs_zone(
    chat, teacher, start, tick
):
    await chat.click(await start("18:00", timezone="Tokyo"), BEST)
    await chat.slash("club stop", teacher)
    assert announced(await tick(2 * DAY + 6 * HOUR - 1)) == []
    assert announced(await tick(1)) == ["**ann** wins, with 10 points."]


@pytest.mark.parametrize(("days_down", "votes", "posts"), [(9, 1, 1), (9, 0, 0), (31, 1, 0)])
async def test_after_downtime_only_last_months_winner_is_news(
    chat, start, tick, days_down, votes, posts
):
    position = await start()
    if votes:
        await chat.click(position, BEST)
    assert len(announced(await tick(days_down * DAY) + await tick(2 * HOUR))) == posts


@pytest.mark.parametrize("step", ["after scoring", "before the post", "after the post"])
async def test_it_comes_once_whichever_step_is_cut_short(
    chat, clock, start, tick, monkeypatch, step
):
    async def cut_short(channels, channel_id, reply, nonce, reply_to=0):
        if not reply.text.startswith("🏆"):
            return await post(channels, channel_id, reply, nonce, reply_to)
        if step == "after the post":  # as if the nonce were forgotten
            await post(channels, channel_id, reply, new_key(), reply_to)
        raise ConnectionError

    async def killed(*_):
        raise ConnectionError

    clock.seconds -= 2 * 365 * DAY  # to before the time that the simulated server gives messages
    post = Channels.post
    await chat.click(await start(), BEST)
    with monkeypatch.context() as patch:
        if step == "after scoring":
            patch.setattr(winners, "announce_if_over", killed)
        else:
            patch.setattr(Channels, "post", cut_short)
        messages = await tick(3 * DAY)
    await chat.restart()
    assert len(announced(messages + await tick(HOUR) + await tick(DAY))) == 1
