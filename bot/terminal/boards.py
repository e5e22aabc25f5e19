"""The three board commands in the terminal."""

import re
from typing import TYPE_CHECKING

from bot.core.replies import Reply
from bot.core.styles import View
from bot.features.boards.animation import MAX_FRAMES, Moves, animation_reply
from bot.features.boards.backgammon import backgammon_reply
from bot.features.boards.checkers import checker_reply
from bot.features.boards.tiles import tile_reply
from bot.terminal.console import (
    DRAWING_FLAGS,
    Arguments,
    Command,
    number,
    print_reply,
    read_game_file,
    style,
    text_value,
)
from games.checkers.pasted import contains_checkers
from games.checkers.variants import VARIANTS
from games.errors import InputError, quote

if TYPE_CHECKING:  # a typed position must not wait for it
    from games.backgammon.files.saved import SavedPosition

BACKGAMMON_FLAGS = {
    "position": "the same as POSITION",
    "file": "an .xgp, .sgf or text file with a position; its name also works as POSITION",
    "moves": "moves to play, such as '24/18 13/11'",
    "dice": "the roll, such as 63",
}
VARIANT_FLAG = f"the rules of checkers: {', '.join(VARIANTS)}"
_ANIMATION_FLAGS = DRAWING_FLAGS | {
    "output": "save a picture to this file, text to a .txt file, or the moves to a .gif"
}
_FILE_NAME = re.compile(
    r"""                                    # a.xgp or C:\a.xgp, but no text with an ID or a link
    (?: [a-z]: )? [^:=\n]* \. (?: xgp? | sgf | txt | mat | pdn | bgf | png | jpe?g )
    """,
    re.VERBOSE | re.IGNORECASE,
)


def given_position(arguments: Arguments) -> "SavedPosition | str | None":
    """Return the typed position, or the one in a file. Raises `InputError` if a file has none."""
    flags = arguments.flags
    value = " ".join(arguments.values) or flags.get("position", "")
    is_file = value == "-" or _FILE_NAME.fullmatch(value)
    if "file" in flags and value:
        raise InputError("Give either a position or --file, not both.")
    if "file" not in flags and not is_file:
        return text_value(arguments) or flags.get("position")
    return _position_in(flags.get("file", value))


def _position_in(path: str) -> "SavedPosition | str":
    from games.records import NOT_A_POSITION, Format, checkers_position, identify  # slow to load

    if not (content := read_game_file(path)).strip():
        raise InputError(f"{'Standard input' if path == '-' else path} is empty.")
    if not isinstance(found := identify(content), Format):
        return found
    if found is Format.PDN and (text := checkers_position(content)):
        return text
    raise InputError(f"{NOT_A_POSITION[found]} Try: boardbot replay {path}")


def _print_board(arguments: Arguments, reply: Reply, moves: Moves) -> int:
    output = arguments.flags.get("output", "")
    if output.lower().endswith(".gif") and moves.frames:
        if len(moves.frames) > MAX_FRAMES:
            raise InputError(f"An animation can have up to {MAX_FRAMES} turns.")
        reply = animation_reply(moves)
    return print_reply(reply, output)


def _backgammon(arguments: Arguments) -> int:
    flags, view = arguments.flags, View(style(arguments))
    given = given_position(arguments)
    position = given if given is None or isinstance(given, str) else given.position
    drawn = backgammon_reply(position, flags.get("moves"), flags.get("dice"), view)
    return _print_board(arguments, *drawn)


def _tile(arguments: Arguments) -> int:
    flags = arguments.flags
    numbers = text_value(arguments) or flags.get("numbers", "")
    reply = tile_reply(numbers, number(flags.get("north"), "North"), style(arguments))
    return print_reply(reply, flags.get("output"))


def _checker(arguments: Arguments) -> int:
    flags = arguments.flags
    value, size, position = text_value(arguments), flags.get("size"), flags.get("position")
    if value and _is_position(value):
        if position:
            raise InputError(f"Give either {quote(value)} or --position, not both.")
        position = value
    elif value:
        if size:
            raise InputError(f"Give either {quote(value)} or --size, not both.")
        size = value
    drawn = checker_reply(
        number(size, "The size"),
        position,
        flags.get("moves"),
        flags.get("variant"),
        style(arguments),
    )
    return _print_board(arguments, *drawn)


def _is_position(value: str) -> bool:
    """Tell a position from a size, or from what is probably a mistyped size."""
    return bool(re.search(r":|\d-\d|start", value, re.IGNORECASE)) or contains_checkers(value)


_TILE_FLAGS = {"numbers": "the same as NUMBERS", "north": "which number goes on top, 1 to 4"}
_CHECKER_FLAGS = {
    "size": "the same as SIZE",
    "position": "the same as POSITION: a FEN, a lidraughts link, a board or start",
    "moves": "moves to play, such as '11-15 23-19'",
    "variant": VARIANT_FLAG,
}
COMMANDS = {
    "backgammon": Command(
        "show a backgammon position", _backgammon, "[POSITION]", BACKGAMMON_FLAGS | _ANIMATION_FLAGS
    ),
    "tile": Command("show a tile or a layout", _tile, "NUMBERS", _TILE_FLAGS | DRAWING_FLAGS),
    "checker": Command(
        "show a checkerboard or a position",
        _checker,
        "[SIZE | POSITION]",
        _CHECKER_FLAGS | _ANIMATION_FLAGS,
    ),
}
