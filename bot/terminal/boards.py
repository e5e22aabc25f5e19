"""The three board commands in the terminal."""

from bot.features.backgammon.replies import backgammon_reply
from bot.features.checker.replies import checker_reply
from bot.features.tile.replies import tile_reply
from bot.terminal.arguments import Arguments, Command
from bot.terminal.console import DRAWING_FLAGS, number, print_reply, style, text_value
from games.checkers.position import VARIANTS

BACKGAMMON_FLAGS = {
    "position": "the same as POSITION",
    "moves": "moves to play, such as '24/18 13/11'",
    "dice": "the roll, such as 63",
}


def _backgammon(arguments: Arguments) -> int:
    flags = arguments.flags
    position = text_value(arguments) or flags.get("position")
    reply = backgammon_reply(position, flags.get("moves"), flags.get("dice"), style(arguments))
    return print_reply(reply, flags.get("output"))


def _tile(arguments: Arguments) -> int:
    flags = arguments.flags
    numbers = text_value(arguments) or flags.get("numbers", "")
    reply = tile_reply(numbers, number(flags.get("north"), "North"), style(arguments))
    return print_reply(reply, flags.get("output"))


def _checker(arguments: Arguments) -> int:
    flags = arguments.flags
    size = number(text_value(arguments) or flags.get("size"), "The size")
    reply = checker_reply(
        size, flags.get("position"), flags.get("moves"), flags.get("variant"), style(arguments)
    )
    return print_reply(reply, flags.get("output"))


_TILE_FLAGS = {"numbers": "the same as NUMBERS", "north": "which number goes on top, 1 to 4"}
_CHECKER_FLAGS = {
    "size": "the same as SIZE",
    "position": "a FEN, or start",
    "moves": "moves to play, such as '11-15 23-19'",
    "variant": " or ".join(VARIANTS),
}
COMMANDS = {
    "backgammon": Command(
        "show a backgammon position", _backgammon, "[POSITION]", BACKGAMMON_FLAGS | DRAWING_FLAGS
    ),
    "tile": Command("show a tile or a layout", _tile, "NUMBERS", _TILE_FLAGS | DRAWING_FLAGS),
    "checker": Command(
        "show a checkerboard or a position", _checker, "[SIZE]", _CHECKER_FLAGS | DRAWING_FLAGS
    ),
}
