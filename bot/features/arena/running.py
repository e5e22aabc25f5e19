"""Plays a tournament: while its command can still be answered, and after that by the clock."""

import asyncio
import time
from collections import deque
from contextlib import suppress

from bot.chat.posting import Post
from bot.chat.request import Request
from bot.chat.services import Services
from bot.core import pace
from bot.core.errors import RefusalError
from bot.core.replies import Button, Progress, Reply
from bot.features.arena import store
from bot.features.arena.controls import Standings, Stop
from bot.features.arena.replies import bar, table_reply
from bot.features.arena.schema import arenas
from bot.features.arena.store import Arena, Player
from bot.features.challenges.marks import code_of
from bot.storage.claims import claim
from bot.workers.pool import WorkerError
from classroom.arena.game import Bot

_GAMES_A_JOB = 10
_AT_ONCE = 4
_TURN_SECONDS = 300  # after which the chore looks for other servers' tournaments


async def hold(request: Request, programs: list[Player]) -> Reply | None:
    """Start one and show its progress and its table, or tell of the one that is under way."""
    services, conversation = request.services, request.conversation
    await services.sandbox.prepare(conversation.progress)
    key, is_new = await store.create(request, programs)
    arena = await store.load(services.database, key)
    if not is_new:
        text = f"A tournament is under way, and its table will be posted.\n{bar(arena)}"
        return Reply(text, rows=((Button("Stop it", Stop(key), "danger"),),), private=True)
    async with claim(services.database, arenas, key, services.now) as is_ours:
        if is_ours:
            await conversation.progress(bar(arena))
            with suppress(TimeoutError, WorkerError):  # the chore goes on with it
                async with asyncio.timeout(pace.TIME_LIMIT):
                    await _play(services, arena, pace.TIME_LIMIT, conversation.progress)
            if not (arena := await store.load(services.database, key)).unplayed:
                await conversation.show(await asyncio.to_thread(table_reply, arena))
                await store.note_posted(services.database, key)
                return None
    text = f"{bar(arena)}\nThe games go on, also after a restart, and I will post the table here."
    return Reply(text, rows=((Button("See how it stands", Standings(key, 0)),),))


async def play_on(services: Services, post: Post) -> None:
    """The chore: go on with those that nobody is playing, and post the tables of those that end."""

    async def one(key: str) -> None:
        database = services.database
        with suppress(RefusalError), services.under_way.track(user_id=0):  # stopped, or a fault
            async with claim(database, arenas, key, services.now) as is_ours:
                if not is_ours or (arena := await store.load(database, key)).is_posted:
                    return
                await _play(services, arena, _TURN_SECONDS)
                if not (arena := await store.load(database, key)).unplayed:
                    reply = await asyncio.to_thread(table_reply, arena)
                    if await post(arena.channel_id, 0, reply, key):
                        await store.note_posted(database, key)

    await asyncio.gather(*map(one, (await store.unposted(services.database))[:_AT_ONCE]))


async def _play(
    services: Services, arena: Arena, seconds: float, progress: Progress | None = None
) -> None:
    """Each job's games are stored before the next, so that a restart loses only seconds."""
    database, waiting = services.database, deque(arena.unplayed)
    code = await code_of(database, (p.submission for p in arena.players.values() if p.submission))
    players: dict[int, str | Bot] = {
        number: Bot(player.level) if player.level else code.get(player.submission or 0, "")
        for number, player in arena.players.items()
    }
    started = reported = time.monotonic()
    played = len(arena.results)

    async def work() -> None:
        nonlocal waiting, reported, played
        while (
            waiting and time.monotonic() - started < seconds and not services.under_way.is_stopping
        ):
            pairs = [waiting.popleft() for _ in range(min(_GAMES_A_JOB, len(waiting)))]
            seated = {number: players[number] for pair in pairs for number in pair}
            games = await services.sandbox.play_games(seated, pairs, arena.id)
            present = await store.record(database, arena.id, games)
            left = (*pairs[len(games) :], *waiting)
            waiting = deque(pair for pair in left if present.issuperset(pair))
            played += len(games)
            if progress and time.monotonic() - reported > pace.REPORT_EVERY:
                reported = time.monotonic()
                await progress(bar(arena, played))

    await pace.side_by_side(work)
