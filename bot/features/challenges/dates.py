"""When an assignment opens, is due and closes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bot.core.markdown import escape, moment

EVERYBODY = ""
"""The section of an assignment that is for the whole class."""


@dataclass(frozen=True)
class Dates:
    """Each is `None` where there is no such limit."""

    opens_at: int | None = None
    deadline: int | None = None
    closes_at: int | None = None

    def is_late(self, submitted_at: int) -> bool:
        """Whether that time is past the deadline."""
        return self.deadline is not None and submitted_at > self.deadline

    def has_opened(self, now: int) -> bool:
        """It stays so after it has closed."""
        return self.opens_at is None or self.opens_at <= now

    def has_closed(self, now: int) -> bool:
        """Whether it takes no more work, not even late."""
        return self.closes_at is not None and now > self.closes_at

    def extended(self, until: int) -> "Dates":
        """Neither due nor closed before that time."""
        deadline, closes_at = (at and max(at, until) for at in (self.deadline, self.closes_at))
        return Dates(self.opens_at, deadline, closes_at)


def most_generous(several: Iterable[Dates]) -> Dates:
    """For a student who is in more than one section."""
    opens, deadlines, closes = zip(*(vars(dates).values() for dates in several), strict=True)
    return Dates(
        None if None in opens else min(opens),
        None if None in deadlines else max(deadlines),
        None if None in closes else max(closes),
    )


def due(dates: Dates | None, now: int) -> str:
    """The dates in a line. Nothing for what is not assigned."""
    if dates is None:
        return ""
    times = {
        "Opens": None if dates.has_opened(now) else dates.opens_at,
        "Due": dates.deadline,
        "Closed" if dates.has_closed(now) else "Closes": dates.closes_at,
    }
    return " ".join(f"{word} {moment(at)}." for word, at in times.items() if at) or "Assigned."


def due_for(assigned: Mapping[str, Dates], now: int) -> str:
    """A line for each section's dates."""
    lines = []
    for section in sorted(assigned, key=lambda section: (section == EVERYBODY, section)):
        whom = f"**{escape(section or 'Others')}**: " if section or len(assigned) > 1 else ""
        lines.append(whom + due(assigned[section], now))
    return "\n".join(lines)
