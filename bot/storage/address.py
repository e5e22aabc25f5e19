"""`DATABASE_URL` as people write it, turned into an address that SQLAlchemy can use."""

from importlib.util import find_spec
from pathlib import Path

import platformdirs
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.errors import SettingsError

_WRONG = "DATABASE_URL must look like sqlite:///boardbot.db or postgres://user:password@host/name."


def database_url(text: str) -> URL:
    if not text:
        text = str(platformdirs.user_data_path("boardbot", appauthor=False) / "boardbot.db")
    if "://" not in text:
        return _sqlite(text.removeprefix("sqlite:"))
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise SettingsError(_WRONG) from None  # the cause would show the password
    kind = url.drivername.lower().partition("+")[0]
    if kind in ("sqlite", "sqlite3"):
        return _sqlite("/".join(filter(None, [url.host, url.database])))
    if kind not in ("postgres", "postgresql"):
        raise SettingsError(_WRONG)
    if not find_spec("asyncpg"):
        raise SettingsError('PostgreSQL needs its driver. In the clone: pip install ".[postgres]"')
    # Hosts hand out addresses for libpq, whose options asyncpg names differently or lacks.
    query = {"ssl" if key == "sslmode" else key: value for key, value in url.query.items()}
    kept = {key: value for key, value in query.items() if key in ("ssl", "host", "port")}
    return url.set(drivername="postgresql+asyncpg", query=kept)


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database) if url.database and url.get_backend_name() == "sqlite" else None


def _sqlite(path: str) -> URL:
    if path in ("", ":memory:"):
        raise SettingsError(f"A database in memory would lose everything. {_WRONG}")
    return URL.create("sqlite+aiosqlite", database=str(Path(path).expanduser().absolute()))
