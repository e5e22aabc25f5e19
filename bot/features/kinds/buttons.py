"""A player's moves as buttons, for as long as they fit a phone's screen below the board."""

from collections.abc import Sequence

from bot.core.replies import MAX_BUTTONS, Button, Choice, Row
from bot.features.kinds.table import Press

MOST_ROWS = 4
ROW_COLUMNS = 32  # a wider row would wrap
PADDING = 3  # the columns that a button takes besides its label


def move_rows(press: Press, *groups: Sequence[Choice]) -> tuple[Row, ...]:
    """Each group starts a row. Empty if they do not all fit."""
    rows: list[list[Button]] = []
    for group in groups:
        room = 0
        for choice in group:
            width = len(choice.label) + PADDING
            if width > ROW_COLUMNS:
                return ()
            if width > room or len(rows[-1]) == MAX_BUTTONS:
                rows.append([])
                room = ROW_COLUMNS
            rows[-1].append(Button(choice.label, press("move", "b", choice.value), "primary"))
            room -= width
    return tuple(map(tuple, rows)) if len(rows) <= MOST_ROWS else ()


def move_buttons(press: Press, *, is_begun: bool, is_whole: bool) -> tuple[Button, ...]:
    """What every game offers below its moves."""
    undo, type_it = Button("Undo", press("undo")), Button("Type it", press("type"))
    if is_whole:
        return Button("Confirm", press("confirm"), "success"), undo
    return (undo, type_it) if is_begun else (type_it,)
