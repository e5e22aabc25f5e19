"""A position with a move drawn on it, or with two moves to compare."""

from collections.abc import Sequence

from bot.core.markdown import code_block
from bot.core.replies import File, Reply, Row
from bot.core.styles import Style
from games.checkers.notation import write_legal
from games.checkers.position import Position
from games.checkers.rules import Move, apply_move
from renderers.checkers_text import diagram


def played_reply(
    position: Position,
    moves: Sequence[tuple[str, Move]],
    text: str,
    style: Style,
    rows: tuple[Row, ...] = (),
) -> Reply:
    """The board after each move, above any text. Each move comes with a label, such as `Best`."""
    titled = [(f"{label}: {write_legal(position, move)}", move) for label, move in moves]
    boards = [f"{code_block(diagram(apply_move(position, m)))}\n{title}" for title, m in titled]
    as_text = Reply("\n".join([*boards, text]), rows=rows)
    if style != "picture":
        return as_text
    from renderers.checkers_picture import moves_picture  # text must not wait for Pillow

    titles = ". ".join(title for title, _ in titled)
    alt = f"{position.variant.title}. The board after each move. {titles}"
    picture = File("position.png", moves_picture(position, titled), alt)
    return Reply(text, (picture,), rows, fallback=as_text)
