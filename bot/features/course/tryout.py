"""Work with no grade: Try it runs a student's code on their own input, and Download is for home."""

from asyncio import to_thread
from dataclasses import replace
from functools import partial

from bot.chat.feature import Handlers
from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.replies import MAX_FIELD, Button, Field, File, Form, Reply, private_reply, with_row
from bot.features.course import catalogue
from bot.features.course.access import readable
from bot.features.course.catalogue import Entry
from bot.features.course.controls import Download, Submit, TryForm, TryIt
from bot.features.course.drafts import (
    Draft,
    code_fields,
    hold_draft,
    hold_long_submission,
    load_draft,
    typed_code,
)
from bot.features.course.feedback import output_reply
from bot.features.course.tables import count_try
from bot.storage.schema import key_for
from classroom import limits
from classroom.submission import read_submission, read_typed_submission, whole_text
from games.errors import InputError

handlers = Handlers()
TRIES_PER_DAY = 300
_INPUT_HINT = "The lines that your code reads with input()."
_CALL_HINT = "Lines such as total([1, 2]). Leave it empty to run your code as a program."


@handlers.control
async def open_try_form(request: Request, pressed: TryIt) -> Form:
    """Open the form for a run. Raises as `readable` and `load_draft` do."""
    request.conversation.expect_form()
    entry, _ = await readable(request, pressed.name)
    key = pressed.draft or await hold_long_submission(request, entry)
    draft = await load_draft(request, entry, key)
    fields = (
        *code_fields(draft, "This form only runs your code. It uses no attempt."),
        Field("input", "Input", draft.typed, _INPUT_HINT, "paragraph"),
        Field("call", "Call", draft.call, _CALL_HINT, "paragraph"),
    )
    return Form(f"Try {entry.name}", TryForm(entry.name, key), fields)


@handlers.control
async def try_code(request: Request, sent: TryForm) -> Reply:
    """Run the form's file, or else its text. Even after a refusal, the buttons bring it back."""
    entry, _ = await readable(request, sent.name)
    await request.conversation.think()
    typed, call = (whole_text(request.fields.get(name, "")) for name in ("input", "call"))
    draft = Draft(whole_text(await typed_code(request, sent.draft)), typed, call)
    try:
        draft = replace(draft, code=await _source(request, draft.code))
        reply = await _run(request, entry, draft)
    except (InputError, RefusalError) as error:
        is_shown = draft.code.strip() and len(draft.code) <= MAX_FIELD
        reply = private_reply(
            f"{error}\nYour text is still in the form." if is_shown else str(error)
        )
    key = await hold_draft(request, draft)
    buttons = (
        Button("Try again", TryIt(entry.name, key), "primary"),
        Button("Submit this code", Submit(entry.name, key)),
    )
    return replace(with_row(reply, buttons), replaces=True)


async def _source(request: Request, typed: str) -> str:
    if upload := request.uploads.get("file"):
        content = await upload.read(limits.NOTEBOOK_BYTES)
        submission = await to_thread(read_submission, content, upload.name)
    elif typed.strip():
        submission = read_typed_submission(typed)
    else:
        raise InputError("There is no code to try. Type it into the first box, or add a file.")
    if submission.way != "python":
        raise InputError("I can try only Python code, and these are JSON answers.")
    return submission.text


async def _run(request: Request, entry: Entry, draft: Draft) -> Reply:
    database, guild_id = request.database, request.guild_id
    key = key_for("try", str(request.user_id))
    refusal = f"The limit is {TRIES_PER_DAY} runs of Try it in 24 hours."
    async with database.begin(owner=request.user_id) as connection:
        await count_try(connection, request, key, TRIES_PER_DAY, refusal)
    brief = await catalogue.brief_of(database, guild_id, entry)
    again = TryIt(entry.name, await hold_draft(request, draft))
    tried = await request.services.sandbox.try_code(
        request.user_id,
        draft.code,
        typed=draft.typed,
        call=draft.call,
        checks=await catalogue.checks_of(database, guild_id, entry),
        seconds=brief.seconds or limits.SECONDS,
        progress=partial(request.conversation.progress, resume=again, label="Try again"),
    )
    return output_reply(entry.name, tried.printed, tried.failure)


@handlers.control
async def download(request: Request, pressed: Download) -> Reply:
    """Give a zip to work on at home. Raises as `readable` does."""
    database, guild_id = request.database, request.guild_id
    entry, _ = await readable(request, pressed.name)
    await request.conversation.think()
    brief = await catalogue.brief_of(database, guild_id, entry)
    checks = await catalogue.checks_of(database, guild_id, entry)
    content, coverage = await request.services.sandbox.home_zip(request.user_id, brief, checks)
    text = f"Here is the starter of **{entry.name}**. None of its tests can run at home."
    if coverage.has_tests:
        text = (
            f"Here are the starter and {'some of ' if coverage.lacks_tests else ''}the visible "
            f"tests of **{entry.name}**. Unpack the zip, and read `README.md` to run them with "
            "`pytest`."
        )
    text += " Only work that you submit here counts."
    return Reply(text, (File(f"{entry.name}.zip", content),), private=True, replaces=True)
