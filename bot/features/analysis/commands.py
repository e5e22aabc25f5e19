"""`/analyze`, and the controls on an analysis and a rollout."""

from asyncio import to_thread
from contextlib import suppress
from dataclasses import replace
from functools import partial

from discord import app_commands

from bot.chat import held
from bot.chat.feature import Attached, Feature, Handlers
from bot.chat.held import ROLLOUT_DAYS
from bot.chat.network import DELIVERY_ERRORS
from bot.chat.request import Request, command_view, pressed_view
from bot.core.errors import RefusalError
from bot.core.replies import Button, Reply, privately, shared_by
from bot.core.topics import Topic, Usage
from bot.features.analysis.backgammon import (
    OpenStudy,
    Question,
    ShareAnalysis,
    ShareRollout,
    ShareStudy,
    ShowPlay,
    StartRollout,
    StopRollout,
    pack_plays,
    read_question,
    unpacked,
)
from bot.features.analysis.checkers import (
    OpenLine,
    ShareMoves,
    ShowStep,
    moves_analysis,
    read_moves_question,
    step_reply,
    unpacked_question,
)
from bot.features.analysis.rollouts import Run, plan, progress_text, rollout_reply, run_rollout
from bot.features.analysis.studies import STUDIES, Answering, analysis
from bot.features.boards.backgammon import Analyze, private_position_reply
from bot.features.boards.checkers import AnalyzeMoves
from bot.features.boards.options import (
    VARIANT_CHOICES,
    VARIANT_HELP,
    suggest_starts,
    typed_or_attached,
)
from bot.features.boards.packing import pack_backgammon, unpack_backgammon, unpack_play
from bot.storage.schema import new_key
from bot.storage.serializer import from_json, to_json
from bot.workers.pool import ConcurrencyLimit
from games.backgammon.files.saved import without_analysis
from games.backgammon.rollout import Rollout
from games.backgammon.rules import apply_play

handlers = Handlers()
_ROLLOUTS = ConcurrencyLimit("rollouts", per_person=1, in_all=3)
# A Stop reaches the process that got the start, since both share a shard.
_runs: dict[str, Run] = {}


@handlers.command("analyze")
@app_commands.describe(
    position="An XGID, GNU ID, link, export or diagram, or a checkers FEN. Empty for the opening",
    moves="A play or checkers move to rate, or two to compare: 24/20 13/10 vs 24/21 13/9",
    dice="The roll, such as 63. Without one you get the cube action",
    file="A position as a file: .xgp, .sgf, .pdn or a text export",
    variant=VARIANT_HELP,
)
@app_commands.choices(variant=VARIANT_CHOICES)
@app_commands.autocomplete(position=suggest_starts)
async def analyze(
    request: Request,
    position: str | None = None,
    moves: str | None = None,
    dice: str | None = None,
    file: Attached | None = None,
    variant: str | None = None,
) -> Reply:
    """Find the best backgammon play or cube action, or checkers move"""
    engine, user_id = request.services.engine, request.user_id
    given = await typed_or_attached(request, position, file)
    if isinstance(given, Reply):
        return given
    if checkers := await to_thread(
        read_moves_question, without_analysis(given), moves, dice, variant
    ):
        answer = partial(moves_analysis, engine.pool, user_id, checkers)
    else:
        question = await to_thread(read_question, without_analysis(given), moves, dice)
        answering = STUDIES["vs"] if len(question.plays) > 1 else partial(analysis, given=given)
        answer = partial(_answer, request, answering, question)
    engine.pool.limit.check(user_id)  # a refusal needs no public notice
    await request.conversation.progress()
    return await answer()


@handlers.control
async def analyze_privately(request: Request, pressed: Analyze) -> Reply:
    """The analysis in a message of its own, with a Share button."""
    await request.conversation.progress()
    reply = await _answer(request, analysis, unpacked(pressed.packed))
    return replace(privately(reply, ShareAnalysis(pressed.packed)), replaces=False)


@handlers.control
async def share_analysis(request: Request, pressed: ShareAnalysis) -> Reply:
    """The analysis for everybody, with the presser's name under it."""
    reply = await _answer(request, analysis, unpacked(pressed.packed))
    return shared_by(reply, request.user_name)


@handlers.control
async def open_study(request: Request, used: OpenStudy) -> Reply:
    """A button gives a message of its own. A menu changes the private one that it is on."""
    if not request.chosen:
        await request.conversation.progress()
    plays = request.chosen or used.plays
    reply = await _answer(request, STUDIES[used.study], unpacked(used.packed, plays))
    reply = privately(reply, ShareStudy(used.study, used.packed, plays))
    return replace(reply, replaces=bool(request.chosen))


@handlers.control
async def share_study(request: Request, pressed: ShareStudy) -> Reply:
    """The same for everybody, with the presser's name under it."""
    reply = await _answer(request, STUDIES[pressed.study], unpacked(pressed.packed, pressed.plays))
    return shared_by(reply, request.user_name)


async def _answer(request: Request, answering: Answering, question: Question) -> Reply:
    view = await command_view(request, None, "picture")
    return await answering(request.services.engine, request.user_id, question, view)


@handlers.control
async def show_play(request: Request, menu: ShowPlay) -> Reply:
    """The board after the chosen play."""
    position, play = unpack_backgammon(menu.packed)[0], unpack_play(request.chosen)
    view = await command_view(request, None, "picture")
    reply = await to_thread(private_position_reply, apply_play(position, play), play, view)
    return replace(reply, replaces=False)  # the list stays, to choose from again


@handlers.control
async def analyze_moves(request: Request, pressed: AnalyzeMoves) -> Reply:
    """The checkers analysis in a message of its own, with a Share button."""
    await request.conversation.progress()
    reply = privately(await _moves_analysis(request, pressed.packed), ShareMoves(pressed.packed))
    return replace(reply, replaces=False)


@handlers.control
async def share_moves(request: Request, pressed: ShareMoves) -> Reply:
    """The checkers analysis for everybody, with the presser's name under it."""
    return shared_by(await _moves_analysis(request, pressed.packed), request.user_name)


async def _moves_analysis(request: Request, packed: str) -> Reply:
    question = await to_thread(unpacked_question, packed)
    return await moves_analysis(request.services.engine.pool, request.user_id, question)


@handlers.control
async def open_line(request: Request, used: OpenLine) -> Reply:
    """The board after a line's first move."""
    style = (await command_view(request, None, "picture")).style
    reply = await to_thread(
        step_reply, ShowStep(style, used.packed, used.line or request.chosen, 1)
    )
    return replace(reply, replaces=False)  # the list stays, to choose from again


@handlers.control
async def show_step(request: Request, pressed: ShowStep) -> Reply:
    """The step that the button names."""
    view = await pressed_view(request, pressed.style)
    return await to_thread(step_reply, replace(pressed, style=view.style))


@handlers.control
async def start_rollout(request: Request, pressed: StartRollout) -> Reply:
    """Shows its progress in a private message, which then becomes the result."""
    engine, key = request.services.engine, new_key()
    with _ROLLOUTS.hold(request.user_id):
        await request.conversation.progress()
        run = await plan(engine, request.user_id, unpacked(pressed.packed, pressed.plays))

        async def report() -> None:
            text = progress_text(run.position, run.plays, run.so_far)
            stop = Button("Stop", StopRollout(key), "danger")
            with suppress(*DELIVERY_ERRORS):  # a lost notice must not stop the work
                await request.conversation.show(
                    Reply(text, rows=((stop,),), private=True, replaces=True)
                )

        _runs[key] = run
        try:
            await report()
            await run_rollout(engine, run, report)
        except RefusalError:  # the engine has failed, and the rounds so far are still good
            if not run.rounds:
                raise
        finally:
            del _runs[key]
    return await _rollout_result(request, run)


@handlers.control
async def stop_rollout(request: Request, pressed: StopRollout) -> Reply:
    """The result so far. Raises `RefusalError` if the rollout is not running any more."""
    if (run := _runs.get(pressed.key)) is None:
        raise RefusalError("That rollout has ended already. If it shows no result, start it again.")
    run.is_stopped = True
    return await _rollout_result(request, run)


@handlers.control
async def share_rollout(request: Request, pressed: ShareRollout) -> Reply:
    """The result for everybody, with the presser's name under it."""
    question, found = await held_rollout(request, pressed.key)
    return shared_by(rollout_reply(*question, found), request.user_name)


async def _rollout_result(request: Request, run: Run) -> Reply:
    question, found = Question(run.position, run.plays), run.so_far
    reply = rollout_reply(*question, found)
    if not found.trials:
        return replace(reply, private=True, replaces=True)
    return privately(reply, ShareRollout(await hold_rollout(request, question, found)))


async def hold_rollout(request: Request, question: Question, found: Rollout) -> str:
    """Gives its key."""
    data = to_json((pack_backgammon(question.position), pack_plays(*question.plays), found))
    return await held.hold(request, data, ROLLOUT_DAYS)


async def held_rollout(request: Request, key: str) -> tuple[Question, Rollout]:
    """Raises `RefusalError` if it is gone."""
    if (data := await held.load(request, key)) is None:
        raise RefusalError(
            f"This rollout has expired, or could not be stored: I keep one for {ROLLOUT_DAYS} "
            "days. Press Rollout again."
        )
    position, plays, found = from_json(data, tuple[str, str | None, Rollout])
    return unpacked(position, plays), found


_HELP = Topic(
    "analysis",
    "Analysis",
    "Find the best play",
    (
        Usage(
            "analyze",
            "Find the best play, cube action or checkers move",
            (
                "dice:62 moves:24/18 13/11",
                "moves:24/20 13/10 vs 24/21 13/9",
                "position:W:W6,17,18,38,41:B8,14,24,34,36",
            ),
            shown_after_mistakes=True,
        ),
    ),
    note="Its buttons add more plays, the next rolls, other scores and a rollout.",
)


FEATURE = Feature(name="analysis", handlers=(handlers,), topics=(_HELP,))
