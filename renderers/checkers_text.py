"""Checkerboards and checkers positions in text."""

from games.checkers.position import Position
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
    """At most 28 columns. The numbers beside a row are its first and last squares."""
    variant = position.variant
    squares, per_row = variant.squares[:: -1 if flipped else 1], variant.size // 2
    edge = f"   +{'-' * (2 * variant.size)}+"
    lines = [edge]
    for row in range(variant.size):
        numbers = squares[row * per_row : (row + 1) * per_row]
        cells = "  ".join(_mark(position, square).ljust(2) for square in numbers)
        cells = f"{cells}  " if row % 2 else f"  {cells}"
        lines.append(f"{numbers[0]:2} |{cells}| {numbers[-1]}")
    return "\n".join([*lines, edge, "   b w men, BK WK kings"])


def _mark(position: Position, square: int) -> str:
    colour = position.colour_on(square)
    if colour is None:
        return "."
    return f"{colour[0]}K" if position.is_king(square) else colour[0].lower()
