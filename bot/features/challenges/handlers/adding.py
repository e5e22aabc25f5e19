"""`/class add`: a one-file challenge, or a zip of exercises."""

import time
from asyncio import to_thread
from collections.abc import Sequence

from bot.chat.request import Request, Upload
from bot.core.errors import RefusalError
from bot.core.replies import Reply, aside
from bot.features.challenges import catalogue
from bot.features.challenges.handlers.teachers import server
from bot.features.challenges.report import accepted_line, added_reply, refused_line
from bot.workers.pool import REPORT_EVERY
from classroom import limits
from classroom.exercises.archive import is_zip
from classroom.exercises.finding import Found
from classroom.handin import read_challenge_file
from games.errors import InputError

LONGEST_WAIT = 600  # seconds. Discord takes no answer after 15 minutes


async def add(request: Request, upload: Upload) -> Reply:
    """Try what a teacher sent, and store what is sound.

    Raises `InputError` for a faulty file or zip, and `RefusalError` outside a server.
    """
    services, guild_id = request.services, server(request)
    progress = request.conversation.progress
    await progress()
    content = await upload.read(limits.ZIP_BYTES)
    if is_zip(content, upload.name):
        found = await services.sandbox.find_in_zip(request.user_id, content, upload.name)
        return await _add_all(request, found)
    source = await to_thread(read_challenge_file, content, upload.name)
    brief = await services.sandbox.try_own_challenge(request.user_id, source, progress)
    is_replaced = await catalogue.add(services.database, guild_id, brief, source)
    done = "replaced, and its marks are kept" if is_replaced else "added"
    return aside(
        f"**{brief.name}** is {done}. Its solution passes every case. Read it with "
        f"`/challenge show name:{brief.name}`, and post it with `/class assign name:{brief.name}`."
    )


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
    if isinstance(content, str):
        brief = await sandbox.try_own_challenge(request.user_id, content, progress)
        is_replaced = await catalogue.add(database, request.guild_id, brief, content)
    else:
        content = await sandbox.try_exercise(request.user_id, content, progress)
        brief = content.brief
        is_replaced = await catalogue.add(database, request.guild_id, brief, content.checks)
    return accepted_line(brief.name, content, is_replaced=is_replaced)
