"""Times and time zones as people type them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.core.replies import MAX_CHOICES
from games.errors import InputError, quote
from games.typed import tidy

_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-])(\d\d?)(?::?([0-5]\d))?")  # UTC-5 or +05:30
_OLD_REGIONS = ("Etc/", "US/", "Canada/", "Brazil/", "Chile/", "Mexico/", "SystemV/")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_WEEKDAY = re.compile(rf"\b({'|'.join(_WEEKDAYS)})(?:[a-z]*day|s)?\b")
_NEAR_DAY = re.compile(r"today|yesterday|(?:(?:the )?day after )?tomorrow|next week")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)")
_SPAN = re.compile(  # in 1 day 2h, two weeks from now
    r"""
    (?: in \s | \+ )?
    (?: (?: \d{1,4} (?: \.\d\d? )? \s? | [a-z]{1,8} \s )
        (?: m | mins? | minutes? | h | hrs? | hours? | d | days?
        | wks? | weeks? | fortnight | months? )
        (?! [a-z] ) ,? \s? (?: and \s )? ){1,4}
    (?: from \s now )?
    """,
    re.VERBOSE,
)
_HOURS_OR_MINUTES = re.compile(  # the 2h of 1 day 2h
    r"(?: [\d.]+ \s? | [a-z]+ \s ) (?: m | mins? | minutes? | h | hrs? | hours? ) (?! [a-z] )",
    re.VERBOSE,
)
_DAY_OF_MONTH = re.compile(  # the 15th, friday 15th
    rf"(?: {_WEEKDAY.pattern} ,? \s )? (?: the \s )? (?P<day> \d\d? ) (?: st | nd | rd | th )",
    re.VERBOSE,
)
_FAR_OFF = timedelta(days=270)  # beyond this, a date with no year may be a slip for a past one
_WEEK = timedelta(weeks=1)
END_OF_DAY = time(23, 59, 59)
_DAY = 24 * 3600
_FURTHEST = 5 * 365 * _DAY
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


@dataclass(frozen=True)
class Day:
    """The dates that a text can mean."""

    dates: Sequence[date]
    span: tuple[timedelta, timedelta] | None = None
    """Where it says how long: the whole days, which go by the calendar, and the time on top."""
    repeats: bool = False
    """Whether it names no date, but only a weekday or nothing."""
    is_written_out: bool = False
    """Like 2030-01-15, beside which an hour is on the 24-hour clock."""


def parse(text: str, day: date, order: str = "MDY") -> tuple[datetime | None, str]:
    """The first time from that day on that fits, and how exact the text is, such as `month`."""
    from dateparser.date import DateDataParser  # 18 MB, which only a bot with classes needs

    base = datetime.combine(day, time())
    settings = {"RELATIVE_BASE": base, "PREFER_DATES_FROM": "future", "DATE_ORDER": order}
    try:
        found = DateDataParser(["en"], settings=settings | {"TIMEZONE": "UTC"}).get_date_data(text)
    except (ValueError, OverflowError):
        return None, ""
    moment = found.date_obj
    return (None if moment is None or moment.tzinfo else moment), found.period


def read_day(text: str, today: date, since: date) -> Day | None:
    """The day that a text names, or a span from `since`. No text means today or tomorrow.

    Gives `None` if it is unreadable, or there is no such day.
    """
    if not text:
        return Day([today, today + timedelta(days=1)], repeats=True)
    if _SPAN.fullmatch(text) and not text.startswith(("next", "this")):
        return _span(text, since)
    if named := _DAY_OF_MONTH.fullmatch(text):
        coming = (today + timedelta(days=ahead) for ahead in range(62))
        day = next((each for each in coming if each.day == int(named["day"])), None)
        return Day([day]) if day and named[1] in (None, _WEEKDAYS[day.weekday()]) else None
    if _WEEKDAY.fullmatch(re.sub(r"^(next|this) ", "", text)):
        return _weekday(text, today)
    if _NEAR_DAY.fullmatch(text):
        found, _ = parse(text, today)
        return Day([found.date()]) if found else None
    if written := _YEAR_FIRST.fullmatch(text):
        found, _ = parse(text, today, "YMD")
        is_right = found and [found.year, found.month, found.day] == [*map(int, written.groups())]
        return Day([found.date()], is_written_out=True) if found and is_right else None
    dates = sorted(filter(None, {_date(text, today, order) for order in ("DMY", "MDY")}))
    if len(dates) == 1 and dates[0] - today > _FAR_OFF and not _has_year(text):
        if (dates[0].month, dates[0].day) == (2, 29):  # the nearer February has no such day
            return None
        dates.insert(0, dates[0].replace(year=dates[0].year - 1))
    return Day(dates) if dates else None


def _span(text: str, since: date) -> Day | None:
    end, _ = parse(text, since)
    if end is None:
        return None
    start = datetime.combine(since, time())
    by_the_hour, _ = parse(" ".join(_HOURS_OR_MINUTES.findall(text)), since)
    days = timedelta(days=(end - (by_the_hour or start)).days)
    return Day([end.date()], (days, end - start - days))


def _has_year(text: str) -> bool:
    """Whether it has a number beside the day's and the month's."""
    has_month_name = re.search("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", text)
    return len(re.findall(r"\d+", text)) > (1 if has_month_name else 2)


def _weekday(text: str, today: date) -> Day | None:
    found, _ = parse(text.split()[-1], today)
    if found is None:
        return None
    coming = found.date()
    if text.startswith("next") and coming.weekday() > today.weekday():
        return Day([coming, coming + _WEEK])
    if coming - _WEEK == today and not text.startswith("next"):
        return Day([today]) if text.startswith("this") else Day([today, coming], repeats=True)
    return Day([coming])


def _date(text: str, today: date, order: str) -> date | None:
    """Only one that accounts for the weekday and for every number."""
    found, period = parse(text, today - timedelta(days=1), order)  # or today would be next year's
    if found is None or period != "day" or text.isdecimal() or "ago" in text:
        return None
    numbers = Counter(int(number) for number in re.findall(r"\d+", text))
    needed = Counter([found.day] if re.search("[a-z]", text) else [found.day, found.month])
    allowed = Counter([found.day, found.month, found.year, found.year % 100])
    weekday = _WEEKDAY.search(text)
    if weekday and weekday[1] != _WEEKDAYS[found.weekday()]:
        return None
    return found.date() if needed <= numbers <= allowed else None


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
    earliest = now - _DAY if is_start else now  # `today` has begun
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
    seasons = (datetime.fromtimestamp(now + days * _DAY, zone) for days in (0, 120, 240) if zone)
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
