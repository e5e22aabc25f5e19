"""What a channel sees of an assignment: its statement, its opening and its reminder."""

from asyncio import to_thread
from collections.abc import Callable
from dataclasses import replace

from sqlalchemy import select

from bot.chat.feature import Handlers
from bot.chat.services import Services
from bot.chat.timers import Timer
from bot.core.markdown import escape, moment
from bot.core.pages import page_of, paged
from bot.core.replies import MAX_MESSAGE, Button, File, Reply
from bot.core.tables import name_table
from bot.features.course import catalogue, people
from bot.features.course.catalogue import Dates, Entry, due_for
from bot.features.course.controls import Download, StatementPage, Submit, TryIt
from bot.features.course.marks import leaders
from bot.features.course.rules import rule_lines
from bot.features.course.statements import statement_files, statement_pages
from bot.features.course.tables import OPENING_TIMER, REMINDER_TIMER, assignments
from bot.storage.database import Database
from bot.storage.schema import DAY

handlers = Handlers()


_LEADERS = 10


async def posted_in(database: Database, guild_id: int, name: str, section: str) -> int | None:
    """Find the channel where an assignment was last posted, if that is known."""
    query = select(assignments.c.channel_id).filter_by(guild_id=guild_id, challenge=name)
    channel_id: int | None = await database.scalar(query.filter_by(section=section))
    return channel_id


async def statement(
    database: Database, guild_id: int, entry: Entry, dates: str, page: int = 0, reader: int = 0
) -> list[Reply]:
    """Build the messages for one page, with `dates` under it. A `reader` gets them privately.

    A function challenge is short, and is sent whole.
    """
    brief = await catalogue.brief_of(database, guild_id, entry)
    pages = await to_thread(statement_pages, brief)
    pages[0] = f"## {entry.name}\n{pages[0]}"
    ending = list(filter(None, [dates, await leaderboard(database, guild_id, entry, reader)]))
    row: tuple[Button, ...] = (
        Button("Submit", Submit(entry.name), "primary"),
        Button("Try it", TryIt(entry.name)),
        Button("Download", Download(entry.name)),
    )
    files: tuple[File, ...] = ()
    if brief.shape != "function":
        shown = page_of(pages, page)
        files = statement_files(brief) if page >= len(pages) - 1 else ()
        row += shown.buttons(lambda index: StatementPage(entry.name, index))
        pages, ending = [*shown.items], [*ending, *filter(None, [shown.footer])]
    *first, text = paged([*pages, *ending], size=MAX_MESSAGE)
    last = Reply(text, rows=(row,), private=bool(reader))
    return [
        *(Reply(text, private=bool(reader)) for text in first),
        replace(last, files=files, fallback=last) if files else last,
    ]


def _read_button(name: str) -> tuple[Button, ...]:
    """Make the button that shows the statement privately, to those for whom it has opened."""
    return (Button("Read it", StatementPage(name, 0), "primary"),)


async def leaderboard(database: Database, guild_id: int, entry: Entry, reader: int) -> str:
    """Write the leaderboard. Empty unless the challenge is scored, and somebody has passed."""
    if not (entry.is_scored and guild_id):
        return ""
    best = await leaders(database, guild_id, entry.name, top=_LEADERS, including=reader)
    if not best:
        return ""
    who = await people.members(database, guild_id, [leader.user_id for leader in best])
    headings = ["#", "Cost", "Name"]
    rows = [[str(leader.place), f"{leader.cost:,}", leader.user_name] for leader in best]
    late = [who[leader.user_id].is_late(entry, leader.submitted_at) for leader in best]
    if any(late):
        headings.insert(2, "Late")
        for row, is_late in zip(rows, late, strict=True):
            row.insert(2, "yes" if is_late else "no")
    return f"**Leaderboard**\n{name_table(headings, rows)}"


async def announcement(
    services: Services, guild_id: int, entry: Entry, section: str
) -> list[Reply]:
    """Build the post: the statement, or its name and a button while it is secret from anybody.

    Every section may be able to read the channel.
    """
    now = services.now()
    dates = due_for({section: entry.assigned[section]} if section else entry.assigned, now)
    dates = "\n".join([dates, *rule_lines(entry.rules)])
    if entry.is_open_to_all(now) if entry.is_own else entry.assigned[section].has_opened(now):
        return await statement(services.database, guild_id, entry, dates)
    return [Reply(f"## {entry.name}\n{dates}", rows=(_read_button(entry.name),))]


def coming_posts(dates: Dates, now: int) -> dict[str, int]:
    """Give the time of each post that is still ahead, by its kind of timer."""
    times = {OPENING_TIMER: dates.opens_at, REMINDER_TIMER: _reminder_time(dates)}
    return {kind: at for kind, at in times.items() if at and at > now}


def _reminder_time(dates: Dates) -> int | None:
    at = dates.deadline and dates.deadline - DAY
    return at if at and at > (dates.opens_at or 0) else None


@handlers.timer(OPENING_TIMER)
async def post_opening(timer: Timer) -> None:
    """Post an assignment that has opened, unless it has closed by now."""
    for channel_id, entry, section in await _due_sections(timer, lambda dates: dates.opens_at):
        what = f"the opening of **{entry.name}**"
        if entry.assigned[section].has_closed(timer.services.now()):
            await timer.give_up(channel_id, what=what, part=f"{section} 0")
            continue
        replies = await announcement(timer.services, timer.guild_id, entry, section)
        for number, reply in enumerate(replies):
            await timer.post(channel_id, reply, what=what, part=f"{section} {number}")


@handlers.timer(REMINDER_TIMER)
async def post_reminder(timer: Timer) -> None:
    """Remind the channel of a deadline that is a day away, unless it has passed by now."""
    for channel_id, entry, section in await _due_sections(timer, _reminder_time):
        what, deadline = f"the reminder of **{entry.name}**", entry.assigned[section].deadline or 0
        if deadline <= timer.services.now():
            await timer.give_up(channel_id, what=what, part=section)
            continue
        whom = f" for {escape(section)}" if section else ""
        if not section and len(entry.assigned) > 1:
            whom = ", unless your section has a deadline of its own"
        text = f"Reminder: **{entry.name}** is due {moment(deadline)}{whom}."
        reply = Reply(text, rows=(_read_button(entry.name),))
        await timer.post(channel_id, reply, what=what, part=section)


async def _due_sections(
    timer: Timer, time_of: Callable[[Dates], int | None]
) -> list[tuple[int, Entry, str]]:
    """Find the sections that still have the timer's channel and time."""
    _, channel_id, due_at, name = timer.key.split(" ", 3)
    database, guild_id = timer.services.database, timer.guild_id
    if (entry := (await catalogue.entries(database, guild_id)).get(name)) is None:
        return []
    return [
        (int(channel_id), entry, section)
        for section, dates in entry.assigned.items()
        if time_of(dates) == int(due_at)
        and await posted_in(database, guild_id, name, section) == int(channel_id)
    ]
