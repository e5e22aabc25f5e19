from games.checkers.engine.player import accepts_draw, choose_move
from games.checkers.notation import write_move
from games.checkers.reading import read_line
from games.checkers.rules import legal_moves


def at(fen):
    return read_line(fen, None).positions[0]


def test_it_gives_one_to_take_two():
    # 19-16 12x19 24x15x8 is a two-for-one shot.
    position = at("W:W19,20,24,28,32:B1,2,11,12")
    assert (
        write_move(position.variant, choose_move([position], "medium", seed=1, seconds=60))
        == "19-16"
    )


def test_it_moves_even_with_no_time():
    assert choose_move([at("start")], "hard", 1, seconds=0) in legal_moves(at("start"))


def test_it_takes_a_draw_only_when_it_is_no_better():
    assert accepts_draw(at("W:W30,31,32:B1"))
    assert not accepts_draw(at("W:W30:B1,2,3"))
    assert not accepts_draw(at("start"))
