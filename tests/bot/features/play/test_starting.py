import pytest

from bot.features.play import store
from tests.support import wire
from tests.support.chat import labels, last
from tests.support.due_work import run_due_work
from tests.support.records import needs_engine
from tests.support.seats import challenge


@needs_engine
async def test_bare_play_is_backgammon_against_the_bot(chat):
    message = await chat.slash("play")
    assert "**Backgammon** · ann (White) against the medium bot" in message.content
    assert "Your turn, ann" in message.content


async def test_without_the_engine_bare_play_offers_the_other_games(chat, services, monkeypatch):
    monkeypatch.setattr("bot.workers.machine._HAS_ENGINE", False)
    monkeypatch.setattr(services.engine, "_has_run", False)
    offer = await chat.slash("play")
    assert (offer.ephemeral, len(labels(offer))) == (True, 4)
    board = await chat.click(offer, "American checkers")
    assert (board.ephemeral, "11-15" in labels(board)) == (False, True)


@pytest.mark.parametrize(
    ("label", "by", "said"),
    [("Withdraw", "ann", "ann has withdrawn"), ("Decline", "bob", "bob has declined")],
)
async def test_a_challenge_is_withdrawn_or_declined(chat, label, by, said):
    message = await chat.slash("play", opponent=chat.bob)
    assert "not a player" in (await chat.click(message, label, by=chat.member("carl"))).content
    await chat.click(message, label, by=getattr(chat, by))
    assert (message.content, labels(message)) == (f"**Backgammon**: {said} the challenge.", [])


async def test_only_the_challenger_withdraws(chat):
    message = await chat.slash("play", opponent=chat.bob)
    refusal = await chat.click(message, "Withdraw", by=chat.bob)
    assert (refusal.ephemeral, "press Decline" in refusal.content) == (True, True)
    assert "Accept" in labels(message)


async def test_names_stay_text(chat):
    odd = chat.member("*@everyone*")
    message = await chat.slash("play", odd, game="checkers", level="easy", style="compact")
    shared = await chat.click(
        await chat.click(await chat.slash("checker"), "Picture", odd), "Share", odd
    )
    for shown in (message, shared):
        assert "\\*@\u200beveryone\\*" in shown.content


async def test_the_seat_opens_to_anyone_before_the_first_move(chat):
    message = await chat.slash("play", game="checkers", level="easy")
    await chat.click(message, "Play a person")
    await chat.click(message, "Accept", by=chat.bob)
    assert "bob (White)" in message.content
    moved = await chat.slash("play", game="checkers", level="easy")
    await chat.click(moved, "11-15")
    await chat.click(moved, "Confirm")
    assert "Play a person" not in labels(moved)


async def test_expiry_and_the_limit_of_open_games(chat, clock, monkeypatch):
    monkeypatch.setattr(store, "MAX_OPEN", 2)
    waiting = await chat.slash("play", game="checkers", opponent=chat.bob)
    assert (await chat.slash("games")).content.endswith("after 24 hours without an answer.")
    playing = await challenge(chat, "checkers")
    assert "A game expires after 14 days" in (await chat.slash("games")).content
    assert "is the limit" in (await chat.slash("play", game="checkers")).content
    assert not (await chat.slash("play", chat.bob, game="checkers")).ephemeral
    clock.seconds += 24 * 3600
    assert "expired" in (await chat.click(waiting, "Accept", by=chat.bob)).content
    clock.seconds += 13 * 24 * 3600
    assert "expired" in (await chat.click(playing, "11-15")).content


async def test_in_a_dm_with_the_bot(chat):
    assert "Type it" in labels(last(await chat.ann.user.slash("play", game="draughts")))


async def test_where_discord_hides_replies_it_offers_the_bot(loopback, running_bot):
    guest = {"where": "user-install"}
    async with running_bot():
        asked = await loopback.slash("play", context=guest, game="checkers", opponent=wire.User(8))
        offer = await asked.message("Only you can see")
        board = await (await loopback.click(offer, "Play against me", context=guest)).message(
            "Your turn"
        )
        assert "the medium bot" in board["content"]
        friends = {"where": "group-dm"}
        asked = await loopback.slash(
            "play", context=friends, game="checkers", opponent=wire.User(8)
        )
        accepted = await loopback.click(await asked.message("challenges"), "Accept", 8, friends)
        assert "position.png" in (await accepted.message("Your turn"))["files"]
        listed = await (await loopback.slash("games", 8, guest)).message("Checkers|checkers")
        menu, *_ = wire.controls(listed)
        shown = await loopback.press(listed, "play.post", 8, menu["options"][0]["value"], guest)
        await shown.message("your opponent would not see")


async def test_calling_challenges_off_does_not_lift_the_daily_limit(chat, services, monkeypatch):
    monkeypatch.setattr(store, "MAX_A_DAY", 1)
    await chat.click(await chat.slash("play", game="checkers", opponent=chat.bob), "Decline")
    await run_due_work(services)
    assert "in 24 hours" in (await chat.slash("play", game="checkers", opponent=chat.bob)).content
    assert "no open games" in (await chat.slash("games")).content
