"""The standings as a message that fits a phone, and as a spreadsheet."""

import unicodedata
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from sqlalchemy import Row

from bot.core.markdown import code_block, printable
from bot.core.replies import PHONE_COLUMNS, Button, Choice, File, Menu, Reply
from bot.core.spreadsheet import as_discord_id, as_text, csv_bytes
from bot.features.standings.controls import DownloadStandings, OpenMonth, OpenTable
from bot.features.standings.months import month_before, month_title
from bot.features.standings.tables import DAILY, TITLES, Standing
from games.counting import counted

OVERVIEW_ROWS = 12  # which all the tables share
_DAILY_ROWS = 5  # at least
_CSV_FIGURES = ("answered", "streak", "best_streak", "won", "lost", "drawn")


def overview_reply(month: str, standings: Sequence[Standing], user_id: int) -> Reply:
    """The head of each table, and the caller's own row."""
    before = month_before(month)
    earlier = Button(month_title(before), OpenMonth(before))
    if not standings:
        text = (
            f"There are no standings for {month_title(month)}. Points come when a daily position "
            "is revealed (`/club daily`), and ratings from games between members (`/play`)."
        )
        return Reply(text, rows=((earlier,),), private=True)
    share = OVERVIEW_ROWS // len(standings)
    tables = "".join(
        _table(standing, max(share, _DAILY_ROWS) if standing.key == DAILY else share, user_id)
        for standing in standings
    )
    choices = tuple(Choice(TITLES[standing.key], standing.key) for standing in standings)
    rows = (
        Menu("More of a table, and your place", OpenTable(month), choices),
        (earlier, Button("CSV", DownloadStandings(month))),
    )
    return Reply(f"**Standings, {month_title(month)}**\n{tables}".rstrip(), rows=rows)


def table_reply(month: str, standing: Standing, top: int, user_id: int) -> Reply:
    """One table at more length, for the presser alone."""
    explained = "Ratings start at 1500, and run on from month to month."
    if standing.key == DAILY:
        explained = "An answer earns 1 to 10 points. A streak is positions answered in a row."
    text = f"**{month_title(month)}**\n{_table(standing, top, user_id)}-# {explained}"
    return Reply(text, private=True)


def _table(standing: Standing, top: int, user_id: int) -> str:
    """The name comes last, since no other column could be lined up after an emoji."""
    rows = [row for row in standing.rows if row.line <= top or row.user_id == user_id]
    is_daily = standing.key == DAILY
    cells = [("#", "Pts", "Streak") if is_daily else ("#", "Rating", "Games")]
    for row in rows:
        second = row.streak if is_daily else row.won + row.lost + row.drawn
        cells.append((f"{'>' * (row.user_id == user_id)}{row.place}", str(row.score), str(second)))
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    room = PHONE_COLUMNS - sum(widths) - len(widths)
    names = ["Name", *(_shortened(row.user_name, room) for row in rows)]
    lines = [
        " ".join([*map(str.rjust, line, widths), name])
        for line, name in zip(cells, names, strict=True)
    ]
    title = f"{TITLES[standing.key]} · {counted(rows[0].entrants, 'player')}"
    return f"{title}\n{code_block(chr(10).join(lines))}\n"


def _shortened(name: str, room: int) -> str:
    name = printable(" ".join(name.split()))
    ends = list(accumulate(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in name))
    return name if max(ends, default=0) <= room else name[: sum(end < room for end in ends)] + "…"


def spreadsheet(month: str, standings: Sequence[Standing]) -> File:
    """A line for each member in each table."""
    heading = ["month", "table", "place", "name", "discord id", "points", "rating"]
    heading += [figure.replace("_", " ") for figure in _CSV_FIGURES]
    lines = [_line(month, standing.key, row) for standing in standings for row in standing.rows]
    return File(f"standings-{month}.csv", csv_bytes([heading, *lines]))


def _line(month: str, key: str, row: Row[Any]) -> list[object]:
    scores = (row.score, "") if key == DAILY else ("", row.score)
    member = as_text(row.user_name), as_discord_id(row.user_id)
    figures = (row._mapping.get(figure, "") for figure in _CSV_FIGURES)
    return [month, key, row.place, *member, *scores, *figures]
