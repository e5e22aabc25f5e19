"""The days of the week on which a club posts, as people type and read them."""

import re

from games.errors import InputError, quote
from games.typed import tidy

Weekdays = frozenset[int]
"""Monday is 0, as in `date.weekday`."""

EVERY_DAY, _WEEKEND = frozenset(range(7)), frozenset({5, 6})
_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_GROUPS = {
    **dict.fromkeys(("day", "everyday", "daily", "all", "week"), EVERY_DAY),
    **dict.fromkeys(("weekday", "workday"), EVERY_DAY - _WEEKEND),
    "weekend": _WEEKEND,
}
_FILLERS = {"and", "every", "each", "on", "only", "the", "from"}
_RANGE = re.compile(r"\.? ?(?:-+|\b(?:to|through|thru|until|till)\b) ?")  # the `-` of mon-fri
_SEPARATOR = re.compile(r"[\s,;/&+.]+")
_TWO_WORDS = re.compile(r"\b(week|work)(?:ing)? (?=day|end)")  # week days
_EXCEPT = re.compile(r"\b(?:except|but not|but|not)\b")
_WAYS = "Write `Mon, Wed, Fri`, `Mon-Fri`, `weekends` or `every day`."


def read_weekdays(text: str) -> Weekdays:
    """Read a list of days, ranges and words such as `weekends`, perhaps with an `except`.

    Raises `InputError` for a word that is no day, and if no day is left.
    """
    typed = _TWO_WORDS.sub(r"\1", " ".join(tidy(text).lower().split()))
    wanted, *unwanted = _EXCEPT.split(typed)
    days = _listed(wanted) if wanted or not unwanted else EVERY_DAY
    if not (days := days.difference(*map(_listed, unwanted))):
        raise InputError(f"{quote(text)} leaves no day for the position. {_WAYS}")
    return days


def _listed(typed: str) -> Weekdays:
    words = _SEPARATOR.split(_RANGE.sub("-", typed))
    if not (found := [_days(word) for word in words if word and word not in _FILLERS]):
        raise InputError(f"A day of the week is missing. {_WAYS}")
    if EVERY_DAY in found and set(found) != {EVERY_DAY}:  # `days mon wed` does not mean all
        raise InputError(f"Give either every day, or some days. {_WAYS}")
    return frozenset().union(*found)


def _days(word: str) -> Weekdays:
    if group := _GROUPS.get(word.removesuffix("s")):
        return group
    ends = [day for end in word.split("-") if (day := _day(end)) is not None]
    if len(ends) != word.count("-") + 1:
        raise InputError(f"I cannot read {quote(word)} as a day of the week. {_WAYS}")
    if len(ends) != 2:  # one day, or a list such as mon-wed-fri
        return frozenset(ends)
    first, last = ends
    return frozenset((first + step) % 7 for step in range((last - first) % 7 + 1))


def _day(word: str) -> int | None:
    stem = word.removesuffix("s")  # Mondays, Weds
    fitting = (day for day, name in enumerate(_NAMES) if name.lower().startswith(stem))
    return next(fitting, None) if len(stem) >= 2 else None


def write_weekdays(days: Weekdays) -> str:
    """Write `every day`, `from Monday to Friday` or `on Monday and Thursday`."""
    if days == EVERY_DAY:
        return "every day"
    *others, last = (_NAMES[day] for day in sorted(days))
    if len(days) > 2 and max(days) - min(days) == len(days) - 1:
        return f"from {others[0]} to {last}"
    return f"on {', '.join(others)} and {last}" if others else f"on {last}"
