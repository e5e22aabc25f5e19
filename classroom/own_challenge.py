"""A teacher's one-file challenge. It runs only in the sandbox, apart from students' code."""

import keyword
import re
from itertools import cycle
from typing import Any

from classroom import limits
from classroom.challenge import Challenge
from classroom.diagnosis import crash_hint, traceback_text
from classroom.results import Outcome
from classroom.sandbox import fresh_sandbox
from games.errors import InputError, quote

MAX_STATEMENT = 1200
MAX_CASES = 100
_EXAMPLES = 2


def load_own_challenge(source: str, seed: int) -> Challenge:
    """Run the file and its solution. The result has every case with its answer.

    Raises `InputError` if the file crashes, lacks a part or breaks a limit.
    """
    with fresh_sandbox(limits.SECONDS, seed) as sandbox:
        functions = _value(sandbox.load(source), source, "The challenge file")
        if not isinstance(functions, list) or "solution" not in functions:
            raise InputError("The challenge file needs a function named `solution`.")
        parts = _value(sandbox.describe(), source, "Reading `CASES` and `random_case`")
        fixed, hidden = _checked_cases(parts)
        answers = {}
        for case in (*fixed, *hidden):
            called = sandbox.call("solution", case)
            answers[repr(case)] = _value(called, source, f"`solution` for {quote(case)}")
    if all(answer is None for answer in answers.values()):
        raise InputError("`solution` returns nothing for every case. End it with `return`.")
    drawn = cycle(hidden)
    return Challenge(
        name=parts["NAME"],
        function=parts["FUNCTION"],
        parameters=parts["parameters"],
        statement=parts["STATEMENT"].strip(),
        solve=lambda *arguments: answers[repr(list(arguments))],
        examples=fixed[:_EXAMPLES],
        edge_cases=fixed[_EXAMPLES:],
        random_case=(lambda _: next(drawn)) if hidden else None,
    )


def _value(outcome: Outcome, source: str, what: str) -> Any:
    if crash := outcome.crash:
        trace = traceback_text(crash, source).replace("`", "'")
        hint = crash_hint(crash, source, limits.SECONDS)
        raise InputError(f"{what} failed. {hint}" + (f"\n```\n{trace}\n```" if trace else ""))
    return outcome.value


def _checked_cases(parts: Any) -> tuple[list[list[Any]], list[list[Any]]]:
    match parts:
        case {
            "NAME": str(name),
            "FUNCTION": str(function),
            "STATEMENT": str(statement),
            "CASES": [*fixed],
            "random": list(hidden),
            "parameters": list(parameters),
        }:
            pass
        case _:
            raise InputError(
                "The challenge file needs `NAME`, `FUNCTION` and `STATEMENT` as strings, and "
                "`CASES` as a list."
            )
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,31}", name):
        raise InputError("`NAME` must have 1 to 32 lower-case letters, digits and hyphens.")
    for word in (function, *parameters):
        if not (isinstance(word, str) and word.isidentifier()) or keyword.iskeyword(word):
            raise InputError(f"{quote(word)} is not a name that Python allows.")
    if len(" ".join([function, *parameters])) > 100:
        raise InputError("`FUNCTION` and its parameters are over 100 characters together.")
    if not 1 <= len(statement.strip()) <= MAX_STATEMENT or re.search(
        "[\0\ud800-\udfff]", statement
    ):
        raise InputError(f"`STATEMENT` must be text of 1 to {MAX_STATEMENT:,} characters.")
    if not 1 <= len(fixed) <= MAX_CASES:
        raise InputError(f"`CASES` must list from 1 to {MAX_CASES} cases.")
    for case in (*fixed, *hidden):
        if not isinstance(case, list | tuple) or len(case) != len(parameters):
            raise InputError(
                f"The case {quote(case)} must be a list of `solution`'s arguments: "
                f"`[{', '.join(parameters)}]`."
            )
    return [*map(list, fixed)], [*map(list, hidden)]
