"""A deadline as a teacher types it. The teacher's time zone is never guessed."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from games.errors import InputError, quote
from games.typed import tidy

_WAYS = "Write `3 days`, `90 minutes`, `2030-01-15 17:00 Europe/Berlin` or `2030-01-15 5pm UTC-5`."
_SECONDS = {"m": 60, "h": 3600, "d": 24 * 3600, "w": 7 * 24 * 3600}
_SPAN = r"(\d{1,4}(?:\.\d{1,2})?) ?(m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)(?![a-z]),? ?"
_MOMENT = re.compile(
    r"(\d{4})[-/.](\d\d?)[-/.](\d\d?),?(?:t| at | )"
    r"(\d\d?)(?:[:.](\d\d)(?::\d\d)?)? ?([ap]m\b)? ?(.*)"
)
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-])(\d\d?)(?::?([0-5]\d))?")
_FURTHEST = 5 * 365 * 24 * 3600


def read_deadline(text: str, now: int) -> int:
    """A span from `now`, or a time with its zone, as seconds since 1970.

    Raises `InputError` for one that is unreadable, ambiguous, past or far off.
    """
    typed = " ".join(tidy(text).lower().split())
    if stamp := re.fullmatch(r"<t:(\d{1,11})(?::\w)?>", typed):
        deadline = int(stamp[1])
    elif re.fullmatch(rf"(?:in |\+)?(?:{_SPAN}){{1,4}}", typed):
        spans = re.findall(_SPAN, typed)
        deadline = now + round(sum(float(count) * _SECONDS[unit[0]] for count, unit in spans))
    elif moment := _MOMENT.fullmatch(typed):
        deadline = _absolute(moment)
    else:
        raise InputError(f"I cannot read the deadline {quote(text)}. {_WAYS}")
    if not now < deadline < now + _FURTHEST:
        raise InputError(f"The deadline {quote(text, 50)} is in the past, or over five years away.")
    return deadline


def _absolute(moment: re.Match[str]) -> int:
    year, month, day, hour, minute = (int(part or 0) for part in moment.groups()[:5])
    if moment[6] and hour <= 12:
        hour = hour % 12 + (12 if moment[6] == "pm" else 0)
    zone = _zone(moment[7].strip("()"))
    try:
        local = datetime(year, month, day, hour, minute, tzinfo=zone)
    except ValueError:
        raise InputError(f"There is no such day or time as {quote(moment[0])}. {_WAYS}") from None
    if local.utcoffset() != local.replace(fold=1).utcoffset():
        raise InputError("The clocks change at that time. Give an offset, such as `UTC+1`.")
    return int(local.timestamp())


def _zone(name: str) -> tzinfo:
    if name in ("utc", "gmt", "z"):
        return UTC
    if (offset := _OFFSET.fullmatch(name)) and int(offset[2]) <= 14:
        shift = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(-shift if offset[1] == "-" else shift)
    # Short names such as CST mean different zones in different countries, so only cities count.
    cities = (zone for zone in available_timezones() if "/" in zone)
    if key := next((zone for zone in cities if zone.lower() == name.replace(" ", "_")), None):
        return ZoneInfo(key)
    problem = f"I do not know the time zone {quote(name)}" if name else "Add your time zone"
    raise InputError(f"{problem}: Discord does not tell me where you are. {_WAYS}")
