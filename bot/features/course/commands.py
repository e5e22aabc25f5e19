"""`/challenge`: reading a challenge, and submitting work. Also the help of the whole feature."""

from asyncio import to_thread
from contextlib import suppress
from dataclasses import replace
from functools import partial

from discord import app_commands

from bot.chat.feature import Attached, Feature, Handlers
from bot.chat.request import Request
from bot.chat.services import Services
from bot.chat.timers import Timer
from bot.core.errors import RefusalError
from bot.core.markdown import escape, moment
from bot.core.pages import page_reply, paged
from bot.core.replies import (
    MAX_FIELD,
    Button,
    Field,
    File,
    Form,
    Progress,
    Reply,
    private_reply,
    private_update,
    with_row,
)
from bot.core.topics import Topic, Usage
from bot.features.course import (
    arena,
    arena_results,
    assignments,
    catalogue,
    deletion,
    enrolment,
    exercises,
    export,
    gradebook,
    links,
    marks,
    people,
    posts,
    progress,
    regrades,
    students,
    tables,
)
from bot.features.course.catalogue import Entry, challenge_list, due, due_for
from bot.features.course.controls import (
    CodeForm,
    ListPage,
    ResumeInputs,
    StatementPage,
    StatusPage,
    Submit,
)
from bot.features.course.marks import Work, standings
from bot.features.course.people import Person, from_the_teacher, result
from bot.features.course.posts import leaderboard, statement
from bot.features.course.replies import cut, feedback
from bot.features.course.roster import has_roster
from bot.features.course.tables import time_zones
from bot.features.course.teachers import NAME_HELP, build_for_classes, challenge_names, note_teacher
from bot.storage.schema import DAY
from bot.workers.machine import check_sandbox_installed
from classroom import limits
from classroom.brief import Brief
from classroom.inputs import Language, inputs_name
from classroom.results import Grade
from classroom.submission import Submission, read_submission, read_typed_submission
from games.errors import InputError, quote

handlers = Handlers()
_CHALLENGE = app_commands.Group(name="challenge", description="Solve coding challenges")
_SUMMARY = 70
_JOIN_FIRST = "I know your section only after you use `/challenge join` and a teacher confirms it."
_LATE = "The deadline has passed, so this work is marked late."
_PRACTICE = (
    "These results are only practice. To see your marks, use this command in your class's server."
)
_HOW_TO_RUN = {
    None: "Solve them in any language. Write one answer for each case, in the same order, into a "
    'JSON file: `{"answers": [first, second, ...]}`. Write `null` for `None`.',
    "matlab": "Write your function at the marked place in the file. Then run the file in MATLAB or "
    "Octave. It writes your answers into a JSON file.",
    "javascript": "Write your function at the marked place in the file. Then run the file with "
    "`node`. It writes your answers into a JSON file.",
}
_GRADING_DAYS = 30  # after which a submission that always fails is left ungraded


@handlers.command("list", _CHALLENGE, private=True)
async def list_first_page(request: Request) -> Reply:
    """List the challenges"""
    return await list_challenges(request)


@handlers.control
async def list_challenges(request: Request, pressed: ListPage | None = None) -> Reply:
    """Show a line for each challenge here, the caller's assignments first."""
    person, now = await people.caller(request), request.received_at
    known = person.known_to_them(await catalogue.entries(request.database, request.guild_id))
    lines = [
        f"- **{entry.name}**: {_summary(entry, person, now)} {due(person.dates(entry), now)}"
        for entry in sorted(known.values(), key=lambda entry: person.dates(entry) is None)
    ]
    pages, foot = paged(map(str.rstrip, lines)), "To read a challenge, use `/challenge show`."
    return page_reply(pages, pressed.page if pressed else 0, ListPage, foot=foot)


def _summary(entry: Entry, person: Person, now: int) -> str:
    if not person.can_read(entry, now):
        return "Not open yet."
    summary = escape(cut(entry.summary.replace("`", "").replace("**", ""), _SUMMARY))
    return f"{summary} (hidden until you assign it)" if entry.is_secret else summary


@handlers.command("show", _CHALLENGE, private=True)
@app_commands.describe(name=NAME_HELP)
@app_commands.autocomplete(name=challenge_names)
async def show(request: Request, name: str) -> Reply:
    """Read a challenge, with examples and starter code"""
    return await _show(request, name)


async def _show(request: Request, name: str, page: int = 0) -> Reply:
    """Show a challenge's statement to the caller alone. Raises as `_readable` does."""
    entry, person = await _readable(request, name)
    now = request.received_at
    has_own_dates = person.listing or person.adjustment(entry).deadline
    dates = due(person.dates(entry), now) if has_own_dates else due_for(entry.assigned, now)
    database, guild_id = request.database, request.guild_id
    *first, last = await statement(database, guild_id, entry, dates, page, request.user_id)
    for reply in first:
        await request.conversation.show(reply)
    return last


async def _readable(request: Request, name: str) -> tuple[Entry, Person]:
    """Load a challenge and the caller.

    Raises `InputError` for a name that they cannot know, and `_not_open`'s error before it opens.
    """
    known = await catalogue.entries(request.database, request.guild_id)
    person = await people.caller(request)
    entry = catalogue.pick(person.known_to_them(known), name)
    request.services.sandbox.start()  # while they read and solve it
    if not person.can_read(entry, request.received_at):
        raise _not_open(entry, person, request.received_at)
    return entry, person


def _not_open(entry: Entry, person: Person, now: int) -> RefusalError:
    """Make an error that says when it opens for them, or else why that is not known."""
    if (dates := person.dates(entry)) and dates.opens_at and not dates.has_opened(now):
        return RefusalError(f"**{entry.name}** opens {moment(dates.opens_at)}.")
    advice = "" if person.listing else f" {_JOIN_FIRST}"
    return RefusalError(
        f"**{entry.name}** is assigned by section, and is not open to you yet.{advice}"
    )


@handlers.control
async def turn_statement(request: Request, pressed: StatementPage) -> Reply:
    """Show a page of a statement. Under a public message, it answers privately."""
    return replace(await _show(request, pressed.name, pressed.page), replaces=True)


@handlers.command("status", _CHALLENGE, private=True)
async def status_first_page(request: Request) -> Reply:
    """See which challenges you have passed"""
    return await status(request)


@handlers.control
async def status(request: Request, pressed: StatusPage | None = None) -> Reply:
    """Show the caller's best result at each challenge, and what their teacher says of it."""
    database, now = request.database, request.received_at
    known = await catalogue.entries(database, request.guild_id, hidden=True)
    person = await people.caller(request)
    own = await standings(database, request.guild_id, user_id=request.user_id)
    tried = {standing.latest.challenge: standing for standing in own}
    early = await marks.set_aside(request)
    lines, untouched = [], []
    for name, entry in known.items():
        standing, dates = tried.get(name), person.dates(entry)
        notes = from_the_teacher(entry, person)
        if name in early and not (standing or entry.is_hidden):
            notes.append(
                "You submitted before the opening time, so that work does not count. Submit it "
                "again."
            )
        if standing or notes or (dates and not entry.is_hidden):
            when = "" if standing and standing.has_passed else due(dates, now)
            line = f"- **{name}**: {result(standing, entry, person)}. {when}"
            lines.append("\n  ".join([line.rstrip(), *notes]))
        elif not (entry.is_hidden or entry.is_secret):
            untouched.append(name)
    if untouched:
        which = "these other challenges" if lines else "these challenges"
        lines.append(
            f"You have not started {which}: {challenge_list(untouched)}. `/challenge list` shows "
            "all of them."
        )
    head = await _join_reminder(request, person) if request.guild_id else _PRACTICE
    return page_reply(paged(lines), pressed.page if pressed else 0, StatusPage, head)


@handlers.command("join", _CHALLENGE, private=True)
@app_commands.rename(typed="id")
@app_commands.describe(typed="Your student number or email, as your teacher has it")
async def join(request: Request, typed: str) -> Reply:
    """Join your class with your student number or email"""
    await links.make_claim(request, typed)
    return private_reply(
        f"You have asked to join as {quote(typed, 60)}. Your teacher will confirm it. After that, "
        "all your work here counts for your marks, including your earlier work."
    )


async def _join_reminder(request: Request, person: Person) -> str:
    """Remind a student who is not linked to the roster. Empty for anybody else."""
    database, guild_id = request.database, request.guild_id
    if person.listing or person.is_teacher or not await has_roster(database, guild_id):
        return ""
    if await links.is_waiting(database, guild_id, request.user_id):
        return "Your teacher has not confirmed your `/challenge join` yet."
    return "Use `/challenge join`, so that your teacher knows who you are."


@handlers.command("submit", _CHALLENGE, private=True)
@app_commands.describe(
    name=NAME_HELP, file="A .py file, a notebook or JSON answers. Leave it out to type your code"
)
@app_commands.autocomplete(name=challenge_names)
async def submit(request: Request, name: str, file: Attached | None = None) -> Reply | Form:
    """Submit your solution, privately"""
    if file is None:
        request.conversation.expect_form()
    entry, person = await _open_challenge(request, name)
    if file:
        content = await file.read(limits.NOTEBOOK_BYTES)
        submission = await to_thread(read_submission, content, file.name)
        return await _store_and_grade(request, entry, person, submission)
    text = await marks.latest_code(request, entry.name)
    text = text or (await catalogue.brief_of(request.database, request.guild_id, entry)).starter
    hint = "A .py file or a notebook. A file replaces the text above."
    fields = (
        Field("code", "Your code", text if len(text) <= MAX_FIELD else "", kind="paragraph"),
        Field("file", "Or a file", hint=hint, kind="file"),
    )
    return Form(f"Submit {entry.name}", CodeForm(entry.name), fields)


@handlers.control
async def open_code_form(request: Request, pressed: Submit) -> Reply | Form:
    """Open the form for code."""
    return await submit(request, pressed.name)


@handlers.control
async def submit_code(request: Request, sent: CodeForm) -> Reply | Form:
    """Store and grade the form's file, or else its text. Raises as `submit` does.

    Text that is refused comes back as a file, since the student may have no other copy.
    """
    if upload := request.uploads.get("file"):
        return await submit(request, sent.name, upload)
    typed = request.fields.get("code", "")
    try:
        entry, person = await _open_challenge(request, sent.name)
        return await _store_and_grade(request, entry, person, read_typed_submission(typed))
    except (InputError, RefusalError) as error:
        if not typed.strip():
            raise
        copy = File(f"{sent.name}.py", typed.encode(errors="replace"))
        text = f"{error}\nYour code is in the attached file."
        return Reply(text, (copy,), private=True, fallback=private_reply(str(error)))


async def _open_challenge(request: Request, name: str) -> tuple[Entry, Person]:
    entry, person = await _readable(request, name)
    dates, now = person.dates(entry), request.received_at
    if person.is_teacher:
        return entry, person
    possible = person.possible_dates(entry)
    if not all(each.has_opened(now) for each in possible):
        raise _not_open(entry, person, now)
    if dates and dates.closes_at and dates.has_closed(now):
        raise RefusalError(
            f"**{entry.name}** closed {moment(dates.closes_at)}, so I cannot accept your work. "
            "Your teacher can give you more time."
        )
    if any(each.has_closed(now) for each in possible):
        raise RefusalError(f"**{entry.name}** has closed for some sections. {_JOIN_FIRST}")
    return entry, person


def _check_takes_answers(entry: Entry, brief: Brief) -> None:
    if brief.shape != "function" or not entry.takes_answers:
        raise InputError(
            f"**{entry.name}** accepts only Python code, so you cannot solve it in another "
            "language."
        )


async def _store_and_grade(
    request: Request, entry: Entry, person: Person, submission: Submission
) -> Reply:
    services = request.services
    check_sandbox_installed()
    brief = await catalogue.brief_of(services.database, request.guild_id, entry)
    if submission.way == "json":
        _check_takes_answers(entry, brief)
    if person.is_teacher:
        await note_teacher(request)
    late = _LATE if person.is_late(entry, request.received_at) else ""
    reminder = await _reminder(request, entry, person)
    # Before any reply, so that neither Discord nor a busy grader can cost a student their work.
    work = await marks.store(request, entry.name, submission)
    try:
        await request.conversation.think()
        progress = partial(request.conversation.progress, resume=StatusPage(0), label="Status")
        grade = await _grade(services, entry, work, progress)
    except RefusalError as error:
        return private_update(
            f"Your work is saved, but has no grade yet. {error}\nI will also try again myself, and "
            f"`/challenge status` will show the result. {late} {reminder}".strip()
        )
    except InputError:  # its text could give away lines of the teacher's solution
        return private_update(
            "Your work is saved, but the challenge itself has an error. Please tell your teacher."
        )
    if reminder and grade.failure:  # only the first attempt and a pass get it
        with suppress(RefusalError):
            tried = await marks.attempts_of(
                services.database, work.guild_id, work.user_id, entry.name
            )
            reminder = reminder if len(tried) == 1 else ""
    reply = feedback(brief, grade, f"{late} {reminder}".strip())
    if grade.cost is not None:
        with suppress(RefusalError):  # the grade is stored, and must be shown
            leaders = await leaderboard(services.database, request.guild_id, entry, request.user_id)
            reply = replace(reply, text=f"{reply.text}\n{leaders}".strip())
    again = Button("Submit again", Submit(entry.name), "primary")
    return replace(with_row(reply, (again,)), replaces=True)


async def _grade(
    services: Services, entry: Entry, work: Work, progress: Progress | None = None
) -> Grade:
    own = await catalogue.own_checks(services.database, work.guild_id, entry)
    grade = await services.sandbox.grade(
        work.user_id, entry.name, own, work.submission, entry.seed_of(work), progress
    )
    await marks.record(services.database, work.id, grade)
    return grade


async def _reminder(request: Request, entry: Entry, person: Person) -> str:
    """Say why this work may not reach the student's marks. Empty if it does."""
    if not request.guild_id:
        return "This is only practice, because you are not in your class's server."
    notes = [await _join_reminder(request, person)]
    if not (entry.assigned or entry.is_own or person.listing or person.is_teacher):
        notes.append(
            "This challenge is not assigned here. If it is homework, submit it in your class's "
            "server."
        )
    return " ".join(filter(None, notes))


@handlers.command("inputs", _CHALLENGE, private=True)
@app_commands.describe(
    name=NAME_HELP, language="Get a program in this language, instead of a JSON file"
)
@app_commands.autocomplete(name=challenge_names)
async def inputs(request: Request, name: str, language: Language | None = None) -> Reply:
    """Get your cases, to solve them in another language"""
    services = request.services
    await request.conversation.think()
    entry, _ = await _readable(request, name)
    brief = await catalogue.brief_of(services.database, request.guild_id, entry)
    _check_takes_answers(entry, brief)
    own = await catalogue.own_checks(services.database, request.guild_id, entry)
    seed = entry.seed(request.guild_id, request.user_id, "json")
    progress = partial(request.conversation.progress, resume=ResumeInputs(entry.name, language))
    try:
        content = await services.sandbox.inputs_file(
            request.user_id, entry.name, own, seed, language, progress
        )
    except InputError:
        return private_update("The challenge itself has an error. Please tell your teacher.")
    return Reply(
        f"Here are your test cases for **{entry.name}**. {_HOW_TO_RUN[language]} Submit the JSON "
        "file with `/challenge submit`."
        + ("" if request.guild_id else " These cases are only for practice, not for your class."),
        (File(inputs_name(entry.name, language), content),),
        private=True,
        replaces=True,
    )


@handlers.control
async def resume_inputs(request: Request, pressed: ResumeInputs) -> Reply:
    """Run `/challenge inputs` again."""
    return await inputs(request, pressed.name, pressed.language)


@handlers.timer(tables.GRADING_TIMER)
async def grade_later(timer: Timer) -> None:
    """Grade a submission that a restart or a fault has left ungraded."""
    services, database = timer.services, timer.services.database
    is_recent = tables.submissions.c.submitted_at > services.now() - _GRADING_DAYS * DAY
    if work := await marks.first_work(database, is_recent, id=int(timer.key), total=None):
        entry = await catalogue.find_any(database, work.guild_id, work.challenge)
        await _grade(services, entry, work)


_HELP = Topic(
    "challenges",
    "Coding challenges",
    "Practise coding",
    (
        Usage("challenge list", "See the challenges"),
        Usage("challenge show", "Read a challenge", ("name:die",)),
        Usage("challenge submit", "Submit your Python", ("name:die",)),
        Usage("challenge inputs", "Use another language", ("name:tile language:matlab",)),
        Usage("challenge status", "See your results"),
        Usage("challenge join", "Join your class", ("id:20451",)),
    ),
    note=f"Other students never see your code. It may run for {limits.SECONDS} seconds, unless the "
    "challenge gives another limit.",
)


_LESSON = Topic(
    "teaching",
    "Teaching a class",
    "",
    (
        Usage(
            "class assign",
            "Post a challenge",
            ("name:tile deadline:3 days", "name:roll deadline:tomorrow 5pm timezone:Europe/Berlin"),
        ),
        Usage("class progress", "See who has passed"),
        Usage("class export", "Download marks and code"),
        Usage("class add", "Attach a zip of your own exercises", ("file:",)),
        Usage("class remove", "Hide or delete a challenge", ("name:mine",)),
    ),
    note="By default, these are for members who may manage the server.",
    is_for_organisers=True,
)
_TERM = Topic(
    "term",
    "A whole term",
    "",
    (
        Usage("class roster", "Attach your list of students, and confirm who joins", ("file:",)),
        Usage("class student", "Read a student's code, and give a mark", ("member:",)),
        Usage("class extend", "Give more time", ("member: name:tile deadline:2 days",)),
        Usage("class export", "Fill your gradebook", ("format:canvas", "format:moodle")),
        Usage("class arena", "Hold a tournament of `choose-move` programs"),
    ),
    note="`/class assign` also has the options `section`, `opens` and `closes`.",
    is_for_organisers=True,
)


FEATURE = Feature(
    name="course",
    handlers=(
        handlers,
        assignments.handlers,
        progress.handlers,
        export.handlers,
        posts.handlers,
        exercises.handlers,
        deletion.handlers,
        enrolment.handlers,
        students.handlers,
        gradebook.handlers,
        regrades.handlers,
        arena.handlers,
        arena_results.handlers,
    ),
    topics=(_HELP, _LESSON, _TERM),
    personal=(*tables.PERSONAL, *links.PERSONAL),
    expiry=tables.EXPIRY,
    anonymous=(tables.daily_counts, tables.regrades, tables.departures, tables.arenas),
    lasting=(tables.moodle_maximums, tables.assignments, tables.own_challenges, time_zones),
    tasks=(build_for_classes,),
)
