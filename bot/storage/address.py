"""`DATABASE_URL` as people write it, turned into an address that SQLAlchemy can use."""

import logging
import re
import ssl
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlencode

import platformdirs
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.core.errors import SettingsError

log = logging.getLogger(__name__)

_WRONG = "DATABASE_URL must look like sqlite:///boardbot.db or postgres://user:password@host/name."
_SERVER = re.compile(
    r"""                                   # postgres://me:pw@one:5432,two/name?sslmode=require
    (?P<start> postgres[\w+]*:// (?: (?! [^@]* \?\w+= ) [^:/]* (?: :[^@]* )? @ )? )
    (?P<hosts> [^/?]* ) (?P<name> [^?]* ) \?? (?P<options> .* )
    """,
    re.VERBOSE | re.IGNORECASE,
)
# psql's options that asyncpg knows too, when they reach it in an address of its own.
_PASSED_ON = {
    *("sslmode", "sslrootcert", "sslcert", "sslkey", "sslpassword", "sslcrl", "sslnegotiation"),
    *("ssl_min_protocol_version", "ssl_max_protocol_version", "host", "port", "passfile"),
    *("service", "options", "application_name", "target_session_attrs", "krbsrvname", "gsslib"),
}


def database_url(text: str) -> URL:
    """Convert `DATABASE_URL` for the drivers. Raises `SettingsError` if it cannot be used."""
    if not text:
        text = str(platformdirs.user_data_path("boardbot", appauthor=False) / "boardbot.db")
    if "://" not in text:
        return _sqlite(text.removeprefix("sqlite:"))
    try:
        url = make_url(_as_sqlalchemy_reads(text))
    except (ArgumentError, ValueError):
        raise SettingsError(_WRONG) from None  # the cause would show the password
    kind = url.drivername.lower().partition("+")[0]
    if kind in ("sqlite", "sqlite3"):
        return _sqlite("/".join(filter(None, [url.host, url.database])))
    if kind not in ("postgres", "postgresql"):
        raise SettingsError(_WRONG)
    if not find_spec("asyncpg"):
        raise SettingsError('PostgreSQL needs its driver. In the clone: pip install ".[postgres]"')
    return _postgresql(url)


def sqlite_file(url: URL) -> Path | None:
    """Return the database's file, or `None` for a server."""
    return Path(url.database) if url.database and url.get_backend_name() == "sqlite" else None


def _as_sqlalchemy_reads(text: str) -> str:
    """Rewrite psql's forms: a `+` is no space, and a host may be a list or a socket's folder."""
    if not (found := _SERVER.fullmatch(text)):
        return text
    hosts, options = found["hosts"], found["options"].replace("+", "%2B").replace("@", "%40")
    if "," in hosts:
        hosts, options = "", f"host={hosts}&{options}"
    elif "%" in hosts:
        folder, _, port = hosts.partition(":")
        hosts, options = "", f"host={folder}&port={port}&{options}"
    return f"{found['start']}{hosts}{found['name']}?{options}"


def _postgresql(url: URL) -> URL:
    options = {name: values[-1] for name, values in url.normalized_query.items()}
    if mode := options.pop("ssl", None):
        options.setdefault("sslmode", {"true": "require", "false": "disable"}.get(mode, mode))
    if options.get("sslrootcert") == "system":
        options["sslrootcert"] = _system_certificates()
        options.setdefault("sslmode", "verify-full")
    user, password = options.pop("user", url.username), options.pop("password", url.password)
    database = options.pop("dbname", url.database)
    # An option wins over the address proper, so both go to asyncpg as options.
    place = {"host": f"[{url.host}]" if ":" in (url.host or "") else url.host, "port": url.port}
    options = {name: str(value) for name, value in place.items() if value} | options
    query = {}
    if (seconds := options.pop("connect_timeout", "")).isdecimal() and int(seconds):
        query["timeout"] = seconds
    if ignored := sorted(options.keys() - _PASSED_ON):
        log.warning(
            "DATABASE_URL: the driver cannot apply %s, so that is ignored.", ", ".join(ignored)
        )
    passed = {name: value for name, value in options.items() if name in _PASSED_ON}
    query["dsn"] = f"postgresql://?{urlencode(passed)}"
    return URL.create("postgresql+asyncpg", user, password, database=database, query=query)


def _system_certificates() -> str:
    if file := ssl.get_default_verify_paths().cafile:
        return file
    raise SettingsError("This system has no file of certificates. Give sslrootcert a file's path.")


def _sqlite(path: str) -> URL:
    if path in ("", ":memory:"):
        raise SettingsError(f"A database in memory would lose everything. {_WRONG}")
    return URL.create("sqlite", database=str(Path(path).expanduser().absolute()))
