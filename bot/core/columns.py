"""A table of people that fits a phone."""

import unicodedata
from collections.abc import Sequence
from itertools import accumulate

from bot.core.markdown import code_block, printable
from bot.core.replies import PHONE_COLUMNS


def name_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Write a code block with figures in columns. Each row ends with a name, which is cut to fit.

    The name is last, since no column can be lined up after an emoji.
    """
    lines = [headings, *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)][:-1]
    room = PHONE_COLUMNS - sum(widths) - len(widths)
    written = (" ".join([*map(str.rjust, line, widths), _cut(line[-1], room)]) for line in lines)
    return code_block("\n".join(written))


def _cut(name: str, room: int) -> str:
    name = printable(" ".join(name.split()))
    ends = list(accumulate(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in name))
    return name if max(ends, default=0) <= room else name[: sum(end < room for end in ends)] + "…"
