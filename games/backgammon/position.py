"""A board together with the turn, the dice, the cube and the score."""

import re
from dataclasses import dataclass, field, replace
from enum import Flag, StrEnum, auto

from games.backgammon.board import CHECKERS, OFF, OPENING, Board, Side
from games.errors import InputError, quote
from games.typed import tidy

Dice = tuple[int, int]

ROLLS = [(high, low) for high in range(1, 7) for low in range(1, high + 1)]
MAX_POINTS = 32767  # the most that a GNU Match ID can hold
MAX_CUBE = 2**15
WINS = {1: "a single game", 2: "a gammon", 3: "a backgammon"}
_WINNERS_HOME = slice(19, None)  # in the loser's numbers, with the bar


class Offer(StrEnum):
    """The stage that a double by the player on roll has reached.

    `DOUBLE` awaits the opponent's answer, `BEAVER` is the opponent's instant redouble, and
    `RACCOON` the doubler's redouble of that. Each value is the letter that an XGID has for it.
    """

    DOUBLE = "D"
    BEAVER = "B"
    RACCOON = "R"


class Assumed(Flag):
    """The details that a diagram left out. Posted buttons hold these, so a new one goes last."""

    NOTHING = 0
    DIRECTION = auto()
    TURN = auto()
    CUBE = auto()
    MONEY = auto()
    NO_JACOBY = auto()
    CRAWFORD = auto()
    O_BELOW = auto()


@dataclass(frozen=True, slots=True)
class Result:
    """A game that was played to its end. `points` is `kind` times the cube."""

    winner: Side
    kind: int
    """The kind of win: 1 for a single game, 2 for a gammon, 3 for a backgammon."""
    points: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Position:
    """One moment of a game: the board, whose turn it is, the dice, the cube and the score.

    `Position()` is the opening of a money game, with White to roll. Every field is a keyword, as in
    `Position(dice=(3, 1), length=7)`. A position never changes: `dataclasses.replace` gives an
    altered copy.

    Raises `InputError` if a die is not 1 to 6, if the cube is not a power of two up to 32,768, or
    if a score or the length is not 0 to 32,767.
    """

    board: Board = OPENING
    turn: Side = Side.WHITE
    """The player on roll. At a double, the doubler."""
    dice: Dice | None = None
    """The larger die first, or `None` before the roll."""
    cube: int = 1
    """The cube's value before any pending double."""
    cube_owner: Side | None = None
    """The owner, or `None` while the cube is in the middle, as a 1-cube always is."""
    offer: Offer | None = None
    """A double that awaits its answer, if any."""
    resignation: int = 0
    """The kind of loss that the player on roll offers, or 0."""
    score: tuple[int, int] = (0, 0)
    """White's points, then Red's."""
    length: int = 0
    """The match length, or 0 for a money game."""
    crawford: bool = False
    """Whether this is the Crawford game, in which nobody may double."""
    jacoby: bool = False
    """Whether, for money, gammons count only once the cube has been turned."""
    beavers: bool = False
    """Whether, for money, a player who is doubled may beaver."""
    cube_limit: int = 1024
    """The most that the cube may show in a money game. With 1 there is no cube, also in a match."""
    may_be_miscounted: bool = field(default=False, compare=False, repr=False)
    """Whether checkers count as borne off only because whoever typed the board left them out."""
    assumed: Assumed = field(default=Assumed.NOTHING, compare=False, repr=False)
    is_first_of_several: bool = field(default=False, compare=False, repr=False)
    """Whether the text that it was read from has the ID of another position too."""
    readings: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """How the words that it was read from were understood, such as `63 as White's roll`."""

    def __post_init__(self) -> None:
        if self.dice is not None:
            object.__setattr__(self, "dice", make_dice(*self.dice))
        if not 1 <= self.cube <= MAX_CUBE or self.cube.bit_count() != 1:
            raise InputError(
                f"The cube is {quote(self.cube)}, but it can show 1, 2, 4, 8 and so on."
            )
        if self.cube == 1:
            object.__setattr__(self, "cube_owner", None)
        if not all(0 <= points <= MAX_POINTS for points in (*self.score, self.length)):
            raise InputError(f"Scores and the match length must be from 0 to {MAX_POINTS:,}.")

    def flipped(self) -> "Position":
        """Return the same position from the other side, with the colours swapped."""
        return replace(
            self,
            board=self.board.flipped(),
            turn=self.turn.other,
            cube_owner=self.cube_owner and self.cube_owner.other,
            score=(self.score[1], self.score[0]),
            readings=self.readings and tuple(map(_with_colours_swapped, self.readings)),
        )

    def with_reading(self, *readings: str) -> "Position":
        """Return the same position, with more of `readings`."""
        return replace(self, readings=(*self.readings, *readings))

    def for_roller(self) -> "Position":
        """Return the same position with the player on roll as White."""
        return self if self.turn is Side.WHITE else self.flipped()

    @property
    def to_act(self) -> Side:
        """The player on roll, or the other one while a double is offered."""
        return self.turn.other if self.offer else self.turn

    @property
    def rollers_board(self) -> Board:
        """The board with the player on roll as White."""
        return self.board if self.turn is Side.WHITE else self.board.flipped()

    def points(self, side: Side) -> int:
        """Return what a side has scored so far, in the match or for money."""
        return self.score[side is Side.RED]

    def away(self, side: Side) -> int:
        """Return the points that a side still needs, or 0 in a money game."""
        return self.length and self.length - self.points(side)

    @property
    def match_is_over(self) -> bool:
        """Whether a side's score has reached the length. Never in a money game."""
        return 0 < self.length <= max(self.score)

    @property
    def capped_score(self) -> tuple[int, int]:
        """The score without any points beyond the match length."""
        white, red = self.score
        return (min(white, self.length), min(red, self.length)) if self.length else self.score

    @property
    def at_match_point(self) -> bool:
        """Whether just one side needs a single point: the Crawford game, or one after it."""
        return sum(self.away(side) == 1 for side in Side) == 1

    @property
    def is_cubeless(self) -> bool:
        """Whether it is played without the cube, and so with no Crawford game."""
        return self.cube_limit == self.cube == 1

    @property
    def offered_cube(self) -> int:
        """The cube's value once the pending double, beaver or raccoon is taken."""
        return self.cube << (list(Offer).index(self.offer) + 1 if self.offer else 0)

    def why_no_double(self) -> str | None:
        """Say why the player on roll cannot double, or return `None` if they can."""
        if self.is_cubeless:
            return "this game is played without the cube"
        if self.crawford:
            return "this is the Crawford game"
        if self.cube_owner is self.turn.other:
            return f"{self.cube_owner} owns the cube"
        if self.length and self.cube >= self.away(self.turn):
            return f"the cube is dead, because a win already gives {self.turn} the match"
        if not self.length and self.cube >= self.cube_limit:
            return "the cube is at its limit"
        return None

    @property
    def result(self) -> Result | None:
        """The result, once one side has borne off all its checkers. Until then it is `None`.

        Under the Jacoby rule, a gammon or a backgammon with the cube in the middle is a single
        game. A board with checkers missing has no result.
        """
        finished = [side for side in Side if self.board.checkers(side)[OFF] == CHECKERS]
        if len(finished) != 1 or not self.board.is_complete:
            return None
        loser = self.board.checkers(finished[0].other)
        kind = 1 if loser[OFF] else 3 if any(loser[_WINNERS_HOME]) else 2
        if self.jacoby and not self.length and self.cube_owner is None:
            kind = 1
        return Result(finished[0], kind, kind * self.cube)

    def check_playable(self) -> None:
        """Check that the game can go on.

        Raises `InputError` if checkers are missing from the board, or the game is over.
        """
        if not self.board.is_complete:
            raise InputError(
                "Checkers are missing from this board, so it can be drawn but not played. "
                "The last two of the 28 numbers count the checkers that are borne off."
            )
        if CHECKERS in (self.board.white[OFF], self.board.red[OFF]):
            raise InputError("The game is over: one side has borne off all its checkers.")


def _with_colours_swapped(text: str) -> str:
    return re.sub("White|Red", lambda colour: Side(colour[0]).other, text)


def make_dice(first: int, second: int) -> Dice:
    """Return a roll with the larger die first. Raises `InputError` if a die is not 1 to 6."""
    if not (1 <= first <= 6 and 1 <= second <= 6):
        raise InputError(
            f"The dice are {quote(first)} and {quote(second)}, but a die shows 1 to 6."
        )
    return max(first, second), min(first, second)


def ways_to_roll(dice: Dice) -> int:
    """Count a roll's ways out of 36: one for a double, and two for any other."""
    return 1 if dice[0] == dice[1] else 2


def read_dice(text: str) -> Dice:
    """Read `63`, `6-3`, `6 3` or `[6, 3]`. Raises `InputError` if it is not two dice."""
    match = re.fullmatch(r"[\[(]?(\d)[ ,/:x&-]{0,3}(\d)[\])]?", tidy(text))
    if not match:
        raise InputError(f"I cannot read the dice {quote(text)}. Write two digits, such as `63`.")
    return make_dice(int(match[1]), int(match[2]))


def write_dice(dice: Dice) -> str:
    """Write a roll as two digits, like `63`."""
    return f"{dice[0]}{dice[1]}"


def with_dice(position: Position, dice: Dice) -> Position:
    """Return the position with this roll to play. A pending double must have been taken.

    Raises `InputError` if a die is not 1 to 6.
    """
    return replace(double_taken(position) if position.offer else position, dice=dice, resignation=0)


def double_taken(position: Position) -> Position:
    """Return the position after the pending double is taken, with the doubler to roll."""
    cube = min(position.offered_cube, MAX_CUBE)
    return replace(position, cube=cube, cube_owner=position.turn.other, offer=None)


def possible_losses(board: Board, loser: Side) -> list[int]:
    """Return the kinds of `WINS` that a side can still concede: a checker off saves the gammon."""
    return [1] if board.checkers(loser)[OFF] else list(WINS)
