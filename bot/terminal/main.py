"""The `boardbot` command: its subcommands, and errors as a sentence and an exit status.

Each subcommand imports what only it needs, so that a board prints quickly.
"""

import getpass
import io
import os
import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from bot.core.errors import RefusalError, SettingsError
from bot.core.replies import Reply
from bot.core.settings import NO_TOKEN, Settings, clean_token, load_settings, save_token
from bot.core.styles import View
from bot.features.boards.animation import MAX_FRAMES, Moves, animation_reply
from bot.features.boards.backgammon import backgammon_reply
from bot.features.boards.checkers import checker_reply
from bot.features.boards.tiles import tile_reply
from bot.terminal.console import (
    IMAGE_FLAGS,
    IMAGE_SWITCHES,
    Arguments,
    Command,
    given_position,
    number,
    overview,
    print_reply,
    split,
    style,
    text_value,
    usage,
)
from bot.workers.machine import UnavailableError, check_sandbox_installed
from games.backgammon.match.dice import roll, seed_hash
from games.checkers.pasted import contains_checkers
from games.errors import InputError, quote
from games.names import ALL_NAMES, CHECKERS_NAMES
from games.typed import tidy

_STEPS = """\
To try the whole bot in a browser, run `boardbot demo`.
To put these commands into Discord, the bot needs a token:
  1. Open https://discord.com/developers/applications and press New Application.
  2. Under Installation, tick Guild Install and User Install.
  3. Under Bot, press Reset Token and copy the token.
  4. Put DISCORD_TOKEN=your-token into a file named .env here, and run boardbot again."""
_DRAWING_FLAGS = {
    "style": "classic (the default), compact for phones, or picture",
    "output": "save a picture to this file, or text to a .txt file",
}
_BACKGAMMON_FLAGS = {
    "position": "the same as POSITION",
    "file": "a screenshot, or an .xgp, .sgf or text file; its name also works as POSITION",
    "moves": "moves to play, such as '24/18 13/11' or 'double take'",
    "dice": "the roll, such as 63",
}
_ANIMATION_FLAGS = _DRAWING_FLAGS | {
    "output": "save a picture to this file, text to a .txt file, or the moves to a .gif"
}
_TILE_FLAGS = {"numbers": "the same as NUMBERS", "north": "which number goes on top, 1 to 4"}
_CHECKER_FLAGS = {
    "size": "the same as SIZE",
    "position": "the same as POSITION: a FEN, a link, a board, lists of squares or start",
    "moves": "moves to play, such as '11-15 23-19'",
    "variant": CHECKERS_NAMES,
}
_PORTS = range(1024, 65536)
_MOST_ROLLS = 100_000
_HELP = {"-h", "--help"}


def _welcome() -> int:
    """Run `boardbot` alone: connect, or with no token show three boards and how to get one."""
    settings = load_settings()
    if settings.token:
        return _connect(settings)
    samples = {
        "/backgammon": backgammon_reply()[0],
        "/tile numbers:1 5 7 9": tile_reply("1 5 7 9"),
        "/checker": checker_reply()[0],
    }
    for command, reply in samples.items():
        print(f"{command}\n{reply.text}\n")
    print(_STEPS, flush=True)
    if not (sys.stdin.isatty() and (token := _ask_for_token())):
        return 0
    save_token(token)
    print("Saved to .env.")
    return _connect(replace(settings, token=token))


def _ask_for_token() -> str:
    try:
        return clean_token(getpass.getpass("\nOr paste it now (it stays hidden; Enter skips): "))
    except EOFError:
        return ""


def _run(_: Arguments) -> int:
    settings = load_settings()
    if not settings.token:
        raise SettingsError(NO_TOKEN)
    return _connect(settings)


def _connect(settings: Settings) -> int:
    from bot.app.run import run  # discord.py takes longer to import than a board may take

    run(settings)
    return 0


def _demo(arguments: Arguments) -> int:
    port = number(arguments.flags.get("port"), "--port") or 0
    if port and port not in _PORTS:
        raise InputError(f"--port must be from {_PORTS[0]} to {_PORTS[-1]}.")
    if not all(map(find_spec, ("simcord", "linkify_it"))):
        raise RefusalError('The demo is not installed. In the clone: pip install ".[demo]"')
    from bot.demo.run import run_demo

    run_demo(port, opens_browser="no-browser" not in arguments.flags)
    return 0


def _backgammon(arguments: Arguments) -> int:
    flags, view = arguments.flags, View(style(arguments))
    given = given_position(arguments)
    if isinstance(given, bytes):
        from bot.terminal.screenshot import screenshot_reply

        return _print_board(arguments, *screenshot_reply(given, flags, view))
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
    return bool(re.search(r":|\d-\d|start|black|white", value, re.IGNORECASE)) or contains_checkers(
        value
    )


def _print_board(arguments: Arguments, reply: Reply, moves: Moves) -> int:
    output = arguments.flags.get("output", "")
    if output.lower().endswith(".gif") and moves.frames:
        if len(moves.frames) > MAX_FRAMES:
            raise InputError(f"An animation can have up to {MAX_FRAMES} turns.")
        reply = animation_reply(moves)
    return print_reply(reply, output)


def _doctor(_: Arguments) -> int:
    import asyncio

    from bot.terminal.doctor import run_checks

    return 0 if asyncio.run(run_checks(load_settings())) else 1


def _backup(arguments: Arguments) -> int:
    from bot.storage.backup import back_up

    if len(arguments.values) != 1:
        raise InputError("Give one file to write: boardbot backup copy.db")
    settings, target = load_settings(), Path(arguments.values[0])
    print(f"Copied {back_up(settings.database_url, settings.database_key, target)} to {target}.")
    print("It holds its own key, so keep it where nobody else can read it.")
    return 0


def _restore(arguments: Arguments) -> int:
    from bot.storage.backup import restore
    from bot.storage.encryption import key_place

    if len(arguments.values) != 1:
        raise InputError("Give one backup to restore: boardbot restore copy.db")
    settings, backup = load_settings(), Path(arguments.values[0])
    file, before = restore(settings.database_url, settings.database_key, backup)
    print(f"Restored {backup} to {file}. Its key is in {key_place(settings.database_key)}.")
    if before:
        print(f"The database from before is now {before}, with the key that it had.")
        print("Delete that file when all is well.")
    return 0


def _study(name: str, arguments: Arguments) -> int:
    from bot.terminal import study

    commands = {"analyze": study.analyze, "replay": study.replay, "practice": study.practice}
    return commands[name](arguments)


def _grade(arguments: Arguments) -> int:
    check_sandbox_installed()
    from bot.terminal.grading import grade  # so that printing a board never waits for the sandbox

    return grade(arguments)


def _dice(arguments: Arguments) -> int:
    seed = tidy(text_value(arguments) or "").lower()
    if not re.fullmatch(r"[0-9a-f]{32}", seed):
        raise InputError(
            "Give the seed that is shown at the end of a match: 32 letters and digits."
        )
    count = number(arguments.flags.get("rolls", "100"), "--rolls") or 0
    if not 1 <= count <= _MOST_ROLLS:
        raise InputError(f"--rolls runs from 1 to {_MOST_ROLLS:,}.")
    print(f"Hash of the seed: {seed_hash(seed)}")
    print("A game opens with White's die, then Red's. A tie is rolled again, and not recorded.")
    for place in range(1, count + 1):
        print("{:4}. {}{}".format(place, *roll(seed, place)))
    return 0


COMMANDS = {
    "demo": Command(
        "try the whole bot in a browser, with no token",
        _demo,
        flags={"port": "the port on 127.0.0.1; any free one by default"},
        switches={"no-browser": "only print the address"},
    ),
    "run": Command("connect to Discord and answer commands", _run),
    "backgammon": Command(
        "show a backgammon position",
        _backgammon,
        "[POSITION]",
        _BACKGAMMON_FLAGS | IMAGE_FLAGS | _ANIMATION_FLAGS,
        IMAGE_SWITCHES,
    ),
    "tile": Command("show a tile or a layout", _tile, "NUMBERS", _TILE_FLAGS | _DRAWING_FLAGS),
    "checker": Command(
        "show a checkerboard or a position",
        _checker,
        "[SIZE | POSITION]",
        _CHECKER_FLAGS | _ANIMATION_FLAGS,
    ),
    "analyze": Command(
        "find the best play, cube action or checkers move",
        partial(_study, "analyze"),
        "[POSITION]",
        _BACKGAMMON_FLAGS
        | {"moves": "a move to rate, or two to compare: '24/20 13/10 vs 24/21 13/9'"}
        | {"variant": CHECKERS_NAMES}
        | IMAGE_FLAGS
        | _DRAWING_FLAGS
        | {"style": "add the board: classic, compact for phones, or picture"},
        {
            "more": "list more plays, each with its chances",
            "compare": "set the best play beside the second, or beside --moves",
            "rolls": "rate the 21 next rolls",
            "scores": "give the cube action or the best play at other match scores",
            "rollout": "roll out the top plays or the cube, truncated; Ctrl-C stops it",
        }
        | IMAGE_SWITCHES,
    ),
    "replay": Command(
        "list, show or review the games in a file",
        partial(_study, "replay"),
        "FILE",
        {
            "file": "the same as FILE",
            "game": "list this game's moves",
            "move": "show this move: 12, '12 black' or end",
            "mistake": "draw the mistake with this number in --mistakes",
        }
        | _DRAWING_FLAGS,
        {
            "review": "rate a match, whose chart --output saves, or one --game of checkers",
            "mistakes": "list every mistake that a review finds",
        },
    ),
    "practice": Command(
        "practise on the mistakes in a file, or on found positions",
        partial(_study, "practice"),
        "[FILE]",
        {
            "file": "the same as FILE",
            "player": "whose mistakes to ask; the default is both players'",
            "game": f"{ALL_NAMES}; in a .pdn, a number",
            "style": "classic (the default), or compact",
        },
        {"cube": "ask only backgammon's cube decisions"},
    ),
    "dice": Command(
        "reproduce a match's rolls from its seed",
        _dice,
        "SEED",
        {"rolls": "how many; 100 by default"},
    ),
    "grade": Command(
        "grade a solution to a challenge; with no FILE, try a teacher's own",
        _grade,
        "CHALLENGE [FILE]",
        {"name": "which exercise, where a folder or a zip holds several"},
    ),
    "doctor": Command("check the token, the database, the engine and the sandbox", _doctor),
    "backup": Command("copy the SQLite database, also while the bot runs", _backup, "FILE"),
    "restore": Command("make a backup the database, here or on a new machine", _restore, "FILE"),
}


def main(words: Sequence[str] | None = None) -> int:
    """Run a command, by default from the command line, and return the exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows pipe cannot take every character
    try:
        status = _dispatch(sys.argv[1:] if words is None else words)
        sys.stdout.flush()
    except UnavailableError as error:
        print(error.cause, file=sys.stderr)
        return 1
    except (InputError, SettingsError, RefusalError) as error:
        print(error, file=sys.stderr)
        return 1 if isinstance(error, RefusalError) else 2
    except KeyboardInterrupt:
        return 1
    except BrokenPipeError:  # as in `boardbot checker 500 | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _dispatch(words: Sequence[str]) -> int:
    if not words:
        return _welcome()
    name, *rest = words
    if name == "--version":
        from importlib.metadata import version  # slow to import

        print(f"boardbot {version('boardbot')}")
    elif name in _HELP or name == "help":
        print(overview(COMMANDS), end="")
    elif name not in COMMANDS:
        raise InputError(f"There is no command {quote(name)}. Try one of: {', '.join(COMMANDS)}.")
    elif _HELP.intersection(rest):
        print(usage(name, COMMANDS[name]), end="")
    else:
        return COMMANDS[name].run(split(name, COMMANDS[name], rest))
    return 0
