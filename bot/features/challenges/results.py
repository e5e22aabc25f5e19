"""How a student has done at a challenge: as a mark, and in words."""

from bot.core.markdown import escape
from bot.features.challenges.catalogue import Entry
from bot.features.challenges.dates import Dates
from bot.features.challenges.people import Person
from bot.features.challenges.standings import Standing
from games.counting import counted


def mark(standing: Standing | None, entry: Entry, person: Person, now: int) -> float | None:
    """Out of 100: the teacher's, or else the best share of cases. `None` while there is none.

    Missing work is 0 once the student's own time is up, but not while they have yet to join.
    """
    if (own := person.adjustment(entry).mark) is not None:
        return own
    if standing is None:
        dates = person.dates(entry) or Dates()
        return 0 if person.user_id and (dates.is_late(now) or dates.has_closed(now)) else None
    best = standing.marked
    return None if best.total is None else round(100 * (best.passed or 0) / (best.total or 1), 2)


def lateness(submitted_at: int, entry: Entry, person: Person) -> str:
    """` (late)`, or nothing."""
    return " (late)" if person.is_late(entry, submitted_at) else ""


def result(standing: Standing | None, entry: Entry, person: Person) -> str:
    """Such as `passed (late), 2 attempts` or `not started`."""
    if standing is None:
        return "not started" if person.adjustment(entry).mark is None else "marked"
    late = lateness(standing.marked.submitted_at, entry, person)
    return f"{standing.marked.result}{late}, {counted(standing.attempts, 'attempt')}"


def from_the_teacher(entry: Entry, person: Person) -> list[str]:
    """A line each for the mark and the comment that there are."""
    given = person.adjustment(entry)
    lines = [] if given.mark is None else [f"Teacher's mark: **{given.mark:g}** of 100."]
    return [*lines, f"Teacher's comment: {escape(given.comment)}"] if given.comment else lines
