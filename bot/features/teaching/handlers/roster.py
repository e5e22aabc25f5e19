"""`/class roster`."""

from asyncio import to_thread
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.chat.request import Request, Upload
from bot.core.errors import RefusalError
from bot.core.markdown import escape, person
from bot.core.replies import Button, Choice, Menu, Reply, with_row
from bot.features.challenges import links
from bot.features.challenges.feedback import cut
from bot.features.challenges.turning import page_reply, screens
from bot.features.roster import claims, store
from bot.features.roster.claims import Claim
from bot.features.roster.store import Row
from bot.features.roster.teachers import enter_as_teacher
from bot.features.teaching.controls import AskToDeleteClass, ConfirmClaims, PickClaim, RosterPage
from bot.features.teaching.course import load_course
from bot.features.teaching.handlers.roster_file import take_file
from bot.features.teaching.handlers.student import link_or_ask
from bot.features.teaching.news import tell_news
from games.counting import counted, some

_DELETE = Button("Delete class…", AskToDeleteClass(), "danger")
_MISSING = Button("Who has not", RosterPage("missing", 0))
_JOINED = Button("Who has joined", RosterPage("joined", 0))
WAITING = Button("Who waits", RosterPage("waiting", 0), "primary")
_PAGE = 1200
_CLAIMS = 10  # on a page


async def roster(request: Request, upload: Upload | None) -> Reply:
    """Take a file, or with none show who waits or has not joined. Raises as `take_file` does."""
    await enter_as_teacher(request)
    if upload:
        return await take_file(request, upload)
    await tell_news(request)
    return replace(await turn(request, RosterPage("waiting", 0)), replaces=False)


async def turn(request: Request, pressed: RosterPage) -> Reply:
    """A page of those who wait, who have joined, or else who have not."""
    database = request.services.database
    if not (rows := await store.rows(database, request.guild_id)):
        text = (
            "There is no roster yet. Attach your gradebook's CSV from Canvas or Moodle as `file`, "
            "or one of your own with the headings `name,email,id,section`."
        )
        return Reply(text, rows=((_DELETE,),), private=True, replaces=True)
    joined = [row for row in rows if row.user_id]
    head = f"**{len(joined)} of {counted(len(rows), 'student')} have joined.**"
    waiting = await claims.waiting(database, request.guild_id)
    if waiting and pressed.showing == "waiting":
        return with_row(_claims_page(waiting, pressed.page, head), (_MISSING, _JOINED, _DELETE))
    foot = "-# `/class student` mends a link."
    if pressed.showing == "joined":
        shown, other, page = joined, _MISSING, partial(RosterPage, "joined")
    else:
        shown = [row for row in rows if not row.user_id]
        other, page = _JOINED, partial(RosterPage, "missing")
        if shown:
            head += " Not yet:"
        course = await load_course(database, request.guild_id)
        if names := list(map(course.name, course.strangers)):
            foot = f"Handed in without joining ({len(names)}): {some(names, ', ')}.\n{foot}"
    pages = await to_thread(lambda: screens(list(map(_line, shown)), _PAGE))
    buttons = (WAITING, other, _DELETE) if waiting else (other, _DELETE)
    return with_row(page_reply(pages, pressed.page, page, head, foot), buttons)


def _line(row: Row) -> str:
    line = f"- {escape(row.listing.title)}"
    if row.user_id:
        return f"{line}: {person(row.user_id, row.user_name)}"
    line += f" ({escape(row.listing.section)})" if row.listing.section else ""
    return f"{line}: deleted their data" if row.former_id else line


def _claims_page(waiting: Sequence[Claim], page: int, head: str) -> Reply:
    parts = [waiting[start : start + _CLAIMS] for start in range(0, len(waiting), _CLAIMS)]
    pages = ["\n".join(map(claim_line, part)) for part in parts]
    head += f" Waiting for you ({len(waiting)}):"
    contested = sum(claim.is_contested for claim in waiting)
    foot = "⚠ More than one member wants that row. Confirm the right one in the menu."
    reply = page_reply(pages, page, partial(RosterPage, "waiting"), head, foot if contested else "")
    if contested < len(waiting):
        control = ConfirmClaims(max(claim.id for claim in waiting))
        reply = with_row(reply, (Button("Confirm", control, "success"),))
    choices = tuple(
        Choice(cut(claim.member, 90), str(claim.id), cut(f"as {claim.row.listing.title}", 90))
        for claim in parts[min(page, len(parts) - 1)]
    )
    reply = with_row(reply, Menu("Confirm only…", PickClaim("confirm", page), choices))
    return with_row(reply, Menu("Turn down…", PickClaim("refuse", page), choices))


def claim_line(claim: Claim) -> str:
    """The name on the roster, and the member who asks for it."""
    row, sign = claim.row, "⚠ " if claim.is_contested else ""
    line = f"- {sign}{escape(cut(row.listing.title, 40))}: {escape(claim.member)}"
    if row.user_id:
        return f"{line} (now {escape(row.user_name or 'another member')})"
    return f"{line} (after a deletion)" if row.former_id else line


async def confirm(request: Request, pressed: ConfirmClaims) -> Reply:
    """Take the uncontested claims, and show those that are left."""
    count, refusals = await links.confirm(
        request.services.database, request.guild_id, pressed.up_to
    )
    reply = await turn(request, RosterPage("waiting", 0))
    lines = [f"I confirmed {counted(count, 'student')}.", *refusals[:1], reply.text]
    return replace(reply, text="\n".join(lines))


async def pick_claim(request: Request, used: PickClaim) -> Reply:
    """Confirm one claim, or turn it down. Raises `RefusalError` if it is gone."""
    database, guild_id = request.services.database, request.guild_id
    waiting = {str(claim.id): claim for claim in await claims.waiting(database, guild_id)}
    if (claim := waiting.get(request.chosen)) is None:
        raise RefusalError("They no longer wait for that. `/class roster` shows who does.")
    if used.answer == "refuse":
        await claims.turn_down(database, guild_id, claim.id)
    elif question := await link_or_ask(request, claim.user_id, claim.row):
        return question
    return await turn(request, RosterPage("waiting", used.page))
