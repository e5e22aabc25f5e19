"""What went wrong, in words that a beginner understands."""

import math
from itertools import zip_longest
from typing import Any

from classroom import limits
from classroom.results import STACK_FULL, STOPPED, TIME_UP, TOO_LARGE, Crash, Outcome
from games.counting import counted
from games.errors import quote

_KINDS = {str: "a string", list: "a list", dict: "a dictionary", bool: "True or False"}
_LABELS = {"TooMuchOutput": "too much printing", "MemoryError": "memory limit"}
_HINTS = {
    STACK_FULL: "The calls nest too deeply: the limit is about 1,000, or half that where each goes "
    "through a built-in. A function that calls itself needs a case in which it returns at once, or "
    "else a loop.",
    TOO_LARGE: f"The answer is too large: the limit is {limits.ANSWER_CHARACTERS:,} characters.",
    STOPPED: "The code used something that is not here, such as files, the clock or the network.",
    "MemoryError": f"The code needs more than {limits.MEMORY_MB} MB of memory. Look for a list or "
    "a string that grows without end.",
    "TooMuchOutput": f"The code printed more than {limits.PRINTED_CHARACTERS:,} characters. Look "
    "for a `print` in a loop that never ends.",
    "SystemExit": "The code called `exit()`. Use `return` to hand back the answer.",
    "IndentationError": "Lines of one block must start in the same column.",
    "TabError": "Some lines are indented with tabs and some with spaces. Use spaces only.",
}


def crash_label(crash: Crash) -> str:
    """A short name that is safe to store and to count across a class."""
    known = crash.kind in (TIME_UP, TOO_LARGE, STOPPED)
    plain = crash.kind.isascii() and crash.kind.isidentifier() and len(crash.kind) < 30
    return _LABELS.get(crash.kind, crash.kind if known or plain else "exception")


def crash_hint(crash: Crash, source: str, seconds: int) -> str:
    """What to look for, or `""` if we have no advice. `seconds` is the challenge's time limit."""
    if crash.kind == TIME_UP:
        return f"The {seconds} seconds for all cases ran out. Look for a loop that never ends."
    if crash.kind == "SyntaxError" and set("‘’“”") & set(traceback_text(crash, source)):
        return "There are curly quotes (“ ” ‘ ’) in the code. Python needs straight ones: \" or '."
    if crash.kind == "TypeError" and "positional argument" in crash.text and not crash.frames:
        return "Your function must take exactly the arguments that the starter code has."
    return _HINTS.get(crash.kind, "")


def traceback_text(crash: Crash, source: str) -> str:
    """A short traceback that quotes lines of `source`, the student's code."""
    lines, shown = source.split("\n"), []
    for number, function in dict.fromkeys(crash.frames):
        shown.append(f"line {number}" + ("" if function == "<module>" else f", in {function[:40]}"))
        if 1 <= number <= len(lines):
            shown.append(f"    {lines[number - 1].strip()[:100]}")
    if crash.kind not in _LABELS:
        shown.append(crash.text[:400])
    return "\n".join(filter(None, shown))


def is_same(expected: Any, actual: Any) -> bool:
    """Equality, except that `True` is not 1 and that fractions may differ by rounding."""
    if isinstance(expected, list) and isinstance(actual, list):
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


def wrong_answer(expected: Any, actual: Any, outcome: Outcome) -> tuple[str, str]:
    """A label for the mistake, and a hint."""
    if actual in (None, "") and outcome.printed.strip():
        return "prints, no return", "Your function prints its answer. Use `return` instead."
    if actual is None:
        return "no return", "Your function returns nothing. End it with `return` and the answer."
    wanted, given = (_KINDS.get(type(value), "a number") for value in (expected, actual))
    if wanted != given:
        return "wrong type", f"The answer must be {wanted}, but yours is {given}."
    if isinstance(expected, str):
        return _wrong_text(expected, actual)
    if isinstance(expected, list):
        if len(expected) != len(actual):
            items = counted(len(expected), "item")
            return "wrong length", f"The answer has {items}, but yours has {len(actual):,}."
        index = list(map(is_same, expected, actual)).index(False)
        return "wrong answer", f"The first difference is at index {index}."
    return "wrong answer", ""


def first_difference(expected: str, actual: str) -> tuple[int, int]:
    """The row and the column, from 0, at which two different texts part."""
    same = next(i for i, (a, b) in enumerate(zip_longest(expected, actual)) if a != b)
    return expected.count("\n", 0, same), same - expected.rfind("\n", 0, same) - 1


def _wrong_text(expected: str, actual: str) -> tuple[str, str]:
    row, column = first_difference(expected, actual)

    def found(text: str) -> str:
        rest = text.split("\n", row)[-1][column:]
        return {"": "the end", "\n": "a newline", " ": "a space"}.get(rest[:1]) or quote(rest[0])

    where = (
        f"The first difference is in row {row + 1}, column {column + 1}: "
        f"expected {found(expected)}, got {found(actual)}."
    )
    if actual + "\n" == expected:
        return "last newline missing", f"{where} The last newline is missing."
    if actual.replace(" ", "") == expected.replace(" ", ""):
        return "wrong spaces", f"{where} Only the spaces differ."
    return "wrong answer", where
