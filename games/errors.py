"""The errors for bad input, and how a message quotes that input."""

from collections.abc import Iterator
from contextlib import contextmanager

_LONGEST_QUOTE = 30
JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and in India's scripts


class InputError(ValueError):
    """An error in the input. The message names the cause and is fit to show to a user."""

    example = ""
    """Options that work in place of the wrong ones, such as `dice:63`."""


class NoPositionError(InputError):
    """An error for a text with nothing like a position, not even a damaged one."""


@contextmanager
def with_example(options: str) -> Iterator[None]:
    """Give these options as the `example` of an `InputError` that has none yet."""
    try:
        yield
    except InputError as error:
        error.example = error.example or options
        raise


def quote(value: object, limit: int = _LONGEST_QUOTE) -> str:
    """Show a piece of input as short inline code, in which no markdown takes effect."""
    if isinstance(value, int) and abs(value) >= 10**limit:
        return "a huge number"  # str() refuses integers of thousands of digits
    text = str(value)
    shown = "".join(c if c.isprintable() or c in JOINERS else " " for c in text[:limit])
    shown = shown.replace("`", "'")
    return f"`{shown.strip() or ' '}{'…' if len(text) > limit else ''}`"
