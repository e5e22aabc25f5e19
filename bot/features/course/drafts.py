"""The code that a student's form starts with: what they last tried or submitted, or the starter."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.chat import held
from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.replies import MAX_FIELD, Field
from bot.features.course import catalogue, marks
from bot.features.course.catalogue import Entry
from bot.storage.serializer import Stored

_FILE_HINT = "A .py file or a notebook. A file replaces the text above."
_TOO_LONG = "Your file is too long for this box. Leave the box empty to use that file again."


@dataclass(frozen=True)
class Draft(Stored):
    """Code, with the input and the call that it was tried on."""

    code: str
    typed: str = ""
    call: str = ""


async def hold_draft(request: Request, draft: Draft) -> str:
    """Keep a draft for a day, and give its key."""
    return await held.hold(request, draft.dump(), days=1)


async def hold_long_submission(request: Request, entry: Entry) -> str | None:
    """Keep their latest submission as a draft if a form cannot show it, and give its key."""
    code = await marks.latest_code(request, entry.name) or ""
    return await hold_draft(request, Draft(code)) if len(code) > MAX_FIELD else None


async def load_draft(request: Request, entry: Entry, key: str | None) -> Draft:
    """Load the draft under `key`, or with none their latest submission, or else the starter.

    Raises `RefusalError` if it has expired.
    """
    if key is None:
        code = await marks.latest_code(request, entry.name)
        code = code or (await catalogue.brief_of(request.database, request.guild_id, entry)).starter
        return Draft(code if len(code) <= MAX_FIELD else "")
    if (data := await held.load(request, key)) is None:
        raise RefusalError(
            "I keep code that you have tried for only a day. Please start again with "
            "`/challenge show`."
        )
    return Draft.load(data)


def code_fields(draft: Draft, hint: str = "") -> Sequence[Field]:
    """Make a form's box for code, with `hint` at it, and its place for a file."""
    text, hint = (draft.code, hint) if len(draft.code) <= MAX_FIELD else ("", _TOO_LONG)
    return (
        Field("code", "Your code", text, hint or None, "paragraph"),
        Field("file", "Or a file", hint=_FILE_HINT, kind="file"),
    )


async def typed_code(request: Request, key: str | None) -> str:
    """Read the box for code. If it is empty since the draft did not fit into it, give the draft."""
    typed = request.fields.get("code", "")
    if typed.strip() or not (data := key and await held.load(request, key)):
        return typed
    code = Draft.load(data).code
    return code if len(code) > MAX_FIELD else typed
