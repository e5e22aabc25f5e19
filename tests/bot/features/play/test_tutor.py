import re
from dataclasses import replace
from functools import reduce

from bot.features.kinds.checkers_table import CheckersTable
from games.backgammon import Position, Side, read_position
from games.backgammon.position import Offer
from games.checkers.live import LiveGame
from games.checkers.reader import read_line
from games.checkers.variants import AMERICAN
from tests.support.chat import labels
from tests.support.records import needs_engine
from tests.support.seats import backgammon_table, move, resign_by_menu, set_up

ADVICE = ["Try again", "Show the best", "Keep my choice", "More"]


def cost_in(message):
    """The chances after the best choice and after the held one."""
    found = re.search(r"by \*\*(\S+) percentage points\*\*, from (\S+)% to (\S+)%", message.content)
    cost, best, made = map(float, found.groups())
    assert 0 < cost == round(best - made, 1)
    return best, made


async def tutored(chat, monkeypatch, position, seed="0"):
    set_up(monkeypatch, backgammon_table(position, seed))
    return await chat.slash("play", game="backgammon", tutor=True, level="easy", style="compact")


@needs_engine
async def test_a_costly_play_is_held_and_a_good_one_is_not(chat, monkeypatch):
    costs = set()
    for seed in "01":
        message = await tutored(chat, monkeypatch, Position(dice=(3, 1), length=1), seed)
        await move(chat, message, "6/2")
        costs.add(cost_in(message))
    assert len(costs) == 1, "the coming dice play no part"
    assert 54 < costs.pop()[0] < 57  # as is known of the best opening roll
    assert (labels(message), "8/5" in message.content) == (ADVICE, False)
    await chat.restart()
    await chat.click(message, "Show the best")
    assert "The best play is `8/5 6/5`" in message.content
    await chat.click(message, "Try again")
    await move(chat, message, "8/5 6/5")
    assert "White played `8/5 6/5`" in message.content
    await resign_by_menu(chat, message)
    assert "The winner is" in message.content
    assert "record" not in (await chat.slash("games")).content


@needs_engine
async def test_a_missed_double_is_held_before_the_roll(chat, monkeypatch):
    ahead = replace(read_position("white: 2(2) 1(2) red: 2(2) 1(2)"), length=7)
    message = await tutored(chat, monkeypatch, ahead)
    await chat.click(message, "Roll")
    assert "Not doubling lowers your chance to win the match" in message.content
    # A pass gives 1-0 to 7, which the match table rates at 56.3%.
    assert cost_in(message)[0] == 56.3
    assert "to play" not in message.content
    await chat.click(message, "Try again")
    await chat.click(message, "Roll")
    await chat.click(message, "Keep my choice")
    assert "White played" in message.content


@needs_engine
async def test_the_cost_of_a_bad_take_is_the_takers_own(chat, monkeypatch):
    lost = replace(read_position("white: 6(5) red: 1(2)"), length=7)
    message = await tutored(chat, monkeypatch, replace(lost, turn=Side.RED, offer=Offer.DOUBLE))
    await chat.click(message, "Take")
    assert cost_in(message) == (43.7, 37.4)  # the match table at 0-1 and at 0-2
    await chat.click(message, "Show the best")
    assert "You should pass." in message.content


async def test_a_lost_man_is_held_even_without_confirm(chat, monkeypatch):
    line = read_line(None, "11-15 23-19")
    set_up(monkeypatch, CheckersTable(reduce(LiveGame.after, line.moves, LiveGame(AMERICAN))))
    await chat.slash("settings", confirm=False)
    message = await chat.slash("play", game="checkers", tutor=True, level="easy")
    await chat.click(message, "12-16")
    assert "**Tutor:** Your move `12-16` loses" in message.content
    await chat.click(message, "Show the best")
    await chat.click(message, "Keep my choice")
    assert "Black 12-16" in message.content


async def test_the_tutor_is_not_for_games_between_people(chat):
    refusal = await chat.slash("play", game="checkers", tutor=True, opponent=chat.bob)
    assert "games against me" in refusal.content
