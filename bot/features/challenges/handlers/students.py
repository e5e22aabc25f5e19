"""What `/challenge` does. A `name` that this server does not have raises `InputError`."""

from contextlib import suppress
from dataclasses import replace

from bot.chat.request import Request, Upload
from bot.core.errors import RefusalError
from bot.core.markdown import escape, moment
from bot.core.replies import MAX_FIELD, MAX_MESSAGE, Button, Field, File, Form, Reply, aside
from bot.features.challenges import catalogue, marks
from bot.features.challenges.catalogue import Entry
from bot.features.challenges.controls import CodeForm, Submit
from bot.features.challenges.feedback import feedback, statement_parts
from bot.features.challenges.standings import Standing, leaders, standings
from bot.workers.machine import check_sandbox_installed
from classroom import limits
from classroom.handin import HandIn, read_hand_in, read_typed_hand_in
from games.counting import counted
from games.errors import InputError

_LEADERS = 10


async def list_challenges(request: Request) -> Reply:
    """A line for each challenge here, with its deadline."""
    known = await catalogue.entries(request.services.database, request.guild_id)
    lines = []
    for entry in known.values():
        summary = escape(entry.brief.statement.partition("\n")[0][:70])
        lines.append(f"- **{entry.name}**: {summary} {_due(entry)}".rstrip())
    return aside("\n".join([*lines, "Read one with `/challenge show`."]))


async def show(request: Request, name: str) -> Reply:
    """A challenge's statement, for the caller alone."""
    entry = await catalogue.find(request.services.database, request.guild_id, name)
    return await post_statement(request, entry, private=True)


async def post_statement(request: Request, entry: Entry, *, private: bool) -> Reply:
    """Sends what does not fit one message, and returns the last one, with the Submit button."""
    parts = [*statement_parts(entry.brief), _due(entry), await _leaderboard(request, entry)]
    text = parts[0]
    for part in filter(None, parts[1:]):
        if len(text) + len(part) < MAX_MESSAGE:
            text += "\n" + part
        else:
            await request.conversation.show(Reply(text, private=private))
            text = part
    return Reply(text, rows=((_submit_button(entry.name, "Submit"),),), private=private)


async def submit(request: Request, name: str, upload: Upload | None = None) -> Reply | Form:
    """Store and grade a file, or with none open the form, which holds the latest code.

    Raises `InputError` for a file that is neither code nor answers, and `RefusalError` past a
    limit.
    """
    if upload is None:
        request.conversation.expect_form()
    entry = await catalogue.find(request.services.database, request.guild_id, name)
    if upload:
        content = await upload.read(limits.ANSWERS_FILE_BYTES)
        return await _hand_in(request, entry, read_hand_in(content, upload.name))
    hint = "Over 4,000 characters? Attach a file to /challenge submit."
    earlier = await marks.latest_code(request, entry.name)
    text = earlier if earlier and len(earlier) <= MAX_FIELD else entry.brief.starter
    code = Field("code", "Your code", text, hint, "paragraph", required=True)
    return Form(f"Submit {entry.name}", CodeForm(entry.name), (code,))


async def open_code_form(request: Request, pressed: Submit) -> Reply | Form:
    """`submit`, with no file."""
    return await submit(request, pressed.name)


async def submit_code(request: Request, sent: CodeForm) -> Reply:
    """Store and grade what the form holds. Raises as `submit` does."""
    entry = await catalogue.find(request.services.database, request.guild_id, sent.name)
    return await _hand_in(request, entry, read_typed_hand_in(request.fields["code"]))


async def _hand_in(request: Request, entry: Entry, hand_in: HandIn) -> Reply:
    services = request.services
    check_sandbox_installed()
    late = entry.is_late(request.received_at)
    # First of all, so that neither Discord nor a busy grader can cost a student their work.
    submission_id = await marks.store(request, entry.name, hand_in)
    seed = entry.seed(request.guild_id, request.user_id, hand_in.way)
    try:
        await request.conversation.progress()
        own_source = await catalogue.own_source(services.database, request.guild_id, entry.name)
        grade = await services.sandbox.grade(
            request.user_id, entry.name, own_source, hand_in, seed, request.conversation.progress
        )
        await marks.record(services.database, submission_id, grade)
    except RefusalError as error:
        return aside(
            f"Your work is saved, but has no grade yet. {error}\nI will also try again myself, and "
            "`/challenge status` will show the result."
        )
    except InputError:  # its text could give away lines of the teacher's solution
        return aside(
            "Your work is saved, but the challenge itself failed. Please tell your teacher."
        )
    note = "It is after the deadline, so it is marked late." if late else ""
    if not request.guild_id:
        note = "Outside your class's server, this is only practice."
    reply = feedback(entry.brief, grade, note, scored=entry.is_scored)
    if grade.cost is not None:
        with suppress(RefusalError):  # the grade is stored, and must be shown
            text = f"{reply.text}\n{await _leaderboard(request, entry)}"
            reply = replace(reply, text=text.strip())
    return replace(reply, rows=((_submit_button(entry.name, "Submit again"),),))


async def inputs(request: Request, name: str) -> Reply:
    """The caller's own cases as a file, to be answered in another language."""
    services = request.services
    await request.conversation.progress()
    entry = await catalogue.find(services.database, request.guild_id, name)
    own_source = await catalogue.own_source(services.database, request.guild_id, entry.name)
    seed = entry.seed(request.guild_id, request.user_id, "json")
    try:
        content = await services.sandbox.inputs_file(
            request.user_id, entry.name, own_source, seed, request.conversation.progress
        )
    except InputError:
        return aside("The challenge itself failed. Please tell your teacher.")
    return Reply(
        f"Your cases for **{entry.name}**. Solve them in any language, and write one answer for "
        'each, in the same order, into a JSON file: `{"answers": [first, second, ...]}`. Write '
        "`null` for `None`. Hand that file in here with `/challenge submit`."
        + ("" if request.guild_id else " These are for practice: your class's server has others."),
        (File(f"{entry.name}-inputs.json", content),),
        private=True,
    )


async def status(request: Request) -> Reply:
    """The caller's best result at each challenge."""
    database = request.services.database
    known = await catalogue.entries(database, request.guild_id, hidden=True)
    own = await standings(database, request.guild_id, user_id=request.user_id)
    tried = {standing.latest.challenge: standing for standing in own}
    lines = []
    for name, entry in known.items():
        if standing := tried.get(name):
            state = f"{result(standing, entry)}, {counted(standing.attempts, 'attempt')}."
            lines.append(f"- **{name}**: {state} {'' if standing.has_passed else _due(entry)}")
        elif not entry.is_hidden:
            lines.append(f"- **{name}**: not started. {_due(entry)}")
    return aside("\n".join(line.rstrip() for line in lines))


def result(standing: Standing, entry: Entry) -> str:
    """The mark in a few words, such as `passed (late)`."""
    return standing.marked.result + _lateness(standing.marked.submitted_at, entry)


def _lateness(submitted_at: int, entry: Entry) -> str:
    return " (late)" if entry.is_late(submitted_at) else ""


async def _leaderboard(request: Request, entry: Entry) -> str:
    if not (entry.is_scored and request.guild_id):
        return ""
    database = request.services.database
    best = await leaders(
        database, request.guild_id, entry.name, top=_LEADERS, including=request.user_id
    )
    lines = [
        f"{leader.place}\\. {escape(leader.user_name)}: {leader.cost:,}"
        + _lateness(leader.submitted_at, entry)
        for leader in best
    ]
    return "\n".join(["**Leaderboard**", *lines]) if lines else ""


def _due(entry: Entry) -> str:
    if entry.deadline is None:
        return "Assigned." if entry.is_assigned else ""
    return f"Due {moment(entry.deadline)}."


def _submit_button(name: str, label: str) -> Button:
    return Button(label, Submit(name), "primary")
