"""Handing in, and its results. A `name` that this server does not have raises `InputError`."""

from asyncio import to_thread
from contextlib import suppress
from dataclasses import replace

from bot.chat.request import Request, Upload
from bot.core.errors import RefusalError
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
from bot.features.challenges.handlers.reading import due, lateness, leaderboard
from bot.features.challenges.standings import Standing, standings
from bot.workers.machine import check_sandbox_installed
from classroom import limits
from classroom.handin import HandIn, read_hand_in, read_typed_hand_in
from classroom.inputs import Language, inputs_name
from games.counting import counted, some
from games.errors import InputError

_PYTHON_ONLY = "**{}** is graded by running your Python, so it takes no answers from elsewhere."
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
    limit.
    """
    if upload is None:
        request.conversation.expect_form()
    database = request.services.database
    entry = await catalogue.find(database, request.guild_id, name)
    if upload:
        content = await upload.read(limits.NOTEBOOK_BYTES)
        return await _hand_in(request, entry, await to_thread(read_hand_in, content, upload.name))
    text = await marks.latest_code(request, entry.name)
    text = text or (await catalogue.brief_of(database, request.guild_id, entry)).starter
    fields = (
        Field("code", "Your code", text if len(text) <= MAX_FIELD else "", kind="paragraph"),
        Field(
            "file",
            "Or a file",
            hint="A .py or a notebook. It counts, and not the box.",
            kind="file",
        ),
    )
    return Form(f"Submit {entry.name}", CodeForm(entry.name), fields)


async def open_code_form(request: Request, pressed: Submit) -> Reply | Form:
    """`submit`, with no file."""
    return await submit(request, pressed.name)


async def submit_code(request: Request, sent: CodeForm) -> Reply | Form:
    """Store and grade the form's file, or else its text. Raises as `submit` does."""
    if upload := request.uploads.get("file"):
        return await submit(request, sent.name, upload)
    entry = await catalogue.find(request.services.database, request.guild_id, sent.name)
    return await _hand_in(request, entry, read_typed_hand_in(request.fields.get("code", "")))


async def _hand_in(request: Request, entry: Entry, hand_in: HandIn) -> Reply:
    services = request.services
    check_sandbox_installed()
    brief = await catalogue.brief_of(services.database, request.guild_id, entry)
    if hand_in.way == "json" and brief.shape != "function":
        raise InputError(_PYTHON_ONLY.format(entry.name))
    late = entry.is_late(request.received_at)
    # First of all, so that neither Discord nor a busy grader can cost a student their work.
    submission_id = await marks.store(request, entry.name, hand_in)
    seed = entry.seed(request.guild_id, request.user_id, hand_in.way)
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
            "`/challenge status` will show the result."
        )
    except InputError:  # its text could give away lines of the teacher's solution
        return aside(
            "Your work is saved, but the challenge itself failed. Please tell your teacher."
        )
    note = "It is after the deadline, so it is marked late." if late else ""
    if not request.guild_id:
        note = "Outside your class's server, this is only practice."
    reply = feedback(brief, grade, note)
    if grade.cost is not None:
        with suppress(RefusalError):  # the grade is stored, and must be shown
            text = f"{reply.text}\n{await leaderboard(request, entry)}"
            reply = replace(reply, text=text.strip())
    return with_row(reply, (Button("Submit again", Submit(entry.name), "primary"),))


async def inputs(request: Request, name: str, language: Language | None) -> Reply:
    """The caller's own cases, for another language. Raises `InputError` if it has none."""
    services = request.services
    await request.conversation.progress()
    entry = await catalogue.find(services.database, request.guild_id, name)
    if (await catalogue.brief_of(services.database, request.guild_id, entry)).shape != "function":
        raise InputError(_PYTHON_ONLY.format(entry.name))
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


async def status(request: Request) -> Reply:
    """The caller's best result at each challenge."""
    database = request.services.database
    known = await catalogue.entries(database, request.guild_id, hidden=True)
    own = await standings(database, request.guild_id, user_id=request.user_id)
    tried = {standing.latest.challenge: standing for standing in own}
    lines, untouched = [], []
    for name, entry in known.items():
        if standing := tried.get(name):
            state = f"{result(standing, entry)}, {counted(standing.attempts, 'attempt')}."
            lines.append(f"- **{name}**: {state} {'' if standing.has_passed else due(entry)}")
        elif entry.is_assigned and not entry.is_hidden:
            lines.append(f"- **{name}**: not started. {due(entry)}")
        elif not entry.is_hidden:
            untouched.append(name)
    if untouched:
        lines.append(f"Not started: {some(untouched, ', ')}. See `/challenge list`.")
    return aside("\n".join(line.rstrip() for line in lines))


def result(standing: Standing, entry: Entry) -> str:
    """The mark in a few words, such as `passed (late)`."""
    return standing.marked.result + lateness(standing.marked.submitted_at, entry)
