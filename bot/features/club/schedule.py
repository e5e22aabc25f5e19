"""When a club's positions are due: at the same time on the wall, whatever summer time does."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo

from bot.features.zones.names import find_zone
from games.errors import InputError, quote
from games.typed import tidy

_GRACE = 3600  # a post that was due just before midnight is still made just after it
_WORDS = {"noon": "12:00", "midday": "12:00", "midnight": "0:00"}
_TIME = re.compile(
    r"""                                    # 9, 09:00, 9.30 pm, 18h30, 1830 or 9am Berlin
    (?: at \  )? (?P<hour> [0-9]{1,2}? ) (?: [:.h]? (?P<minute> [0-5][0-9] ) (?: :00 )? )?
    \ ? (?: (?P<half> [ap] ) \.? m \.? | h | o'clock )?
    (?: \ (?P<zone> [a-z+-] .* ) )?
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Schedule:
    """`minute` counts from midnight."""

    minute: int
    zone: tzinfo

    def __str__(self) -> str:
        return f"{self.minute // 60:02}:{self.minute % 60:02} ({self.zone})"

    def moment(self, day: date) -> int:
        """A time that the clocks skip comes an hour later, and one that they repeat comes once."""
        return int(datetime.combine(day, time(*divmod(self.minute, 60)), self.zone).timestamp())

    def owed_day(self, now: int, last_posted: date | None) -> date | None:
        """The day whose position should be up by now and is not. An earlier day is not made up."""
        today, day = self._day_at(now), self._latest_day(now)
        is_in_time = day == today or now - self.moment(day) <= _GRACE
        return day if is_in_time and (last_posted is None or last_posted < day) else None

    def next_moment(self, now: int, last_posted: date | None) -> int:
        """The first after `now` on a day that has had no position."""
        return self.moment(max(self._latest_day(now), last_posted or date.min) + timedelta(1))

    def _latest_day(self, now: int) -> date:
        days = (self._day_at(now) - timedelta(back) for back in range(3))
        return next(day for day in days if self.moment(day) <= now)

    def _day_at(self, now: int) -> date:
        return datetime.fromtimestamp(now, self.zone).date()


def read_time(text: str) -> tuple[int, tzinfo | None]:
    """The minute of the day, and any time zone after it. Raises `InputError` for anything else."""
    typed = re.sub(r"\b12 (?=noon|mid)", "", tidy(text).lower())
    words = [_WORDS.get(word, word) for word in typed.split()]
    if found := _TIME.fullmatch(" ".join(words)):
        hour, half, zone = int(found["hour"]), found["half"], find_zone(found["zone"] or "")
        if found["zone"] and not zone:
            raise InputError(
                f"I cannot read {quote(found['zone'])} after the time. Give the time alone, and "
                "pick your time zone from the list in `timezone`."
            )
        if 1 <= hour <= 12 if half else hour < 24:
            hour = hour % 12 + 12 * (half == "p") if half else hour
            return 60 * hour + int(found["minute"] or 0), zone
    raise InputError(f"I cannot read {quote(text)} as a time of day. Write `9:00` or `6:30pm`.")
