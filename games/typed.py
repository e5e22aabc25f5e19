"""Text and numbers as people really type, paste and save them."""

import json
import math
import operator
import re
import textwrap
from collections.abc import Iterable
from typing import Any

from games.emoji import with_fields_restored
from games.errors import InputError, quote

MAX_TYPED = 6000  # the most that Discord lets into one option
MAX_BYTES = 2_000_000  # of a match, a position or a PDN file
_MAX_DIGITS = 9

LONG_DASHES = "\u2013\u2014\u2015"
_LOOK_ALIKES = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **dict.fromkeys([0xA0, 0x1680, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000, 0x09], " "),
    **dict.fromkeys([0x2010, 0x2011, 0x2012, 0x2212, 0xFE58, 0xFE63], "-"),
    **dict.fromkeys([0x0D, 0x85, 0x2028, 0x2029], "\n"),
    **dict.fromkeys([0x2018, 0x2019], "'"),
    **dict.fromkeys([0x201C, 0x201D, 0x201E], '"'),
    **dict.fromkeys([0xAD, *range(0x200B, 0x2010), *range(0x202A, 0x202F), 0xFEFF], ""),
    **dict.fromkeys(range(0x2060, 0x206A), ""),
    **dict.fromkeys([0xFE0E, 0xFE0F, 0x20E3], ""),  # they draw a digit or a sign as an emoji
    **dict.fromkeys([0x2044, 0x2215], "/"),
    0x3001: ",",
    0xD7: "x",
    0x2026: "...",
}
_PLAIN_DASHES = dict.fromkeys(map(ord, LONG_DASHES), "-")
_CODE_PAGES = {
    **dict.fromkeys(["cs", "hr", "hu", "pl", "ro"], "cp1250"),
    **dict.fromkeys(["bg", "ru", "uk"], "cp1251"),
    "el": "cp1253",
    "tr": "cp1254",
    "lt": "cp1257",
    "vi": "cp1258",
    "th": "cp874",
    "ja": "cp932",
    "ko": "cp949",
    "zh-CN": "gbk",
    "zh-TW": "cp950",
}
_UTF8_MARKS = re.compile(rb"\A(?:\xef\xbb\xbf)+")  # some editors add one at every save
_FENCE = re.compile(
    r"""                                   # ``` or ```python
    ``` (?: [A-Za-z]{1,12} [ ]* \n | (?: text | txt | matlab | python | py | json ) \  )?
    """,
    re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(?=[:*_|~])")  # typed to keep Discord from changing what follows
_ASSIGNMENT = re.compile(r"\A[A-Za-z_]\w{0,30} *= *")
_PUNCTUATION = re.compile(r"(?:np\.)?array\(|\.\.\.|[\[\](){},;\"']")
_WHOLE_NUMBER = re.compile(r"([+-]?\d+)(?:\.0*)?")


def check_size(size: int, limit: int) -> None:
    """Check a file's size against a limit, both in bytes. Raises `InputError` if it is over."""
    if size > limit:
        raise InputError(f"That file is too large: the limit is {limit // 1000:,} KB.")


def decode(content: bytes, locale: str = "") -> str:
    """Read a text file in whichever encoding and line endings its editor chose.

    One that is not Unicode is read as Windows saves it for `locale`, such as `ru` or `zh-CN`.
    """
    # Latin-1 takes any bytes, so an odd name costs no moves.
    return decode_as(content, code_page(locale), "latin_1")


def decode_as(content: bytes, *code_pages: str) -> str:
    """Read UTF-8 or UTF-16, or else one of `code_pages`. Gives no text if none of them fits."""
    from charset_normalizer import from_bytes  # a typed position must not wait for it

    content = _UTF8_MARKS.sub(b"", content)
    readings = from_bytes(
        content,
        cp_isolation=[json.detect_encoding(content), *code_pages],
        # The first that fits counts. Judged by its looks, short UTF-8 can lose to another reading.
        steps=1,
        chunk_size=0,
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    return plain_lines(str(readings.best() or ""))


def code_page(locale: str) -> str:
    """Return the encoding in which Windows saves text for one of Discord's locales."""
    return _CODE_PAGES.get(locale, "cp1252")


def plain_lines(text: str) -> str:
    """Make every line ending a line feed, and remove an editor's marks at the start and the end."""
    return re.sub(r"\r\r?\n?", "\n", text.lstrip("\ufeff")).rstrip("\x1a")


def unindented(code: str) -> str:
    """Move code that was copied from within a block back to the margin."""
    # dedent also empties lines of spaces, which may be part of a string.
    return code if re.search(r"(?m)^\S", code) else textwrap.dedent(code)


def plain(text: str, *, keep_long_dashes: bool = False) -> str:
    """Replace the look-alike characters that phones and word processors put in."""
    text = text.replace("\r\n", "\n").translate(_LOOK_ALIKES)
    return text if keep_long_dashes else text.translate(_PLAIN_DASHES)


def tidy(text: str, *, keep_long_dashes: bool = False, limit: int = MAX_TYPED) -> str:
    """Clean an option's text: plain characters, no backticks, and no emoji in an ID.

    Raises `InputError` if it is longer than `limit`.
    """
    if len(text) > limit:
        raise InputError(f"That is too long: the limit is {limit:,} characters.")
    text = with_fields_restored(_ESCAPE.sub("", plain(text, keep_long_dashes=keep_long_dashes)))
    return _FENCE.sub(" ", text).replace("`", " ").strip()


def without_assignment(text: str) -> str:
    """Drop the `Board =` in front of numbers pasted from a program."""
    return _ASSIGNMENT.sub("", text)


def read_number(word: str, name: str) -> int:
    """Read one whole number. Raises `InputError`, in a sentence that starts with `name`."""
    match = _WHOLE_NUMBER.fullmatch(word)
    if not match:
        raise InputError(f"{name}, {quote(word)}, is not a whole number.")
    if len(match[1].lstrip("+-")) > _MAX_DIGITS:
        raise InputError(f"{name}, {quote(word, 12)}, is far too large.")
    return int(match[1])


def read_numbers(text: str) -> list[int]:
    """Read whole numbers, however they are separated and bracketed.

    Raises `InputError` for an entry that is none.
    """
    words = _PUNCTUATION.sub(" ", without_assignment(tidy(text))).split()
    return [read_number(word, f"Entry {place}") for place, word in enumerate(words, 1)]


def whole_number(value: Any, name: str) -> int:
    """Check a value that a program passed. NumPy's integers count, and booleans do not.

    Raises `InputError`, in a sentence that starts with `name`.
    """
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise InputError(f"{name}, {quote(value)}, is not a whole number.")
    return operator.index(value)


def whole_numbers(values: Iterable[int], count: int, name: str) -> tuple[int, ...]:
    """Check that a program passed exactly `count` whole numbers for the thing called `name`.

    Raises `InputError` if it did not.
    """
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise InputError(f"{name} is a list of {count} numbers.")
    entries = list(values)
    if len(entries) != count:
        raise InputError(f"{name} needs {count} numbers, but this has {len(entries)}.")
    return tuple(whole_number(entry, f"Entry {place}") for place, entry in enumerate(entries, 1))


VERSUS = re.compile(
    r"""                                            # 24/20 13/10 vs 24/21 13/9
    (?: (?<! [a-z] ) (?: versus | v/s | vs | or ) | (?<= \s ) v ) (?! [a-z] ) \.?
    """,
    re.VERBOSE | re.IGNORECASE,
)


def split_versus(moves: str | None) -> tuple[str | None, str | None]:
    """Split moves at a `vs`. Raises `InputError` unless each side of it has a move."""
    parts = VERSUS.split(moves or "")
    if len(parts) == 1:
        return moves, None
    if len(parts) > 2:
        raise InputError("I compare two moves at a time, so write `vs` only once.")
    first, second = (part.strip(" ,;?\n") for part in parts)
    if not (first.strip() and second.strip()):
        raise InputError("Write a move on each side of `vs`.")
    return first, second
