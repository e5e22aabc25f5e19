"""A player's games and figures in the database."""

from asyncio import to_thread
from collections import Counter
from datetime import UTC, date, datetime
from typing import Any, NamedTuple

from sqlalchemy import Row, Select, Subquery, false, func, null, select

from bot.chat.services import Services
from bot.features.club.ratings import VOID, rated_games
from bot.features.club.standings import HAS_GAMES, STILL_HOLDS, ratings, rounded
from bot.features.play.game import KEPT_DAYS, Game
from bot.features.play.store import WITH_SEATS, game_from, games, seats
from bot.features.replay.profile import counting_for, matches
from bot.storage.database import Database
from bot.storage.schema import DAY
from bot.storage.serializer import from_json
from games.backgammon.match.performance import Area, Tallies, Tally

RESULTS = ("won", "lost", "drawn")
_ENDED_AT = games.c.expires_at - KEPT_DAYS * DAY
_IN_RECORD = ~games.c.tutor & games.c.set_up.is_(None) & seats.c.result.in_(RESULTS)
_OTHER = seats.alias("other")
_WITH_OPPONENT = seats.join(games).outerjoin(
    _OTHER, (_OTHER.c.game_id == seats.c.game_id) & (_OTHER.c.seat != seats.c.seat)
)
_OPPONENT = (_OTHER.c.user_name, games.c.level)


def _opponent(name: str | None, level: str | None) -> str:
    return name or (f"the {level} bot" if level else "a former player")


async def open_games(services: Services, user_id: int, limit: int) -> list[Game]:
    """List somebody's open games, with challenges last so that they cannot hide the others."""
    own = select(seats.c.game_id).filter_by(user_id=user_id, result=None)
    query = WITH_SEATS.where(games.c.id.in_(own), games.c.expires_at > services.now())
    rows = await services.database.fetch(
        query.order_by(games.c.state.is_(None), games.c.created_at)
    )
    by_game: dict[str, list[Row[Any]]] = {}
    for row in rows:
        by_game.setdefault(row.id, []).append(row)
    return [game_from(rows) for rows in list(by_game.values())[:limit]]


def _record(user_id: int, now: int) -> Subquery:
    """Select somebody's results: of games here, and of an event's matches from elsewhere."""
    columns = (games.c.kind, _OTHER.c.user_id, *_OPPONENT, seats.c.result, _ENDED_AT.label("at"))
    own, other = rated_games, rated_games.alias("opponent")
    both = own.outerjoin(other, (other.c.id == own.c.id) & (other.c.seat != own.c.seat))
    names = (other.c.user_id, other.c.user_name, null())
    elsewhere = select(own.c.kind, *names, own.c.outcome, own.c.played_at).select_from(both)
    elsewhere = elsewhere.where(
        own.c.user_id == user_id,
        own.c.outcome.in_(RESULTS),
        own.c.played_at > now - KEPT_DAYS * DAY,
        ~select(games.c.id).where(games.c.id == own.c.id).exists(),
    )
    return _finished(user_id, *columns).where(_IN_RECORD).union_all(elsewhere).subquery()


async def results(services: Services, user_id: int) -> dict[tuple[str, str], int]:
    """Count how often each kind of game was won, lost or drawn, unaided and from the start."""
    groups = _record(user_id, services.now()).c["kind", "result"]
    rows = await services.database.fetch(select(*groups, func.count()).group_by(*groups))
    return {(kind, result): count for kind, result, count in rows}


class Finished(NamedTuple):
    """A game that is over. Its `result` is the reader's, and may be `void`."""

    id: str
    kind: str
    points: int
    result: str
    ended_at: int
    opponent: str


def _finished(user_id: int, *columns: Any) -> Select[*tuple[Any, ...]]:
    own = select(*columns).select_from(_WITH_OPPONENT).where(seats.c.user_id == user_id)
    return own.where(seats.c.result.in_((*RESULTS, VOID)))


async def count_finished(database: Database, user_id: int) -> int:
    """Count somebody's finished games."""
    count: int = await database.scalar(_finished(user_id, func.count()))
    return count


async def finished(database: Database, user_id: int, skipped: int, limit: int) -> list[Finished]:
    """List some of somebody's finished games, the latest first."""
    columns = (games.c.id, games.c.kind, games.c.points, seats.c.result, _ENDED_AT, *_OPPONENT)
    query = _finished(user_id, *columns).order_by(games.c.expires_at.desc(), games.c.id)
    rows = await database.fetch(query.offset(skipped).limit(limit))
    return [Finished._make([*row[:-2], _opponent(*row[-2:])]) for row in rows]


async def ended_at(database: Database, key: str) -> int:
    """Give the time at which a finished game has ended."""
    seconds: int = await database.scalar(select(_ENDED_AT).where(games.c.id == key))
    return seconds


def people_in(game: Game) -> Select[int, int]:
    """Build the query for the IDs and seats of those for whose PR a game counts."""
    query = select(seats.c.user_id, seats.c.seat).join(games).where(games.c.id == game.id)
    query = query.where(false() if game.has_takebacks else _IN_RECORD)
    return query.with_for_update(read=True, of=seats)  # so that no deletion passes it unseen


class HeadToHead(NamedTuple):
    """Somebody's results in one kind of game against one opponent."""

    kind: str
    opponent: str
    results: Counter[str]


async def head_to_head(services: Services, user_id: int) -> list[HeadToHead]:
    """List somebody's opponents under their latest names: by kind, the most frequent first."""
    *groups, ended = _record(user_id, services.now()).c
    query = select(*groups, func.count()).group_by(*groups)
    rows = await services.database.fetch(query.order_by(func.max(ended).desc()))
    found: dict[tuple[object, ...], HeadToHead] = {}
    for kind, other, name, level, result, count in rows:
        new = HeadToHead(kind, _opponent(name, level), Counter())
        found.setdefault((kind, other, level), new).results[result] += count
    return sorted(found.values(), key=lambda each: (each.kind, -each.results.total()))


class Rating(NamedTuple):
    """Somebody's present rating in one server and kind of game."""

    guild_id: int
    kind: str
    rating: int
    played_at: int


async def ratings_of(database: Database, user_id: int) -> list[Rating]:
    """List somebody's ratings, the latest to change first."""
    column = ratings.c
    query = select(column.guild_id, column.kind, rounded(column.rating), column.played_at)
    query = query.filter_by(user_id=user_id, until=STILL_HOLDS).order_by(column.played_at.desc())
    return [Rating(*row) for row in await database.fetch(query.where(HAS_GAMES))]


class Counted(NamedTuple):
    """A match that counts for somebody's PR."""

    id: str
    day: date
    length: int
    opponent: str
    tallies: Tallies
    replay_id: str


async def counted_matches(database: Database, user_id: int) -> list[Counted]:
    """List the matches that count for somebody's PR, the earliest first."""
    is_own_seat = (seats.c.game_id == matches.c.game_id) & (seats.c.user_id == user_id)
    is_other = (_OTHER.c.game_id == seats.c.game_id) & (_OTHER.c.seat != seats.c.seat)
    source = matches.outerjoin(seats, is_own_seat).outerjoin(_OTHER, is_other)
    source = source.outerjoin(games, games.c.id == seats.c.game_id)
    query = (
        select(matches, seats.c.seat, *_OPPONENT).select_from(source).where(counting_for(user_id))
    )
    order = (matches.c.played_at, matches.c.counted_at, matches.c.id)
    rows = (await database.fetch(query.order_by(*order))).all()
    return await to_thread(lambda: list(map(_counted, rows)))


def _counted(row: Row[*tuple[Any, ...]]) -> Counted:
    day = datetime.fromtimestamp(row.played_at, UTC).date()
    tallies = from_json(row.tallies, dict[Area, Tally])
    opponent = row.opponent or "a player here"  # whose game has expired
    if row.seat is not None:
        opponent = _opponent(row.user_name, row.level)
    return Counted(row.id, day, row.length, opponent, tallies, row.replay_id)
