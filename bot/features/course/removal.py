"""`/class remove`: taking a challenge back from the students."""

from discord import app_commands
from sqlalchemy import delete, func, update

from bot.chat.feature import Handlers
from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.replies import Button, Reply, private_reply
from bot.features.course import catalogue
from bot.features.course.catalogue import Entry
from bot.features.course.controls import AskToDeleteChallenge
from bot.features.course.people import course_of
from bot.features.course.tables import assignments, own_challenges, submissions
from bot.features.course.teachers import NAME_HELP, check_teacher, class_command

handlers = Handlers(check_teacher)


@class_command(handlers, "remove")
@app_commands.describe(name=NAME_HELP)
async def remove(request: Request, name: str) -> Reply:
    """Hide or delete a challenge of your own, or take back a built-in one

    Raises `RefusalError` for a built-in one that is not assigned, or is already due.
    """
    database, guild_id = request.database, request.guild_id
    entry = await catalogue.find_any(database, guild_id, name)
    if entry.is_own:
        return await _hide(request, entry)
    if not entry.assigned:
        raise RefusalError(
            f"**{entry.name}** is built in, and is not assigned. Only your own challenges can be "
            "deleted."
        )
    if any(dates.is_late(request.received_at) for dates in entry.assigned.values()):
        raise RefusalError(
            f"**{entry.name}** is past its deadline. If you remove it, late work will count as on "
            "time. To remove it anyway, first use "
            f"`/class assign name:{entry.name} deadline:none`."
        )
    await _unassign(request, entry.name)
    return private_reply(
        f"**{entry.name}** is no longer assigned. It is built in, so it stays for practice. Its "
        "results are kept, and return to your gradebook if you assign it again."
    )


async def _hide(request: Request, entry: Entry) -> Reply:
    """Hide a teacher's challenge. With no student's work on it, it is secret again."""
    database, guild_id = request.database, request.guild_id
    own = update(own_challenges).filter_by(guild_id=guild_id, name=entry.name)
    await database.write(own.values(hidden=True))
    course = await course_of(request, entry.name)
    text = f"**{entry.name}** is hidden"
    if not course.is_abandoned(course.entries[entry.name]):
        text += ". Its marks are kept. To show it to students again, upload it with `/class add`."
        ends_at = func.coalesce(assignments.c.deadline, assignments.c.closes_at)
        ahead = update(assignments).filter_by(guild_id=guild_id, challenge=entry.name)
        lifted = ahead.where(ends_at >= request.received_at).values(deadline=None, closes_at=None)
        holding = ahead.filter_by(holds_hidden=True).values(holds_hidden=False)
        async with database.begin(owner=guild_id) as connection:
            if (await connection.execute(lifted)).rowcount:
                text += " I removed its future deadlines, so nobody gets 0 for missing them."
                if (await connection.execute(holding)).rowcount:
                    text += " That ends `hold_hidden`: students now see the hidden tests' results."
    else:
        await _unassign(request, entry.name)
        text += ", and is not assigned. To use it again, upload it with `/class add`."
    button = Button("Delete permanently…", AskToDeleteChallenge(entry.name), "danger")
    return private_reply(text, button)


async def _unassign(request: Request, name: str) -> None:
    """Take a challenge back from every section, and a teacher's from all students' sight.

    All work on it counts again, and its rules end.
    """
    database, guild_id = request.database, request.guild_id
    challenge = {"guild_id": guild_id, "challenge": name}
    async with database.begin(owner=guild_id) as connection:
        await catalogue.regrade_for_tolerance(
            connection, guild_id, name, None, request.services.now()
        )
        await connection.execute(delete(assignments).filter_by(**challenge))
        own = update(own_challenges).filter_by(guild_id=guild_id, name=name)
        await connection.execute(own.values(is_public=False))
        early = update(submissions).filter_by(**challenge, is_early=True)
        await connection.execute(early.values(is_early=False))
