"""Legal plays. A function that takes a board moves White."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from games.backgammon.board import BAR, HOME, OFF, Board, Side, opposite
from games.backgammon.position import Dice, Position, make_dice
from games.errors import InputError


class Step(NamedTuple):
    """One checker moved by one die, in the mover's numbers. The bar is 25 and off is 0."""

    start: int
    end: int
    hits: bool = False


class Path(NamedTuple):
    """One checker's whole way: where it starts, where it hits in passing, and where it ends."""

    points: tuple[int, ...]
    hits: frozenset[int]


@dataclass(frozen=True, slots=True)
class Play:
    """Everything moved with one roll. `str` gives the standard notation, like `bar/22* 8/5(2)`.

    `steps` has a `(start, end, hits)` for each die played, in the mover's own numbers, with 25 for
    the bar and 0 for off. A blocked roll has no steps, and is written `no move`.

    Get one from `legal_plays` or `read_play`: `Play(steps)` checks nothing.
    """

    steps: tuple[Step, ...] = ()

    @property
    def paths(self) -> list[Path]:
        """The steps joined up checker by checker, rearmost first: 24/18 and 18/13 are 24/13."""
        paths: list[Path] = []
        for start, end, hits in sorted(self.steps, key=lambda s: (-s.start, -s.end, not s.hits)):
            points, hit = (start,), frozenset([end] if hits else [])
            # Of two checkers that arrived here, the one that did not hit moves on.
            arrived = [path for path in paths if path.points[-1] == start]
            if not arrived:
                paths.append(Path((*points, end), hit))
                continue
            path = min(arrived, key=lambda path: start in path.hits)
            paths.remove(path)
            kept = path.points if start in path.hits else path.points[:-1]
            paths.append(Path((*kept, end), path.hits | hit))
        return sorted(paths, key=lambda path: path.points, reverse=True)

    def __str__(self) -> str:
        alike: dict[tuple[int, ...], list[Path]] = {}
        for path in self.paths:
            alike.setdefault(path.points, []).append(path)
        words = []
        for points, paths in alike.items():
            hits = frozenset().union(*(path.hits for path in paths))
            way = "/".join(point_name(point) + "*" * (point in hits) for point in points)
            words.append(f"{way}({len(paths)})" if len(paths) > 1 else way)
        return " ".join(words) or "no move"


def point_name(point: int) -> str:
    """Name a point as a move does: `bar` for 25, `off` for 0, and otherwise its number."""
    return {BAR: "bar", OFF: "off"}.get(point, str(point))


def dice_to_play(dice: Dice) -> tuple[int, ...]:
    """Return each die that a roll gives: two, or four for a double."""
    return dice * 2 if dice[0] == dice[1] else dice


def is_blocked(board: Board, point: int) -> bool:
    """Tell whether Red has two or more checkers on White's `point`. Off is never blocked."""
    return point != OFF and board.red[opposite(point)] > 1


def rearmost(board: Board) -> int:
    """Return the point of White's last checker: `BAR` if one must enter, `OFF` if none is left."""
    return next((point for point in range(BAR, OFF, -1) if board.white[point]), OFF)


def steps_with(board: Board, die: int, highest: int = BAR) -> Iterator[Step]:
    """Yield every way to move one checker by one die, from the point `highest` or below."""
    last = rearmost(board)
    for start in [BAR] if last == BAR else range(min(last, highest), OFF, -1):
        if not board.white[start]:
            continue
        end = start - die
        if end > OFF:
            if (opponents := board.red[opposite(end)]) < 2:
                yield Step(start, end, opponents == 1)
        elif last <= HOME and (end == OFF or start == last):
            yield Step(start, OFF)


def moved(board: Board, steps: Iterable[Step]) -> Board:
    """Make White's steps without checking them, and put each hit blot on the bar."""
    white, red = list(board.white), list(board.red)
    for start, end, hits in steps:
        white[start] -= 1
        white[end] += 1
        if hits:
            red[opposite(end)] -= 1
            red[BAR] += 1
    return Board(tuple(white), tuple(red))


@lru_cache(maxsize=8)  # a roll is checked for a forced play, and then its plays are shown
def plays_by_result(board: Board, dice: tuple[int, ...]) -> Mapping[Board, Play]:
    """Return one play for each board that these dice can legally lead to.

    `dice` lists each die still to play, the larger first. A blocked roll gives the empty play.
    """
    orders = dict.fromkeys([dice, dice[::-1]])
    reached = [_furthest(board, order) for order in orders]
    lengths = [len(next(iter(results.values()))) for results in reached]
    if max(lengths) == lengths[0] == 1:
        reached = reached[:1]  # where only one die can be played, it must be the larger
    plays: dict[Board, tuple[Step, ...]] = {}
    for results, length in zip(reached, lengths, strict=False):
        if length == max(lengths):
            for result, steps in results.items():
                plays.setdefault(result, steps)
    return {result: Play(steps) for result, steps in plays.items()}


def _furthest(board: Board, dice: Sequence[int]) -> dict[Board, tuple[Step, ...]]:
    """Return the boards reached by playing as many of the dice as possible, in this order."""
    reached: dict[Board, tuple[Step, ...]] = {board: ()}
    for die in dice:
        further: dict[Board, tuple[Step, ...]] = {}
        for before, steps in reached.items():
            # The steps of a double can come in any order, so only rearmost first is tried.
            highest = steps[-1].start if steps and dice[0] == dice[-1] else BAR
            for step in steps_with(before, die, highest):
                further.setdefault(moved(before, [step]), (*steps, step))
        if not further:
            break
        reached = further
    return reached


def legal_plays(position: Position, dice: Dice | None = None) -> list[Play]:
    """List the plays for `dice` or the position's own roll, one for each different result.

    They are for the player on roll, in that player's numbers. The list is never empty: a blocked
    roll gives one play with no steps.

    Raises `InputError` if there are no dice, if a die is not 1 to 6, if checkers are missing from
    the board, or if the game is over.
    """
    position.check_playable()
    roll = make_dice(*dice) if dice else position.dice
    if roll is None:
        raise InputError("The dice have not been rolled.")
    return list(plays_by_result(position.rollers_board, dice_to_play(roll)).values())


def play_to(position: Position, board: Board) -> Play | None:
    """Return the legal play of the position's roll that leaves this board, if there is one."""
    assert position.dice
    results = plays_by_result(position.rollers_board, dice_to_play(position.dice))
    return results.get(board if position.turn is Side.WHITE else board.flipped())


def apply_play(position: Position, play: Play) -> Position:
    """Return the position after a legal play, with the turn passed and no dice rolled.

    The colours stay as they are, and so does the score, even if the play ends the game.

    Raises `InputError` if the play moves or hits checkers that are not there. It checks no other
    rule, so take the play from `legal_plays` or `read_play`.
    """
    board = moved(position.rollers_board, play.steps)
    if min(*board.white, *board.red) < 0:
        raise InputError(f"{play} does not belong to this position.")
    return replace(
        position,
        board=board if position.turn is Side.WHITE else board.flipped(),
        turn=position.turn.other,
        dice=None,
        resignation=0,
    )
