"""`/class extend`."""

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.markdown import escape, moment
from bot.core.replies import Reply
from bot.features.challenges import catalogue, people
from bot.features.challenges.dates import Dates, due
from bot.features.roster.teachers import enter_as_teacher
from bot.features.teaching.controls import Extend
from bot.features.teaching.deadline import AmbiguousError
from bot.features.teaching.times import question, typed_time
from games.errors import InputError


async def extend(request: Request, user_id: int, display_name: str, name: str, typed: str) -> Reply:
    """Give one student a later deadline, or with `none` take it back.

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
    try:
        until = await typed_time(request, typed, since=end)
    except AmbiguousError as error:
        return question(error, [Extend(user_id, entry.name, at) for at in error.readings.values()])
    if until and until <= end:
        raise InputError(f"That is no more time: {who} has until {moment(end)} anyway.")
    await people.adjust(request, user_id, entry.name, deadline=until)
    dates = due(usual.extended(until) if until else usual, request.received_at)
    text = f"**{entry.name}** for {who}: {dates}\nThey see it in `/challenge status`."
    return Reply(text, private=True, replaces=True)


async def answer(request: Request, pressed: Extend) -> Reply:
    """`extend`, to the reading that was picked."""
    return await extend(
        request, pressed.user_id, "that student", pressed.name, f"<t:{pressed.until}>"
    )
