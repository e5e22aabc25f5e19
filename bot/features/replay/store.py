"""Uploaded replays in the database."""

from asyncio import to_thread
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from itertools import chain
from typing import Literal

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Integer,
    Select,
    Table,
    Text,
    delete,
    false,
    func,
    insert,
    literal,
    select,
    update,
)

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.features.kinds.recording import Recording, Reviewer
from bot.features.kinds.registry import KINDS
from bot.storage.database import Database
from bot.storage.schema import DAY, Personal, after_days, key_for, metadata

KEPT_DAYS = 30
STORED_MB_PER_USER = 20
_SMALLEST = 20_000  # what a replay counts as at least, so that tiny files are limited too
_EXPIRED = (
    f"This replay has expired. I keep replays for {KEPT_DAYS} days. "
    "Send the file to `/replay` again, or press **Replay** under the finished game."
)


class ExpiredError(RefusalError):
    """A replay that is no longer stored."""


class FullError(RefusalError):
    """A person's replays have reached their limit."""


replays = Table(
    "replays",
    metadata,
    Column("id", Text, primary_key=True),
    Column("user_id", BigInteger, nullable=False, index=True),
    Column("created_at", BigInteger, nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("games", Integer, nullable=False),
    Column("size", Integer, nullable=False),
    Column("review", Text),
    # Whether `user_id` has sent it as their own file, and so may be recognised in it.
    Column("is_upload", Boolean, nullable=False, server_default=false()),
    Column("played_at", BigInteger),
    Column("game_id", Text),  # if it was played here
)

replay_games = Table(
    "replay_games",
    metadata,
    Column("replay_id", Text, ForeignKey("replays.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("title", Text, nullable=False),
    Column("data", Text, nullable=False),
    Column("review", Text),  # for a kind that is reviewed by game
)

# The people for whom a game that was played here counts, once it is reviewed.
replay_players = Table(
    "replay_players",
    metadata,
    Column("replay_id", Text, ForeignKey("replays.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False, index=True),
    Column("seat", Integer, nullable=False),
)

PERSONAL = (
    Personal(
        "replay",
        f"the games, names and comments in your file, for {KEPT_DAYS} days",
        replays.c.user_id,
        details=select(replay_games).join(replays),
    ),
    Personal(
        "replayed game",
        f"which side was yours, for {KEPT_DAYS} days",
        replay_players.c.user_id,
    ),
)
EXPIRY = (after_days(KEPT_DAYS, replays.c.created_at),)


@dataclass(frozen=True)
class Replay:
    """A stored file: a key of `KINDS`, how many games it has, and its review's JSON."""

    id: str
    kind: str
    games: int
    review: str | None = None
    played_at: int | None = None
    game_id: str | None = None

    @property
    def reviewer(self) -> Reviewer:
        """The reviewer of its kind of game."""
        return KINDS[self.kind].reviewer


async def keep(request: Request, recording: Recording, origin: str) -> Replay:
    """Store a replay. The same games from the same `origin` are stored once, and renewed.

    Raises `FullError` if the caller's replays would be too large.
    """
    database, now, review = request.database, request.services.now(), recording.review
    texts = [*chain.from_iterable(recording.games), *([review] if review else [])]
    key = await to_thread(key_for, origin, *texts)
    played_at = _noon(recording.played_on, now)
    replay = Replay(key, recording.kind, len(recording.games), review, played_at)
    latest = {"created_at": now, "is_upload": origin == str(request.user_id)}
    size = max(sum(map(len, texts)) + 50 * replay.games, _SMALLEST)
    used = select(func.coalesce(func.sum(replays.c.size), 0)).filter_by(user_id=request.user_id)
    async with database.begin(owner=request.user_id) as connection:
        dated = latest | {"played_at": played_at} if played_at else latest
        if (await connection.execute(update(replays).filter_by(id=key).values(dated))).rowcount:
            return replay
        if (await connection.execute(used)).scalar_one() + size > STORED_MB_PER_USER * 10**6:
            raise FullError(
                f"Your replays have reached the limit of {STORED_MB_PER_USER} MB. Try again later: "
                f"I delete each replay after {KEPT_DAYS} days."
            )
        own = latest | {"user_id": request.user_id, "size": size}
        await connection.execute(insert(replays).values(**vars(replay), **own))
        await connection.execute(
            insert(replay_games),
            [
                {"replay_id": replay.id, "number": number, "title": title, "data": data}
                for number, (title, data) in enumerate(recording.games, 1)
            ],
        )
    return replay


def _noon(day: date | None, now: int) -> int | None:
    """Give a time on the day that a file names, unless no match can be from that day."""
    seconds = int(datetime.combine(day, time(12), UTC).timestamp()) if day else 0
    return seconds if 0 < seconds < now + 2 * DAY else None


async def link_game(
    database: Database, key: str, game_id: str, played_at: int, people: Select[int, int]
) -> None:
    """Note which game a replay is of. `people` gives the ID and seat of those it counts for."""
    own = people.add_columns(literal(key, Text))
    async with database.begin() as connection:
        linked = update(replays).filter_by(id=key).values(game_id=game_id, played_at=played_at)
        if (await connection.execute(linked)).rowcount:
            await connection.execute(delete(replay_players).filter_by(replay_id=key))
            columns = ["user_id", "seat", "replay_id"]
            await connection.execute(insert(replay_players).from_select(columns, own))


async def is_kept(database: Database, key: str) -> bool:
    """Tell whether a replay is still stored."""
    return bool(await database.scalar(select(replays.c.id).filter_by(id=key)))


async def load(database: Database, key: str) -> Replay:
    """Load a replay. Raises `ExpiredError` if it is gone."""
    query = select(*(replays.c[name] for name in Replay.__annotations__)).filter_by(id=key)
    row = (await database.fetch(query)).first()
    if row is None:
        raise ExpiredError(_EXPIRED)
    return Replay(*row)


async def column(
    database: Database, key: str, name: Literal["title", "data"], numbers: range
) -> dict[int, str]:
    """Load the `title` or the `data` of some games, by number."""
    number = replay_games.c.number
    query = select(number, replay_games.c[name]).filter_by(replay_id=key).order_by(number)
    rows = await database.fetch(query.where(number.between(numbers[0], numbers[-1])))
    return {row[0]: row[1] for row in rows}


async def games_with(database: Database, replay: Replay, game: int | None) -> list[str]:
    """Load the `data` of the games that are in the same review as this one."""
    numbers = replay.reviewer.games_with(game or 1, replay.games)
    return [*(await column(database, replay.id, "data", numbers)).values()]


async def load_review(database: Database, replay: Replay, game: int) -> str | None:
    """Load the JSON of the review that covers a game. Raises `ExpiredError` if the game is gone."""
    if not replay.reviewer.is_by_game:
        return replay.review
    query = select(replay_games.c.review).filter_by(replay_id=replay.id, number=game)
    row = (await database.fetch(query)).first()
    if row is None:
        raise ExpiredError(_EXPIRED)
    review: str | None = row.review
    return review


async def save_review(database: Database, replay: Replay, game: int, review: str) -> None:
    """Store the JSON of the review that covers a game, whole or not, in place of any before."""
    row = update(replays).filter_by(id=replay.id)
    if replay.reviewer.is_by_game:
        row = update(replay_games).filter_by(replay_id=replay.id, number=game)
    await database.write(row.values(review=review))
