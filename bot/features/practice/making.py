"""Has the engine make a card, in Discord and in the terminal."""

import secrets

from bot.features.analysis.backgammon.question import unpacked
from bot.features.analysis.checkers.asking import ANALYSE_MOVES, unpacked_question
from bot.features.kinds.registry import Kind
from bot.features.practice.card import Card, cube_card, moves_card, plays_card, shot_card
from bot.features.quiz.asking import FIND_SHOT
from bot.workers.engine import ANALYSE_CUBE, ANALYSE_FULLY, FIND_PUZZLE, Engine
from games.backgammon.analysis import check_analysable
from games.errors import InputError


async def found_card(engine: Engine, user_id: int, kind: Kind) -> Card:
    """On a position from self-play. Raises as `Engine.run` does."""
    seed = secrets.randbits(32)
    if kind.variant:
        return shot_card(await engine.pool.run(FIND_SHOT(kind.variant, seed), user_id))
    return plays_card(*await engine.run(FIND_PUZZLE(seed), user_id))


async def mistakes_card(
    engine: Engine, user_id: int, kind: Kind, packed: str, files: Card | None = None
) -> Card:
    """`packed` is a `Scene`'s. The engine offers more choices, but never overrules `files`.

    Raises `InputError` if neither can rate it, and whatever `Engine.run` does.
    """
    try:
        card = await _engines_card(engine, user_id, kind, packed)
    except InputError:  # XG rates scores that our engine cannot
        if not files:
            raise
        return files
    return files if files and not card.agrees_with(files) else card


async def _engines_card(engine: Engine, user_id: int, kind: Kind, packed: str) -> Card:
    if kind.variant:
        board, moves, *_ = unpacked_question(packed)
        return moves_card(await engine.pool.run(ANALYSE_MOVES(board, moves), user_id))
    position, plays = unpacked(packed)
    position = position.for_roller()
    check_analysable(position)
    if position.dice:
        return plays_card(position, await engine.run(ANALYSE_FULLY(position, plays), user_id))
    return cube_card(position, await engine.run(ANALYSE_CUBE(position), user_id))
