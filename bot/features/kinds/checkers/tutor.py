"""The tutor's word on a checkers move. It is the verdict of an analysis."""

from collections.abc import Sequence

from bot.core.replies import Reply, Row
from bot.core.styles import View
from bot.features.analysis.checkers.asking import rate_move
from bot.features.analysis.checkers.replies import in_a_sentence
from bot.features.checker.replies import board_reply
from bot.features.kinds.table import Advice
from bot.workers.pool import Line, Pool
from games.checkers.notation import read_move
from games.checkers.position import Position
from games.checkers.rules import Move, apply_move
from games.checkers.variants import Colour


async def on_move(
    pool: Pool, user_id: int, history: Sequence[Position], move: Move
) -> Advice | None:
    """`None` unless it loses material by force, or misses a shot. Raises as `Pool.run` does."""
    position = history[-1]
    _, mistake = await rate_move(pool, user_id, history, move, Line.URGENT)
    if mistake is None:
        return None
    best, gains = read_move(position, mistake.best), in_a_sentence(mistake.best_outcome)
    costs = in_a_sentence(mistake.made_outcome)
    if mistake.is_missed_shot:
        costs = f"misses a move that {gains}"

    def draw(text: str, view: View, rows: tuple[Row, ...]) -> Reply:
        after, flipped = apply_move(position, best), position.turn is Colour.BLACK
        status = f"Best: {mistake.best}"
        return board_reply(
            after, text, view.style, last=best, flipped=flipped, status=status, rows=rows
        )

    return Advice(f"`{mistake.made}` {costs}.", f"Best is `{mistake.best}`, which {gains}.", draw)
