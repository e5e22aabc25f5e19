"""The controls of practice. `kind` is the option `game`, which holds from one card to the next."""

from dataclasses import dataclass

from bot.core.controls import Control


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
