"""A person's profile in the database: the matches that count for their PR, and their names."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Double,
    Integer,
    Table,
    Text,
    delete,
    func,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.services import Services
from bot.features.replay.store import Replay, replay_players, replays
from bot.storage.database import Database
from bot.storage.schema import Personal, after_days, key_for, metadata
from bot.storage.serializer import to_json
from games.backgammon.match.performance import MatchFigures, Tally, total
from games.backgammon.match.players import folded, is_stand_in

KEPT_DAYS = 730

# A match that its person has removed keeps its row, so that no review counts it again by itself.
matches = Table(
    "profile_matches",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("id", Text, primary_key=True),  # its `Identity.key`
    Column("counted_at", BigInteger, nullable=False, index=True),
    Column("played_at", BigInteger, nullable=False),
    Column("replay_id", Text, nullable=False),  # which expires long before
    Column("game_id", Text),
    Column("length", Integer, nullable=False),
    Column("plays", Integer, nullable=False),
    Column("starts", Boolean, nullable=False),
    Column("name_id", Text, nullable=False),
    Column("opponent", Text, nullable=False),  # empty for a game here, whose seats have the name
    Column("decisions", Integer, nullable=False),
    Column("cost", Double, nullable=False),
    Column("tallies", Text),  # empty once it is removed
)

names = Table(
    "profile_names",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("used_at", BigInteger, nullable=False, index=True),
)

PERSONAL = (
    Personal(
        "PR record",
        f"one match's date, your opponent's name and your figures, for {KEPT_DAYS} days",
        matches.c.user_id,
    ),
    Personal(
        "player name",
        f"what files call you, for {KEPT_DAYS} days after its last match",
        names.c.user_id,
    ),
)
EXPIRY = (after_days(KEPT_DAYS, matches.c.counted_at), after_days(KEPT_DAYS, names.c.used_at))
_REMOVED = {
    **dict.fromkeys(("tallies", "game_id"), None),
    **dict.fromkeys(("played_at", "length", "plays", "decisions", "cost"), 0),
    **dict.fromkeys(("replay_id", "name_id", "opponent"), ""),
}


class Side(NamedTuple):
    """One player's side of a reviewed match. `played_at` and `game_id` are its replay's."""

    figures: MatchFigures
    seat: int
    replay_id: str
    played_at: int | None
    game_id: str | None = None

    @classmethod
    def of(cls, replay: Replay, figures: MatchFigures, seat: int) -> "Side":
        """Take a seat of a replay's match."""
        return cls(figures, seat, replay.id, replay.played_at, replay.game_id)

    @property
    def name(self) -> str:
        """The player's name in the file."""
        return self.figures.players[self.seat].name

    @property
    def other(self) -> "Side":
        """The opponent's side."""
        return self._replace(seat=1 - self.seat)


def name_id(name: str) -> str:
    """Make the key of a player's name, which is the same in any case."""
    return key_for(folded(name))


def counting_for(user_id: int) -> ColumnElement[bool]:
    """Build the condition for the matches that count for somebody."""
    return (matches.c.user_id == user_id) & matches.c.tallies.is_not(None)


async def count_reviewed(services: Services, replay: Replay, figures: MatchFigures) -> None:
    """Count a match for those who played it here, or for its sender if I recognise their name."""
    database = services.database
    linked = select(replay_players.c.user_id).filter_by(replay_id=replay.id)
    sender = select(replays.c.user_id).filter_by(id=replay.id, is_upload=True)
    for user_id in (await database.fetch(linked.union(sender))).scalars():
        async with database.begin(owner=user_id) as connection:
            # Asked again in the transaction, since they may be deleting their data.
            seat = await _own_seat(connection, user_id, replay, figures)
            if seat is not None:
                side = Side.of(replay, figures, seat)
                await _count(services, connection, user_id, side, is_claimed=False)


async def _own_seat(
    connection: AsyncConnection, user_id: int, replay: Replay, figures: MatchFigures
) -> int | None:
    if replay.game_id:
        own = select(replay_players.c.seat).filter_by(replay_id=replay.id, user_id=user_id)
        return (await connection.scalars(own)).first()
    known = set(await connection.scalars(select(names.c.id).filter_by(user_id=user_id)))
    seats = [seat for seat, each in enumerate(figures.players) if name_id(each.name) in known]
    return seats[0] if len(seats) == 1 else None


async def claim(services: Services, user_id: int, sides: Sequence[Side]) -> None:
    """Count these sides for somebody, in place of the other sides, and learn their name."""
    database, now = services.database, services.now()
    async with database.begin(owner=user_id) as connection:
        before = await _names_in(connection, user_id, [each.figures.identity.key for each in sides])
        for side in sides:
            await _count(services, connection, user_id, side, is_claimed=True)
            if not is_stand_in(side.name):
                row = {"user_id": user_id, "id": name_id(side.name), "name": side.name}
                await connection.execute(database.upsert(names), row | {"used_at": now})
        await _forget_unused(connection, user_id, before)


async def _count(
    services: Services, connection: AsyncConnection, user_id: int, side: Side, *, is_claimed: bool
) -> None:
    """Write a match's one row. A longer record of the same side takes the place of a shorter."""
    (key, plays), own, now = side.figures.identity, side.figures.players[side.seat], services.now()
    which = {"user_id": user_id, "id": key}
    old = (await connection.execute(select(matches).filter_by(**which))).first()
    is_counted = old is not None and old.tallies is not None and old.starts == own.starts
    if old and not (is_counted or is_claimed):
        return
    whole = total([own.tallies])
    row: dict[str, Any] = {
        "counted_at": now,
        "played_at": side.played_at or (old and old.played_at) or now,
        "replay_id": side.replay_id,
        "game_id": side.game_id,
        "length": side.figures.length,
        "plays": plays,
        "starts": own.starts,
        "name_id": name_id(own.name),
        "opponent": "" if side.game_id else side.other.name,
        "decisions": whole.decisions,
        "cost": whole.cost,
        "tallies": to_json(own.tallies),
    }
    if old and is_counted and plays <= old.plays:
        row = old._asdict() | {"played_at": row["played_at"]}
        if plays == old.plays:
            row["replay_id"] = side.replay_id
    await connection.execute(services.database.upsert(matches), row | which)
    used = update(names).filter_by(user_id=user_id, id=name_id(own.name))
    await connection.execute(used.values(used_at=now))


async def remove(database: Database, user_id: int, keys: Collection[str]) -> None:
    """Stop counting some matches. A name that has no match left is no longer recognised."""
    async with database.begin(owner=user_id) as connection:
        before = await _names_in(connection, user_id, keys)
        chosen = update(matches).where(counting_for(user_id), matches.c.id.in_(keys))
        await connection.execute(chosen.values(_REMOVED))
        await _forget_unused(connection, user_id, before)


async def _names_in(connection: AsyncConnection, user_id: int, keys: Collection[str]) -> list[str]:
    query = select(matches.c.name_id).where(counting_for(user_id), matches.c.id.in_(keys))
    return list(await connection.scalars(query))


async def _forget_unused(connection: AsyncConnection, user_id: int, among: Sequence[str]) -> None:
    in_use = select(matches.c.name_id).where(counting_for(user_id))
    unused = delete(names).filter_by(user_id=user_id).where(names.c.id.not_in(in_use))
    await connection.execute(unused.where(names.c.id.in_(among)))


async def forget(database: Database, user_id: int, key: str, *, with_matches: bool) -> None:
    """Stop recognising a name, and perhaps delete what files have counted under it."""
    changes = [delete(names).filter_by(user_id=user_id, id=key)]
    if with_matches:
        changes.append(delete(matches).filter_by(user_id=user_id, name_id=key, game_id=None))
    await database.write(*changes, owner=user_id)


class KnownName(NamedTuple):
    """A name that is recognised, and how many matches from files count under it."""

    id: str
    name: str
    matches: int


async def known_names(database: Database, user_id: int) -> list[KnownName]:
    """List the names that are recognised in somebody's uploads."""
    under_it = select(func.count()).where(
        counting_for(user_id), matches.c.name_id == names.c.id, matches.c.game_id.is_(None)
    )
    query = select(names.c.id, names.c.name, under_it.scalar_subquery())
    rows = await database.fetch(query.where(names.c.user_id == user_id).order_by(names.c.name))
    return [KnownName(*row) for row in rows]


async def is_known(database: Database, user_id: int, name: str) -> bool:
    """Tell whether a name is recognised in somebody's uploads."""
    own = select(names.c.id).filter_by(user_id=user_id, id=name_id(name))
    return bool(await database.scalar(own))


async def counted_among(database: Database, user_id: int, sides: Sequence[Side]) -> list[Side]:
    """Pick the sides that count for somebody."""
    keys = [side.figures.identity.key for side in sides]
    query = select(matches.c.id, matches.c.starts).where(counting_for(user_id))
    own = set(map(tuple, await database.fetch(query.where(matches.c.id.in_(keys)))))
    return [s for s in sides if (s.figures.identity.key, s.figures.players[s.seat].starts) in own]


async def overall(database: Database, user_id: int) -> tuple[int, float | None]:
    """Count somebody's matches, and give the PR over them all."""
    query = select(func.count(), func.sum(matches.c.decisions), func.sum(matches.c.cost))
    count, decisions, cost = (await database.fetch(query.where(counting_for(user_id)))).one()
    return count, Tally(decisions or 0, cost=cost or 0).pr
