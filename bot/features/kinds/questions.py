"""The questions of quizzes and practice, whichever game they are about."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.core.replies import Button, Reply, Row
from bot.storage.serializer import Stored
from bot.workers.engine import Engine
from games.backgammon.analysis import CLOSE

FULL_POINTS = 10
FROM_FILE = "From the file's analysis"
_Drawing = Callable[[str, tuple[Row, ...]], Reply]
"""A function that takes the text and the controls."""


class Asker(NamedTuple):
    """The person who wants a question. `think` is called just before a slow search."""

    engine: Engine
    user_id: int
    think: Callable[[], Awaitable[None]]


@dataclass(frozen=True)
class Question(Stored):
    """A packed position, the labels of its buttons, and all that the reveal shows."""

    position: str
    choices: Sequence[str]
    right: Sequence[int]
    """The indexes of the right `choices`. Votes are indexes too."""
    answer: str
    equities: str
    source: str
    note: str = ""
    game: Literal["backgammon", "checkers"] = "backgammon"
    """The kind that unpacks and draws the position. `checkers` draws every variant."""
    line: str = ""
    """The answer's line from `pack_line`, in checkers."""
    losses: Sequence[float] = ()
    """The equity that each choice loses, in backgammon."""

    @property
    def is_from_file(self) -> bool:
        """Whether the answer is the analysis in somebody's file."""
        return self.source.startswith(FROM_FILE)

    def points(self, choice: int) -> int:
        """Score a choice. A wrong one loses a point for each `CLOSE`, but still earns one."""
        if choice in self.right:
            return FULL_POINTS
        if not self.losses:
            return 1
        steps = (round(1000 * self.losses[choice]) - 1) // round(1000 * CLOSE)
        return max(1, FULL_POINTS - max(1, steps))


@dataclass(frozen=True)
class Card(Stored):
    """A question for practice. `costs` has the words after each choice, such as `costs 0.123`."""

    question: Question
    costs: Sequence[str]

    def agrees_with(self, other: "Card") -> bool:
        """Tell whether both have the same answer, and this accepts no wrong choice of the other."""
        ours, theirs = self.question, other.question
        passed = {ours.choices[index] for index in ours.right} & set(theirs.choices)
        return ours.answer == theirs.answer and passed == {theirs.choices[i] for i in theirs.right}


class Board(NamedTuple):
    """The drawing of a question. `asks` and `draw` are for before the answer, the rest after it."""

    title: str
    """A few plain words for a list."""
    asks: str
    draw: _Drawing
    caption: str
    buttons: tuple[Button, ...]
    draw_answer: _Drawing
