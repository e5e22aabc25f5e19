"""What went wrong, in words that a beginner understands."""

import math
import re
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from classroom import limits
from classroom.results import STACK_FULL, STOPPED, TIME_UP, TOO_LARGE, Crash, Failure
from games.counts import counted
from games.errors import quote

_KINDS: dict[type, str] = {
    str: "a string",
    list: "a list",
    tuple: "a tuple",
    set: "a set",
    frozenset: "a set",
    dict: "a dictionary",
    bool: "True or False",
    type(None): "None",
}
_LABELS = {
    "TooMuchOutput": "too much printing",
    "TooMuchWaiting": TIME_UP,
    "MemoryError": "memory limit",
}
_HINTS = {
    STACK_FULL: "Too many calls are inside other calls. The limit is about 1,000, or 500 if they "
    "go through a built-in function. A function that calls itself needs a case in which it stops. "
    "You can also use a loop.",
    TOO_LARGE: f"The answer is too large: the limit is {limits.ANSWER_CHARACTERS:,} characters, "
    "20 levels of nesting, and 4,300 digits in a number.",
    STOPPED: "The code used something that is not available here, such as the network.",
    "MemoryError": f"The code needs more than {limits.MEMORY_MB} MB of memory. Look for a list or "
    "a string that grows without end.",
    "TooMuchOutput": f"The code printed more than {limits.PRINTED_CHARACTERS:,} characters. Look "
    "for a `print` in a loop that never ends.",
    "TooMuchWaiting": f"The code waits for more than {limits.WAITING_SECONDS} seconds. Look for a "
    "long `sleep`, or an `await` that never ends.",
    "ModuleNotFoundError": "You can import Python's standard modules, and files that the challenge "
    "gives you. Other libraries are not available.",
    "SystemExit": "The code called `exit()`. Use `return` to give the answer.",
    "IndentationError": "Lines of one block must start in the same column.",
    "TabError": "Some lines are indented with tabs and some with spaces. Use spaces only.",
    "EOFError": "The program called `input()` too many times. No line of input was left.",
}
_CAPITALISED = re.compile(  # a phone's keyboard starts a line like this: Return board
    r"^\s*(Def|Return|If|Elif|Else|For|While|Import|From|Class|Print|Try|Except|Raise|Pass)\b",
    re.MULTILINE,
)
_OTHER_LANGUAGE = re.compile(
    r"""
    ^ \s* (?: function \s+ [\w\[]                 # function board(size) {
    | (?: const | let | var ) \s+ \w+ \s* =       # const rows = []
    | console\.log \( | public \s+ (?: static | class ) \b )
    """,
    re.VERBOSE | re.MULTILINE,
)


def _label(crash: Crash) -> str:
    """Name a crash in a few words that are safe to store and to count across a class."""
    known = crash.kind in (TIME_UP, TOO_LARGE, STOPPED)
    plain = crash.kind.isascii() and crash.kind.isidentifier() and len(crash.kind) < 30
    return _LABELS.get(crash.kind, crash.kind if known or plain else "exception")


def crashed(crash: Crash, source: str, seconds: int, printed: str = "") -> Failure:
    """Turn a crash in `source` into feedback. `seconds` is the challenge's time limit."""
    hint, trace = crash_hint(crash, source, seconds), traceback_text(crash, source)
    return Failure(_label(crash), hint, trace=trace, printed=printed)


def not_loaded(crash: Crash, source: str, seconds: int, printed: str = "") -> Failure:
    """Write the feedback for a file that crashed before any of its functions was called."""
    failure = crashed(crash, source, seconds, printed)
    kind, frames = crash.kind, crash.frames
    is_explained = failure.hint and kind != "SystemExit"
    if frames and not is_explained and kind not in ("SyntaxError", "ModuleNotFoundError"):
        hint = (
            f"Line {frames[0][0]} runs as soon as your file is loaded, and it stops your program. "
            "If that line only tests your code, remove it. Or put it under `if __name__ == "
            '"__main__":`.'
        )
        return replace(failure, hint=hint)
    return failure


def crash_hint(crash: Crash, source: str, seconds: int) -> str:
    """Say what to look for, or give `""`. `seconds` is the challenge's time limit."""
    if crash.kind == TIME_UP:
        return (
            f"Your code took more than {seconds} seconds for all cases together. Look for a loop "
            "that never ends."
        )
    if crash.kind in ("SyntaxError", "IndentationError", "NameError") and (
        hint := _typing_hint(crash, source)
    ):
        return hint
    if crash.kind == "TypeError" and "positional argument" in crash.text and not crash.frames:
        return "Your function must take exactly the arguments that the starter code has."
    return _HINTS.get(crash.kind, "")


def _typing_hint(crash: Crash, source: str) -> str:
    lines = source.split("\n")
    line = "".join(lines[number - 1] for number, _ in crash.frames[-1:] if 0 < number <= len(lines))
    if (word := _CAPITALISED.match(line)) and (crash.kind != "NameError" or word[1] in crash.text):
        return f"Python's own words are in lower case: write `{word[1].lower()}`, not `{word[1]}`."
    if crash.kind != "NameError" and _OTHER_LANGUAGE.search(source):
        return (
            "This looks like another language, and I run only Python. Where a challenge asks for "
            "one function, `/challenge inputs` lets you write it in MATLAB or JavaScript."
        )
    if crash.kind == "NameError":
        return ""
    if line.lstrip().startswith((">>>", "... ")):
        return "`>>>` and `...` are the prompts of Python's shell. Remove them, and its output too."
    if "U+00A0" in crash.text:
        return "That line has a no-break space, probably from copying. Type its spaces again."
    if set("‘’“”") & set(line):
        return "There are curly quotes (“ ” ‘ ’) in the code. Python needs straight ones: \" or '."
    return _stand_in_hint("", line) if "invalid character" in crash.text else ""


def _stand_in_hint(expected: str, actual: str) -> str:
    for sign, meant in (("·", "a space"), ("↵", "a newline")):
        if sign in actual and sign not in expected:
            return f"In my messages, {sign} only shows {meant}. Write {meant} instead."
    return ""


def traceback_text(crash: Crash, source: str) -> str:
    """Write a short traceback that quotes lines of `source`, the student's code."""
    lines, shown = source.split("\n"), []
    for number, function in dict.fromkeys(crash.frames):
        shown.append(f"line {number}" + ("" if function == "<module>" else f", in {function[:40]}"))
        if 1 <= number <= len(lines):
            shown.append(f"    {lines[number - 1].strip()[:100]}")
    if crash.kind not in _LABELS:
        shown.append(crash.text[:600])
    return "\n".join(filter(None, shown))


def is_same(expected: Any, actual: Any) -> bool:
    """Compare two answers. `True` is not 1, a tuple counts as a list, and rounding is allowed."""
    if isinstance(expected, list | tuple) and isinstance(actual, list | tuple):
        return len(expected) == len(actual) and all(map(is_same, expected, actual))
    if isinstance(expected, dict) and isinstance(actual, dict):
        return expected.keys() == actual.keys() and all(
            is_same(expected[k], actual[k]) for k in expected
        )
    if {type(expected), type(actual)} in ({float}, {float, int}) and max(
        abs(expected), abs(actual)
    ) < 1e300:
        if isinstance(expected, int):  # a large whole number is not "nearly" n + 0.5
            return bool(abs(expected - actual) < 1e-9)
        return math.isclose(expected, actual, abs_tol=1e-12)
    return isinstance(expected, bool) == isinstance(actual, bool) and bool(expected == actual)


def wrong_answer(expected: Any, actual: Any, printed: str) -> tuple[str, str]:
    """Give a label for the mistake, and a hint."""
    if actual in (None, "") and expected is not None and printed.strip():
        return "prints, no return", "Your function prints its answer. Use `return` instead."
    if actual is None:
        return "no return", "Your function returns nothing. End it with `return` and the answer."
    wanted, given = (_KINDS.get(type(value), "a number") for value in (expected, actual))
    both_sequences = isinstance(expected, list | tuple) and isinstance(actual, list | tuple)
    if wanted != given and (not both_sequences or is_same(expected, actual)):
        return "wrong type", f"The answer must be {wanted}, but yours is {given}."
    if isinstance(expected, str) and expected != actual:
        return wrong_text(expected, actual)
    if both_sequences and len(expected) != len(actual):
        items = counted(len(expected), "item")
        return "wrong length", f"The right answer has {items}, but yours has {len(actual):,}."
    if both_sequences and not is_same(expected, actual):
        index = list(map(is_same, expected, actual)).index(False)
        return "wrong answer", f"The first difference is at index {index}."
    return "wrong answer", ""


def first_difference(expected: str, actual: str) -> tuple[int, int]:
    """Find the row and the column, from 0, at which two texts first differ."""
    same = next(i for i, (a, b) in enumerate(zip_longest(expected, actual)) if a != b)
    return expected.count("\n", 0, same), same - expected.rfind("\n", 0, same) - 1


def wrong_text(expected: str, actual: str, noun: str = "row") -> tuple[str, str]:
    """Give a label and a hint for two different texts. `noun` is what their lines are called."""
    row, column = first_difference(expected, actual)

    def found(text: str) -> str:
        rest = text.split("\n", row)[-1][column:]
        names = {"": "the end", "\n": "a newline", " ": "a space", "`": "a backtick"}
        return names.get(rest[:1]) or quote(rest[0] if rest[0].isprintable() else ascii(rest[0]))

    where = (
        f"The first difference is in {noun} {row + 1}, column {column + 1}: I expected "
        f"{found(expected)}, but found {found(actual)}."
    )
    if hint := _stand_in_hint(expected, actual):
        return "wrong spaces", f"{where} {hint}"
    if actual + "\n" == expected:
        return "last newline missing", f"{where} The last newline is missing."
    if actual.replace(" ", "") == expected.replace(" ", ""):
        return "wrong spaces", f"{where} Only the spaces differ."
    return "wrong answer", where
