"""Checkers' questions, whose answers the search has proved."""

from asyncio import to_thread
from dataclasses import replace

from bot.core.replies import Button, Reply, Row
from bot.core.styles import View
from bot.features.analysis.backgammon import SHOWN
from bot.features.analysis.checkers import (
    ANALYZE_MOVES,
    OpenLine,
    depth_note,
    in_a_sentence,
    move_ranking,
    unpacked_question,
    written_line,
)
from bot.features.boards.checkers import (
    analyze_button,
    board_reply,
    caption,
    played_reply,
    read_options,
)
from bot.features.boards.packing import pack_checkers, pack_line, unpack_checkers, unpack_line
from bot.features.kinds.questions import Asker, Board, Card, Question
from bot.workers.engine import Engine
from bot.workers.job import Job
from bot.workers.pool import Priority
from games.checkers.engine import puzzles
from games.checkers.engine.puzzles import Puzzle
from games.checkers.inference import likely_variants
from games.checkers.notation import write_legal
from games.checkers.pasted import contains_checkers, contains_solution, pasted_game
from games.checkers.position import Position
from games.checkers.tags import stated_variant
from games.checkers.variants import Variant
from games.checkers.words import decision
from games.typed import tidy

_PUZZLE_FROM = Job(puzzles.puzzle_from, seconds=120)
_FIND_PUZZLE = Job(puzzles.find_puzzle, seconds=120)


async def question_on(asker: Asker, given: str | Position, variant: Variant | None) -> Question:
    """Make a question. Moves that follow a FEN are its solution, and are not played.

    Raises `InputError` if the text cannot be read, or no move is provably best.
    """
    solution = None
    if isinstance(given, str):
        line = await to_thread(read_options, given, None, variant)
        first = line.positions[0]
        if contains_solution(given) and line.moves and first != Position.start(line.variant):
            given, solution = first, line.moves[0]
        else:
            given = line.positions[-1]
    engine, user_id, think = asker
    engine.pool.limit.check(user_id)
    await think()
    return _card(await engine.pool.run(_PUZZLE_FROM(given, solution), user_id)).question


def may_be_of(variant: Variant, text: str) -> bool:
    """Tell whether a text that names no variant fits this one: Russian and Brazilian look alike."""
    if not (variant.is_algebraic and contains_checkers(text)):
        return False
    game, _ = pasted_game(tidy(text))
    return stated_variant(game.tags) is None and variant in likely_variants(game)


async def find_puzzle(
    variant: Variant, engine: Engine, user_id: int, seed: int, priority: Priority
) -> Card:
    """Find a shot by self-play. Raises as `Pool.run` does."""
    return _card(await engine.pool.run(_FIND_PUZZLE(variant, seed), user_id, priority=priority))


async def mistake_card(engine: Engine, user_id: int, packed: str) -> Card:
    """Make a card on a `Scene`. Any choice that is not provably worse than the best is right."""
    position, moves, *_ = unpacked_question(packed)
    analysis = await engine.pool.run(ANALYZE_MOVES(position, moves), user_id)
    offered = [analysis.ranked[0], *analysis.asked, *analysis.ranked]
    distinct = list({rated.move.effect: rated for rated in offered}.values())[:SHOWN]
    ranked = sorted(distinct, key=lambda rated: -rated.value)
    card = _card(Puzzle(position, analysis.depth, ranked))
    sound = {write_legal(position, r.move) for r in ranked if not analysis.proves_worse(r)}
    right = [index for index, choice in enumerate(card.question.choices) if choice in sound]
    return replace(card, question=replace(card.question, right=right))


def _card(puzzle: Puzzle) -> Card:
    """Order the choices by their squares, which gives nothing away. Only the best is right."""
    position, best = puzzle.position, puzzle.choices[0]
    ordered = sorted(puzzle.choices, key=lambda rated: rated.move)
    question = Question(
        position=pack_checkers(position, None, False),
        choices=[write_legal(position, rated.move) for rated in ordered],
        right=[ordered.index(best)],
        answer=write_legal(position, best.move),
        equities=move_ranking(position, puzzle.choices),
        source=depth_note(puzzle.depth, puzzle.choices),
        game="checkers",
        line=pack_line(position, best.line),
    )
    return Card(question, [in_a_sentence(rated.outcome) for rated in ordered])


def board(question: Question, view: View) -> Board:
    """Prepare the drawing of a question and of its answer."""
    position = unpack_checkers(question.position)[0]
    line = unpack_line(position, question.line)

    def draw(text: str, rows: tuple[Row, ...]) -> Reply:
        return board_reply(position, text, view.style, rows=rows)

    def draw_best(text: str, rows: tuple[Row, ...]) -> Reply:
        return played_reply(position, [("Best", line[0])], text, view, rows)

    played = [written_line(position, line)] if len(line) > 1 else []
    step = Button("Step through", OpenLine(question.position, question.line), disabled=not line)
    return Board(
        title=f"{position.variant.title}, {decision(position)}",
        asks=f"**What's your move?** {position.variant.title} · {decision(position)}",
        draw=draw,
        caption="\n".join([*played, caption(position, None)]),
        buttons=(step, analyze_button(position)),
        draw_answer=draw_best if line else draw,
    )
