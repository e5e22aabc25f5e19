"""The parts of a replay and of its review, whichever game it records."""

import re
from asyncio import to_thread
from collections import deque
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import date
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeVar

from bot.core.markdown import code_block, escape
from bot.core.replies import Button, Progress, Reply
from bot.core.tables import wrapped_table
from bot.features.kinds.questions import Card
from bot.features.kinds.table import Drawing
from bot.workers.batches import Ending, do_nothing, progress_bar, run_batches
from bot.workers.engine import Engine
from bot.workers.pool import ConcurrencyLimit, Priority
from games.backgammon.match.performance import Identity, MatchFigures
from games.counts import counted
from games.errors import InputError, quote
from games.typed import read_number, tidy

T = TypeVar("T")
Part = Literal["play", "cube"]
"""The two kinds of mistake that one turn of backgammon can hold."""
_REVIEWS = ConcurrencyLimit("reviews", per_person=1, in_all=3)
_SIDE = re.compile(
    r"""                                   # what ends `63.`, `63 black` or `63 black 2`
    (?<=\d) [.\s]* (?: (?P<side> [a-z]+ ) (?: \s+ (?P<time> [1-9]\d{0,3} ) )? )? $
    """,
    re.VERBOSE,
)


class StoredGame(NamedTuple):
    """One game of a file: its line in the menu, and the JSON from which its kind makes frames."""

    title: str
    data: str


class FinalScore(NamedTuple):
    """The end of a match. `kind` names the variant too, and a draw is 0-0."""

    kind: str
    length: int
    players: Sequence[str]
    points: Sequence[int]


@dataclass(frozen=True)
class Recording:
    """A file that has been read. `kind` is a key of `KINDS`, and `summary` is the first reply."""

    kind: str
    summary: str
    games: Sequence[StoredGame]
    review: str | None = None
    """The JSON of a review that the file itself carries."""
    score: FinalScore | None = None
    """The result, if the file is of one finished match."""
    identity: Identity | None = None
    """What the match is known by in any file, for a game that has a PR."""
    played_on: date | None = None


@dataclass(frozen=True)
class Frame:
    """One step of a replay. It is drawn only when somebody goes there."""

    number: int
    """The move's number in the file, which both sides' moves may share. Buttons hold the step."""
    side: str
    """The colour that acts."""
    deed: str
    """What happens, such as `31: 8/5 6/5` or `doubles`."""
    draw: Drawing
    buttons: Callable[[], tuple[Button, ...]]
    """A function that makes the buttons for this position."""
    player: str = ""
    """What a list calls the side that acts. It is empty if the step is nobody's move."""


def typed_step(frames: Sequence[Frame], typed: str) -> int:
    """Find the step, from 1, that somebody means by `63`, `63 black` or `end`.

    `63 black 2` is Black's second step with that number. No text is the first step, and so is 1 in
    a game whose numbers start later. Raises `InputError` if the game has no such move.
    """
    text = tidy(typed).lower()
    if text in ("", "1", "end"):
        return len(frames) if text == "end" else 1
    found = _SIDE.search(text)
    side, time = (found["side"] or "", int(found["time"] or 1)) if found else ("", 1)
    steps = _steps_with(frames, read_number(_SIDE.sub("", text), "The move"), side)
    if time <= len(steps):
        return steps[time - 1]
    first, last = frames[0], frames[-1]
    example = f"{first.number} {first.side.lower()}".strip()
    raise InputError(
        f"There is no move {quote(text)}. This game has moves {first.number} to {last.number}. "
        f"Write a move like `{example}`, or write `end`."
    )


def written_step(frames: Sequence[Frame], step: int) -> str:
    """Write a step as simply as possible, so that `typed_step` finds the same one again."""
    number, side = frames[step - 1].number, frames[step - 1].side.lower()
    if typed_step(frames, str(number)) == step:
        return str(number)
    if step == len(frames):
        return "end"
    time = _steps_with(frames, number, side).index(step) + 1
    return f"{number} {side}" if time == 1 else f"{number} {side} {time}"


def _steps_with(frames: Sequence[Frame], number: int, side: str) -> list[int]:
    return [
        step
        for step, frame in enumerate(frames, 1)
        if frame.number == number and frame.side.lower().startswith(side)
    ]


class Finding(NamedTuple):
    """A mistake. `seat` is an index into `Findings.players`."""

    game: int
    move: int
    """The step of the replay."""
    number: int
    """The `Frame.number` of that step."""
    part: Part
    seat: int
    is_blunder: bool
    made: str
    best: str
    cost: str
    """The cost as a table shows it, such as `0.296` or `2 men`."""
    sentence: str
    """Markdown that says what is wrong with the move, and what was better."""
    is_omission: bool = False
    """Whether it is a missed double, which no list of moves shows."""
    files_loss: float | None = None
    """The equity that it loses, if that is by the file's own analysis and not by our engine."""

    @property
    def place(self) -> str:
        """The game and the move, such as `Game 2, move 14`."""
        return f"Game {self.game}, move {self.number}"

    @property
    def noun(self) -> str:
        """The word for it: `blunder` for a big one, and otherwise `mistake`."""
        return "blunder" if self.is_blunder else "mistake"


@dataclass(frozen=True)
class Findings:
    """The mistakes in a review. `credit` is a sentence on who found them, if the bot did not."""

    players: Sequence[str] = ()
    worst_first: Sequence[Finding] = ()
    credit: str = ""
    is_one_game: bool = False

    def of(self, seat: int) -> list[Finding]:
        """List one player's mistakes, the worst first."""
        return [finding for finding in self.worst_first if finding.seat == seat]

    def at(self, game: int, move: int) -> list[Finding]:
        """List the mistakes of one turn."""
        return [each for each in self.worst_first if (each.game, each.move) == (game, move)]

    def marked(self, game: int, move: int, frame: Frame) -> str:
        """Write what happens in a turn, and name each mistake in it."""
        marks = (
            f"({each.noun}: {each.made})" if each.is_omission else f"({each.noun})"
            for each in self.at(game, move)
        )
        return " ".join([frame.deed, *marks])

    def remarks(self, game: int, move: int) -> list[str]:
        """Write a line for each mistake of a turn, to go with its board."""
        return [f"**{each.noun.title()}:** {each.sentence}" for each in self.at(game, move)]

    def table(self, listed: Sequence[Finding], numbered_from: int | None = None) -> str:
        """Lay out some mistakes, each with the best move under it. They may get numbers."""
        headings = ["No."] * bool(numbered_from) + ["Game"] * (not self.is_one_game)
        headings += ["Move", "Played", "Cost"]
        rows: list[Sequence[str] | str] = []
        for place, each in enumerate(listed, numbered_from or 1):
            cells = {"No.": place, "Game": each.game, "Move": each.number}
            words = {"Played": each.made, "Cost": each.cost}
            rows += [[str((cells | words)[name]) for name in headings], f"Best: {each.best}"]
        return wrapped_table(headings, rows, headings.index("Played"))

    def counts(self) -> dict[str, list[str]]:
        """Count each player's mistakes, and the blunders among them, for a `comparison`."""
        own = [self.of(seat) for seat in range(len(self.players))]
        return {
            "Mistakes": [str(len(found)) for found in own],
            "  Blunders": [str(sum(each.is_blunder for each in found)) for found in own],
        }

    def worst(self) -> list[str]:
        """Write a line on the worst mistake of each player who made one."""
        lines = []
        for seat, name in enumerate(self.players):
            for each in self.of(seat)[:1]:
                place = f"move {each.number}" if self.is_one_game else each.place.lower()
                lines.append(f"**{escape(name)}'s worst mistake** ({place}): {each.sentence}")
        return lines


def comparison(names: Mapping[str, str], figures: Mapping[str, Sequence[str]]) -> list[str]:
    """Say who has which colour, and set the two sides' figures side by side.

    `names` is by colour, in the order of the columns. A name that is not known is empty.
    """
    known = " and ".join(f"**{escape(name)}** is {side}" for side, name in names.items() if name)
    rows = [[label, *(f" {cell}" for cell in cells)] for label, cells in figures.items()]
    table = code_block(wrapped_table(["Player", *(f" {side}" for side in names)], rows, 0))
    return [f"{known}.", table] if known else [table]


class Scene(NamedTuple):
    """The position in which a mistake was made."""

    kind: str
    """A key of `KINDS`."""
    packed: str
    """The position and the move that was made, packed by `packing`."""
    position: str
    """The position alone, as a question on it has it."""
    caption: str
    buttons: tuple[Button, ...]
    draw: Drawing
    """The drawing of the move made and the best one."""
    files_card: Card | None = None
    """The choices that the file's own analysis has rated."""
    is_cube: bool = False


class Review(Protocol):
    """The ratings so far of a match, or of one game."""

    @property
    def is_whole(self) -> bool:
        """Whether every turn that can be rated has been."""

    @property
    def is_outdated(self) -> bool:
        """Whether an earlier release made it, with a shallower search."""

    def findings(self, game: int) -> Findings:
        """List the mistakes. `game` is the number of a game that is reviewed alone."""

    def reply(self) -> Reply:
        """Write the summary, with no controls."""

    def figures(self, games: Sequence[str]) -> MatchFigures | None:
        """Give what adds up to a player's PR. Only a whole and current review has that."""

    async def completed(self, engine: Engine, user_id: int, games: Sequence[str]) -> "Review":
        """Add what is worked out after the ratings. Returns itself if there is nothing to add."""

    def dump(self) -> str:
        """Write it as JSON."""


@dataclass(frozen=True)
class ReviewPlan(Generic[T]):
    """The turns that a review has yet to rate, of `total`. `rate` adds a batch to `so_far`."""

    total: int
    batches: Sequence[Sequence[T]]
    rate: Callable[[Sequence[T]], Awaitable[None]]
    so_far: Callable[[], Review]


@dataclass(frozen=True, kw_only=True)
class Reviewer:
    """The reviews of one kind of game. Each game is given as its `StoredGame.data`."""

    is_by_game: bool
    """Whether each game has its own review. If not, one review covers the whole file."""
    terms: str
    """Markdown that explains the words and figures of a review."""
    load: Callable[[str], Review]
    plan: Callable[[Engine, int, Sequence[str], str | None, Priority], Awaitable[ReviewPlan[Any]]]
    """A function that takes the engine, a user, the games and any unfinished review's JSON."""
    scenes_in_game: Callable[[str, Sequence[Finding]], list[Scene]]

    def key_of(self, game: int) -> int | None:
        """Name the review that covers a game: by that game, or as `None` for the whole file."""
        return game if self.is_by_game else None

    def games_with(self, game: int, count: int) -> range:
        """List the games, of a file's `count`, that are in the same review as this one."""
        return range(game, game + 1) if self.is_by_game else range(1, count + 1)

    def findings(self, stored: str | None, game: int) -> Findings:
        """List the mistakes in the stored review that covers a game, if there is one."""
        return self.load(stored).findings(game) if stored else Findings()

    def scenes(self, games: Mapping[int, str], found: Sequence[Finding]) -> list[Scene]:
        """Set up the position of each mistake, from the games by their numbers."""
        by_finding: dict[Finding, Scene] = {}
        for number in {finding.game for finding in found}:
            own = [finding for finding in found if finding.game == number]
            by_finding.update(zip(own, self.scenes_in_game(games[number], own), strict=True))
        return [by_finding[finding] for finding in found]

    async def run(
        self,
        engine: Engine,
        user_id: int,
        games: Sequence[str],
        stored: str | None,
        progress: Progress,
        save: Callable[[Review], Awaitable[None]] = do_nothing,
        seconds: float | None = None,
        priority: Priority = Priority.BACKGROUND,
    ) -> tuple[Review, list[str]]:
        """Rate the turns that the `stored` review lacks. Returns it, and a warning if any are left.

        With `Priority.LAST` it delays nobody, so it is not held to the limit on reviews.
        Raises `InputError` if no turn can be rated, and `RefusalError` if the engine is too busy.
        """
        review, warnings = await to_thread(self.load, stored) if stored else None, []
        if not (review and review.is_whole):
            with nullcontext() if priority is Priority.LAST else _REVIEWS.counting(user_id):
                plan = await self.plan(engine, user_id, games, stored, priority)
                warnings = await _rate_all(plan, progress, save, seconds)
            review = plan.so_far()
        if (completed := await review.completed(engine, user_id, games)) is not review:
            await save(completed)
        return completed, warnings


async def _rate_all(
    plan: ReviewPlan[T],
    progress: Progress,
    save: Callable[[Review], Awaitable[None]],
    seconds: float | None,
) -> list[str]:
    left = sum(map(len, plan.batches))

    async def rate(batch: Sequence[T]) -> None:
        nonlocal left
        await plan.rate(batch)
        left -= len(batch)

    async def report() -> None:
        await progress(progress_bar("Reviewing", 1 - left / plan.total))

    await report()
    ending = await run_batches(
        deque(plan.batches),
        rate,
        at_once=2,
        seconds=seconds,
        save=lambda: save(plan.so_far()),
        report=report,
    )
    if ending is Ending.DONE:
        return []
    why = "The engine failed on some moves" if ending is Ending.FAILED else "Time ran out"
    return [f"⚠ {why}. I have rated only {plan.total - left} of {counted(plan.total, 'move')}."]
