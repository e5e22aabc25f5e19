"""Values in from the command line, and replies out to the screen or a file."""

import locale
import sys
from contextlib import nullcontext
from pathlib import Path

from bot.core.replies import Reply
from bot.core.styles import Style, read_style
from bot.terminal.arguments import Arguments
from games.errors import InputError
from games.typed import MAX_TYPED, check_size, decode, read_number, tidy

DRAWING_FLAGS = {
    "style": "classic (the default), compact for phones, or picture",
    "output": "save a picture to this file, or text to a .txt file",
}


def text_value(arguments: Arguments) -> str | None:
    """The values as one text, or standard input for `-`. Raises `InputError` if it is empty."""
    if not arguments.values:
        return None
    is_piped = list(arguments.values) == ["-"]
    text = decode(read_file("-", 8 * MAX_TYPED)) if is_piped else " ".join(arguments.values)
    if not text.strip():  # a script's earlier step has failed, and the default would hide that
        raise InputError(f"{'Standard input' if is_piped else 'The value'} is empty.")
    return text


def read_file(path: str, limit: int) -> bytes:
    """`-` is standard input. Raises `InputError` if it cannot be read, or is over `limit` bytes."""
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"Could not read {path}: {error.strerror}.") from error
    check_size(len(content), limit)
    return content


def read_game_file(path: str) -> bytes:
    """A match or a position, with any text in UTF-8. Raises as `read_file` and `in_unicode` do."""
    from games.backgammon.files.opening import MAX_FILE, in_unicode  # slow to load

    return in_unicode(read_file(path, MAX_FILE), locale.getencoding())


def number(text: str | None, name: str) -> int | None:
    """A flag's whole number, if it was given. Raises `InputError` as `read_number` does."""
    return None if text is None else read_number(tidy(text), name)


def style(arguments: Arguments) -> Style:
    """From `--style`, or else from the ending of `--output`. Raises `InputError` if it is wrong."""
    output = arguments.flags.get("output", ".txt")
    implied = "classic" if output.lower().endswith(".txt") else "picture"
    return read_style(arguments.flags.get("style", implied))


def print_reply(reply: Reply, output: str | None = None) -> int:
    """Print a reply. Its picture or its text is saved to `output`, if there is one.

    Gives exit status 0. Raises `InputError` if `output` is missing, unfit or cannot be written.
    """
    pictures = [file.content for file in reply.files if file.is_picture]
    texts = [file.content.decode() for file in reply.files if not file.is_picture]
    has_text_board = bool(texts) or reply.text.startswith("```")
    if not output:
        if pictures and not has_text_board:
            raise InputError("A picture needs a file to go to: add --output board.png.")
        print("\n".join([reply.text, *texts]).removesuffix("\n"))
        return 0
    if output.lower().endswith(".png") and not pictures:
        raise InputError(f"This reply is text, so it cannot go into {output}.")
    as_text = not pictures or (output.lower().endswith(".txt") and has_text_board)
    try:
        Path(output).write_bytes(
            ("".join(texts) or reply.text).encode() if as_text else pictures[0]
        )
    except OSError as error:
        raise InputError(f"Could not write {output}: {error.strerror}.") from error
    print(reply.text)
    return 0
