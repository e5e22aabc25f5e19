"""The terminal's input and output: arguments, files and printed replies."""

import argparse
import locale
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from bot.core.replies import Reply
from bot.core.styles import Style, read_style
from games.backgammon.notation import POINT_TO_POINT
from games.backgammon.reader import first_id
from games.backgammon.sequence import is_cube_word
from games.errors import InputError, quote
from games.typed import MAX_TYPED, VERSUS, check_size, decode, read_number, tidy
from games.unsupported import is_screenshot

if TYPE_CHECKING:  # a typed position must not wait for it
    from games.backgammon.files.saved import SavedPosition

IMAGE_FLAGS = {
    "turn": "for a screenshot: white or red, whoever is on roll or has doubled",
    "cube": "for a screenshot: 1, or the value and the owner, such as '2 red'",
    "score": "for a screenshot: money, or White's score first, such as '4-2 to 7'",
}
IMAGE_SWITCHES = {
    "swap": "for a screenshot: the other side bears off at the bottom",
    "mirror": "for a screenshot: the home boards are in the other half",
}
_MOVE = re.compile(
    r"""
    (?! 8x8 $ | 10x10 $ )
    (?: (\d+|bar) [/x:-] (\d+|off)? ( [/x:*(-] [\d/x:*()-]* )?      # 24/18*, bar/22 or 15x22
    | [a-h][1-8] ( [x:-]? [a-h][1-8] )+                             # c3-d4
    | \w{1,3} ( \ to\  \w{1,4} \*? )+                               # 8 to 5, from `_joined`
    ) [;,]?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_POINT = re.compile(r"(?i)(?:[a-h]?\d\d?\*?|bar|off)[;,]?")
_AMONG_MOVES = re.compile(
    r"(?i)(?:no|and|then|from|twice|white|red|to|play)[;,]?|[1-6]-?[1-6](?::| to play)"
)
_ROLL = re.compile(r"[1-6]-?[1-6](?::|$)")
_LIKE_A_FLAG = re.compile(
    r"""                              # -o, --mvoes=8/5 or —style, but too short for an XGID
    [-–—]{1,3} (?! [^=]*-- ) [a-z] [\w.-]{0,17} (?: =.* )?
    | --[a-z]{3,12} : .*              # --moves:8/5
    | -{1,2}[a-z]{1,12} [\d\ /] .*     # -m8/5, or a flag quoted together with its value
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_LIKE_AN_OPTION = re.compile(  # as it is typed in Discord
    r"(moves|dice|style|output|position(?=:\d\d?\b))[:=]"
)
_FILE_NAME = re.compile(
    r"""                                    # a.xgp or C:\a.xgp, but no text with an ID or a link
    (?: [a-z]: )? [^:=\n]* \. (?: xgp? | sgf | txt | mat | pdn | bgf | png | jpe?g | webp )
    """,
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Arguments:
    """A command's values and flags. A switch that was given is among the flags, with no text."""

    values: Sequence[str]
    flags: Mapping[str, str]


@dataclass(frozen=True)
class Command:
    """A subcommand of `boardbot`. `run` returns the exit status."""

    summary: str
    run: Callable[[Arguments], int]
    values: str = ""
    """The values as the usage line shows them, if the command takes any."""
    flags: Mapping[str, str] = field(default_factory=dict)
    """The help for each flag, by name."""
    switches: Mapping[str, str] = field(default_factory=dict)
    """The help for each flag that takes no value."""


def split(name: str, command: Command, words: Sequence[str]) -> Arguments:
    """Sort a command's words. argparse would take `-2,0,0` or a bare XGID for a flag.

    Raises `InputError` for a word that has no place.
    """
    values: list[str] = []
    flags: dict[str, str] = {}
    open_flag, follows_values = None, False
    rest = iter(_joined(words))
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
            open_flag, follows_values = flag if flag == "moves" else None, bool(values)
        elif open_flag and _goes_on_with_moves(flags[open_flag], word):
            flags[open_flag] += f" {word}"
        elif _LIKE_A_FLAG.fullmatch(word):
            raise InputError(
                f"There is no flag {word.partition('=')[0]}. See `boardbot {name} --help`."
            )
        elif option := _LIKE_AN_OPTION.match(word):
            raise InputError(f"In the terminal, write {quote(word)} with the flag --{option[1]}.")
        elif values and (missing := _missing_flag(values, word)) in command.flags:
            raise InputError(f"Put --{missing} before {quote(word)}.")
        elif open_flag and follows_values:  # or it would change the position
            flags[open_flag] += f" {word}"
        else:
            values.append(word)
    if values and (twin := command.values.strip("[]").lower()) in flags:
        raise InputError(f"Give either {quote(values[0])} or --{twin}, not both.")
    if values and not command.values:
        raise InputError(f"`boardbot {name}` takes no arguments.")
    return Arguments(values, flags)


def _joined(words: Sequence[str]) -> list[str]:
    """Make one word of a move like `8 to 5` that came without quotes, and of `62 to play`."""
    joined: list[str] = []
    for word in words:
        joined.append(word)
        is_end = _POINT.fullmatch(word) or word.lower() == "play"
        is_after_to = len(joined) > 2 and joined[-2].lower() == "to"
        if is_end and is_after_to and re.search(r"(?i)(?:\d\*?|bar)$", joined[-3]):
            joined[-3:] = [" ".join(joined[-3:])]
    return joined


def _goes_on_with_moves(moves: str, word: str) -> bool:
    if moves.lower().endswith("to play") and _ROLL.fullmatch(word):
        return True
    patterns = (_MOVE, _AMONG_MOVES, VERSUS)
    return any(pattern.fullmatch(word) for pattern in patterns) or is_cube_word(word)


def _missing_flag(values: Sequence[str], word: str) -> str:
    """Name the flag that a later value belongs to. After an ID it would look like a comment."""
    first = values[0]
    is_move = "/" in word and all(map(_MOVE.fullmatch, word.split()))
    if is_move or POINT_TO_POINT.match(word):
        is_position = any(map(_ROLL.match, values)) and not first_id(" ".join(values))
        return "" if is_position else "moves"  # `31: 8/5 6/5` is a position too
    if first.count(":") > 1 and re.fullmatch(r"[1-6]-?[1-6]", word):
        return "" if values[-1].lower() == "play" else "dice"
    return "output" if first.count(":") and word.lower().endswith((".png", ".txt")) else ""


def overview(commands: Mapping[str, Command]) -> str:
    """Write the text of `boardbot --help`."""
    parser = argparse.ArgumentParser(
        "boardbot",
        description="A Discord bot for board-game positions. Without a command, it starts the bot, "
        "or helps you to get a token.",
        epilog="The exit status is 0 for success, 1 for a failed grade or an internal error, and 2 "
        "for wrong input or settings.",
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    listed = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, command in commands.items():
        listed.add_parser(name, help=command.summary)
    return parser.format_help()


def usage(name: str, command: Command) -> str:
    """Write the text of `boardbot NAME --help`."""
    parser = argparse.ArgumentParser(
        usage=f"boardbot {name} {command.values} [options]",
        description=command.summary,
        epilog="Give - as the value to read standard input." if command.values else None,
    )
    for flag, description in command.flags.items():
        parser.add_argument(f"--{flag}", help=description)
    for flag, description in command.switches.items():
        parser.add_argument(f"--{flag}", action="store_true", help=description)
    return parser.format_help()


def text_value(arguments: Arguments) -> str | None:
    """Join the values, or read standard input for `-`. Raises `InputError` if that is empty."""
    if not arguments.values:
        return None
    is_piped = list(arguments.values) == ["-"]
    text = decode(read_file("-", 8 * MAX_TYPED)) if is_piped else " ".join(arguments.values)
    if not text.strip():  # a script's earlier step has failed, and the default would hide that
        raise InputError(f"{'Standard input' if is_piped else 'The value'} is empty.")
    return text


def read_file(path: str, limit: int) -> bytes:
    """Read a file, or standard input for `-`. Raises `InputError`, also over `limit` bytes."""
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"Could not read {path}: {error.strerror}.") from error
    check_size(len(content), limit)
    return content


def read_game_file(path: str) -> bytes:
    """Read a match or a position, with any text as UTF-8. Raises `InputError` if that fails."""
    from games.backgammon.files.detection import MAX_FILE, in_unicode  # slow to load

    return in_unicode(read_file(path, MAX_FILE), locale.getencoding())


def given_position(arguments: Arguments) -> "SavedPosition | bytes | str | None":
    """Return the typed position, the one in a file, or a screenshot's bytes.

    Raises `InputError` if a file has none.
    """
    flags = arguments.flags
    value = " ".join(arguments.values) or flags.get("position", "")
    is_file = value == "-" or _FILE_NAME.fullmatch(value)
    if "file" in flags and value:
        raise InputError("Give either a position or --file, not both.")
    if "file" not in flags and not is_file:
        _check_no_image_flags(flags)
        return text_value(arguments) or flags.get("position")
    return _position_in(flags.get("file", value), flags)


def _check_no_image_flags(flags: Mapping[str, str]) -> None:
    for flag in IMAGE_FLAGS | IMAGE_SWITCHES:
        if flag in flags:
            raise InputError(f"--{flag} is only for a screenshot.")


def _position_in(path: str, flags: Mapping[str, str]) -> "SavedPosition | bytes | str":
    from games.backgammon.files.detection import MAX_FILE, in_unicode  # slow to load
    from games.records import NOT_A_POSITION, Format, checkers_position, identify

    if is_screenshot(content := read_file(path, MAX_FILE)):
        return content
    _check_no_image_flags(flags)
    if not (content := in_unicode(content, locale.getencoding())).strip():
        raise InputError(f"{'Standard input' if path == '-' else path} is empty.")
    if not isinstance(found := identify(content), Format):
        return found
    if found is Format.PDN and (text := checkers_position(content)):
        return text
    raise InputError(f"{NOT_A_POSITION[found]} Try: boardbot replay {path}")


def number(text: str | None, name: str) -> int | None:
    """Read a flag's whole number, if it was given. Raises `InputError` if it is not one."""
    return None if text is None else read_number(tidy(text), name)


def style(arguments: Arguments) -> Style:
    """Read `--style`, or infer it from `--output`. Raises `InputError` for an unknown style."""
    output = arguments.flags.get("output", ".txt")
    implied = "classic" if output.lower().endswith(".txt") else "picture"
    return read_style(arguments.flags.get("style", implied))


def print_reply(reply: Reply, output: str | None = None) -> int:
    """Print a reply, and save its picture or its text to any `output`.

    Returns exit status 0. Raises `InputError` if `output` is missing, has the wrong ending, or
    cannot be written.
    """
    pictures = [file.content for file in reply.files if file.is_picture]
    texts = [file.content.decode() for file in reply.files if not file.is_picture]
    has_text_board = bool(texts) or reply.text.startswith("```")
    if not output:
        if pictures and not has_text_board:
            raise InputError("A picture must be saved to a file. Add --output board.png.")
        print("\n".join([reply.text, *texts]).removesuffix("\n"))
        return 0
    if output.lower().endswith(".png") and not pictures:
        raise InputError(f"This reply is text, so it cannot be saved as {output}. Use a .txt file.")
    as_text = not pictures or (output.lower().endswith(".txt") and has_text_board)
    try:
        Path(output).write_bytes(
            ("".join(texts) or reply.text).encode() if as_text else pictures[0]
        )
    except OSError as error:
        raise InputError(f"Could not write {output}: {error.strerror}.") from error
    print(reply.text)
    return 0
