"""What a teacher must know before an assignment's rules change."""

from bot.chat.request import Request
from bot.core.markdown import escape
from bot.features.course.catalogue import Entry
from bot.features.course.marks import standings
from bot.features.course.people import Course, under_rules
from games.counts import counted, some
from games.errors import InputError


def check_deadlines(changed: Entry, *, wants_penalty: bool) -> None:
    """Raise `InputError` if held results, or a penalty that is being set, lack a deadline."""
    lacking = [section for section, dates in changed.assigned.items() if not dates.deadline]
    if changed.rules.holds_hidden and lacking:
        whom = f" for {escape(lacking[0]) or 'the other sections'}" if any(changed.assigned) else ""
        raise InputError(
            f"To hold back its hidden tests' results, **{changed.name}** needs a deadline{whom}. "
            "Give a `deadline`, or write `hold_hidden:False`."
        )
    if wants_penalty and len(lacking) == len(changed.assigned):
        raise InputError(f"A penalty needs a deadline. Give **{changed.name}** a `deadline` too.")


async def about_rules(request: Request, course: Course, changed: Entry, section: str) -> list[str]:
    """Say what new rules would do to other sections, and to the work that is already there."""
    entry = course.entries[changed.name]
    before, after = entry.rules, changed.rules
    if before == after:
        return []
    lines = []
    if section and entry.assigned.keys() - {section}:
        lines.append(
            f"Only the dates of **{entry.name}** can differ by section. Your other options would "
            "apply to every section."
        )
    tried = [(p, standing) for p in course.students if (standing := course.standing(entry, p))]
    if tried and before.tolerance != after.tolerance:
        lines.append(f"I would regrade the work of {counted(len(tried), 'student')}.")
    if names := await _with_another_mark(request, course, changed):
        lines.append(f"{counted(len(names), 'mark')} would change: {some(names, '; ')}.")
    if before.attempts != after.attempts:
        names = [
            course.name(person)
            for person, standing in tried
            if (limit := person.attempt_limit(changed)) and standing.attempts >= limit
        ]
        if names and not 0 < before.attempts < after.attempts:
            lines.append(
                f"These students would have no attempts left: {some(names, '; ')}. All their "
                "work so far would still count."
            )
    return lines


async def _with_another_mark(request: Request, course: Course, changed: Entry) -> list[str]:
    database, guild_id = request.database, request.guild_id
    found = await standings(database, guild_id, challenge=changed.name)
    found = await under_rules(database, guild_id, found, {changed.name: changed}, course.people)
    marks: dict[int | None, float | None] = {s.marked.user_id: s.marked.mark for s in found}
    return [
        course.name(person)
        for person in course.students
        if (standing := course.standing(changed, person))
        and person.adjustment(changed).mark is None
        and marks.get(person.user_id) != standing.marked.mark
    ]
