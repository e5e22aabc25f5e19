"""Score sheets, and their Jellyfish match file in GNU Backgammon's dialect."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from games.backgammon.board import Side
from games.backgammon.formats.xgid import write_xgid
from games.backgammon.position import Dice, Position, write_dice
from games.backgammon.rules import Play

NOT_PLAYED = "???"
_COLUMN = 33
_NO_CUBE = {"Crawford": "Off", "CubeLimit": "1"}


class EntryKind(StrEnum):
    """The kind of an entry on a score sheet."""

    PLAY = "play"
    ROLL = "roll"
    """Dice that were never played."""
    CUBE = "cube"
    WIN = "win"


class Entry(NamedTuple):
    """One cell of a score sheet. `text` is only ever written out: go by `kind`."""

    side: Side
    kind: EntryKind
    text: str


class Sheet(NamedTuple):
    """One game's score sheet, and the score at which it began."""

    score: tuple[int, int]
    entries: tuple[Entry, ...] = ()


def play_cell(dice: Dice, play: Play) -> str:
    """Write a play's cell, such as `42: 8/4* 6/4`, with 25 for the bar and 0 for off."""
    steps = (f"{start}/{end}{'*' * hits}" for start, end, hits in play.steps)
    return " ".join([f"{write_dice(dice)}:", *steps])


def name_on_sheet(name: str) -> str:
    """Remove from a name what would end it, start a comment, or look like a rating or a row."""
    return " ".join(re.sub(r"[:;#\x00-\x1f]|,(?= ?[\d.]+$)|(?<=\d)\)", " ", name).split()) or "?"


def write_match(
    players: Sequence[str],
    length: int,
    sheets: Sequence[Sheet],
    set_up: Position | None = None,
    *,
    is_cubeless: bool = False,
) -> str:
    """Write the text of a `.mat` file. `players` has White's name first.

    `set_up` is the position from which its one game was played.
    """
    white, red = map(name_on_sheet, players)
    lines = [
        f'; [Player {number} "{" ".join(name.split())}"]'
        for number, name in enumerate(players, 1)
        if name != name_on_sheet(name)
    ]
    rules = _NO_CUBE if is_cubeless else _rules(set_up) if set_up else {}
    lines += [*(f'; [{name} "{value}"]' for name, value in rules.items()), f" {length} point match"]
    for number, (score, entries) in enumerate(sheets, 1):
        lines += [
            "",
            f" Game {number}",
            f" {f'{white} : {score[0]}':<{_COLUMN + 4}} {red} : {score[1]}",
        ]
        lines += [*([_set_up_line(set_up)] if set_up else ()), *_rows(entries)]
    return "\n".join([*lines, ""])


def _rules(position: Position) -> dict[str, str]:
    if position.length:
        return {"Crawford": "Off" if position.at_match_point and not position.crawford else "On"}
    return {"Jacoby": "On" if position.jacoby else "Off", "CubeLimit": f"{position.cube_limit}"}


def _set_up_line(position: Position) -> str:
    """Write the XGID's board and the cube's doublings, which are negative if White owns it."""
    cells = write_xgid(position).removeprefix("XGID=").partition(":")[0]
    doublings = position.cube.bit_length() - 1
    return f"; Set Pos={cells}/{-doublings if position.cube_owner is Side.WHITE else doublings}"


def _rows(entries: Sequence[Entry]) -> list[str]:
    rows: list[dict[Side, Entry]] = []
    for entry in entries:
        if entry.side is Side.WHITE or not rows or Side.RED in rows[-1]:
            rows.append({})
        rows[-1][entry.side] = entry
    lines = []
    for number, row in enumerate(rows, 1):
        first = next(iter(row.values()))
        label = "    " if first.kind is EntryKind.WIN else f"{number:3})"
        left, right = (_cell(row[side]) if side in row else "" for side in Side)
        lines.append(f"{label} {left:<{_COLUMN}} {right}".rstrip())
    return lines


def _cell(entry: Entry) -> str:
    return entry.text if entry.kind in (EntryKind.PLAY, EntryKind.ROLL) else f" {entry.text}"
