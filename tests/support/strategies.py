"""Hypothesis strategies for the games."""

from hypothesis import strategies as st

from games.backgammon.board import BAR, Board, Side, opposite
from games.backgammon.position import Offer, Position
from games.checkers.fen import to_be_crowned
from games.checkers.position import Position as CheckersPosition
from games.checkers.variants import VARIANTS, Colour, mask


@st.composite
def boards(draw):
    """A complete board on which neither side has finished."""
    rng = draw(st.randoms(use_true_random=False))
    points = rng.sample(range(1, 25), 24)
    sides = []
    for free in (points[:12], [opposite(point) for point in points[12:]]):
        places = rng.sample([*free, BAR], rng.randint(1, 8))
        checkers = [rng.choice(places) for _ in range(rng.choice([15, rng.randint(1, 15)]))]
        sides.append([checkers.count(point) for point in range(1, BAR + 1)])
    return Board.with_rest_off(*sides)


@st.composite
def positions(draw):
    length = draw(st.sampled_from([0, 1, 5, 25, 32767]))
    points = st.integers(0, length - 1 if length else 200)
    die = st.integers(1, 6)
    offer = draw(st.none() | st.sampled_from(Offer))
    return Position(
        board=draw(boards()),
        turn=draw(st.sampled_from(Side)),
        dice=None if offer else draw(st.none() | st.tuples(die, die)),
        cube=2 ** draw(st.integers(0, 15)),
        cube_owner=draw(st.none() | st.sampled_from(Side)),
        offer=offer,
        resignation=draw(st.integers(0, 3)),
        score=(draw(points), draw(points)),
        length=length,
        crawford=bool(length) and draw(st.booleans()),
        jacoby=not length and draw(st.booleans()),
        beavers=not length and draw(st.booleans()),
        cube_limit=2 ** draw(st.integers(1, 16)),
    )


@st.composite
def checkers_positions(draw, most=8):
    """Any variant, with pieces scattered so that kings and long captures are common."""
    variant = draw(st.sampled_from(list(VARIANTS.values())))
    rng = draw(st.randoms(use_true_random=False))
    white, black = rng.randint(1, most), rng.randint(1, most)
    squares = rng.sample(variant.squares, white + black)
    kings = mask(square for square in squares if rng.random() < 0.25)
    position = CheckersPosition(
        variant, rng.choice(list(Colour)), mask(squares[:white]), mask(squares[white:]), kings
    )
    return position._replace(kings=kings | to_be_crowned(position))
