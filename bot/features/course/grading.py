"""`/challenge submit`: storing a student's work, grading it, and answering with the feedback."""

from asyncio import to_thread
from contextlib import suppress
from dataclasses import replace
from functools import partial

from discord import app_commands

from bot.chat.feature import Attached, Handlers
from bot.chat.request import Request
from bot.chat.services import Services
from bot.chat.timers import Timer
from bot.core.errors import RefusalError
from bot.core.replies import (
    Button,
    File,
    Form,
    Progress,
    Reply,
    private_reply,
    private_update,
    with_row,
)
from bot.features.course import attempts, catalogue, marks, people
from bot.features.course.access import (
    CHALLENGE,
    attempts_left,
    check_takes_answers,
    join_reminder,
    open_for_work,
)
from bot.features.course.attempts import left_text, none_left
from bot.features.course.catalogue import Entry
from bot.features.course.controls import CodeForm, StatusPage, Submit, TryIt
from bot.features.course.drafts import code_fields, load_draft, typed_code
from bot.features.course.feedback import feedback
from bot.features.course.marks import Work
from bot.features.course.people import Person
from bot.features.course.posts import leaderboard
from bot.features.course.results import held_until, visible_grade
from bot.features.course.tables import GRADING_TIMER, submissions
from bot.features.course.teachers import NAME_HELP, challenge_names, note_teacher
from bot.storage.schema import DAY
from bot.workers.machine import check_sandbox_installed
from classroom import limits
from classroom.brief import Brief
from classroom.results import Grade
from classroom.submission import Submission, read_submission, read_typed_submission
from games.counts import counted
from games.errors import InputError

handlers = Handlers()
_GRADING_DAYS = 30  # after which a submission that always fails is left ungraded
_USES_NONE = (
    "It uses an attempt only when it gets its grade. If you have none left by then, it gets no "
    "grade."
)


@handlers.command("submit", CHALLENGE, private=True)
@app_commands.describe(
    name=NAME_HELP, file="A .py file, a notebook or JSON answers. Leave it out to type your code"
)
@app_commands.autocomplete(name=challenge_names)
async def submit(request: Request, name: str, file: Attached | None = None) -> Reply | Form:
    """Submit your solution, privately"""
    if file is None:
        return await open_code_form(request, Submit(name))
    entry, person = await open_for_work(request, name)
    content = await file.read(limits.NOTEBOOK_BYTES)
    submission = await to_thread(read_submission, content, file.name)
    return await _store_and_grade(request, entry, person, submission)


@handlers.control
async def open_code_form(request: Request, pressed: Submit) -> Form:
    """Open the form for code. Raises `RefusalError` if the caller cannot submit now."""
    request.conversation.expect_form()
    entry, person = await open_for_work(request, pressed.name)
    if (left := await attempts_left(request, entry, person)) == 0:
        raise RefusalError(none_left(entry.name))
    fields = code_fields(await load_draft(request, entry, pressed.draft), left_text(left))
    return Form(f"Submit {entry.name}", CodeForm(entry.name, pressed.draft), tuple(fields))


@handlers.control
async def submit_code(request: Request, sent: CodeForm) -> Reply | Form:
    """Store and grade the form's file, or else its text. Raises as `submit` does.

    Text that is refused comes back as a file, since the student may have no other copy.
    """
    if upload := request.uploads.get("file"):
        return await submit(request, sent.name, upload)
    typed = await typed_code(request, sent.draft)
    try:
        entry, person = await open_for_work(request, sent.name)
        return await _store_and_grade(request, entry, person, read_typed_submission(typed))
    except (InputError, RefusalError) as error:
        if not typed.strip():
            raise
        copy = File(f"{sent.name}.py", typed.encode(errors="replace"))
        text = f"{error}\nYour code is in the attached file."
        return Reply(text, (copy,), private=True, fallback=private_reply(str(error)))


async def _store_and_grade(
    request: Request, entry: Entry, person: Person, submission: Submission
) -> Reply:
    services = request.services
    check_sandbox_installed()
    brief = await catalogue.brief_of(services.database, request.guild_id, entry)
    if submission.way == "json":
        check_takes_answers(entry, brief)
    if person.is_teacher:
        await note_teacher(request)
    reminder, limit = await _reminder(request, entry, person), person.attempt_limit(entry)
    # Before any reply, so that neither Discord nor a busy grader can cost a student their work.
    work = await marks.store(request, entry.name, submission, limit)
    uses_none = _USES_NONE if limit else ""
    try:
        await request.conversation.think()
        progress = partial(request.conversation.progress, resume=StatusPage(0), label="Status")
        grade = await _grade(services, entry, work, progress)
    except RefusalError as error:
        notes = _sentences(uses_none, _lateness(entry, person, request.received_at), reminder)
        return private_update(
            f"Your work is saved, but has no grade yet. {error}\nI will also try again myself, and "
            f"`/challenge status` will show the result. {notes}".strip()
        )
    except InputError:  # its text could give away lines of the teacher's solution
        text = (
            "Your work is saved, but the challenge itself has an error. Please tell your teacher."
        )
        return private_update(_sentences(text, uses_none))
    return await _answer(request, entry, person, brief, grade, reminder)


async def _answer(
    request: Request, entry: Entry, person: Person, brief: Brief, grade: Grade, reminder: str
) -> Reply:
    """Build the feedback on as much of a stored grade as the student may see."""
    database, guild_id, now = request.database, request.guild_id, request.received_at
    held = ""
    if is_partial := bool(grade.hidden_total and person.waits_for_hidden(entry, now)):
        grade = visible_grade(grade)
        held = f"`/challenge status` shows the hidden tests' results {held_until(entry, person)}."
    if not entry.rules.counts_points:
        verdicts = [replace(each, points=None) for each in grade.verdicts]
        grade = replace(grade, points=None, verdicts=verdicts)
    left, leaders = None, ""
    with suppress(RefusalError):  # the grade is stored, and must be shown
        left = await attempts_left(request, entry, person)
        if reminder and grade.failure:  # only the first attempt and a pass get it
            tried = await marks.attempts_of(database, guild_id, request.user_id, entry.name)
            reminder = reminder if len(tried) == 1 else ""
        if grade.cost is not None:
            leaders = await leaderboard(database, guild_id, entry, request.user_id)
    note = _sentences(held, _lateness(entry, person, now), left_text(left), reminder)
    reply = feedback(brief, grade, note, is_partial=is_partial)
    reply = replace(reply, text=f"{reply.text}\n{leaders}".strip(), replaces=True)
    again = Button("Submit again", Submit(entry.name), "primary", disabled=left == 0)
    return with_row(reply, (again, Button("Try it", TryIt(entry.name))))


def _lateness(entry: Entry, person: Person, now: int) -> str:
    if lost := person.penalty(entry, now):
        return (
            f"This work is {counted(person.days_late(entry, now), 'day')} late, so it loses "
            f"{lost:g}% of the full mark. That never lowers a mark that you already have."
        )
    return (
        "The deadline has passed, so this work is marked late."
        if person.is_late(entry, now)
        else ""
    )


def _sentences(*texts: str) -> str:
    return " ".join(filter(None, texts))


async def _grade(
    services: Services, entry: Entry, work: Work, progress: Progress | None = None
) -> Grade:
    try:
        own = await catalogue.own_checks(services.database, work.guild_id, entry)
        grade = await services.sandbox.grade(
            work.user_id, entry.name, own, work.submission, entry.seed_of(work), progress
        )
    except Exception:
        await attempts.give_back(services.database, work.id)
        raise
    await marks.record(services.database, work.id, grade)
    return grade


async def _reminder(request: Request, entry: Entry, person: Person) -> str:
    """Say why this work may not reach the student's marks. Empty if it does."""
    if not request.guild_id:
        return "This is only practice, because you are not in your class's server."
    notes = [await join_reminder(request, person)]
    if not (entry.assigned or entry.is_own or person.listing or person.is_teacher):
        notes.append(
            "This challenge is not assigned here. If it is homework, submit it in your class's "
            "server."
        )
    return " ".join(filter(None, notes))


@handlers.timer(GRADING_TIMER)
async def grade_later(timer: Timer) -> None:
    """Grade a submission that a restart or a fault has left ungraded, if it can use an attempt."""
    services, database = timer.services, timer.services.database
    is_recent = submissions.c.submitted_at > services.now() - _GRADING_DAYS * DAY
    if work := await marks.first_work(database, is_recent, id=int(timer.key), total=None):
        entry = await catalogue.find_any(database, work.guild_id, work.challenge)
        author = await people.member(database, work.guild_id, work.user_id)
        if await marks.take_attempt(database, work, author.attempt_limit(entry)):
            await _grade(services, entry, work)
