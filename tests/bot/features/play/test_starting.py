from bot.features.play import store
from tests.support import wire
from tests.support.chat import labels, last
from tests.support.due_work import run_due_work
from tests.support.seats import challenge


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
    await chat.click(message, "Open the seat to anyone")
    await chat.click(message, "Take the seat", by=chat.bob)
    assert "bob (White)" in message.content
    moved = await chat.slash("play", game="checkers", level="easy")
    await chat.click(moved, "11-15")
    await chat.click(moved, "Confirm")
    assert "Open the seat to anyone" not in labels(moved)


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
        (menu,) = wire.controls(listed)
        shown = await loopback.press(listed, "play.post", 8, menu["options"][0]["value"], guest)
        await shown.message("your opponent would not learn")


async def test_calling_challenges_off_does_not_lift_the_daily_limit(chat, services, monkeypatch):
    monkeypatch.setattr(store, "MAX_A_DAY", 1)
    await chat.click(await chat.slash("play", game="checkers", opponent=chat.bob), "Decline")
    await run_due_work(services)
    assert "in 24 hours" in (await chat.slash("play", game="checkers", opponent=chat.bob)).content
    assert "no open games" in (await chat.slash("games")).content
