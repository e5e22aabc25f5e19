"""Every kind of game. The features above this one ask here, and never which game it is."""

import secrets
from asyncio import to_thread
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.core.styles import View
from bot.features.boards.backgammon import is_readable
from bot.features.boards.packing import unpack_backgammon, unpack_checkers
from bot.features.kinds import (
    backgammon_questions,
    backgammon_replay,
    backgammon_review,
    backgammon_table,
    checkers_combination,
    checkers_questions,
    checkers_replay,
    checkers_table,
)
from bot.features.kinds.backgammon_table import BackgammonTable
from bot.features.kinds.checkers_table import CheckersTable
from bot.features.kinds.questions import Asker, Board, Card, Question, Step
from bot.features.kinds.recording import Frame, Recording, Reviewer
from bot.features.kinds.table import Table
from bot.workers.engine import Engine
from bot.workers.job import Report
from bot.workers.pool import Priority
from games.backgammon.analysis import MAX_AWAY
from games.backgammon.files.saved import SavedPosition
from games.backgammon.position import Position
from games.checkers.live import LiveGame
from games.checkers.notation import write_legal
from games.checkers.pasted import contains_checkers
from games.checkers.position import Position as CheckersPosition
from games.checkers.rules import legal_moves
from games.checkers.variants import Variant
from games.collection import with_comment
from games.errors import InputError, quote, with_example
from games.names import GAMES, NAME_OF, GameName, read_game
from games.records import Format

Given = str | SavedPosition | Position | CheckersPosition
"""A position of any game: as text, from a file, or from a button."""


@dataclass(frozen=True, kw_only=True)
class Kind:
    """All that sets one game apart from another."""

    name: GameName
    title: str
    rules: Sequence[str]
    move: str
    """An example of a typed move."""
    needs_engine: bool
    """Whether the bot needs bgsage for it."""

    new_table: Callable[[int, bool], Table]
    """A function that takes the length of the match, and whether it has the cube."""
    set_up_table: Callable[[str], tuple[Table, int]]
    """A function that takes a packed position, and also gives the seat that must decide."""
    load_table: Callable[[str], Table]
    has_matches: bool
    """Whether it can be played to more than one point, and has a cube."""
    first_seat_starts: bool
    """Whether the first seat always starts, so that the players change seats for a rematch."""

    record_format: Format
    read_file: Callable[[Report, bytes], Recording]
    frames: Callable[[str], list[Frame]]
    """A function that takes the `data` of a stored game."""
    reviewer: Reviewer

    puzzle_from_seed: Callable[[Engine, int, int, Priority], Awaitable[Card]]
    mistake_card: Callable[[Engine, int, str], Awaitable[Card]]
    """A function that takes the engine, a user and a `Scene.packed`."""
    next_step: Callable[[Engine, int, Question, int, str], Awaitable[Step | None]] | None
    """The function that plays a puzzle on after its first move, if the game has combinations."""
    unpack: Callable[[str], Given]
    """A function that reads the position in a button, as a question takes it."""
    board: Callable[[Question, View], Board]
    quiz_hint: str
    """The ways to get a position for a quiz."""
    takes_pasted_analysis: bool
    fits_text: Callable[[str], bool]
    """A test of whether a text that several games could read may be of this one."""

    def title_to(self, points: int) -> str:
        """Name a game of this length, such as `Backgammon to 5 points`."""
        return self.title + f" to {points} points" * (points > 1)

    def check_points(self, points: int) -> None:
        """Check the option `points`. Raises `InputError` for a length that does not fit."""
        with with_example("game:backgammon points:5"):
            if not 1 <= points <= MAX_AWAY:
                raise InputError(
                    f"`points` is {quote(points)}, but it must be from 1 to {MAX_AWAY}."
                )
        with with_example(f"game:{self.name}"):
            if points != 1 and not self.has_matches:
                raise InputError("`points` is only for a backgammon match. Leave it out.")

    async def find_puzzle(
        self, engine: Engine, user_id: int, priority: Priority = Priority.URGENT
    ) -> Card:
        """Find a new position by self-play. Raises as `Engine.run` does."""
        return await self.puzzle_from_seed(engine, user_id, secrets.randbits(32), priority)


def _checkers(variant: Variant, name: GameName) -> Kind:
    start = CheckersPosition.start(variant)
    return Kind(
        name=name,
        title=variant.title,
        rules=checkers_table.rules(variant),
        move=write_legal(start, legal_moves(start)[0]),
        needs_engine=False,
        new_table=lambda *_: CheckersTable(LiveGame(variant)),
        set_up_table=CheckersTable.set_up,
        load_table=CheckersTable.load,
        has_matches=False,
        first_seat_starts=True,
        record_format=Format.PDN,
        read_file=checkers_replay.read_file,
        frames=checkers_replay.frames,
        reviewer=checkers_replay.REVIEWER,
        puzzle_from_seed=partial(checkers_questions.find_puzzle, variant),
        mistake_card=checkers_questions.mistake_card,
        next_step=checkers_combination.next_step,
        unpack=lambda packed: unpack_checkers(packed)[0],
        board=checkers_questions.board,
        quiz_hint=f"I can find a puzzle in {variant.title}. To ask about your own position, give "
        "its FEN as `position`.",
        takes_pasted_analysis=False,
        fits_text=partial(checkers_questions.may_be_of, variant),
    )


DEFAULT_KIND = Kind(
    name="backgammon",
    title="Backgammon",
    rules=backgammon_table.RULES,
    move="24/18 13/11",
    needs_engine=True,
    new_table=BackgammonTable.new,
    set_up_table=BackgammonTable.set_up,
    load_table=BackgammonTable.load,
    has_matches=True,
    first_seat_starts=False,
    record_format=Format.BACKGAMMON_MATCH,
    read_file=backgammon_replay.read_file,
    frames=backgammon_replay.frames,
    reviewer=backgammon_review.REVIEWER,
    puzzle_from_seed=backgammon_questions.find_puzzle,
    mistake_card=backgammon_questions.mistake_card,
    next_step=None,
    unpack=lambda packed: unpack_backgammon(packed)[0].for_roller(),
    board=backgammon_questions.board,
    quiz_hint="Paste an analysis from XG, gnubg or BGBlitz, or let me find a position. "
    "For checkers, choose a `game`.",
    takes_pasted_analysis=True,
    fits_text=lambda _: False,
)
KINDS: dict[str, Kind] = {DEFAULT_KIND.name: DEFAULT_KIND} | {
    name: _checkers(variant, name) for variant, name in NAME_OF.items()
}


def read_kind(name: str | None) -> Kind | None:
    """Read the option `game`, if it was given. Raises `InputError` for an unknown one."""
    return KINDS[read_game(name)] if name else None


def read_recording(report: Report, content: bytes, record_format: Format) -> Recording:
    """Read a file of games, by the first kind that has its format. Raises `InputError`."""
    kind = next(kind for kind in KINDS.values() if kind.record_format is record_format)
    return kind.read_file(report, content)


def board_of(question: Question, view: View) -> Board:
    """Prepare the drawing of a question of any game, and of its answer."""
    return KINDS[question.game].board(question, view)


async def step_of(
    engine: Engine, user_id: int, question: Question, choice: int, later: str = ""
) -> Step | None:
    """Play a combination on from a choice. Returns `None` where the choice is the whole answer."""
    next_step = KINDS[question.game].next_step
    if next_step is None or choice not in question.right:
        return None
    return await next_step(engine, user_id, question, choice, later)


def kind_of(question: Question) -> Kind:
    """Find a question's game, with its variant."""
    position = KINDS[question.game].unpack(question.position)
    return (
        KINDS[NAME_OF[position.variant]] if isinstance(position, CheckersPosition) else DEFAULT_KIND
    )


async def question_on(asker: Asker, given: Given, kind: Kind | None = None) -> Question:
    """Make a question on a position or an analysis. The words around a text become the note.

    Raises `InputError` if it gives no question, or is of another game than `kind`.
    """
    variant = GAMES[kind.name] if kind else None
    if isinstance(given, CheckersPosition) or (
        isinstance(given, str) and (variant or await to_thread(_is_checkers, given, kind))
    ):
        if kind and not variant:
            raise InputError("That is checkers, but `game` is backgammon. Leave `game` out.")
        question = await checkers_questions.question_on(asker, given, variant)
    elif variant:
        raise InputError("That file holds backgammon, so leave `game` out.")
    else:
        question = await backgammon_questions.question_on(asker, given)
    if isinstance(given, str):
        return replace(question, note=await to_thread(with_comment, question.note, given))
    return question


def _is_checkers(text: str, kind: Kind | None) -> bool:
    """Tell a text's game. Backgammon as the `kind` settles lists that would fit either."""
    return not (kind and is_readable(text)) and contains_checkers(text)
