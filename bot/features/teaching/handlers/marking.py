"""One student's attempts at one challenge, and the teacher's mark and comment on them."""

import re
from dataclasses import replace

from bot.chat.request import Request
from bot.core.markdown import code_block, escape, printable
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
    with_lines,
)
from bot.features.challenges import catalogue, marks, people
from bot.features.challenges.catalogue import Entry
from bot.features.challenges.dates import due
from bot.features.challenges.people import Person
from bot.features.challenges.results import from_the_teacher, lateness
from bot.features.challenges.standings import Attempt, attempts_of, standings
from bot.features.held import store as held
from bot.features.roster.store import has_roster
from bot.features.teaching.controls import MarkForm, OpenMarkForm, PickWork, StudentPage
from bot.storage.json_format import JsonFormat
from games.errors import InputError, quote
from games.typed import plain

LONGEST_COMMENT = 600
_MARK = re.compile(
    r"""
    (?P<points> \d{1,4} (?: \.\d\d? )? ) \s?                            # 87.5
    (?: % | (?: / | of | out \s of ) \s? (?P<most> \d{1,4} (?: \.\d\d? )? ) )?   # 85%, 8/10
    """,
    re.VERBOSE,
)
_DRAFT = JsonFormat()
_CODE_LINES = 30


async def pick(request: Request, used: PickWork) -> Reply:
    """The attempt that was chosen, or for a challenge the one that its mark stands on."""
    number, _, name = request.chosen.partition(" ")
    return await _work(request, used.user_id, name, int(number))


async def _work(request: Request, user_id: int, name: str, number: int = 0) -> Reply:
    database, guild_id = request.services.database, request.guild_id
    entry = await catalogue.find_any(database, guild_id, name)
    person = await people.member(database, guild_id, user_id)
    best = await standings(database, guild_id, user_id=user_id, challenge=name)
    attempts = await attempts_of(database, guild_id, user_id, name)
    display_name = (attempts and attempts[-1].user_name) or "This member"
    who = escape(person.title(display_name))
    lines = [f"**{who}** at **{name}**. {due(person.dates(entry), request.received_at)}".strip()]
    lines += from_the_teacher(entry, person)
    if not (person.listing or person.is_teacher) and await has_roster(database, guild_id):
        lines.append("⚠ They are not linked to the roster, so their marks reach no gradebook yet.")
    buttons = _buttons(user_id, name)
    if not (attempts and best):
        return Reply(
            "\n".join([*lines, "Nothing handed in."]), rows=(buttons,), private=True, replaces=True
        )
    marked = 1 + sum(attempt.id < best[0].marked.id for attempt in attempts)
    number = min(number or marked, len(attempts))
    attempt = attempts[number - 1]
    notes = {marked: ", the best"}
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
    reply = Reply("\n".join(lines), rows=(*menu, buttons), private=True, replaces=True)
    if (code := (await marks.code_of(database, [attempt.id])).get(attempt.id)) is None:
        return with_lines(reply, "They have deleted this code.")
    return _with_code(reply, code, f"{name}-{number}.{attempt.file_ending}")


def _buttons(user_id: int, name: str, draft: str | None = None) -> tuple[Button, ...]:
    return (
        Button("Mark or comment…", OpenMarkForm(user_id, name, draft), "primary"),
        Button("Back", StudentPage(user_id, 0)),
    )


def _outcome(attempt: Attempt, entry: Entry, person: Person) -> str:
    result = attempt.result + lateness(attempt.submitted_at, entry, person)
    parts = [result, attempt.failure, "as answers" if attempt.way == "json" else None]
    return ", ".join(filter(None, parts))


def _with_code(reply: Reply, code: str, file_name: str) -> Reply:
    """In the message if it fits a screen or two, and else as a file."""
    if len(code) < MAX_MESSAGE and code.count("\n") <= _CODE_LINES:
        text = f"{reply.text}\n{code_block(printable(code.expandtabs(4)), 'python')}"
        if len(text) <= MAX_MESSAGE:
            return replace(reply, text=text)
    return replace(reply, files=(File(file_name, code.encode()),), fallback=reply)


async def open_form(request: Request, pressed: OpenMarkForm) -> Form:
    """It holds what was typed and refused, or else the mark and the comment that there are."""
    request.conversation.expect_form()
    if draft := pressed.draft and await held.load(request, pressed.draft):
        typed = _DRAFT.read(draft)
    else:
        person = await people.member(request.services.database, request.guild_id, pressed.user_id)
        given = person.adjustments.get(pressed.name, people.Adjustment())
        typed = {"mark": "" if given.mark is None else f"{given.mark:g}", "comment": given.comment}
    fields = (
        Field(
            "mark",
            "Mark out of 100",
            typed["mark"],
            "Such as 80 or 8/10. If it is empty, the grader's counts.",
        ),
        Field(
            "comment",
            "Comment",
            typed["comment"],
            f"The student sees both. Up to {LONGEST_COMMENT} characters.",
            "paragraph",
        ),
    )
    return Form(f"Mark {pressed.name}", MarkForm(pressed.user_id, pressed.name), fields)


async def set_mark(request: Request, sent: MarkForm) -> Reply:
    """Store the mark and the comment. If either is refused, the form's button brings both back.

    Raises `InputError` for a deleted challenge, whose mark would pass to the next of its name.
    """
    await catalogue.find_any(request.services.database, request.guild_id, sent.name)
    typed = {name: request.fields.get(name, "").strip() for name in ("mark", "comment")}
    try:
        mark, comment = _read_mark(typed["mark"]), _read_comment(typed["comment"])
    except InputError as error:
        draft = await held.hold(request, _DRAFT.write(typed), days=1)
        text = f"{error}\nNothing is saved yet. Your text is still in the form."
        return Reply(
            text, rows=(_buttons(sent.user_id, sent.name, draft),), private=True, replaces=True
        )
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
        f"A mark is a number from 0 to 100, such as `87.5`, or a share, such as `8/10`. "
        f"I cannot read {quote(typed)}."
    )


def _read_comment(typed: str) -> str:
    if len(typed) > LONGEST_COMMENT:
        raise InputError(
            f"A comment can have {LONGEST_COMMENT} characters, and that has {len(typed):,}."
        )
    return printable(typed)
