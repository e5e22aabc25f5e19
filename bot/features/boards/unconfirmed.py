"""A screenshot's reading until somebody confirms it, with what they have added and corrected."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from games.backgammon.board import OFF, Board, Side
from games.backgammon.details import Details, split_turn, with_details, write_details
from games.backgammon.position import Assumed, Position, read_dice, write_dice
from games.errors import InputError, with_example
from screenshots.reading import Doubt, Lies, Reading

Detail = Literal["turn", "dice", "cube", "score"]

_ASSUMED: dict[Detail, Assumed] = {
    "turn": Assumed.TURN,
    "cube": Assumed.CUBE,
    "score": Assumed.MONEY,
}
_DOUBLE = "double"
_MONEY = re.compile(r"money | unlimited | jacoby | beaver | ^0$", re.VERBOSE | re.IGNORECASE)


@dataclass(frozen=True)
class Unconfirmed:
    """A reading, and the details that a person has given. `None` leaves one to the reading."""

    reading: Reading
    turn: Side | None = None
    roll: str | None = None
    """`63`, `double`, or nothing before the roll."""
    cube: str | None = None
    score: str | None = None
    moves: str | None = None
    """The command's `moves`, which make it needless to ask for a roll."""

    @classmethod
    def of(cls, reading: Reading, dice: str | None, moves: str | None) -> "Unconfirmed":
        """Add a command's options to a reading. Raises `InputError` for wrong dice."""
        if dice and dice.strip().lower() == _DOUBLE:
            return cls(reading, roll=_DOUBLE, moves=moves)
        with with_example("dice:63"):
            return cls(reading, roll=write_dice(read_dice(dice)) if dice else None, moves=moves)

    @property
    def missing(self) -> list[Detail]:
        """The details that were neither read nor given."""
        is_known: dict[Detail, bool] = {
            "turn": self._turn is not None,
            "dice": self._roll is not None or bool(self.moves),
            "cube": self._cube is not None,
            "score": self.score is not None,
        }
        return [detail for detail, known in is_known.items() if not known]

    @property
    def position(self) -> Position:
        """The position in the screenshot's colours. Its `assumed` tells what is only a stand-in.

        Raises `InputError` if the details cannot be read, or do not fit together.
        """
        start = Position(board=self.reading.board, turn=self._turn or self.reading.bottom)
        details = Details("", "", self._roll or "", self._cube or "", self.score or "")
        if not self._turn and self._roll == _DOUBLE:  # only the cube's owner can have doubled
            owner = with_details(start, details._replace(dice="")).cube_owner
            start = replace(start, turn=owner or start.turn)
        assumed = Assumed.NOTHING
        for detail in self.missing:
            assumed |= _ASSUMED.get(detail, Assumed.NOTHING)
        return replace(with_details(start, details), assumed=assumed)

    def for_roller(self) -> Position:
        """Return the position as every command takes it, with a remark if the colours change."""
        position = replace(self.position, assumed=Assumed.NOTHING)
        if position.turn is Side.WHITE:
            return position
        return position.flipped().with_reading("the screenshot's darker checkers as White")

    @property
    def details(self) -> Details:
        """The texts of the Edit form. What is not known is empty."""
        dice = f"{self._turn or ''} {self._roll or ''}".strip()
        cube = self._cube if self._turn or not self._is_offered else ""
        checkers = write_details(Position(board=self.reading.board))
        return checkers._replace(dice=dice, cube=cube or "", match=self.score or "")

    def answered(self, fields: Mapping[str, str]) -> "Unconfirmed":
        """Add the details that are given, by name. Raises `InputError` for a wrong one."""
        typed = {name: text.strip() for name, text in fields.items()}
        turn, _ = split_turn(typed.get("turn", ""))
        named, roll = split_turn(typed.get("dice", ""))
        return replace(
            self,
            turn=turn or named or self.turn,
            roll=roll if "dice" in typed else self.roll,
            cube=typed.get("cube") or self.cube,
            score=typed.get("score") or self.score,
        )._checked()

    def edited(self, fields: Mapping[str, str]) -> "Unconfirmed":
        """Apply the Edit form. An emptied detail is asked for. Raises `InputError` if wrong."""
        before = self.details
        typed = Details(
            *(fields.get(name, text).strip() for name, text in before._asdict().items())
        )
        checkers = Details(typed.white, typed.red, "", "", "")
        board = with_details(Position(board=self.reading.board), checkers).board
        new = replace(self, reading=_with_board(self.reading, board), score=typed.match or None)
        if typed.dice != before.dice:
            turn, roll = split_turn(typed.dice)
            reading = replace(new.reading, dice=None, dice_colour=None)
            new = replace(new, reading=reading, turn=turn, roll=roll if turn else roll or None)
        if typed.cube != before.cube:
            new = replace(new, reading=replace(new.reading, cube=None), cube=typed.cube or None)
            new = replace(new, roll=_DOUBLE) if self._is_offered and new.roll is None else new
        return new._checked()

    def _checked(self) -> "Unconfirmed":
        """Refuse a score that leaves something open, where the Edit form would take a default."""
        position, score = self.position, self.score
        if score and not position.length and not _MONEY.search(score):
            raise InputError("How long is the match? Write it like `4-2 to 7`, or write `money`.")
        may_be_crawford = position.at_match_point and position.cube == 1 and not position.offer
        if score and may_be_crawford and "crawford" not in score.lower():
            written = write_details(position).match
            raise InputError(
                f"Is this the Crawford game? Write `{written} Crawford` or "
                f"`{written} post-Crawford`."
            )
        return self

    @property
    def _is_offered(self) -> bool:
        cube = self.reading.cube
        return bool(cube and cube.lies is Lies.OFFERED and cube.value > 1)

    @property
    def _turn(self) -> Side | None:
        return self.turn or self.reading.turn

    @property
    def _roll(self) -> str | None:
        if self.roll is not None:
            return self.roll
        if self.reading.dice:
            return write_dice(self.reading.dice)
        return _DOUBLE if self._is_offered else None

    @property
    def _cube(self) -> str | None:
        cube, bottom = self.reading.cube, self.reading.bottom
        if self.cube or not cube:
            return self.cube
        value, owner = cube.value, {Lies.BOTTOM: bottom, Lies.TOP: bottom.other}.get(cube.lies)
        if self._is_offered:
            if self._roll != _DOUBLE:  # beside a roll, that place says nothing of an owner
                return None
            value, owner = value // 2, self._turn or bottom
        return f"{value} {owner if owner and value > 1 else 'centred'}"


def _with_board(reading: Reading, board: Board) -> Reading:
    """Put a corrected board in the reading's layout. A doubt ends where the count has changed."""
    new = reading.with_board(board)
    changed = {
        side for side in Side if board.checkers(side)[OFF] != reading.board.checkers(side)[OFF]
    }

    def remains(doubt: Doubt) -> bool:
        if doubt.side:
            return doubt.side not in changed
        at = doubt.place
        return (new.white[at], new.red[at]) == (reading.white[at], reading.red[at])

    miscounted = (
        Doubt(OFF, side) for side in Side if side in changed and board.is_off_too_soon(side)
    )
    return replace(new, doubts=(*filter(remains, reading.doubts), *miscounted))
