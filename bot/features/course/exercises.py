"""`/class add`: a teacher's one-file challenge, or a zip of exercises."""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

from discord import app_commands

from bot.chat import held
from bot.chat.feature import Attached, Handlers
from bot.chat.request import Request, begin_progress
from bot.core.errors import FAULT, RefusalError
from bot.core.replies import Button, Progress, Reply, private_reply, with_row
from bot.features.course import catalogue
from bot.features.course.catalogue import Added, NameInUseError
from bot.features.course.controls import AddAnyway, ResumeUpload
from bot.features.course.regrades import regrade_and_tell
from bot.features.course.replies import (
    FIXED_CASES,
    accepted_line,
    added_reply,
    download_line,
    long_reply,
    refused_line,
)
from bot.features.course.teachers import check_teacher, class_command
from bot.storage.serializer import from_json, to_json
from bot.workers.batches import TIME_LIMIT, Ending, progress_bar, run_batches
from bot.workers.pool import WorkerError
from classroom import limits
from classroom.brief import Brief
from classroom.exercises.archive import is_zip
from classroom.exercises.discovery import Found
from classroom.exercises.exercise import Checks
from classroom.submission import read_challenge_file
from games.counts import counted
from games.errors import InputError, quote

handlers = Handlers(check_teacher)
_OUT_OF_TIME = "I had no time left to check it. Send it in a smaller zip."


@dataclass(frozen=True)
class _Waiting:
    """A valid exercise whose name is in use, until the teacher says what to do."""

    brief: Brief
    source: str
    download: str
    old: NameInUseError


@class_command(handlers, "add")
@app_commands.describe(file="A zip of exercises, or a .py file with one challenge")
async def add(request: Request, file: Attached) -> None:
    """Add exercises of your own, or correct them"""
    await request.conversation.think()
    await _add_upload(request, file.name, await file.read(limits.ZIP_BYTES))


@handlers.control
async def resume_upload(request: Request, pressed: ResumeUpload) -> None:
    """Try a teacher's file again. Raises `RefusalError` if it is no longer held."""
    await begin_progress(request)
    if (data := await held.load(request, pressed.key)) is None:
        raise RefusalError("That file has expired. Use `/class add` again.")
    await _add_upload(request, *await asyncio.to_thread(from_json, data, tuple[str, bytes]))


async def _add_upload(request: Request, name: str, content: bytes) -> None:
    waiting: list[_Waiting] = []
    key = ""

    async def progress(text: str) -> None:
        nonlocal key
        key = key or await held.hold(request, await asyncio.to_thread(to_json, (name, content)), 1)
        await request.conversation.progress(text, ResumeUpload(key))

    if is_zip(content, name):
        found = await request.services.sandbox.find_in_zip(request.user_id, content, name)
        reply = await _add_all(request, found, waiting, progress)
    else:
        source = await asyncio.to_thread(read_challenge_file, content, name)
        reply = await _add_file(request, source, waiting, progress)
    if reply:
        await request.conversation.show(replace(reply, replaces=True))
    if waiting:
        question = await _ask_about_names(request, waiting)
        await request.conversation.show(replace(question, replaces=not reply))


async def _store(
    request: Request, brief: Brief, own: str | Checks, waiting: list[_Waiting]
) -> tuple[Added, str] | None:
    """Store a challenge, and say what its download holds. `None` if it must wait for an answer."""
    database, guild_id, source = request.database, request.guild_id, catalogue.write_source(own)
    checks = None if isinstance(own, str) else own
    line = download_line(*await request.services.sandbox.home_files(request.user_id, brief, checks))
    try:
        now = request.services.now()
        added = await catalogue.add(database, guild_id, brief, source, now, may_replace=False)
    except NameInUseError as old:
        waiting.append(_Waiting(brief, source, line, old))
        return None
    return added, line


async def _add_file(
    request: Request, source: str, waiting: list[_Waiting], progress: Progress
) -> Reply | None:
    brief = await request.services.sandbox.try_own_challenge(request.user_id, source, progress)
    if not (stored := await _store(request, brief, source, waiting)):
        return None
    added, download = stored
    name, done = brief.name, "replaced" if added.is_replaced else "added"
    entry = await catalogue.find(request.database, request.guild_id, name)
    giving = f"give it to students with `/class assign name:{name}`"
    lines = [
        f"**{name}** is {done}. Its solution passes every case. Try it with "
        f"`/challenge show name:{name}`"
        + (". It is still assigned." if entry.assigned else f", and {giving}.")
    ]
    if brief.has_only_fixed_cases:
        lines.append(f"It has {FIXED_CASES}.")
    return private_reply("\n".join([*lines, download]))


async def _add_all(
    request: Request, found: Sequence[Found], waiting: list[_Waiting], progress: Progress
) -> Reply | None:
    """Try and store each exercise in a job of its own, so that students' grades get their turns."""
    accepted, refused, left = [], [], deque(found)

    async def add_one(each: Found) -> None:
        try:
            brief, own, line = await _try_one(request, each, progress)
            if stored := await _store(request, brief, own, waiting):
                added, download = stored
                accepted.append(f"{line}{', replaced' if added.is_replaced else ''}\n  {download}")
        except WorkerError:
            raise  # it is tried once more
        except (InputError, RefusalError) as error:
            refused.append(refused_line(each.name, str(error)))

    async def report() -> None:
        doing = f"Checking {counted(len(found), 'exercise')}"
        await progress(progress_bar(doing, 1 - len(left) / len(found)))

    ending = await run_batches(left, add_one, report=report)
    why = FAULT if ending is Ending.FAILED else _OUT_OF_TIME
    refused += [refused_line(each.name, why) for each in left]
    return added_reply(accepted, refused) if accepted or refused else None


async def _try_one(
    request: Request, found: Found, progress: Progress
) -> tuple[Brief, str | Checks, str]:
    sandbox = request.services.sandbox
    if (content := found.content) is None:
        raise InputError(found.problem)
    if isinstance(content, str):
        brief = await sandbox.try_own_challenge(request.user_id, content, progress)
        return brief, content, accepted_line(brief)
    exercise = await sandbox.try_exercise(request.user_id, content, progress)
    return exercise.brief, exercise.checks, accepted_line(exercise)


async def _ask_about_names(request: Request, waiting: Sequence[_Waiting]) -> Reply:
    texts = [[catalogue.write_brief(each.brief), each.source] for each in waiting]
    key = await held.hold(request, await asyncio.to_thread(to_json, texts), days=1)
    lines = [
        f"**You already use {'this name' if len(waiting) == 1 else 'these names'}.** Is your file "
        "a correction, or a different exercise?",
        *(
            f"- **{each.brief.name}** has {counted(each.old.submitted, 'submission')}. It begins: "
            f"{quote(each.old.summary, 60)}\n  {each.download}"
            for each in waiting
        ),
        "If you replace an exercise, its marks can change. Students who can read the old one can "
        "then read the new one immediately.",
    ]
    reply = long_reply(lines, "names.txt", first=lines)
    reply = with_row(reply, (Button("Replace and regrade", AddAnyway(key, "replace"), "danger"),))
    return with_row(reply, (Button("Add under another name", AddAnyway(key, "rename"), "primary"),))


@handlers.control
async def add_anyway(request: Request, pressed: AddAnyway) -> None:
    """Store the exercises that waited. Raises `RefusalError` if they are no longer held."""
    started, database, guild_id = time.monotonic(), request.database, request.guild_id
    if (data := await held.take(request, pressed.key)) is None:
        raise RefusalError(
            "That question was already answered, or has expired. Use `/class add` again."
        )
    lines = []
    for text, source in await asyncio.to_thread(from_json, data, list[tuple[str, str]]):
        brief = catalogue.read_brief(text)
        name = brief.name
        if pressed.how == "rename":
            name = await catalogue.free_name(database, guild_id, name)
        named, now = replace(brief, name=name), request.services.now()
        try:
            added = await catalogue.add(database, guild_id, named, source, now, may_replace=True)
        except RefusalError as error:
            lines.append(refused_line(brief.name, str(error)))
            continue
        done = "replaced" if added.is_replaced else f"added as **{name}**"
        regraded = " I am regrading its submissions, and will tell you what changes."
        lines.append(f"**{brief.name}** is {done}.{regraded if added.is_regraded else ''}")
    if pressed.how == "rename":
        lines.append("To correct an exercise later, use its new name in your file.")
    reply = long_reply(lines, "exercises.txt", first=lines)
    await request.conversation.show(replace(reply, replaces=True))
    await regrade_and_tell(request, TIME_LIMIT - (time.monotonic() - started))
