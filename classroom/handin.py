"""What a student hands in: Python, or a JSON file of answers from another language."""

import json
import re
import textwrap
from dataclasses import dataclass
from typing import Any, Literal

from classroom import limits
from games.errors import InputError, quote
from games.typed import decode, plain_lines

Way = Literal["python", "json"]

_FENCED = re.compile(r"```(?:(?:python3?|py|json)\b[ ]*|[\w+]{0,12}[ ]*(?=\n))?", re.IGNORECASE)


@dataclass(frozen=True)
class HandIn:
    """The code or the JSON, as it is stored and graded."""

    way: Way
    text: str


def read_hand_in(content: bytes, file_name: str = "") -> HandIn:
    """An attached file. Raises `InputError` if it is neither Python nor a list of answers."""
    return _hand_in(decode(content), file_name)


def read_typed_hand_in(text: str) -> HandIn:
    """What was typed into a form, which needs no decoding. Raises as `read_hand_in` does."""
    whole_characters = text.encode(errors="replace").decode()  # a client may send half an emoji
    return _hand_in(plain_lines(whole_characters), "")


def _hand_in(text: str, file_name: str) -> HandIn:
    text = _unfenced(text)
    if "\0" in text or text.startswith("{\\rtf"):
        raise InputError("That is not a plain text file. Save your code as `.py` and send that.")
    if not text.strip():
        raise InputError("There is nothing in what you handed in.")
    ending = file_name.lower().rpartition(".")[2]
    if ending in ("m", "js", "java", "c", "cpp", "ipynb"):
        raise InputError(
            f"I cannot run {quote(file_name)}: send a `.py` file. For another language, get the "
            "cases with `/challenge inputs` and hand in the answers as JSON."
        )
    if ending == "json" or text.lstrip()[0] in "[{":
        read_answers(text)
        return HandIn("json", text)
    return HandIn("python", _source(text))


def read_source(content: bytes) -> str:
    """A Python file's code, out of any code block. Raises `InputError` if it is too long."""
    return _source(decode(content))


def _source(text: str) -> str:
    text = _unfenced(text)
    if len(text.encode()) > limits.SOURCE_BYTES:
        raise InputError(f"The code is too long: the limit is {limits.SOURCE_BYTES // 1000} KB.")
    # Chat windows and word processors indent with no-break spaces.
    text = re.sub(r"(?m)^[ \xa0]+", lambda indent: " " * len(indent[0]), text)
    # dedent also empties lines of spaces, which may be part of a string.
    return text if re.search(r"(?m)^\S", text) else textwrap.dedent(text)


def read_answers(text: str) -> list[Any]:
    """The list in `{"answers": [...]}`, or a bare list. Raises `InputError` for anything else."""
    try:
        answers = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"The JSON is broken in line {error.lineno}, column {error.colno}: {error.msg}."
        ) from None
    except (ValueError, RecursionError):
        raise InputError("The JSON has a number that is too long, or nests too deeply.") from None
    if isinstance(answers, dict):
        answers = answers.get("answers")
    if not isinstance(answers, list) or not is_shallow(answers):
        raise InputError('The JSON must be `{"answers": [...]}`, with one answer for each case.')
    return answers


def is_shallow(value: Any, depth: int = 20) -> bool:
    """Deeply nested answers would overflow the host's stack when compared or shown."""
    if isinstance(value, dict):
        value = list(value.values())
    if not isinstance(value, list):
        return True
    return depth > 0 and all(is_shallow(item, depth - 1) for item in value)


def _unfenced(text: str) -> str:
    bare = text.strip()
    if opening := _FENCED.match(bare):
        code = bare[opening.end() :]
        return (code.rpartition("```")[0] or code).removeprefix("\n")
    return bare.strip("`") if bare.startswith("`") else text
