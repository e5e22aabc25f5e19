"""`/class arena`: starting, playing and stopping a tournament of students' programs."""

import asyncio
import math
from asyncio import to_thread
from collections import deque
from contextlib import suppress
from dataclasses import replace
from functools import partial

from sqlalchemy import delete, func, select, update

from bot.chat import timers
from bot.chat.feature import Handlers
from bot.chat.request import Conversation, Request
from bot.chat.timers import Timer
from bot.core.controls import Control
from bot.core.errors import RefusalError
from bot.core.replies import MAX_CHOICES, Button, Choice, Menu, Reply, private_reply, private_update
from bot.features.course.arena_results import Standings, arena_bar, table_reply
from bot.features.course.arena_store import Arena, Player, create_arena, load_arena, record_games
from bot.features.course.marks import code_of
from bot.features.course.people import Course, course_of, section_key
from bot.features.course.roster_file import section_names
from bot.features.course.tables import ARENA_TIMER, arenas, has_row, submissions
from bot.features.course.teachers import check_teacher, class_command
from bot.storage.database import Database
from bot.workers import batches
from bot.workers.batches import Ending, run_batches
from bot.workers.machine import check_sandbox_installed
from classroom.arena.game import Bot
from classroom.challenges.choose_move import CHALLENGE

handlers = Handlers()
MAX_PROGRAMS = 64
_GAMES_A_JOB = 10
_TABLE = "the tournament's table"
_LOOK = "See the standings"


class PickArenaSection(Control):
    """A menu whose values are `section_key`s, for a class that is too large for one tournament."""

    NAME = "class.arena"


class Stop(Control):
    """The button that stops a tournament, on a teacher's private message."""

    NAME = "arena.stop"
    key: str


async def _latest_passes(database: Database, guild_id: int) -> list[Player]:
    """List each member's latest program that passed, by name."""
    column = submissions.c
    latest = select(func.max(column.id)).filter_by(guild_id=guild_id, challenge=CHALLENGE.name)
    latest = latest.filter_by(former_id=None, is_early=False)
    latest = latest.where(column.passed == column.total).group_by(column.user_id)
    query = select(column.user_name, column.user_id, column.id).where(column.id.in_(latest))
    players = [Player(*row) for row in await database.fetch(query, report=True)]
    return sorted(players, key=lambda player: player.name.casefold())


@class_command(handlers, "arena", private=False)
async def start_arena(request: Request) -> Reply | None:
    """Let your students' choose-move programs play a tournament"""
    return await _start(request)


@handlers.control
async def start_for_section(request: Request, _: PickArenaSection) -> Reply | None:
    """Start a tournament for the section that was chosen."""
    await check_teacher(request)
    return await _start(request, request.chosen)


async def _start(request: Request, section: str | None = None) -> Reply | None:
    """Start a tournament. Raises `RefusalError` if there are no programs, or too many."""
    database, guild_id = request.database, request.guild_id
    course = await course_of(request, CHALLENGE.name)
    if course.entries[CHALLENGE.name].is_own:
        raise RefusalError(
            f"The arena needs my built-in **{CHALLENGE.name}**, but a challenge of your own has "
            "that name here."
        )
    if section is not None:
        course = course.only(course.section_for(section))
    students = {person.user_id for person in course.students}
    programs = [p for p in await _latest_passes(database, guild_id) if p.user_id in students]
    if not programs:
        raise RefusalError(
            f"No student has passed **{CHALLENGE.name}** yet. Post it with "
            f"`/class assign name:{CHALLENGE.name}`."
        )
    if len(programs) > MAX_PROGRAMS:
        return _too_many(course, len(programs), offers_sections=section is None)
    return await _run_tournament(request, programs)


def _too_many(course: Course, count: int, *, offers_sections: bool) -> Reply:
    text = f"A tournament can have up to {MAX_PROGRAMS} programs, but there are {count}."
    if not (offers_sections and course.sections):
        raise RefusalError(
            f"{text} Divide the roster into smaller sections. Then each section can have its own "
            "tournament."
        )
    sections = section_names(course.listings)[:MAX_CHOICES]
    choices = tuple(Choice(name, section_key(name)) for name in sections)
    menu = Menu("Pick a section", PickArenaSection(), choices)
    return private_reply(f"{text} Each section can have its own tournament.", menu)


async def _run_tournament(request: Request, programs: list[Player]) -> Reply | None:
    """Start one and show its progress and its table, or tell of the one that is under way."""
    services, conversation = request.services, request.conversation
    check_sandbox_installed()
    key, is_new = await create_arena(request, programs)
    arena = await load_arena(services.database, key)
    if not is_new and arena.unplayed:
        text = (
            "A tournament is already running. I will post its table when it ends.\n"
            f"{arena_bar(arena)}"
        )
        return private_reply(text, Button("Stop it", Stop(key), "danger"))
    if not is_new:  # its own channel has refused the table
        moved = update(arenas).filter_by(id=key).values(channel_id=request.channel_id)
        await services.database.write(moved)
    await conversation.think()
    await _show_bar(conversation, arena)
    with suppress(TimeoutError):  # its timer goes on with it
        async with asyncio.timeout(batches.TIME_LIMIT):
            await timers.run_now(services, ARENA_TIMER, key, play_tournament, conversation)
    if (arena := await load_arena(services.database, key)).is_posted:
        return None
    text = f"{arena_bar(arena)}\nThe games continue, and I will post the table here when they end."
    if request.why_no_posts:
        text += f"\n⚠ {request.why_no_posts}"
    return Reply(text, rows=((Button(_LOOK, Standings(key, 0)),),), replaces=True)


async def _show_bar(conversation: Conversation, arena: Arena, played: int | None = None) -> None:
    standings = Standings(arena.id, 0)
    await conversation.progress(arena_bar(arena, played), standings, label=_LOOK, private=False)


@handlers.timer(ARENA_TIMER)
async def play_tournament(timer: Timer) -> int | None:
    """Play the games that are left, and post the table. Raises `RefusalError` if a worker fails."""
    database, key = timer.services.database, timer.key
    is_under_way = partial(has_row, database, arenas, id=key, is_posted=False)
    if not await is_under_way():
        return None
    timer.is_for(_TABLE, (arena := await load_arena(database, key)).channel_id)
    if arena.unplayed:
        if await _play(timer, arena) is Ending.FAILED:
            raise RefusalError("I could not run its games. The error is in my log.")
        if not await is_under_way() or (arena := await load_arena(database, key)).unplayed:
            return timer.services.now()
    table = await to_thread(table_reply, arena)
    await timer.post(arena.channel_id, replace(table, replaces=True), what=_TABLE)
    await database.write(update(arenas).filter_by(id=key).values(is_posted=True))
    return None


async def _play(timer: Timer, arena: Arena) -> Ending:
    """Store each job's games before the next, so that a restart loses only seconds."""
    database, unplayed = timer.services.database, arena.unplayed
    code = await code_of(database, (p.submission for p in arena.players.values() if p.submission))
    players: dict[int, str | Bot] = {
        number: Bot(player.level) if player.level else code.get(player.submission or 0, "")
        for number, player in arena.players.items()
    }
    waiting = deque(
        unplayed[at : at + _GAMES_A_JOB] for at in range(0, len(unplayed), _GAMES_A_JOB)
    )
    present, played = set(players), len(arena.results)

    async def play(batch: list[tuple[int, int]]) -> None:
        nonlocal present, played
        if pairs := [pair for pair in batch if present.issuperset(pair)]:
            seated = {number: players[number] for pair in pairs for number in pair}
            games = await timer.services.sandbox.play_games(seated, pairs, arena.id)
            present = await record_games(database, arena.id, games)
            played += len(games)
            waiting.appendleft(pairs[len(games) :])

    async def report() -> None:
        if timer.conversation:
            await _show_bar(timer.conversation, arena, played)

    return await run_batches(waiting, play, at_once=2, seconds=math.inf, report=report)


@handlers.control
async def stop(request: Request, pressed: Stop) -> Reply:
    """Stop a tournament, and delete its games."""
    await check_teacher(request)
    unfinished = delete(arenas).filter_by(id=pressed.key, is_posted=False)
    if not await request.database.write(unfinished):
        return private_update("The tournament has already ended.")
    return private_update("The tournament is stopped. `/class arena` starts a new one.")
