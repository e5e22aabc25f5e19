"""What the play machinery needs from a kind of game. Seats are 0 and 1."""

from collections.abc import Callable, Sequence
from typing import Protocol

from bot.chat.request import Request
from bot.core.replies import Button, File, Reply, Row
from bot.core.styles import Style
from games.levels import Level

Press = Callable[..., str]
"""Takes a verb and perhaps a value, and gives the action of a control that sends them."""

NOT_A_CHOICE = "That is not one of your choices now."


class Table(Protocol):
    """Immutable. It includes a move that has been chosen but not yet confirmed."""

    @property
    def colours(self) -> Sequence[str]: ...

    @property
    def to_act(self) -> int | None:
        """The seat that must decide, or `None` once the game is over."""

    @property
    def winner(self) -> int | None: ...

    @property
    def progress(self) -> str:
        """A few words that tell this game from another in a list."""

    def has_moved(self, seat: int) -> bool: ...

    def controls(self, press: Press) -> tuple[Row, ...]: ...

    def act(self, verb: str, value: str) -> "Table":
        """Do what one of the present controls stands for. Anything else raises `InputError`."""

    def resignation(self, verb: str, value: str) -> str | None:
        """If that control resigns, the label of the button that confirms it."""

    async def bots_turn(self, request: Request, level: Level) -> "Table": ...

    def show(
        self, heading: str, call: str, style: Style, rows: tuple[Row, ...], bottom: int | None
    ) -> Reply:
        """`call` says whose turn it is. `bottom` is the only human's seat, if there is only one."""

    def record(self, names: Sequence[str]) -> File: ...

    def dump(self) -> str: ...


def move_buttons(press: Press, *, is_begun: bool, is_whole: bool) -> Row:
    """What every game offers beside its menu of moves."""
    return (
        Button("Confirm", press("confirm"), "success", disabled=not is_whole),
        Button("Undo", press("undo"), disabled=not is_begun),
        Button("Type it", press("type")),
    )
