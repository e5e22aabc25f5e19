"""Tables with headings, for a code block on a phone."""

import unicodedata
from collections.abc import Mapping, Sequence
from itertools import accumulate
from textwrap import wrap

from bot.core.markdown import code_block, printable
from bot.core.replies import PHONE_COLUMNS

_NARROWEST = 6  # for a column of text, however wide the figures are
Columns = Mapping[str, Sequence[object]]
"""The figures under each heading, one for each row. A heading may have several lines."""


def table(heading: str, names: Sequence[str], columns: Columns) -> str:
    """Write names on the left, and figures on the right. A long name gets a line of its own."""
    lefts, rights = _cells(heading, names, columns)
    end = min(_width(lefts, rights), PHONE_COLUMNS)
    lines = []
    for left, right in zip(lefts, rights, strict=True):
        parts = left.split("\n")
        *above, last = [
            line for part in parts for line in wrap(part, end, subsequent_indent="   ") or [""]
        ]
        figures = right.lstrip()  # a name may use the blanks before a short figure
        if figures and last and len(last) + len(figures) >= end:
            above, last = [*above, last], ""
        lines += [*above, (last + figures.rjust(end - len(last))).rstrip()]
    return "\n".join(lines)


def fits(names: Sequence[str], columns: Columns) -> bool:
    """Tell whether a phone has room for each name beside its figures."""
    return _width(*_cells("", names, columns)) <= PHONE_COLUMNS


def numbered(names: Sequence[str]) -> list[str]:
    """Put its rank before each name, and indent its other lines as far."""
    return [f"{n}. {name}".replace("\n", "\n   ") for n, name in enumerate(names, 1)]


def _cells(heading: str, names: Sequence[str], columns: Columns) -> tuple[list[str], list[str]]:
    height = max((title.count("\n") + 1 for title in columns), default=1)
    lefts = [*[""] * (height - 1), heading, *names]
    rights = [""] * len(lefts)
    for title, figures in columns.items():
        cells = [*([""] * height + title.split("\n"))[-height:], *map(str, figures)]
        width = 1 + max(map(len, cells))
        rights = [right + cell.rjust(width) for right, cell in zip(rights, cells, strict=True)]
    return lefts, rights


def _width(lefts: Sequence[str], rights: Sequence[str]) -> int:
    return max(len(line) for left in lefts for line in left.split("\n")) + len(rights[0])


def wrapped_table(headings: Sequence[str], rows: Sequence[Sequence[str] | str], text: int) -> str:
    """Line up rows under their headings. Every column but the one at index `text` holds figures.

    A row that is a string is a note on the row above, and starts in the column of text.
    """
    cells = [headings, *(row for row in rows if not isinstance(row, str))]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    figures = sum(widths) - widths[text] + len(widths) - 1
    widths[text] = max(PHONE_COLUMNS - figures, _NARROWEST)
    indent = " " * (sum(widths[:text]) + text)
    lines = []
    for row in (headings, *rows):
        if isinstance(row, str):
            rest = _wrapped(row, max(PHONE_COLUMNS - len(indent), _NARROWEST))
        else:
            first, *rest = _wrapped(row[text], widths[text])
            shown = list(map(str.rjust, row, widths))
            shown[text] = first.ljust(widths[text])
            lines.append(" ".join(shown).rstrip())
        lines += [indent + line for line in rest]
    return "\n".join(lines)


def _wrapped(text: str, width: int) -> list[str]:
    return wrap(printable(text), width, break_on_hyphens=False) or [""]


def name_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Write a code block with figures in columns. Each row ends with a name, which is cut to fit.

    The name is last, since no column can be lined up after an emoji.
    """
    lines = [headings, *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)][:-1]
    room = PHONE_COLUMNS - sum(widths) - len(widths)
    written = (
        " ".join([*map(str.rjust, line, widths), shortened(line[-1], room)]) for line in lines
    )
    return code_block("\n".join(written))


def shortened(name: str, room: int) -> str:
    """Put a text on one line of at most so many columns. A wide character takes two."""
    name = printable(" ".join(name.split()))
    ends = list(accumulate(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in name))
    return name if max(ends, default=0) <= room else name[: sum(end < room for end in ends)] + "…"
