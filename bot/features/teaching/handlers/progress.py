"""`/class progress`. An unknown challenge or section raises `InputError`."""

from asyncio import to_thread
from dataclasses import replace
from functools import partial

from bot.chat.request import Request
from bot.core.markdown import escape, unescape
from bot.core.replies import MAX_CHOICES, Choice, Menu, Reply, aside, near, with_row
from bot.features.challenges.schema import submissions
from bot.features.challenges.standings import commonest_failures
from bot.features.challenges.turning import page_reply
from bot.features.roster import claims
from bot.features.roster.listing import pick_section
from bot.features.roster.teachers import enter_as_teacher
from bot.features.teaching import progress
from bot.features.teaching.controls import PickProgress, ProgressPage
from bot.features.teaching.course import Course, load_course, section_key
from bot.features.teaching.handlers.roster import WAITING
from bot.features.teaching.news import tell_news


async def show(request: Request, name: str | None, section: str | None) -> Reply:
    """Who has passed and who is stuck. With a `name`, a line for each student."""
    guild_id = await enter_as_teacher(request)
    await tell_news(request)
    course = await load_course(request.services.database, guild_id, name)
    section = pick_section(course.sections, section) if section else ""
    reply = await _page(request, course, bool(name), section, 0)
    if waiting := await claims.waiting(request.services.database, guild_id):
        reply = with_row(reply, (replace(WAITING, label=f"{len(waiting)} to confirm"),))
    return replace(reply, replaces=False)  # news may stand before it


async def turn(request: Request, pressed: ProgressPage) -> Reply:
    """Another page. Raises `RefusalError` if the roster has lost its section."""
    course = await load_course(request.services.database, request.guild_id, pressed.name)
    section = course.section_for(pressed.section) if pressed.section else ""
    return await _page(request, course, bool(pressed.name), section, pressed.page)


async def pick(request: Request, used: PickProgress) -> Reply:
    """The challenge or the page that was chosen."""
    page, _, name = request.chosen.partition(" ")
    return await turn(request, ProgressPage(name, used.section, int(page)))


async def _page(request: Request, course: Course, is_one: bool, section: str, page: int) -> Reply:
    course = course.only(section) if section else course
    counting = [submissions.c.challenge.in_(course.entries)]
    if course.has_roster:
        ids = [person.user_id for person in course.students if person.user_id]
        counting.append(submissions.c.user_id.in_(ids))
    failures = await commonest_failures(request.services.database, request.guild_id, *counting)
    build = _one_challenge if is_one else _overview
    return await to_thread(build, course, failures, section, page)


def _overview(course: Course, failures: progress.Failures, section: str, page: int) -> Reply:
    if not (entries := progress.in_use(course)):
        return aside(progress.nothing_yet(course, None))
    key = section and section_key(section)
    pages = progress.overview_pages(course, entries, failures)
    head = f"Section **{escape(section)}**" if section else ""
    foot = "" if course.has_roster else "-# Add `name` for a line on each student."
    reply = page_reply(pages, page, partial(ProgressPage, "", key), head, foot)
    shown = [entry.name for entry in entries if f"**{entry.name}**:" in reply.text]
    if not (course.has_roster and shown):
        return reply
    choices = tuple(Choice(name, f"0 {name}") for name in shown[:MAX_CHOICES])
    return with_row(reply, Menu("See each student at…", PickProgress(key), choices))


def _one_challenge(course: Course, failures: progress.Failures, section: str, page: int) -> Reply:
    (entry,) = course.entries.values()
    if not any(progress.groups(course, entry).values()):
        return aside(progress.nothing_yet(course, entry.name))
    key = section and section_key(section)
    pages, head = progress.student_pages(course, entry), progress.heading(course, entry, failures)
    reply = page_reply(pages, page, partial(ProgressPage, entry.name, key), head)
    if len(pages) <= 2:
        return reply
    choices = tuple(
        Choice(f"Page {n}", f"{n - 1} {entry.name}", unescape(pages[n - 1].partition("\n")[0][2:]))
        for n in near(page + 1, len(pages))
    )
    return with_row(reply, Menu("Go to a page", PickProgress(key), choices))
