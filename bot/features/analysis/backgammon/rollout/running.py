"""Has the engine make a rollout, a round at a time, behind all its other work."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from bot.core.pace import REPORT_EVERY, TIME_LIMIT
from bot.features.analysis.backgammon.question import Question
from bot.workers.engine import ANALYSE_PLAYS, Engine
from games.backgammon.analysis import check_analysable
from games.backgammon.position import Position
from games.backgammon.rollout import ROUNDS, Estimate, Rollout
from games.backgammon.rules import Play
from games.errors import InputError

_MOST_PLAYS = 3  # besides those that were asked about
_HOPELESS = 0.08  # a third play that far behind is left out


@dataclass
class Run:
    """A rollout under way, of `plays` or with none of the cube. Set `is_stopped` to end it."""

    position: Position
    plays: tuple[Play, ...]
    rounds: list[list[Estimate]] = field(default_factory=list)
    is_stopped: bool = False

    @property
    def so_far(self) -> Rollout:
        """From the rounds that every play has finished."""
        return Rollout.of(self.rounds)


async def plan(engine: Engine, user_id: int, question: Question) -> Run:
    """Raises `InputError` if the position holds no choice, and whatever `Engine.run` does."""
    position, asked = question
    check_analysable(position)
    if not position.dice:
        if reason := position.why_no_double():
            raise InputError(f"There is no cube decision to roll out: {reason}.")
        return Run(position, ())
    analysis = await engine.run(ANALYSE_PLAYS(position, asked), user_id)
    best, *others = analysis.ranked[:_MOST_PLAYS]
    if not others:
        raise InputError(
            "There is only one way to play that roll, so there is nothing to roll out."
        )
    close = [rated for rated in others if best.equity - rated.equity < _HOPELESS] or others[:1]
    chosen = analysis.asked if len(asked) > 1 else (best, *close, *analysis.asked)
    return Run(position, tuple(dict.fromkeys(rated.play for rated in chosen)))


async def carry_out(engine: Engine, run: Run, report: Callable[[], Awaitable[None]]) -> None:
    """Adds rounds until all are made, it is stopped, or time is up. Raises as `Engine.run` does."""
    started = reported = time.monotonic()
    for number in range(1, ROUNDS + 1):
        estimates: list[Estimate] = []
        for play in run.plays or [None]:
            estimates += await engine.roll_out(run.position, play, number)
            if run.is_stopped or time.monotonic() - started >= TIME_LIMIT:
                return
        run.rounds.append(estimates)
        if time.monotonic() - reported >= REPORT_EVERY and number < ROUNDS:
            await report()
            reported = time.monotonic()
