"""The replies that show a backgammon position."""

from dataclasses import replace

from bot.core.markdown import code_block
from bot.core.replies import Button, File, Reply, Row
from bot.core.sharing import privately
from bot.core.styles import Style, other_style
from bot.features.backgammon.controls import Analyze, Edit, Flip, ListIds, ShareBoard, ShowBoard
from bot.features.backgammon.packing import pack
from games.backgammon import words
from games.backgammon.board import Side
from games.backgammon.formats.gnu import write_gnu_id
from games.backgammon.formats.ogid import write_ogid
from games.backgammon.formats.stacks import write_stacks
from games.backgammon.formats.xgid import write_xgid
from games.backgammon.notation import read_turns
from games.backgammon.position import Position, read_dice, with_dice
from games.backgammon.reading import read_position
from games.backgammon.rules import Play, apply_play
from renderers.backgammon_text import classic, compact


def read_options(
    position: str | None, moves: str | None, dice: str | None
) -> tuple[Position, Play | None]:
    """The position that the options lead to, and the last of `moves`, not yet played.

    Raises `InputError` for an option that cannot be read, or a play that is illegal.
    """
    start = read_position(position) if position else Position()
    if dice:
        start = with_dice(start, read_dice(dice))
    return read_turns(start, moves)[-1] if moves else (start, None)


def backgammon_reply(
    position: str | None = None,
    moves: str | None = None,
    dice: str | None = None,
    style: Style = "classic",
) -> Reply:
    """Takes the options of `/backgammon`. Raises `InputError` as `read_options` does."""
    before, play = read_options(position, moves, dice)
    return position_reply(apply_play(before, play) if play else before, play, style)


def position_reply(position: Position, last: Play | None, style: Style) -> Reply:
    """The board with its caption and its buttons. `last` is the play that led to it."""
    packed = pack(position, last)

    def controls(style: Style) -> tuple[Row, ...]:
        label, other = other_style(style)
        buttons = (
            Button(label, ShowBoard(other, packed)),
            Button("Flip", Flip(style, packed)),
            Button("IDs", ListIds(packed)),
            Button("Edit", Edit(style, packed)),
            Button("Analyze", Analyze(pack(position))),
        )
        return (buttons,)

    reply = board_reply(position, caption(position, last), style, last=last)
    fallback = reply.fallback and replace(reply.fallback, rows=controls("classic"))
    return replace(reply, rows=controls(style), fallback=fallback)


def private_reply(position: Position, last: Play | None, style: Style) -> Reply:
    """`position_reply` for one reader, with a Share button."""
    return privately(position_reply(position, last, style), ShareBoard(style, pack(position, last)))


def board_reply(
    position: Position,
    caption: str,
    style: Style,
    *,
    last: Play | None = None,
    mover: Side | None = None,
    numbers: Side = Side.WHITE,
    rows: tuple[Row, ...] = (),
) -> Reply:
    """A board above any caption. Quizzes, replays and games all draw theirs with this."""
    draw = compact if style == "compact" else classic
    as_text = Reply(f"{code_block(draw(position.board, numbers))}\n{caption}", rows=rows)
    if style != "picture":
        return as_text
    from renderers.backgammon_picture import picture  # text must not wait for Pillow

    alt = f"Backgammon board. {words.describe(position)}. {write_stacks(position.board)}"
    file = File("position.png", picture(position, last, numbers, mover), alt)
    return Reply(caption, (file,), rows, fallback=as_text)


def caption(position: Position, last: Play | None = None) -> str:
    """Two lines: the position in words, after the play `last`, and its ID."""
    board = position.board
    played = f"{words.played(position.turn.other, last)} · " if last else ""
    summary = played + words.describe_with_oddities(position)
    return f"{summary}\n`{write_xgid(position) if board.is_complete else _vector(position)}`"


def ids_reply(position: Position) -> Reply:
    """Each ID alone on a line, as inline code, which a phone copies at a tap."""
    ids = {"Vector": _vector(position)}
    note = "\nWith checkers missing, the other formats cannot hold this board."
    if position.board.is_complete:
        writers = {"XGID": write_xgid, "GNU ID": write_gnu_id, "OGID": write_ogid}
        ids, note = {name: write(position) for name, write in writers.items()} | ids, ""
    lines = (f"**{name}**\n`{text}`" for name, text in ids.items())
    return Reply("\n".join(lines) + note, private=True)


def _vector(position: Position) -> str:
    return f"[{','.join(map(str, position.board.vector))}]"
