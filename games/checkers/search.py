"""The bot's checkers: a small alpha-beta search with a time limit."""

import random
import time
from functools import cache

from games.checkers.position import Colour, Position, Variant, mask
from games.checkers.rules import Move, apply_move, legal_moves
from games.levels import Level

SECONDS = 0.5
_DEPTHS = {"easy": 1, "medium": 3, "hard": 40}
_MISJUDGEMENT = {"easy": 120, "medium": 0, "hard": 0}
_MAN, _WIN = 100, 100_000


class _TimeUpError(Exception):
    pass


def choose_move(position: Position, level: Level, seed: int, seconds: float = SECONDS) -> Move:
    """Deepens until the level's depth or the time limit, whichever comes first."""
    rng, deadline = random.Random(seed), time.monotonic() + seconds
    moves = legal_moves(position)
    rng.shuffle(moves)  # so that equal moves vary from game to game
    try:
        for depth in range(_DEPTHS[level] if len(moves) > 1 else 0):
            best = -2.0 * _WIN
            for move in list(moves):
                floor = -2.0 * _WIN if _MISJUDGEMENT[level] else best
                value = -_search(apply_move(position, move), depth, -2 * _WIN, -floor, deadline)
                value += rng.gauss(0, _MISJUDGEMENT[level])
                if value > best:
                    best = value
                    moves.insert(0, moves.pop(moves.index(move)))
            if abs(best) >= _WIN:
                break
    except _TimeUpError:
        pass
    return moves[0]


def accepts_draw(position: Position) -> bool:
    """Whether the side that is not to move takes a draw: when behind, or level in an ending."""
    lead = -_evaluate(position)
    return lead < -_MAN / 2 or (
        lead < _MAN / 2 and (position.white | position.black).bit_count() <= 8
    )


def _search(position: Position, depth: int, alpha: float, beta: float, deadline: float) -> float:
    if time.monotonic() > deadline:
        raise _TimeUpError
    moves = legal_moves(position)
    if not moves:
        return -_WIN - max(depth, 0)  # a sooner loss is worse
    if depth <= 0 and not moves[0].captured:  # never stop in the middle of an exchange
        return _evaluate(position)
    for move in moves:
        alpha = max(alpha, -_search(apply_move(position, move), depth - 1, -beta, -alpha, deadline))
        if alpha >= beta:
            break
    return alpha


def _evaluate(position: Position) -> float:
    """For the side to move. A lead counts for more as the board empties, which invites trades."""
    variant, kings = position.variant, position.kings
    king = 3 * _MAN if variant.flying_kings else 1.4 * _MAN

    def worth(colour: Colour) -> float:
        pieces = position.pieces(colour)
        men = pieces & ~kings
        home, far_half, centre = _zones(variant, colour)
        return (
            _MAN * men.bit_count()
            + king * (pieces & kings).bit_count()
            + 8 * (men & home).bit_count()
            + 6 * (men & far_half).bit_count()
            + 4 * (pieces & centre).bit_count()
        )

    lead = worth(position.turn) - worth(position.turn.other)
    return lead * (1 + 2 / max((position.white | position.black).bit_count(), 1))


@cache
def _zones(variant: Variant, colour: Colour) -> tuple[int, int, int]:
    half, inner = len(variant.squares) // 2, range(2, variant.size - 2)
    far_half = variant.squares[:half] if colour is Colour.WHITE else variant.squares[half:]
    centre = (s for s in variant.squares if all(line in inner for line in variant.place(s)))
    return variant.crowning_row[colour.other], mask(far_half), mask(centre)
