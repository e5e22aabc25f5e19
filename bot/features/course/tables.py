"""The tables of a class, how long they are kept, and the queries that fit any of them."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    Table,
    Text,
    case,
    false,
    func,
    select,
    true,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.markdown import moment
from bot.storage.database import Database
from bot.storage.schema import DAY, Personal, after_days, metadata

KEPT_DAYS = 730
"""One limit for all of a class, since marks cannot be read without the rest."""
ARENA_DAYS = 90
SPENT_DAYS = 180  # a term
JOIN_KEYS = {"number": "number_key", "email": "email_key", "login": "login_key"}
"""The roster's columns that a student can join with, and those that have their `match_key`."""
TIMERS = ("opening", "reminder", "grading", "regrade", "tournament")
OPENING_TIMER, REMINDER_TIMER, GRADING_TIMER, REGRADE_TIMER, ARENA_TIMER = TIMERS
_PLAYER = ("arena_players.arena_id", "arena_players.number")


roster = Table(
    "roster",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("listed_at", BigInteger, nullable=False, index=True),  # the last upload that had it
    Column("name", Text, nullable=False),
    Column("first_name", Text, nullable=False),
    Column("last_name", Text, nullable=False),
    Column("number", Text, nullable=False),
    Column("email", Text, nullable=False),
    Column("login", Text, nullable=False),
    Column("canvas_id", Text, nullable=False),
    Column("section", Text, nullable=False),
    Column("user_id", BigInteger),  # empty until it is linked
    Column("user_name", Text),  # empty too where a teacher linked it
    Column("former_id", Integer),  # keeps its marks, once a linked member has deleted their data
    Column("canvas_at", BigInteger),  # the last upload from Canvas, which gave the next two
    Column("canvas_headings", Text, nullable=False, server_default=""),  # one on each line
    Column("canvas_excused", Text, nullable=False, server_default=""),  # challenges, with spaces
    Column("has_moodle_items", Boolean, nullable=False, server_default=false()),
    *(Column(name, Text) for name in JOIN_KEYS.values()),
    *(Index(f"ix_roster_{name}", "guild_id", name) for name in JOIN_KEYS.values()),
    Index("ix_roster_member", "user_id", "guild_id", unique=True),
)

claims = Table(
    "claims",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column(
        "row_id", Integer, ForeignKey("roster.id", ondelete="CASCADE"), nullable=False, index=True
    ),
    Column("user_id", BigInteger, nullable=False),
    Column("user_name", Text, nullable=False),
    Column("user_handle", Text, nullable=False),
    Index("ix_claims_member", "user_id", "guild_id", unique=True),
    sqlite_autoincrement=True,  # Confirm must not take a claim that came after the teacher looked
)

moodle_maximums = Table(
    "moodle_maximums",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("challenge", Text, primary_key=True),
    Column("maximum", Double, nullable=False),
)

teachers = Table(
    "teachers",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, primary_key=True, index=True),
    Column("seen_at", BigInteger, nullable=False, index=True),
)

# Under a hash, so that deleting one's data buys no more tries.
daily_counts = Table(
    "daily_counts",
    metadata,
    Column("id", Text, primary_key=True),
    Column("tries", Integer, nullable=False),
    Column("first_at", BigInteger, nullable=False, index=True),
)

# What a student had used of a limit of attempts when they deleted their data. `id` is a hash.
spent_attempts = Table(
    "spent_attempts",
    metadata,
    Column("id", Text, primary_key=True),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("challenge", Text, nullable=False),
    Column("used", Integer, nullable=False),
    Column("left_at", BigInteger, nullable=False, index=True),
)

submissions = Table(
    "submissions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, nullable=False),
    Column("user_name", Text, nullable=False),
    Column("challenge", Text, nullable=False),
    Column("submitted_at", BigInteger, nullable=False, index=True),
    Column("way", Text, nullable=False),
    Column("size", Integer, nullable=False),
    Column("passed", Integer),  # empty, like total, until it is graded
    Column("total", Integer),
    Column("failure", Text),
    Column("cost", Integer),
    Column("code", Text, nullable=False),
    Column("inputs_key", Text),  # which cases answers were for, if that is known
    Column("former_id", Integer),  # set, and the code gone, once its author has deleted their data
    Column("is_early", Boolean, nullable=False, server_default=false()),  # then it does not count
    Column("points", Double, nullable=False, server_default="0"),
    Column("most_points", Double, nullable=False, server_default="0"),  # 0 if the tests give none
    # The hidden tests' part of passed, total, points and most_points.
    Column("hidden_passed", Integer, nullable=False, server_default="0"),
    Column("hidden_total", Integer, nullable=False, server_default="0"),
    Column("hidden_points", Double, nullable=False, server_default="0"),
    Column("most_hidden_points", Double, nullable=False, server_default="0"),
    Column("uses_attempt", Boolean, nullable=False, server_default=true()),  # see `attempts.py`
    # A class's marks are summed from this index alone, without reading anybody's code.
    Index(
        "ix_submissions_marks",
        *("guild_id", "challenge", "user_id", "cost", "passed", "total", "submitted_at", "failure"),
        *("is_early", "points", "most_points"),
    ),
    Index("ix_submissions_student", "user_id", "submitted_at", "size"),
    sqlite_autoincrement=True,  # a grade that arrives after a deletion must find no row
)

assignments = Table(
    "assignments",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("challenge", Text, primary_key=True),
    Column("section", Text, primary_key=True),  # empty for the whole class
    Column("opens_at", BigInteger),
    Column("deadline", BigInteger),
    Column("closes_at", BigInteger),
    Column("takes_answers", Boolean, nullable=False),  # the same in all of a challenge's rows
    Column("channel_id", BigInteger),  # where it was last posted, if that is known
    # The `Rules`, which are the same in all of a challenge's rows too.
    Column("counts_points", Boolean, nullable=False, server_default=true()),
    Column("attempts", Integer, nullable=False, server_default="0"),
    Column("penalty", Double, nullable=False, server_default="0"),
    Column("holds_hidden", Boolean, nullable=False, server_default=false()),
    Column("tolerance", Double),
)

adjustments = Table(
    "adjustments",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, primary_key=True, index=True),
    Column("challenge", Text, primary_key=True),
    Column("deadline", BigInteger),
    Column("mark", Double),
    Column("comment", Text, nullable=False),
    Column("changed_at", BigInteger, nullable=False, index=True),
    Column("former_id", Integer),  # as in `submissions`
    Column("extra_attempts", Integer, nullable=False, server_default="0"),
)

# A row stays from a student's deletion of their data until a teacher has heard of it.
departures = Table(
    "departures",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("left_at", BigInteger, nullable=False, index=True),
    sqlite_autoincrement=True,  # a former id is made from it, and outlives the row
)

own_challenges = Table(
    "own_challenges",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("hidden", Boolean, nullable=False),
    Column("brief", Text, nullable=False),
    Column("source", Text, nullable=False),  # a one-file challenge, or an exercise's checks
    Column("summary", Text, nullable=False, server_default=""),  # so that a list reads no brief
    # Whether students can read it before it is assigned.
    Column("is_public", Boolean, nullable=False, server_default=false()),
)

# A row stays from a challenge's replacement until its teacher has heard what changed.
regrades = Table(
    "regrades",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("challenge", Text, primary_key=True),
    Column("id", Text, nullable=False),  # new with each replacement, which starts it again
    Column("started_at", BigInteger, nullable=False, index=True),
    Column("done", Integer, nullable=False),  # the id of the last submission that it has reached
    Column("last", Integer, nullable=False),
    Column("passed_over", Text, nullable=False),  # ids of submissions, with spaces between
    Column("results_before", Text),  # JSON, by submission
)

arenas = Table(
    "arenas",
    metadata,
    Column("id", Text, primary_key=True),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("started_at", BigInteger, nullable=False, index=True),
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
        "roster row",
        f"your real name, ID, email, section and excusals, for {KEPT_DAYS} days after its upload",
        roster.c.user_id,
    ),
    Personal(
        "join request",
        "who you say you are on the roster, until a teacher answers",
        claims.c.user_id,
    ),
    Personal(
        "teacher's record",
        f"a server in which you teach, for {KEPT_DAYS} days",
        teachers.c.user_id,
    ),
    Personal(
        "tournament place",
        f"your display name and your program's games, for {ARENA_DAYS} days",
        arena_players.c.user_id,
        details=_OWN_GAMES,
    ),
)
EXPIRY = (
    after_days(KEPT_DAYS, roster.c.listed_at),
    after_days(KEPT_DAYS, teachers.c.seen_at),
    after_days(1, daily_counts.c.first_at),
    after_days(SPENT_DAYS, spent_attempts.c.left_at),
    after_days(KEPT_DAYS, submissions.c.submitted_at),
    after_days(KEPT_DAYS, adjustments.c.changed_at),
    after_days(KEPT_DAYS, departures.c.left_at),
    after_days(KEPT_DAYS, regrades.c.started_at),
    after_days(ARENA_DAYS, arenas.c.started_at),
)


async def has_row(database: Database, table: Table, **only: object) -> bool:
    """Check whether any row has those values."""
    return bool(await database.scalar(select(select(table).filter_by(**only).exists())))


async def count_rows(connection: AsyncConnection, *tables: Table, **only: object) -> list[int]:
    """Count the rows that have those values, in each table."""
    counts = (select(func.count()).select_from(table).filter_by(**only) for table in tables)
    return [(await connection.execute(count)).scalar_one() for count in counts]


async def count_try(
    connection: AsyncConnection, request: Request, key: str, limit: int, refusal: str
) -> int:
    """Count a try under `key`, a hash, and give how many are left for 24 hours from the first.

    Raises `RefusalError` past `limit`, with `refusal` and the time from which more are allowed.
    """
    now = request.received_at
    today = select(daily_counts).filter_by(id=key).where(daily_counts.c.first_at > now - DAY)
    row = (await connection.execute(today)).first()
    tries, first_at = (row.tries, row.first_at) if row else (0, now)
    if tries >= limit:
        raise RefusalError(f"{refusal} You can try again {moment(first_at + DAY)}.")
    await connection.execute(
        request.database.upsert(daily_counts),
        {"id": key, "tries": tries + 1, "first_at": first_at},
    )
    return limit - tries - 1


# The class's, in which its teachers type their dates.
time_zones = Table(
    "time_zones",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("zone", Text, nullable=False),
)
