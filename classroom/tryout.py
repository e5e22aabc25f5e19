"""Runs a student's code on their own input or call. No test is in that sandbox."""

import re
from dataclasses import dataclass, replace
from textwrap import dedent

from classroom.diagnosis import crashed
from classroom.exercises.exercise import Program, Suite
from classroom.results import STOPPED, TIME_UP, Crash, Failure
from classroom.sandbox import fresh_sandbox

_PROMPT = re.compile(r"^(>>>|\.\.\.) ?", re.MULTILINE)  # >>> area(3)


@dataclass(frozen=True)
class Tried:
    """What the code printed, with the values of the call, and why it stopped early if it did."""

    printed: str
    failure: Failure | None = None


def try_code(
    source: str, *, typed: str, call: str, checks: Suite | Program | None, seconds: int
) -> Tried:
    """Run a file as a program, or import it and run the lines of `call` as Python's shell would.

    Of `checks` it gets only the files that students are given.
    """
    path, helpers, data = "solution.py", {}, {}
    if isinstance(checks, Suite):
        path, helpers = checks.path, {path: checks.files[path] for path in checks.helpers}
        data = {path: checks.data[path] for path in checks.handed_out}
    elif checks:
        helpers = dict(checks.helpers)
    with fresh_sandbox(seconds, helpers=helpers) as sandbox:
        outcome = sandbox.try_out(source, path, data, typed, _PROMPT.sub("", dedent(call).strip()))
    match outcome.value:
        case [str(printed), None]:
            return Tried(printed)
        case [str(printed), sent]:
            return Tried(printed, _failure(Crash.read(sent), source, seconds))
    return Tried(outcome.printed, _failure(outcome.crash or Crash(STOPPED), source, seconds))


def _failure(crash: Crash, source: str, seconds: int) -> Failure:
    failure = crashed(crash, source, seconds)
    hint = f"Your code took more than {seconds} seconds. Look for a loop that never ends."
    return replace(failure, hint=hint) if crash.kind == TIME_UP else failure
