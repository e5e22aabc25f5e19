"""Events in the database. One transaction holds a change, its ratings and its timers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields, replace
from typing import Any, Literal, NamedTuple

from sqlalchemy import (
    Row,
    delete,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.services import Services
from bot.chat.timers import FIRST_WAIT, schedule
from bot.core.errors import RefusalError
from bot.features.club.standings import KEPT_DAYS
from bot.features.events import games
from bot.features.events.event import Departure, Entrant, Event, Pairing
from bot.features.events.tables import event_matches, event_players, events
from bot.features.kinds.registry import KINDS
from bot.features.play.store import EVENT
from bot.storage.database import Database
from bot.storage.schema import DAY
from bot.storage.serializer import from_json, to_json
from games.tournaments import Pair

NOTICE = "event notice"
MOST_OPEN = 10
GONE = f"This event was cancelled, or has expired. I keep an event for {KEPT_DAYS} days."

_PAIRING = [event_matches.c[each.name] for each in fields(Pairing)]
_PLAIN = [each.name for each in fields(Event) if each.name in events.c]


class Notice(NamedTuple):
    """A post that a change calls for. The same one is posted only once."""

    about: Literal["paired", "reminder", "late", "reported", "disputed", "ruled", "won"]
    event_id: str
    version: int
    """The event's version that has paired, decided or ended."""
    seeds: tuple[int, ...] = ()
    """The two of its match and then any reporter, or the event's winner."""
    day: int = 0
    """So that a report can ping once a day, however often it is taken back."""


async def create(services: Services, event: Event) -> None:
    """Store a new event. Raises `RefusalError` if its server has too many."""
    now, guild_id = services.now(), event.guild_id
    count = select(func.count()).select_from(events)
    count = count.filter_by(guild_id=guild_id, is_cancelled=False, announced=None)
    async with services.database.begin(owner=guild_id) as connection:
        if (await connection.execute(count)).scalar_one() >= MOST_OPEN:
            raise RefusalError(
                f"This server has {MOST_OPEN} open events, which is the limit. "
                "To finish or cancel one, use `/club results`."
            )
        await connection.execute(insert(events), _row(event, now))
        # The command tries first.
        await _schedule(connection, event, EVENT, event.id, now + FIRST_WAIT)


async def load(database: Database, guild_id: int, key: str) -> Event | None:
    """Read one of a server's events, also a cancelled one."""
    async with database.report() as connection:
        return await _load(connection, guild_id, key)


async def change(
    services: Services, guild_id: int, key: str, make: Callable[[Event], Event] = lambda same: same
) -> Event:
    """Bring an event up to date with its games and the time, change it, and store what follows.

    Raises `RefusalError` if it is gone or cancelled, and whatever `make` raises.
    """
    database, now = services.database, services.now()

    async def step(connection: AsyncConnection, before: Event, changed: Event) -> Event:
        if (after := changed.caught_up(now)) == before:
            return before
        return await _save(database, connection, before, after, now)

    async def write(connection: AsyncConnection) -> Event:
        event = await _load(connection, guild_id, key)
        if event is None or event.is_cancelled:
            raise RefusalError(GONE)
        event = await step(connection, event, await games.take_results(connection, event))
        event = await step(connection, event, make(event))
        await games.release(connection, event, now)
        return event

    return await database.transact(write, owner=guild_id)


async def _load(connection: AsyncConnection, guild_id: int, key: str) -> Event | None:
    query = select(events).filter_by(id=key, guild_id=guild_id)
    if not (row := (await connection.execute(query)).mappings().first()):
        return None
    players = await connection.execute(select(event_players).filter_by(event_id=key))
    pair = (event_matches.c.first, event_matches.c.second)
    matches = await connection.execute(select(*pair, *_PAIRING).filter_by(event_id=key))
    values = {name: row[name] for name in _PLAIN}
    values |= {
        "kind": KINDS[row["kind"]],
        "departed": from_json(row["departed"], dict[int, Departure]),
    }
    return Event(
        **values,
        players={own.seed: Entrant(own.user_id, own.user_name) for own in players},
        pairings={(first, second): Pairing(*rest) for first, second, *rest in matches},
    )


def _row(event: Event, now: int) -> dict[str, Any]:
    return {name: getattr(event, name) for name in _PLAIN} | {
        "kind": event.kind.name,
        "departed": to_json(event.departed),
        "changed_at": now,
    }


async def _save(
    database: Database, connection: AsyncConnection, before: Event, after: Event, now: int
) -> Event:
    event, key = replace(after, version=before.version + 1), {"event_id": before.id}
    row = _row(event, now)
    del row["organiser_id"]  # who may be deleting their data just now
    await connection.execute(update(events).filter_by(id=event.id).values(row))
    if gone := [seed for seed, own in before.players.items() if event.players.get(seed) != own]:
        own_rows = delete(event_players).filter_by(**key)
        await connection.execute(own_rows.where(event_players.c.seed.in_(gone)))
    for seed, own in event.players.items():
        if before.players.get(seed) != own:
            await connection.execute(insert(event_players), key | {"seed": seed} | own._asdict())
    changed = [pair for pair, new in event.pairings.items() if new != before.pairing(pair)]
    rated = dict(event.pairings)
    for pair in changed:
        new = await games.rate(database, connection, event, pair, before.pairing(pair), now)
        match = key | {"first": pair[0], "second": pair[1]} | vars(new)
        await connection.execute(database.upsert(event_matches), match)
        rated[pair] = new
    await _schedule(connection, event, EVENT, event.id, now)
    for notice, due_at in dict(_notices(before, event, changed, now)).items():
        await _schedule(connection, event, NOTICE, to_json(notice), due_at)
    return replace(event, pairings=rated)


def _notices(
    before: Event, event: Event, changed: Sequence[Pair], now: int
) -> Iterator[tuple[Notice, int]]:
    """List the posts that a change calls for, each with its time."""
    key, version = event.id, event.version
    for pair in changed:
        old, new = before.pairing(pair), event.pairings[pair]
        if new.decided_in == version:
            yield Notice("ruled", key, version, pair), now - 1  # before the pairings that follow
        if new.due_at and new.paired_in == version:
            yield Notice("paired", key, version), now
            yield Notice("reminder", key, version), new.due_at - min(DAY, event.days * DAY // 2)
            yield Notice("late", key, version), new.due_at
        is_news = (new.reporter, new.is_disputed) != (old.reporter, old.is_disputed)
        if new.reporter is not None and is_news:
            about: Literal["disputed", "reported"] = "disputed" if new.is_disputed else "reported"
            yield Notice(about, key, new.paired_in, (*pair, new.reporter), now // DAY), now
    if event.announced is not None and event.announced != before.announced:
        yield Notice("won", key, version, (event.announced,)), now


async def _schedule(
    connection: AsyncConnection, event: Event, kind: str, key: str, due_at: int
) -> None:
    await schedule(
        connection, kind, key, due_at, guild_id=event.guild_id, owner_id=event.organiser_id
    )


async def note_message(database: Database, event: Event, **values: object) -> None:
    """Store what has become of an event's message, unless it has been moved meanwhile."""
    unmoved = update(events).filter_by(id=event.id, post_key=event.post_key)
    await database.write(unmoved.values(values), owner=event.guild_id)


async def latest(database: Database, guild_id: int, limit: int) -> Sequence[Row[Any]]:
    """List a server's events: the open ones, and then those that ended last."""
    query = select(events).filter_by(guild_id=guild_id, is_cancelled=False)
    query = query.order_by(events.c.announced.is_not(None), events.c.changed_at.desc(), events.c.id)
    return (await database.fetch(query.limit(limit))).all()


async def match_rated_as(connection: AsyncConnection, rated_id: str) -> tuple[str, Pair] | None:
    """Find the event and the match whose result a rated game is, unless that is cancelled."""
    query = select(event_matches).filter_by(rated_id=rated_id)
    row = (await connection.execute(query.join(events).filter_by(is_cancelled=False))).first()
    return (row.event_id, (row.first, row.second)) if row else None
