"""The controls of a quiz. `key` is its row, and `hours` how long its votes stay open."""

from dataclasses import dataclass

from bot.core.controls import Control


@dataclass(frozen=True)
class OpenPasteForm(Control):
    """Opens the form for an analysis."""

    NAME = "quiz.form"
    hours: int


@dataclass(frozen=True)
class PasteForm(Control):
    """The form that holds an analysis, and perhaps a note."""

    NAME = "quiz.pasted"
    hours: int


@dataclass(frozen=True)
class FindPosition(Control):
    """Has the engine find a position to ask about. `kind` is a key of `KINDS`, or backgammon."""

    NAME = "quiz.find"
    hours: int
    kind: str | None = None


@dataclass(frozen=True)
class PostDraft(Control):
    """Posts a quiz that only its author has seen so far."""

    NAME = "quiz.post"
    key: str
    hours: int


@dataclass(frozen=True)
class CastVote(Control):
    """`choice` is an index into the question's choices."""

    NAME = "quiz.vote"
    key: str
    choice: int


@dataclass(frozen=True)
class Reveal(Control):
    """Ends the quiz, and shows its answer."""

    NAME = "quiz.reveal"
    key: str
