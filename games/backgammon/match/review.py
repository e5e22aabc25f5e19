"""The result of reviewing a match, counted as eXtreme Gammon counts it."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.backgammon.analysis import CubeAnalysis, check_analyzable, is_error
from games.backgammon.board import Side
from games.backgammon.match.record import Act, Turn
from games.errors import InputError

BLUNDER = 0.08
PR_SCALE = 500
NO_CHOICE = 0.001  # choices that differ by less are no decision
DOUBLES, ANSWERS = ("no double", "double"), ("take", "pass")
_CLEAR = 0.2  # a no double that is right by more is no decision
_HOPELESS = -0.9


@dataclass(frozen=True)
class Verdict:
    """The engine's rating of a play or a cube action by `side`.

    `game` counts from 1, and so does `move`, which is the turn's place in `Game.turns`.
    """

    game: int
    move: int
    side: Side
    loss: float | None
    """The equity given up, or `None` where it does not count as a decision."""
    made: str
    best: str
    chance: float | None = None
    """White's chance to win the game afterwards."""
    equity: float | None = None
    """The roller's equity afterwards."""
    luck: float | None = None
    """The equity that the roll gained over an average one."""
    match_chance: float | None = None
    """White's chance to win the match afterwards."""

    @property
    def is_cube(self) -> bool:
        """Whether it is about a double or its answer, and not about a play."""
        return self.made in (*DOUBLES, *ANSWERS)

    @property
    def mark(self) -> str:
        """The annotation: `?` for an error, `??` for a blunder, and otherwise empty."""
        loss = self.loss or 0
        return "??" if round(loss, 3) >= BLUNDER else "?" if is_error(loss) else ""


def can_be_judged(turn: Turn) -> bool:
    """Tell whether the engine can rate a turn: a legal play, double, take or pass in its range."""
    try:
        check_analyzable(turn.position)
    except InputError:
        return False
    return not turn.fault and turn.act not in (Act.BEAVER, Act.END)


def pr(verdicts: Sequence[Verdict]) -> float | None:
    """Return the performance rating: 500 times the mean loss, or `None` with no decision."""
    losses = [verdict.loss for verdict in verdicts if verdict.loss is not None]
    return PR_SCALE * sum(losses) / len(losses) if losses else None


def write_pr(rating: float | None) -> str:
    """Write a PR, such as `7.8`, or `none` if there was no decision."""
    return "none" if rating is None else f"{rating:.1f}"


def for_white(turn: Turn, chance: float) -> float:
    """Convert the roller's chance to White's."""
    return chance if turn.position.turn is Side.WHITE else 1 - chance


def cube_verdict(game: int, move: int, turn: Turn, cube: CubeAnalysis, win: float) -> Verdict:
    """Rate a double, its answer, or a roll without one. `win` is the roller's chance to win."""
    side, chance = turn.position.turn, for_white(turn, win)
    if turn.act in (Act.TAKE, Act.PASS):
        equity = cube.take if turn.act is Act.TAKE else cube.drop
        is_choice = abs(cube.take - cube.drop) >= NO_CHOICE
        loss = cube.takers_loss(takes=turn.act is Act.TAKE) if is_choice else None
        best = ANSWERS[not cube.should_take]
        return Verdict(game, move, side.other, loss, turn.act.value, best, chance, equity)
    doubled = turn.act is Act.DOUBLE
    equity = cube.doubled if doubled else cube.no_double
    loss = cube.doublers_loss(doubles=doubled)
    counted = loss if loss >= NO_CHOICE or not _is_obvious(cube) else None
    best = DOUBLES[cube.doubled > cube.no_double]
    return Verdict(game, move, side, counted, DOUBLES[doubled], best, chance, equity)


def _is_obvious(cube: CubeAnalysis) -> bool:
    return (
        abs(cube.no_double - cube.take) < NO_CHOICE
        or cube.no_double - cube.doubled > _CLEAR
        or max(cube.no_double, cube.take) < _HOPELESS
    )
