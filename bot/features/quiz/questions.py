"""A quiz's choices and its answer, from the engine or from somebody's own analysis."""

import random
import secrets
from asyncio import to_thread
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from bot.chat.request import Request
from bot.core.replies import Button, Reply, Row
from bot.core.styles import View
from bot.features.analysis.backgammon import CREDIT, SHOWN, cube_table, ranking
from bot.features.analysis.checkers import OpenLine, depth_note, move_ranking, written_line
from bot.features.boards import backgammon, packing
from bot.features.boards import checkers as checker_boards
from bot.features.boards.backgammon import Analyze
from bot.features.boards.packing import pack_backgammon
from bot.features.kinds.registry import Kind
from bot.storage.serializer import Stored
from bot.workers.engine import ANALYZE_CUBE, ANALYZE_FULLY, AS_EQUITIES, FIND_PUZZLE, Engine
from bot.workers.job import Job
from bot.workers.pool import Priority
from games.backgammon import words
from games.backgammon.analysis import (
    CLOSE,
    CubeAction,
    CubeAnalysis,
    MatchChances,
    PlayAnalysis,
    Rated,
    check_analyzable,
)
from games.backgammon.answers import (
    action_loss,
    check_askable,
    response_worth,
    responses,
    right_pasted_plays,
    right_plays,
    right_responses,
)
from games.backgammon.cube_words import cube_action, proper_cube_action
from games.backgammon.files.saved import SavedPosition
from games.backgammon.notation import read_play
from games.backgammon.pasted import PastedAnalysis, PastedPlay, contains_analysis, read_analysis
from games.backgammon.position import Position
from games.backgammon.reader import read_position
from games.backgammon.rules import Play
from games.checkers import position as checkers
from games.checkers.engine.puzzles import Puzzle, find_puzzle, puzzle_from
from games.checkers.notation import write_legal
from games.checkers.pasted import contains_checkers, contains_solution
from games.checkers.reader import read_line
from games.checkers.rules import Move
from games.checkers.variants import Variant
from games.checkers.words import decision
from games.collection import with_comment
from games.errors import InputError

FULL_POINTS = 10
_PASTED = "From the pasted analysis"
Drawing = Callable[[str, tuple[Row, ...]], Reply]
"""Takes the text and the controls."""
_FROM_FILE = "From the file's analysis"
_PUZZLE_FROM = Job(puzzle_from, seconds=120)
FIND_SHOT = Job(find_puzzle, seconds=120)


@dataclass(frozen=True)
class Question(Stored):
    """A packed position, the labels of its buttons, and all that the reveal shows."""

    position: str
    choices: Sequence[str]
    right: Sequence[int]
    """Indexes into `choices`, as votes are."""
    answer: str
    equities: str
    source: str
    note: str = ""
    game: Literal["backgammon", "checkers"] = "backgammon"
    """Whose `packing` has packed the position."""
    line: str = ""
    """For checkers, the answer's line from `pack_line`."""
    losses: Sequence[float] = ()
    """For backgammon, the equity that each choice gives away."""

    def points(self, choice: int) -> int:
        """A wrong choice earns one less for each `CLOSE` that it loses, but beats no answer."""
        if choice in self.right:
            return FULL_POINTS
        if not self.losses:
            return 1
        steps = (round(1000 * self.losses[choice]) - 1) // round(1000 * CLOSE)
        return max(1, FULL_POINTS - max(1, steps))


def from_plays(position: Position, analysis: PlayAnalysis, note: str = "") -> Question:
    """The engine's best plays, shuffled. Raises `InputError` if there is only one."""
    ranked = analysis.ranked[:SHOWN]
    return _about_plays(position, ranked, right_plays(ranked), CREDIT, note)


def from_cube(
    position: Position, cube: CubeAnalysis, source: str = CREDIT, note: str = ""
) -> Question:
    """The choices are always the same and in the same order, whatever the answer."""
    choices: Sequence[str]
    if position.offer:
        choices, best = responses(position), right_responses(position, cube)
        right, answer = [choices.index(response) for response in best], " or ".join(best)
        worth = [response_worth(cube)[response] for response in responses(position)]
        losses = [max(worth) - equity for equity in worth]
        if cube.beaver and not position.beavers:  # a GNU ID cannot say that beavers are allowed
            answer = "Take, and beaver"
    else:
        choices = [cube_action(position, action) for action in CubeAction]
        right = [i for i, action in enumerate(CubeAction) if action in cube.right_actions]
        answer = proper_cube_action(position, cube)
        losses = [action_loss(cube, action) for action in CubeAction]
    table = cube_table(position, cube)
    return Question(
        pack_backgammon(position), choices, right, answer, table, source, note, losses=losses
    )


def from_pasted(pasted: PastedAnalysis, extra_note: str = "") -> Question:
    """The export's own ranking is the answer. Its note, and `extra_note`, come with the reveal."""
    note = f"{pasted.note}\n{extra_note}".strip()
    if pasted.cube:
        return from_cube(pasted.position, pasted.cube, _PASTED, note)
    return from_ranking(pasted.position, pasted.plays, _PASTED, note)


def from_ranking(
    position: Position, plays: Sequence[PastedPlay], source: str, note: str
) -> Question:
    """Another program's first plays, shuffled. The source gains their depths."""
    first = {str(entry.play): entry for entry in reversed(plays)}
    ranked = sorted(first.values(), key=plays.index)[:SHOWN]
    depths = [entry.depth for entry in ranked]
    if len(set(depths)) > 1:  # figures of different depths must not pass for equals
        depths = [f"{rank}. {depth}" for rank, depth in enumerate(depths, 1)]
    source = ", ".join([source, *filter(None, dict.fromkeys(depths))])
    return _about_plays(position, ranked, right_pasted_plays(ranked), source, note)


def from_puzzle(puzzle: Puzzle) -> Question:
    """The choices are in the order of their squares, which gives nothing away."""
    position, best = puzzle.position, puzzle.choices[0]
    moves = sorted(rated.move for rated in puzzle.choices)
    return Question(
        position=packing.pack_checkers(position, None, False),
        choices=[write_legal(position, move) for move in moves],
        right=[moves.index(best.move)],
        answer=write_legal(position, best.move),
        equities=move_ranking(position, puzzle.choices),
        source=depth_note(puzzle.depth, puzzle.choices),
        game="checkers",
        line=packing.pack_line(position, best.line),
    )


def _about_plays(
    position: Position,
    ranked: Sequence[Rated | PastedPlay],
    right: Sequence[Play],
    source: str,
    note: str = "",
) -> Question:
    shuffled = random.SystemRandom().sample([entry.play for entry in ranked], len(ranked))
    losses = {entry.play: ranked[0].equity - entry.equity for entry in ranked}
    return Question(
        position=pack_backgammon(position),
        choices=[str(play) for play in shuffled],
        right=[shuffled.index(play) for play in right],
        answer=str(right[0]),
        equities=ranking([(str(entry.play), entry.equity) for entry in ranked]),
        source=source,
        note=note,
        losses=[losses[play] for play in shuffled],
    )


class Board(NamedTuple):
    """`asks` and `draw` are for the open question, and the rest come with the answer."""

    title: str
    """A few plain words for a list."""
    asks: str
    draw: Drawing
    caption: str
    buttons: tuple[Button, ...]
    draw_answer: Drawing


def board_of(question: Question, view: View) -> Board:
    """The parts of the message that depend on the game."""
    return {"backgammon": _backgammon, "checkers": _checkers}[question.game](question, view)


def _backgammon(question: Question, view: View) -> Board:
    position = packing.unpack_backgammon(question.position)[0]

    def draw(text: str, rows: tuple[Row, ...]) -> Reply:
        return backgammon.board_reply(position, text, view, rows=rows)

    def draw_best(text: str, rows: tuple[Row, ...]) -> Reply:
        best = read_play(position, question.answer)
        return backgammon.played_reply(position, [("Best", best)], text, view, rows)

    asks = "What's your play?" if position.dice else "What's the cube action?"
    return Board(
        title=f"Backgammon, {words.decision(position)}",
        asks=f"**{asks}** {words.describe_with_warnings(position)}",
        draw=draw,
        caption=backgammon.caption(position, with_pips=not position.dice),
        buttons=(Button("Analyze", Analyze(question.position)),),
        draw_answer=draw_best if position.dice else draw,
    )


def _checkers(question: Question, view: View) -> Board:
    position = packing.unpack_checkers(question.position)[0]
    line = packing.unpack_line(position, question.line)

    def draw(text: str, rows: tuple[Row, ...]) -> Reply:
        return checker_boards.board_reply(position, text, view.style, rows=rows)

    def draw_best(text: str, rows: tuple[Row, ...]) -> Reply:
        return checker_boards.played_reply(position, [("Best", line[0])], text, view.style, rows)

    played = [written_line(position, line)] if len(line) > 1 else []
    step = Button("Step through", OpenLine(question.position, question.line), disabled=not line)
    return Board(
        title=f"{position.variant.title}, {decision(position)}",
        asks=f"**What's your move?** {position.variant.title} · {decision(position)}",
        draw=draw,
        caption="\n".join([*played, checker_boards.caption(position, None)]),
        buttons=(step, checker_boards.analyze_button(position)),
        draw_answer=draw_best if line else draw,
    )


async def engines_question(request: Request, position: Position, note: str = "") -> Question:
    """Raises `InputError` if the position holds no decision that the engine can rate."""
    check_askable(position)
    await request.conversation.progress()
    engine, user_id = request.services.engine, request.user_id
    if position.dice:
        return from_plays(position, await engine.run(ANALYZE_FULLY(position), user_id), note)
    return from_cube(position, await engine.run(ANALYZE_CUBE(position), user_id), note=note)


async def typed_question(request: Request, text: str, kind: Kind | None) -> Question:
    """On a position of any game, or a pasted analysis. The words around it become the note.

    Raises `InputError` if it gives no question.
    """
    question = await _bare_question(request, text, kind)
    return replace(question, note=await to_thread(with_comment, question.note, text))


async def _bare_question(request: Request, text: str, kind: Kind | None) -> Question:
    if await to_thread(contains_checkers, text) or (kind and kind.variant):
        return await moves_question(request, text, kind)
    if contains_analysis(text):
        return from_pasted(await to_thread(read_analysis, text))
    return await engines_question(request, await to_thread(read_position, text))


async def files_question(request: Request, saved: SavedPosition) -> Question | None:
    """`None` if the file's own analysis offers no choice, or rests on an unknown match table."""
    position, cube = saved.position, saved.cube
    if len(saved.plays) > 1:
        return from_ranking(position, saved.plays, _FROM_FILE, saved.comment)
    if cube is None or position.why_no_double():
        return None
    source = [_FROM_FILE, saved.cube_depth]
    if isinstance(cube, MatchChances):
        check_analyzable(position)
        cube = await request.services.engine.run(AS_EQUITIES(position, cube), request.user_id)
        if cube is None:
            return None
        source.append("as equities by the Kazaross XG2 table")
    return from_cube(position, cube, ", ".join(filter(None, source)), saved.comment)


async def found_question(
    engine: Engine, user_id: int, variant: Variant | None, priority: Priority = Priority.URGENT
) -> Question:
    """On a position from self-play: a shot in a variant of checkers, or else backgammon."""
    seed = secrets.randbits(32)
    if variant:
        return from_puzzle(
            await engine.pool.run(FIND_SHOT(variant, seed), user_id, priority=priority)
        )
    return from_plays(*await engine.run(FIND_PUZZLE(seed), user_id, priority=priority))


async def moves_question(request: Request, text: str, kind: Kind | None) -> Question:
    """On a checkers position. Moves that follow a FEN are its solution, and are not played.

    Raises `InputError` if it cannot be read, and as `shot_question` does.
    """
    if kind and not kind.variant:
        raise InputError(f"That is checkers, but `game` is {kind.name}. Leave `game` out.")
    line = await to_thread(read_line, text, None, kind.variant if kind else None)
    first = line.positions[0]
    if contains_solution(text) and line.moves and first != checkers.Position.start(line.variant):
        return await shot_question(request, first, line.moves[0])
    return await shot_question(request, line.positions[-1])


async def shot_question(
    request: Request, position: checkers.Position, solution: Move | None = None
) -> Question:
    """Raises `InputError` as `puzzle_from` does."""
    pool = request.services.engine.pool
    pool.limit.check(request.user_id)
    await request.conversation.progress()
    return from_puzzle(await pool.run(_PUZZLE_FROM(position, solution), request.user_id))
