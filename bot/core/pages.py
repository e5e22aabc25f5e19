"""Long lists, a page at a time."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.core.controls import Control
from bot.core.replies import Button, Menu, Reply, Row, private_update

T = TypeVar("T")

PAGE_LENGTH = 1750  # leaves room for a title and a deadline
_SCREEN_LINES = 20  # about a phone's screen


@dataclass(frozen=True)
class Page(Generic[T]):
    """One of the `count` pages of a list. `index` counts from 0."""

    items: Sequence[T]
    index: int
    count: int

    @property
    def footer(self) -> str:
        """The line with the page's number. Empty for the only page."""
        return f"-# Page {self.index + 1} of {self.count}" if self.count > 1 else ""

    def buttons(self, control: Callable[[int], Control]) -> tuple[Button, ...]:
        """Make Previous and Next, where there is such a page. `control` takes its index."""
        steps = {"Previous": self.index - 1, "Next": self.index + 1}
        return tuple(
            Button(label, control(to)) for label, to in steps.items() if 0 <= to < self.count
        )

    def reply(
        self, control: Callable[[int], Control], *lines: str, menus: Iterable[Menu] = ()
    ) -> Reply:
        """Show these lines privately, in place of the page before, with `menus` above its buttons.

        Empty lines and menus are left out.
        """
        rows: list[Row] = [menu for menu in menus if menu.choices]
        rows += [self.buttons(control)] if self.count > 1 else []
        return private_update("\n".join(filter(None, [*lines, self.footer])), *rows)


def page_of(items: Sequence[T], index: int, size: int = 1) -> Page[T]:
    """Take one page of `size` items, or the nearest page if there is none with that index."""
    count = max(1, math.ceil(len(items) / size))
    index = max(0, min(index, count - 1))
    return Page(items[index * size : (index + 1) * size], index, count)


def page_reply(
    texts: Sequence[str],
    index: int,
    control: Callable[[int], Control],
    head: str = "",
    foot: str = "",
) -> Reply:
    """Show one of several texts as a page, between `head` and `foot`."""
    page = page_of(texts, index)
    return page.reply(control, head, *page.items, foot)


def paged(parts: Iterable[str], size: int = PAGE_LENGTH) -> list[str]:
    """Join parts into texts of up to `size` characters. A heading goes with what follows it."""
    pages: list[list[str]] = [[]]
    for part in parts:
        page = pages[-1]
        if page and len("\n".join([*page, part])) > size:
            fits = len(f"{page[-1]}\n{part}") <= size
            is_heading = len(page) > 1 and re.fullmatch(r"#+ .*|\*\*.*", page[-1])
            pages.append([page.pop()] if is_heading and fits else [])
        pages[-1].append(part)
    return ["\n".join(page) for page in pages]


def screens(lines: Sequence[str], size: int = PAGE_LENGTH) -> list[str]:
    """Join short lines as `paged` does, but no more than fill a phone's screen."""
    starts = range(0, len(lines), _SCREEN_LINES)
    return [text for start in starts for text in paged(lines[start : start + _SCREEN_LINES], size)]
