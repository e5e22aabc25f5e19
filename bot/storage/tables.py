"""The present schema. Every change needs a migration, and `/privacy` must cover every person.

Times are whole seconds since 1970, UTC. A `guild_id` of 0 stands for outside any server.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    text,
)

metadata = MetaData()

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
    # A class's marks are summed from this index alone, without reading anybody's code.
    Index(
        "ix_submissions_marks",
        *("guild_id", "challenge", "user_id", "cost", "passed", "total", "submitted_at", "failure"),
    ),
    Index(
        "ix_submissions_ungraded",
        *("total", "submitted_at"),
        sqlite_where=text("total IS NULL"),
        postgresql_where=text("total IS NULL"),
    ),
    Index("ix_submissions_student", "user_id", "submitted_at", "size"),
    sqlite_autoincrement=True,  # a grade that arrives after a deletion must find no row
)

assignments = Table(
    "assignments",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("challenge", Text, primary_key=True),
    Column("deadline", BigInteger),
)

own_challenges = Table(
    "own_challenges",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("hidden", Boolean, nullable=False),
    Column("brief", Text, nullable=False),
    Column("source", Text, nullable=False),
)

quizzes = Table(
    "quizzes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("author_id", BigInteger, nullable=False, index=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger),  # empty until it is posted
    Column("closes_at", BigInteger, nullable=False, index=True),
    Column("revealed", Boolean, nullable=False),
    Column("question", Text, nullable=False),
    Column("author_name", Text),  # empty in rows from before schema 4, like a vote's name
    Column("announce_at", BigInteger, index=True),  # set while a revealed answer is not yet shown
)

votes = Table(
    "votes",
    metadata,
    Column("quiz_id", Text, ForeignKey("quizzes.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("choice", Integer, nullable=False),
    Column("user_name", Text),
)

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
)

replay_games = Table(
    "replay_games",
    metadata,
    Column("replay_id", Text, ForeignKey("replays.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("title", Text, nullable=False),
    Column("data", Text, nullable=False),
)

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
)

seats = Table(
    "seats",
    metadata,
    Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("user_id", BigInteger, nullable=False, index=True),
    Column("user_name", Text, nullable=False),
    Column("pressed_at", BigInteger),
    Column("result", Text),  # won, lost or drawn; empty while the game is open
)
