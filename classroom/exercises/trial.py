"""Tries a teacher's exercise before any student sees it."""

import math
import time
from dataclasses import replace

from classroom import limits
from classroom.brief import Example
from classroom.exercises.exercise import Checks, Exercise, Program, Suite
from classroom.exercises.programs import grade_program, without_prompts
from classroom.exercises.suites import Run, grade_suite, run_suite
from classroom.results import TIME_UP, Failure
from games.errors import InputError, quote

_SLOWER = 3  # how many times the solution's time a student's code may take
_SHORT_EXAMPLE = 300
_EXAMPLES = 2
_HAS_EVERY_NAME = """
from unittest.mock import MagicMock

def __getattr__(name):
    return MagicMock()
"""


def try_exercise(exercise: Exercise) -> Exercise:
    """Choose an exercise's examples, count its tests and set its time limit.

    Raises `InputError` if the tests cannot run, fail the solution or pass an empty file.
    """
    brief, solution = exercise.brief, exercise.solution
    checks: Checks = replace(exercise.checks, seconds=limits.SOLUTION_SECONDS)
    if isinstance(checks, Program):
        checks = _try_program(checks, solution)
        brief = replace(brief, examples=_examples(checks))
    else:
        checks = _try_suite(checks, solution)
    return Exercise(replace(brief, seconds=checks.seconds), checks, solution)


def _try_program(program: Program, solution: str | None) -> Program:
    seconds = limits.SECONDS
    if solution is not None:
        program = without_prompts(program, solution)
        all_visible = [replace(pair, is_hidden=False) for pair in program.pairs]
        started = time.process_time()
        if failure := grade_program(replace(program, pairs=all_visible), solution).failure:
            raise _refusal("Its solution fails", failure)
        seconds = _time_limit(started)
    if not any(pair.expected.strip() for pair in program.pairs):
        raise InputError("Every output is empty, so an empty file would pass.")
    return replace(program, seconds=seconds)


def _examples(program: Program) -> list[Example]:
    """Pick the first pairs that are short, and not hidden."""
    pairs = (pair for pair in program.pairs if not pair.is_hidden)
    short = [pair for pair in pairs if len(pair.typed + pair.expected) <= _SHORT_EXAMPLE]
    return [Example(pair.typed, pair.expected) for pair in short[:_EXAMPLES]]


def _try_suite(suite: Suite, solution: str | None) -> Suite:
    started = time.process_time()
    if solution is None:
        run = run_suite(suite, _HAS_EVERY_NAME, seed=1, only_count=True)
        _check(run, "Its tests cannot be loaded")
        suite = replace(suite, visible=run.visible.found, hidden=run.hidden.found)
    else:
        run = run_suite(suite, solution, seed=1)
        _check(run, "Its solution fails")
        suite = replace(suite, visible=run.visible.passed, hidden=run.hidden.passed)
        suite = replace(suite, plain_results=run.plain_results)
    suite = replace(suite, seconds=_time_limit(started))
    if not 0 < suite.visible + suite.hidden <= limits.TESTS:
        raise InputError(
            f"It must have 1 to {limits.TESTS} tests, but has {suite.visible + suite.hidden:,}. A "
            "test is a function or a method whose name starts with `test`."
        )
    if not grade_suite(suite, "", seed=1).failure:
        raise InputError("Its tests pass with an empty file, so they cannot give a mark.")
    return suite


def _check(run: Run, what: str) -> None:
    for tally in (run.visible, run.hidden):
        if tally.failure:
            raise _refusal(what, tally.failure, tally.place)


def _time_limit(started: float) -> int:
    needed = math.ceil(_SLOWER * (time.process_time() - started))
    return min(max(needed, limits.SECONDS), limits.MOST_SECONDS)


def _refusal(what: str, failure: Failure, place: str = "") -> InputError:
    """Explain a failure in one line, since a zip may have many exercises."""
    if failure.label == TIME_UP:
        return InputError(
            f"It needs over {limits.SOLUTION_SECONDS} seconds of processor time here."
        )
    where = " ".join(quote(part, 80) for part in (failure.test, place) if part)
    values = [f"{title}: {quote(repr(value), 60)}." for title, value in failure.values.items()]
    if len(values) != 2:
        values = [f"It checks {quote(failure.check, 100)}."] if failure.check else []
    error = failure.trace.rpartition("\n")[2]
    cause = [quote(error, 200)] if error else [failure.hint.replace("\n", " "), *values]
    return InputError(f"{what}{f' at {where}' if where else ''}. {' '.join(filter(None, cause))}")
