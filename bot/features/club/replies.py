"""The messages of `/club` and `/standings`, and their controls."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import Row as TableRow

from bot.core.controls import Control
from bot.core.markdown import escape, moment
from bot.core.pages import page_of
from bot.core.replies import Button, Choice, File, Menu, Reply, with_note, with_row
from bot.core.spreadsheet import as_discord_id, as_text, csv_bytes
from bot.core.styles import View
from bot.core.tables import name_table, shortened
from bot.features.club.periods import ALL_TIME, is_month, shifted, title
from bot.features.club.standings import DAILY, KEPT_DAYS, TITLES, Standing
from bot.features.club.store import Club, Queued
from bot.features.club.weekdays import EVERY_DAY
from bot.features.kinds.questions import Board
from bot.features.kinds.registry import board_of
from games.counts import counted

PAGE = 10
OVERVIEW_ROWS = 12  # which all the tables share
MOST_WINNERS = 10  # that are named
_NOTE_COLUMNS = 28
_DAILY_ROWS = 5  # at least
_CSV_FIGURES = ("answered", "streak", "best_streak", "won", "lost", "drawn")


class ShowQueue(Control):
    """A page of the queue."""

    NAME = "club.queue"
    page: int


class OpenEntry(Control):
    """The menu of a page's positions. Each value is an entry's key."""

    NAME = "club.entry"


class RemoveEntry(Control):
    """Takes one position out."""

    NAME = "club.remove"
    key: str


class AskToClear(Control):
    """Asks again before the whole queue goes."""

    NAME = "club.ask"


class ClearQueue(Control):
    """Takes every position out."""

    NAME = "club.clear"


class OpenQueueForm(Control):
    """Opens the form, which keeps the line breaks that an option would lose."""

    NAME = "club.form"


class QueueForm(Control):
    """The form that holds positions or analyses, and perhaps a note."""

    NAME = "club.pasted"


class ResumeAdding(Control):
    """The positions that are not added yet. `key` is their held row."""

    NAME = "club.resume"
    key: str


class OpenTable(Control):
    """The menu of tables. Each value is a key of `TITLES`."""

    NAME = "standings.table"
    month: str


class OpenMonth(Control):
    """Shows another period, to the presser alone."""

    NAME = "standings.month"
    month: str


class DownloadStandings(Control):
    """Gives every table as one CSV file."""

    NAME = "standings.csv"
    month: str


def announcement(club: Club, now: int) -> Reply:
    """Announce the club in its channel, which also shows that the bot may post there."""
    first = f"The next one comes {moment(club.due_at) if club.due_at > now else 'soon'}."
    answer = "a day later" if club.schedule.weekdays == EVERY_DAY else "with the next position"
    return Reply(
        f"**A daily position** will be posted here at {escape(str(club.schedule))}. {first}\n"
        f"Vote with its buttons. The answer comes {answer}. `/standings` has the points, and I "
        "announce each month's winner."
    )


def queue_reply(
    club: Club | None, queued: Sequence[Queued], page: int, news: Sequence[str] = ()
) -> Reply:
    """Show a page of the queue, or else the last. `news` says what has just happened."""
    boards = [board_of(entry.question, View("classic")) for entry in queued]
    shown = page_of(list(enumerate(zip(queued, boards, strict=True), 1)), page, PAGE)
    choices = tuple(
        Choice(f"{place}. {board.title}", entry.key, _description(entry, board, boards))
        for place, (entry, board) in shown.items
    )
    rows = (f"{escape(each.label)}\n-# {escape(each.detail or '')}" for each in choices)
    lines = [*news, f"**The queue** has {counted(len(queued), 'position')}."]
    menu = Menu("See or remove a position", OpenEntry(), choices)
    reply = shown.reply(ShowQueue, *lines, *rows, _status(club), menus=[menu])
    paste = Button("Paste positions", OpenQueueForm(), "primary")
    return with_row(reply, (paste, Button("Remove all", AskToClear())) if queued else (paste,))


def _description(entry: Queued, board: Board, boards: Sequence[Board]) -> str:
    """Tell an entry from all others by its note and its position, but never by its answer."""
    alike = [each for each in boards if (each.title, each.summary) == (board.title, board.summary)]
    differences = []
    while len(alike) > 1:
        sharing = {fact: [each for each in alike if fact in each.details] for fact in board.details}
        rarest = min(sharing, key=lambda fact: len(sharing[fact]))
        if len(sharing[rarest]) == len(alike):
            break
        alike = sharing[rarest]
        differences.append(rarest)
    note = [f"“{shortened(entry.question.note, _NOTE_COLUMNS)}”"] if entry.question.note else []
    return " · ".join(filter(None, [*differences, *note, board.summary]))


def _status(club: Club | None) -> str:
    if club is None:
        return "Nothing is posted until you run `/club daily` in a channel."
    where = f"<#{club.channel_id}>"
    if club.trouble:
        return f"**I could not post in {where}.** {club.trouble} I keep trying."
    return (
        f"-# I post in {where} at {escape(str(club.schedule))}. When the queue is empty, I find a "
        f"position myself ({club.kind.title})."
    )


def entry_reply(entry: Queued, place: int, view: View) -> Reply:
    """Show a queued position and its answer, as the reveal will have them."""
    question = entry.question
    board = board_of(question, view)
    lines = [
        f"**Number {place}.** {board.asks}",
        f"The answer: `{question.answer}`",
        board.table({}),
        *question.small_print,
    ]
    back = Button("Back", ShowQueue((place - 1) // PAGE), "primary")
    rows = ((back, Button("Remove", RemoveEntry(entry.key), "danger")),)
    reply = with_note(board.draw_answer("\n".join(lines), rows), question.note, "note.txt")
    return replace(reply, private=True, replaces=True)


def overview_reply(
    period: str, standings: Sequence[Standing], user_id: int, *, is_fading: bool = False
) -> Reply:
    """Show the head of each table, and the caller's own row.

    A period `is_fading` if it began so long ago that some members' rows may have expired.
    """
    others = [] if period == ALL_TIME else [shifted(period, -1), ALL_TIME]
    if is_month(period):
        others.insert(1, period[:4])
    buttons = tuple(Button(title(other).capitalize(), OpenMonth(other)) for other in others)
    kept = f"\n-# Members whose last result here is over {KEPT_DAYS} days old are left out."
    if not standings:
        text = (
            f"There are no standings for {title(period)}. You earn points by answering the "
            "daily position (`/club daily`). You get a rating by playing other members (`/play`)."
        )
        return Reply(text + kept * is_fading, rows=(buttons,) if buttons else (), private=True)
    share = OVERVIEW_ROWS // len(standings)
    tables = "".join(
        _table(standing, max(share, _DAILY_ROWS) if standing.key == DAILY else share, user_id)
        for standing in standings
    )
    choices = tuple(Choice(TITLES[standing.key], standing.key) for standing in standings)
    rows = (
        Menu("Show more of a table", OpenTable(period), choices),
        (*buttons, Button("Download CSV", DownloadStandings(period))),
    )
    text = f"**Standings, {title(period)}**\n{tables}".rstrip()
    return Reply(text + kept * is_fading, rows=rows)


def winner_reply(month: str, standing: Standing, tied: int) -> Reply:
    """Announce a month's winner, or the `tied` members who share the win, above the best few."""
    names = [escape(row.user_name) for row in standing.rows if row.place == 1]
    *others, last = names + [f"{tied - len(names)} more"] * (tied > len(names))
    points = counted(standing.rows[0].score, "point")
    result = f"**{last}** wins, with {points}."
    if others:
        result = f"**{', '.join(others)} and {last}** share the win, with {points} each."
    text = f"🏆 **{title(month)}**\n{result}\n{_table(standing, _DAILY_ROWS, 0)}".rstrip()
    return Reply(text, rows=((Button("Standings", OpenMonth(month)),),))


def table_reply(period: str, standing: Standing, top: int, user_id: int) -> Reply:
    """Show more of one table, to the presser alone."""
    explained = "A rating starts at 1500, and continues from month to month."
    if standing.key == DAILY:
        explained = (
            "An answer earns 1 to 10 points. A streak counts the positions answered in a row."
        )
    text = f"**{title(period).capitalize()}**\n{_table(standing, top, user_id)}-# {explained}"
    return Reply(text, private=True)


def _table(standing: Standing, top: int, user_id: int) -> str:
    rows = [row for line, row in enumerate(standing.rows) if line < top or row.user_id == user_id]
    is_daily = standing.key == DAILY
    headings = ("#", "Points", "Streak", "Name") if is_daily else ("#", "Rating", "Games", "Name")
    cells = []
    for row in rows:
        place = f"{'>' * (row.user_id == user_id)}{row.place}"
        second = row.streak if is_daily else row.won + row.lost + row.drawn
        cells.append((place, str(row.score), str(second), row.user_name))
    heading = f"{TITLES[standing.key]} · {counted(rows[0].entrants, 'player')}"
    return f"{heading}\n{name_table(headings, cells)}\n"


def spreadsheet(period: str, standings: Sequence[Standing]) -> File:
    """Write a CSV file with a line for each member in each table."""
    heading = ["month", "table", "place", "name", "discord id", "points", "rating"]
    heading += [figure.replace("_", " ") for figure in _CSV_FIGURES]
    lines = [_line(period, standing.key, row) for standing in standings for row in standing.rows]
    return File(f"standings-{period}.csv", csv_bytes([heading, *lines]))


def _line(period: str, key: str, row: TableRow[Any]) -> list[object]:
    scores = (row.score, "") if key == DAILY else ("", row.score)
    member = as_text(row.user_name), as_discord_id(row.user_id)
    figures = (row._mapping.get(figure, "") for figure in _CSV_FIGURES)
    return [period, key, row.place, *member, *scores, *figures]
