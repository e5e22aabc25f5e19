"""`/challenge submit` and `inputs`. Each raises as `readable` does for the challenge's name."""

from asyncio import to_thread
from contextlib import suppress
from dataclasses import replace

from bot.chat.request import Request, Upload
from bot.core.errors import RefusalError
from bot.core.markdown import moment
from bot.core.replies import (
    MAX_FIELD,
    Button,
    Field,
    File,
    Form,
    Reply,
    aside,
    with_row,
)
from bot.features.challenges import catalogue, marks
from bot.features.challenges.catalogue import Entry
from bot.features.challenges.controls import CodeForm, Submit
from bot.features.challenges.feedback import feedback
from bot.features.challenges.handlers.joining import join_reminder
from bot.features.challenges.people import Person
from bot.features.challenges.showing import JOIN_FIRST, leaderboard, not_open, readable
from bot.features.roster.teachers import note_teacher
from bot.workers.machine import check_sandbox_installed
from classroom import limits
from classroom.brief import Brief
from classroom.handin import HandIn, read_hand_in, read_typed_hand_in
from classroom.inputs import Language, inputs_name
from games.errors import InputError

_HOW_TO_RUN = {
    None: "Solve them in any language, and write one answer for each, in the same order, into a "
    'JSON file: `{"answers": [first, second, ...]}`. Write `null` for `None`.',
    "matlab": "Write your function where the file says, and run it in MATLAB or Octave. It writes "
    "your answers into a JSON file.",
    "javascript": "Write your function where the file says, and run it with `node`. It writes your "
    "answers into a JSON file.",
}


async def submit(request: Request, name: str, upload: Upload | None = None) -> Reply | Form:
    """Store and grade a file, or with none open the form, which holds the latest code.

    Raises `InputError` for a file that is neither code nor answers, and `RefusalError` past a
    limit, before the challenge opens or once it has closed.
    """
    if upload is None:
        request.conversation.expect_form()
    database = request.services.database
    entry, person = await _open_challenge(request, name)
    if upload:
        content = await upload.read(limits.NOTEBOOK_BYTES)
        hand_in = await to_thread(read_hand_in, content, upload.name)
        return await _hand_in(request, entry, person, hand_in)
    text = await marks.latest_code(request, entry.name)
    text = text or (await catalogue.brief_of(database, request.guild_id, entry)).starter
    fields = (
        Field("code", "Your code", text if len(text) <= MAX_FIELD else "", kind="paragraph"),
        Field(
            "file",
            "Or a file",
            hint="A .py or a notebook. A file replaces the text above.",
            kind="file",
        ),
    )
    return Form(f"Submit {entry.name}", CodeForm(entry.name), fields)


async def open_code_form(request: Request, pressed: Submit) -> Reply | Form:
    """`submit`, with no file."""
    return await submit(request, pressed.name)


async def submit_code(request: Request, sent: CodeForm) -> Reply | Form:
    """Store and grade the form's file, or else its text. Raises as `submit` does.

    Text that is refused comes back as a file, since the student may have no other copy.
    """
    if upload := request.uploads.get("file"):
        return await submit(request, sent.name, upload)
    typed = request.fields.get("code", "")
    try:
        entry, person = await _open_challenge(request, sent.name)
        return await _hand_in(request, entry, person, read_typed_hand_in(typed))
    except (InputError, RefusalError) as error:
        if not typed.strip():
            raise
        copy = File(f"{sent.name}.py", typed.encode(errors="replace"))
        text = f"{error}\nThe file has what you typed."
        return Reply(text, (copy,), private=True, fallback=aside(str(error)))


async def _open_challenge(request: Request, name: str) -> tuple[Entry, Person]:
    entry, person = await readable(request, name)
    dates, now = person.dates(entry), request.received_at
    if person.is_teacher:
        return entry, person
    possible = person.possible_dates(entry)
    if not all(each.has_opened(now) for each in possible):
        raise not_open(entry, person, now)
    if dates and dates.closes_at and dates.has_closed(now):
        raise RefusalError(
            f"**{entry.name}** closed {moment(dates.closes_at)}, so I did not take this. Your "
            "teacher can give you more time."
        )
    if any(each.has_closed(now) for each in possible):
        raise RefusalError(f"**{entry.name}** has closed for some sections. {JOIN_FIRST}")
    return entry, person


def _check_takes_answers(entry: Entry, brief: Brief) -> None:
    if brief.shape != "function" or not entry.takes_answers:
        raise InputError(
            f"**{entry.name}** is graded by running your Python, so it takes no answers from "
            "elsewhere."
        )


async def _hand_in(request: Request, entry: Entry, person: Person, hand_in: HandIn) -> Reply:
    services = request.services
    check_sandbox_installed()
    brief = await catalogue.brief_of(services.database, request.guild_id, entry)
    if hand_in.way == "json":
        _check_takes_answers(entry, brief)
    if person.is_teacher:
        await note_teacher(request)
    note = await _how_it_counts(request, entry, person)
    # Before any reply, so that neither Discord nor a busy grader can cost a student their work.
    submission_id = await marks.store(request, entry.name, hand_in)
    seed = entry.seed(request.guild_id, request.user_id, hand_in.way, submission_id)
    try:
        await request.conversation.progress()
        own = await catalogue.own_checks(services.database, request.guild_id, entry)
        grade = await services.sandbox.grade(
            request.user_id, entry.name, own, hand_in, seed, request.conversation.progress
        )
        await marks.record(services.database, submission_id, grade)
    except RefusalError as error:
        return aside(
            f"Your work is saved, but has no grade yet. {error}\nI will also try again myself, and "
            f"`/challenge status` will show the result. {note}".strip()
        )
    except InputError:  # its text could give away lines of the teacher's solution
        return aside(
            "Your work is saved, but the challenge itself failed. Please tell your teacher."
        )
    reply = feedback(brief, grade, note)
    if grade.cost is not None:
        with suppress(RefusalError):  # the grade is stored, and must be shown
            leaders = await leaderboard(services.database, request.guild_id, entry, request.user_id)
            reply = replace(reply, text=f"{reply.text}\n{leaders}".strip())
    return with_row(reply, (Button("Submit again", Submit(entry.name), "primary"),))


async def _how_it_counts(request: Request, entry: Entry, person: Person) -> str:
    if not request.guild_id:
        return "Outside your class's server, this is only practice."
    notes = [await join_reminder(request, person)]
    if person.is_late(entry, request.received_at):
        notes.insert(0, "It is after the deadline, so it is marked late.")
    if not (entry.assigned or entry.is_own or person.listing or person.is_teacher):
        notes.append("It is not assigned here. For a class, hand it in on that class's server.")
    return " ".join(filter(None, notes))


async def inputs(request: Request, name: str, language: Language | None) -> Reply:
    """The caller's own cases, for another language. Raises `InputError` if it has none."""
    services = request.services
    await request.conversation.progress()
    entry, _ = await readable(request, name)
    _check_takes_answers(
        entry, await catalogue.brief_of(services.database, request.guild_id, entry)
    )
    own = await catalogue.own_checks(services.database, request.guild_id, entry)
    seed = entry.seed(request.guild_id, request.user_id, "json")
    try:
        content = await services.sandbox.inputs_file(
            request.user_id, entry.name, own, seed, language, request.conversation.progress
        )
    except InputError:
        return aside("The challenge itself failed. Please tell your teacher.")
    return Reply(
        f"Your cases for **{entry.name}**. {_HOW_TO_RUN[language]} Hand that file in here with "
        "`/challenge submit`."
        + ("" if request.guild_id else " These are for practice: your class's server has others."),
        (File(inputs_name(entry.name, language), content),),
        private=True,
    )
