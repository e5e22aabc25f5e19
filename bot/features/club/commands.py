"""`/club`, `/standings` and their controls."""

from asyncio import to_thread
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date

from discord import app_commands

from bot.chat.feature import ZONE_HELP, Attached, Feature, Handlers, zone_names
from bot.chat.request import Request, command_view
from bot.core.errors import RefusalError
from bot.core.replies import Button, Field, Form, Reply, private_reply, private_update
from bot.core.times import read_time_of_day, read_zone
from bot.core.topics import Topic, Usage
from bot.features.boards.options import check_one_source, suggest_games
from bot.features.boards.screenshot_replies import Asked, ConfirmQueue
from bot.features.boards.screenshots import confirm
from bot.features.club import daily, replies, standings, store, winners
from bot.features.club.organisers import CLUB, check_organiser
from bot.features.club.periods import ALL_TIME, month_at, read_period, start_of
from bot.features.club.replies import (
    AskToClear,
    ClearQueue,
    DownloadStandings,
    OpenEntry,
    OpenMonth,
    OpenQueueForm,
    OpenTable,
    QueueForm,
    RemoveEntry,
    ResumeAdding,
    ShowQueue,
    announcement,
)
from bot.features.club.standings import KEPT_DAYS, club_zone, club_zones
from bot.features.club.store import Club, Schedule
from bot.features.club.weekdays import EVERY_DAY, read_weekdays
from bot.features.kinds.questions import Asker, Question
from bot.features.kinds.registry import DEFAULT_KIND, Kind, question_on, read_kind
from bot.features.quiz.adding import add_each, held_pieces, read_pieces
from bot.storage.schema import DAY, new_key
from bot.workers.machine import UnavailableError
from bot.workers.pool import ConcurrencyLimit
from games.backgammon.files.saved import SavedPosition
from games.backgammon.position import Position
from games.collection import split_positions
from games.counts import counted
from games.errors import InputError

handlers = Handlers()


_GONE = "That position has been posted or removed."
_TABLE_ROWS = 25
_DOWNLOADS = ConcurrencyLimit("downloads", per_person=1, in_all=4)


@handlers.command("daily", CLUB, private=True)
@app_commands.describe(
    time="The time of day, such as 9:00 or 6:30pm",
    timezone=ZONE_HELP,
    game="The game of the positions that I find for you. The default is backgammon",
    days="The weekdays, such as Mon, Wed, Fri or Mon-Fri or weekends. The default is every day",
)
@app_commands.autocomplete(timezone=zone_names, game=suggest_games)
async def start_daily(
    request: Request,
    time: str,
    timezone: str | None = None,
    game: str | None = None,
    days: str | None = None,
) -> Reply:
    """Post a position in this channel every day, or on the days that you choose

    Raises `InputError` for a wrong option, and `RefusalError` if the bot cannot post here.
    """
    kind = read_kind(game)
    check_organiser(request)
    database, guild_id, now = request.database, request.guild_id, request.services.now()
    minute, given = await to_thread(read_time_of_day, time)
    if timezone and given:
        raise InputError("You gave a time zone in both `time` and `timezone`. Give only one.")
    given = await to_thread(read_zone, timezone) if timezone else given
    earlier = await store.load_club(database, guild_id)
    async with database.read() as connection:
        zone = given or await club_zone(connection, guild_id)
    weekdays = earlier.schedule.weekdays if earlier else EVERY_DAY
    schedule = Schedule(minute, zone, read_weekdays(days) if days else weekdays)
    due_at = _first_due(schedule, earlier, await store.last_posted(database, guild_id), now)
    kind = kind or (earlier.kind if earlier else DEFAULT_KIND)
    club = Club(guild_id, request.channel_id, schedule, kind, due_at)

    await request.conversation.think()
    finding = await _about_finding(request, kind)
    try:
        await request.services.channels.post(club.channel_id, announcement(club, now), new_key())
    except (RefusalError, ConnectionError) as error:
        cause = error if isinstance(error, RefusalError) else "Discord did not accept my post."
        raise RefusalError(f"{cause} Nothing has changed, so please run this again.") from error
    await store.save_club(request, club)

    queued = counted(len(await store.queued_entries(database, guild_id)), "position")
    lines = [f"Done. The queue has {queued}. Add your own with `/club queue`. {finding}"]
    if zone is UTC and not given:
        lines.append(
            "**That time is in UTC.** To use your time zone, run this again with `timezone`."
        )
    return private_reply("\n".join(lines))


def _first_due(schedule: Schedule, earlier: Club | None, last_posted: date | None, now: int) -> int:
    """Choose a new club's next time, or now for a running one that would lose today."""
    day = schedule.due_day(now, last_posted)
    was_due = earlier and (earlier.trouble or earlier.due_at <= now)
    if day and (was_due or (last_posted and schedule.day_after(last_posted) == day)):
        return now
    return schedule.next_time(now, last_posted)


async def _about_finding(request: Request, kind: Kind) -> str:
    try:
        if kind.needs_engine:
            await request.services.engine.check(request.user_id)
    except UnavailableError:
        return (
            "**Keep the queue filled with analyses.** I cannot find positions myself, because the "
            "backgammon engine cannot run on my machine."
        )
    return f"When the queue is empty, I find a position myself ({kind.title})."


@handlers.command("stop", CLUB, private=True)
async def stop_daily(request: Request) -> Reply:
    """Stop posting the daily position"""
    check_organiser(request)
    if not await store.remove_club(request.database, request.guild_id):
        return private_reply("This server has no daily position. `/club daily` starts one.")
    return private_reply(
        "Stopped. If a position is still open, I will post its answer and count its points. I keep "
        "the queue and the standings. Use `/club daily` to start again."
    )


@handlers.command("queue", CLUB, private=True)
@app_commands.describe(
    position="One or more IDs, FENs or analyses. Leave it out to see the queue",
    file="A screenshot, an .xgp or .sgf position, or a text or PDN file with up to 100 positions",
)
async def add_to_queue(
    request: Request, position: str | None = None, file: Attached | None = None
) -> Reply:
    """Add your own positions for the next days, or see and remove them"""
    check_organiser(request)
    check_one_source(position, file)
    pieces = await read_pieces(request, position, file, Asked("club"))
    if isinstance(pieces, Reply):
        return pieces
    return await (_add_all(request, pieces) if pieces else _show_queue(request))


@handlers.control
async def add_confirmed(request: Request, used: ConfirmQueue) -> Form | None:
    """Add a screenshot's position to the queue. Raises `InputError` if it holds no decision."""
    check_organiser(request)

    async def answer(position: Position, _: Asked) -> Reply:
        return await _add_all(request, [SavedPosition(position)])

    return await confirm(request, used, answer)


@handlers.control
async def open_form(request: Request, _: OpenQueueForm) -> Form:
    """Open the form for pasted positions."""
    check_organiser(request)
    hint = "One ID or FEN on each line, or whole analyses"
    fields = (
        Field("positions", "Positions", "", hint, "paragraph", required=True),
        Field("note", "Note", "", "Shown with the answer to each position", "paragraph"),
    )
    return Form("Add to the queue", QueueForm(), fields)


@handlers.control
async def add_pasted(request: Request, _: QueueForm) -> Reply:
    """Add the form's positions to the queue. Raises `InputError` if it holds none."""
    check_organiser(request)
    pieces = await to_thread(split_positions, request.fields["positions"])
    return await _add_all(request, pieces, request.fields.get("note", ""))


@handlers.control
async def resume_adding(request: Request, pressed: ResumeAdding) -> Reply:
    """Add the positions that were left. Raises `RefusalError` if they are no longer held."""
    check_organiser(request)
    return await _add_all(request, *await held_pieces(request, pressed.key))


async def _add_all(
    request: Request, pieces: Sequence[str | SavedPosition], note: str = ""
) -> Reply:
    """Queue the positions, and show the page on which they start."""
    database, guild_id = request.database, request.guild_id
    queued = len(await store.queued_entries(database, guild_id))
    store.check_room(queued, len(pieces))
    club = await store.load_club(database, guild_id)

    async def add(piece: str | SavedPosition) -> None:
        question = await _question(request, piece, club.kind if club else None)
        question = replace(question, note=f"{question.note}\n{note}".strip())
        await store.add_queued(request.services, guild_id, question)

    news = await add_each(request, pieces, add, ResumeAdding, note)
    return await _show_queue(request, queued // replies.PAGE, news)


async def _question(request: Request, piece: str | SavedPosition, kind: Kind | None) -> Question:
    """Make a question. A text that could be of several games is of the club's own `kind`."""
    fits = kind and isinstance(piece, str) and await to_thread(kind.fits_text, piece)
    asker = Asker(request.services.engine, request.user_id, request.conversation.think)
    return await question_on(asker, piece, kind if fits else None)


async def _show_queue(request: Request, page: int = 0, news: Sequence[str] = ()) -> Reply:
    """Show the queue as it is now."""
    check_organiser(request)
    club = await store.load_club(request.database, request.guild_id)
    queued = await store.queued_entries(request.database, request.guild_id)
    return await to_thread(replies.queue_reply, club, queued, page, news)


@handlers.control
async def turn_page(request: Request, pressed: ShowQueue) -> Reply:
    """Show a page of the queue."""
    return await _show_queue(request, pressed.page)


@handlers.control
async def open_entry(request: Request, _: OpenEntry) -> Reply:
    """Show the chosen position with its answer."""
    if not (found := await _find(request, request.chosen)):
        return await _show_queue(request, news=[_GONE])
    view = await command_view(request, None, "picture")
    return await to_thread(replies.entry_reply, *found, view)


@handlers.control
async def remove_entry(request: Request, pressed: RemoveEntry) -> Reply:
    """Take it out, and show the page that it was on."""
    if not (found := await _find(request, pressed.key)):
        return await _show_queue(request, news=[_GONE])
    await store.remove_queued(request.database, request.guild_id, pressed.key)
    return await _show_queue(request, (found[1] - 1) // replies.PAGE, ["I removed the position."])


@handlers.control
async def ask_to_clear(request: Request, _: AskToClear) -> Reply:
    """Ask again, since it cannot be undone."""
    check_organiser(request)
    buttons = (
        Button("Keep them", ShowQueue(0), "primary"),
        Button("Remove all", ClearQueue(), "danger"),
    )
    return private_update("Remove every position from the queue?", buttons)


@handlers.control
async def clear_queue(request: Request, _: ClearQueue) -> Reply:
    """Empty the queue."""
    check_organiser(request)
    await store.remove_queued(request.database, request.guild_id, None)
    return await _show_queue(request, news=["I removed all positions."])


async def _find(request: Request, key: str) -> tuple[store.Queued, int] | None:
    check_organiser(request)
    queued = await store.queued_entries(request.database, request.guild_id)
    return next(((entry, place) for place, entry in enumerate(queued, 1) if entry.key == key), None)


@handlers.command("standings")
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@app_commands.describe(month="Another month or a year, such as January, 2027-01, 2026 or all time")
async def show_standings(request: Request, month: str | None = None) -> Reply:
    """See this server's points for the daily position, and its ratings"""
    database, guild_id, user_id = request.database, request.guild_id, request.user_id
    async with database.read() as connection:
        zone, now = await club_zone(connection, guild_id), request.services.now()
    present = month_at(now, zone)
    shown = read_period(month, present) if month else present
    top, keys = replies.OVERVIEW_ROWS, list(standings.TITLES)
    found = await standings.leaders(database, guild_id, shown, top, user_id, keys)
    is_fading = shown == ALL_TIME or start_of(shown, zone) < now - KEPT_DAYS * DAY
    return replies.overview_reply(shown, found, user_id, is_fading=is_fading)


@handlers.control
async def open_month(request: Request, pressed: OpenMonth) -> Reply:
    """Show a period's standings to the presser alone."""
    return replace(await show_standings(request, pressed.month), private=True, replaces=True)


@handlers.control
async def open_table(request: Request, pressed: OpenTable) -> Reply:
    """Show the chosen table as it stands now, with the presser's own place."""
    database, month, user_id = request.database, pressed.month, request.user_id
    keys = [key for key in standings.TITLES if key == request.chosen]
    found = await standings.leaders(database, request.guild_id, month, _TABLE_ROWS, user_id, keys)
    if not found:
        return replies.overview_reply(month, found, user_id)
    return replies.table_reply(month, found[0], _TABLE_ROWS, user_id)


@handlers.control
async def download_standings(request: Request, pressed: DownloadStandings) -> Reply:
    """Send the period's CSV file. Raises `RefusalError` while others are being made."""
    with _DOWNLOADS.counting(request.user_id):
        found = await standings.everybody(request.database, request.guild_id, pressed.month)
        file = await to_thread(replies.spreadsheet, pressed.month, found)
    return Reply("This file has the full standings.", (file,), private=True)


_CLUB_HELP = Topic(
    "club",
    "Running a club",
    "",
    (
        Usage(
            "club daily",
            "Post a quiz in this channel every day, after yesterday's answer",
            ("time:9:00 timezone:Europe/Berlin", "time:18:00 days:Mon-Fri"),
        ),
        Usage(
            "club queue",
            "Add your own positions in private, or see and remove them",
            ("position:4HPwATDgc/ABMA:cInlAAAAAAAE",),
        ),
        Usage("club stop", "Stop posting the daily position"),
    ),
    note="These need Manage Server. When the queue is empty, I find a position.",
    is_for_organisers=True,
)


_STANDINGS_HELP = Topic(
    "standings",
    "Standings",
    "",
    (
        Usage(
            "standings",
            "See this server's tables, and your own place",
            ("month:January", "month:all time"),
        ),
    ),
    note="The best answer to the daily position earns 10 points, and any other at least 1. Each "
    "`/play` against another member changes your rating for that game. `>` marks your row.",
)


FEATURE = Feature(
    name="club",
    handlers=(handlers, daily.handlers, winners.handlers),
    topics=(_STANDINGS_HELP, _CLUB_HELP),
    personal=standings.PERSONAL,
    expiry=(*store.EXPIRY, *standings.EXPIRY),
    anonymous=(store.club_days, store.club_months, store.club_queue),
    lasting=(store.clubs, club_zones),
)
