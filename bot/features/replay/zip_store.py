"""Zips of matches in the database, each with the timer that reviews it."""

from asyncio import to_thread
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy import BigInteger, Boolean, Column, Table, Text, delete, insert, select, update

from bot.chat.request import Request
from bot.chat.timers import schedule
from bot.core.errors import RefusalError
from bot.features.replay.profile import Side, name_id
from bot.features.replay.store import KEPT_DAYS
from bot.storage.database import Database
from bot.storage.schema import Personal, after_days, metadata, new_key
from bot.storage.serializer import Stored
from games.backgammon.match.performance import MatchFigures

TIMER = "zip review"
MOST_KEPT = 20  # for one person
_TO_SHOW = 10  # seconds for which the timer waits for `note_message`
_GONE = f"This zip has expired. I keep zips for {KEPT_DAYS} days. Send it to `/replay` again."

zips = Table(
    "zips",
    metadata,
    Column("id", Text, primary_key=True),
    Column("user_id", BigInteger, nullable=False, index=True),
    Column("created_at", BigInteger, nullable=False, index=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger),  # empty until its progress is shown
    Column("may_ping", Boolean, nullable=False),
    Column("is_done", Boolean, nullable=False),
    Column("contents", Text, nullable=False),
)

PERSONAL = (
    Personal(
        "zip",
        f"its files' names and its players' figures, for {KEPT_DAYS} days",
        zips.c.user_id,
    ),
)
EXPIRY = (after_days(KEPT_DAYS, zips.c.created_at),)


@dataclass
class Entry:
    """A file of a zip. A match waits until it has `figures`, or a `fault` that leaves it out."""

    path: str
    fault: str = ""
    replay_id: str = ""
    played_at: int | None = None
    figures: MatchFigures | None = None


@dataclass
class Contents(Stored):
    """A zip's files, and how far their reviews have got."""

    entries: list[Entry] = field(default_factory=list)

    @property
    def waiting(self) -> list[Entry]:
        """The matches that are still to be reviewed."""
        return [each for each in self.entries if not (each.figures or each.fault)]

    @property
    def left_out(self) -> list[Entry]:
        """The files that are not in the figures."""
        return [each for each in self.entries if each.fault]

    @property
    def reviewed(self) -> list[tuple[Entry, MatchFigures]]:
        """The matches that are done."""
        return [(each, each.figures) for each in self.entries if each.figures]

    @property
    def players(self) -> dict[str, list[Side]]:
        """Each player's matches, by `name_id`, and the one with the most first.

        A match is left out if both sides have the same name.
        """
        found: dict[str, list[Side]] = {}
        for entry, figures in self.reviewed:
            sides = [Side(figures, seat, entry.replay_id, entry.played_at) for seat in (0, 1)]
            for side in sides:
                if len({name_id(s.name) for s in sides}) == 2:
                    found.setdefault(name_id(side.name), []).append(side)
        return dict(sorted(found.items(), key=lambda item: -len(item[1])))


@dataclass(frozen=True)
class Zip:
    """A row of `zips`."""

    id: str
    user_id: int
    created_at: int
    channel_id: int
    message_id: int | None
    may_ping: bool
    is_done: bool
    contents: Contents


async def check_none_under_way(request: Request) -> None:
    """Check that the caller's earlier zips are done, or raise `RefusalError`."""
    waiting = select(zips.c.id).filter_by(user_id=request.user_id, is_done=False)
    if await request.database.scalar(waiting):
        raise RefusalError(
            "I am still reviewing your earlier zip. Send this one after that. `/games` shows how "
            "far I am."
        )


async def create(request: Request, entries: Sequence[Entry]) -> Zip:
    """Store a zip and start its review. The caller's oldest ones make room."""
    user_id, now = request.user_id, request.services.now()
    may_ping = bool(request.guild_id and not request.why_no_posts)
    contents = Contents(list(entries))
    new = Zip(new_key(), user_id, now, request.channel_id, None, may_ping, False, contents)
    own = select(zips.c.id).filter_by(user_id=user_id).order_by(zips.c.created_at.desc())
    async with request.database.begin(owner=user_id) as connection:
        await connection.execute(delete(zips).where(zips.c.id.in_(own.offset(MOST_KEPT - 1))))
        await connection.execute(insert(zips), vars(new) | {"contents": contents.dump()})
        # With no server, it waits for no other member's zip, and outlasts the bot's removal.
        await schedule(connection, TIMER, new.id, now + _TO_SHOW, guild_id=0, owner_id=user_id)
    return new


async def note_message(request: Request, key: str, message_id: int) -> None:
    """Store which message shows a zip, and start the timer that keeps it up to date."""
    user_id, now = request.user_id, request.services.now()
    async with request.database.begin(owner=user_id) as connection:
        noted = update(zips).filter_by(id=key).values(message_id=message_id)
        if (await connection.execute(noted)).rowcount:
            await schedule(connection, TIMER, key, now, guild_id=0, owner_id=user_id)


async def save(database: Database, key: str, contents: Contents) -> bool:
    """Store how far a zip has got. Returns false if it is gone."""
    changes = {"contents": contents.dump(), "is_done": not contents.waiting}
    return bool(await database.write(update(zips).filter_by(id=key).values(changes)))


async def stop(database: Database, key: str) -> bool:
    """Delete a zip that is under way, which ends its timer. Returns false if it is done."""
    return bool(await database.write(delete(zips).filter_by(id=key, is_done=False)))


async def find(database: Database, key: str) -> Zip | None:
    """Load a zip, unless it is gone."""
    row = (await database.fetch(select(zips).filter_by(id=key))).first()
    if row is None:
        return None
    return replace(Zip(*row), contents=await to_thread(Contents.load, row.contents))


async def load(database: Database, key: str) -> Zip:
    """Load a zip. Raises `RefusalError` if it is gone."""
    if not (found := await find(database, key)):
        raise RefusalError(_GONE)
    return found


async def keys_of(database: Database, user_id: int) -> list[str]:
    """List somebody's zips, the latest first."""
    own = select(zips.c.id).filter_by(user_id=user_id)
    rows = await database.fetch(own.order_by(zips.c.is_done, zips.c.created_at.desc()))
    return list(rows.scalars())
