"""Plays the games. It runs code in the sandbox, so the bot calls it only in a worker process."""

import random
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from classroom import checkers, limits
from classroom.challenge import call_text
from classroom.challenges.choose_move import CHALLENGE
from classroom.diagnosis import crashed
from classroom.functions import crashed_in_call
from classroom.results import TIME_UP, Failure
from classroom.sandbox import fresh_sandbox
from games.checkers.draws import drawn_by
from games.checkers.engine.player import choose_move
from games.checkers.notation import write_move
from games.checkers.position import Position
from games.checkers.rules import Move, apply_move, legal_moves
from games.checkers.variants import AMERICAN, Colour
from games.errors import InputError
from games.levels import Level

if TYPE_CHECKING:
    from classroom.sandbox.session import Session

Player = Callable[[Sequence[Position], Sequence[Move]], Move]
"""Takes the positions so far and the legal moves."""


@dataclass(frozen=True)
class Bot:
    """A player that is no student's source code."""

    level: Level


@dataclass(frozen=True)
class Game:
    """A finished game. Players are known by their numbers, and Black moves first."""

    black: int
    white: int
    winner: int | None
    moves: Sequence[str]
    ending: str
    """A clause for everybody to read, like `White cannot move`."""
    fault: Failure | None = None
    """Why the loser's program forfeited. It quotes their code, so it is for them alone."""


class _ForfeitError(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


def play_games(
    players: Mapping[int, str | Bot], pairs: Sequence[tuple[int, int]], seed: str, seconds: float
) -> list[Game]:
    """Play the first pair, and further ones until `seconds` have passed."""
    games, started = [], time.monotonic()
    for black, white in pairs:
        games.append(_play(players, black, white, random.Random(f"{seed} {black} {white}")))
        if time.monotonic() - started > seconds:
            break
    return games


def _play(players: Mapping[int, str | Bot], black: int, white: int, rng: random.Random) -> Game:
    numbers = {Colour.BLACK: black, Colour.WHITE: white}
    history, written = [Position.start(AMERICAN)], list[str]()
    seated: dict[Colour, Player] = {}
    with ExitStack() as sandboxes:
        while moves := legal_moves(position := history[-1]):
            turn = position.turn
            if reason := _drawn_by(history):
                return Game(black, white, None, written, reason)
            try:
                if turn not in seated:
                    seated[turn] = _seat(players[numbers[turn]], rng, sandboxes)
                move = seated[turn](history, moves)
            except _ForfeitError as forfeit:
                ending = f"{turn}'s program {_offence(forfeit.failure)}"
                return Game(black, white, numbers[turn.other], written, ending, forfeit.failure)
            written.append(write_move(AMERICAN, move, moves))
            history.append(apply_move(position, move))
    return Game(black, white, numbers[position.turn.other], written, f"{position.turn} cannot move")


def _drawn_by(history: Sequence[Position]) -> str | None:
    if len(history) > 2 * limits.ARENA_MOVES:
        return f"each side has played {limits.ARENA_MOVES} moves"
    return drawn_by(history)


def _offence(failure: Failure) -> str:
    offences = {TIME_UP: "ran out of time", "illegal move": "chose an illegal move"}
    return offences.get(failure.label, "crashed")


def _seat(player: str | Bot, rng: random.Random, sandboxes: ExitStack) -> Player:
    """Start a player. A program starts afresh in each game, so a fault costs it only that game."""
    if isinstance(player, Bot):
        return lambda history, _: choose_move(history, player.level, rng.getrandbits(32))
    sandbox = sandboxes.enter_context(fresh_sandbox(CHALLENGE.seconds, rng.getrandbits(32)))
    loaded = sandbox.load(player)
    if loaded.crash:
        raise _ForfeitError(crashed(loaded.crash, player, CHALLENGE.seconds))
    return partial(_ask, sandbox, player)


def _ask(
    sandbox: "Session", source: str, history: Sequence[Position], moves: Sequence[Move]
) -> Move:
    board, routes = checkers.arguments(history[-1], moves)
    outcome = sandbox.call(CHALLENGE.function, [board, routes], limits.MOVE_SECONDS)
    if outcome.crash:
        failure = crashed_in_call(CHALLENGE, outcome, source)
    else:
        try:
            return moves[checkers.chosen_index(outcome.value, routes)]
        except InputError as error:
            failure = Failure("illegal move", str(error))
    raise _ForfeitError(replace(failure, call=call_text(CHALLENGE.function, [board, routes])))
