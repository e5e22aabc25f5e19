"""Months, as they are stored (`2027-01`), typed and shown."""

import re
from datetime import datetime, tzinfo
from itertools import filterfalse

from games.errors import InputError, quote
from games.typed import tidy

_NAMES = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_YEAR = re.compile(r"2[0-9]{3}")
_WORD = re.compile(r"[0-9]+|[^\s0-9,./-]+")  # the `jan` and the `2027` of `jan. 2027`


def month_at(seconds: int, zone: tzinfo) -> str:
    """The month that it is then in that zone, such as `2027-01`."""
    return f"{datetime.fromtimestamp(seconds, zone):%Y-%m}"


def month_before(month: str) -> str:
    """`2026-12` for `2027-01`."""
    year, index = divmod(12 * int(month[:4]) + int(month[5:]) - 2, 12)
    return f"{year}-{index + 1:02}"


def month_title(month: str) -> str:
    """Such as `January 2027`."""
    return f"{_NAMES[int(month[5:]) - 1]} {month[:4]}"


def read_month(text: str, present: str) -> str:
    """`2027-01`, `1/2027`, `Jan 2027` or `last month`. With no year, the latest such month.

    Raises `InputError` for anything else, and for a month that has not begun.
    """
    words = [word for word in _WORD.findall(tidy(text).lower()) if word != "month"]
    this_year, this_month = int(present[:4]), int(present[5:])
    years = list(filter(_YEAR.fullmatch, words))
    others = list(filterfalse(_YEAR.fullmatch, words))
    relative = {"this": this_month, "last": int(month_before(present)[5:])} if not years else {}
    number = (relative.get(others[0]) or _number(others[0])) if len(others) == 1 else None
    if number is None or len(years) > 1:
        raise InputError(f"I cannot read {quote(text)} as a month. Write it like `{present}`.")
    year = int(years[0]) if years else this_year - (number > this_month)
    if (month := f"{year}-{number:02}") > present:
        raise InputError(f"{month_title(month)} has not begun. This month is `{present}`.")
    return month


def _number(word: str) -> int | None:
    for number, name in enumerate(_NAMES, 1):
        is_named = len(word) >= 3 and name.lower().startswith(word)
        if is_named or word in (str(number), f"{number:02}"):
            return number
    return None
