"""The SQLite database's key, and the conversion of a database that is not under that key yet.

A file is never changed in place: a whole copy is written beside it, and then takes its name.
"""

import hashlib
import logging
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import platformdirs

from bot.core.errors import RefusalError, SettingsError
from bot.core.settings import clean_key
from games.typed import decode

log = logging.getLogger(__name__)

# Some machines have no wheel for it, and PostgreSQL does without.
sqlcipher: Any = find_spec("sqlcipher3") and import_module("sqlcipher3.dbapi2")

PLAIN = ""
"""The key of a database that is not encrypted."""
KEY_MARK = "\nThis boardbot backup opens with the key "
"""Follows a backup's last page, where SQLite does not look."""
_PLAIN_HEADER = b"SQLite format 3\0"
_RAW_KEY = re.compile("[0-9a-fA-F]{64}")
_MOUNTS = Path("/proc/self/mountinfo")
_SHORT_LIVED = re.compile(r" - (tmpfs|ramfs|overlay|fuse\.fuse-overlayfs) ")  # a mount's type
_SIGNS_OF_A_CONTAINER = (Path("/.dockerenv"), Path("/run/.containerenv"))
_ROOM = 1.1  # times the database's size: each page gets a signature
_SECONDS_TO_WAIT = 5


def key_file() -> Path:
    """Give the key's path. On macOS and Windows, the name `boardbot` would be the data folder."""
    return platformdirs.user_config_path("boardbot-key", appauthor=False) / "database.key"


def new_raw_key() -> str:
    """Make a random key, in the form that SQLCipher takes without slow hashing."""
    return secrets.token_hex(32)


def unlock(file: Path, given: str, *, keep_plain: bool = False) -> str:
    """Create or convert the database if need be, and return the key that opens it.

    `given` is `DATABASE_KEY`. Call this before the process connects: on POSIX, reading a file
    drops all the locks that the process has on it. Raises `SettingsError` for a missing or wrong
    key, `RefusalError` for a damaged file, and `OSError` or the driver's error in an outage.
    """
    check_installed()
    if not file.exists():
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.touch(mode=0o600)
    if not file.stat().st_size:
        return own_key(file, given)
    if (old_key := key_within(file)) is None:
        return fitting_key(file, given)
    if old_key == PLAIN and keep_plain:
        return PLAIN
    key = own_key(file, given)
    with one_at_a_time(file):
        if (old_key := key_within(file)) is not None:  # or another process has done it meanwhile
            _convert(file.resolve(), old_key, key)
            log.info("Encrypted %s. Its key is in %s.", file, key_place(given))
    return fitting_key(file, given)


def check_installed() -> None:
    """Check for SQLCipher. Raises `SettingsError` if it is missing."""
    if sqlcipher is None:
        raise SettingsError(
            "The database needs sqlcipher3 to be encrypted. `pip install .` adds it for Python "
            "3.11 to 3.14, except on 32-bit ARM. Elsewhere, build it with `pip install "
            "sqlcipher3`, or point DATABASE_URL at PostgreSQL."
        )


def key_place(given: str) -> str:
    """Say where the key that is in use comes from."""
    return "DATABASE_KEY" if given else str(key_file())


def own_key(file: Path, given: str) -> str:
    """Get the key for a database that has none yet. The first one is made here.

    Raises `SettingsError` if it cannot be kept.
    """
    if key := _stored_key(given):
        return key
    path = key_file()
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if _is_lost_before(path.parent, file.resolve().parent):
            raise SettingsError(
                f"{path.parent} is deleted with this container or at a restart, so {file} would "
                "lose its key. Set DATABASE_KEY to a long random text and keep that, or mount a "
                "volume there."
            )
        path.touch(mode=0o600)
        with path.open("a") as keys:  # of two processes that start at once, the first line counts
            keys.write(f"{new_raw_key()}\n")
        _sync(path)
    except OSError as error:
        raise SettingsError(
            f"Could not write the database's key to {path} ({error.strerror}). Make room for it "
            "there, or set DATABASE_KEY to a long random text and keep that."
        ) from error
    if not (key := _stored_key(given)):  # which would mean no encryption
        raise SettingsError(
            f"{path} holds no key that I can read. Move it away, and I will make one."
        )
    return key


def fitting_key(file: Path, given: str) -> str:
    """Get the key of an encrypted file. Raises `SettingsError` if it is missing or wrong."""
    advice = (
        f"Its key belongs in {key_file()}, or in DATABASE_KEY, which overrides it. Keep any key "
        "that you replace. If the key is lost, use `boardbot restore` with a backup."
    )
    if not (key := _stored_key(given)):
        raise SettingsError(f"{file} is encrypted or damaged, and there is no key. {advice}")
    with closing(connect(file, key)) as database:
        try:
            database.execute("SELECT count(*) FROM sqlite_master")
        except sqlcipher.OperationalError:
            raise  # locked or unreadable, which says nothing of the key
        except sqlcipher.DatabaseError as error:
            raise SettingsError(
                f"The key in {key_place(given)} does not open {file}: it is the wrong key, or the "
                f"file is damaged. {advice}"
            ) from error
    return key


def key_within(file: Path) -> str | None:
    """Find the key of a file that needs none from outside: `PLAIN`, or a backup's own."""
    with file.open("rb") as content:
        if content.read(len(_PLAIN_HEADER)) == _PLAIN_HEADER:
            return PLAIN
        content.seek(max(0, file.stat().st_size - 200))
        key = content.read().decode("latin-1").partition(KEY_MARK)[2].strip()
    return key if _RAW_KEY.fullmatch(key) else None


def connect(file: Path, key: str, seconds: float = _SECONDS_TO_WAIT) -> Any:
    """Open a connection that waits that long for a lock, and begins no transaction by itself."""
    connection = sqlcipher.connect(file, seconds, isolation_level=None, check_same_thread=False)
    connection.execute("PRAGMA cipher_log_level = NONE")  # it would write to the terminal
    if key != PLAIN:
        connection.execute(f"PRAGMA key = {_quoted(key)}")
    return connection


def check_whole(database: Any, file: Path) -> None:
    """Read every page, since SQLite otherwise notices damage only when a request meets it.

    Raises `RefusalError` if the file is damaged.
    """
    try:
        (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    except sqlcipher.OperationalError:
        raise  # locked or unreadable, which says nothing of its contents
    except sqlcipher.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise RefusalError(f"{file} is damaged. Use `boardbot restore` with a good backup.")


def check_room(file: Path) -> None:
    """Check that an encrypted copy fits beside a database. Raises `OSError` if it does not."""
    if shutil.disk_usage(file).free < (size := _ROOM * file.stat().st_size):
        raise OSError(f"encrypting it needs {size / 10**6:,.1f} MB of free disk space")


@contextmanager
def one_at_a_time(file: Path) -> Iterator[None]:
    """Keep out other conversions, backups and restores. The lock ends with its process."""
    with closing(connect(Path(f"{file.resolve()}.lock"), PLAIN, seconds=600)) as lock:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
        yield


def take_over(database: Any) -> None:
    """Keep all others out, and move the log into the file. The driver raises if it is in use."""
    database.execute("PRAGMA locking_mode = EXCLUSIVE")
    database.execute("PRAGMA journal_mode = DELETE")
    database.executescript("BEGIN EXCLUSIVE; ROLLBACK")


@contextmanager
def replacement(target: Path) -> Iterator[Path]:
    """Lend an empty file, which takes the place of `target` if the block ends well."""
    partial = Path(f"{target}.partial")
    partial.unlink(missing_ok=True)  # from a kill
    try:
        partial.touch(mode=0o600)
        yield partial
        _sync(partial)
        partial.replace(target)
        _sync(target)
    finally:
        partial.unlink(missing_ok=True)


def export(database: Any, target: Path, key: str) -> None:
    """Copy a database, as it is at one moment, into an empty file under that key."""
    database.execute(f"ATTACH ? AS copy KEY {_quoted(key)}", [str(target)])
    database.execute("PRAGMA copy.journal_mode = OFF")
    database.executescript("BEGIN; SELECT sqlcipher_export('copy'); COMMIT; DETACH copy")


def _convert(file: Path, old_key: str, key: str) -> None:
    with replacement(file) as partial, closing(connect(file, old_key)) as old:
        take_over(old)
        check_room(file)  # this is tried again and again, and must not fill the disk each time
        check_whole(old, file)
        export(old, partial, key)


def _stored_key(given: str) -> str:
    """Read the key, or nothing if there is none. Any text but 64 hex digits is a passphrase."""
    try:
        text = given or clean_key(decode(key_file().read_bytes()))
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError as error:
        raise SettingsError(
            f"Could not read the database's key in {key_file()} ({error.strerror}). Check who may "
            "read it."
        ) from error
    if not text or _RAW_KEY.fullmatch(text):
        return text
    # Once, where SQLCipher would do this for each connection. Stored data depends on these numbers.
    return hashlib.pbkdf2_hmac("sha512", text.encode(), b"boardbot", 256_000, 32).hex()


def _is_lost_before(key_folder: Path, data_folder: Path) -> bool:
    """Tell whether the key would be in memory or a container's own files, and the data not."""
    root, key, data = (folder.stat().st_dev for folder in (Path("/"), key_folder, data_folder))
    if key == data or not _MOUNTS.exists():
        return False
    device, mounts = f" {os.major(key)}:{os.minor(key)} ", _MOUNTS.read_text("latin-1").splitlines()
    is_short_lived = any(device in mount and _SHORT_LIVED.search(mount) for mount in mounts)
    return is_short_lived or (key == root and any(map(Path.exists, _SIGNS_OF_A_CONTAINER)))


def _quoted(key: str) -> str:
    return f"\"x'{key}'\""


def _sync(file: Path) -> None:
    """Make a file and its name outlast a power cut. Windows cannot open a folder for that."""
    with file.open("ab") as written:
        os.fsync(written)
    if os.name != "nt":
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
