"""What `/privacy` and its buttons do. They act on the presser, whoever that is."""

import io
import json
import zipfile
from asyncio import to_thread
from typing import Any

from bot.chat.request import Control, Request
from bot.core.replies import Button, File, Reply
from bot.features.privacy import records
from games.counting import counted

_PLAIN_BYTES = 5 * 10**6


async def summary(request: Request) -> Reply:
    counts = await records.counts(request.services.database, request.user_id)
    lines = ["**What I keep about you**, with your Discord ID:"]
    for record, count in zip(records.RECORDS, counts, strict=True):
        lines.append(f"- {counted(count, record.noun)}: {record.holds}.")
    lines.append(
        "Boards that you share are not stored, and I read no messages but those that you hand "
        "me. To report a problem, tell whoever runs this bot."
    )
    buttons = (Button("Export", "privacy.export"), Button("Delete", "privacy.delete", "danger"))
    return Reply("\n".join(lines), rows=(buttons,), private=True, replaces=True)


async def _export(request: Request) -> Reply:
    with request.services.exports.hold(request.user_id):
        data = await records.everything(request.services.database, request.user_id)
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


async def _ask(_: Request) -> Reply:
    buttons = (Button("Delete everything", "privacy.erase", "danger"), Button("Keep it", "privacy"))
    return Reply(
        "Delete all that I keep about you, in every server? Your open games end, and your "
        "teachers lose your marks. This cannot be undone.",
        rows=(buttons,),
        private=True,
        replaces=True,
    )


async def _erase(request: Request) -> Reply:
    await records.erase(request.services.database, request.user_id)
    text = "Deleted. Messages that are already in Discord stay until someone removes them there."
    return Reply(text, private=True, replaces=True)


CONTROLS: dict[str, Control] = {
    "privacy": summary,
    "privacy.export": _export,
    "privacy.delete": _ask,
    "privacy.erase": _erase,
}
