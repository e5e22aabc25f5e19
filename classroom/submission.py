"""What a student submits: Python, a notebook, or a JSON file of answers from another language."""

import re
from dataclasses import dataclass
from typing import Literal

from classroom import limits
from classroom.answers import read_answers
from classroom.notebook import is_exported, is_notebook, notebook_code, without_commands
from games.errors import InputError, quote
from games.typed import check_size, decode, plain_lines, unindented

Way = Literal["python", "json"]

_STARTS_AS_JSON = re.compile(r"\s*[\[{](?!\s*print\()")  # not [print(n) for n in dice]
_FENCED = re.compile(  # ```python print(1), or ```c++ at the end of a line
    r"``` (?: (?: python3? | py | json ) \b [ ]* | [\w+]{0,12} [ ]* (?= \n ) )?",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Submission:
    """The code or the JSON, as it is stored and graded."""

    way: Way
    text: str


def read_submission(content: bytes, file_name: str = "") -> Submission:
    """Read an attached file. Raises `InputError` if it is neither Python nor a list of answers."""
    return _submission(decode(content), file_name)


def read_typed_submission(text: str) -> Submission:
    """Read the text of a form. Raises as `read_submission` does."""
    return _submission(whole_text(text), "")


def whole_text(text: str) -> str:
    """Replace half emoji, which a client may send and JSON can contain."""
    return plain_lines(text.encode(errors="replace").decode())


def _submission(text: str, file_name: str) -> Submission:
    ending = file_name.lower().rpartition(".")[2]
    if ending == "ipynb" or is_notebook(text):
        text, ending = without_commands(_source(whole_text(notebook_code(text)))), "notebook"
    elif ending == "py" and is_exported(text):
        text = without_commands(_source(text))
    text = _unfenced(text)
    if "\0" in text or text.startswith("{\\rtf"):
        raise InputError("That is not a plain text file. Save your code as `.py` and send that.")
    if not text.strip():
        raise InputError("Your submission is empty.")
    if ending in ("m", "mlx", "js", "mjs", "java", "c", "cpp"):
        raise InputError(
            f"I cannot run {quote(file_name)}: send a `.py` file. For another language, get the "
            "cases with `/challenge inputs` and submit the answers as JSON."
        )
    if ending == "json" or (_STARTS_AS_JSON.match(text) and ending != "notebook"):
        check_size(len(text.encode()), limits.ANSWERS_FILE_BYTES)
        read_answers(text)
        return Submission("json", text)
    return Submission("python", _source(text))


def read_challenge_file(content: bytes, file_name: str) -> str:
    """Read a teacher's one-file challenge. Raises `InputError` if it is none, or is too long."""
    text = decode(content)
    if not text.strip():
        raise InputError(f"{quote(file_name, 60)} is empty.")
    if "\0" in text or "solution" not in text or "STATEMENT" not in text:
        raise InputError(
            f"{quote(file_name, 60)} is not a one-file challenge. That needs `STATEMENT` and a "
            "function named `solution`. For any other exercise, send a `.zip` of its whole folder."
        )
    return _source(text)


def _source(text: str) -> str:
    text = _unfenced(text)
    if len(text.encode()) > limits.SOURCE_BYTES:
        raise InputError(f"The code is too long: the limit is {limits.SOURCE_BYTES // 1000} KB.")
    # Chat windows and word processors indent with no-break spaces.
    return unindented(re.sub(r"(?m)^[ \xa0]+", lambda indent: " " * len(indent[0]), text))


def _unfenced(text: str) -> str:
    bare = text.strip()
    if opening := _FENCED.match(bare):
        code = bare[opening.end() :]
        return (code.rpartition("```")[0] or code).removeprefix("\n")
    return bare.strip("`") if bare.startswith("`") else text
