"""What a teacher is told before an opening or a deadline moves."""

from bot.chat.request import Request
from bot.core.markdown import escape, moment
from bot.features.challenges.catalogue import Entry
from bot.features.challenges.dates import EVERYBODY, Dates
from bot.features.teaching.assignments import losing_work, posted_in
from bot.features.teaching.course import Course
from games.counting import counted, some

_INSTEAD = (
    "For a second group, give `section`, which comes from `/class roster`. For one student, use "
    "`/class extend`."
)


async def about_opening(request: Request, course: Course, changed: Entry) -> str:
    """Nothing unless somebody has handed it in before its new opening."""
    if not (names := list(map(course.name, await losing_work(request, course, changed)))):
        return ""
    return (
        f"{counted(len(names), 'student')} handed in **{changed.name}** before it would open: "
        f"{some(names, '; ')}. That work would not count, until you assign it with `opens:none`."
    )


async def about_deadline(request: Request, course: Course, changed: Entry, section: str) -> str:
    """Nothing where a deadline stays, or is mended in its own channel before it has any effect."""
    entry = course.entries[changed.name]
    old = (entry.assigned.get(section) or entry.assigned.get(EVERYBODY, Dates())).deadline
    new = changed.assigned[section].deadline
    if old is None or old == new:
        return ""
    lateness = [
        [person.is_late(each, standing.marked.submitted_at) for each in (entry, changed)]
        for person in course.students
        if (standing := course.standing(entry, person))
        and person.dates(entry) != person.dates(changed)
    ]
    channel_id = await posted_in(request.services.database, request.guild_id, entry.name, section)
    if not lateness and old > request.received_at and channel_id in (None, request.channel_id):
        return ""
    change = f"move that to {moment(new)}" if new else "lift that"
    whom = f"all of {escape(section)}" if section else "everybody"
    lines = [f"**{entry.name}** is due {moment(old)}. This would {change} for {whom}."]
    if erased := lateness.count([True, False]):
        lines.append(f"{counted(erased, 'late mark')} would count as on time.")
    if added := lateness.count([False, True]):
        lines.append(f"{counted(added, 'mark')} would count as late.")
    return "\n".join([*lines, _INSTEAD])
