"""A screenshot in the terminal: what was read, with flags in place of the buttons and the form."""

import shlex
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.core.replies import Reply, with_lines
from bot.core.styles import View
from bot.features.boards.animation import Moves
from bot.features.boards.backgammon import backgammon_reply
from bot.features.boards.screenshot_replies import reading_reply, summary
from bot.features.boards.unconfirmed import Detail, Unconfirmed
from bot.terminal.console import IMAGE_FLAGS, print_reply
from bot.workers.screenshots import read_screenshot
from games.backgammon.formats.xgid import write_xgid
from games.backgammon.position import Assumed
from games.errors import InputError
from games.names import GAMES, read_game
from games.unsupported import CHECKERS_IMAGE

_NOT_READ: dict[Detail, tuple[str, str]] = {
    "turn": ("{bottom}'s turn", "--turn white or --turn red"),
    "dice": ("no roll", "--dice 63 or --dice double"),
    "cube": ("a centred cube", "--cube 1 or --cube '2 white'"),
    "score": ("a money game", "--score money or --score '4-2 to 7', White first"),
}


def screenshot_reply(image: bytes, flags: Mapping[str, str], view: View) -> tuple[Reply, Moves]:
    """Draw the reading, or the board after `--moves`. Raises `InputError` for no board."""
    read = _read(image, flags)
    if not read.moves:
        return _reading_with_id(read, view), Moves("backgammon", [])
    position = replace(read.position, assumed=Assumed.NOTHING)
    reply, played = backgammon_reply(position, read.moves, None, view)
    return with_lines(reply, *_remarks(read)), played


def show_before_analysis(
    image: bytes, flags: Mapping[str, str], switches: Sequence[str], view: View
) -> int:
    """Print the reading and how to analyze it. Returns exit status 2, since nothing is analyzed.

    Raises `InputError` for no board, or a wrong flag.
    """
    if "variant" in flags and GAMES[read_game(flags["variant"])]:
        raise InputError(CHECKERS_IMAGE)
    read = _read(image, flags)
    print_reply(_reading_with_id(read, view), flags.get("output"))
    options = [*(["--moves", read.moves] if read.moves else []), *(f"--{it}" for it in switches)]
    command = shlex.join(["boardbot", "analyze", write_xgid(read.position), *options])
    print(
        f"I have not analyzed this reading. If all of it is right, run: {command}",
        file=sys.stderr,
    )
    return 2


def _read(image: bytes, flags: Mapping[str, str]) -> Unconfirmed:
    reading = read_screenshot(image)
    reading = reading.swapped() if "swap" in flags else reading
    reading = reading.mirrored() if "mirror" in flags else reading
    given = {name: flags[name] for name in IMAGE_FLAGS if name in flags}
    return Unconfirmed.of(reading, flags.get("dice"), flags.get("moves")).answered(given)


def _reading_with_id(read: Unconfirmed, view: View) -> Reply:
    lines = [f"In the image, {summary(read)}", f"`{write_xgid(read.position)}`", *_remarks(read)]
    return reading_reply(read, "\n".join(lines), view.style)


def _remarks(read: Unconfirmed) -> list[str]:
    lines = [f"Check: {check}" for check in read.reading.checks()]
    for detail in read.missing:
        taken, flag = _NOT_READ[detail]
        taken = taken.format(bottom=read.reading.bottom)
        lines.append(f"Not read: the {detail}. For the XGID I took {taken}. Give it with {flag}.")
    return lines
