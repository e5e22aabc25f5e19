"""Deleting a whole class, or a teacher's challenge, after a confirmation."""

from sqlalchemy import delete, update

from bot.chat.feature import Handlers
from bot.chat.request import Request
from bot.chat.timers import timers
from bot.core.errors import RefusalError
from bot.core.replies import Button, Reply, private_update
from bot.features.course.controls import (
    AskToDeleteChallenge,
    AskToDeleteClass,
    DeleteChallenge,
    DeleteClass,
    RosterPage,
)
from bot.features.course.tables import (
    TIMERS,
    adjustments,
    arenas,
    assignments,
    count_rows,
    departures,
    moodle_maximums,
    own_challenges,
    regrades,
    roster,
    spent_attempts,
    submissions,
    teachers,
)
from bot.features.course.teachers import check_teacher
from games.counts import counted

handlers = Handlers(check_teacher)


_OF_A_CHALLENGE = (regrades, submissions, adjustments, assignments, moodle_maximums, spent_attempts)
_CLASS = (*_OF_A_CHALLENGE, arenas, departures, roster, teachers)


@handlers.control
async def ask_to_delete_class(request: Request, _: AskToDeleteClass) -> Reply:
    """Say what would be lost, and ask again."""
    async with request.database.report() as connection:
        students, submitted, own = await count_rows(
            connection, roster, submissions, own_challenges, guild_id=request.guild_id
        )
    text = (
        f"Delete this server's class? This deletes {counted(students, 'student')} on the roster, "
        f"{counted(submitted, 'submission')}, and all marks, comments, assignments and "
        "tournaments. It cannot be undone, so use `/class export` first."
    )
    buttons = [Button("Delete the class", DeleteClass("students"), "danger")]
    if own:
        text += f"\nYour {counted(own, 'challenge')} can stay, hidden, for the next class."
        buttons.append(Button("Delete my challenges too", DeleteClass("all"), "danger"))
    return private_update(text, *buttons, Button("Keep it", RosterPage("missing", 0)))


@handlers.control
async def delete_class(request: Request, pressed: DeleteClass) -> Reply:
    """Delete the class in one transaction, and leave no copy in SQLite's log."""
    async with request.database.begin(owner=request.guild_id) as connection:
        for table in (*_CLASS, own_challenges) if pressed.what == "all" else _CLASS:
            await connection.execute(delete(table).filter_by(guild_id=request.guild_id))
        own_timers = delete(timers).filter_by(guild_id=request.guild_id)
        await connection.execute(own_timers.where(timers.c.kind.in_(TIMERS)))
        kept = update(own_challenges).filter_by(guild_id=request.guild_id)
        await connection.execute(kept.values(is_public=False))
    await request.database.scrub()
    return private_update("The class is deleted. Messages that are already in Discord stay there.")


@handlers.control
async def ask_to_delete_challenge(request: Request, pressed: AskToDeleteChallenge) -> Reply:
    """Say what would be lost with it, and ask again."""
    async with request.database.report() as connection:
        submitted, notes = await count_rows(
            connection, submissions, adjustments, guild_id=request.guild_id, challenge=pressed.name
        )
    noted = f", and your marks, comments and extensions for {counted(notes, 'student')}"
    text = (
        f"Delete **{pressed.name}** permanently? That also deletes "
        f"{counted(submitted, 'submission')}{noted if notes else ''}. It cannot be undone, so use "
        "`/class export` first."
    )
    return private_update(text, Button("Delete it", DeleteChallenge(pressed.name), "danger"))


@handlers.control
async def delete_challenge(request: Request, pressed: DeleteChallenge) -> Reply:
    """Delete a removed challenge with all its work. Raises `RefusalError` for any other."""
    database, guild_id = request.database, request.guild_id
    removed = delete(own_challenges).filter_by(guild_id=guild_id, name=pressed.name, hidden=True)
    async with database.begin(owner=guild_id) as connection:
        if not (await connection.execute(removed)).rowcount:
            raise RefusalError(f"**{pressed.name}** is already deleted, or has been added again.")
        for table in _OF_A_CHALLENGE:
            await connection.execute(
                delete(table).filter_by(guild_id=guild_id, challenge=pressed.name)
            )
    await database.scrub()
    return private_update(f"**{pressed.name}** is deleted.")
