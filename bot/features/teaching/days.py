"""The day in a typed time. dateparser passes over what it cannot place, so it is checked."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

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
