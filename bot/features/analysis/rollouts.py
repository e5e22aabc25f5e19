"""A rollout: its rounds, and its result, which names a winner only beyond the standard errors."""

from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from bot.core.markdown import code_block
from bot.core.replies import Reply
from bot.core.tables import numbered, table
from bot.features.analysis.backgammon import Question
from bot.features.boards.backgammon import caption
from bot.workers.batches import Ending, do_nothing, progress_bar, run_batches
from bot.workers.engine import ANALYZE_PLAYS, Engine
from games.backgammon.analysis import CubeAction, CubeAnalysis, check_analyzable
from games.backgammon.cube_words import cube_action, proper_cube_action
from games.backgammon.position import Position
from games.backgammon.rollout import ROUNDS, TRIALS_A_ROUND, Estimate, Rollout
from games.backgammon.rules import Play
from games.errors import InputError

_MOST_PLAYS = 3  # besides those that were asked about
_HOPELESS = 0.08  # a third play that far behind is left out
TRIALS = ROUNDS * TRIALS_A_ROUND
_PASS = Estimate(1, 0)
_WARNINGS = {
    Ending.FAILED: "⚠ The engine failed.",
    Ending.OUT_OF_TIME: "⚠ The rollout reached its time limit.",
}


@dataclass
class Run:
    """A rollout under way, of `plays` or with none of the cube. Set `is_stopped` to end it."""

    position: Position
    plays: tuple[Play, ...]
    rounds: list[list[Estimate]] = field(default_factory=list)
    is_stopped: bool = False

    @property
    def so_far(self) -> Rollout:
        """The figures from the rounds that every play has finished."""
        return Rollout.of(self.rounds)


async def plan_rollout(engine: Engine, user_id: int, question: Question) -> Run:
    """Choose the plays to roll out. Raises `InputError` if the position holds no choice."""
    position, asked = question
    check_analyzable(position)
    if not position.dice:
        if reason := position.why_no_double():
            raise InputError(f"There is no cube decision to roll out: {reason}.")
        return Run(position, ())
    analysis = await engine.run(ANALYZE_PLAYS(position, asked), user_id)
    best, *others = analysis.ranked[:_MOST_PLAYS]
    if not others:
        raise InputError(
            "There is only one way to play that roll, so there is nothing to roll out."
        )
    close = [rated for rated in others if best.equity - rated.equity < _HOPELESS] or others[:1]
    chosen = analysis.asked if len(asked) > 1 else (best, *close, *analysis.asked)
    return Run(position, tuple(dict.fromkeys(rated.play for rated in chosen)))


async def run_rollout(
    engine: Engine,
    run: Run,
    report: Callable[[], Awaitable[None]],
    save: Callable[[], Awaitable[None]] = do_nothing,
) -> list[str]:
    """Add the rounds that `run` lacks. Returns a warning if the engine fails or time runs out."""

    async def add_round(_: int) -> None:
        number, estimates = len(run.rounds) + 1, list[Estimate]()  # a failed round leaves no gap
        for play in run.plays or [None]:
            estimates += await engine.roll_out(run.position, play, number)
            if run.is_stopped:
                return
        run.rounds.append(estimates)

    waiting = deque(range(len(run.rounds), ROUNDS))
    ending = await run_batches(
        waiting, add_round, is_stopped=lambda: run.is_stopped, save=save, report=report
    )
    return [_WARNINGS[ending]] if ending in _WARNINGS else []


def progress_text(run: Run) -> str:
    """Write the bar, and the figures so far with no verdict."""
    so_far = run.so_far
    bar = progress_bar("Truncated rollout", so_far.trials / TRIALS)
    if not so_far.trials:
        return f"{bar}\n-# It takes a minute or two, or longer when I am busy."
    return f"{code_block(_table(run.position, run.plays, so_far))}\n{bar}"


def rollout_reply(position: Position, plays: Sequence[Play], found: Rollout) -> Reply:
    """Show the result for the plays, or for the cube if there are none."""
    if not found.trials:
        return Reply("The rollout stopped before it had a result.")
    verdict = _best_play(plays, found) if plays else _cube_action(position, *found.estimates)
    trials = f"{found.trials:,}" + (f" of {TRIALS:,}" if found.trials < TRIALS else "")
    small_print = f"-# Truncated rollout: {trials} trials. The margin shows the uncertainty."
    figures = code_block(_table(position, plays, found))
    return Reply("\n".join([figures, verdict, caption(position), small_print]))


def _table(position: Position, plays: Sequence[Play], found: Rollout) -> str:
    if plays:
        ranked = _ranked(plays, found)
        names, estimates = numbered([str(play) for play, _ in ranked]), [e for _, e in ranked]
    else:
        beaver = _is_beaver(position, found.estimates[1])
        actions = (CubeAction.NO_DOUBLE, CubeAction.TAKE, CubeAction.PASS)
        names = [cube_action(position, action, beaver=beaver) for action in actions]
        estimates = [*found.estimates, _PASS]
    columns = {
        "Equity": [f"{each.equity:+.3f}" for each in estimates],
        "Margin": [f"±{each.error:.3f}" if each.error else "" for each in estimates],
    }
    return table("Play" if plays else "Cube action", names, columns)


def _ranked(plays: Sequence[Play], found: Rollout) -> list[tuple[Play, Estimate]]:
    return sorted(zip(plays, found.estimates, strict=True), key=lambda pair: -pair[1].equity)


def _best_play(plays: Sequence[Play], found: Rollout) -> str:
    (leader, lead), *others = _ranked(plays, found)
    if level := [f"`{play}`" for play, each in others if not lead.is_surely_above(each)]:
        return f"**It is too close to say** whether `{leader}` is better than {' or '.join(level)}."
    return f"**`{leader}` is best** in this rollout, by {lead.equity - others[0][1].equity:.3f}."


def _cube_action(position: Position, no_double: Estimate, take: Estimate) -> str:
    """Decide the double and the take separately, since either may be too close."""
    is_take, is_pass = _PASS.is_surely_above(take), take.is_surely_above(_PASS)
    # A double is worth the lesser of a take and a pass.
    is_double = take.is_surely_above(no_double) and _PASS.is_surely_above(no_double)
    is_no_double = no_double.is_surely_above(take) or no_double.is_surely_above(_PASS)
    if (is_double or is_no_double) and (is_take or is_pass):
        cube = CubeAnalysis(no_double.equity, take.equity, 1, _is_beaver(position, take))
        return f"**{proper_cube_action(position, cube)}**"
    side, other, close = position.turn, position.turn.other, "It is too close to say whether"
    if is_double or is_no_double:
        double = f"**{side} should {'double' if is_double else 'not double'}.**"
    else:
        double = f"{close} {side} should double."
    if is_take or is_pass:
        return f"{double} **{other} should {'take' if is_take else 'pass'}.**"
    return f"{double} {close} {other} should take."


def _is_beaver(position: Position, take: Estimate) -> bool:
    return position.beavers and Estimate(0, 0).is_surely_above(take)
