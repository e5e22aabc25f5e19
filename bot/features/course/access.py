"""Who may read a challenge or submit to it, and the command `/challenge`, which files share."""

from discord import app_commands

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.markdown import moment
from bot.features.course import catalogue, links, people
from bot.features.course.attempts import used_attempts
from bot.features.course.catalogue import Entry
from bot.features.course.people import Person
from bot.features.course.roster import has_roster
from classroom.brief import Brief
from games.errors import InputError

CHALLENGE = app_commands.Group(name="challenge", description="Solve coding challenges")
_JOIN_FIRST = "I know your section only after you use `/challenge join` and a teacher confirms it."


async def readable(request: Request, name: str) -> tuple[Entry, Person]:
    """Load a challenge and the caller.

    Raises `InputError` for a name that they cannot know, and `_not_open`'s error before it opens.
    """
    known = await catalogue.entries(request.database, request.guild_id)
    person = await people.caller(request)
    entry = catalogue.pick(person.known_to_them(known), name)
    request.services.sandbox.start()  # while they read and solve it
    if not person.can_read(entry, request.received_at):
        raise _not_open(entry, person, request.received_at)
    return entry, person


def _not_open(entry: Entry, person: Person, now: int) -> RefusalError:
    """Make an error that says when it opens for them, or else why that is not known."""
    if (dates := person.dates(entry)) and dates.opens_at and not dates.has_opened(now):
        return RefusalError(f"**{entry.name}** opens {moment(dates.opens_at)}.")
    advice = "" if person.listing else f" {_JOIN_FIRST}"
    return RefusalError(
        f"**{entry.name}** is assigned by section, and is not open to you yet.{advice}"
    )


async def open_for_work(request: Request, name: str) -> tuple[Entry, Person]:
    """Load a challenge and the caller, if it takes work from them now.

    Raises as `readable` does, `_not_open`'s error before it opens, and `RefusalError` once closed.
    """
    entry, person = await readable(request, name)
    dates, now = person.dates(entry), request.received_at
    if person.is_teacher:
        return entry, person
    possible = person.possible_dates(entry)
    if not all(each.has_opened(now) for each in possible):
        raise _not_open(entry, person, now)
    if dates and dates.closes_at and dates.has_closed(now):
        raise RefusalError(
            f"**{entry.name}** closed {moment(dates.closes_at)}, so I cannot accept your work. "
            "Your teacher can give you more time."
        )
    if any(each.has_closed(now) for each in possible):
        raise RefusalError(f"**{entry.name}** has closed for some sections. {_JOIN_FIRST}")
    return entry, person


async def attempts_left(request: Request, entry: Entry, person: Person) -> int | None:
    """Count the attempts that the caller still has. `None` if they have no limit."""
    if (limit := person.attempt_limit(entry)) is None:
        return None
    async with request.database.read() as connection:
        used = await used_attempts(connection, request.guild_id, request.user_id, entry.name)
    return max(limit - used, 0)


def check_takes_answers(entry: Entry, brief: Brief) -> None:
    """Raise `InputError` unless the challenge can be answered in another language."""
    if brief.shape != "function" or not entry.takes_answers:
        raise InputError(
            f"**{entry.name}** accepts only Python code, so you cannot solve it in another "
            "language."
        )


async def join_reminder(request: Request, person: Person) -> str:
    """Remind a student who is not linked to the roster. Empty for anybody else."""
    database, guild_id = request.database, request.guild_id
    if person.listing or person.is_teacher or not await has_roster(database, guild_id):
        return ""
    if await links.is_waiting(database, guild_id, request.user_id):
        return "Your teacher has not confirmed your `/challenge join` yet."
    return "Use `/challenge join`, so that your teacher knows who you are."
