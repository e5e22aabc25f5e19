"""The tables of games and their seats, and how long they are kept."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Delete,
    ForeignKey,
    Integer,
    Table,
    Text,
    delete,
    func,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.play.game import KEPT_DAYS
from bot.storage.schema import DAY, Personal, metadata

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("points", Integer, nullable=False),
    Column("style", Text, nullable=False),
    Column("level", Text),
    Column("version", Integer, nullable=False),
    Column("rematched", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("expires_at", BigInteger, nullable=False, index=True),
    Column("state", Text),  # JSON; empty until the challenge is accepted
    # The rest is empty in rows from before schema 11.
    Column("tutor", Boolean),
    Column("guild_id", BigInteger),
    Column("hours", Integer),
    Column("due_at", BigInteger),
    Column("notify_at", BigInteger, index=True),  # of the reminder, and then of the time's end
    Column("nudged", Boolean),  # in this turn
    Column("seconds_left", Integer),
    Column("quiet_changes", Integer),
)

seats = Table(
    "seats",
    metadata,
    Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("user_id", BigInteger, nullable=False, index=True),
    Column("user_name", Text, nullable=False),
    Column("pressed_at", BigInteger),
    Column("result", Text),  # won, lost, drawn or aborted; empty while the game is open
    Column("channel_id", BigInteger),
)

uptime = Table(
    "uptime",
    metadata,
    Column("shards", Text, primary_key=True),
    Column("seen_at", BigInteger, nullable=False),
)


async def _leave_games(connection: AsyncConnection, user_id: int, _: int) -> None:
    """A finished game stays for its other player, without this one's name."""
    is_own = games.c.id.in_(select(seats.c.game_id).filter_by(user_id=user_id))
    still_theirs = select(seats.c.game_id).where(
        seats.c.game_id == games.c.id, seats.c.user_id != user_id, seats.c.result.is_not(None)
    )
    await connection.execute(delete(games).where(is_own, ~still_theirs.exists()))
    # Outdates any change that is under way, which would write the seat again.
    await connection.execute(update(games).where(is_own).values(version=games.c.version + 1))


def _expired(now: int) -> Delete:
    """A game stays for at least a day, since it counts towards the daily limit."""
    last_up = select(func.max(uptime.c.seen_at)).scalar_subquery()
    return delete(games).where(
        games.c.expires_at <= now,
        games.c.created_at < now - DAY,
        games.c.due_at.is_(None) | (games.c.expires_at <= last_up),  # else `downtime` extends it
    )


PERSONAL = (
    Personal(
        "game",
        f"your display name, moves and result, for {KEPT_DAYS} days after it ends",
        seats.c.user_id,
        # The state of an open game holds the seed of its dice.
        details=select(games).join(seats).where(seats.c.result.is_not(None)),
        before_deleting=_leave_games,
    ),
)
EXPIRY = (_expired,)
