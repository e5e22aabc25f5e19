"""What saves taps: no Confirm, automatic rolls and bear-offs, and the side at the bottom."""

from dataclasses import replace

from games.backgammon import read_position
from tests.support.chat import fenced, labels
from tests.support.seats import backgammon_table, challenge, first_play, from_more, on_turn, set_up

RACE = replace(
    read_position("white: 6(3) 5(3) 3(2) red: 6(4) 5(4) 4(4) 2(2)"), dice=(2, 1), length=1
)


async def test_without_confirm_one_tap_is_a_move(chat):
    await chat.slash("settings", confirm=False)
    message = await challenge(chat, "checkers")
    await chat.click(message, "11-15")
    assert "Your turn, bob" in message.content
    await chat.click(message, "24-20", by=chat.bob)
    assert "Confirm" in labels(message), "it is each player's own setting"


async def test_the_player_on_turn_is_at_the_bottom(chat):
    message = await challenge(chat, "backgammon", style="compact")
    for _ in range(2):
        colour = "White" if on_turn(chat, message) is chat.ann else "Red"
        assert fenced(message).splitlines()[-1].startswith(colour)
        await first_play(chat, message)


async def test_the_dice_roll_by_themselves_until_that_is_stopped(chat):
    message = await challenge(chat, "backgammon", points=3, style="compact")
    first = on_turn(chat, message)
    second = chat.bob if first is chat.ann else chat.ann
    private = await chat.click(message, "More", by=second)
    await chat.click(private, "Roll for me (no doubling)", by=second)
    await chat.restart()
    await chat.click(message, labels(message)[0], by=first)
    assert "Chosen" in message.content, "the other's switch costs no tap"
    await first_play(chat, message)
    assert "Roll" not in labels(message)
    await chat.click(private, "Stop rolling for me", by=second)
    await first_play(chat, message)
    await chat.click(message, "Roll", by=first)
    await first_play(chat, message)
    assert "Roll" in labels(message)


async def test_a_bear_off_is_played_for_those_who_ask(chat, monkeypatch):
    set_up(monkeypatch, backgammon_table(RACE))
    message = await challenge(chat, "backgammon", style="compact")
    await from_more(chat, message, "Bear off for me")
    assert "(automatic)" in message.content
    await from_more(chat, message, "Bear off for me", by=chat.bob)
    assert "The winner is" in message.content


async def test_a_private_switch_that_plays_the_turn_shows_the_board_to_both(
    chat, clock, monkeypatch
):
    set_up(monkeypatch, backgammon_table(RACE))
    message = await challenge(chat, "backgammon", style="compact")
    private = await chat.click(message, "More", by=chat.bob)
    await first_play(chat, message)
    clock.seconds += 3600
    await chat.click(private, "Bear off for me", by=chat.bob)
    board, ping = chat.channel.history(viewer=chat.ann)[-2:]
    assert "(automatic)" in board.content
    assert ping.content == f"Your turn, <@{chat.ann.id}>."
