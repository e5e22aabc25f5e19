"""Tables that fit a phone, for analyses and for the answers to questions."""

from collections.abc import Mapping, Sequence
from textwrap import wrap

from bot.core.replies import PHONE_COLUMNS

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
