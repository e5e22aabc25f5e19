"""`/analyze`, and the controls on an analysis and a rollout."""

from asyncio import to_thread
from contextlib import suppress
from dataclasses import replace
from functools import partial

from discord import app_commands

from bot.chat import held
from bot.chat.feature import Attached, Feature, Handlers
from bot.chat.held import ROLLOUT_DAYS
from bot.chat.request import Request, begin_progress, command_view, pressed_view
from bot.core.errors import RefusalError
from bot.core.replies import RESUME, Button, Form, Reply, privately, shared_by, with_lines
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
    unpacked,
)
from bot.features.analysis.checkers import (
    ANALYZE_MOVES,
    MovesQuestion,
    OpenLine,
    ShareMoves,
    ShowStep,
    moves_analysis,
    step_reply,
    unpacked_question,
)
from bot.features.analysis.going_on import (
    AnalyzeChanged,
    AnalyzeChangedPieces,
    Change,
    ChangePieces,
    GoOn,
    GoOnInCheckers,
    MakeMove,
    Roll,
    backgammon_choices,
    checkers_choices,
    with_chosen_roll,
)
from bot.features.analysis.options import read_moves_question, read_question
from bot.features.analysis.rollouts import (
    TRIALS,
    Run,
    plan_rollout,
    progress_text,
    rollout_reply,
    run_rollout,
)
from bot.features.analysis.studies import STUDIES, Answering, analysis
from bot.features.boards import checkers as checkers_board
from bot.features.boards.backgammon import Analyze, edit_form, edited, private_position_reply
from bot.features.boards.checkers import AnalyzeMoves
from bot.features.boards.options import (
    VARIANT_HELP,
    has_image,
    suggest_starts,
    suggest_variants,
    typed_or_attached,
)
from bot.features.boards.packing import (
    pack_backgammon,
    pack_checkers,
    unpack_backgammon,
    unpack_checkers,
    unpack_line,
    unpack_play,
)
from bot.features.boards.screenshot_replies import Asked, ConfirmAnalysis
from bot.features.boards.screenshots import confirm
from bot.storage.schema import key_for
from bot.storage.serializer import from_json, to_json
from bot.workers.engine import ANALYZE_PLAYS
from bot.workers.pool import ConcurrencyLimit
from games.backgammon.analysis import ENGINE, PLIES
from games.backgammon.files.saved import SavedPosition, without_analysis
from games.backgammon.position import Position
from games.backgammon.rollout import Estimate, Rollout
from games.backgammon.rules import apply_play
from games.backgammon.words import played
from games.checkers.notation import write_legal
from games.checkers.rules import apply_move
from games.names import read_game

handlers = Handlers()
_ROLLOUTS = ConcurrencyLimit("rollouts", per_person=1, in_all=3)
# A Stop reaches the process that got the start, since both share a shard.
_runs: dict[str, tuple[Run, StartRollout]] = {}


@handlers.command("analyze", private=has_image)
@app_commands.describe(
    position="An XGID, GNU ID, link, export, diagram or checkers FEN. The default is the start",
    moves="A play or checkers move to rate, or two to compare: 24/20 13/10 vs 24/21 13/9",
    dice="The roll, such as 63. Without a roll, you get the cube action",
    file="A backgammon screenshot, or a position as .xgp, .sgf, .pdn or a text export",
    variant=VARIANT_HELP,
)
@app_commands.autocomplete(position=suggest_starts, variant=suggest_variants)
async def analyze(
    request: Request,
    position: str | None = None,
    moves: str | None = None,
    dice: str | None = None,
    file: Attached | None = None,
    variant: str | None = None,
) -> Reply:
    """Find the best move or cube action, in backgammon or checkers"""
    asked = Asked("analyze", variant and read_game(variant), moves, dice)
    given = await typed_or_attached(request, position, file, asked)
    if isinstance(given, Reply):
        return given
    return await _analyze(request, given, moves, dice, variant)


@handlers.control
async def analyze_confirmed(request: Request, used: ConfirmAnalysis) -> Form | None:
    """Post the analysis of a screenshot, with the presser's name under it."""

    async def answer(position: Position, asked: Asked) -> Reply:
        reply = await _analyze(request, SavedPosition(position), asked.moves, None, asked.game)
        return shared_by(reply, request.user_name)

    return await confirm(request, used, answer)


async def _analyze(
    request: Request,
    given: SavedPosition | str | None,
    moves: str | None,
    dice: str | None,
    variant: str | None,
) -> Reply:
    engine, user_id = request.services.engine, request.user_id
    options = without_analysis(given), moves, dice
    if checkers := await to_thread(read_moves_question, *options, variant):
        answer = partial(_moves_answer, request, checkers)
    else:
        question = await to_thread(read_question, *options)
        answer = partial(_answer, request, partial(analysis, given=given), question)
    engine.pool.limit.check(user_id)  # a refusal needs no public notice
    await request.conversation.think()
    return await answer()


@handlers.control
async def analyze_privately(request: Request, pressed: Analyze) -> Reply:
    """Show the analysis in a private message, with a Share button."""
    await request.conversation.think()
    reply = await _answer(request, analysis, unpacked(pressed.packed))
    return replace(privately(reply, ShareAnalysis(pressed.packed)), replaces=False)


@handlers.control
async def go_on(request: Request, used: GoOn) -> Reply:
    """Offer what can follow: in a new private message for the button, or in place for the menu."""
    position, play = unpack_backgammon(used.packed)
    others = []
    if play and play.steps:
        found = await request.services.engine.run(ANALYZE_PLAYS(position, ()), request.user_id)
        others = [rated.play for rated in found.ranked]
    play = unpack_play(request.chosen) if request.chosen else play
    return replace(backgammon_choices(position, play, others), replaces=bool(request.chosen))


@handlers.control
async def roll(request: Request, menu: Roll) -> Reply:
    """Analyze the chosen roll. The menu stays, to choose from again."""
    position, last = unpack_backgammon(menu.packed)
    rolled = with_chosen_roll(position, request.chosen)
    reply = await analyze_privately(request, Analyze(pack_backgammon(rolled)))
    return (
        with_lines(reply, f"-# Before this, {played(rolled.turn.other, last)}.") if last else reply
    )


@handlers.control
async def open_change_form(_: Request, pressed: Change) -> Form:
    """Open the Edit form."""
    return edit_form(unpack_backgammon(pressed.packed)[0], AnalyzeChanged(pressed.packed))


@handlers.control
async def analyze_changed(request: Request, sent: AnalyzeChanged) -> Reply:
    """Analyze the edited position. Raises `InputError` for a wrong field."""
    position = edited(unpack_backgammon(sent.packed)[0], request.fields)
    return await analyze_privately(request, Analyze(pack_backgammon(position)))


@handlers.control
async def share_analysis(request: Request, pressed: ShareAnalysis) -> Reply:
    """Post the analysis for everybody, with the presser's name under it."""
    reply = await _answer(request, analysis, unpacked(pressed.packed))
    return shared_by(reply, request.user_name)


@handlers.control
async def open_study(request: Request, used: OpenStudy) -> Reply:
    """Show a study: in a new private message for a button, or in place for a menu."""
    if not request.chosen:
        await request.conversation.think()
    plays = request.chosen or used.plays
    reply = await _answer(request, STUDIES[used.study], unpacked(used.packed, plays))
    reply = privately(reply, ShareStudy(used.study, used.packed, plays))
    return replace(reply, replaces=bool(request.chosen))


@handlers.control
async def share_study(request: Request, pressed: ShareStudy) -> Reply:
    """Post the study for everybody, with the presser's name under it."""
    reply = await _answer(request, STUDIES[pressed.study], unpacked(pressed.packed, pressed.plays))
    return shared_by(reply, request.user_name)


async def _answer(request: Request, answering: Answering, question: Question) -> Reply:
    view = await command_view(request, None, "picture")
    return await answering(request.services.engine, request.user_id, question, view)


@handlers.control
async def show_play(request: Request, menu: ShowPlay) -> Reply:
    """Show the board after the chosen play."""
    position, play = unpack_backgammon(menu.packed)[0], unpack_play(request.chosen)
    view = await command_view(request, None, "picture")
    reply = await to_thread(private_position_reply, apply_play(position, play), play, view)
    return replace(reply, replaces=False)  # the list stays, to choose from again


@handlers.control
async def analyze_moves(request: Request, pressed: AnalyzeMoves) -> Reply:
    """Show the checkers analysis in a private message, with a Share button."""
    await request.conversation.think()
    reply = privately(await _moves_analysis(request, pressed.packed), ShareMoves(pressed.packed))
    return replace(reply, replaces=False)


@handlers.control
async def share_moves(request: Request, pressed: ShareMoves) -> Reply:
    """Post the checkers analysis for everybody, with the presser's name under it."""
    return shared_by(await _moves_analysis(request, pressed.packed), request.user_name)


async def _moves_analysis(request: Request, packed: str) -> Reply:
    return await _moves_answer(request, await to_thread(unpacked_question, packed))


async def _moves_answer(request: Request, question: MovesQuestion) -> Reply:
    view = await command_view(request, None, "picture")
    return await moves_analysis(request.services.engine.pool, request.user_id, question, view)


@handlers.control
async def go_on_in_checkers(request: Request, pressed: GoOnInCheckers) -> Reply:
    """Offer what can follow, with the move that was asked about and the best ones first."""
    position, asked, flipped, _ = await to_thread(unpacked_question, pressed.packed)
    found = await request.services.engine.pool.run(ANALYZE_MOVES(position, asked), request.user_id)
    first = [*asked, *(rated.move for rated in found.ranked)]
    return await to_thread(checkers_choices, position, first, flipped)


@handlers.control
async def make_move(request: Request, menu: MakeMove) -> Reply:
    """Analyze the position after the chosen move. Raises `InputError` if that ends the game."""
    position, _, flipped = unpack_checkers(menu.packed)
    (move,) = unpack_line(position, request.chosen)
    after = pack_checkers(apply_move(position, move), None, flipped)
    reply = await analyze_moves(request, AnalyzeMoves(after))
    return with_lines(
        reply, f"-# Before this, {position.turn} played `{write_legal(position, move)}`."
    )


@handlers.control
async def open_pieces_form(_: Request, pressed: ChangePieces) -> Form:
    """Open the Edit form for checkers."""
    position = unpack_checkers(pressed.packed)[0]
    return checkers_board.edit_form(position, AnalyzeChangedPieces(pressed.packed))


@handlers.control
async def analyze_changed_pieces(request: Request, sent: AnalyzeChangedPieces) -> Reply:
    """Analyze the edited position. Raises `InputError` for a wrong field, or a finished game."""
    position, _, flipped = unpack_checkers(sent.packed)
    position = checkers_board.edited(position, request.fields)
    return await analyze_moves(request, AnalyzeMoves(pack_checkers(position, None, flipped)))


@handlers.control
async def open_line(request: Request, used: OpenLine) -> Reply:
    """Show the board after a line's first move."""
    style = (await command_view(request, None, "picture")).style
    reply = await to_thread(
        step_reply, ShowStep(style, used.packed, used.line or request.chosen, 1)
    )
    return replace(reply, replaces=False)  # the list stays, to choose from again


@handlers.control
async def show_step(request: Request, pressed: ShowStep) -> Reply:
    """Show the step that the button names."""
    view = await pressed_view(request, pressed.style)
    return await to_thread(step_reply, replace(pressed, style=view.style))


@handlers.control
async def start_rollout(request: Request, pressed: StartRollout) -> Reply:
    """Show a rollout's progress in a private message, which then becomes its result.

    It goes on from any rounds that the presser's earlier rollout of these plays has saved.
    """
    engine, user_id = request.services.engine, request.user_id
    with _ROLLOUTS.counting(user_id):
        await begin_progress(request)
        run = await plan_rollout(engine, user_id, unpacked(pressed.packed, pressed.plays))
        key = key_for(str(user_id), pressed.packed, pack_plays(*run.plays) or "", ENGINE)
        with suppress(RefusalError):  # a rollout also runs without the database
            run.rounds = from_json(await held.load(request, key) or "[]", list[list[Estimate]])

        async def report() -> None:
            stop = Button("Stop", StopRollout(key), "danger")
            await request.conversation.progress(progress_text(run), pressed, stop)

        _runs[key] = run, pressed
        try:
            await report()
            warnings = await run_rollout(
                engine, run, report, partial(_save_rounds, request, key, run)
            )
        finally:
            del _runs[key]
    return with_lines(await _rollout_result(request, run, pressed), *warnings)


async def _save_rounds(request: Request, key: str, run: Run) -> None:
    with suppress(RefusalError):
        await held.keep(request, key, to_json(run.rounds), ROLLOUT_DAYS)


@handlers.control
async def stop_rollout(request: Request, pressed: StopRollout) -> Reply:
    """Show the result so far. Raises `RefusalError` if the rollout is not running any more."""
    if pressed.key not in _runs:
        raise RefusalError("That rollout has ended already. If it has no result, press Resume.")
    run, resume = _runs[pressed.key]
    run.is_stopped = True
    return await _rollout_result(request, run, resume)


@handlers.control
async def share_rollout(request: Request, pressed: ShareRollout) -> Reply:
    """Post the result for everybody. Raises `RefusalError` if it is no longer stored."""
    if (data := await held.load(request, pressed.key)) is None:
        raise RefusalError(
            f"This rollout has expired, or I could not store it. I keep a rollout for "
            f"{ROLLOUT_DAYS} days. Press Rollout again."
        )
    position, plays, found = from_json(data, tuple[str, str | None, Rollout])
    return shared_by(rollout_reply(*unpacked(position, plays), found), request.user_name)


async def _rollout_result(request: Request, run: Run, resume: StartRollout) -> Reply:
    found, buttons = run.so_far, []
    if found.trials:
        data = to_json((pack_backgammon(run.position), pack_plays(*run.plays), found))
        share = ShareRollout(await held.hold(request, data, ROLLOUT_DAYS))
        buttons.append(Button("Share", share, "primary"))
    if found.trials < TRIALS:
        buttons.append(Button(RESUME, resume))
    reply = rollout_reply(run.position, run.plays, found)
    return replace(reply, rows=(tuple(buttons),), private=True, replaces=True)


_HELP = Topic(
    "analysis",
    "Analysis",
    "Find the best move",
    (
        Usage(
            "analyze",
            "Find the best play, cube action or checkers move",
            (
                "dice:62 moves:24/18 13/11",
                "moves:24/20 13/10 vs 24/21 13/9",
                "position:W:W6,17,18,38,41:B8,14,24,34,36",
            ),
        ),
    ),
    note=f"Backgammon is analyzed by {ENGINE} at {PLIES}-ply. Equity is what a player wins on "
    "average, and the loss is how much less a play wins than the best. In checkers, a half-move "
    "is one player's move. I can miss a win that takes more moves than I looked at. "
    "Press Go on to see the reply, change the dice, or make a quiz, a practice card or a game.",
)


FEATURE = Feature(name="analysis", handlers=(handlers,), topics=(_HELP,))
