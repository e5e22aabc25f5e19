"""A practice card: how it is made, its message and its controls."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core.controls import Control
from bot.core.markdown import code_block
from bot.core.replies import Button, Reply, Row
from bot.core.styles import View
from bot.features.analysis.backgammon import CREDIT, SHOWN, cube_table, unpacked, with_figure
from bot.features.analysis.checkers import ANALYZE_MOVES, in_a_sentence, unpacked_question
from bot.features.boards.packing import pack_backgammon, unpack_backgammon
from bot.features.kinds.registry import Kind
from bot.features.quiz.questions import FIND_SHOT, Question, board_of, from_plays, from_puzzle
from bot.features.replay.replies import Finding, Scene
from bot.storage.schema import DAY
from bot.storage.serializer import Stored
from bot.workers.engine import ANALYZE_CUBE, ANALYZE_FULLY, FIND_PUZZLE, Engine
from games.backgammon.analysis import (
    CubeAction,
    CubeAnalysis,
    PlayAnalysis,
    check_analyzable,
    is_error,
)
from games.backgammon.answers import response_worth, responses
from games.backgammon.cube_words import cube_action
from games.backgammon.position import Position
from games.checkers.engine.analysis import Analysis
from games.checkers.engine.puzzles import Puzzle
from games.checkers.notation import write_legal
from games.errors import InputError

_SECONDS = (10 * 60, DAY, 3 * DAY, 7 * DAY, 21 * DAY)


@dataclass(frozen=True)
class NextCard(Control):
    """Start or Next."""

    NAME = "practice.next"
    kind: str | None = None


@dataclass(frozen=True)
class AnswerCard(Control):
    """A choice. `answers` is how often the card had been answered, so that one press counts."""

    NAME = "practice.answer"
    key: str
    answers: int
    choice: int
    kind: str | None = None


@dataclass(frozen=True)
class Card(Stored):
    """`costs` has the words that follow each of the question's choices, such as `costs 0.123`."""

    question: Question
    costs: Sequence[str]

    def agrees_with(self, other: "Card") -> bool:
        """Whether it has the other's answer, and passes none of the other's wrong choices."""
        ours, theirs = self.question, other.question
        passed = {ours.choices[index] for index in ours.right} & set(theirs.choices)
        return ours.answer == theirs.answer and passed == {theirs.choices[i] for i in theirs.right}


def plays_card(position: Position, analysis: PlayAnalysis) -> Card:
    """Any play that was asked about is a choice. Raises `InputError` if there is no other."""
    wanted = list(dict.fromkeys([*analysis.asked, *analysis.ranked]))[:SHOWN]
    ranked = tuple(rated for rated in analysis.ranked if rated in wanted)
    question = from_plays(position, replace(analysis, ranked=ranked))
    losses = {str(rated.play): ranked[0].equity - rated.equity for rated in ranked}
    return Card(question, [_costs(losses[choice]) for choice in question.choices])


def cube_card(position: Position, cube: CubeAnalysis) -> Card:
    """One player's side of the cube, as it was at the table: to double, or to take."""
    if position.offer:
        worth = response_worth(cube)
        equities = {response.value: worth[response] for response in responses(position)}
    else:
        no_double = cube_action(position, CubeAction.NO_DOUBLE)
        double = no_double.removeprefix("No ").capitalize()
        equities = {no_double: cube.no_double, double: cube.doubled}
    best = max(equities, key=lambda choice: equities[choice])
    losses = [equities[best] - equity for equity in equities.values()]
    right = [index for index, loss in enumerate(losses) if not is_error(loss)]
    table = cube_table(position, cube)
    question = Question(pack_backgammon(position), list(equities), right, best, table, CREDIT)
    return Card(question, list(map(_costs, losses)))


def files_card(finding: Finding, scene: Scene, credit: str) -> Card | None:
    """The two choices that a file's own analysis has rated. `None` for a mistake that we found."""
    if finding.files_loss is None:
        return None
    best, made = (
        c.capitalize() if finding.part == "cube" else c for c in (finding.best, finding.made)
    )
    losses = dict(sorted({best: 0, made: finding.files_loss}.items()))
    table = f"1. {best}\n" + with_figure(f"2. {made}", f"(-{finding.files_loss:.3f})")
    position, choices = unpack_backgammon(scene.packed)[0].for_roller(), list(losses)
    question = Question(
        pack_backgammon(position), choices, [choices.index(best)], best, table, credit
    )
    return Card(question, list(map(_costs, losses.values())))


def shot_card(puzzle: Puzzle) -> Card:
    """For checkers, where only the first choice is right."""
    question = from_puzzle(puzzle)
    outcomes = {write_legal(puzzle.position, r.move): r.outcome for r in puzzle.choices}
    return Card(question, [in_a_sentence(outcomes[choice]) for choice in question.choices])


def moves_card(analysis: Analysis) -> Card:
    """The move that was asked about is a choice. Any that is not provably worse is right."""
    position = analysis.position
    offered = [analysis.ranked[0], *analysis.asked, *analysis.ranked]
    distinct = list({rated.move.effect: rated for rated in offered}.values())[:SHOWN]
    ranked = sorted(distinct, key=lambda rated: -rated.value)
    card = shot_card(Puzzle(position, analysis.depth, ranked))
    sound = {write_legal(position, r.move) for r in ranked if not analysis.proves_worse(r)}
    right = [index for index, choice in enumerate(card.question.choices) if choice in sound]
    return replace(card, question=replace(card.question, right=right))


def _costs(loss: float) -> str:
    return f"costs {loss:.3f}"


def interval(streak: int) -> int | None:
    """The seconds after this many right answers in a row, or `None` once it is learned."""
    return _SECONDS[streak] if streak < len(_SECONDS) else None


async def found_card(engine: Engine, user_id: int, kind: Kind) -> Card:
    """On a position from self-play. Raises as `Engine.run` does."""
    seed = secrets.randbits(32)
    if kind.variant:
        return shot_card(await engine.pool.run(FIND_SHOT(kind.variant, seed), user_id))
    return plays_card(*await engine.run(FIND_PUZZLE(seed), user_id))


async def mistakes_card(
    engine: Engine, user_id: int, kind: Kind, packed: str, files: Card | None = None
) -> Card:
    """`packed` is a `Scene`'s. The engine offers more choices, but never overrules `files`.

    Raises `InputError` if neither can rate it, and whatever `Engine.run` does.
    """
    try:
        card = await _engines_card(engine, user_id, kind, packed)
    except InputError:  # XG rates scores that our engine cannot
        if not files:
            raise
        return files
    return files if files and not card.agrees_with(files) else card


async def _engines_card(engine: Engine, user_id: int, kind: Kind, packed: str) -> Card:
    if kind.variant:
        board, moves, *_ = unpacked_question(packed)
        return moves_card(await engine.pool.run(ANALYZE_MOVES(board, moves), user_id))
    position, plays = unpacked(packed)
    position = position.for_roller()
    check_analyzable(position)
    if position.dice:
        return plays_card(position, await engine.run(ANALYZE_FULLY(position, plays), user_id))
    return cube_card(position, await engine.run(ANALYZE_CUBE(position), user_id))


def card_reply(card: Card, origin: str, view: View, rows: tuple[Row, ...] = ()) -> Reply:
    """The position, above a line on where it comes from. Nothing in it hints at the answer."""
    board = board_of(card.question, view)
    return board.draw(f"{board.asks}\n-# {origin}", rows)


def verdict_reply(card: Card, choice: int, outlook: str, view: View, *buttons: Button) -> Reply:
    """Right or wrong, the cost, and the best play on the board. `outlook` may be empty."""
    question, board = card.question, board_of(card.question, view)
    lines = [verdict(card, choice), code_block(question.equities), outlook, board.caption]
    text = "\n".join(filter(None, [*lines, f"-# {question.source}"]))
    return board.draw_answer(text, ((*buttons, *board.buttons),))


def verdict(card: Card, choice: int) -> str:
    """Such as `❌ **Wrong.**`, with what the choice costs and the best one."""
    question = card.question
    chosen = question.choices[choice]
    if chosen == question.answer:
        return f"✅ **Right.** `{chosen}` is best."
    says = f"`{chosen}` {card.costs[choice]}. Best: `{question.answer}`"
    return f"✅ **Close enough.** {says}" if choice in question.right else f"❌ **Wrong.** {says}"
