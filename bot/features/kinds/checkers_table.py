"""A checkers game at the table: its controls, its message and its tutor."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal

from msgspec import Struct

from bot.core.markdown import printable
from bot.core.replies import MAX_CHOICES, Button, Choice, File, Menu, Reply, Row
from bot.core.styles import View
from bot.features.analysis.checkers import in_a_sentence, rate_move
from bot.features.boards.checkers import board_reply
from bot.features.boards.packing import pack_checkers, unpack_checkers
from bot.features.kinds.table import (
    NOT_A_CHOICE,
    Advice,
    Controls,
    Press,
    Seating,
    Verb,
    move_buttons,
    move_rows,
)
from bot.storage.serializer import from_json, to_json
from bot.workers.engine import Engine
from bot.workers.job import Job
from bot.workers.pool import Pool, Priority
from games.checkers.draws import LIMITS
from games.checkers.engine.player import accepts_draw, choose_move
from games.checkers.fen import write_fen
from games.checkers.live import LiveGame
from games.checkers.notation import read_move, write_legal, write_move
from games.checkers.pdn import write_pdn
from games.checkers.position import Position
from games.checkers.rules import Move, apply_move, legal_moves, move_along
from games.checkers.squares import square_name
from games.checkers.variants import VARIANTS, Colour, Variant
from games.errors import InputError
from games.levels import Level

_CHOOSE_MOVE = Job(choose_move, seconds=30)
_SHOWN_MOVES = 20
Draw = Literal["", "offered", "declined"]


class _StoredGame(Struct, kw_only=True):
    variant: str
    paths: list[tuple[int, ...]]
    resigned: bool
    resigner: Colour | None = None
    """If a resigned game does not name it, it is the side to move."""
    agreed_draw: bool
    lost_on_time: Colour | None
    drawn_by_rule: str
    chosen: str
    draw: Draw
    set_up: str = ""


@dataclass(frozen=True)
class CheckersTable:
    """A `Table`. The side that moves first has seat 0."""

    game: LiveGame
    chosen: str = ""
    """A square while only the piece is picked, then the move."""
    draw: Draw = ""

    proof = ""
    acts_quickly = False  # each move plays the whole game through

    @classmethod
    def set_up(cls, packed: str) -> tuple["CheckersTable", int]:
        """Start from a position, and give the seat that must move."""
        position = unpack_checkers(packed)[0]
        return cls(LiveGame(position.variant, set_up=position)), 0

    @classmethod
    def load(cls, text: str) -> "CheckersTable":
        """Read what `dump` wrote."""
        stored, moves = from_json(text, _StoredGame), []
        set_up = unpack_checkers(stored.set_up)[0] if stored.set_up else None
        position = set_up or Position.start(VARIANTS[stored.variant])
        for path in stored.paths:
            moves.append(move_along(position, path))
            position = apply_move(position, moves[-1])
        resigner = (stored.resigner or position.turn) if stored.resigned else None
        ending = resigner, stored.agreed_draw, stored.lost_on_time, stored.drawn_by_rule
        game = LiveGame(position.variant, tuple(moves), *ending, set_up)
        return cls(game, stored.chosen, stored.draw)

    def dump(self) -> str:
        """Write it as JSON. That holds every move, from which the position follows."""
        stored = _StoredGame(
            variant=self.game.variant.name,
            paths=[move.path for move in self.game.moves],
            resigned=bool(self.game.resigner),
            resigner=self.game.resigner,
            agreed_draw=self.game.agreed_draw,
            lost_on_time=self.game.lost_on_time,
            drawn_by_rule=self.game.drawn_by_rule,
            chosen=self.chosen,
            draw=self.draw,
            set_up=pack_checkers(self.game.set_up, None, False) if self.game.set_up else "",
        )
        return to_json(stored)

    @property
    def colours(self) -> Sequence[Colour]:
        """Black and White, or the other way round, by who moves first."""
        return self.game.start.turn, self.game.start.turn.other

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
    def final_score(self) -> list[int]:
        """A point for the winner."""
        return [int(seat == self.winner) for seat in (0, 1)]

    @property
    def progress(self) -> str:
        """The number of the move."""
        return f"move {len(self.game.moves) // 2 + 1}"

    @property
    def turns(self) -> int:
        """The moves of both sides."""
        return len(self.game.moves)

    @property
    def awaits_confirmation(self) -> bool:
        """Whether a move is chosen, and not just its piece."""
        return bool(self.chosen) and not _is_square(self.chosen)

    def has_moved(self, seat: int) -> bool:
        """Tell whether that seat has moved. A forced move counts too."""
        return len(self.game.moves) > seat

    @property
    def _move(self) -> Move | None:
        return read_move(self.game.position, self.chosen) if self.awaits_confirmation else None

    @property
    def _moves_by_piece(self) -> dict[str, list[str]]:
        variant, legal = self.game.variant, legal_moves(self.game.position)
        by_piece: dict[str, list[str]] = {}
        for move in legal:
            square = square_name(variant, move.path[0])
            by_piece.setdefault(square, []).append(write_move(variant, move, legal))
        return by_piece

    def controls(self, press: Press) -> Controls:
        """Offer the answers to a draw offer, or else the moves."""
        if self.draw == "offered":
            accept = Button("Accept the draw", press("yes"), "primary")
            return Controls(((accept, Button("Refuse", press("no"))),))
        is_whole = self.awaits_confirmation
        buttons = move_buttons(press, is_begun=bool(self.chosen), is_whole=is_whole)
        return Controls(() if is_whole else self._move_rows(press), buttons)

    def _move_rows(self, press: Press) -> tuple[Row, ...]:
        """Offer the quickest controls that fit: the moves, the pieces, or a menu."""
        by_piece = self._moves_by_piece
        written = by_piece[self.chosen] if self.chosen else chain(*by_piece.values())
        moves = tuple(Choice(move, move) for move in written)
        pieces = tuple(Choice(f"From {square}", square) for square in by_piece if not self.chosen)
        if rows := move_rows(press, moves) or move_rows(press, pieces):
            return rows
        listed = pieces if pieces and len(moves) > MAX_CHOICES else moves[:MAX_CHOICES]
        return (Menu("Choose your move", press("move"), listed),)

    def options(self, seat: int) -> Sequence[Choice]:
        """List the offer of a draw, which a seat has once in each of its own moves."""
        if seat != self.to_act or self.draw:
            return ()
        return (Choice("Offer a draw", "draw", "You have offered a draw."),)

    def apply_option(self, seat: int, value: str) -> "CheckersTable":
        """Offer a draw. Raises `InputError` if that is not among the `options`."""
        if value not in (option.value for option in self.options(seat)):
            raise InputError(NOT_A_CHOICE)
        return CheckersTable(self.game, draw="offered")

    def bookmark(self) -> str:
        """Give the number of moves made."""
        return str(self.turns)

    def back_to(self, bookmark: str) -> "CheckersTable":
        """Keep only that many moves."""
        return CheckersTable(replace(self.game, moves=self.game.moves[: int(bookmark)]))

    def time_out(self) -> "CheckersTable":
        """Make the side to act lose, also if it only has to answer a draw offer."""
        assert self.to_act is not None
        return CheckersTable(replace(self.game, lost_on_time=self.colours[self.to_act]))

    async def advice(self, engine: Engine, user_id: int, verb: Verb) -> Advice | None:
        """Rate the chosen move. Raises as `Pool.run` does."""
        if verb == "confirm" and (move := self._move):
            return await on_move(engine.pool, user_id, self.game.positions, move)
        return None

    def act(self, verb: Verb, value: str) -> "CheckersTable":
        """Apply a control. Yes and no answer a draw offer. Raises `InputError` if not on offer."""
        game = self.game
        match self.draw == "offered", verb, value:
            case True, "yes", _:
                return CheckersTable(replace(game, agreed_draw=True))
            case True, "no", _:
                return CheckersTable(game, draw="declined")
            case False, "move", _ if self._is_offered(value):
                return replace(self, chosen=value)
            case False, "typed", _:
                move = read_move(game.position, value)
                return replace(self, chosen=write_legal(game.position, move))
            case False, "undo", _:
                return replace(self, chosen="")
            case False, "confirm", _ if self._move:
                return CheckersTable(game.after(self._move))
        raise InputError(NOT_A_CHOICE)

    def _is_offered(self, choice: str) -> bool:
        return any(choice in (square, *moves) for square, moves in self._moves_by_piece.items())

    def resignations(self, seat: int) -> Sequence[Choice]:
        """List the one way to resign."""
        return (Choice("Resign the game", "resign", "You lose the game at once."),)

    def resign(self, seat: int, value: str) -> "CheckersTable":
        """Make that seat lose, also if it is not to move or a draw is on offer."""
        return CheckersTable(replace(self.game, resigner=self.colours[seat]))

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
        """Draw the board with any chosen move made, and the latest moves."""
        game, position = self.game, self.game.position
        last = game.moves[-1] if game.moves else None
        lines = [heading, " · ".join(game.latest_moves(_SHOWN_MOVES))]
        status = f"{position.turn} to move"
        if game.ending:
            status = f"{game.ending.winner} wins" if game.ending.winner else "Drawn"
            call += f" {game.ending.reason[0].upper()}{game.ending.reason[1:]}."
        elif self.draw == "offered":
            lines.append(f"{position.turn} offers a draw.")
        elif move := self._move:
            position, last = apply_move(position, move)._replace(turn=position.turn), move
            lines.append(f"Chosen: {self.chosen}")
        elif self.draw:
            lines.append(f"{position.turn.other} refuses the draw.")
        flipped = self.colours[seating.bottom] is Colour.BLACK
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
        """Write the game as a `.pdn` file."""
        game = self.game
        tags = {
            str(colour): printable(name) for colour, name in zip(self.colours, names, strict=True)
        }
        tags |= {"Result": game.result, "GameType": str(game.variant.game_type)}
        if game.set_up:
            tags["FEN"] = write_fen(game.set_up)
        moves = [game.written(index) for index in range(len(game.moves))]
        second_starts = game.start.turn is not game.variant.first
        text = write_pdn({"Event": "Casual game", **tags}, moves, second_starts=second_starts)
        return File("game.pdn", text.encode())


def _is_square(choice: str) -> bool:
    return len(choice) <= len("c3")  # a move is at least `1-5`


async def on_move(
    pool: Pool, user_id: int, history: Sequence[Position], move: Move
) -> Advice | None:
    """Warn about a move that loses material or misses a shot. Raises as `Pool.run` does."""
    position = history[-1]
    _, mistake = await rate_move(pool, user_id, history, move, Priority.URGENT)
    if mistake is None:
        return None
    best = read_move(position, mistake.best)
    gains = in_a_sentence(mistake.best_outcome) if any(mistake.best_outcome) else "loses nothing"
    costs = in_a_sentence(mistake.made_outcome)
    if mistake.is_missed_shot:
        costs = f"misses a better move, which {gains}"

    def draw(text: str, view: View, rows: tuple[Row, ...]) -> Reply:
        after, flipped = apply_move(position, best), position.turn is Colour.BLACK
        status = f"Best: {mistake.best}"
        return board_reply(
            after, text, view.style, last=best, flipped=flipped, status=status, rows=rows
        )

    answer = f"The best move is `{mistake.best}`, which {gains}."
    return Advice(f"Your move `{mistake.made}` {costs}.", answer, draw)


def rules(variant: Variant) -> tuple[str, ...]:
    """Write the rules from the variant's own data, so that they cannot differ from the game."""
    men = "forwards or backwards" if variant.men_capture_backwards else "forwards only"
    choice = "You may choose which."
    if variant.must_take_most:
        choice = "Take the most pieces."
    kings = "any distance" if variant.flying_kings else "one square"
    crowning = "A man that ends its move on the last row becomes a king."
    if variant.crowns_in_passing:
        crowning = "A man on the last row becomes a king, even in a capture."
    return (
        f"{variant.first} starts. You win when the other side cannot move.",
        f"- Men step diagonally forwards. They capture {men}.",
        f"- You must capture if you can, and keep jumping. {choice}",
        f"- {crowning} Kings move {kings}, also backwards.",
        "**It is a draw** if a position appears 3 times, or after each side makes:",
        *(f"- {limit.moves} moves {limit.words}" for limit in LIMITS[variant]),
        f"**Notation**: {_notation(variant)}",
    )


def _notation(variant: Variant) -> str:
    if variant.is_algebraic:
        squares, move = "`a1` is at White's left", "c3-d4"
        capture = f"d4{variant.capture_sign}f6"
    else:
        squares = f"The squares are numbered 1 to {variant.squares[-1]}, from Black's side"
        move, capture = ("32-28", "28x19") if variant.size == 10 else ("11-15", "15x24")
    return f"{squares}. `{move}` moves, and `{capture}` captures."
