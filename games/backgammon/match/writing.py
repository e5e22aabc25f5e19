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


def write_match(players: Sequence[str], length: int, sheets: Sequence[Sheet]) -> str:
    # A colon or a semicolon in a name would be read as the end of the name, or as a comment.
    white, red = (" ".join(re.sub(r"[^\w.'-]", " ", name).split())[:28] or "?" for name in players)
    lines = [f" {length} point match"]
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
