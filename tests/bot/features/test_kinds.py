import random
from functools import partial

import pytest

from bot.core.replies import Menu
from bot.core.styles import View
from bot.features.kinds.backgammon_table import BackgammonTable
from bot.features.kinds.registry import KINDS
from bot.features.kinds.table import Seating
from bot.features.play.replies import GameControl
from games.backgammon import Position, read_play, read_position
from games.backgammon.board import Side
from games.backgammon.match.live import LiveMatch
from games.backgammon.rules import Play, Step
from games.errors import InputError


def test_a_final_score_stops_at_the_match_length():
    table = BackgammonTable(LiveMatch("", Position(score=(0, 12), length=3)))
    reply = table.show("", "", View("picture"), (), Seating(["Ann", "Bob"], 0))
    assert "Final score: 0-3." in reply.text
    assert "Red wins the match. Final score: 0-3" in reply.files[0].alt


def test_where_the_picture_is_refused_the_text_has_the_cube_and_the_score():
    table = BackgammonTable(LiveMatch("", Position(score=(1, 2), length=5)))
    reply = table.show("", "", View("picture"), (), Seating("AB", 0))
    assert ["White 1, Red 2" in each.text for each in (reply, reply.fallback)] == [False, True]


def test_typing_may_finish_a_play_or_give_all_of_it():
    position = Position(dice=(4, 2))
    table = BackgammonTable(LiveMatch("", position), Play((Step(24, 20, False),)))
    assert table.act("typed", "24/22").begun == read_play(position, "24/20 24/22")
    assert table.act("typed", "8/4 6/4").begun == read_play(position, "8/4 6/4")
    with pytest.raises(InputError, match="Undo to take back `24/20`"):
        table.act("typed", "24/23")


@pytest.mark.parametrize("style", ["classic", "compact"])
@pytest.mark.parametrize("bottom", [0, 1])
@pytest.mark.parametrize("turn", Side)
def test_a_table_as_text_reads_back_unless_a_play_is_half_made(turn, bottom, style):
    board = read_position("white: 24(2) 13(5) 8(3) 6(4) red: 24 bar 13(5) 8(3) 6(3)").board
    board = board if turn is Side.WHITE else board.flipped()
    position = Position(board=board, turn=turn, dice=(4, 2), length=5, score=(1, 3))

    def shown(begun):
        table = BackgammonTable(LiveMatch("", position), begun)
        return table.show("", "Your turn, Ann.", View(style), (), Seating("AB", bottom)).text

    assert read_position(shown(Play())) == position.for_roller()
    assert read_position(" ".join(shown(Play()).split("\n"))) == position.for_roller()
    with pytest.raises(InputError, match="not confirmed"):
        read_position(shown(Play((Step(24, 20, False),))))


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_a_table_loads_as_it_was_saved_at_every_press_of_a_game(kind):
    rng, table = random.Random(1), kind.new_table(2, True)
    while table.to_act is not None:
        choices, _ = table.controls(partial(GameControl, "key", 0))
        presses = [("confirm", "")] * table.awaits_confirmation
        for row in choices:
            if isinstance(row, Menu):
                presses += [("move", choice.value) for choice in row.choices]
            else:
                presses += [(button.control.verb, button.control.value) for button in row]
        table = table.act(*rng.choice(presses))
        assert kind.load_table(table.dump()) == table
