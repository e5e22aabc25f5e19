"""What `/play` needs from a kind of game. Seats are 0 and 1."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from bot.core.controls import Control
from bot.core.replies import Button, File, Reply, Row
from bot.core.styles import View
from bot.workers.engine import Engine
from games.levels import Level

_TableVerb = Literal["move", "type", "typed", "undo", "confirm", "yes", "no", "resign", "end"]
Verb = Literal[_TableVerb, "accept", "decline", "open", "continue", "stay", "sure", "rematch"]
"""What a control on a game stands for. Posted buttons hold these, so none ever changes."""

NOT_A_CHOICE = "That is not one of your choices now."


class Seating(NamedTuple):
    """The name in each seat, and the seat of the only human, if there is only one."""

    names: Sequence[str]
    bottom: int | None


class Press(Protocol):
    """Makes the controls of one message."""

    def __call__(self, verb: Verb, detail: str | None = None) -> Control:
        """`detail` only tells two controls with the same verb apart."""


class Table(Protocol):
    """Immutable. It includes a move that has been chosen but not yet confirmed."""

    @property
    def colours(self) -> Sequence[str]:
        """The name of each seat's side."""

    @property
    def to_act(self) -> int | None:
        """The seat that must decide, or `None` once the game is over."""

    @property
    def winner(self) -> int | None:
        """The seat that has won, or `None` for a draw or a game that goes on."""

    @property
    def progress(self) -> str:
        """A few words that tell this game from another in a list."""

    def has_moved(self, seat: int) -> bool:
        """Whether the record has a move of that seat's."""

    def controls(self, press: Press) -> tuple[Row, ...]:
        """What the seat to act can do."""

    def act(self, verb: Verb, value: str) -> "Table":
        """Do what one of the present controls stands for. Anything else raises `InputError`."""

    def resignation(self, verb: Verb, value: str) -> str | None:
        """If that choice resigns, the label of the button that confirms it."""

    def resign(self, value: str) -> "Table":
        """Go through with a confirmed `resignation`. Raises `InputError` if it is not on offer."""

    async def bots_turn(self, engine: Engine, user_id: int, level: Level) -> "Table":
        """Make one decision for the seat to act, on the allowance of the bot's opponent."""

    def show(
        self, heading: str, call: str, view: View, rows: tuple[Row, ...], seating: Seating
    ) -> Reply:
        """`call` says whose turn it is."""

    def record(self, names: Sequence[str]) -> File:
        """The game so far, as a file that `/replay` and other programs read."""

    def dump(self) -> str:
        """The JSON that is stored, and that the kind's `load_table` reads."""


def move_buttons(press: Press, *, is_begun: bool, is_whole: bool) -> Row:
    """What every game offers beside its menu of moves."""
    return (
        Button("Confirm", press("confirm"), "success", disabled=not is_whole),
        Button("Undo", press("undo"), disabled=not is_begun),
        Button("Type it", press("type")),
    )
