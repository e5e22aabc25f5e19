"""Tries a teacher's exercise before any student sees it."""

import math
import re
import time
from dataclasses import replace
from pathlib import PurePosixPath

from classroom import limits
from classroom.brief import Example
from classroom.exercises import layout
from classroom.exercises.exercise import Checks, Exercise, Program, Suite
from classroom.exercises.programs import grade_program, without_prompts
from classroom.exercises.suites import Run, cannot_work, grade_suite, run_suite
from classroom.results import TIME_UP, Failure
from games.errors import InputError, quote

_SLOWER = 3  # how many times the solution's time a student's code may take
_SHORT_EXAMPLE = 300
_EXAMPLES = 2
_PLACE = re.compile(r"^(\S.*?):(\d+): ", re.MULTILINE)  # test_cup.py:12: in test_roll
_CHOSEN = re.compile(  # python_files = check_*.py, or --doctest-glob=*.rst
    r"(?: python_files \s* = | --doctest-glob [= ] ) ( .* (?: \n [ \t] .* )* )", re.VERBOSE
)
_PATTERN = re.compile(r"[\w*/-]*\.\w+")
_A_TEST = re.compile(rb"^ \s* (?: def\ test | >>> )", re.VERBOSE | re.MULTILINE)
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
    _check_all_tests_are_taken(suite)
    suite = replace(suite, is_strict=True)
    started = time.process_time()
    if solution is None:
        run = run_suite(suite, _HAS_EVERY_NAME, 1, "count")
        _check(suite, run, "Its tests cannot be loaded")
    else:
        run = run_suite(suite, solution, 1, "trial")
        if _may_need_leniency(run):
            suite, started = replace(suite, is_strict=False), time.process_time()
            run = run_suite(suite, solution, 1, "trial")
        _check(suite, run, "Its solution fails")
    suite = replace(_counted(suite, run), seconds=_time_limit(started))
    if solution is None:  # only to meet any test that cannot work, and the files that they open
        run = run_suite(suite, _HAS_EVERY_NAME, 1, "grade")
        opened = {key: (run.learned or {}).get(key, ()) for key in ("visible_data", "hidden_data")}
        suite = replace(suite, **opened)
        _check_nothing_is_missing(suite, run)
    elif failure := grade_suite(suite, solution, seed=2).failure:
        raise _refusal("Its solution passes once, but fails when it is graded", failure)
    if not grade_suite(suite, "", seed=1).failure:
        raise InputError("Its tests pass with an empty file, so they cannot give a mark.")
    return suite


def _check_all_tests_are_taken(suite: Suite) -> None:
    """Refuse a file of tests that only pytest's settings name, since it would never run."""
    settings = (text for path, text in suite.files.items() if path in layout.SETTINGS)
    patterns = [p for found in _CHOSEN.findall("".join(settings)) for p in _PATTERN.findall(found)]
    others = {
        **suite.data,
        **{path: text.encode(errors="replace") for path, text in suite.files.items()},
    }
    for path in sorted(others.keys() - {*suite.visible_files, *suite.hidden_files}):
        if _A_TEST.search(others[path]) and any(map(PurePosixPath(path).match, patterns)):
            ending = "py" if path.endswith(".py") else "txt"
            raise InputError(
                f"Its tests in {quote(path, 60)} must be named like `test_a.{ending}`."
            )


def _may_need_leniency(run: Run) -> bool:
    """Check whether a failure is in a test, and so may come from what pytest does between them."""
    failure = run.visible.failure or run.hidden.failure
    return bool(failure and failure.test and failure.label != TIME_UP)


def _counted(suite: Suite, run: Run) -> Suite:
    visible, hidden = run.visible.counted, run.hidden.counted
    if not 0 < len(visible + hidden) <= limits.TESTS:
        raise InputError(
            f"It must have 1 to {limits.TESTS} tests, but has {len(visible + hidden):,}. A "
            "test is a function or a method whose name starts with `test`, or a doctest."
        )
    if wrong := next((each for each in visible + hidden if not 0 <= each.points < math.inf), None):
        raise InputError(f"{quote(wrong.name, 80)} must give 0 points or more.")
    points = [
        round(sum(each.points for each in group), 6) if run.gives_points else 0
        for group in (visible, hidden)
    ]
    return replace(
        suite,
        visible=len(visible),
        hidden=len(hidden),
        visible_points=points[0],
        hidden_points=points[1],
        visible_names=[each.name for each in visible],
        open_ended=[r.name for r in visible + hidden if r.outcome == "passed" and not r.has_passed],
        **run.learned or {},
    )


def _check(suite: Suite, run: Run, what: str) -> None:
    for tally in (run.visible, run.hidden):
        if tally.failure:
            raise _refusal(what, tally.failure)
    _check_nothing_is_missing(suite, run)


def _check_nothing_is_missing(suite: Suite, run: Run) -> None:
    """Refuse tests that may have skipped a check for lack of something that other machines have."""
    left_out = any(r.is_left_out for tally in (run.visible, run.hidden) for r in tally.results)
    for path, line, module in run.missing:
        if left_out or path in (*suite.visible_files, *suite.hidden_files):
            reason = f"It needs {quote(module, 60)}, which is not available, or it checks nothing."
            raise InputError(cannot_work(f"{path}, line {line}", reason))


def _time_limit(started: float) -> int:
    needed = math.ceil(_SLOWER * (time.process_time() - started))
    return min(max(needed, limits.SECONDS), limits.MOST_SECONDS)


def _refusal(what: str, failure: Failure) -> InputError:
    """Explain a failure in one line, since a zip may have many exercises."""
    if failure.label == TIME_UP:
        return InputError(
            f"It needs over {limits.SOLUTION_SECONDS} seconds of processor time here."
        )
    places = _PLACE.findall(failure.explanation)
    place = ", line ".join(places[-1]) if places else ""
    where = " ".join(quote(part, 80) for part in (failure.test, place) if part)
    values = [f"{title}: {quote(repr(value), 60)}." for title, value in failure.values.items()]
    said = [line[1:].strip() for line in failure.explanation.split("\n") if line.startswith("E ")]
    error = failure.trace.rpartition("\n")[2]
    error = error or " ".join((said[0] if said else failure.explanation[-200:]).split())
    hint = "" if failure.trace else failure.hint.replace("\n", " ")
    cause = " ".join(filter(None, [hint, *values, error and quote(error, 200)]))
    return InputError(f"{what}{f' at {where}' if where else ''}. {cause}".strip())
