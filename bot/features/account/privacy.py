"""`/privacy`: the policy, and a person's rows in the tables that features declare."""

import json
from asyncio import to_thread
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import delete, func, select

from bot.chat.feature import Handlers
from bot.chat.request import Request
from bot.core.controls import Control
from bot.core.pages import page_reply, paged
from bot.core.replies import Button, File, Reply, private_update, with_row
from bot.core.spreadsheet import zip_bytes
from bot.storage.database import Database, DatabaseUnavailableError
from bot.storage.schema import Personal, Rows
from bot.workers.pool import ConcurrencyLimit
from games.counts import counted

handlers = Handlers()
_PLAIN_BYTES = 5 * 10**6
_EXPORTS = ConcurrencyLimit("exports", per_person=1, in_all=2)
_POLICY = Path(__file__).with_name("policy.md").read_text("utf-8")  # with a paragraph on each line
_PAGE_LENGTH = 1000
_POLICY_PAGES = paged(filter(None, _POLICY.splitlines()), size=_PAGE_LENGTH)


class ShowSummary(Control):
    """A page of what `/privacy` shows, or the way back to it."""

    NAME = "privacy"
    page: int | None = None


class PolicyPage(Control):
    """A page of the privacy policy, or the link to the operator's own."""

    NAME = "privacy.policy"
    page: int


class Export(Control):
    """Sends all that is kept, as a file."""

    NAME = "privacy.export"


class AskToDelete(Control):
    """Delete: asks first."""

    NAME = "privacy.delete"


class DeleteEverything(Control):
    """Deletes, with no further question."""

    NAME = "privacy.erase"


@handlers.command("privacy", private=True)
async def privacy(request: Request) -> Reply:
    """See, export or delete what I keep about you"""
    return await summary(request)


@handlers.control
async def summary(request: Request, at: ShowSummary | None = None) -> Reply:
    """List each kind of row that the caller has, with its count."""
    kept, policy = request.directory.personal, Button("Privacy policy", PolicyPage(0))
    contact = f"For questions, or to report a problem, contact {request.directory.contact}"
    try:
        counts = await count_rows(request.database, kept, request.user_id)
    except DatabaseUnavailableError as error:  # just when somebody has a problem to report
        return private_update(f"{error}\n{contact}", policy)
    lines = [
        f"- {counted(count, rows.noun)}: {rows.holds}."
        for rows, count in zip(kept, counts, strict=True)
        if count
    ]
    if not lines:
        return private_update(f"**I keep nothing** that has your Discord ID.\n{contact}", policy)
    heading = "**What I keep about you**"
    buttons = (policy, Button("Export", Export()), Button("Delete", AskToDelete(), "danger"))
    pages = paged(lines, size=_PAGE_LENGTH)
    return with_row(
        page_reply(pages, (at and at.page) or 0, ShowSummary, heading, contact), buttons
    )


@handlers.control
async def show_policy(request: Request, pressed: PolicyPage) -> Reply:
    """Link to the operator's own policy, or else show a page of the one that ships with the bot."""
    back = Button("Your data", ShowSummary())
    if url := request.directory.policy_url:
        return private_update(f"This bot's privacy policy is at <{url}>", back)
    return with_row(page_reply(_POLICY_PAGES, pressed.page, PolicyPage), (back,))


@handlers.control
async def export(request: Request, _: Export) -> Reply:
    """Send the rows as JSON, zipped if large. Raises `RefusalError` while others are being made."""
    database, kept = request.database, request.directory.personal
    with _EXPORTS.counting(request.user_id):
        data = await export_rows(database, kept, request.user_id, request.received_at)
        file = await to_thread(_file, data)
    return Reply("Here is all that I keep about you.", (file,), private=True)


def _file(data: dict[str, Any]) -> File:
    file = File("my-data.json", json.dumps(data, indent=1, ensure_ascii=False).encode())
    if len(file.content) <= _PLAIN_BYTES:
        return file
    return File("my-data.zip", zip_bytes({file.name: file.content}))


@handlers.control
async def ask_to_delete(_: Request, __: AskToDelete) -> Reply:
    """Say what would be lost, and ask again."""
    buttons = (
        Button("Delete everything", DeleteEverything(), "danger"),
        Button("Keep it", ShowSummary()),
    )
    return private_update(
        "Delete all that I keep about you, in every server? Your open games will end. You cannot "
        "undo this.\nIf you are in a class, I delete your code and your Discord name and ID, and I "
        "tell the teacher. The teacher keeps your row on the roster, with its marks and comments. "
        "The teacher also keeps any mark that they gave you without a roster.",
        buttons,
    )


@handlers.control
async def delete_everything(request: Request, _: DeleteEverything) -> Reply:
    """Delete the presser's rows, in every server."""
    database, kept = request.database, request.directory.personal
    await erase(database, kept, request.user_id, request.received_at)
    request.services.preferences.forget(request.user_id)
    text = "Deleted. Messages that are already in Discord stay until someone removes them there."
    return private_update(text)


async def count_rows(database: Database, kept: Sequence[Personal], user_id: int) -> list[int]:
    """Count the person's rows, for each of `kept`."""
    queries = (select(func.count()).where(rows.person == user_id) for rows in kept)
    async with database.read() as connection:
        return [(await connection.execute(query)).scalar_one() for query in queries]


async def export_rows(
    database: Database, kept: Sequence[Personal], user_id: int, now: int
) -> dict[str, Rows]:
    """Load the person's rows, by table."""
    found = {}
    async with database.report() as connection:
        for rows in kept:
            table = rows.person.table
            queries = {table.name: select(table)}
            if rows.details is not None:
                queries[f"{table.name}_details"] = rows.details
            for name, query in queries.items():
                result = await connection.execute(query.where(rows.person == user_id))
                found[name] = [dict(row) for row in result.mappings()]
    for rows in kept:
        if rows.before_exporting:
            name = rows.person.table.name
            found[name] = await rows.before_exporting(database, found[name], now)
    return found


async def erase(database: Database, kept: Sequence[Personal], user_id: int, now: int) -> None:
    """Delete the person's rows in one transaction, and leave no copy in SQLite's log."""
    async with database.begin(owner=user_id) as connection:
        for rows in kept:
            if rows.before_deleting:
                await rows.before_deleting(connection, user_id, now)
        for rows in kept:
            await connection.execute(delete(rows.person.table).where(rows.person == user_id))
    await database.scrub()
