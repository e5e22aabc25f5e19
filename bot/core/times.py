"""Times and time zones as people type them."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache, partial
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
_END_OF_DAY = time(23, 59, 59)
_DAY = 24 * 3600
_FURTHEST = 5 * 365 * _DAY
_LONGEST = 100
_WAYS = "Write `Friday 5pm`, `tomorrow`, `Jan 15`, `3 days` or `2030-01-15 17:00`."
_STAMP = re.compile(r"<t:(\d{1,11})(?::\w)?>")
_CLOCK = re.compile(
    r"""
    (?: (?P<at> \b at \s ) | (?<! [\w:./-] ) )
    (?: (?: 12 \s )? (?P<word> noon | midday | midnight )
    | (?P<hour> \d\d?? )                                        # 9
      (?: (?P<separator> [:.h]? ) (?P<minute> \d\d )            # 9:30, 9.30, 18h30, 1830
          (?: : (?P<second> \d\d ) (?: \.\d+ )? )? )?           # 17:00:30
      (?: \s? (?: (?P<half> [ap] ) \.? m \.? | h | (?P<oclock> o'clock ) ) )?  # 5 p.m., 9h
    ) (?! [\w:] | [./] \d )
    """,
    re.VERBOSE,
)
_DAY_AND_MONTH = re.compile(r"(?:0?[1-9]|[12]\d|3[01])\.(?:0[1-9]|1[0-2])")  # 9.10
_NEAR_YEARS = 10  # a number this close to the present year may be a year
_ZONE_START = re.compile(
    r"""
    (?<= [ (] )                     # 5pm utc, 5pm (utc)
    | (?<= \d ) (?= [a-z+-] )       # 17:00z, 17:00+01:00
    | (?<= [\d ] [ap]m )            # 5pm+1
    """,
    re.VERBOSE,
)
_ZONE_LIKE = re.compile(
    r"""
    \b [a-z]{1,2} [sde] t $         # est
    | (?: utc | gmt ) \S+ $         # utc+99
    | [a-z]+ / [a-z] .*             # europe/atlantis
    """,
    re.VERBOSE,
)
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
    """Map each zone's name in lower case to the name itself."""
    return {name.lower(): name for name in sorted(available_timezones()) if "/" in name}


@cache
def load_zones() -> dict[str, ZoneInfo]:
    """Read every zone's file, once, so that no request waits for the disk."""
    return {name: ZoneInfo(name) for name in _places().values()}


@cache
def _cities() -> dict[str, str]:
    current = (name for name in _places().values() if not name.startswith(_OLD_REGIONS))
    return {name.lower().rpartition("/")[2]: name for name in current}


def find_zone(name: str) -> tzinfo | None:
    """Find a zone such as `Europe/Berlin`, `new york` or `UTC-5`. Its `str` finds it again."""
    typed = " ".join(name.lower().split())
    if typed in ("utc", "gmt", "z"):
        return UTC
    if (offset := _OFFSET.fullmatch(typed)) and int(offset[2]) <= 14:
        shift = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(-shift if offset[1] == "-" else shift)
    key = typed.replace(" ", "_")
    place = _places().get(key) or _cities().get(key)
    return load_zones()[place] if place else None


def read_zone(text: str) -> tzinfo:
    """Read the zone in an option. Raises `InputError` if there is no such zone."""
    if zone := find_zone(tidy(text)):
        return zone
    raise InputError(
        f"I do not know the time zone {quote(text)}. Type a large city near you, and pick a zone "
        "from the list, such as `America/Chicago`."
    )


def suggest_zones(typed: str) -> list[str]:
    """List the zones whose names contain the text. Cities that start with it come first."""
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
    """The length of `1 day 2h`: the whole days, which follow the calendar, and the rest."""
    repeats: bool = False
    """Whether it names no date, but only a weekday or nothing."""
    is_written_out: bool = False
    """Whether it is written like 2030-01-15. An hour beside it is on the 24-hour clock."""


def _parse(text: str, day: date, order: str = "MDY") -> tuple[datetime | None, str]:
    """Find the first time from that day on that fits. Also gives how exact it is, like `month`."""
    from dateparser.date import DateDataParser  # 8 MB, which only a worker should hold

    base = datetime.combine(day, time())
    settings = {"RELATIVE_BASE": base, "PREFER_DATES_FROM": "future", "DATE_ORDER": order}
    try:
        found = DateDataParser(["en"], settings=settings | {"TIMEZONE": "UTC"}).get_date_data(text)
    except (ValueError, OverflowError):
        return None, ""
    moment = found.date_obj
    return (None if moment is None or moment.tzinfo else moment), found.period


def _read_day(text: str, today: date, since: date) -> Day | None:
    """Read a day, or a span that starts on `since`. No text means today or tomorrow.

    Gives `None` if the text is unreadable, or there is no such day.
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
        found, _ = _parse(text, today)
        return Day([found.date()]) if found else None
    if written := _YEAR_FIRST.fullmatch(text):
        found, _ = _parse(text, today, "YMD")
        is_right = found and [found.year, found.month, found.day] == [*map(int, written.groups())]
        return Day([found.date()], is_written_out=True) if found and is_right else None
    dates = sorted(filter(None, {_date(text, today, order) for order in ("DMY", "MDY")}))
    if len(dates) == 1 and dates[0] - today > _FAR_OFF and not _has_year(text):
        if (dates[0].month, dates[0].day) == (2, 29):  # the nearer February has no such day
            return None
        dates.insert(0, dates[0].replace(year=dates[0].year - 1))
    return Day(dates) if dates else None


def _span(text: str, since: date) -> Day | None:
    end, _ = _parse(text, since)
    if end is None:
        return None
    start = datetime.combine(since, time())
    by_the_hour, _ = _parse(" ".join(_HOURS_OR_MINUTES.findall(text)), since)
    days = timedelta(days=(end - (by_the_hour or start)).days)
    return Day([end.date()], (days, end - start - days))


def _has_year(text: str) -> bool:
    """Check for a number beside the day's and the month's."""
    has_month_name = re.search("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", text)
    return len(re.findall(r"\d+", text)) > (1 if has_month_name else 2)


def _weekday(text: str, today: date) -> Day | None:
    found, _ = _parse(text.split()[-1], today)
    if found is None:
        return None
    coming = found.date()
    if text.startswith("next") and coming.weekday() > today.weekday():
        return Day([coming, coming + _WEEK])
    if coming - _WEEK == today and not text.startswith("next"):
        return Day([today]) if text.startswith("this") else Day([today, coming], repeats=True)
    return Day([coming])


def _date(text: str, today: date, order: str) -> date | None:
    """Read a date, but only one that fits the weekday and every number in the text."""
    found, period = _parse(text, today - timedelta(days=1), order)  # or today would be next year's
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
    """A time with several meanings. `readings` has them, by how each is written out."""

    def __init__(self, text: str, readings: Mapping[str, int]) -> None:
        super().__init__(f"Which do you mean by {quote(text, 50)}?")
        self.readings = readings


def read_time_of_day(text: str) -> tuple[int, tzinfo | None]:
    """Read a time as the minute of the day, with any zone after it. `9` means 9 in the morning.

    Raises `InputError` for anything else.
    """
    typed, zone = _without_zone(_reworded(text), None, 0)
    clock = _CLOCK.match(typed)
    if not clock or (at := _time(clock)) is None:
        raise InputError(f"I cannot read {quote(text)} as a time of day. Write `9:00` or `6:30pm`.")
    if rest := typed[clock.end() :].strip():
        raise InputError(
            f"I cannot read {quote(rest)} after the time. Write only the time, such as `9:00`. Put "
            "your time zone in the option `timezone`, such as `timezone:Europe/Berlin`."
        )
    return 60 * at.hour + at.minute, zone


def read_time(
    text: str, now: int, zone: tzinfo | None, *, is_start: bool = False, since: int = 0
) -> int:
    """Read a date and a time, or a span, as seconds since 1970.

    A date alone means that day's end, or with `is_start` its start. A span runs from `now`, or from
    a later `since` unless it says "in" or "from now". A zone in the text replaces `zone`.
    Raises `AmbiguousError`, or `InputError` for a time that is unreadable, past or far off.
    """
    typed = _reworded(text)
    if stamp := _STAMP.fullmatch(typed):
        readings = {"": int(stamp[1])}
    else:
        readings = _readings(typed, text, now, zone, is_start, since)
    earliest = now - _DAY if is_start else now  # `today` has begun
    ahead = {said: at for said, at in readings.items() if earliest < at < now + _FURTHEST}
    if not ahead:
        is_past = max(readings.values()) <= earliest
        cause = "is in the past" if is_past else "is more than five years away"
        raise InputError(f"{quote(text, 50)} {cause}. Write a time such as `tomorrow` or `3 days`.")
    if len(readings) > 1:
        raise AmbiguousError(text, ahead)
    return next(iter(ahead.values()))


def time_or_readings(
    text: str, now: int, zone: tzinfo | None, *, is_start: bool, since: int
) -> int | Mapping[str, int]:
    """Run `read_time` as a worker's job, whose errors bring back nothing but their message."""
    try:
        return read_time(text, now, zone, is_start=is_start, since=since)
    except AmbiguousError as error:
        return error.readings


def _reworded(text: str) -> str:
    typed = " ".join(tidy(text, limit=_LONGEST).lower().strip("\"'").split())
    for pattern, meant in _REWORDINGS.items():
        typed = re.sub(pattern, meant, typed)
    return " ".join(typed.split()).strip(" .")


def _readings(
    typed: str, text: str, now: int, zone: tzinfo | None, is_start: bool, since: int
) -> dict[str, int]:
    typed, zone = _without_zone(typed, zone, now)
    local_now = datetime.fromtimestamp(now, zone or UTC)
    is_from_now = re.search(r"\bin |from now", typed)
    start = datetime.fromtimestamp(now if is_from_now else max(now, since), zone or UTC)
    day_in = cache(partial(_read_day, today=local_now.date(), since=start.date()))
    moments: list[datetime] = []
    for day_text, clock in _splits(typed, day_in, local_now.year):
        if not (day := day_in(day_text)):
            continue
        if day.span is not None and not clock:
            return {"": _after(start, *day.span)}
        times = _times(clock, day, is_start) if clock else [time() if is_start else _END_OF_DAY]
        found = [datetime.combine(each, at, zone or UTC) for each in day.dates for at in times]
        if day.repeats:  # of `5pm` or `Friday`, one that has passed is not meant
            found = [each for each in found if each > local_now]
        moments += found if day_text else sorted(found)[: len(times)]
    if not moments:
        raise InputError(_why_unreadable(typed, text))
    if zone is None:
        raise InputError(
            "I do not know your time zone yet. Add it to `/class assign`, such as "
            "`timezone:Europe/Berlin`, and I will remember it. Or write it after the time, such as "
            "`Friday 5pm Europe/Berlin`."
        )
    return {_written_out(moment): _seconds(moment) for moment in moments}


def _splits(
    typed: str, day_in: Callable[[str], Day | None], year: int
) -> list[tuple[str, re.Match[str] | None]]:
    """List the ways to split a text into a day and a time of day, which may be missing.

    A number such as `17`, `9.10` or `2027` may also be a part of the date, and `2h` of a span.
    """
    clocks = list(_CLOCK.finditer(typed))
    if clock := next(filter(_is_only_a_time, clocks), None):
        if re.match(r"-\d", typed[clock.end() :]):  # a range, such as 6pm-8
            return []
        rest = f"{typed[: clock.start()]} {typed[clock.end() :]}"
        return [(" ".join(rest.split()).strip(" ,."), clock)]
    if not clocks or clocks[-1].end() < len(typed):
        return [(typed, None)] if typed else []
    number, rest = clocks[-1][0], typed[: clocks[-1].start()].strip(" ,.")
    as_date, as_time = (typed, None), (rest, clocks[-1])
    if _SPAN.fullmatch(typed) or _SPAN.fullmatch(rest) or not (day_in(rest) and _time(clocks[-1])):
        return [as_date]
    if rest.endswith("-") or any("h" in clock[0] for clock in clocks[:-1]):
        return []  # `jan 20 - 21`, or `18h jan 20`, where the last number is no hour
    lacks_date = not rest or _WEEKDAY.fullmatch(rest)
    if lacks_date and _DAY_AND_MONTH.fullmatch(number):
        with_slash = f"{rest} {number.replace('.', '/')}".strip()
        return [as_time, (with_slash, None)]
    if number.isdecimal() and lacks_date and len(number) <= 2:
        return [as_date]
    lacks_year = not rest or (re.search(r"\d", rest) and not _has_year(rest))
    if number.isdecimal() and lacks_year and abs(int(number) - year) <= _NEAR_YEARS:
        return [as_time, as_date] if int(number) > year + 1 and day_in(typed) else [as_date]
    return [as_time]


def _is_only_a_time(clock: re.Match[str]) -> bool:
    """Check for a sign, such as `:` or `pm`, that no date and no span has."""
    return any(clock.group("at", "word", "second", "half", "oclock")) or clock["separator"] == ":"


def _after(start: datetime, days: timedelta, rest: timedelta) -> int:
    """Add a span. Days keep the time of day, or the later one if the clocks skip or repeat it."""
    ends = [(start + days).replace(fold=fold) for fold in (0, 1)] if days else [start]
    return round(max(end.timestamp() for end in ends) + rest.total_seconds())


def _without_zone(typed: str, zone: tzinfo | None, now: int) -> tuple[str, tzinfo | None]:
    """Split off a zone at the end. A short name, such as `EST`, must be one of `zone`'s own."""
    seasons = (datetime.fromtimestamp(now + days * _DAY, zone) for days in (0, 120, 240) if zone)
    own_names = {str(season.tzname()).lower() for season in seasons}
    own_names |= {f"{name[0]}t" for name in own_names if name[1:] == "st"}  # ET for EST
    for start in _ZONE_START.finditer(typed):
        name, before = typed[start.end() :].strip(" ()"), typed[: start.end()].strip(" (")
        named = find_zone(name) or (zone if name in own_names else None)
        if named and before and (name[0] != "-" or _has_time(typed[: start.end()])):
            return before, named
    return typed, zone


def _has_time(text: str) -> bool:
    """Check that a `-12` after this text is an offset, unlike in `2030-1-12` or `9:00-12`."""
    if not (text.endswith((" ", "(")) or _YEAR_FIRST.match(text)):
        return False
    clocks = list(_CLOCK.finditer(text))
    could_be_a_day = re.search(r"\s\d\d? $", text)
    return any(map(_is_only_a_time, clocks)) or bool(
        clocks and text[clocks[-1].end() :] in (" ", " (") and not could_be_a_day
    )


def _time(clock: re.Match[str]) -> time | None:
    """Read a match of `_CLOCK`. Gives `None` if there is no such time."""
    if clock["word"] or _is_midnight(clock):
        return time() if _is_midnight(clock) else time(12)
    hour, minute, second = (int(part or 0) for part in clock.group("hour", "minute", "second"))
    if half := clock["half"]:
        agrees = clock["separator"] == ":" and (hour > 12) == (half == "p")  # 17:00pm or 0:30am
        if not (1 <= hour <= 12 or agrees) or hour > 23:
            return None
        hour = hour % 12 + 12 * (half == "p")
    return time(hour, minute, second) if hour < 24 and minute < 60 and second < 60 else None


def _is_midnight(clock: re.Match[str]) -> bool:
    return clock["word"] == "midnight" or clock[0].removeprefix("at ") == "24:00"


def _times(clock: re.Match[str], day: Day, is_start: bool) -> list[time]:
    """List what a time of day can mean on that day. Empty if there is no such time."""
    if (at := _time(clock)) is None:
        return []
    if _is_midnight(clock):
        return [at, _END_OF_DAY] if is_start else [_END_OF_DAY]
    if day.is_written_out or clock["word"]:
        return [at]
    if clock["half"]:  # people mean either end of the day by 12am
        return [at, _END_OF_DAY] if at == time() else [at]
    if clock["second"] or int(clock["hour"][0]) == 0:
        return [at]
    may_be_evening = at.hour <= 7 or at >= time(11, 50) or not clock["minute"]  # 5:30, 11:59 or 9
    return [at, at.replace(hour=at.hour + 12)] if at.hour < 12 and may_be_evening else [at]


def _why_unreadable(typed: str, text: str) -> str:
    if zone := _ZONE_LIKE.search(typed):
        return (
            f"I do not know the time zone {quote(zone[0].upper())}. Use the name of a large city "
            "near you, such as `Friday 5pm America/Chicago`."
        )
    if typed.isdecimal():
        return f"I cannot read {quote(text, 50)}: it could be a date or a time. {_WAYS}"
    return f"I cannot read {quote(text, 50)}, or that day or time does not exist. {_WAYS}"


def _seconds(moment: datetime) -> int:
    """Give the timestamp. Raises `InputError` for a time that the clocks skip or repeat.

    Where the last hour of a day comes twice, the day ends with the second one.
    """
    is_unclear = moment.utcoffset() != moment.replace(fold=1).utcoffset()
    if is_unclear and moment.time() not in (time(), _END_OF_DAY):
        raise InputError(
            "The clocks change at that time, so it is unclear. Choose another time, or add the "
            "difference from UTC, such as `2:30 UTC+1`."
        )
    return int(moment.replace(fold=moment.time() == _END_OF_DAY).timestamp())


def _written_out(moment: datetime) -> str:
    return f"{moment:%a} {moment.day} {moment:%b %Y, %H:%M}"
