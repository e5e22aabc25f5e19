"""The board that a text holds, whichever game it is from."""

from bot.core.replies import Reply
from bot.core.styles import View
from bot.features.backgammon import replies as backgammon
from bot.features.checker import replies as checker
from games.backgammon.reading import read_position
from games.checkers.pasted import holds_checkers
from games.checkers.reading import read_line


def found_position_reply(text: str, view: View) -> Reply:
    """A private board, with Share. Raises `InputError` if no position can be read."""
    if holds_checkers(text):
        line = read_line(text, None)
        reply = checker.private_reply(line.positions[-1], None, False, view.style)
        return checker.with_remarks(reply, line.remarks.values())
    return backgammon.private_reply(read_position(text), None, view)
