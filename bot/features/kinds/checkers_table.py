"""A checkers game at the table: its controls, its message and its stored form."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.chat.request import Request
from bot.core.markdown import printable
from bot.core.replies import MAX_CHOICES, Button, Choice, File, Menu, Reply, Row
from bot.core.styles import Style
from bot.features.checker.replies import board_reply
from bot.features.kinds.table import NOT_A_CHOICE, Press, move_buttons
from games.checkers.live import LiveGame
from games.checkers.notation import read_move, write_move
from games.checkers.pdn import write_pdn
from games.checkers.position import VARIANTS, Colour
from games.checkers.rules import Move, apply_move, legal_moves
from games.checkers.search import accepts_draw, choose_move
from games.errors import InputError
from games.levels import Level

_FORMAT = 1
_SHOWN_MOVES = 20


@dataclass(frozen=True)
class CheckersTable:
    game: LiveGame
    chosen: str = ""
    """A square while only the piece is picked, then the move."""
    draw: Literal["", "offered", "declined"] = ""

    @classmethod
    def load(cls, stored: str) -> "CheckersTable":
        parts = json.loads(stored)
        moves = tuple(Move(tuple(path), captured) for path, captured in parts["moves"])
        game = LiveGame(VARIANTS[parts["variant"]], moves, parts["resigned"], parts["agreed_draw"])
        return cls(game, parts["chosen"], parts["draw"])

    def dump(self) -> str:
        kept = {name: getattr(self.game, name) for name in ("moves", "resigned", "agreed_draw")}
        own = {"variant": self.game.variant.name, "chosen": self.chosen, "draw": self.draw}
        return json.dumps({"format": _FORMAT, **kept, **own})

    @property
    def colours(self) -> Sequence[Colour]:
        return self.game.variant.first, self.game.variant.first.other

    @property
    def to_act(self) -> int | None:
        turn = self.game.position.turn
        asked = turn.other if self.draw == "offered" else turn
        return None if self.game.ending else self.colours.index(asked)

    @property
    def winner(self) -> int | None:
        winner = self.game.ending and self.game.ending.winner
        return self.colours.index(winner) if winner else None

    @property
    def progress(self) -> str:
        return f"move {len(self.game.moves) // 2 + 1}"

    def has_moved(self, seat: int) -> bool:
        return len(self.game.moves) > seat

    @property
    def _move(self) -> Move | None:
        is_move = self.chosen and not self.chosen.isdigit()
        return read_move(self.game.position, self.chosen) if is_move else None

    @property
    def _choices(self) -> list[str]:
        """Whole moves where they fit a menu, and otherwise the piece first."""
        legal = legal_moves(self.game.position)
        if self.chosen:
            moves = [move for move in legal if str(move.path[0]) == self.chosen]
        elif len(moves := legal) > MAX_CHOICES:
            return list(dict.fromkeys(str(move.path[0]) for move in legal))
        return [write_move(move, legal) for move in moves[:MAX_CHOICES]]

    def controls(self, press: Press) -> tuple[Row, ...]:
        if self.draw == "offered":
            return (
                (
                    Button("Accept the draw", press("yes"), "primary"),
                    Button("Play on", press("no")),
                ),
            )
        choices = tuple(Choice(f"The piece on {c}" if c.isdigit() else c, c) for c in self._choices)
        buttons = move_buttons(press, is_begun=bool(self.chosen), is_whole=bool(self._move))
        resign = Choice("Resign", "resign")
        endings = (resign,) if self.draw else (Choice("Offer a draw", "draw"), resign)
        return (
            *([Menu("Choose your move", press("move"), choices)] if choices else []),
            buttons,
            Menu("Draw or resign…", press("end"), endings),
        )

    def act(self, verb: str, value: str) -> "CheckersTable":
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
                return replace(self, chosen=write_move(move, legal_moves(game.position)))
            case False, "undo", _:
                return replace(self, chosen="")
            case False, "confirm", _ if self._move:
                return CheckersTable(game.after(self._move))
            case False, "end", "draw" if not self.draw:
                return CheckersTable(game, draw="offered")
            case False, "end", "resign":
                return CheckersTable(replace(game, resigned=True))
        raise InputError(NOT_A_CHOICE)

    def resignation(self, verb: str, value: str) -> str | None:
        return "Resign" if (verb, value) == ("end", "resign") else None

    async def bots_turn(self, request: Request, level: Level) -> "CheckersTable":
        position = self.game.position
        if self.draw == "offered":
            return self.act("yes" if accepts_draw(position) else "no", "")
        move = await request.services.thinkers.run(
            choose_move, position, level, secrets.randbits(32), user_id=request.user_id, seconds=30
        )
        return CheckersTable(self.game.after(move))

    def show(
        self, heading: str, call: str, style: Style, rows: tuple[Row, ...], bottom: int | None
    ) -> Reply:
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
        flipped = bottom is not None and self.colours[bottom] is Colour.BLACK
        text = "\n".join(filter(None, [*lines, call]))
        return board_reply(
            position, text, style, last=last, flipped=flipped, status=status, rows=rows
        )

    def record(self, names: Sequence[str]) -> File:
        game = self.game
        tags = {
            str(colour): printable(name) for colour, name in zip(self.colours, names, strict=True)
        }
        tags |= {"Result": game.result, "GameType": str(game.variant.game_type)}
        moves = [game.written(index) for index in range(len(game.moves))]
        return File("game.pdn", write_pdn({"Event": "Casual game", **tags}, moves).encode())
