"""What `/privacy` and its buttons do."""

import io
import json
import zipfile
from asyncio import to_thread
from typing import Any

from bot.chat.request import Request
from bot.core.allowance import Allowance
from bot.core.replies import Button, File, Reply
from bot.features.privacy import records
from bot.features.privacy.controls import AskToDelete, DeleteEverything, Export, ShowSummary
from games.counting import counted

_PLAIN_BYTES = 5 * 10**6
_EXPORTS = Allowance("exports", per_person=1, in_all=2)


async def summary(request: Request, _: ShowSummary | None = None) -> Reply:
    """A line for each kind of row that some feature keeps, with the caller's count."""
    kept = request.directory.personal
    counts = await records.counts(request.services.database, kept, request.user_id)
    lines = ["**What I keep about you**, with your Discord ID:"]
    for rows, count in zip(kept, counts, strict=True):
        lines.append(f"- {counted(count, rows.noun)}: {rows.holds}.")
    lines.append(
        "A position that you share is not stored, and I read no messages but those that you hand "
        "me. To report a problem, tell whoever runs this bot."
    )
    buttons = (Button("Export", Export()), Button("Delete", AskToDelete(), "danger"))
    return Reply("\n".join(lines), rows=(buttons,), private=True, replaces=True)


async def export(request: Request, _: Export) -> Reply:
    """The rows as JSON, zipped if large. Raises `RefusalError` while others are being made."""
    database, kept = request.services.database, request.directory.personal
    with _EXPORTS.hold(request.user_id):
        data = await records.everything(database, kept, request.user_id)
        file = await to_thread(_file, data)
    return Reply("Here is all that I keep about you.", (file,), private=True)


def _file(data: dict[str, Any]) -> File:
    file = File("my-data.json", json.dumps(data, indent=1, ensure_ascii=False).encode())
    if len(file.content) <= _PLAIN_BYTES:
        return file
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(file.name, file.content)
    return File("my-data.zip", output.getvalue())


async def ask_to_delete(_: Request, __: AskToDelete) -> Reply:
    """Say what would be lost, and ask again."""
    buttons = (
        Button("Delete everything", DeleteEverything(), "danger"),
        Button("Keep it", ShowSummary()),
    )
    return Reply(
        "Delete all that I keep about you, in every server? Your open games end. This cannot be "
        "undone.\nIn a class, your code and your Discord name and ID go. Your row on the roster "
        "stays with the teacher, with its marks and comments. So does any mark that a teacher gave "
        "you without a roster. The teacher is told.",
        rows=(buttons,),
        private=True,
        replaces=True,
    )


async def delete_everything(request: Request, _: DeleteEverything) -> Reply:
    """Delete the presser's rows, in every server."""
    database, kept = request.services.database, request.directory.personal
    await records.erase(database, kept, request.user_id, request.received_at)
    request.services.preferences.forget(request.user_id)
    text = "Deleted. Messages that are already in Discord stay until someone removes them there."
    return Reply(text, private=True, replaces=True)
