"""`/class student` and `extend`: one student's results, marks, deadlines and link."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from discord import User, app_commands

from bot.chat import held
from bot.chat.feature import Handlers
from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.markdown import code_block, escape, moment, printable
from bot.core.pages import page_of
from bot.core.replies import (
    MAX_MESSAGE,
    Button,
    Choice,
    Field,
    File,
    Form,
    Menu,
    Reply,
    near,
    private_update,
    with_lines,
    with_row,
)
from bot.core.times import AmbiguousError
from bot.features.course import catalogue, links, marks, people, roster
from bot.features.course.attempts import used_attempts
from bot.features.course.catalogue import Dates, Entry, challenge_list, due
from bot.features.course.controls import (
    AskToUnlink,
    Extend,
    Link,
    LinkForm,
    MarkForm,
    OpenLinkForm,
    OpenMarkForm,
    PickWork,
    StudentPage,
    Unlink,
)
from bot.features.course.marks import Attempt, Standing, attempts_of, standing_of, standings
from bot.features.course.people import Person
from bot.features.course.regrades import tell_news
from bot.features.course.results import from_the_teacher, lateness, result
from bot.features.course.roster import RosterRow, has_roster
from bot.features.course.rules import MOST_ATTEMPTS
from bot.features.course.tables import submissions
from bot.features.course.teachers import NAME_HELP, check_teacher, class_command
from bot.features.course.times import ask_which_time, typed_time
from bot.storage.serializer import from_json, to_json
from games.counts import counted
from games.errors import InputError, quote
from games.typed import plain

handlers = Handlers(check_teacher)
_CHALLENGES = 10  # on a page
LONGEST_COMMENT = 600
_MARK_HINT = "Such as 80 or 8/10. Leave it empty to keep the automatic mark."
_COMMENT_HINT = (
    f"The student sees the mark and the comment. Write up to {LONGEST_COMMENT} characters."
)
_MARK = re.compile(
    r"""
    (?P<points> \d{1,4} (?: \.\d\d? )? ) \s?                            # 87.5
    (?: % | (?: / | of | out \s of ) \s? (?P<most> \d{1,4} (?: \.\d\d? )? ) )?   # 85%, 8/10
    """,
    re.VERBOSE,
)
_CODE_LINES = 30


@class_command(handlers, "student")
@app_commands.describe(member="The student")
async def open_student(request: Request, member: User) -> Reply:
    """See one student's code, set a mark, comment, or correct their link"""
    await tell_news(request)
    first = await turn_student(request, StudentPage(member.id, 0), member.display_name)
    return replace(first, replaces=False)


@handlers.control
async def turn_student(request: Request, pressed: StudentPage, display_name: str = "") -> Reply:
    """Show a line for each challenge that they have tried or must do, and a menu that opens one."""
    database, guild_id, user_id = request.database, request.guild_id, pressed.user_id
    person = await people.member(database, guild_id, user_id)
    known = await catalogue.entries(database, guild_id, hidden=True)
    tried = await people.standings_of(database, guild_id, person, known)
    own = sorted(tried.values(), key=lambda standing: standing.latest.id)
    entries = [
        entry
        for entry in known.values()
        if entry.name in tried or entry.name in person.adjustments or person.dates(entry)
    ]
    page = page_of(entries, pressed.page, _CHALLENGES)
    lines = [_line(tried.get(entry.name), entry, person) for entry in page.items]
    is_rostered = await has_roster(database, guild_id)
    name = display_name or (own and own[-1].latest.user_name) or "This member"
    is_waiting = await links.is_waiting(database, guild_id, user_id)
    reply = page.reply(
        partial(StudentPage, user_id),
        _who(person, name, is_rostered),
        *lines or ["Nothing is assigned to them, and they have submitted nothing."],
        "They have asked to join. You can confirm them with `/class roster`." if is_waiting else "",
    )
    if entries:
        choices = tuple(Choice(entry.name, f"0 {entry.name}") for entry in page.items)
        reply = with_row(reply, Menu("Pick a challenge to see or mark", PickWork(user_id), choices))
    linking = [Button("Link…", OpenLinkForm(user_id))]
    linking += [Button("Unlink", AskToUnlink(user_id))] if person.listing else []
    return with_row(reply, tuple(linking)) if is_rostered else reply


def _who(person: Person, display_name: str, is_rostered: bool) -> str:
    if (listing := person.listing) is None:
        name = f"**{escape(display_name)}**"
        return f"{name} has not joined." if is_rostered else name
    details = {
        "Student number": listing.number,
        "Email" if listing.email else "Login": listing.email or listing.login,
        "Section": listing.section,
    }
    lines = (f"{title}: {quote(text, 60)}" for title, text in details.items() if text)
    return "\n".join([f"**{escape(listing.title)}**", *lines])


def _line(standing: Standing | None, entry: Entry, person: Person) -> str:
    given, parts = person.adjustment(entry), [result(standing, entry, person)]
    parts += ["has extra time"] if given.deadline else []
    parts += (
        [f"has {counted(given.extra_attempts, 'extra attempt')}"] if given.extra_attempts else []
    )
    parts += [] if given.mark is None else [f"your mark is {given.mark:g}"]
    parts += ["has your comment"] if given.comment else []
    return f"- **{entry.name}**: {', '.join(parts)}"


@handlers.control
async def open_link_form(_: Request, pressed: OpenLinkForm) -> Form:
    """Ask who the member is on the roster."""
    field = Field("student", "Their name, ID or email on the roster", required=True)
    return Form("Link to the roster", LinkForm(pressed.user_id), (field,))


@handlers.control
async def link_typed(request: Request, sent: LinkForm) -> Reply:
    """Link the member, or first ask. Raises `InputError` unless what was typed means one row."""
    rows = await roster.rows(request.database, request.guild_id)
    row = links.row_meant(rows, request.fields.get("student", ""))
    if question := await link_or_ask(request, sent.user_id, row):
        return question
    reply = await turn_student(request, StudentPage(sent.user_id, 0))
    if row.user_id in (None, sent.user_id):
        return reply
    return with_lines(
        reply, f"I removed the earlier link to {escape(row.user_name or 'another member')}."
    )


async def link_or_ask(request: Request, user_id: int, row: RosterRow) -> Reply | None:
    """Link the member to the row. If a row would lose marks by that, give a question instead."""
    unlinked = [] if row.user_id == user_id else filter(None, (row.user_id, user_id))
    if lines := await _marks_that_would_leave(request, unlinked):
        return _ask_about_marks(
            lines, Button("Link anyway", Link(user_id, row.id), "danger"), user_id
        )
    await links.link(request.database, request.guild_id, user_id, row.id)
    return None


@handlers.control
async def link(request: Request, pressed: Link) -> Reply:
    """Link the member. Raises as `links.link` does."""
    await links.link(request.database, request.guild_id, pressed.user_id, pressed.row_id)
    return await turn_student(request, StudentPage(pressed.user_id, 0))


@handlers.control
async def ask_to_unlink(request: Request, pressed: AskToUnlink) -> Reply:
    """Unlink the member, but first ask if their row would lose marks."""
    control = Unlink(pressed.user_id)
    if lines := await _marks_that_would_leave(request, [pressed.user_id]):
        return _ask_about_marks(lines, Button("Unlink anyway", control, "danger"), pressed.user_id)
    return await unlink(request, control)


@handlers.control
async def unlink(request: Request, pressed: Unlink) -> Reply:
    """Free the member's row. They can then join afresh."""
    await links.unlink(request.database, request.guild_id, pressed.user_id)
    return await turn_student(request, StudentPage(pressed.user_id, 0))


async def _marks_that_would_leave(request: Request, user_ids: Iterable[int]) -> list[str]:
    database, lines = request.database, []
    for user_id in user_ids:
        person = await people.member(database, request.guild_id, user_id)
        tried = await standings(database, request.guild_id, user_id=user_id)
        names = sorted({*person.adjustments, *(each.latest.challenge for each in tried)})
        if person.listing and names:
            lines.append(
                f"**{escape(person.listing.title)}** has marks for {challenge_list(names)}."
            )
    return lines


def _ask_about_marks(lines: list[str], confirm: Button, user_id: int) -> Reply:
    why = (
        "Marks belong to the Discord member who earned them. That name on the roster would lose "
        "these marks."
    )
    buttons = (confirm, Button("Cancel", StudentPage(user_id, 0)))
    return private_update("\n".join([*lines, why]), buttons)


@handlers.control
async def pick_work(request: Request, used: PickWork) -> Reply:
    """Show the chosen attempt, or for a challenge the attempt that its mark is for."""
    number, _, name = request.chosen.partition(" ")
    return await _work(request, used.user_id, name, int(number))


async def _work(request: Request, user_id: int, name: str, number: int = 0) -> Reply:
    database, guild_id = request.database, request.guild_id
    entry = await catalogue.find_any(database, guild_id, name)
    person = await people.member(database, guild_id, user_id)
    attempts = [
        person.judged(entry, a) for a in await attempts_of(database, guild_id, user_id, name)
    ]
    display_name = (attempts and attempts[-1].user_name) or "This member"
    who = escape(person.title(display_name))
    lines = [f"**{name}**, by **{who}**. {due(person.dates(entry), request.received_at)}".strip()]
    lines += from_the_teacher(entry, person)
    if not (person.listing or person.is_teacher) and await has_roster(database, guild_id):
        lines.append(
            "⚠ They are not linked to the roster, so Canvas and Moodle exports leave them out."
        )
    buttons = _buttons(user_id, name)
    if not (standing := standing_of(attempts)):
        return private_update("\n".join([*lines, "They have submitted nothing."]), buttons)
    marked = 1 + attempts.index(standing.marked)
    number = min(number or marked, len(attempts))
    attempt = attempts[number - 1]
    notes = {marked: " (the best)"}
    lines.append(
        f"Attempt {number} of {len(attempts)}{notes.get(number, '')}, "
        f"<t:{attempt.submitted_at}:f>: {escape(_outcome(attempt, entry, person))}."
    )
    choices = tuple(
        Choice(
            f"Attempt {n}{notes.get(n, '')}",
            f"{n} {name}",
            _outcome(attempts[n - 1], entry, person),
        )
        for n in near(number, len(attempts))
    )
    menu = [Menu("Another attempt", PickWork(user_id), choices)] if len(attempts) > 1 else []
    reply = private_update("\n".join(lines), *menu, buttons)
    if (code := (await marks.code_of(database, [attempt.id])).get(attempt.id)) is None:
        return with_lines(reply, "They have deleted this code.")
    return _with_code(reply, code, f"{name}-{number}.{attempt.file_ending}")


def _buttons(user_id: int, name: str, draft: str | None = None) -> tuple[Button, ...]:
    return (
        Button("Mark or comment…", OpenMarkForm(user_id, name, draft), "primary"),
        Button("Back", StudentPage(user_id, 0)),
    )


def _outcome(attempt: Attempt, entry: Entry, person: Person) -> str:
    result = attempt.described + lateness(attempt, entry, person)
    mistake = attempt.failure and f"mistake: {attempt.failure}"
    parts = [result, mistake, "submitted as JSON answers" if attempt.way == "json" else None]
    return ", ".join(filter(None, parts))


def _with_code(reply: Reply, code: str, file_name: str) -> Reply:
    """Add code in the message if it fits a screen or two, and else as a file."""
    if len(code) < MAX_MESSAGE and code.count("\n") <= _CODE_LINES:
        text = f"{reply.text}\n{code_block(printable(code.expandtabs(4)), 'python')}"
        if len(text) <= MAX_MESSAGE:
            return replace(reply, text=text)
    return replace(reply, files=(File(file_name, code.encode()),), fallback=reply)


@handlers.control
async def open_mark_form(request: Request, pressed: OpenMarkForm) -> Form:
    """Open the form with the text that was refused, or else with the stored mark and comment."""
    request.conversation.expect_form()
    if draft := pressed.draft and await held.load(request, pressed.draft):
        typed = from_json(draft, dict[str, str])
    else:
        person = await people.member(request.database, request.guild_id, pressed.user_id)
        given = person.adjustments.get(pressed.name, people.Adjustment())
        typed = {"mark": "" if given.mark is None else f"{given.mark:g}", "comment": given.comment}
    fields = (
        Field("mark", "Mark out of 100", typed["mark"], _MARK_HINT),
        Field("comment", "Comment", typed["comment"], _COMMENT_HINT, "paragraph"),
    )
    return Form(f"Mark {pressed.name}", MarkForm(pressed.user_id, pressed.name), fields)


@handlers.control
async def set_mark(request: Request, sent: MarkForm) -> Reply:
    """Store the mark and the comment. If either is refused, the form's button brings both back.

    Raises `InputError` for a deleted challenge, whose mark would pass to the next of its name.
    """
    await catalogue.find_any(request.database, request.guild_id, sent.name)
    typed = {name: request.fields.get(name, "").strip() for name in ("mark", "comment")}
    try:
        mark, comment = _read_mark(typed["mark"]), _read_comment(typed["comment"])
    except InputError as error:
        draft = await held.hold(request, to_json(typed), days=1)
        text = f"{error}\nNothing is saved yet. Your text is still in the form."
        return private_update(text, _buttons(sent.user_id, sent.name, draft))
    await people.adjust(request, sent.user_id, sent.name, mark=mark, comment=comment)
    return await _work(request, sent.user_id, sent.name)


def _read_mark(typed: str) -> float | None:
    if not typed:
        return None
    if found := _MARK.fullmatch(plain(typed).lower().replace(",", ".")):
        points, most = float(found["points"]), float(found["most"] or 100)
        if most and points <= most:
            return round(100 * points / most, 2)
    raise InputError(
        "A mark is a number from 0 to 100, such as `87.5`, or a fraction, such as `8/10`. I cannot "
        f"read {quote(typed)}."
    )


def _read_comment(typed: str) -> str:
    if len(typed) > LONGEST_COMMENT:
        raise InputError(
            f"A comment can have up to {LONGEST_COMMENT} characters, but yours has {len(typed):,}."
        )
    return printable(typed)


@class_command(handlers, "extend")
@app_commands.describe(
    member="The student",
    name=NAME_HELP,
    deadline="A new deadline (Monday 5pm), extra time (2 days), or none to remove the extension",
    attempts="How many more attempts they get, or 0 to remove their extra attempts",
)
async def extend(
    request: Request,
    member: User,
    name: str,
    deadline: str | None = None,
    attempts: app_commands.Range[int, 0, MOST_ATTEMPTS] | None = None,
) -> Reply:
    """Give one student more time or more attempts

    Raises `InputError` with neither option, and `RefusalError` for attempts that have no limit.
    """
    if attempts is None:
        if not deadline:
            raise InputError(
                "Add the option `deadline` for more time, or `attempts` for more attempts."
            )
        return await _extend(request, member.id, member.display_name, name, deadline)
    entry = await catalogue.find(request.database, request.guild_id, name)
    if attempts and not entry.rules.attempts:
        raise RefusalError(f"**{entry.name}** has no limit of attempts. Leave out `attempts`.")
    # The time comes first: if it is refused, the teacher can repeat the whole command.
    reply = deadline and await _extend(request, member.id, member.display_name, name, deadline)
    line = await _give_attempts(request, member, entry, attempts)
    return with_lines(reply, line) if reply else private_update(line)


async def _give_attempts(request: Request, member: User, entry: Entry, more: int) -> str:
    """Add to a student's attempts, or with 0 take the extra ones back. Says how many are left."""
    person = await people.member(request.database, request.guild_id, member.id)
    async with request.database.read() as connection:
        used = await used_attempts(connection, request.guild_id, member.id, entry.name)
    limit = entry.rules.attempts
    # They may have used more than the limit before it was set.
    extra = more and max(person.adjustment(entry).extra_attempts, used - limit) + more
    await people.adjust(request, member.id, entry.name, extra_attempts=extra)
    left = f"{counted(max(limit + extra - used, 0), 'attempt')} left" if limit else "no limit"
    return f"For **{entry.name}**, {escape(person.title(member.display_name))} now has {left}."


async def _extend(
    request: Request,
    user_id: int,
    display_name: str,
    name: str,
    typed: str,
    instead_of: int | None = None,
) -> Reply:
    """Give one student a later deadline, or with `none` take it back. Ask before they lose by it.

    Raises `InputError` for a time that is no later, and `RefusalError` if they have no deadline.
    """
    database, guild_id = request.database, request.guild_id
    entry = await catalogue.find(database, guild_id, name)
    person = await people.member(database, guild_id, user_id)
    who = escape(person.title(display_name))
    usual = people.Person(user_id, person.listing).dates(entry) or Dates()
    if (end := usual.deadline or usual.closes_at) is None:
        text = f"**{entry.name}** has no deadline for {who}."
        if any(entry.assigned) and not person.listing:
            text += (
                " They have not joined, so they have no section. You can link them with "
                "`/class student`."
            )
        raise RefusalError(text)
    own_end = max(end, person.adjustment(entry).deadline or end)
    try:
        until = await typed_time(request, typed, since=own_end)
    except AmbiguousError as error:
        return ask_which_time(
            error, [Extend(user_id, entry.name, at) for at in error.readings.values()]
        )
    if until and until <= end:
        raise InputError(
            f"That gives no extra time: {who} already has until {moment(own_end)}. Give a later "
            "time, or extra time such as `2 days`."
        )
    if (new_end := until or end) < own_end and own_end != instead_of:
        late = await _count_attempts(request, user_id, entry.name, new_end, own_end)
        late = late if usual.deadline else 0  # where it only closes, nothing is late
        if until or late:
            lines = [
                f"For **{entry.name}**, {who} has until {moment(own_end)}. This would shorten that "
                f"to {moment(new_end)}.",
                *([f"{counted(late, 'attempt')} would count as late."] if late else []),
                "No date has changed yet.",
            ]
            control = Extend(user_id, entry.name, until or 0, own_end)
            return private_update("\n".join(lines), Button("Shorten it", control, "danger"))
    await people.adjust(request, user_id, entry.name, deadline=until)
    dates = due(usual.extended(until) if until else usual, request.received_at)
    text = f"**{entry.name}** for {who}: {dates}\nThey see it in `/challenge status`."
    return private_update(text)


async def _count_attempts(request: Request, user_id: int, name: str, after: int, until: int) -> int:
    between = submissions.c.submitted_at.between(after + 1, until)
    found = await standings(
        request.database, request.guild_id, between, user_id=user_id, challenge=name
    )
    return sum(standing.attempts for standing in found)


@handlers.control
async def answer_about_extension(request: Request, pressed: Extend) -> Reply:
    """Extend to the time that was picked or agreed to."""
    typed = f"<t:{pressed.until}>" if pressed.until else "none"
    return await _extend(
        request, pressed.user_id, "that student", pressed.name, typed, pressed.instead_of
    )
