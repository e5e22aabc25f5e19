"""When a position comes back."""

from bot.storage.schema import DAY

_SECONDS = (10 * 60, DAY, 3 * DAY, 7 * DAY, 21 * DAY)


def interval(streak: int) -> int | None:
    """The seconds after this many right answers in a row, or `None` once it is learned."""
    return _SECONDS[streak] if streak < len(_SECONDS) else None
