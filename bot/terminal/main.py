"""The entry point: pick the command, and turn errors into a sentence and an exit status."""

import io
import os
import sys
from collections.abc import Sequence

from bot.core.errors import RefusalError, SettingsError
from bot.terminal import boards, challenges, connect, dice, operating
from bot.terminal.arguments import overview, split, usage
from bot.terminal.study import commands as study
from bot.workers.machine import UnavailableError
from games.errors import InputError, quote

COMMANDS = (
    connect.COMMANDS
    | boards.COMMANDS
    | study.COMMANDS
    | dice.COMMANDS
    | challenges.COMMANDS
    | operating.COMMANDS
)
_HELP = {"-h", "--help"}


def main(words: Sequence[str] | None = None) -> int:
    """Run the words, by default the command line's, and give the exit status."""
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
        return connect.welcome()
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
