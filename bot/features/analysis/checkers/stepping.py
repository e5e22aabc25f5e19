"""One step of a line on the board, which needs nothing but its `custom_id`."""

from dataclasses import replace
from itertools import accumulate

from bot.core.replies import Button, Reply
from bot.core.sharing import privately
from bot.core.styles import other_style
from bot.features.analysis.controls import ShowStep
from bot.features.checker.controls import SharePosition
from bot.features.checker.packing import pack, unpack, unpack_line
from bot.features.checker.replies import analyze_button, board_reply, caption
from games.checkers.notation import write_moves
from games.checkers.rules import apply_move


def step_reply(at: ShowStep) -> Reply:
    """A private board, with the line under it and the last move made in bold."""
    start, _, flipped = unpack(at.packed)
    line = unpack_line(start, at.line)
    position = list(accumulate(line, apply_move, initial=start))[at.step]
    last = line[at.step - 1] if at.step else None
    written = enumerate(write_moves(start, line), 1)
    moves = " ".join(f"**`{move}`**" if step == at.step else f"`{move}`" for step, move in written)
    text = f"Step {at.step} of {len(line)}: {moves}\n{caption(position, last)}"
    label, other = other_style(at.style)
    buttons = (
        Button("Back", replace(at, step=at.step - 1), disabled=at.step == 0),
        Button("Next", replace(at, step=at.step + 1), "primary", at.step == len(line)),
        Button(label, replace(at, style=other)),
        analyze_button(position, flipped=flipped),
    )
    reply = board_reply(position, text, at.style, last=last, flipped=flipped, rows=(buttons,))
    return privately(reply, SharePosition(at.style, pack(position, last, flipped)))
