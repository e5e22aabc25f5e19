"""Settings, from the environment or from `.env` in the working folder."""

import io
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from dotenv.parser import parse_stream

from bot.core.errors import SettingsError
from games.typed import decode, plain

ENV_FILE = Path(".env")
_NOTEPAD_ENV_FILE = Path(".env.txt")  # Notepad adds the ending unasked, and Explorer hides it
LOG_FORMAT = "%(asctime)s %(levelname)s %(name)s: %(message)s"
NO_TOKEN = (
    "There is no token. Set DISCORD_TOKEN in the environment or in .env, or run `boardbot` with "
    "no arguments for the steps to get one."
)
_LONGEST_CONTACT = 150  # so that `/privacy` stays one message
_BACKSLASH = "\uffff"  # stands in for one, and is in no text
_OURS = re.compile(
    r"""
    ^ [ \t]* (?: export \s+ | set \s+ | \$env: )?       # as in a shell
    ( (?: DISCORD | DATABASE | PRIVACY | SHARD ) _ \w+ )  # DATABASE_URL
    """,
    re.VERBOSE | re.MULTILINE,
)
_CUT_SHORT = re.compile(
    r"""
    (?: PRIVACY_CONTACT | DATABASE_KEY ) \s* = \s*
    [^\s"'] .* \s \# \S       # Ask in #help, where dotenv would see a comment
    """,
    re.VERBOSE,
)
_TOKEN_LINE = re.compile(r"\s*(export\s+)?DISCORD_TOKEN\s*=")


@dataclass(frozen=True)
class Settings:
    """The operator's settings. `.env.example` explains each one."""

    token: str = field(default="", repr=False)
    guild_id: int | None = None
    database_url: str = field(default="", repr=False)
    database_key: str = field(default="", repr=False)
    privacy_contact: str = ""
    privacy_policy_url: str = ""
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None


def load_settings() -> Settings:
    """Read the settings.

    The environment wins over `.env`. Raises `SettingsError` for a wrong value or file.
    """
    from_file = _env_values()

    def setting(name: str, clean: Callable[[str], str] = _unquoted) -> str:
        return clean(os.environ.get(name, "")) or clean(from_file.get(name, ""))

    def number(name: str) -> int | None:
        return _number(name, setting(name)) if setting(name) else None

    if (shard_count := number("SHARD_COUNT")) == 0:
        raise SettingsError("SHARD_COUNT must be at least 1. Leave it out to let Discord choose.")
    return Settings(
        database_url=setting("DATABASE_URL"),
        database_key=setting("DATABASE_KEY", clean_key),
        token=clean_token(setting("DISCORD_TOKEN")),
        guild_id=number("DISCORD_GUILD_ID"),
        privacy_contact=_contact(setting("PRIVACY_CONTACT")),
        privacy_policy_url=_policy_url(setting("PRIVACY_POLICY_URL")),
        shard_count=shard_count,
        shard_ids=_shard_ids(setting("SHARD_IDS"), shard_count),
    )


def clean_token(text: str) -> str:
    """Strip quotes and `Bot` from a token. Raises `SettingsError` if it cannot be a token."""
    token = _unquoted(re.sub(r"(?i)^bot\s+", "", _unquoted(text)))
    if not re.fullmatch(r"[!-~]*", token):
        raise SettingsError(
            "DISCORD_TOKEN has a space or an odd character in it. Copy it again from the Bot "
            "page of the Developer Portal."
        )
    return token


def clean_key(text: str) -> str:
    """Take a database key's first line, without quotes. Stored data depends on this as it is."""
    around = " \t\r\n\"'“”‘’"
    return text.strip(around).partition("\n")[0].strip(around)


def save_token(token: str) -> None:
    """Put the token into `.env`, and keep the other settings. On POSIX only its owner may read it.

    Raises `SettingsError` if the file cannot be written.
    """
    kept = [line for line in _env_text().splitlines() if not _TOKEN_LINE.match(line)]
    try:
        ENV_FILE.touch(mode=0o600)
        ENV_FILE.chmod(0o600)
        ENV_FILE.write_text("\n".join([*kept, f"DISCORD_TOKEN={token}", ""]), encoding="utf-8")
    except OSError as error:
        raise SettingsError(
            f"Could not write .env ({error.strerror}). Set DISCORD_TOKEN in the environment."
        ) from error


def _env_values() -> dict[str, str]:
    """Read `.env` as typed. In quotes, dotenv would find a line break in `C:\\new`."""
    values = {}
    for line in parse_stream(io.StringIO(_env_text().replace("\\", _BACKSLASH))):
        value = (line.value or "").replace(_BACKSLASH, "\\")
        # To pass over such a line would start the bot on another database.
        if (ours := _OURS.search(typed := line.original.string)) and (
            line.key != ours[1] or "\n" in value.strip() or _CUT_SHORT.match(typed, ours.start(1))
        ):
            raise SettingsError(
                f'I cannot read the line with {ours[1]} in .env. Write it as {ours[1]}="value".'
            )
        values[line.key or ""] = value
    return values


def _env_text() -> str:
    for path in (ENV_FILE, _NOTEPAD_ENV_FILE):
        try:
            if path.is_file():
                return decode(path.read_bytes())
        except OSError as error:
            raise SettingsError(
                f"Could not read {path} ({error.strerror}). Check who may read it."
            ) from error
    return ""


def _contact(text: str) -> str:
    if len(text) > _LONGEST_CONTACT:
        raise SettingsError(f"PRIVACY_CONTACT can have up to {_LONGEST_CONTACT} characters.")
    return text


def _policy_url(text: str) -> str:
    if text and not re.fullmatch(r"(?i)https?://[^\s<>]{1,1000}", text):
        raise SettingsError("PRIVACY_POLICY_URL must look like https://example.org/privacy.")
    return text


def _shard_ids(text: str, count: int | None) -> tuple[int, ...] | None:
    if not text:
        return None
    if count is None:
        raise SettingsError("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes.")
    ids: set[int] = set()
    for word in re.split(r"[,\s]+", text.strip("[], ")):
        ends = [_number("Each of SHARD_IDS", end) for end in word.split("-", 1)]
        if not ends[0] <= ends[-1] < count:
            raise SettingsError(f"SHARD_IDS must run from 0 to {count - 1}, like 0,1 or 0-3.")
        ids.update(range(ends[0], ends[-1] + 1))
    return tuple(sorted(ids))


def _unquoted(text: str) -> str:
    return plain(text).strip(" \n\"'")


def _number(name: str, text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,20}", text):
        raise SettingsError(f"{name} must be a number. The file .env.example explains it.")
    return int(text)
