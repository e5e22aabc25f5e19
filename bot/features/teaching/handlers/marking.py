"""One student's attempts at one challenge, and the teacher's mark and comment on them."""

import re
from dataclasses import replace

from bot.chat.request import Request
from bot.core.markdown import code_block, escape, printable
from bot.core.replies import MAX_MESSAGE, Button, Choice, Field, File, Form, Menu, Reply, near
from bot.features.challenges import catalogue, marks, people
from bot.features.challenges.catalogue import Entry
from bot.features.challenges.dates import due
from bot.features.challenges.people import Person
from bot.features.challenges.results import from_the_teacher, lateness
from bot.features.challenges.standings import Attempt, attempts_of, standings
from bot.features.teaching.controls import MarkForm, OpenMarkForm, PickWork, StudentPage
from games.errors import InputError, quote
from games.typed import plain

LONGEST_COMMENT = 600
_MARK = re.compile(r"(\d{1,3}(?:[.,]\d\d?)?) ?(?:%|(?:/|of|out of) ?100)?")  # 85, 87,5% or 85/100
_CODE_LINES = 30


async def pick(request: Request, used: PickWork) -> Reply:
    """The attempt that was chosen, or for a challenge the one that its mark stands on."""
    number, _, name = request.chosen.partition(" ")
    return await _work(request, used.user_id, name, int(number))


async def _work(request: Request, user_id: int, name: str, number: int = 0) -> Reply:
    database, guild_id = request.services.database, request.guild_id
    entry = catalogue.pick(await catalogue.entries(database, guild_id, hidden=True), name)
    person = await people.member(database, guild_id, user_id)
    best = await standings(database, guild_id, user_id=user_id, challenge=name)
    attempts = await attempts_of(database, guild_id, user_id, name)
    display_name = attempts[-1].user_name if attempts else "This member"
    who = escape(person.title(display_name))
    lines = [f"**{who}** at **{name}**. {due(person.dates(entry), request.received_at)}".strip()]
    lines += from_the_teacher(entry, person)
    buttons = (
        Button("Mark or comment…", OpenMarkForm(user_id, name), "primary"),
        Button("Back", StudentPage(user_id, 0)),
    )
    if not (attempts and best):
        return Reply(
            "\n".join([*lines, "Not started."]), rows=(buttons,), private=True, replaces=True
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
    code = (await marks.code_of(database, [attempt.id])).get(attempt.id, "")
    return _with_code(reply, code, f"{name}-{number}.{attempt.file_ending}")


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
    """It holds the mark and the comment that there are."""
    request.conversation.expect_form()
    person = await people.member(request.services.database, request.guild_id, pressed.user_id)
    given = person.adjustments.get(pressed.name, people.Adjustment())
    mark = "" if given.mark is None else f"{given.mark:g}"
    fields = (
        Field("mark", "Mark out of 100", mark, "Leave it empty, and the grader's counts."),
        Field("comment", "Comment", given.comment, "The student sees both.", "paragraph"),
    )
    return Form(f"Mark {pressed.name}", MarkForm(pressed.user_id, pressed.name), fields)


async def set_mark(request: Request, sent: MarkForm) -> Reply:
    """Raises `InputError`, and stores neither, for a mark that is none or too long a comment."""
    typed, comment = (request.fields.get(name, "").strip() for name in ("mark", "comment"))
    found = _MARK.fullmatch(plain(typed).lower())
    mark = float(found[1].replace(",", ".")) if found else None
    if typed and (mark is None or mark > 100):
        raise InputError(
            f"A mark is a number from 0 to 100, such as `87.5`, and not {quote(typed)}."
        )
    if len(comment) > LONGEST_COMMENT:
        raise InputError(
            f"A comment can have {LONGEST_COMMENT} characters, and that has {len(comment):,}."
        )
    await people.adjust(request, sent.user_id, sent.name, mark=mark, comment=printable(comment))
    return await _work(request, sent.user_id, sent.name)
