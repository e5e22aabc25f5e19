"""`/class assign` and `remove`. An unknown challenge or section raises `InputError`."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.markdown import moment
from bot.core.replies import Button, Reply, aside
from bot.features.challenges import catalogue
from bot.features.challenges.catalogue import Entry
from bot.features.challenges.dates import EVERYBODY, Dates
from bot.features.held import store as held
from bot.features.roster.listing import pick_section
from bot.features.roster.teachers import enter_as_teacher
from bot.features.teaching import assignments
from bot.features.teaching.controls import AskToDeleteChallenge, Assign
from bot.features.teaching.course import Course, load_course
from bot.features.teaching.deadline import AmbiguousError
from bot.features.teaching.moving import about_deadline, about_opening
from bot.features.teaching.posts import announcement
from bot.features.teaching.times import question, typed_time
from bot.features.zones.names import read_zone
from bot.features.zones.store import remember_zone
from bot.storage.json_format import JsonFormat
from games.counting import some
from games.errors import InputError

_ORDER = JsonFormat()


@dataclass(frozen=True, kw_only=True)
class Order:
    """The options of `/class assign`. What is left out stays as it was."""

    name: str
    times: Mapping[str, str | None]
    """As typed, by the field of `Dates`."""
    section: str | None
    answers: bool | None
    is_confirmed: bool = False

    def with_times(self, times: Mapping[str, int | None]) -> "Order":
        """These are settled, however long a question waits for its answer."""
        stamps = {field: f"<t:{at}>" if at else "none" for field, at in times.items()}
        return replace(self, times={**self.times, **stamps})


async def assign(request: Request, order: Order, timezone: str | None = None) -> Reply | None:
    """Post a challenge, or first ask. Raises `InputError` for times that cannot be used."""
    database, guild_id = request.services.database, await enter_as_teacher(request)
    entry = await catalogue.find(database, guild_id, order.name)
    if timezone:
        await remember_zone(database, guild_id, read_zone(timezone))
    course = await load_course(database, guild_id, entry.name)
    section = _section(course, entry, order.section) if order.section else EVERYBODY
    before, now = entry.assigned.get(section) or entry.assigned.get(EVERYBODY), request.received_at
    if (order.times["opens_at"] or "").strip().lower() == "now":  # what is open keeps its opening
        opens = None if before and before.has_opened(now) else f"<t:{now}>"
        order = replace(order, times={**order.times, "opens_at": opens})
    times: dict[str, int | None] = {}
    for field, typed in order.times.items():
        try:
            if typed:
                times[field] = await typed_time(request, typed, is_start=field == "opens_at")
        except AmbiguousError as error:
            meant = (order.with_times(times | {field: at}) for at in error.readings.values())
            return question(error, [await _control(request, each) for each in meant])
    dates = replace(before or Dates(), **times)
    _check_order(dates)
    takes_answers = entry.takes_answers if order.answers is None else order.answers
    if order.answers is None and not entry.assigned:
        brief = await catalogue.brief_of(database, guild_id, entry)
        takes_answers = takes_answers and not brief.has_only_fixed_cases
    assigned = {**entry.assigned, section: dates}
    changed = replace(entry, assigned=assigned, takes_answers=takes_answers)
    if not order.is_confirmed:
        moved = await about_deadline(request, course, changed, section)
        if lines := list(filter(None, [await about_opening(request, course, changed), moved])):
            control = await _control(request, replace(order.with_times(times), is_confirmed=True))
            button = Button("Move it" if moved else "Assign it", control, "danger")
            text = "\n".join([*lines, "No date has changed yet."])
            return Reply(text, rows=((button,),), private=True, replaces=True)
    await assignments.assign(request, course, changed, section)
    if request.pressed:
        await request.conversation.show(Reply("Assigned.", private=True, replaces=True))
    changed = await catalogue.find(database, guild_id, entry.name)
    for reply in await announcement(request.services, guild_id, changed, section):
        await request.conversation.show(reply)
    return _about_answers(course, entry) if order.answers is False else None


async def answer(request: Request, pressed: Assign) -> Reply | None:
    """Go on with an assignment. Raises `RefusalError` if its options are gone."""
    if (data := await held.load(request, pressed.key)) is None:
        raise RefusalError("That question has expired. Please use `/class assign` again.")
    return await assign(request, Order(**_ORDER.read(data)))


async def _control(request: Request, order: Order) -> Assign:
    return Assign(await held.hold(request, _ORDER.write(asdict(order)), days=1))


def _section(course: Course, entry: Entry, typed: str) -> str:
    """In the spelling under which it is assigned already, if it is."""
    return pick_section([*course.sections, *filter(None, entry.assigned)], typed)


def _check_order(dates: Dates) -> None:
    opens_at, deadline, closes_at = dates.opens_at, dates.deadline, dates.closes_at
    if opens_at and (end := deadline or closes_at) and end <= opens_at:
        raise InputError(
            f"It would open {moment(opens_at)}, but end {moment(end)}. Give an earlier `opens`, or "
            f"a later `{'deadline' if deadline else 'closes'}`."
        )
    if deadline and closes_at and closes_at < deadline:
        raise InputError(
            f"It would close {moment(closes_at)}, before its deadline. Give a later `closes`, or "
            "`closes:none`."
        )


def _about_answers(course: Course, entry: Entry) -> Reply | None:
    names = list(map(course.name, course.resting_on_answers(entry)))
    if not names:
        return None
    return aside(
        f"**{entry.name}** now takes only Python. Answers that are in keep their marks "
        f"({some(names, ', ')}), and `/class student` can change those."
    )


async def remove(request: Request, name: str) -> Reply:
    """Hide a teacher's challenge, or take back a built-in one that is assigned and not yet due.

    Raises `RefusalError` for any other built-in one.
    """
    database, guild_id = request.services.database, await enter_as_teacher(request)
    entry = await catalogue.find_any(database, guild_id, name)
    if entry.is_own:
        return await _hide(request, entry)
    if not entry.assigned:
        raise RefusalError(
            f"**{entry.name}** is built in. Only your own challenges can be removed."
        )
    if any(dates.is_late(request.received_at) for dates in entry.assigned.values()):
        raise RefusalError(
            f"**{entry.name}** is built in, and its late marks would go with its deadline. To take "
            "it back all the same, first assign it with `deadline:none`."
        )
    await assignments.unassign(database, guild_id, entry.name)
    return aside(
        f"**{entry.name}** is no longer assigned. It is built in, so it stays for practice. Its "
        "results are kept, and return to your gradebook if you assign it again."
    )


async def _hide(request: Request, entry: Entry) -> Reply:
    """With no student's work on it, it may have been given out by mistake, and is secret again."""
    database, guild_id = request.services.database, request.guild_id
    await catalogue.hide(database, guild_id, entry.name)
    course = await load_course(database, guild_id, entry.name)
    students = (person for person in course.people if not person.is_teacher)
    text = f"**{entry.name}** is hidden"
    if any(course.standing(entry, each) or entry.name in each.adjustments for each in students):
        text += ". Its marks are kept, and `/class add` shows it to students as before."
        if await assignments.lift_deadlines(database, guild_id, entry.name, request.received_at):
            text += " Where it was not due yet, it now has no deadline, so missing work is not 0."
    else:
        await assignments.unassign(database, guild_id, entry.name)
        text += ", and not assigned. `/class add` brings it back, for teachers only."
    button = Button("Delete for good…", AskToDeleteChallenge(entry.name), "danger")
    return Reply(text, rows=((button,),), private=True)
