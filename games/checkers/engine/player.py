"""The bot's checkers, at each level."""

import random
from collections.abc import Sequence
from contextlib import suppress

from games.checkers.engine.search import MAX_DEPTH, UNBOUNDED, WIN, LimitReachedError, Search
from games.checkers.evaluation import MAN, lead
from games.checkers.position import Position
from games.checkers.rules import Move, legal_moves
from games.levels import Level

SECONDS = 0.5
_DEPTHS = {"medium": 2, "hard": MAX_DEPTH}
_NOISE = 1.2 * MAN  # of the easy level, as a standard deviation
_ENDING = 8  # pieces


def choose_move(
    history: Sequence[Position], level: Level, seed: int, seconds: float = SECONDS
) -> Move:
    """Choose a move in a game's last position. To repeat an earlier one counts as a draw."""
    position, rng = history[-1], random.Random(seed)
    moves = legal_moves(position)
    rng.shuffle(moves)  # so that equal moves vary from game to game
    search = Search(position.variant, seconds=seconds, drawn=history)
    if level != "easy":
        return best_move(search, position, moves, _DEPTHS[level])
    with suppress(LimitReachedError):
        return max(moves, key=lambda m: rng.gauss(search.value(position, m, 1), _NOISE))
    return moves[0]


def best_move(search: Search, position: Position, moves: Sequence[Move], most_depth: int) -> Move:
    """Search up to the limit or `most_depth`, and return the first of the best moves."""
    choice = moves[0]
    with suppress(LimitReachedError):
        for depth in range(1, most_depth + 1) if len(moves) > 1 else ():
            best = -UNBOUNDED
            for move in sorted(moves, key=choice.__ne__):
                if (value := search.value_above(position, move, depth, best)) > best:
                    best, choice = value, move
            if abs(best) >= WIN:
                break
    return choice


def accepts_draw(position: Position) -> bool:
    """Decide whether the waiting side takes a draw: when behind, or level in an ending."""
    ahead = lead(position, position.turn.other)
    return ahead < 0 or (ahead == 0 and (position.white | position.black).bit_count() <= _ENDING)
