"""A consistent copy of the SQLite database, taken while the bot may be writing to it."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from bot.core.errors import RefusalError, SettingsError
from bot.storage.address import database_url, sqlite_file
from games.errors import InputError

_HEADER = b"SQLite format 3"
_FIND_SCHEMA = "SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'"


def back_up(address: str, target: Path) -> Path:
    """Copy the database, and return its path. An older `target` is replaced only by a whole copy.

    Raises `SettingsError` if `address` has nothing to copy, `InputError` for a `target` that must
    not be replaced, and `RefusalError` if the copy fails.
    """
    source = sqlite_file(database_url(address))
    if source is None:
        raise SettingsError("DATABASE_URL names a PostgreSQL server. Back that up with pg_dump.")
    if not source.is_file():
        raise SettingsError(f"There is no database at {source} yet. Check DATABASE_URL.")
    if str(target.resolve()).removesuffix("-wal").removesuffix("-shm") == str(source.resolve()):
        raise InputError("That is the database itself. Give another file.")
    try:
        if target.is_file():
            with target.open("rb") as earlier:
                if earlier.read(len(_HEADER)) not in (b"", _HEADER):
                    raise InputError(f"{target} is not a database, so I will not replace it.")
        check_whole(source)
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            partial = Path(folder, "copy.db")
            partial.touch(mode=0o600)
            with (
                closing(sqlite3.connect(source)) as live,
                closing(sqlite3.connect(partial)) as copy,
            ):
                live.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # so that the copy is one file
                if not copy.execute(_FIND_SCHEMA).fetchone():
                    raise SettingsError(f"{source} is not a boardbot database. Check DATABASE_URL.")
            partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", error)
        raise RefusalError(f"Could not copy {source} to {target}: {cause}.") from error
    return source


def check_whole(file: Path) -> None:
    """Read every page, since SQLite otherwise notices damage only when a request meets it.

    Raises `RefusalError` if the file is damaged.
    """
    with closing(sqlite3.connect(file)) as database:
        try:
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
        except sqlite3.OperationalError:
            raise  # locked or unreadable, which says nothing of its contents
        except sqlite3.DatabaseError as error:
            verdict = str(error)
    if verdict != "ok":
        raise RefusalError(f"{file} is damaged. Stop the bot, and restore your latest backup.")
