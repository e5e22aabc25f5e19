"""The rules by which a game is drawn.

International follows the FMJD's rules, Russian those of its section for 64 squares, Brazilian
those of Brazil's confederation, and American the WCDF's.
"""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import NamedTuple

from games.checkers.position import Position
from games.checkers.variants import AMERICAN, BRAZILIAN, INTERNATIONAL, RUSSIAN, Variant, mask


class Limit(NamedTuple):
    """A draw rule: the game is drawn once each side has made `moves` at one stage."""

    moves: int
    words: str
    """The words that follow `5 moves each`."""
    stage: Callable[[Position], object]
    """The stage, or false if the rule does not apply. A change starts the count again."""


class _Forces(NamedTuple):
    """The pieces and the kings of the side with fewer pieces, and then of the other."""

    few: int
    few_kings: int
    many: int
    many_kings: int


def _forces(position: Position) -> _Forces:
    sides = (position.white, position.black)
    weaker, stronger = sorted((s.bit_count(), (s & position.kings).bit_count()) for s in sides)
    return _Forces(*weaker, *stronger)


def _progress(position: Position) -> tuple[int, int, int]:
    """Return a value that changes for good with every capture and every move of a man."""
    _, _, white, black, kings = position
    return white & ~kings, black & ~kings, kings.bit_count()


def _against_one_king(position: Position) -> int:
    """Count the pieces, with a king among them, that play against one king. Otherwise 0."""
    few, few_kings, many, many_kings = _forces(position)
    return many if few == few_kings == 1 and many_kings else 0


def _holds_the_long_diagonal(position: Position) -> bool:
    if _against_one_king(position) != 3:
        return False
    variant, _, white, black, _ = position
    corner = variant.size // 2  # at the top right
    diagonal = mask((corner, *variant.rays[corner][2]))
    return (white | black) & diagonal == min(white, black, key=int.bit_count)


def _three_kings_or_more(position: Position) -> _Forces | None:
    forces = _forces(position)
    return forces if _against_one_king(position) and forces.many_kings >= 3 else None


def _has_two_each_at_most(position: Position) -> bool:
    few, few_kings, many, many_kings = _forces(position)
    men = few + many - few_kings - many_kings
    return bool(few_kings and many_kings) and many <= 2 and men <= 1


def _kings_only(variant: Variant) -> Limit:
    return Limit(variant.quiet_moves_to_draw, "with no capture and no man moved", _progress)


def _same_forces(moves: int, pieces: tuple[int, int]) -> Limit:
    def stage(position: Position) -> _Forces | None:
        few, few_kings, many, many_kings = forces = _forces(position)
        return forces if few_kings and many_kings and few + many in pieces else None

    count = f"{pieces[0]}-{pieces[1]} pieces"
    return Limit(moves, f"with {count}, a king each, and no capture or new king", stage)


_TWO_AGAINST_ONE = Limit(
    5,
    "with 1 king against 1 or 2 pieces that include a king",
    lambda position: _against_one_king(position) in (1, 2),
)
# The count goes on when one of the three is taken.
_THREE_AGAINST_ONE = Limit(
    16,
    "with 1 king against up to 3 pieces that include a king",
    lambda position: _against_one_king(position) in (1, 2, 3),
)
_LONG_DIAGONAL = Limit(
    5,
    "with 1 king on the long diagonal against a king and 2 others",
    _holds_the_long_diagonal,
)

LIMITS = {
    AMERICAN: (_kings_only(AMERICAN),),
    INTERNATIONAL: (
        _kings_only(INTERNATIONAL),
        _THREE_AGAINST_ONE,
        _TWO_AGAINST_ONE,
        _LONG_DIAGONAL,
    ),
    RUSSIAN: (
        _kings_only(RUSSIAN),
        Limit(15, "with 3 or more kings against 1 king", _three_kings_or_more),
        _TWO_AGAINST_ONE,
        _LONG_DIAGONAL,
        _same_forces(30, (4, 5)),
        _same_forces(60, (6, 7)),
    ),
    BRAZILIAN: (
        _kings_only(BRAZILIAN),
        Limit(
            5,
            "with 1 or 2 kings against 1 or 2 pieces that include a king",
            _has_two_each_at_most,
        ),
        _LONG_DIAGONAL,
    ),
}


def nearest_limit(history: Sequence[Position]) -> tuple[int, Limit]:
    """Find the limit that runs out first, with the moves left for both sides together."""

    def left(limit: Limit) -> int:
        stage = limit.stage(history[-1])
        alike = takewhile(lambda position: limit.stage(position) == stage, reversed(history))
        return 2 * limit.moves + 1 - len(list(alike))

    running = (limit for limit in LIMITS[history[-1].variant] if limit.stage(history[-1]))
    return min(((left(limit), limit) for limit in running), key=lambda pair: pair[0])


def drawn_by(history: Sequence[Position]) -> str | None:
    """Name the rule, if any, by which the last position is a draw unless it is lost."""
    if history.count(history[-1]) >= 3:
        return "the same position has appeared three times"
    left, limit = nearest_limit(history)
    return f"{limit.moves} moves each were played {limit.words}" if left <= 0 else None
