"""`/class extend`."""

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.markdown import escape, moment
from bot.core.replies import Button, Reply
from bot.features.challenges import catalogue, people
from bot.features.challenges.dates import Dates, due
from bot.features.challenges.schema import submissions
from bot.features.challenges.standings import standings
from bot.features.roster.teachers import enter_as_teacher
from bot.features.teaching.controls import Extend
from bot.features.teaching.deadline import AmbiguousError
from bot.features.teaching.times import question, typed_time
from games.counting import counted
from games.errors import InputError


async def extend(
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
    database, guild_id = request.services.database, await enter_as_teacher(request)
    entry = await catalogue.find(database, guild_id, name)
    person = await people.member(database, guild_id, user_id)
    who = escape(person.title(display_name))
    usual = people.Person(user_id, person.listing).dates(entry) or Dates()
    if (end := usual.deadline or usual.closes_at) is None:
        text = f"**{entry.name}** has no deadline for {who}."
        if any(entry.assigned) and not person.listing:
            text += " They have not joined, so they are in no section: see `/class student`."
        raise RefusalError(text)
    own_end = max(end, person.adjustment(entry).deadline or end)
    try:
        until = await typed_time(request, typed, since=own_end)
    except AmbiguousError as error:
        return question(error, [Extend(user_id, entry.name, at) for at in error.readings.values()])
    if until and until <= end:
        raise InputError(f"That is no more time: {who} has until {moment(own_end)} anyway.")
    if (new_end := until or end) < own_end and own_end != instead_of:
        late = await _handed_in_between(request, user_id, entry.name, new_end, own_end)
        late = late if usual.deadline else 0  # where it only closes, nothing is late
        if until or late:
            lines = [
                f"For **{entry.name}**, {who} has until {moment(own_end)}. This would shorten that "
                f"to {moment(new_end)}.",
                *([f"{counted(late, 'attempt')} would count as late."] if late else []),
                "No date has changed yet.",
            ]
            button = Button(
                "Shorten it", Extend(user_id, entry.name, until or 0, own_end), "danger"
            )
            return Reply("\n".join(lines), rows=((button,),), private=True, replaces=True)
    await people.adjust(request, user_id, entry.name, deadline=until)
    dates = due(usual.extended(until) if until else usual, request.received_at)
    text = f"**{entry.name}** for {who}: {dates}\nThey see it in `/challenge status`."
    return Reply(text, private=True, replaces=True)


async def _handed_in_between(
    request: Request, user_id: int, name: str, after: int, until: int
) -> int:
    between = submissions.c.submitted_at.between(after + 1, until)
    found = await standings(
        request.services.database, request.guild_id, between, user_id=user_id, challenge=name
    )
    return sum(standing.attempts for standing in found)


async def answer(request: Request, pressed: Extend) -> Reply:
    """`extend`, to the time that was picked or agreed to."""
    typed = f"<t:{pressed.until}>" if pressed.until else "none"
    return await extend(
        request, pressed.user_id, "that student", pressed.name, typed, pressed.instead_of
    )
