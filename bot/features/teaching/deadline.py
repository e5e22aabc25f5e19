"""A time as a teacher types it. dateparser reads it, and what it would guess at is asked about."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from bot.features.teaching.days import Day, parse, read_day
from bot.features.zones.names import find_zone
from bot.storage.schema import DAY
from games.errors import InputError, quote
from games.typed import tidy

END_OF_DAY = time(23, 59, 59)
_FURTHEST = 5 * 365 * DAY
_LONGEST = 100
_WAYS = "Write `Friday 5pm`, `tomorrow`, `Jan 15`, `3 days` or `2030-01-15 17:00`."
_STAMP = re.compile(r"<t:(\d{1,11})(?::\w)?>")
_CLOCK = re.compile(
    r"""
    (?: \b at \s | (?<![\w:./-]) )
    (?: \d\d? (?: [:.] \d\d ){0,2} \s? [ap] \.? m \b \.?        # 5pm, 5.30 p.m.
    | \d\d? : \d\d (?: : \d\d (?: \.\d+ )? )?                   # 17:00
    | (?: 12 \s )? (?: noon | midday | midnight ) \b )
    | \b at \s \d\d? (?: \.\d\d )? (?! [\d:] )                  # at 17, at 17.30
    """,
    re.VERBOSE,
)
_ZONE_START = re.compile(
    r"""
    (?<= [ (] )                     # 5pm utc, 5pm (utc)
    | (?<= \d ) (?= [a-z+-] )       # 17:00z, 17:00+01:00
    | (?<= [\d ] [ap]m )            # 5pm+1
    """,
    re.VERBOSE,
)
_ZONE_LIKE = re.compile(r"\b[a-z]{1,2}[sde]t\b$|(?:utc|gmt)\S+$|[a-z]+/[a-z].*")  # est, utc+99, a/b
_BEFORE_THE_TIME = re.compile(r"^(?:at )?(?:12 (?=[nm]))?")  # at 5pm, 12 noon
_MORNING_OR_EVENING = re.compile(r"[1-9]|1[01]|[1-7][:.]\d\d|11[:.]5\d")  # 9, 5:30 or 11:59
_REWORDINGS = {
    r"^(\d{4}[-/.]\d\d?[-/.]\d\d?),?[t ](?=\d)": r"\1 at ",  # 2030-01-15t17:00
    r"\b(?:by |due |until |on |(?:the )?end of (?:the )?day\b|eod\b)| time$": "",  # by Friday eod
    r"@ ?": "at ",
    r"\btonight\b": "today",
    r"\b(?:(tue)s|(wed)s|(thu)rs?)\b": r"\1\2\3",
    r"(?<=\d) ?w(?![a-z])": " weeks ",  # 1w
}


class AmbiguousError(InputError):
    """A time that could mean several. `readings` holds them, by how each is said."""

    def __init__(self, text: str, readings: Mapping[str, int]) -> None:
        super().__init__(f"Which do you mean by {quote(text, 50)}?")
        self.readings = readings


def read_time(
    text: str, now: int, zone: tzinfo | None, *, is_start: bool = False, since: int = 0
) -> int:
    """As seconds since 1970. A bare date is that day's end, or with `is_start` its start.

    A span runs from `now`, or from a later `since` unless it says "in" or "from now". `zone`
    counts unless the text names one.
    Raises `AmbiguousError`, or `InputError` for a time that is unreadable, past or far off.
    """
    typed = " ".join(tidy(text, limit=_LONGEST).lower().strip("\"'").split())
    if stamp := _STAMP.fullmatch(typed):
        readings = {"": int(stamp[1])}
    else:
        for pattern, meant in _REWORDINGS.items():
            typed = re.sub(pattern, meant, typed)
        readings = _readings(typed.strip(" ."), text, now, zone, is_start, since)
    earliest = now - DAY if is_start else now  # `today` has begun
    ahead = {said: at for said, at in readings.items() if earliest < at < now + _FURTHEST}
    if not ahead:
        raise InputError(f"{quote(text, 50)} is in the past, or over five years away.")
    if len(readings) > 1:
        raise AmbiguousError(text, ahead)
    return next(iter(ahead.values()))


def _readings(
    typed: str, text: str, now: int, zone: tzinfo | None, is_start: bool, since: int
) -> dict[str, int]:
    typed, zone = _without_zone(typed, zone, now)
    clock = _CLOCK.search(typed)
    rest = " ".join(_CLOCK.sub(" ", typed, count=1).split()).strip(" ,.")
    local_now = datetime.fromtimestamp(now, zone or UTC)
    is_from_now = rest.startswith("in ") or rest.endswith("from now")
    start = datetime.fromtimestamp(now if is_from_now else max(now, since), zone or UTC)
    day = read_day(rest, local_now.date(), start.date()) if rest or clock else None
    times = (
        _times(clock[0], day, is_start) if clock and day else [time() if is_start else END_OF_DAY]
    )
    if not (day and times):
        raise InputError(_why_unreadable(typed, text))
    if day.span is not None and not clock:
        return {"": _after(start, *day.span)}
    if zone is None:
        raise InputError(
            "Add your time zone: Discord does not tell me where you are. Give `/class assign` the "
            "option `timezone` once, and I remember it for this server."
        )
    moments = [datetime.combine(each, at, zone) for each in day.dates for at in times]
    if day.repeats:  # of `5pm` or `Friday`, one that has passed is not meant
        moments = [each for each in moments if each > local_now]
    if not rest:
        moments = sorted(moments)[: len(times)]
    return {_said(moment): _seconds(moment) for moment in moments}


def _after(start: datetime, days: timedelta, rest: timedelta) -> int:
    """Days keep the time on the wall. If the clocks skip or repeat it, the later one counts."""
    ends = [(start + days).replace(fold=fold) for fold in (0, 1)] if days else [start]
    return round(max(end.timestamp() for end in ends) + rest.total_seconds())


def _without_zone(typed: str, zone: tzinfo | None, now: int) -> tuple[str, tzinfo | None]:
    """A short name, such as `EST`, counts only where it is the server's own zone's."""
    seasons = (datetime.fromtimestamp(now + days * DAY, zone) for days in (0, 120, 240) if zone)
    own_names = {str(season.tzname()).lower() for season in seasons}
    own_names |= {f"{name[0]}t" for name in own_names if name[1:] == "st"}  # ET for EST
    for start in _ZONE_START.finditer(typed):
        name, before = typed[start.end() :].strip(" ()"), typed[: start.end()].strip(" (")
        named = find_zone(name) or (zone if name in own_names else None)
        is_part_of_date = name.startswith("-") and not _CLOCK.search(before)  # the -12 of 2030-1-12
        if named and before and not is_part_of_date:
            return before, named
    return typed, zone


def _times(typed: str, day: Day, is_start: bool) -> list[time]:
    """What a time of day can mean. Empty if there is no such time."""
    clock = _BEFORE_THE_TIME.sub("", typed).replace("midday", "noon")
    if clock in ("midnight", "24:00"):
        return [time(), END_OF_DAY] if is_start else [END_OF_DAY]
    plainly = f"{clock}:00" if clock.isdecimal() else re.sub(r"^(\d+)\.", r"\1:", clock)
    found, _ = parse(re.sub(r"([ap])\.?m\.?", r"\1m", plainly), date(2000, 1, 1))
    if found is None:
        return []
    at = found.time().replace(microsecond=0)
    if day.is_written_out:
        return [at]
    if at == time() and "a" in clock:  # people mean either end of the day by 12am
        return [at, END_OF_DAY]
    return [at, at.replace(hour=at.hour + 12)] if _MORNING_OR_EVENING.fullmatch(clock) else [at]


def _why_unreadable(typed: str, text: str) -> str:
    if zone := _ZONE_LIKE.search(typed):
        return (
            f"I do not know the time zone {quote(zone[0].upper())}. Leave it out, and pick yours "
            "in the option `timezone` of `/class assign`."
        )
    return f"I cannot read {quote(text, 50)}, or there is no such day or time. {_WAYS}"


def _seconds(moment: datetime) -> int:
    """Where the last hour of a day comes twice, the day ends with the second."""
    is_unclear = moment.utcoffset() != moment.replace(fold=1).utcoffset()
    if is_unclear and moment.time() not in (time(), END_OF_DAY):
        raise InputError("The clocks change at that time. Give an offset, such as `UTC+1`.")
    return int(moment.replace(fold=moment.time() == END_OF_DAY).timestamp())


def _said(moment: datetime) -> str:
    return f"{moment:%a} {moment.day} {moment:%b %Y, %H:%M}"
