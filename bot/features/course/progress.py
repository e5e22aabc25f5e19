"""`/class progress`: who has passed, who is stuck and who has not started."""

from asyncio import to_thread
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from discord import app_commands

from bot.chat.feature import Handlers
from bot.chat.request import Request
from bot.core.markdown import escape, unescape
from bot.core.pages import page_reply, paged, screens
from bot.core.replies import MAX_CHOICES, Choice, Menu, Reply, near, private_reply, with_row
from bot.features.course import links
from bot.features.course.catalogue import Entry
from bot.features.course.controls import PickProgress, ProgressPage
from bot.features.course.enrolment import WAITING
from bot.features.course.marks import commonest_failures
from bot.features.course.people import Course, Person, course_of, section_key
from bot.features.course.regrades import tell_news
from bot.features.course.results import result
from bot.features.course.roster_file import Listing, pick_section
from bot.features.course.tables import submissions
from bot.features.course.teachers import ONLY_HELP, check_teacher, class_command
from games.counts import counted

handlers = Handlers(check_teacher)
_WITHOUT_WORK = ("Not started", "Not joined", "Marked by you")

Failures = Mapping[str, tuple[str, int]]
"""Each challenge's most common failure, and how many students have met it."""


@class_command(handlers, "progress")
@app_commands.describe(name=ONLY_HELP, section="Only this section")
async def show_progress(
    request: Request, name: str | None = None, section: str | None = None
) -> Reply:
    """See who has passed and who is stuck"""
    await tell_news(request)
    course = await course_of(request, name)
    section = pick_section(course.sections, section) if section else ""
    reply = await _page(request, course, bool(name), section, 0)
    if waiting := await links.waiting_claims(request.database, request.guild_id):
        reply = with_row(
            reply, (replace(WAITING, label=f"Confirm {counted(len(waiting), 'student')}…"),)
        )
    return replace(reply, replaces=False)  # news may stand before it


@handlers.control
async def turn_progress(request: Request, pressed: ProgressPage) -> Reply:
    """Show another page. Raises `RefusalError` if the roster has lost its section."""
    course = await course_of(request, pressed.name)
    section = course.section_for(pressed.section) if pressed.section else ""
    return await _page(request, course, bool(pressed.name), section, pressed.page)


@handlers.control
async def pick_progress(request: Request, used: PickProgress) -> Reply:
    """Show the challenge or the page that was chosen."""
    page, _, name = request.chosen.partition(" ")
    return await turn_progress(request, ProgressPage(name, used.section, int(page)))


async def _page(request: Request, course: Course, is_one: bool, section: str, page: int) -> Reply:
    course = course.only(section) if section else course
    claims = await links.waiting_claims(request.database, request.guild_id)
    claimed: dict[int | None, Listing] = {
        claim.user_id: claim.row.listing for claim in claims if not claim.is_contested
    }
    course = replace(course, claimed=claimed)
    counting = [submissions.c.challenge.in_(course.entries)]
    if course.has_roster:
        ids = [person.user_id for person in course.students if person.user_id]
        counting.append(submissions.c.user_id.in_(ids))
    failures = await commonest_failures(request.database, request.guild_id, *counting)
    build = _one_challenge if is_one else _overview
    return await to_thread(build, course, failures, section, page)


def _overview(course: Course, failures: Failures, section: str, page: int) -> Reply:
    if not (entries := _in_use(course)):
        return private_reply(nothing_yet(course, None))
    key = section and section_key(section)
    pages = _overview_pages(course, entries, failures)
    head = f"Section **{escape(section)}**" if section else ""
    foot = "" if course.has_roster else "-# For each student's result, add the option `name`."
    reply = page_reply(pages, page, partial(ProgressPage, "", key), head, foot)
    shown = [entry.name for entry in entries if f"**{entry.name}**:" in reply.text]
    if not (course.has_roster and shown):
        return reply
    choices = tuple(Choice(name, f"0 {name}") for name in shown[:MAX_CHOICES])
    return with_row(reply, Menu("See the results of one challenge…", PickProgress(key), choices))


def _one_challenge(course: Course, failures: Failures, section: str, page: int) -> Reply:
    (entry,) = course.entries.values()
    grouped = _groups(course, entry)
    if not any(grouped.values()):
        return private_reply(nothing_yet(course, entry.name))
    key = section and section_key(section)
    everybody = (person for group in grouped.values() for person in group)
    pages = screens([_line(course, entry, person) for person in everybody])
    counts = (f"{title}: {len(grouped[title])}." for title in _WITHOUT_WORK if grouped[title])
    head = " ".join([_heading(course, entry, failures), *counts])
    reply = page_reply(pages, page, partial(ProgressPage, entry.name, key), head)
    if len(pages) <= 2:
        return reply
    choices = tuple(
        Choice(f"Page {n}", f"{n - 1} {entry.name}", unescape(pages[n - 1].partition("\n")[0][2:]))
        for n in near(page + 1, len(pages))
    )
    return with_row(reply, Menu("Go to a page", PickProgress(key), choices))


def _groups(course: Course, entry: Entry) -> dict[str, list[Person]]:
    """Group the students at a challenge, those who need most help first."""
    waiting, marked, tried = [], [], []
    for person in course.students:
        if standing := course.standing(entry, person):
            tried.append((person, standing))
        elif person.adjustment(entry).mark is not None:
            marked.append(person)
        elif person.listing and (person.dates(entry) or not entry.assigned):
            waiting.append(person)
    # The line of a member who waits to be confirmed stands for their row too.
    shown = {course.claimed.get(person.user_id) for person in [*marked, *(p for p, _ in tried)]}
    waiting = [person for person in waiting if person.listing not in shown]
    hardest_first = sorted(tried, key=lambda pair: -pair[1].attempts)
    return {
        "Not passed yet": [person for person, standing in hardest_first if not standing.has_passed],
        "Not started": [person for person in waiting if person.user_id],
        "Not joined": [person for person in waiting if not person.user_id],
        "Marked by you": marked,
        "Passed": [person for person, standing in tried if standing.has_passed],
    }


def _in_use(course: Course) -> list[Entry]:
    """List the challenges at which somebody has work or a mark, or that somebody must do."""
    return [
        entry
        for entry in course.entries.values()
        if not course.is_abandoned(entry)
        and any(
            course.has_result(entry, person) or (person.listing and person.dates(entry))
            for person in course.students
        )
    ]


def _heading(course: Course, entry: Entry, failures: Failures) -> str:
    """Sum up one challenge in a line."""
    grouped = _groups(course, entry)
    everybody = [person for group in grouped.values() for person in group]
    # A member who has not joined is also one of the rows that nobody has joined.
    unknown = sum(not (person.listing or person.user_id in course.claimed) for person in everybody)
    twice = min(len(grouped["Not joined"]), unknown)
    standings = (course.standing(entry, person) for person in everybody)
    attempts = sum(standing.attempts for standing in standings if standing)
    text = f"**{entry.name}**: {len(grouped['Passed'])} of {len(everybody) - twice} passed."
    if attempts:
        text += f" Students made {counted(attempts, 'attempt')}."
    if failure := failures.get(entry.name):
        label, students = failure
        text += f" Most common mistake: {escape(label)} ({counted(students, 'student')})."
    return text


def _overview_pages(course: Course, entries: Sequence[Entry], failures: Failures) -> list[str]:
    """Write a few lines for each challenge. Too many names are replaced by their number."""
    lines = []
    for entry in entries:
        lines.append(_heading(course, entry, failures))
        answered = course.resting_on_answers(entry)
        for title, group in (_groups(course, entry) | {"Submitted JSON answers": answered}).items():
            if group:
                lines.append(f"- {title}: {_names(course, group)}")
    return paged(lines)


def _names(course: Course, group: Sequence[Person]) -> str:
    """List a group's names, or only count them. A roster's names have commas of their own."""
    separator, longest = ("; ", 200) if course.has_roster else (", ", 1200)
    names = separator.join(map(course.name, group))
    return names if len(names) <= longest else counted(len(group), "student")


def _line(course: Course, entry: Entry, person: Person) -> str:
    standing, name = course.standing(entry, person), course.name(person)
    if person.listing and person.listing.section:
        name += f" ({escape(person.listing.section)})"
    elif listing := course.claimed.get(person.user_id):
        name += f" (waits to be confirmed as {escape(listing.title)})"
    elif course.has_roster and not person.listing:
        name += " (not on the roster)"
    parts = [result(standing, entry, person) if person.user_id else "not joined"]
    if standing and standing.latest.failure and not standing.has_passed:
        parts.append(f"last mistake: {escape(standing.latest.failure)}")
    if standing and standing.rests_on_answers:
        parts.append("submitted JSON answers")
    if (mark := person.adjustment(entry).mark) is not None:
        parts.append(f"your mark is {mark:g}")
    if person.has_left:
        parts.append("deleted their data")
    return f"- {name}: {', '.join(parts)}"


def nothing_yet(course: Course, name: str | None) -> str:
    """Write the text for a class with nothing to show."""
    meant = list(course.entries.values())
    text = f"Nobody has submitted {f'**{meant[0].name}**' if name else 'anything'} yet."
    needs_posting = not any(entry.assigned for entry in meant) and not meant[0].is_hidden
    return f"{text} Post a challenge with `/class assign`." if needs_posting else text
