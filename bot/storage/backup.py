"""Backups of the SQLite database. Each is one file, which holds a key of its own."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from bot.core.errors import RefusalError, SettingsError
from bot.storage import encryption
from bot.storage.address import database_url, sqlite_file
from bot.storage.database import check_known
from bot.storage.encryption import check_whole, connect, key_within, replacement, sqlcipher
from games.errors import InputError

_LOGS = ("-wal", "-journal")  # what SQLite adds to a database's name


def back_up(address: str, given_key: str, target: Path) -> Path:
    """Copy the database, and return its path. An older `target` is replaced only by a whole copy.

    Raises `SettingsError` if `address` has nothing to copy or the key does not fit, `InputError`
    for a `target` that must not be replaced, and `RefusalError` if the copy fails.
    """
    file = _database_file(address, target, "Back that up with pg_dump.")
    if not file.is_file():
        raise SettingsError(f"There is no database at {file} yet. Check DATABASE_URL.")
    with _explained(f"copy {file} to {target}"):
        if target.is_file() and target.stat().st_size and key_within(target) is None:
            raise InputError(f"{target} is not a backup, so I will not replace it.")
        key = encryption.unlock(file, given_key, keep_plain=True)
        with encryption.one_at_a_time(file), closing(connect(file, key)) as live:
            check_whole(live, file)
            if not _schema(live):
                raise SettingsError(f"{file} is not a boardbot database. Check DATABASE_URL.")
            with replacement(target) as copy:
                encryption.export(live, copy, own_key := encryption.new_raw_key())
                with copy.open("ab") as end:
                    end.write(f"{encryption.KEY_MARK}{own_key}\n".encode())
    return file


def restore(address: str, given_key: str, backup: Path) -> tuple[Path, Path | None]:
    """Make a backup the database. Returns its path, and that of the database before, if any.

    Raises `InputError` for a file that is no backup, `SettingsError` for a wrong setting or a
    backup from a newer release, and `RefusalError` if it is damaged or the bot is running.
    """
    file = _database_file(address, backup, "Restore that with pg_restore.")
    if not backup.is_file():
        raise InputError(f"There is no file {backup}.")
    with (
        _explained(f"restore {backup} to {file}"),
        closing(connect(backup, _backup_key(backup, given_key))) as saved,
    ):
        check_whole(saved, backup)
        if not (schema := _schema(saved)):
            raise InputError(f"{backup} is not a backup of boardbot.")
        check_known(schema, str(backup))
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        key = encryption.own_key(file, given_key)
        if file.exists():  # so that the copy which is set aside is not plain
            with suppress(RefusalError, SettingsError, sqlcipher.Error):
                encryption.unlock(file, given_key)
        with encryption.one_at_a_time(file), replacement(file.resolve()) as restored:
            encryption.export(saved, restored, key)
            with closing(connect(restored, key)) as new:
                if _has_table(new, "servers"):  # or a class that is restored would go at once
                    new.execute("PRAGMA journal_mode = OFF")
                    new.execute("UPDATE servers SET removed_at = NULL")
            return file, _set_aside(file.resolve(), key) if file.exists() else None


def _database_file(address: str, other: Path, for_a_server: str) -> Path:
    if (file := sqlite_file(database_url(address))) is None:
        raise SettingsError(f"DATABASE_URL names a PostgreSQL server. {for_a_server}")
    if str(other.resolve()) in (f"{file.resolve()}{end}" for end in ("", ".lock", "-shm", *_LOGS)):
        raise InputError("That is the database itself. Give another file.")
    encryption.check_installed()
    return file


def _backup_key(backup: Path, given_key: str) -> str:
    """Find a backup's own key. A copy of the database's file has none, and needs this machine's."""
    if (key := key_within(backup)) is not None:
        return key
    try:
        return encryption.fitting_key(backup, given_key)
    except SettingsError as error:
        raise InputError(
            f"{backup} is not a backup, or its end is cut off. If it is a database with another "
            "key, back it up first: set DATABASE_URL and DATABASE_KEY for one `boardbot backup`."
        ) from error


def _has_table(database: Any, name: str) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchall())


def _schema(database: Any) -> str | None:
    if not _has_table(database, "alembic_version"):
        return None
    return next((row[0] for row in database.execute("SELECT * FROM alembic_version")), None)


def _set_aside(file: Path, key: str) -> Path | None:
    """Keep a copy of the database, even one that does not open. The original stays meanwhile."""
    found = key_within(file)
    with closing(connect(file, key if found is None else found, seconds=1)) as old:
        try:
            encryption.take_over(old)
        except sqlcipher.DatabaseError as error:
            if "locked" in str(error):
                raise RefusalError(f"{file} is in use. Stop the bot first.") from error
    kept = Path(f"{file}.before-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}")
    parts = [end for end in ("", *_LOGS) if Path(f"{file}{end}").exists()]
    if is_worth_keeping := file.stat().st_size:
        for end in parts:
            with replacement(Path(f"{kept}{end}")) as copy:
                shutil.copyfile(f"{file}{end}", copy)
    for end in parts[1:]:  # SQLite would apply the old log to the new file
        Path(f"{file}{end}").unlink()
    return kept if is_worth_keeping else None


@contextmanager
def _explained(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlcipher.Error) as error:
        raise RefusalError(
            f"Could not {what}: {getattr(error, 'strerror', 0) or error}."
        ) from error
