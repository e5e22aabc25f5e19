"""Writes a Jellyfish match file, in GNU Backgammon's dialect."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from games.backgammon.board import Side
from games.backgammon.position import Dice, write_dice
from games.backgammon.rules import Play

NOT_PLAYED = "???"
_COLUMN = 33


class Sheet(NamedTuple):
    """One game's score sheet."""

    score: tuple[int, int]
    cells: tuple[tuple[Side, str], ...] = ()


def play_cell(dice: Dice, play: Play) -> str:
    steps = (f"{start}/{end}{'*' * hits}" for start, end, hits in play.steps)
    return " ".join([f"{write_dice(dice)}:", *steps])


def name_on_sheet(name: str) -> str:
    """Without what would end the name, start a comment, or pass for a rating or a row."""
    return " ".join(re.sub(r"[:;#\x00-\x1f]|,(?= ?[\d.]+$)|(?<=\d)\)", " ", name).split()) or "?"


def write_match(players: Sequence[str], length: int, sheets: Sequence[Sheet]) -> str:
    white, red = map(name_on_sheet, players)
    lines = [
        f'; [Player {number} "{" ".join(name.split())}"]'
        for number, name in enumerate(players, 1)
        if name != name_on_sheet(name)
    ]
    lines.append(f" {length} point match")
    for number, (score, cells) in enumerate(sheets, 1):
        lines += [
            "",
            f" Game {number}",
            f" {f'{white} : {score[0]}':<{_COLUMN + 4}} {red} : {score[1]}",
        ]
        rows: list[list[str]] = []
        for side, text in cells:
            if side is Side.WHITE or not rows or rows[-1][1]:
                rows.append(["", ""])
            rows[-1][side is Side.RED] = text if text[0].isdigit() else f" {text}"
        for row, (left, right) in enumerate(rows, 1):
            label = "    " if (left or right).startswith(" Wins") else f"{row:3})"
            lines.append(f"{label} {left:<{_COLUMN}} {right}".rstrip())
    return "\n".join([*lines, ""])
