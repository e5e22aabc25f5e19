"""`boardbot analyze`."""

from contextlib import suppress

from bot.core.pace import progress_bar
from bot.core.replies import Reply
from bot.core.styles import View
from bot.features.analysis.backgammon.asking import STUDIES, analysis
from bot.features.analysis.backgammon.question import Question, read_question
from bot.features.analysis.backgammon.rollout.replies import TRIALS, rollout_reply
from bot.features.analysis.backgammon.rollout.running import carry_out, plan
from bot.features.analysis.checkers.asking import moves_analysis, read_moves_question
from bot.features.analysis.controls import Study
from bot.terminal.arguments import Arguments
from bot.terminal.boards import given_position
from bot.terminal.console import print_reply, style
from bot.terminal.study.engine import Runner, engine_runner, print_progress
from games.backgammon.files.saved import SavedPosition, bare
from games.errors import InputError

_STUDIES: dict[str, Study] = {"more": "more", "compare": "vs", "rolls": "rolls", "scores": "scores"}


def analyze(arguments: Arguments) -> int:
    """Raises `InputError` for a wrong position or flag, and whatever `Engine.run` does."""
    flags = arguments.flags
    switches = [name for name in (*_STUDIES, "rollout") if name in flags]
    if len(switches) > 1:
        raise InputError(f"Give either --{switches[0]} or --{switches[1]}, not both.")
    given = given_position(arguments)
    options = bare(given), flags.get("moves"), flags.get("dice")
    with engine_runner() as run:
        if checkers := read_moves_question(*options, flags.get("variant")):
            if switches:
                raise InputError(f"--{switches[0]} is only for backgammon.")
            reply = run(lambda engine: moves_analysis(engine.pool, 0, checkers))
        elif "rollout" in flags:
            reply = _rollout(run, read_question(*options))
        else:
            reply = _answer(run, read_question(*options), given, "".join(switches), arguments)
    return print_reply(reply, flags.get("output"))


def _answer(
    run: Runner,
    question: Question,
    given: SavedPosition | str | None,
    switch: str,
    arguments: Arguments,
) -> Reply:
    view = View(style(arguments))
    if switch or len(question.plays) > 1:
        study = STUDIES[_STUDIES[switch or "compare"]]
        return run(lambda engine: study(engine, 0, question, view))
    wants_board = bool({"style", "output"} & arguments.flags.keys())
    return run(lambda engine: analysis(engine, 0, question, view if wants_board else None, given))


def _rollout(run: Runner, question: Question) -> Reply:
    rollout = run(lambda engine: plan(engine, 0, question))

    async def report() -> None:
        await print_progress(progress_bar("Truncated rollout", rollout.so_far.trials / TRIALS))

    with suppress(KeyboardInterrupt):  # as Stop does
        run(lambda engine: carry_out(engine, rollout, report))
    return rollout_reply(rollout.position, rollout.plays, rollout.so_far)
