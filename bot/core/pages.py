"""Long lists, a page at a time."""

import re
from collections.abc import Callable, Iterable, Sequence

from bot.core.controls import Control
from bot.core.replies import Button, Reply

_LINES = 20  # about a phone's screen
PAGE = 1750  # leaves room for a title and a deadline


def turning(control: Callable[[int], Control], page: int, count: int) -> tuple[Button, ...]:
    """Previous and Next, where there is such a page. They count from 0."""
    steps = {"Previous": page - 1, "Next": page + 1}
    return tuple(Button(label, control(to)) for label, to in steps.items() if 0 <= to < count)


def screens(lines: Sequence[str], size: int = PAGE) -> list[str]:
    """Pages for a list with a short line for each student."""
    parts = (lines[start : start + _LINES] for start in range(0, len(lines), _LINES))
    return [page for part in parts for page in paged(part, size)] or [""]


def page_reply(
    pages: Sequence[str],
    page: int,
    control: Callable[[int], Control],
    head: str = "",
    foot: str = "",
) -> Reply:
    """A private one, in place of the one before. `head` and `foot` stand on every page."""
    page = min(page, len(pages) - 1)
    number = f"-# Page {page + 1} of {len(pages)}" if len(pages) > 1 else ""
    text = "\n".join(filter(None, [head, pages[page], foot, number]))
    rows = (turning(control, page, len(pages)),) if number else ()
    return Reply(text, rows=rows, private=True, replaces=True)


def paged(parts: Iterable[str], size: int = PAGE) -> list[str]:
    """Join as many as fit. A heading goes with what follows it."""
    pages: list[list[str]] = [[]]
    for part in parts:
        page = pages[-1]
        if page and len("\n".join([*page, part])) > size:
            fits = len(f"{page[-1]}\n{part}") <= size
            is_heading = len(page) > 1 and re.fullmatch(r"#+ .*|\*\*.*", page[-1])
            pages.append([page.pop()] if is_heading and fits else [])
        pages[-1].append(part)
    return ["\n".join(page) for page in pages]
