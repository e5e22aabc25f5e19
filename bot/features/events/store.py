"""Events in the database. One transaction holds a change, its ratings and its timers."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields, replace
from typing import Any, Literal, NamedTuple

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Integer,
    Row,
    Table,
    Text,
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
from bot.features.club.ratings import Member, Result, rated_games, record_game
from bot.features.club.standings import KEPT_DAYS
from bot.features.events import games
from bot.features.events.event import Entrant, Event, Pairing
from bot.features.events.games import OUTCOMES
from bot.features.kinds.registry import KINDS
from bot.features.play.store import EVENT
from bot.storage.database import Database
from bot.storage.schema import DAY, Personal, after_days, metadata
from games.tournaments import Pair

NOTICE = "event notice"
MOST_OPEN = 10
GONE = f"This event was cancelled, or has expired. I keep an event for {KEPT_DAYS} days."

events = Table(
    "events",
    metadata,
    Column("id", Text, primary_key=True),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger),
    Column("post_key", Text, nullable=False),
    Column("organiser_id", BigInteger, index=True),
    Column("name", Text, nullable=False),
    Column("format", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("points", Integer, nullable=False),
    Column("days", Integer, nullable=False),
    Column("version", Integer, nullable=False),
    Column("size", Integer, nullable=False),
    Column("round", Integer, nullable=False),
    Column("round_ends_at", BigInteger, nullable=False),
    Column("withdrawn", Text, nullable=False),  # a JSON list of seeds
    Column("is_cancelled", Boolean, nullable=False),
    Column("announced", Integer),
    Column("changed_at", BigInteger, nullable=False, index=True),
)

event_players = Table(
    "event_players",
    metadata,
    Column("event_id", Text, ForeignKey("events.id", ondelete="CASCADE"), primary_key=True),
    Column("seed", Integer, primary_key=True),
    Column("user_id", BigInteger, nullable=False, index=True),
    Column("user_name", Text, nullable=False),
)

# A `Pairing`. It names its players only by their seeds.
event_matches = Table(
    "event_matches",
    metadata,
    Column("event_id", Text, ForeignKey("events.id", ondelete="CASCADE"), primary_key=True),
    Column("first", Integer, primary_key=True),
    Column("second", Integer, primary_key=True),
    Column("due_at", BigInteger),
    Column("paired_in", Integer, nullable=False),
    Column("winner", Text),
    Column("is_walkover", Boolean, nullable=False),
    Column("reported", Text),
    Column("reporter", Integer),
    Column("is_disputed", Boolean, nullable=False),
    Column("score", Text),
    Column("replay_id", Text),
    Column("game_id", Text),
    Column("rated_id", Text, index=True),
    Column("decided_in", Integer, nullable=False),
)
_PAIRING = [event_matches.c[each.name] for each in fields(Pairing)]
_PLAIN = [each.name for each in fields(Event) if each.name in events.c]


async def _leave_events(connection: AsyncConnection, user_id: int, now: int) -> None:
    """Have the events go on without a player, and take the name off their messages."""
    own = select(events.c.id, events.c.guild_id).join(event_players).filter_by(user_id=user_id)
    for key, guild_id in (await connection.execute(own)).all():
        await schedule(connection, EVENT, key, now, guild_id=guild_id)


async def _disown(connection: AsyncConnection, user_id: int, _: int) -> None:
    own = update(events).filter_by(organiser_id=user_id)
    await connection.execute(own.values(organiser_id=None))


PERSONAL = (
    Personal(
        "event sign-up",
        f"your display name and your matches, for {KEPT_DAYS} days after the event's last change",
        event_players.c.user_id,
        details=select(event_matches).join(
            event_players,
            (event_players.c.event_id == event_matches.c.event_id)
            & event_players.c.seed.in_([event_matches.c.first, event_matches.c.second]),
        ),
        before_deleting=_leave_events,
    ),
    Personal(
        "organised event",
        "your ID, so that I can call you to a dispute or a late match",
        events.c.organiser_id,
        before_deleting=_disown,
    ),
)
EXPIRY = (after_days(KEPT_DAYS, events.c.changed_at),)


class Notice(NamedTuple):
    """A post that a change calls for. The same one is posted only once."""

    about: Literal["paired", "reminder", "late", "reported", "disputed", "ruled", "won"]
    event_id: str
    version: int
    """The event's version that has paired, decided or ended."""
    seeds: tuple[int, ...] = ()
    """The two of its match and then any reporter, or the event's winner."""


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
        await _schedule(
            connection, event, EVENT, event.id, now + FIRST_WAIT
        )  # the command is first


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
        await games.release_others(connection, event, now)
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
    values |= {"kind": KINDS[row["kind"]], "withdrawn": frozenset(json.loads(row["withdrawn"]))}
    return Event(
        **values,
        players={own.seed: Entrant(own.user_id, own.user_name) for own in players},
        pairings={(first, second): Pairing(*rest) for first, second, *rest in matches},
    )


def _row(event: Event, now: int) -> dict[str, Any]:
    return {name: getattr(event, name) for name in _PLAIN} | {
        "kind": event.kind.name,
        "withdrawn": json.dumps(sorted(event.withdrawn)),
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
    for pair in changed:
        match = key | {"first": pair[0], "second": pair[1]} | vars(event.pairings[pair])
        await connection.execute(database.upsert(event_matches), match)
        await _rate(database, connection, event, pair, before.pairing(pair), now)
    await _schedule(connection, event, EVENT, event.id, now)
    for notice, due_at in dict(_notices(before, event, changed, now)).items():
        await _schedule(connection, event, NOTICE, json.dumps(notice), due_at)
    return event


async def _rate(
    database: Database,
    connection: AsyncConnection,
    event: Event,
    pair: Pair,
    old: Pairing,
    now: int,
) -> None:
    """Make the ratings follow a match's change."""
    new = event.pairings[pair]
    if old.rated_id and old.rated_id != new.rated_id:
        await games.correct(connection, old.rated_id, "neither")
        await connection.execute(delete(rated_games).filter_by(id=old.rated_id))
    if not (new.rated_id and new.winner):
        return
    if new.rated_id == old.rated_id:
        await games.correct(connection, new.rated_id, new.winner)
    elif new.rated_id != new.game_id and set(pair) <= set(event.players):
        outcomes = zip(pair, OUTCOMES[new.winner], strict=True)
        members = [Member(*event.players[seed], outcome) for seed, outcome in outcomes]
        result = Result(new.rated_id, event.guild_id, event.kind, event.points, members)
        await record_game(database, connection, result, now)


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
        if new.reporter is not None and (new.reporter, new.is_disputed) != (
            old.reporter,
            old.is_disputed,
        ):
            about: Literal["disputed", "reported"] = "disputed" if new.is_disputed else "reported"
            yield Notice(about, key, new.paired_in, (*pair, new.reporter)), now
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
