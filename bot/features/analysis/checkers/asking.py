"""From what somebody asks to the search's answer, in Discord and in the terminal."""

from asyncio import to_thread
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.core.replies import Reply
from bot.features.analysis.checkers.replies import moves_reply
from bot.features.analysis.rivals import split_rivals
from bot.features.checker.packing import unpack
from bot.features.checker.replies import with_remarks
from bot.workers.job import Job
from bot.workers.pool import Line, Pool
from games.backgammon.notation import read_turns
from games.backgammon.position import Position as BackgammonPosition
from games.checkers.engine.analysis import analyse, check_analysable
from games.checkers.engine.review import Mistake, cleared_to, mistake_in
from games.checkers.notation import read_move
from games.checkers.pasted import holds_checkers
from games.checkers.pdn import WrittenGame, read_pdn
from games.checkers.position import Position
from games.checkers.reading import read_line, read_variant
from games.checkers.rules import Move, move_along
from games.checkers.squares import is_algebraic
from games.errors import InputError

ANALYSE_MOVES = Job(analyse, seconds=120, is_remembered=True)
_CLEARED_TO = Job(cleared_to, seconds=60)


class MovesQuestion(NamedTuple):
    """A position, up to two moves to rate in it, and what had to be assumed in reading them."""

    position: Position
    asked: tuple[Move, ...]
    flipped: bool = False
    remarks: tuple[str, ...] = ()


def read_moves_question(
    position: BackgammonPosition | str | None,
    moves: str | None,
    dice: str | None,
    variant: str | None,
) -> MovesQuestion | None:
    """`None` if the options are about backgammon. It rates the last of `moves`, and one after `vs`.

    Raises `InputError` for a wrong option, or a game that is over.
    """
    if isinstance(position, BackgammonPosition):
        if variant:
            raise InputError("That file holds backgammon, so leave `variant` out.")
        return None
    moves, rival = split_rivals(moves)
    if not (
        variant or holds_checkers(position or "") or _are_checkers_moves(position, moves, dice)
    ):
        return None
    if dice:
        raise InputError("Checkers has no dice, so leave `dice` out.")
    line = read_line(position, moves, read_variant(variant))
    last = line.moves[-1] if moves and line.moves else None
    before = line.positions[-2 if last else -1]
    check_analysable(before)
    second = read_move(before, rival) if rival else None
    asked = tuple(dict.fromkeys(filter(None, [last, second])))
    return MovesQuestion(before, asked, remarks=tuple(line.remarks.values()))


def _are_checkers_moves(position: str | None, moves: str | None, dice: str | None) -> bool:
    """From the start, where moves that are legal in backgammon are backgammon."""
    if not moves or dice or (position or "start").strip().lower() != "start":
        return False
    with suppress(InputError):
        read_turns(BackgammonPosition(), moves)
        return False
    # The first move decides, so that a later slip gets the right game's message.
    first = "".join(next(read_pdn(moves), WrittenGame()).moves[:1])
    with suppress(InputError):
        return is_algebraic(first) or bool(read_line(None, first).moves)
    return False


def unpacked_question(packed: str) -> MovesQuestion:
    """What an Analyze button asks."""
    position, move, flipped = unpack(packed)
    return MovesQuestion(position, (move_along(position, move.path),) if move else (), flipped)


async def moves_analysis(pool: Pool, user_id: int, question: MovesQuestion) -> Reply:
    """The best moves. Raises `InputError` as `analyse` does, and whatever `Pool.run` does."""
    analysis = await pool.run(ANALYSE_MOVES(question.position, question.asked), user_id)
    return with_remarks(moves_reply(analysis, question.flipped), question.remarks)


async def rate_move(
    pool: Pool, user_id: int, history: Sequence[Position], move: Move, line: Line
) -> tuple[int, Mistake | None]:
    """The depth searched, and the mistake if the move from the last position is one.

    Only Analyze's own search calls it one. Raises as `moves_analysis` does.
    """
    if depth := await pool.run(_CLEARED_TO(history[-1], move), user_id, line=line):
        return depth, None
    analysis = await pool.run(ANALYSE_MOVES(history[-1], (move,)), user_id, line=line)
    return analysis.depth, await to_thread(mistake_in, analysis, history)
