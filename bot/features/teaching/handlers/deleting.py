"""Deletes a whole class, or a teacher's challenge, after a confirmation."""

from sqlalchemy import delete, update

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.replies import Button, Reply
from bot.features.arena.schema import arenas
from bot.features.challenges.catalogue import count_rows
from bot.features.challenges.schema import (
    adjustments,
    assignments,
    departures,
    own_challenges,
    regrades,
    submissions,
)
from bot.features.roster.schema import moodle_maximums, roster, teachers
from bot.features.teaching.controls import (
    AskToDeleteChallenge,
    AskToDeleteClass,
    DeleteChallenge,
    DeleteClass,
    RosterPage,
)
from games.counting import counted

_OF_A_CHALLENGE = (regrades, submissions, adjustments, assignments, moodle_maximums)
_CLASS = (*_OF_A_CHALLENGE, arenas, departures, roster, teachers)


async def ask(request: Request, _: AskToDeleteClass) -> Reply:
    """Say what would be lost, and ask again."""
    async with request.services.database.report() as connection:
        students, hand_ins, own = [
            await count_rows(connection, table, guild_id=request.guild_id)
            for table in (roster, submissions, own_challenges)
        ]
    text = (
        f"Delete this server's class? That is {counted(students, 'student')} on the roster, "
        f"{counted(hand_ins, 'hand-in')}, and all marks, comments, assignments and tournaments. "
        "It cannot be undone, so use `/class export` first."
    )
    rows = [(Button("Delete the class", DeleteClass("students"), "danger"),)]
    if own:
        text += f"\nYour {counted(own, 'challenge')} can stay, hidden, for the next class."
        rows.append((Button("Delete my challenges too", DeleteClass("all"), "danger"),))
    keep = (Button("Keep it", RosterPage("missing", 0)),)
    return Reply(text, rows=(*rows, keep), private=True, replaces=True)


async def erase(request: Request, pressed: DeleteClass) -> Reply:
    """In one transaction, and with no copy left in SQLite's log."""
    database = request.services.database
    async with database.begin(owner=request.guild_id) as connection:
        for table in (*_CLASS, own_challenges) if pressed.what == "all" else _CLASS:
            await connection.execute(delete(table).filter_by(guild_id=request.guild_id))
        kept = update(own_challenges).filter_by(guild_id=request.guild_id)
        await connection.execute(kept.values(is_public=False))
    await database.scrub()
    text = "The class is deleted. Messages that are already in Discord stay there."
    return Reply(text, private=True, replaces=True)


async def ask_about_challenge(request: Request, pressed: AskToDeleteChallenge) -> Reply:
    """Say what would be lost with it, and ask again."""
    async with request.services.database.report() as connection:
        hand_ins, notes = [
            await count_rows(connection, table, guild_id=request.guild_id, challenge=pressed.name)
            for table in (submissions, adjustments)
        ]
    noted = f", and your marks, comments and extensions for {counted(notes, 'student')}"
    text = (
        f"Delete **{pressed.name}** for good? That also deletes {counted(hand_ins, 'hand-in')}"
        f"{noted if notes else ''}. It cannot be undone, so use `/class export` first."
    )
    button = Button("Delete it", DeleteChallenge(pressed.name), "danger")
    return Reply(text, rows=((button,),), private=True, replaces=True)


async def erase_challenge(request: Request, pressed: DeleteChallenge) -> Reply:
    """Delete a removed challenge with all its work. Raises `RefusalError` for any other."""
    database, guild_id = request.services.database, request.guild_id
    removed = delete(own_challenges).filter_by(guild_id=guild_id, name=pressed.name, hidden=True)
    async with database.begin(owner=guild_id) as connection:
        if not (await connection.execute(removed)).rowcount:
            raise RefusalError(f"**{pressed.name}** is gone already, or has been added again.")
        for table in _OF_A_CHALLENGE:
            await connection.execute(
                delete(table).filter_by(guild_id=guild_id, challenge=pressed.name)
            )
    await database.scrub()
    return Reply(f"**{pressed.name}** is deleted.", private=True, replaces=True)
