"""The controls of a class. `name` is a challenge's, and pages count from 0."""

from dataclasses import dataclass
from typing import Literal

from bot.core.controls import Control

Format = Literal["attempts", "canvas", "moodle"]


@dataclass(frozen=True)
class Submit(Control):
    """Opens the form for code."""

    NAME = "challenge.submit"
    name: str


@dataclass(frozen=True)
class CodeForm(Control):
    """The form that holds a student's code."""

    NAME = "challenge.code"
    name: str


@dataclass(frozen=True)
class StatementPage(Control):
    """A page of a long statement, from 0."""

    NAME = "challenge.page"
    name: str
    page: int


@dataclass(frozen=True)
class ListPage(Control):
    """A page of the list of challenges, from 0."""

    NAME = "challenge.list"
    page: int


@dataclass(frozen=True)
class StatusPage(Control):
    """A page of the presser's results, from 0."""

    NAME = "challenge.status"
    page: int


@dataclass(frozen=True)
class Assign(Control):
    """Answers a question about an assignment. `key` is that of its held options."""

    NAME = "class.assign"
    key: str


@dataclass(frozen=True)
class Extend(Control):
    """Picks one reading of an extension, or agrees to shorten the one that ends `instead_of`."""

    NAME = "class.extend"
    user_id: int
    name: str
    until: int
    """0 takes the extension back."""
    instead_of: int | None = None


@dataclass(frozen=True)
class ProgressPage(Control):
    """`name` and `section` may be empty. `section` is a `section_key`."""

    NAME = "class.progress"
    name: str
    section: str
    page: int


@dataclass(frozen=True)
class PickProgress(Control):
    """A menu whose values are a page's number, a space and a challenge's name."""

    NAME = "class.progress.pick"
    section: str


@dataclass(frozen=True)
class RosterPage(Control):
    """Who has not joined, who has, or who waits for the teacher."""

    NAME = "class.roster"
    showing: Literal["missing", "joined", "waiting"]
    page: int


@dataclass(frozen=True)
class ConfirmClaims(Control):
    """Takes the uncontested claims up to that id, which is the last that the teacher was shown."""

    NAME = "class.confirm"
    up_to: int


@dataclass(frozen=True)
class PickClaim(Control):
    """A menu whose values are the ids of claims."""

    NAME = "class.claim"
    answer: Literal["confirm", "refuse"]
    page: int


@dataclass(frozen=True)
class Export(Control):
    """Goes on with an export, after confirming as `ConfirmClaims` does. `name` may be empty."""

    NAME = "class.export"
    name: str
    wanted: Format
    up_to: int


@dataclass(frozen=True)
class ExportToCanvas(Control):
    """Says that Canvas has no excusal of which the bot does not know. `name` may be empty."""

    NAME = "class.export.canvas"
    name: str


@dataclass(frozen=True)
class AddAnyway(Control):
    """Answers what to do with exercises whose names are taken. `key` is where they are held."""

    NAME = "class.add"
    key: str
    how: Literal["replace", "rename"]


@dataclass(frozen=True)
class AskToDeleteChallenge(Control):
    """Says what would be lost with a teacher's challenge."""

    NAME = "class.challenge.delete"
    name: str


@dataclass(frozen=True)
class DeleteChallenge(Control):
    """The confirmation."""

    NAME = "class.challenge.erase"
    name: str


@dataclass(frozen=True)
class RemoveMissing(Control):
    """Takes those whom one upload lacked off the roster: those of its own sections, or others'."""

    NAME = "class.roster.remove"
    listed_at: int
    whom: Literal["own", "others"]
    marked: str | None = None
    """For those who have marks: `stay`, or a hash of the rows that the teacher was shown."""


@dataclass(frozen=True)
class AboutRosterFile(Control):
    """Answers a question about a roster's file, which is held under `key`.

    As a menu, its values are code pages, a field with a column's index, or places in a list.
    """

    NAME = "class.roster.file"
    key: str
    answer: Literal["go on", "spelling", "column", "same", "different", "one different"]


@dataclass(frozen=True)
class OpenMaximumsForm(Control):
    """Opens the form for Moodle's maximum grades. `key` is that of the challenges' held names."""

    NAME = "class.maximums.ask"
    key: str


@dataclass(frozen=True)
class SetMaximums(Control):
    """That form. As a button, it sets 100 where there is no maximum yet."""

    NAME = "class.maximums"
    key: str


@dataclass(frozen=True)
class AskToDeleteClass(Control):
    """Says what would be lost."""

    NAME = "class.delete"


@dataclass(frozen=True)
class DeleteClass(Control):
    """The confirmation. `all` takes the teacher's own challenges too."""

    NAME = "class.erase"
    what: Literal["students", "all"]


@dataclass(frozen=True)
class StudentPage(Control):
    """A page of one student's results."""

    NAME = "class.student"
    user_id: int
    page: int


@dataclass(frozen=True)
class PickWork(Control):
    """A menu whose values are an attempt's number or 0, a space and a challenge's name."""

    NAME = "class.work"
    user_id: int


@dataclass(frozen=True)
class OpenMarkForm(Control):
    """Opens the form for a mark and a comment. `draft` is the key of held text that was refused."""

    NAME = "class.mark.ask"
    user_id: int
    name: str
    draft: str | None = None


@dataclass(frozen=True)
class MarkForm(Control):
    """The form that holds them."""

    NAME = "class.mark"
    user_id: int
    name: str


@dataclass(frozen=True)
class OpenLinkForm(Control):
    """Opens the form that links a member to the roster."""

    NAME = "class.link.ask"
    user_id: int


@dataclass(frozen=True)
class LinkForm(Control):
    """The form that holds a name, an ID or an email."""

    NAME = "class.link"
    user_id: int


@dataclass(frozen=True)
class Link(Control):
    """Confirms a link that moves marks."""

    NAME = "class.relink"
    user_id: int
    row_id: int


@dataclass(frozen=True)
class AskToUnlink(Control):
    """Unlinks a member, but first asks if that takes marks from their row."""

    NAME = "class.unlink.ask"
    user_id: int


@dataclass(frozen=True)
class Unlink(Control):
    """Frees a member's row of the roster."""

    NAME = "class.unlink"
    user_id: int


@dataclass(frozen=True)
class PickArenaSection(Control):
    """A menu whose values are `section_key`s, for a class that is too large for one tournament."""

    NAME = "class.arena"
