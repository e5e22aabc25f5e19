"""`/challenge`: reading a challenge, and seeing the results. Also the help of the whole feature."""

from dataclasses import replace
from functools import partial

from discord import app_commands

from bot.chat.feature import Feature, Handlers
from bot.chat.request import Request
from bot.core.markdown import escape
from bot.core.pages import page_reply, paged
from bot.core.replies import (
    File,
    Reply,
    private_reply,
    private_update,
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
    grading,
    links,
    marks,
    people,
    posts,
    progress,
    regrades,
    removal,
    students,
    tables,
    tryout,
)
from bot.features.course.access import (
    CHALLENGE,
    attempts_left,
    check_takes_answers,
    join_reminder,
    readable,
)
from bot.features.course.attempts import left_text
from bot.features.course.catalogue import Entry, challenge_list, due, due_for
from bot.features.course.controls import (
    ListPage,
    ResumeInputs,
    StatementPage,
    StatusPage,
)
from bot.features.course.feedback import cut
from bot.features.course.people import Person
from bot.features.course.posts import statement
from bot.features.course.results import from_the_teacher, held_until, result, visible_standing
from bot.features.course.rules import rule_lines
from bot.features.course.tables import time_zones
from bot.features.course.teachers import NAME_HELP, build_for_classes, challenge_names
from classroom import limits
from classroom.inputs import Language, inputs_name
from games.errors import InputError, quote

handlers = Handlers()
_SUMMARY = 70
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


@handlers.command("list", CHALLENGE, private=True)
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


@handlers.command("show", CHALLENGE, private=True)
@app_commands.describe(name=NAME_HELP)
@app_commands.autocomplete(name=challenge_names)
async def show(request: Request, name: str) -> Reply:
    """Read a challenge, with examples and starter code"""
    return await _show(request, name)


async def _show(request: Request, name: str, page: int = 0) -> Reply:
    """Show a challenge's statement to the caller alone. Raises as `readable` does."""
    entry, person = await readable(request, name)
    now = request.received_at
    has_own_dates = person.listing or person.adjustment(entry).deadline
    dates = due(person.dates(entry), now) if has_own_dates else due_for(entry.assigned, now)
    terms = [
        dates,
        *rule_lines(entry.rules),
        left_text(await attempts_left(request, entry, person)),
    ]
    database, guild_id, ending = request.database, request.guild_id, "\n".join(filter(None, terms))
    *first, last = await statement(database, guild_id, entry, ending, page, request.user_id)
    for reply in first:
        await request.conversation.show(reply)
    return last


@handlers.control
async def turn_statement(request: Request, pressed: StatementPage) -> Reply:
    """Show a page of a statement. Under a public message, it answers privately."""
    return replace(await _show(request, pressed.name, pressed.page), replaces=True)


@handlers.command("status", CHALLENGE, private=True)
async def status_first_page(request: Request) -> Reply:
    """See which challenges you have passed"""
    return await status(request)


@handlers.control
async def status(request: Request, pressed: StatusPage | None = None) -> Reply:
    """Show the caller's best result at each challenge, and what their teacher says of it."""
    database, now = request.database, request.received_at
    known = await catalogue.entries(database, request.guild_id, hidden=True)
    person = await people.caller(request)
    tried = await people.standings_of(database, request.guild_id, person, known)
    early = await marks.set_aside(request)
    lines, untouched = [], []
    for name, entry in known.items():
        standing, dates = tried.get(name), person.dates(entry)
        notes = from_the_teacher(entry, person)
        if standing and person.waits_for_hidden(entry, now):
            standing = await visible_standing(database, request.guild_id, entry, person)
            notes.insert(0, f"You see the hidden tests' results {held_until(entry, person)}.")
        if name in early and not (standing or entry.is_hidden):
            notes.append(
                "You submitted before the opening time, so that work does not count. Submit it "
                "again."
            )
        if standing or notes or (dates and not entry.is_hidden):
            when = ""
            if not (standing and standing.has_passed):
                left = await attempts_left(request, entry, person)
                when = f"{due(dates, now)} {left_text(left)}".strip()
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
    head = await join_reminder(request, person) if request.guild_id else _PRACTICE
    return page_reply(paged(lines), pressed.page if pressed else 0, StatusPage, head)


@handlers.command("join", CHALLENGE, private=True)
@app_commands.rename(typed="id")
@app_commands.describe(typed="Your student number or email, as your teacher has it")
async def join(request: Request, typed: str) -> Reply:
    """Join your class with your student number or email"""
    await links.make_claim(request, typed)
    return private_reply(
        f"You have asked to join as {quote(typed, 60)}. Your teacher will confirm it. After that, "
        "all your work here counts for your marks, including your earlier work."
    )


@handlers.command("inputs", CHALLENGE, private=True)
@app_commands.describe(
    name=NAME_HELP, language="Get a program in this language, instead of a JSON file"
)
@app_commands.autocomplete(name=challenge_names)
async def inputs(request: Request, name: str, language: Language | None = None) -> Reply:
    """Get your cases, to solve them in another language"""
    services = request.services
    await request.conversation.think()
    entry, _ = await readable(request, name)
    brief = await catalogue.brief_of(services.database, request.guild_id, entry)
    check_takes_answers(entry, brief)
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
        Usage("class extend", "Give more time or attempts", ("member: name:tile deadline:2 days",)),
        Usage("class export", "Fill your gradebook", ("format:canvas", "format:moodle")),
        Usage("class arena", "Hold a tournament of `choose-move` programs"),
    ),
    note="`/class assign` also has the options `section`, `opens`, `closes`, `points`, "
    "`attempts`, `penalty`, `hold_hidden` and `tolerance`.",
    is_for_organisers=True,
)


FEATURE = Feature(
    name="course",
    handlers=(
        handlers,
        grading.handlers,
        tryout.handlers,
        assignments.handlers,
        removal.handlers,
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
    anonymous=(
        tables.daily_counts,
        tables.spent_attempts,
        tables.regrades,
        tables.departures,
        tables.arenas,
    ),
    lasting=(tables.moodle_maximums, tables.assignments, tables.own_challenges, time_zones),
    tasks=(build_for_classes,),
)
