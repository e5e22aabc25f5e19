"""The time for a move: the reminder, nudges, the claim, and the bot's own downtime."""

import discord
import pytest
from sqlalchemy import update

from bot.chat.services import Shards
from bot.features.play.store import uptime
from games.backgammon import read_match
from games.checkers.pdn import read_pdn
from tests.support import wire
from tests.support.chat import attached, fenced, labels
from tests.support.due_work import run_due_work
from tests.support.in_process import bot_in_process
from tests.support.process import until
from tests.support.seats import (
    challenge,
    first_play,
    from_more,
    move,
    on_turn,
    pings,
    resign_by_menu,
)
from tests.support.stored import write_released

HOUR = 3600


@pytest.fixture
def wait(chat, services, clock):
    """Let time pass with the bot up, or down, and give what it then posts."""

    async def wait(seconds, *, is_up=True):
        await run_due_work(services)
        before = len(chat.channel.history())
        clock.seconds += seconds
        if is_up:
            async with services.database.begin() as connection:
                await connection.execute(update(uptime).values(seen_at=clock.seconds))
        await run_due_work(services)
        return chat.channel.history()[before:]

    return wait


async def test_one_reminder_and_then_the_claim(chat, clock, wait):
    asked = await chat.slash("play", game="checkers", opponent=chat.bob, hours=2)
    assert "with 2 hours for a move" in asked.content
    await chat.click(asked, "Accept", by=chat.bob)
    for written in ("11-15", "23-19"):
        await move(chat, asked, written)
    assert f"Deadline: <t:{clock.seconds + 2 * HOUR}:R>" in asked.content
    assert await wait(HOUR - 1) == []
    (reminder,) = await wait(1)
    assert reminder.content.startswith(f"<@{chat.ann.id}>, it is your turn")
    await chat.click(asked, "8-11")  # choosing a move wins no time
    assert await wait(HOUR - 1) == []
    (notice,) = await wait(1)
    assert await wait(HOUR) == []
    assert pings(chat) == [chat.bob.id, chat.ann.id, chat.bob.id]
    assert "their time is up" in (await chat.slash("games", chat.bob)).content

    assert "Claim the win" not in labels(await chat.click(asked, "More"))
    await chat.click(asked, "Confirm", by=chat.bob)  # which brings up the claim
    assert "Only the player who is waiting" in (await chat.click(asked, "Claim the win")).content
    await chat.restart()
    await chat.bob.click(notice, label="Claim the win")
    await chat.click(asked, "Claim the win", by=chat.bob)
    assert "The winner is bob" in asked.content
    tags = next(read_pdn((await attached(asked, -1)).decode())).tags
    assert (tags["white"], tags["result"]) == ("bob", "0-1")
    assert ">1   1516     1 bob" in (await chat.slash("standings", chat.bob)).content


async def test_a_late_move_counts_until_the_win_is_claimed(chat, wait):
    message = await challenge(chat, "checkers", hours=1)
    await move(chat, message, "11-15")
    (notice,) = await wait(HOUR)
    await move(chat, message, "24-20")
    await move(chat, message, "8-11")
    assert "bob still has time" in (await chat.click(notice, "Claim the win")).content


async def test_a_match_is_lost_on_time_whatever_its_score(chat, wait):
    message = await challenge(chat, "backgammon", points=5, hours=1, style="compact")
    first = on_turn(chat, message)
    await first_play(chat, message)
    await wait(HOUR)
    await from_more(chat, message, "Claim the win", by=first)
    assert "has run out of time" in message.content
    record = await attached(message, -1)
    match = read_match(record)
    (game,) = match.games
    assert (match.players, game.winner, game.score_after) == (("ann", "bob"), "White", (5, 0))
    assert game.remarks == ("Red lost the match on time.",)
    assert "**The winner is ann.** Final score: 5-0." in message.content
    assert sum(turn.play is not None for turn in game.turns) == 1
    assert fenced(await chat.slash("games", first)).split()[4:] == ["Backgammon", "1", "0", "0"]


@pytest.mark.parametrize("game", ["backgammon", "checkers"])
async def test_no_win_can_be_claimed_before_any_move(chat, wait, game):
    await challenge(chat, game, hours=1, style="compact")
    (notice,) = await wait(HOUR)
    assert "cancel the game, or wait" in notice.content
    await chat.bob.click(notice, label="Cancel the game")
    assert "is cancelled" in chat.channel.history()[-1].content
    assert "no standings" in (await chat.slash("standings")).content
    assert await wait(HOUR) == []


async def test_one_nudge_a_turn(chat):
    message = await challenge(chat, "checkers")
    menu = await chat.click(message, "More", by=chat.bob)
    nudge = await chat.click(menu, "Nudge", by=chat.bob)
    assert not nudge.ephemeral
    assert "already nudged" in (await chat.click(menu, "Nudge", by=chat.bob)).content
    await chat.click(nudge, "Show the board")
    await move(chat, nudge, "11-15")
    assert "It is your turn now" in (await chat.click(menu, "Nudge", by=chat.bob)).content
    await from_more(chat, nudge, "Nudge", by=chat.ann)
    assert pings(chat) == [chat.bob.id, chat.ann.id, chat.bob.id]


@pytest.mark.parametrize("downtime", [HOUR, 20 * 24 * HOUR])
async def test_downtime_does_not_count(chat, wait, downtime):
    message = await challenge(chat, "checkers", hours=1)
    await wait(HOUR // 4)
    assert await wait(downtime, is_up=False) == []
    assert len(await wait(HOUR // 4)) == 1
    assert await wait(HOUR // 2 - 1) == []
    assert "time is up" in (await wait(1))[0].content
    assert "Your turn" in message.content


async def test_a_claim_straight_after_downtime_is_refused(chat, clock, wait):
    message = await challenge(chat, "checkers", hours=1)
    await wait(60)
    clock.seconds += 2 * HOUR
    assert "still has time" in (await from_more(chat, message, "Cancel the game", chat.bob)).content


async def test_time_without_a_connection_is_downtime(chat, wait):
    await challenge(chat, "checkers", hours=1)
    await wait(1)
    await chat.env.bot.on_shard_disconnect(0)
    for _ in range(25):
        assert await wait(80, is_up=False) == []
    await chat.env.bot.on_shard_resumed(0)
    assert await wait(1, is_up=False) == []


async def test_no_time_runs_against_the_bot_and_hours_has_limits(chat, wait):
    message = await chat.slash("play", game="checkers", hours=1)
    assert "Deadline" not in message.content
    assert await wait(2 * HOUR) == []
    for hours in (0, 169):
        assert "from 1 to 168" in (await chat.slash("play", game="checkers", hours=hours)).content


async def test_a_refused_offer_wins_no_time(chat, clock, wait):
    message = await challenge(chat, "backgammon", points=5, hours=1, style="compact")
    await first_play(chat, message)
    mover = on_turn(chat, message)
    await wait(HOUR - 60)
    await resign_by_menu(chat, message, "Resign a single game")
    await wait(1000)
    await chat.click(message, "Refuse", by=on_turn(chat, message))
    assert f"Deadline: <t:{clock.seconds + 60}:R>" in message.content
    assert "time is up" in (await wait(60))[0].content
    refusal = await resign_by_menu(chat, message, "Resign a single game", mover)
    assert "Move first" in refusal.content


async def test_resigning_the_match_needs_no_answer_that_could_be_late(chat):
    message = await challenge(chat, "backgammon", style="compact")
    await first_play(chat, message)
    await resign_by_menu(chat, message)
    assert "The winner is" in message.content


async def test_a_move_in_another_channel_is_announced_where_the_other_played(chat, wait):
    await challenge(chat, "checkers", hours=1)
    elsewhere = chat.guild.create_text_channel("elsewhere")
    listed = (await chat.ann.slash(elsewhere, "games")).response
    await move(chat, await chat.choose(listed, "American"), "11-15")
    assert chat.channel.history()[-1].content.startswith(f"<@{chat.bob.id}>, it is your turn")
    assert len(await wait(HOUR // 2)) == 1


async def test_downtime_is_given_back_when_the_shards_change(chat, services, wait):
    await challenge(chat, "checkers", hours=1)
    await wait(1)
    services.clock.seconds += 2 * HOUR
    services.shards = Shards(2, (0, 1))
    assert await wait(1, is_up=False) == []
    assert len(chat.channel.history()) == 1


def fail_posts(chat, channel, status, code=0, times=1):
    path = f"/channels/{channel.id}/messages"
    chat.env.inject_error("POST", path, status=status, code=code, times=times)


def direct_messages(member):
    return [message.content for message in member.user.dm_channel.history()]


async def test_a_notice_comes_later_if_discord_fails(chat, wait):
    await challenge(chat, "checkers", hours=1)
    fail_posts(chat, chat.channel, 503)
    assert await wait(HOUR) == []
    (notice,) = await wait(60)
    assert "ann's time is up" in notice.content
    assert await wait(HOUR) == []


async def test_a_refused_notice_stays_due_while_it_is_true_and_its_reader_is_told(chat, wait):
    await challenge(chat, "checkers", hours=1)
    fail_posts(chat, chat.channel, 403, 50013, times=None)
    for seconds in (HOUR // 2, 60, HOUR // 2, 60):
        assert await wait(seconds) == []
    for member, news in ((chat.ann, "it is your turn"), (chat.bob, "ann's time is up")):
        (told,) = direct_messages(member)
        assert news in told
        assert "Send Messages" in told
    chat.env.backend.faults.clear()
    (notice,) = await wait(HOUR)
    assert "ann's time is up" in notice.content


async def test_a_late_move_cancels_its_notice_and_starts_the_next_clock(chat, wait):
    message = await challenge(chat, "checkers", hours=1)
    fail_posts(chat, chat.channel, 503)
    await wait(HOUR)
    await move(chat, message, "11-15")
    assert await wait(HOUR // 2 - 1) == []
    (reminder,) = await wait(1)
    assert reminder.content.startswith(f"<@{chat.bob.id}>, it is your turn")


@pytest.mark.parametrize(("status", "pinged_here"), [(503, False), (403, True)])
async def test_the_call_to_another_channel_is_not_lost(chat, wait, status, pinged_here):
    await challenge(chat, "checkers")
    await wait(HOUR)
    elsewhere = chat.guild.create_text_channel("elsewhere")
    board = await chat.choose((await chat.ann.slash(elsewhere, "games")).response, "American")
    fail_posts(chat, chat.channel, status)
    await move(chat, board, "11-15")
    assert (elsewhere.last_message.content == f"Your turn, <@{chat.bob.id}>.") == pinged_here
    (call,) = await wait(60)
    assert call.content.startswith(f"<@{chat.bob.id}>, it is your turn")


async def test_a_challenge_says_so_where_no_reminder_can_be_posted(loopback, running_bot):
    may_post = discord.Permissions(view_channel=True, send_messages=True).value
    async with running_bot():
        for context, is_warned in (
            ({"permissions": may_post}, False),
            ({"permissions": discord.Permissions(view_channel=True).value}, True),
            ({"permissions": may_post, "where": "group-dm"}, True),
        ):
            asked = await loopback.slash("play", 7, context, game="checkers", opponent=wire.User(8))
            text = (await asked.message("challenges"))["content"]
            assert ("cannot send reminders" in text) == is_warned


async def test_a_released_game_gets_its_notices(loopback, tmp_path, clock):
    due = "UPDATE games SET notify_at = due_at WHERE kind = 'russian'"
    path = write_released(tmp_path / "released.db", change=due)
    async with bot_in_process(loopback, f"sqlite:///{path}", clock):
        await until(lambda: any("time is up" in p["content"] for p in loopback.account.posts))
    (notice,) = (post for post in loopback.account.posts if "time is up" in post["content"])
    assert "Russian" in notice["content"]
