"""`/class arena`: who plays. The arena feature does the rest."""

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.replies import MAX_CHOICES, Choice, Menu, Reply
from bot.features.arena import running, store
from bot.features.arena.store import MAX_PROGRAMS
from bot.features.roster.listing import section_names
from bot.features.roster.teachers import enter_as_teacher
from bot.features.teaching.controls import PickArenaSection
from bot.features.teaching.course import Course, load_course, section_key
from classroom.challenges.choose_move import CHALLENGE


async def start(request: Request, used: PickArenaSection | None = None) -> Reply | None:
    """Hold a tournament. Raises `RefusalError` if there are no programs, or too many."""
    database, guild_id = request.services.database, await enter_as_teacher(request)
    course = await load_course(database, guild_id, CHALLENGE.name)
    if course.entries[CHALLENGE.name].is_own:
        raise RefusalError(
            f"The arena needs my built-in **{CHALLENGE.name}**, but a challenge of your own has "
            "that name here."
        )
    if used:
        course = course.only(course.section_for(request.chosen))
    students = {person.user_id for person in course.students}
    programs = [p for p in await store.latest_passes(database, guild_id) if p.user_id in students]
    if not programs:
        raise RefusalError(
            f"No student has passed **{CHALLENGE.name}** yet. Post it with "
            f"`/class assign name:{CHALLENGE.name}`."
        )
    if len(programs) > MAX_PROGRAMS:
        return _too_many(course, len(programs), offers_sections=not used)
    return await running.hold(request, programs)


def _too_many(course: Course, count: int, *, offers_sections: bool) -> Reply:
    text = f"A tournament takes up to {MAX_PROGRAMS} programs, and there are {count}."
    if not (offers_sections and course.sections):
        raise RefusalError(f"{text} With smaller sections on the roster, each can have its own.")
    sections = section_names(course.listings)[:MAX_CHOICES]
    choices = tuple(Choice(name, section_key(name)) for name in sections)
    menu = Menu("Pick a section", PickArenaSection(), choices)
    return Reply(f"{text} Each section can have its own.", rows=(menu,), private=True)
