"""`/class add`: a one-file challenge, or a zip of exercises."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress

from bot.chat.request import Request, Upload
from bot.core.errors import RefusalError
from bot.core.pace import TIME_LIMIT
from bot.core.replies import Reply, aside
from bot.features.challenges import catalogue
from bot.features.roster.teachers import enter_as_teacher
from bot.features.teaching import regrading
from bot.features.teaching.regrade_report import tell_of_regrades
from bot.features.teaching.report import FIXED_CASES, accepted_line, added_reply, refused_line
from bot.workers.pool import REPORT_EVERY
from classroom import limits
from classroom.exercises.archive import is_zip
from classroom.exercises.exercise import Checks
from classroom.exercises.finding import Found
from classroom.handin import read_challenge_file
from games.errors import InputError

LONGEST_WAIT = 600  # seconds. Discord takes no answer after 15 minutes


async def add(request: Request, upload: Upload) -> None:
    """Try what a teacher sent, store what is sound, and regrade the work on what it replaces.

    Raises `InputError` for a faulty file or zip, and `RefusalError` outside a server.
    """
    await enter_as_teacher(request)
    started = time.monotonic()
    await request.conversation.progress()
    content = await upload.read(limits.ZIP_BYTES)
    if is_zip(content, upload.name):
        found = await request.services.sandbox.find_in_zip(request.user_id, content, upload.name)
        reply = await _add_all(request, found)
    else:
        reply = await _add_file(
            request, await asyncio.to_thread(read_challenge_file, content, upload.name)
        )
    await request.conversation.show(reply)
    with suppress(TimeoutError, RefusalError):  # the chore goes on with it
        async with asyncio.timeout(TIME_LIMIT - (time.monotonic() - started)):
            await regrading.see_through(request.services, request.guild_id)
    await tell_of_regrades(request)


async def _add_file(request: Request, source: str) -> Reply:
    services, progress = request.services, request.conversation.progress
    tried = await services.sandbox.try_own_challenge(request.user_id, source, progress)
    name = tried.brief.name
    added = await catalogue.add(
        services.database, request.guild_id, tried.brief, source, services.now()
    )
    done = "replaced" if added.is_replaced else "added"
    lines = [
        f"**{name}** is {done}. Its solution passes every case. Read it with "
        f"`/challenge show name:{name}`, and post it with `/class assign name:{name}`."
    ]
    if added.is_regraded:
        lines.append("I am regrading its hand-ins, and will tell you what changes.")
    if not tried.has_random_cases:
        lines.append(f"⚠ It has {FIXED_CASES}.")
    return aside("\n".join(lines))


async def _add_all(request: Request, found: Sequence[Found]) -> Reply:
    """One job for each, so that students' grades get their turns in between."""
    accepted, refused = [], []
    started = reported = time.monotonic()
    for number, each in enumerate(found, 1):
        if time.monotonic() - reported >= REPORT_EVERY:
            reported = time.monotonic()
            await request.conversation.progress(f"Trying exercise {number} of {len(found)}…")
        try:
            if time.monotonic() - started > LONGEST_WAIT:
                raise RefusalError("I ran out of time before it. Send it in a smaller zip.")
            accepted.append(await _add_one(request, each))
        except (InputError, RefusalError) as error:
            refused.append(refused_line(each.name, str(error)))
    return added_reply(accepted, refused)


async def _add_one(request: Request, found: Found) -> str:
    sandbox, progress = request.services.sandbox, request.conversation.progress
    database, content = request.services.database, found.content
    if content is None:
        raise InputError(found.problem)
    own: str | Checks
    if isinstance(content, str):
        tried = await sandbox.try_own_challenge(request.user_id, content, progress)
        brief, own, line = tried.brief, content, accepted_line(tried)
    else:
        exercise = await sandbox.try_exercise(request.user_id, content, progress)
        brief, own, line = exercise.brief, exercise.checks, accepted_line(exercise)
    added = await catalogue.add(database, request.guild_id, brief, own, request.services.now())
    if added.is_regraded:
        return f"{line}, replaced and being regraded"
    return f"{line}, replaced" if added.is_replaced else line
