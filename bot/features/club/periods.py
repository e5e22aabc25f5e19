"""The periods of the standings: a month like `2027-01`, a year like `2027`, or `ALL_TIME`."""

import re
from datetime import datetime, tzinfo
from itertools import filterfalse

from games.errors import InputError, quote
from games.typed import tidy

ALL_TIME = "all"
_NAMES = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_YEAR = re.compile(r"2[0-9]{3}")
_WORD = re.compile(r"[0-9]+|[^\s0-9,./_-]+")  # the `jan` and the `2027` of `jan. 2027`
_FOR_ALL_TIME = ("all", "all time", "alltime", "all times", "ever", "overall")


def month_at(seconds: int, zone: tzinfo) -> str:
    """Name the month that it is then in that zone, such as `2027-01`."""
    return f"{datetime.fromtimestamp(seconds, zone):%Y-%m}"


def start_of(period: str, zone: tzinfo) -> int:
    """Find the time at which a month or a year begins in that zone."""
    return int(datetime(int(period[:4]), int(period[5:] or 1), 1, tzinfo=zone).timestamp())


def is_month(period: str) -> bool:
    """Tell a month from the longer periods."""
    return "-" in period


def shifted(period: str, steps: int) -> str:
    """Go that many months on from a month, or years from a year. -1 gives the one before."""
    if not is_month(period):
        return str(int(period) + steps)
    year, index = divmod(12 * int(period[:4]) + int(period[5:]) - 1 + steps, 12)
    return f"{year}-{index + 1:02}"


def last_month(period: str) -> str:
    """Give the month with which a period ends. For all time, that is far in the future."""
    if period == ALL_TIME:
        return "9998-12"
    return period if is_month(period) else f"{period}-12"


def title(period: str) -> str:
    """Write a period in words, such as `January 2027`."""
    if is_month(period):
        return f"{_NAMES[int(period[5:]) - 1]} {period[:4]}"
    return "all time" if period == ALL_TIME else period


def read_period(text: str, present: str) -> str:
    """Read `2027-01`, `1/2027`, `Jan`, `last month`, `2026`, `this year` or `all time`.

    A month with no year is the latest of that name. `present` is this month.
    Raises `InputError` for anything else, and for a period that has not begun.
    """
    words = _WORD.findall(tidy(text).lower())
    if " ".join(words) in _FOR_ALL_TIME:
        return ALL_TIME
    match words:
        case ["this" | "last" as which] | ["this" | "last" as which, "month"]:
            period = shifted(present, -(which == "last"))
        case ["this" | "last" as which, "year"]:
            period = shifted(present[:4], -(which == "last"))
        case [year] | ["year", year] if _YEAR.fullmatch(year):
            period = year
        case _:
            period = _month([word for word in words if word != "month"], present)
    if not period:
        raise InputError(
            f"I cannot read {quote(text)} as a month or a year. Write it like `{present}`, "
            f"`{present[:4]}` or `all time`."
        )
    if period > present:
        raise InputError(f"{title(period)} has not begun. This month is `{present}`.")
    return period


def _month(words: list[str], present: str) -> str:
    """Read a month's name or number, with or without a year. Empty if it is something else."""
    years = list(filter(_YEAR.fullmatch, words))
    others = list(filterfalse(_YEAR.fullmatch, words))
    if len(others) != 1 or len(years) > 1 or not (number := _number(others[0])):
        return ""
    year = int(years[0]) if years else int(present[:4]) - (number > int(present[5:]))
    return f"{year}-{number:02}"


def _number(word: str) -> int | None:
    for number, name in enumerate(_NAMES, 1):
        is_named = len(word) >= 3 and name.lower().startswith(word)
        if is_named or word in (str(number), f"{number:02}"):
            return number
    return None
