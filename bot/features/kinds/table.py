"""The interface of a game that is being played, which `/play` uses. Seats are 0 and 1."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, Protocol

from bot.core.controls import Control
from bot.core.replies import MAX_BUTTONS, Button, Choice, File, Reply, Row
from bot.core.styles import View
from bot.workers.engine import Engine
from games.levels import Level

_TableVerb = Literal["move", "type", "typed", "undo", "confirm", "yes", "no", "resign", "end"]
_StartVerb = Literal["accept", "decline", "withdraw", "open", "rematch"]
_EitherSeatsVerb = Literal["continue", "board", "more", "nudge", "claim"]
_AsideVerb = Literal["sure", "stay", "switch", "hint", "anyway"]
Verb = Literal[_TableVerb, _StartVerb, _EitherSeatsVerb, _AsideVerb]
"""The meaning of a control on a game. Posted buttons hold these, so none ever changes."""

Drawing = Callable[[str, View, tuple[Row, ...]], Reply]
"""A function that draws a board, and takes the text, the view and the controls."""

NOT_A_CHOICE = "You cannot do that now. Use the buttons under the board."
MOST_ROWS = 4
ROW_COLUMNS = 32  # a wider row would wrap
PADDING = 3  # the columns that a button takes besides its label


class Seating(NamedTuple):
    """The name in each seat, and the seat that is drawn at the bottom."""

    names: Sequence[str]
    bottom: int


class Controls(NamedTuple):
    """Up to four rows of choices, and the buttons with which the last row starts."""

    choices: tuple[Row, ...]
    buttons: tuple[Button, ...] = ()


class Advice(NamedTuple):
    """The tutor's warning about a costly choice. Only `best` and `draw_best` show the answer."""

    cost: str
    best: str
    draw_best: Drawing


class Press(Protocol):
    """A maker of the controls of one message."""

    def __call__(self, verb: Verb, detail: str | None = None, value: str | None = None) -> Control:
        """Make a control. `detail` only tells two apart, and `value` is like a menu's choice."""


class Table(Protocol):
    """The immutable state of a game. It includes a move that is chosen but not yet confirmed."""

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
    def final_score(self) -> Sequence[int]:
        """Each seat's points, once the game is over."""

    @property
    def progress(self) -> str:
        """A few words that tell this game from another in a list."""

    @property
    def turns(self) -> int:
        """The number of turns taken. Rolling, and choosing a move, are not yet a turn."""

    @property
    def awaits_confirmation(self) -> bool:
        """Whether a whole move is chosen."""

    @property
    def acts_quickly(self) -> bool:
        """Whether a press takes so little work that the event loop may do it."""

    @property
    def proof(self) -> str:
        """The lines by which anybody can check the dice. Empty for a game that has none."""

    def has_moved(self, seat: int) -> bool:
        """Tell whether that seat has made a move."""

    def controls(self, press: Press) -> Controls:
        """Make the controls for the seat to act."""

    def options(self, seat: int) -> Sequence[Choice]:
        """List what a seat can choose behind More. Each `detail` says that it has been done."""

    def apply_option(self, seat: int, value: str) -> "Table":
        """Do one of the `options`. Raises `InputError` if there is no such one."""

    def bookmark(self) -> str:
        """Name the present decision, so that `back_to` can return to it."""

    def back_to(self, bookmark: str) -> "Table | None":
        """Undo all since that decision, or give `None` if its game has ended. No dice change."""

    def time_out(self) -> "Table":
        """Make the seat to act lose on time."""

    async def advice(self, engine: Engine, user_id: int, verb: Verb) -> Advice | None:
        """Rate what `act` would commit the seat to. Returns `None` unless that is a mistake."""

    def act(self, verb: Verb, value: str) -> "Table":
        """Do what one of the present controls stands for. Anything else raises `InputError`."""

    def resignations(self, seat: int) -> Sequence[Choice]:
        """List the ways in which a seat can resign now. Each `detail` says what follows.

        The last one ends everything, and is always there. A value changes when its cost does.
        """

    def resign(self, seat: int, value: str) -> "Table":
        """Make one of the `resignations`. Raises `InputError` if that is not possible."""

    async def bots_turn(self, engine: Engine, user_id: int, level: Level) -> "Table":
        """Make one decision for the seat to act. It counts against the limit of `user_id`."""

    def show(
        self, heading: str, call: str, view: View, rows: tuple[Row, ...], seating: Seating
    ) -> Reply:
        """Draw the game's message. `call` says whose turn it is."""

    def record(self, names: Sequence[str]) -> File:
        """Write the finished game as a file that `/replay` and other programs read."""

    def dump(self) -> str:
        """Write the JSON that is stored, and that the kind's `load_table` reads."""


def move_rows(press: Press, *groups: Sequence[Choice]) -> tuple[Row, ...]:
    """Lay out choices as buttons, each group on a new row. Returns none unless all fit."""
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
    """Make the buttons that every game has below its moves."""
    undo, type_it = Button("Undo", press("undo")), Button("Type it", press("type"))
    if is_whole:
        return Button("Confirm", press("confirm"), "success"), undo
    return (undo, type_it) if is_begun else (type_it,)
