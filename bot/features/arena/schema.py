"""The tables of tournaments, and how long they are kept."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    ForeignKeyConstraint,
    Integer,
    Table,
    Text,
    case,
    select,
)

from bot.storage.schema import Personal, after_days, metadata

KEPT_DAYS = 90

arenas = Table(
    "arenas",
    metadata,
    Column("id", Text, primary_key=True),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("started_at", BigInteger, nullable=False, index=True),
    Column("busy_at", BigInteger),
    Column("is_posted", Boolean, nullable=False),
)

arena_players = Table(
    "arena_players",
    metadata,
    Column("arena_id", Text, ForeignKey("arenas.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("user_id", BigInteger, index=True),  # empty for a bot, like submission
    Column("submission", Integer),
    Column("level", Text),  # a bot's
)

_PLAYER = ("arena_players.arena_id", "arena_players.number")
arena_games = Table(
    "arena_games",
    metadata,
    Column("arena_id", Text, primary_key=True),
    Column("black", Integer, primary_key=True),
    Column("white", Integer, primary_key=True),
    Column("winner", Integer),
    Column("moves", Text, nullable=False),  # with spaces between them
    Column("ending", Text, nullable=False),
    Column("fault", Text),  # the feedback for a loser who forfeited, which quotes their code
    ForeignKeyConstraint(("arena_id", "black"), _PLAYER, ondelete="CASCADE"),
    ForeignKeyConstraint(("arena_id", "white"), _PLAYER, ondelete="CASCADE"),
)

_game, _number = arena_games.c, arena_players.c.number
_OWN_GAMES = select(
    *(column for column in _game if column is not _game.fault),
    case((_game.winner != _number, _game.fault)).label("fault"),
).join(
    arena_players,
    (arena_players.c.arena_id == _game.arena_id) & _number.in_([_game.black, _game.white]),
)

PERSONAL = (
    Personal(
        "tournament place",
        f"your display name and your program's games, for {KEPT_DAYS} days",
        arena_players.c.user_id,
        details=_OWN_GAMES,
    ),
)
EXPIRY = (after_days(KEPT_DAYS, arenas.c.started_at),)
