"""A checkers game at the table: its controls and its message."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core.markdown import printable
from bot.core.replies import MAX_CHOICES, Button, Choice, File, Menu, Reply, Row
from bot.core.styles import View
from bot.features.checker.replies import board_reply
from bot.features.kinds.checkers.stored import Draw, dump_live, load_live
from bot.features.kinds.table import NOT_A_CHOICE, Press, Seating, Verb, move_buttons
from bot.workers.engine import Engine
from bot.workers.job import Job
from games.checkers.engine.player import accepts_draw, choose_move
from games.checkers.live import LiveGame
from games.checkers.notation import read_move, write_legal, write_move
from games.checkers.pdn import write_pdn
from games.checkers.rules import Move, apply_move, legal_moves
from games.checkers.squares import square_name
from games.checkers.variants import Colour
from games.errors import InputError
from games.levels import Level

_CHOOSE_MOVE = Job(choose_move, seconds=30)
_SHOWN_MOVES = 20


@dataclass(frozen=True)
class CheckersTable:
    """A `Table`. The side that moves first has seat 0."""

    game: LiveGame
    chosen: str = ""
    """A square while only the piece is picked, then the move."""
    draw: Draw = ""

    @classmethod
    def load(cls, stored: str) -> "CheckersTable":
        """From what `dump` gave."""
        return cls(*load_live(stored))

    def dump(self) -> str:
        """The JSON holds every move, from which the position follows."""
        return dump_live(self.game, self.chosen, self.draw)

    @property
    def colours(self) -> Sequence[Colour]:
        """Black and White, or the other way round, as the variant has it."""
        return self.game.variant.first, self.game.variant.first.other

    @property
    def to_act(self) -> int | None:
        """The mover's seat, or the other while a draw is on offer."""
        turn = self.game.position.turn
        asked = turn.other if self.draw == "offered" else turn
        return None if self.game.ending else self.colours.index(asked)

    @property
    def winner(self) -> int | None:
        """The seat that has won, if one has."""
        winner = self.game.ending and self.game.ending.winner
        return self.colours.index(winner) if winner else None

    @property
    def progress(self) -> str:
        """The number of the move."""
        return f"move {len(self.game.moves) // 2 + 1}"

    def has_moved(self, seat: int) -> bool:
        """A forced move counts too."""
        return len(self.game.moves) > seat

    @property
    def _move(self) -> Move | None:
        is_move = self.chosen and not _is_square(self.chosen)
        return read_move(self.game.position, self.chosen) if is_move else None

    @property
    def _choices(self) -> list[str]:
        """Whole moves where they fit a menu, and otherwise the piece first."""
        variant, legal = self.game.variant, legal_moves(self.game.position)
        starts = {move: square_name(variant, move.path[0]) for move in legal}
        if self.chosen:
            moves = [move for move in legal if starts[move] == self.chosen]
        elif len(moves := legal) > MAX_CHOICES:
            return list(dict.fromkeys(starts.values()))
        return [write_move(variant, move, legal) for move in moves[:MAX_CHOICES]]

    def controls(self, press: Press) -> tuple[Row, ...]:
        """An answer to the offer of a draw, or else the menu of moves."""
        if self.draw == "offered":
            return (
                (
                    Button("Accept the draw", press("yes"), "primary"),
                    Button("Play on", press("no")),
                ),
            )
        choices = tuple(
            Choice(f"The piece on {c}" if _is_square(c) else c, c) for c in self._choices
        )
        buttons = move_buttons(press, is_begun=bool(self.chosen), is_whole=bool(self._move))
        resign = Choice("Resign", "resign")
        endings = (resign,) if self.draw else (Choice("Offer a draw", "draw"), resign)
        return (
            *([Menu("Choose your move", press("move"), choices)] if choices else []),
            buttons,
            Menu("Draw or resign…", press("end"), endings),
        )

    def act(self, verb: Verb, value: str) -> "CheckersTable":
        """Yes and no answer an offered draw. Raises `InputError` for what is not on offer."""
        game = self.game
        match self.draw == "offered", verb, value:
            case True, "yes", _:
                return CheckersTable(replace(game, agreed_draw=True))
            case True, "no", _:
                return CheckersTable(game, draw="declined")
            case False, "move", _ if value in self._choices:
                return replace(self, chosen=value)
            case False, "typed", _:
                move = read_move(game.position, value)
                return replace(self, chosen=write_legal(game.position, move))
            case False, "undo", _:
                return replace(self, chosen="")
            case False, "confirm", _ if self._move:
                return CheckersTable(game.after(self._move))
            case False, "end", "draw" if not self.draw:
                return CheckersTable(game, draw="offered")
        raise InputError(NOT_A_CHOICE)

    def resignation(self, verb: Verb, value: str) -> str | None:
        """There is only one way to resign."""
        return "Resign" if (verb, value) == ("end", "resign") else None

    def resign(self, value: str) -> "CheckersTable":
        """End the game. Raises `InputError` while a draw is on offer."""
        if self.draw == "offered" or not self.resignation("end", value):
            raise InputError(NOT_A_CHOICE)
        return CheckersTable(replace(self.game, resigned=True))

    async def bots_turn(self, engine: Engine, user_id: int, level: Level) -> "CheckersTable":
        """Answer the offer of a draw, or make a move."""
        position = self.game.position
        if self.draw == "offered":
            return self.act("yes" if accepts_draw(position) else "no", "")
        call = _CHOOSE_MOVE(self.game.positions, level, secrets.randbits(32))
        move = await engine.pool.run(call, user_id)
        return CheckersTable(self.game.after(move))

    def show(
        self, heading: str, call: str, view: View, rows: tuple[Row, ...], seating: Seating
    ) -> Reply:
        """The board with any chosen move made, and the latest moves."""
        game, position = self.game, self.game.position
        last = game.moves[-1] if game.moves else None
        lines = [heading, " · ".join(game.latest_moves(_SHOWN_MOVES))]
        status = f"{position.turn} to move"
        if game.ending:
            status = f"{game.ending.winner} wins" if game.ending.winner else "Drawn"
            call += f" {game.ending.reason[0].upper()}{game.ending.reason[1:]}."
        elif self.draw == "offered":
            call += f" {position.turn} offers a draw."
        elif move := self._move:
            position, last = apply_move(position, move)._replace(turn=position.turn), move
            call += f" Chosen: {self.chosen}"
        elif self.draw:
            call += " The draw is declined."
        flipped = seating.bottom is not None and self.colours[seating.bottom] is Colour.BLACK
        names = dict(zip(self.colours, seating.names, strict=True))
        text = "\n".join(filter(None, [*lines, call]))
        return board_reply(
            position,
            text,
            view.style,
            last=last,
            flipped=flipped,
            status=status,
            names=names,
            rows=rows,
        )

    def record(self, names: Sequence[str]) -> File:
        """The game as a `.pdn` file."""
        game = self.game
        tags = {
            str(colour): printable(name) for colour, name in zip(self.colours, names, strict=True)
        }
        tags |= {"Result": game.result, "GameType": str(game.variant.game_type)}
        moves = [game.written(index) for index in range(len(game.moves))]
        return File("game.pdn", write_pdn({"Event": "Casual game", **tags}, moves).encode())


def _is_square(choice: str) -> bool:
    return len(choice) <= len("c3")  # a move is at least `1-5`
