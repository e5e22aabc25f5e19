"""The errors for bad input, and how a message quotes that input."""

_LONGEST_QUOTE = 30
JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and in India's scripts


class InputError(ValueError):
    """An error in the input. The message names the cause and is fit to show to a user."""


class NoPositionError(InputError):
    """An error for a text with nothing like a position, not even a damaged one."""


def quote(value: object, limit: int = _LONGEST_QUOTE) -> str:
    """Show a piece of input as short inline code, in which no markdown takes effect."""
    if isinstance(value, int) and abs(value) >= 10**limit:
        return "a huge number"  # str() refuses integers of thousands of digits
    text = str(value)
    shown = "".join(c if c.isprintable() or c in JOINERS else " " for c in text[:limit])
    shown = shown.replace("`", "'")
    return f"`{shown.strip() or ' '}{'…' if len(text) > limit else ''}`"
