"""Who has passed, who is stuck and who has not started, as pages of text."""

from collections.abc import Mapping, Sequence

from bot.core.markdown import escape
from bot.features.challenges.catalogue import Entry
from bot.features.challenges.pages import paged
from bot.features.challenges.people import Person
from bot.features.challenges.results import result
from bot.features.challenges.turning import screens
from bot.features.teaching.course import Course
from games.counting import counted

Failures = Mapping[str, tuple[str, int]]
"""By challenge, the commonest failure, and how many students have met it."""


def groups(course: Course, entry: Entry) -> dict[str, list[Person]]:
    """The students whom it concerns, those who need most help first."""
    waiting, marked, tried = [], [], []
    for person in course.students:
        if standing := course.standing(entry, person):
            tried.append((person, standing))
        elif person.adjustment(entry).mark is not None:
            marked.append(person)
        elif person.listing and (person.dates(entry) or not entry.assigned):
            waiting.append(person)
    hardest_first = sorted(tried, key=lambda pair: -pair[1].attempts)
    return {
        "Not yet": [person for person, standing in hardest_first if not standing.has_passed],
        "Not started": [person for person in waiting if person.user_id],
        "Not joined": [person for person in waiting if not person.user_id],
        "Marked": marked,
        "Passed": [person for person, standing in tried if standing.has_passed],
    }


def in_use(course: Course) -> list[Entry]:
    """The challenges at which somebody has work or a mark, or that somebody is to do."""
    return [
        entry
        for entry in course.entries.values()
        if not course.is_abandoned(entry)
        and any(
            course.standing(entry, person)
            or person.adjustment(entry).mark is not None
            or (person.listing and person.dates(entry))
            for person in course.students
        )
    ]


def heading(course: Course, entry: Entry, failures: Failures) -> str:
    """One challenge in a line."""
    grouped = groups(course, entry)
    everybody = [person for group in grouped.values() for person in group]
    # A member who has not joined is also one of the rows that nobody has joined.
    twice = min(len(grouped["Not joined"]), sum(not person.listing for person in everybody))
    standings = (course.standing(entry, person) for person in everybody)
    attempts = sum(standing.attempts for standing in standings if standing)
    parts = [
        f"{len(grouped['Passed'])} of {len(everybody) - twice} passed",
        counted(attempts, "attempt"),
    ]
    for title in ("Marked", "Not started", "Not joined"):
        parts += [f"{len(grouped[title])} {title.lower()}"] if grouped[title] else []
    text = f"**{entry.name}**: {', '.join(parts)}."
    if failure := failures.get(entry.name):
        label, students = failure
        text += f" Most common failure: {escape(label)} ({counted(students, 'student')})."
    return text


def overview_pages(course: Course, entries: Sequence[Entry], failures: Failures) -> list[str]:
    """A few lines for each challenge. Too many names give way to their number."""
    lines = []
    for entry in entries:
        lines.append(heading(course, entry, failures))
        answered = course.resting_on_answers(entry)
        for title, group in (groups(course, entry) | {"Handed in answers": answered}).items():
            if group:
                lines.append(f"- {title}: {_names(course, group)}")
    return paged(lines)


def _names(course: Course, group: Sequence[Person]) -> str:
    """With a roster, whose names have commas of their own, a menu leads to the whole list."""
    separator, longest = ("; ", 200) if course.has_roster else (", ", 1200)
    names = separator.join(map(course.name, group))
    return names if len(names) <= longest else counted(len(group), "student")


def student_pages(course: Course, entry: Entry) -> list[str]:
    """A line for each student."""
    everybody = (person for group in groups(course, entry).values() for person in group)
    return screens([_line(course, entry, person) for person in everybody])


def _line(course: Course, entry: Entry, person: Person) -> str:
    standing, name = course.standing(entry, person), course.name(person)
    if person.listing and person.listing.section:
        name += f" ({escape(person.listing.section)})"
    elif course.has_roster and not person.listing:
        name += " (not on the roster)"
    parts = [result(standing, entry, person) if person.user_id else "not joined"]
    if standing and standing.latest.failure and not standing.has_passed:
        parts.append(escape(standing.latest.failure))
    if standing and standing.rests_on_answers:
        parts.append("handed in answers")
    if (mark := person.adjustment(entry).mark) is not None:
        parts.append(f"your mark {mark:g}")
    if person.has_left:
        parts.append("deleted their data")
    return f"- {name}: {', '.join(parts)}"


def nothing_yet(course: Course, name: str | None) -> str:
    """For a class with nothing to show."""
    meant = list(course.entries.values())
    text = f"Nobody has handed {f'in **{meant[0].name}**' if name else 'anything in'} yet."
    needs_posting = not any(entry.assigned for entry in meant) and not meant[0].is_hidden
    return f"{text} Post a challenge with `/class assign`." if needs_posting else text
