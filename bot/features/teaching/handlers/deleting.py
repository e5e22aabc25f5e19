"""Deletes a whole class, after a confirmation."""

from sqlalchemy import delete, func, select

from bot.chat.request import Request
from bot.core.replies import Button, Reply
from bot.features.arena.schema import arenas
from bot.features.challenges.schema import (
    adjustments,
    assignments,
    own_challenges,
    regrades,
    submissions,
)
from bot.features.roster.schema import canvas_columns, roster, teachers
from bot.features.teaching.controls import AskToDeleteClass, DeleteClass, RosterPage
from games.counting import counted

_CLASS = (regrades, arenas, submissions, adjustments, assignments, roster, canvas_columns, teachers)


async def ask(request: Request, _: AskToDeleteClass) -> Reply:
    """Say what would be lost, and ask again."""
    async with request.services.database.report() as connection:
        students, hand_ins, own = [
            await connection.scalar(
                select(func.count()).where(table.c.guild_id == request.guild_id)
            )
            or 0
            for table in (roster, submissions, own_challenges)
        ]
    text = (
        f"Delete this server's class? That is {counted(students, 'student')} on the roster, "
        f"{counted(hand_ins, 'hand-in')}, and all marks, comments, assignments and tournaments. "
        "It cannot be undone, so use `/class export` first."
    )
    rows = [(Button("Delete the class", DeleteClass("students"), "danger"),)]
    if own:
        text += f"\nYour {counted(own, 'challenge')} can stay for the next class, open to read."
        rows.append((Button("Delete my challenges too", DeleteClass("all"), "danger"),))
    keep = (Button("Keep it", RosterPage("missing", 0)),)
    return Reply(text, rows=(*rows, keep), private=True, replaces=True)


async def erase(request: Request, pressed: DeleteClass) -> Reply:
    """In one transaction, and with no copy left in SQLite's log."""
    database = request.services.database
    async with database.begin(owner=request.guild_id) as connection:
        for table in (*_CLASS, own_challenges) if pressed.what == "all" else _CLASS:
            await connection.execute(delete(table).filter_by(guild_id=request.guild_id))
    await database.scrub()
    text = "The class is deleted. Messages that are already in Discord stay there."
    return Reply(text, private=True, replaces=True)
