"""The command line. A value may start with dashes, as bare XGIDs and vectors do."""

import argparse
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from bot.features.analysis.rivals import VERSUS
from games.errors import InputError, quote

_MOVE = re.compile(
    r"""
    (?: (\d+|bar) [/x:-] (\d+|off)? ( [/x:*(-] [\d/x:*()-]* )?      # 24/18*, bar/22 or 15x22
    | [a-h][1-8] ( [x:-]? [a-h][1-8] )+                             # c3-d4
    ) [;,]?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LIKE_A_FLAG = re.compile(
    r"""                              # -o, --mvoes=8/5 or —style, but too short for an XGID
    [-–—]{1,3} (?! [^=]*-- ) [a-z] [\w.-]{0,17} (?: =.* )?
    | --[a-z]{3,12} : .*              # --moves:8/5
    | -{1,2}[a-z]{1,12} [\d\ /] .*     # -m8/5, or a flag quoted together with its value
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_LIKE_AN_OPTION = re.compile(r"(moves|dice|style|output)[:=]")  # as it is typed in Discord


@dataclass(frozen=True)
class Arguments:
    """A command's words, sorted. A switch that was given is among the flags, with no text."""

    values: Sequence[str]
    flags: Mapping[str, str]


@dataclass(frozen=True)
class Command:
    """One word after `boardbot`. `run` gives the exit status."""

    summary: str
    run: Callable[[Arguments], int]
    values: str = ""
    """How the usage line shows the values, if the command takes any."""
    flags: Mapping[str, str] = field(default_factory=dict)
    """The help for each flag, by name."""
    switches: Mapping[str, str] = field(default_factory=dict)
    """The same for flags that take no value."""


def split(name: str, command: Command, words: Sequence[str]) -> Arguments:
    """Sort a command's words. argparse would take `-2,0,0` or a bare XGID for a flag.

    Raises `InputError` for a word that has no place.
    """
    values: list[str] = []
    flags: dict[str, str] = {}
    open_flag = None
    rest = iter(words)
    for word in rest:
        flag, equals, attached = word.removeprefix("--").partition("=")
        if word == "--":
            values += rest
        elif word.startswith("--") and flag in command.switches:
            flags[flag] = ""
        elif word.startswith("--") and flag in command.flags:
            value = attached if equals else next(rest, None)
            if value is None or (value[:2] == "--" and _LIKE_A_FLAG.fullmatch(value)):
                raise InputError(f"--{flag} needs a value.")
            flags[flag] = value
            # `--moves 24/18 13/11` without quotes must not lose its second half.
            open_flag = flag if flag == "moves" else None
        elif open_flag and (_MOVE.fullmatch(word) or VERSUS.fullmatch(word)):
            flags[open_flag] += f" {word}"
        elif _LIKE_A_FLAG.fullmatch(word):
            raise InputError(
                f"There is no flag {word.partition('=')[0]}. `boardbot {name} --help` lists them."
            )
        elif option := _LIKE_AN_OPTION.match(word):
            raise InputError(f"Here {quote(word)} is written as a flag: --{option[1]}.")
        elif values and (missing := _missing_flag(values[0], word)) in command.flags:
            raise InputError(f"Put --{missing} before {quote(word)}.")
        else:
            values.append(word)
    if values and (twin := command.values.strip("[]").lower()) in flags:
        raise InputError(f"Give either {quote(values[0])} or --{twin}, not both.")
    if values and not command.values:
        raise InputError(f"`boardbot {name}` takes no arguments.")
    return Arguments(values, flags)


def _missing_flag(first: str, word: str) -> str:
    """The flag that a later value belongs to. After an ID, it would pass for a remark."""
    if "/" in word and all(map(_MOVE.fullmatch, word.split())):
        return "moves"
    if first.count(":") > 1 and re.fullmatch(r"[1-6]-?[1-6]", word):
        return "dice"
    return "output" if first.count(":") and word.lower().endswith((".png", ".txt")) else ""


def overview(commands: Mapping[str, Command]) -> str:
    """What `boardbot --help` prints."""
    parser = argparse.ArgumentParser(
        "boardbot",
        description="A Discord bot for board-game positions. Without a command it connects, or "
        "helps you to get a token.",
        epilog="Exit status: 0 done, 1 a failed grade or a fault, 2 bad input or settings.",
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    listed = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, command in commands.items():
        listed.add_parser(name, help=command.summary)
    return parser.format_help()


def usage(name: str, command: Command) -> str:
    """What `boardbot NAME --help` prints."""
    parser = argparse.ArgumentParser(
        usage=f"boardbot {name} {command.values} [options]",
        description=command.summary,
        epilog="A value of - reads standard input." if command.values else None,
    )
    for flag, description in command.flags.items():
        parser.add_argument(f"--{flag}", help=description)
    for flag, description in command.switches.items():
        parser.add_argument(f"--{flag}", action="store_true", help=description)
    return parser.format_help()
