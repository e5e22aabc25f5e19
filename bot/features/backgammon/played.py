"""A position with a play of its roll drawn on it, or with two plays to compare."""

from collections.abc import Sequence

from bot.core.markdown import code_block
from bot.core.replies import File, Reply, Row
from bot.core.styles import View
from games.backgammon import words
from games.backgammon.position import Position
from games.backgammon.rules import Play, apply_play
from renderers.backgammon_text import classic, compact


def played_reply(
    position: Position,
    plays: Sequence[tuple[str, Play]],
    text: str,
    view: View,
    rows: tuple[Row, ...] = (),
) -> Reply:
    """The board after each play, above any text. Each play comes with a label, such as `Best`."""
    # Two classic boards would leave a message no room for its text.
    draw = classic if view.style != "compact" and len(plays) == 1 else compact
    boards = []
    for label, play in plays:
        after = apply_play(position, play)
        board = code_block(draw(after.board, position.turn))
        boards.append(f"{board}\n{label}: `{play}` · {words.pips(after)}")
    as_text = Reply("\n".join([*boards, text]), rows=rows)
    if view.style != "picture":
        return as_text
    from renderers.backgammon_picture import plays_picture  # text must not wait for Pillow

    titled = [(f"{label}: {play}", play) for label, play in plays]
    png = plays_picture(position, titled, home_left=view.home == "left")
    titles = ". ".join(title for title, _ in titled)
    before = words.describe(position, with_pips=False)
    alt = f"Backgammon. {before}. The board after each play. {titles}"
    return Reply(text, (File("position.png", png, alt),), rows, fallback=as_text)
