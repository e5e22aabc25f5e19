"""A rollout, written up. It names no winner that its errors could explain."""

from collections.abc import Sequence

from bot.core.markdown import code_block
from bot.core.pace import progress_bar
from bot.core.replies import PHONE_COLUMNS, Reply
from bot.features.backgammon.replies import caption
from games.backgammon.analysis import ENGINE, CubeAction, CubeAnalysis
from games.backgammon.cube_words import cube_action, proper_cube_action
from games.backgammon.position import Position
from games.backgammon.rollout import ROUNDS, TRIALS_A_ROUND, TRUNCATION, Estimate, Rollout
from games.backgammon.rules import Play

TRIALS = ROUNDS * TRIALS_A_ROUND
_PASS = Estimate(1, 0)


def progress_text(position: Position, plays: Sequence[Play], so_far: Rollout) -> str:
    """The bar, and the figures so far with no verdict."""
    bar = progress_bar("Truncated rollout", so_far.trials / TRIALS)
    if not so_far.trials:
        return f"{bar}\n-# It takes a minute or two, and waits whenever the engine has other work."
    return f"{code_block(_table(position, plays, so_far))}\n{bar}"


def rollout_reply(position: Position, plays: Sequence[Play], found: Rollout) -> Reply:
    """Of the plays, or with none of the cube."""
    if not found.trials:
        return Reply("The rollout stopped before it had a result.")
    verdict = _best_play(plays, found) if plays else _cube_action(position, *found.estimates)
    trials = f"{found.trials:,}" + (f" of {TRIALS:,}" if found.trials < TRIALS else "")
    small_print = (
        f"-# Truncated rollout: {trials} trials, played at 1-ply (a race at 2-ply) for "
        f"{TRUNCATION} turns and then evaluated. ± is one standard error, and leaves out the "
        f"engine's own bias. {ENGINE}"
    )
    table = code_block(_table(position, plays, found))
    return Reply("\n".join([table, verdict, caption(position), small_print]))


def _table(position: Position, plays: Sequence[Play], found: Rollout) -> str:
    if plays:
        rows = [(f"{n}. {play}", each) for n, (play, each) in enumerate(_ranked(plays, found), 1)]
    else:
        beaver = _is_beaver(position, found.estimates[1])
        actions = (CubeAction.NO_DOUBLE, CubeAction.TAKE, CubeAction.PASS)
        names = [cube_action(position, action, beaver=beaver) for action in actions]
        rows = list(zip(names, [*found.estimates, _PASS], strict=True))
    room = PHONE_COLUMNS - len(" +0.000 ±0.000")
    gap = " " if all(len(name) <= room for name, _ in rows) else "\n   "
    width = max(len(name) for name, _ in rows) if gap == " " else 0
    return "\n".join(f"{name:<{width}}{gap}{_figures(each)}" for name, each in rows)


def _figures(estimate: Estimate) -> str:
    return f"{estimate.equity:+.3f}" + (f" ±{estimate.error:.3f}" if estimate.error else "")


def _ranked(plays: Sequence[Play], found: Rollout) -> list[tuple[Play, Estimate]]:
    return sorted(zip(plays, found.estimates, strict=True), key=lambda pair: -pair[1].equity)


def _best_play(plays: Sequence[Play], found: Rollout) -> str:
    (leader, lead), *others = _ranked(plays, found)
    if level := [f"`{play}`" for play, each in others if not lead.is_surely_above(each)]:
        return f"**Too close to call:** `{leader}` is not surely better than {' or '.join(level)}."
    return f"**`{leader}` wins the rollout**, by {lead.equity - others[0][1].equity:.3f}."


def _cube_action(position: Position, no_double: Estimate, take: Estimate) -> str:
    """The double and the take are two decisions, and either may be too close."""
    is_take, is_pass = _PASS.is_surely_above(take), take.is_surely_above(_PASS)
    # A double is worth the lesser of a take and a pass.
    is_double = take.is_surely_above(no_double) and _PASS.is_surely_above(no_double)
    is_no_double = no_double.is_surely_above(take) or no_double.is_surely_above(_PASS)
    if (is_double or is_no_double) and (is_take or is_pass):
        cube = CubeAnalysis(no_double.equity, take.equity, 1, _is_beaver(position, take))
        return f"**{proper_cube_action(position, cube)}**"
    close = "too close to call"
    double = "yes" if is_double else "no" if is_no_double else close
    answer = "take" if is_take else "pass" if is_pass else close
    return f"Double: **{double}**. Take or pass: **{answer}**."


def _is_beaver(position: Position, take: Estimate) -> bool:
    return position.beavers and Estimate(0, 0).is_surely_above(take)
