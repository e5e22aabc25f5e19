"""The controls of a class. `name` is a challenge's, and pages count from 0."""

from typing import Literal

from bot.core.controls import Control
from classroom.inputs import Language

Format = Literal["attempts", "canvas", "moodle"]


class Submit(Control):
    """The button that opens the form for code. `draft` holds code that was tried."""

    NAME = "challenge.submit"
    name: str
    draft: str | None = None


class CodeForm(Control):
    """The form with a student's code."""

    NAME = "challenge.code"
    name: str
    draft: str | None = None


class TryIt(Control):
    """The button that opens the form for a run with no grade. `draft` holds the last run's text."""

    NAME = "challenge.try"
    name: str
    draft: str | None = None


class TryForm(Control):
    """The form with code, and the input or the call to run it on."""

    NAME = "challenge.run"
    name: str
    draft: str | None = None


class Download(Control):
    """The button that gives the starter and the visible tests as a zip."""

    NAME = "challenge.download"
    name: str


class StatementPage(Control):
    """A page of a long statement."""

    NAME = "challenge.page"
    name: str
    page: int


class ListPage(Control):
    """A page of the list of challenges."""

    NAME = "challenge.list"
    page: int


class StatusPage(Control):
    """A page of the presser's results."""

    NAME = "challenge.status"
    page: int


class Assign(Control):
    """An answer to a question about an assignment, whose options are held under `key`."""

    NAME = "class.assign"
    key: str


class Extend(Control):
    """One meaning of an extension's time, or a yes to shortening the one that ends `instead_of`."""

    NAME = "class.extend"
    user_id: int
    name: str
    until: int
    """0 takes the extension back."""
    instead_of: int | None = None


class ProgressPage(Control):
    """A page of a class's progress. `name` and `section`, a `section_key`, may be empty."""

    NAME = "class.progress"
    name: str
    section: str
    page: int


class PickProgress(Control):
    """A menu whose values are a page's number, a space and a challenge's name."""

    NAME = "class.progress.pick"
    section: str


class RosterPage(Control):
    """A page of those who have not joined, who have, or who wait for the teacher."""

    NAME = "class.roster"
    showing: Literal["missing", "joined", "waiting"]
    page: int


class ConfirmClaims(Control):
    """Confirm, for the uncontested claims up to the last that the teacher was shown."""

    NAME = "class.confirm"
    up_to: int


class PickClaim(Control):
    """A menu whose values are the ids of claims."""

    NAME = "class.claim"
    answer: Literal["confirm", "refuse"]
    page: int


class Export(Control):
    """The button that confirms as `ConfirmClaims` does, and then exports. `name` may be empty."""

    NAME = "class.export"
    name: str
    wanted: Format
    up_to: int


class ExportToCanvas(Control):
    """The answer that Canvas has no excusal unknown to the bot. `name` may be empty."""

    NAME = "class.export.canvas"
    name: str


class AddAnyway(Control):
    """An answer about exercises whose names are taken. They are held under `key`."""

    NAME = "class.add"
    key: str
    how: Literal["replace", "rename"]


class AskToDeleteChallenge(Control):
    """The button that asks before a teacher's challenge is deleted."""

    NAME = "class.challenge.delete"
    name: str


class DeleteChallenge(Control):
    """The yes to that question."""

    NAME = "class.challenge.erase"
    name: str


class RemoveMissing(Control):
    """Remove, for the students whom one upload lacked: in its own sections, or in the others."""

    NAME = "class.roster.remove"
    listed_at: int
    whom: Literal["own", "others"]
    marked: str | None = None
    """The answer about students with marks: `stay`, or a hash of the rows that were shown."""


class AboutRosterFile(Control):
    """An answer to a question about a roster's file, which is held under `key`.

    As a menu, its values are code pages, a field with a column's index, or places in a list.
    """

    NAME = "class.roster.file"
    key: str
    answer: Literal["go on", "spelling", "column", "same", "different", "one different"]


class OpenMaximumsForm(Control):
    """The button that opens the form for Moodle's maximums. `key` holds the challenges' names."""

    NAME = "class.maximums.ask"
    key: str


class SetMaximums(Control):
    """The form for Moodle's maximums. As a button, it sets 100 where there is none yet."""

    NAME = "class.maximums"
    key: str


class AskToDeleteClass(Control):
    """The button that asks before a class is deleted."""

    NAME = "class.delete"


class DeleteClass(Control):
    """The yes to that question. `all` takes the teacher's own challenges too."""

    NAME = "class.erase"
    what: Literal["students", "all"]


class StudentPage(Control):
    """A page of one student's results."""

    NAME = "class.student"
    user_id: int
    page: int


class PickWork(Control):
    """A menu whose values are an attempt's number or 0, a space and a challenge's name."""

    NAME = "class.work"
    user_id: int


class OpenMarkForm(Control):
    """The button that opens the form for a mark and a comment. `draft` holds refused text."""

    NAME = "class.mark.ask"
    user_id: int
    name: str
    draft: str | None = None


class MarkForm(Control):
    """The form with a mark and a comment."""

    NAME = "class.mark"
    user_id: int
    name: str


class OpenLinkForm(Control):
    """The button that opens the form for linking a member to the roster."""

    NAME = "class.link.ask"
    user_id: int


class LinkForm(Control):
    """The form with a name, an ID or an email."""

    NAME = "class.link"
    user_id: int


class Link(Control):
    """The yes to a link that moves marks."""

    NAME = "class.relink"
    user_id: int
    row_id: int


class AskToUnlink(Control):
    """The button that unlinks a member, but first asks if that takes marks from their row."""

    NAME = "class.unlink.ask"
    user_id: int


class Unlink(Control):
    """The yes to that question."""

    NAME = "class.unlink"
    user_id: int


class ResumeUpload(Control):
    """A teacher's file whose exercises are being tried. `key` is its held row."""

    NAME = "class.add.resume"
    key: str


class ResumeInputs(Control):
    """The options of `/challenge inputs`, while it waits for the sandbox."""

    NAME = "challenge.inputs"
    name: str
    language: Language | None = None
