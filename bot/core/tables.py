"""A table with one column of text, which wraps so that the table fits a phone."""

from collections.abc import Sequence
from textwrap import wrap

from bot.core.markdown import printable
from bot.core.replies import PHONE_COLUMNS

_NARROWEST = 6  # for the text, however wide the figures are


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
