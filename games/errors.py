"""The errors for bad input, and how a message quotes that input."""

_LONGEST_QUOTE = 30
JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and in India's scripts


class InputError(ValueError):
    """The input is wrong. The message names the cause and is fit to show to a user."""


class NoPositionError(InputError):
    """A text holds nothing like a position, as against a damaged one."""


def quote(value: object, limit: int = _LONGEST_QUOTE) -> str:
    """Show a piece of input as short inline code, in which no markdown takes effect."""
    if isinstance(value, int) and abs(value) >= 10**limit:
        return "a huge number"  # str() refuses integers of thousands of digits
    text = str(value)
    shown = "".join(c if c.isprintable() or c in JOINERS else " " for c in text[:limit])
    shown = shown.replace("`", "'")
    return f"`{shown.strip() or ' '}{'…' if len(text) > limit else ''}`"
