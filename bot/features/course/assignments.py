"""`/class assign`: who gets a challenge, when, and under which rules."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from discord import app_commands
from sqlalchemy import delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat import held, timers
from bot.chat.feature import ZONE_HELP, Handlers
from bot.chat.request import Request
from bot.core.markdown import escape, moment
from bot.core.replies import Button, Reply, private_reply, private_update
from bot.core.times import AmbiguousError, read_zone
from bot.features.course import catalogue
from bot.features.course.catalogue import EVERYBODY, Dates, Entry
from bot.features.course.controls import Assign
from bot.features.course.early_work import about_opening, set_aside_early_work
from bot.features.course.people import Course, course_of
from bot.features.course.posts import announcement, coming_posts, posted_in
from bot.features.course.regrades import regrade_and_tell
from bot.features.course.roster import one_per_section
from bot.features.course.roster_file import pick_section
from bot.features.course.rule_changes import about_rules, check_deadlines
from bot.features.course.rules import (
    MOST_ATTEMPTS,
    Rules,
    check_rules_fit,
    read_tolerance,
    rule_lines,
)
from bot.features.course.tables import assignments
from bot.features.course.teachers import NAME_HELP, check_teacher, class_command, held_for
from bot.features.course.times import ask_which_time, remember_zone, typed_time
from bot.storage.serializer import from_json, to_json
from games.counts import counted, some
from games.errors import InputError

handlers = Handlers(check_teacher)
_INSTEAD = (
    "To change it for only one section, add the option `section`. For only one student, use "
    "`/class extend`."
)


@dataclass(frozen=True, kw_only=True)
class _Options:
    """The options of `/class assign`. What is left out stays as it was."""

    name: str
    times: Mapping[str, str | None]
    """The times as typed, by the field of `Dates`."""
    section: str | None
    answers: bool | None
    points: bool | None = None
    attempts: int | None = None
    penalty: float | None = None
    hold_hidden: bool | None = None
    tolerance: str | None = None
    is_confirmed: bool = False

    def rules(self, before: Rules) -> Rules:
        """Change the rules that are given. Raises `InputError` for an unclear tolerance."""
        given: dict[str, Any] = {
            "counts_points": self.points,
            "attempts": self.attempts,
            "penalty": self.penalty and round(self.penalty, 2),
            "holds_hidden": self.hold_hidden,
        }
        rules = replace(before, **{name: new for name, new in given.items() if new is not None})
        return replace(rules, tolerance=read_tolerance(self.tolerance)) if self.tolerance else rules

    @property
    def has_only_rules(self) -> bool:
        """Whether something is given, and all of it holds for every section."""
        shared = (self.answers, self.points, self.attempts, self.penalty, self.hold_hidden)
        is_given = self.tolerance or any(each is not None for each in shared)
        return bool(is_given) and not (self.section or any(self.times.values()))

    def with_times(self, times: Mapping[str, int | None]) -> "_Options":
        """Fix these times, so that they stay the same while a question waits for its answer."""
        stamps = {field: f"<t:{at}>" if at else "none" for field, at in times.items()}
        return replace(self, times={**self.times, **stamps})


@class_command(handlers, "assign", private=False)
@app_commands.describe(
    name=NAME_HELP,
    deadline="Such as Friday 5pm, tomorrow, Jan 15, 3 days or none",
    section="Only for this section of the roster",
    timezone=ZONE_HELP,
    opens="When students can start, such as Monday 9am or now",
    closes="When late work is no longer accepted, such as Sunday or none",
    answers="Choose False to accept only Python, and no answers from other languages",
    points="Choose False to count each test the same, even if the tests give points",
    attempts="How many times each student may submit, or 0 for no limit",
    penalty="The percentage of the full mark that each late day costs, or 0 for none",
    hold_hidden="Choose True to show the hidden tests' results only after the deadline",
    tolerance="How far a printed decimal number may be off, such as 0.001, 0 (exact) or default",
)
async def assign(
    request: Request,
    name: str,
    deadline: str | None = None,
    section: str | None = None,
    timezone: str | None = None,
    opens: str | None = None,
    closes: str | None = None,
    answers: bool | None = None,
    points: bool | None = None,
    attempts: app_commands.Range[int, 0, MOST_ATTEMPTS] | None = None,
    penalty: app_commands.Range[float, 0, 100] | None = None,
    hold_hidden: bool | None = None,
    tolerance: str | None = None,
) -> Reply | None:
    """Post a challenge in this channel"""
    times = {"opens_at": opens, "deadline": deadline, "closes_at": closes}
    options = _Options(
        name=name,
        times=times,
        section=section,
        answers=answers,
        points=points,
        attempts=attempts,
        penalty=penalty,
        hold_hidden=hold_hidden,
        tolerance=tolerance,
    )
    return await _assign(request, options, timezone)


async def _assign(request: Request, options: _Options, timezone: str | None = None) -> Reply | None:
    """Post a challenge, or first ask. Raises `InputError` for options that cannot be used."""
    database, guild_id = request.database, request.guild_id
    entry = await catalogue.find(database, guild_id, options.name)
    if (asked := options.rules(Rules())) != Rules() or options.points:
        checks = await catalogue.checks_of(database, guild_id, entry)
        check_rules_fit(entry.name, asked, checks, wants_points=bool(options.points))
    if timezone:
        await remember_zone(database, guild_id, read_zone(timezone))
    course = await course_of(request, entry.name)
    section = _section(course, entry, options.section) if options.section else EVERYBODY
    before, now = entry.assigned.get(section) or entry.assigned.get(EVERYBODY), request.received_at
    if (options.times["opens_at"] or "").strip().lower() == "now":  # what is open keeps its opening
        opens = None if before and before.has_opened(now) else f"<t:{now}>"
        options = replace(options, times={**options.times, "opens_at": opens})
    times: dict[str, int | None] = {}
    for field, typed in options.times.items():
        try:
            if typed:
                times[field] = await typed_time(request, typed, is_start=field == "opens_at")
        except AmbiguousError as error:
            meant = (options.with_times(times | {field: at}) for at in error.readings.values())
            return ask_which_time(error, [await _hold(request, each) for each in meant])
    dates = replace(before or Dates(), **times)
    _check_order(dates)
    takes_answers = entry.takes_answers if options.answers is None else options.answers
    if options.answers is None and not entry.assigned:
        brief = await catalogue.brief_of(database, guild_id, entry)
        takes_answers = takes_answers and not brief.has_only_fixed_cases
    is_for_same_sections = entry.assigned and options.has_only_rules
    assigned = entry.assigned if is_for_same_sections else {**entry.assigned, section: dates}
    rules = options.rules(entry.rules)
    changed = replace(entry, assigned=assigned, takes_answers=takes_answers, rules=rules)
    check_deadlines(changed, wants_penalty=bool(asked.penalty))
    if not options.is_confirmed and (
        question := await _question(request, course, changed, section)
    ):
        text, label = question
        control = await _hold(request, replace(options.with_times(times), is_confirmed=True))
        return private_update(text, Button(label, control, "danger"))
    is_regraded = await _save_assignment(request, course, changed, section)
    if section in assigned:
        await _post(request, entry.name, section, dates)
    else:
        await request.conversation.show(_rules_changed(changed))
    if is_regraded:
        await regrade_and_tell(request)
    return _about_answers(course, entry) if options.answers is False else None


async def _post(request: Request, name: str, section: str, dates: Dates) -> None:
    if request.pressed:
        await request.conversation.show(private_update("Assigned."))
    entry = await catalogue.find(request.database, request.guild_id, name)
    for reply in await announcement(request.services, request.guild_id, entry, section):
        await request.conversation.show(reply)
    if request.why_no_posts and (kinds := coming_posts(dates, request.received_at)):
        warning = f"⚠ I cannot post its {' or its '.join(kinds)} here. {request.why_no_posts}"
        await request.conversation.show(private_reply(warning))


def _rules_changed(entry: Entry) -> Reply:
    sections = some([escape(section) for section in sorted(entry.assigned)], ", ")
    head = (
        f"I changed the rules of **{entry.name}**, and posted nothing. It is still assigned only "
        f"to {sections}."
    )
    return private_update("\n".join([head, *rule_lines(entry.rules)]))


async def _question(
    request: Request, course: Course, changed: Entry, section: str
) -> tuple[str, str] | None:
    """Give a warning of what a change would do, and its button's label. `None` if it needs none."""
    moved = await _about_deadline(request, course, changed, section)
    lines = list(filter(None, [await about_opening(request, course, changed), moved]))
    if ruled := await about_rules(request, course, changed, section):
        return "\n".join([*lines, *ruled, "Nothing has changed yet."]), "Change it"
    label = "Move it" if moved else "Assign it"
    return ("\n".join([*lines, "No date has changed yet."]), label) if lines else None


@handlers.control
async def answer_about_assignment(request: Request, pressed: Assign) -> Reply | None:
    """Go on with an assignment. Raises `RefusalError` if its options have expired."""
    return await _assign(
        request, from_json(await held_for(request, pressed.key, "assign"), _Options)
    )


async def _hold(request: Request, options: _Options) -> Assign:
    return Assign(await held.hold(request, to_json(options), days=1))


def _section(course: Course, entry: Entry, typed: str) -> str:
    """Find the typed section, in the spelling under which it is already assigned, if it is."""
    return pick_section([*course.sections, *filter(None, entry.assigned)], typed)


def _check_order(dates: Dates) -> None:
    opens_at, deadline, closes_at = dates.opens_at, dates.deadline, dates.closes_at
    if opens_at and (end := deadline or closes_at) and end <= opens_at:
        raise InputError(
            f"The challenge would end {moment(end)}, but it does not open until "
            f"{moment(opens_at)}. Give a later `{'deadline' if deadline else 'closes'}`, or an "
            "earlier opening, such as `opens:now`."
        )
    if deadline and closes_at and closes_at < deadline:
        raise InputError(
            f"The challenge would close {moment(closes_at)}, before its deadline. Give a later "
            "time in `closes`, or write `closes:none`."
        )


def _about_answers(course: Course, entry: Entry) -> Reply | None:
    names = list(map(course.name, course.resting_on_answers(entry)))
    if not names:
        return None
    return private_reply(
        f"**{entry.name}** now accepts only Python. These students keep their marks for JSON "
        f"answers: {some(names, '; ')}. You can change a mark with `/class student`."
    )


async def _save_assignment(request: Request, course: Course, changed: Entry, section: str) -> bool:
    """Store `changed`'s rules and any dates of that section, and set aside work that is too early.

    Its opening and its deadline's reminder are each posted once, in this channel. True if another
    tolerance has begun a regrade.
    """
    database, now = request.database, request.services.now()
    challenge = {"guild_id": request.guild_id, "challenge": changed.name}
    async with database.begin(owner=request.guild_id) as connection:
        is_regraded = await catalogue.regrade_for_tolerance(
            connection, request.guild_id, changed.name, changed.rules.tolerance, now
        )
        shared = {"takes_answers": changed.takes_answers} | vars(changed.rules)
        if dates := changed.assigned.get(section):
            row = challenge | {"section": section, "channel_id": request.channel_id}
            await connection.execute(database.upsert(assignments), row | vars(dates) | shared)
        for kind, due_at in coming_posts(dates or Dates(), now).items():
            # With no section in its key, the timer follows one that is renamed or split.
            which = f"{request.guild_id} {request.channel_id} {due_at} {changed.name}"
            await timers.schedule(
                connection, kind, which, due_at, guild_id=request.guild_id, owner_id=request.user_id
            )
        await connection.execute(update(assignments).filter_by(**challenge).values(shared))
        await set_aside_early_work(connection, request.guild_id, course, changed)
    return is_regraded


async def follow_sections(
    connection: AsyncConnection, guild_id: int, renamed: Mapping[str, str]
) -> dict[str, str]:
    """Give new sections the dates of their old names. Gives those of `renamed` that had some."""
    if not renamed:
        return {}
    rows = (await connection.execute(select(assignments).filter_by(guild_id=guild_id))).all()
    taken = {(row.challenge, row.section.casefold()) for row in rows}
    students, followed = await one_per_section(connection, guild_id), {}
    for (new, old), row in product(renamed.items(), rows):
        if row.section.casefold() != old.casefold() or (row.challenge, new.casefold()) in taken:
            continue
        followed[new] = old
        await connection.execute(insert(assignments), row._asdict() | {"section": new})
        if not any(each.is_in(old) for each in students):
            key = {"guild_id": guild_id, "challenge": row.challenge, "section": row.section}
            await connection.execute(delete(assignments).filter_by(**key))
    return followed


async def _about_deadline(request: Request, course: Course, changed: Entry, section: str) -> str:
    """Say what moving a deadline would change.

    Empty if it stays, or is corrected in its own channel before it has any effect.
    """
    entry = course.entries[changed.name]
    old = (entry.assigned.get(section) or entry.assigned.get(EVERYBODY, Dates())).deadline
    new = changed.assigned.get(section, Dates()).deadline
    if old is None or old == new:
        return ""
    lateness = [
        [person.is_late(each, standing.marked.submitted_at) for each in (entry, changed)]
        for person in course.students
        if (standing := course.standing(entry, person))
        and person.dates(entry) != person.dates(changed)
    ]
    channel_id = await posted_in(request.database, request.guild_id, entry.name, section)
    if not lateness and old > request.received_at and channel_id in (None, request.channel_id):
        return ""
    change = f"move the deadline to {moment(new)}" if new else "remove the deadline"
    whom = f"all of {escape(section)}" if section else "everybody"
    lines = [f"**{entry.name}** is due {moment(old)}. This would {change} for {whom}."]
    if erased := lateness.count([True, False]):
        lines.append(f"{counted(erased, 'late mark')} would count as on time.")
    if added := lateness.count([False, True]):
        lines.append(f"{counted(added, 'mark')} would count as late.")
    return "\n".join([*lines, _INSTEAD])
