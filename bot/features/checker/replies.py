"""The replies that show a plain checkerboard or a checkers position."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from bot.core.markdown import code_block
from bot.core.replies import MAX_MESSAGE, Button, File, Reply, Row, aside, with_lines
from bot.core.sharing import privately
from bot.core.styles import Style, other_style
from bot.features.checker.controls import AnalyzeMoves, SharePosition, ShowPlainBoard, ShowPosition
from bot.features.checker.packing import pack
from bot.features.held.moves import Moves
from games.checkers.notation import write_move
from games.checkers.position import Position
from games.checkers.reading import copyable, read_line, read_variant
from games.checkers.rules import Move, legal_moves
from games.checkers.variants import Colour
from games.checkers.words import decision
from games.errors import InputError, quote
from renderers.checkers_text import diagram, render_checkerboard

DEFAULT_SIZE = 8
MAX_SIZE = 500
MAX_PICTURE_SIZE = 100


def checker_reply(
    size: int | None = None,
    position: str | None = None,
    moves: str | None = None,
    variant: str | None = None,
    style: Style = "classic",
) -> tuple[Reply, Moves]:
    """The answer to `/checker`, and its moves. Raises `InputError` for a wrong option or move."""
    if not (position or moves or variant):
        return plain_reply(DEFAULT_SIZE if size is None else size, style), Moves("checkers", [])
    line = read_line(position, moves, read_variant(variant), size)
    last = line.moves[-1] if line.moves else None
    reply = with_remarks(
        position_reply(line.positions[-1], last, False, style), line.remarks.values()
    )
    played = zip(line.positions[1:], line.moves, strict=True)
    return reply, Moves("checkers", [pack(after, move, False) for after, move in played])


def with_remarks(reply: Reply, remarks: Iterable[str]) -> Reply:
    """Add a warning for each thing that had to be assumed in reading a position or its moves."""
    return with_lines(reply, *(f"⚠ {remark}" for remark in remarks))


def plain_reply(size: int, style: Style) -> Reply:
    """An empty checkerboard. Raises `InputError` for a size past the style's limit."""
    limit = MAX_PICTURE_SIZE if style == "picture" else MAX_SIZE
    if size > limit:
        kind = " for a picture" if style == "picture" else ""
        raise InputError(f"The size is {quote(size)}, but the limit is {limit}{kind}.")
    if size <= 0:
        return aside(f"A board of size {size} is empty. Sizes from 1 to {MAX_SIZE} have squares.")
    label, other = other_style(style)
    rows = ((Button(label, ShowPlainBoard(other, size)),),) if size <= MAX_PICTURE_SIZE else ()
    if style == "picture":
        from renderers.checkers_picture import checkerboard_picture  # text must not wait for Pillow

        text = f"A red and black checkerboard, {size}×{size}"
        file = File("checkerboard.png", checkerboard_picture(size), text)
        return Reply(text, (file,), rows, fallback=plain_reply(size, "classic"))
    board = render_checkerboard(size)
    if len(block := code_block(board)) <= MAX_MESSAGE:
        return Reply(block, rows=rows)
    return Reply(
        f"A {size}×{size} board is too large for a message, so here is all of it as a file.",
        (File(f"checkerboard-{size}.txt", board.encode()),),
        rows,
    )


def position_reply(position: Position, last: Move | None, flipped: bool, style: Style) -> Reply:
    """The board with its caption and its buttons. `flipped` puts Black at the bottom."""
    label, other = other_style(style)
    buttons = (
        Button(label, ShowPosition(other, pack(position, last, flipped))),
        Button("Flip", ShowPosition(style, pack(position, last, not flipped))),
        analyze_button(position, flipped=flipped),
    )
    text = caption(position, last)
    reply = board_reply(position, text, style, last=last, flipped=flipped, rows=(buttons,))
    if style == "picture":
        return replace(reply, fallback=position_reply(position, last, flipped, "classic"))
    return reply


def analyze_button(
    position: Position, move: Move | None = None, *, flipped: bool = False
) -> Button:
    """`move` is one to rate."""
    analyze = AnalyzeMoves(pack(position, move, flipped))
    return Button("Analyze", analyze, disabled=not legal_moves(position))


def private_reply(position: Position, last: Move | None, flipped: bool, style: Style) -> Reply:
    """`position_reply` for one reader, with a Share button."""
    share = SharePosition(style, pack(position, last, flipped))
    return privately(position_reply(position, last, flipped, style), share)


def board_reply(
    position: Position,
    caption: str,
    style: Style,
    *,
    last: Move | None = None,
    flipped: bool = False,
    status: str = "",
    names: Mapping[Colour, str] | None = None,
    rows: tuple[Row, ...] = (),
) -> Reply:
    """A board above any caption. Replays and games draw theirs with this."""
    as_text = Reply(f"{code_block(diagram(position, flipped=flipped))}\n{caption}", rows=rows)
    if style != "picture":
        return as_text
    from renderers.checkers_picture import picture  # text must not wait for Pillow

    alt = f"{position.variant.title} board. {status or decision(position)}. {copyable(position)}"
    png = picture(position, last, flipped=flipped, status=status, names=names)
    return Reply(caption, (File("position.png", png, alt),), rows, fallback=as_text)


def caption(position: Position, last: Move | None) -> str:
    """Two lines: the position in words, after the move `last`, and its FEN."""
    played = [f"{position.turn.other} played {write_move(position.variant, last)}"] if last else []
    return (
        " · ".join([position.variant.title, *played, decision(position)])
        + f"\n`{copyable(position)}`"
    )
