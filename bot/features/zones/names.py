"""Time zones by name. Short ones such as CST mean several, so only places and offsets count."""

import re
from datetime import UTC, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.core.replies import MAX_CHOICES
from games.errors import InputError, quote
from games.typed import tidy

_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-])(\d\d?)(?::?([0-5]\d))?")  # UTC-5 or +05:30
_OLD_REGIONS = ("Etc/", "US/", "Canada/", "Brazil/", "Chile/", "Mexico/", "SystemV/")


@cache
def _places() -> dict[str, str]:
    """By each name in lower case."""
    return {name.lower(): name for name in sorted(available_timezones()) if "/" in name}


@cache
def _cities() -> dict[str, str]:
    current = (name for name in _places().values() if not name.startswith(_OLD_REGIONS))
    return {name.lower().rpartition("/")[2]: name for name in current}


def find_zone(name: str) -> tzinfo | None:
    """For `Europe/Berlin`, `new york`, `UTC` or `UTC-5`. `str` of the result finds it again."""
    typed = " ".join(name.lower().split())
    if typed in ("utc", "gmt", "z"):
        return UTC
    if (offset := _OFFSET.fullmatch(typed)) and int(offset[2]) <= 14:
        shift = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(-shift if offset[1] == "-" else shift)
    key = typed.replace(" ", "_")
    place = _places().get(key) or _cities().get(key)
    return ZoneInfo(place) if place else None


def read_zone(text: str) -> tzinfo:
    """`find_zone`, for an option. Raises `InputError` if there is none."""
    if zone := find_zone(tidy(text)):
        return zone
    raise InputError(
        f"I do not know the time zone {quote(text)}. Type a large city near you, and pick from the "
        "list, such as `America/Chicago`."
    )


def suggest_zones(typed: str) -> list[str]:
    """Those whose names hold what is typed, the cities that start with it first."""
    key = "_".join(typed.lower().split())
    names = [name for name in ("UTC", *_places().values()) if not name.startswith("Etc/")]
    matching = [name for name in names if key in name.lower()]
    matching.sort(key=lambda name: not name.lower().rpartition("/")[2].startswith(key))
    return matching[:MAX_CHOICES]
