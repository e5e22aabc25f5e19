"""The tables of events, and whose rows they are."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Table, Text, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.timers import schedule
from bot.features.club.standings import KEPT_DAYS
from bot.features.play.store import EVENT
from bot.storage.schema import Personal, after_days, metadata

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
    Column("departed", Text, nullable=False),  # JSON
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
    Column("first_paired_at", BigInteger, nullable=False),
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
