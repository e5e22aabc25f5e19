"""Grades a program by what it prints. The expected output never enters the sandbox."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest

from classroom.diagnosis import crashed, wrong_text
from classroom.exercises.exercise import Pair, Program
from classroom.exercises.tolerance import with_forgiven_numbers
from classroom.results import (
    HIDDEN_FAILURE,
    STOPPED,
    Crash,
    Failure,
    Grade,
    Outcome,
    Verdict,
    Words,
)
from classroom.sandbox import fresh_sandbox

_SHOWN_OUTPUT = 1000


@dataclass(frozen=True, kw_only=True)
class TolerantProgram(Program):
    """A program's checks, with the tolerance for numbers that a teacher has assigned it with."""

    tolerance: float


def grade_program(program: Program, source: str) -> Grade:
    """Run a program once for each pair."""
    tolerance = program.tolerance if isinstance(program, TolerantProgram) else None
    results = [
        (pair, _failure(pair, outcome, source, program.seconds, tolerance))
        for pair, outcome in _run(program, source)
    ]
    passed = [pair for pair, failure in results if not failure]
    failures = (HIDDEN_FAILURE if p.is_hidden else failure for p, failure in results if failure)
    return Grade(
        len(passed),
        len(program.pairs),
        next(failures, None),
        hidden_passed=sum(pair.is_hidden for pair in passed),
        hidden_total=sum(pair.is_hidden for pair in program.pairs),
        verdicts=[Verdict(p.name, p in passed) for p in program.pairs if not p.is_hidden],
    )


def without_prompts(program: Program, solution: str) -> Program:
    """Remove the solution's prompts from outputs that were saved from its run."""
    bare = {}
    for pair, outcome in _run(program, solution):
        match outcome.value:
            case [str(output), str(prompted), _] if _lines(prompted) == _lines(pair.expected):
                bare[pair] = replace(pair, expected=output)
    return replace(program, pairs=[bare.get(pair, pair) for pair in program.pairs])


def _run(program: Program, source: str) -> Iterator[tuple[Pair, Outcome]]:
    """Run each pair in a fresh instance, the visible ones first, until a limit is hit."""
    seconds_left: float = program.seconds
    for pair in sorted(program.pairs, key=lambda pair: pair.is_hidden):
        with fresh_sandbox(seconds_left, helpers=program.helpers) as sandbox:
            outcome = sandbox.run_program(source, pair.typed)
            seconds_left = sandbox.seconds_left
        yield pair, outcome
        if sandbox.is_over:
            return


def _failure(
    pair: Pair, outcome: Outcome, source: str, seconds: int, tolerance: float | None
) -> Failure | None:
    match outcome.value:
        case [str(output), str(prompted), overrun]:
            expected = _lines(pair.expected)
            difference = _difference(expected, _lines(output), tolerance)
            if not (difference and _difference(expected, _lines(prompted), tolerance)):
                return None
            failure = (
                crashed(Crash.read(overrun), source, seconds, output[:_SHOWN_OUTPUT])
                if overrun
                else difference
            )
        case _:
            failure = crashed(outcome.crash or Crash(STOPPED), source, seconds, outcome.printed)
    if failure.label == "SyntaxError":  # no input is to blame
        return failure
    return replace(failure, test=pair.name, typed=pair.typed)


def _difference(expected: list[str], actual: list[str], tolerance: float | None) -> Failure | None:
    """Describe the first line that differs, if one does."""
    accepted: list[str] = []  # the expected lines so far, with the student's own right numbers
    for wanted, given in zip_longest(expected, actual):
        accepted.append(with_forgiven_numbers(wanted or "", given or "", tolerance))
        if wanted is None or accepted[-1] != given:
            break
    else:
        return None
    number = len(accepted)
    if not actual:
        label, hint = "no output", "Your program prints nothing. Use `print` to show the answer."
    elif given is None:
        label, hint = "too few lines", f"Your output is too short. Line {number} is missing."
    elif wanted is None:
        label, hint = (
            "too many lines",
            f"Your output is too long. It must end before line {number}.",
        )
    else:
        label, hint = wrong_text("\n".join(accepted), "\n".join(actual[:number]), "line")
    values = {f"Expected line {number}": _line(wanted), f"Your line {number}": _line(given)}
    printed = "\n".join(actual)[:_SHOWN_OUTPUT] if len(actual) > 1 else ""
    return Failure(label, hint, values=values, printed=printed)


def _line(line: str | None) -> str | Words:
    return Words("(no more lines)") if line is None else line or Words("(an empty line)")


def _lines(output: str) -> list[str]:
    """Split output into lines, without spaces at a line's end or newlines at the end."""
    text = output.rstrip()
    return [line.rstrip() for line in text.split("\n")] if text else []
