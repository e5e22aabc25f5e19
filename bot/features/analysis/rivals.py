"""Two moves to compare, typed as one option."""

import re

from games.errors import InputError

VERSUS = re.compile(
    r"""                                            # 24/20 13/10 vs 24/21 13/9
    (?: (?<! [a-z] ) (?: versus | v/s | vs | or ) | (?<= \s ) v ) (?! [a-z] ) \.?
    """,
    re.VERBOSE | re.IGNORECASE,
)


def split_rivals(moves: str | None) -> tuple[str | None, str | None]:
    """What stands before a `vs`, and after it. Raises `InputError` unless each side has a move."""
    parts = VERSUS.split(moves or "")
    if len(parts) == 1:
        return moves, None
    if len(parts) > 2:
        raise InputError("I compare two moves at a time, so write `vs` only once.")
    first, second = (part.strip(" ,;?\n") for part in parts)
    if not (first.strip() and second.strip()):
        raise InputError("Write a move on each side of `vs`.")
    return first, second
