"""Checkerboards and checkers positions in text."""

from games.checkers.diagram import rows_of
from games.checkers.position import Position
from games.checkers.squares import FILES
from games.typed import whole_number


def render_checkerboard(size: int) -> str:
    """Draw `size` rows of `[r]` and `[b]`, each ending in a newline. 0 or less gives `""`.

    The top left square is `[r]`. Raises `InputError` if `size` is not a whole number.
    """
    size = max(whole_number(size, "The size"), 0)
    squares = "[r][b]" * (size // 2 + 1)
    rows = (squares[: 3 * size] + "\n", squares[3 : 3 * size + 3] + "\n")
    return "".join(rows[row % 2] for row in range(size))


def diagram(position: Position, *, flipped: bool = False) -> str:
    """Draw a board in at most 28 columns. Each row has its rank, or its first and last squares."""
    variant, lines = position.variant, []
    for row, (label, squares) in enumerate(rows_of(variant, flipped=flipped)):
        cells = "  ".join(_mark(position, square).ljust(2) for square in squares)
        cells = f"{cells}  " if row % 2 else f"  {cells}"
        lines.append(f"{label:2} |{cells}|" + ("" if variant.is_algebraic else f" {squares[-1]}"))
    # Only the name tells a pasted Russian board from a Brazilian one.
    name = variant.name.title() if variant.is_algebraic else ""
    top, bottom = (f"   +{text.center(2 * variant.size, '-')}+" for text in (name, ""))
    files = [f"    {' '.join(FILES[:: -1 if flipped else 1])}"] if variant.is_algebraic else []
    return "\n".join([top, *lines, bottom, *files, "b, w = men   BK, WK = kings"])


def _mark(position: Position, square: int) -> str:
    colour = position.colour_on(square)
    if colour is None:
        return "."
    return f"{colour[0]}K" if position.is_king(square) else colour[0].lower()
