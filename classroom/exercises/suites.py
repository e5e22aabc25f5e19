"""Grades a module by a teacher's tests, which pytest runs in an instance of their own."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from classroom.diagnosis import crashed, not_loaded
from classroom.exercises import imports
from classroom.exercises.exercise import Suite
from classroom.results import HIDDEN_FAILURE, STOPPED, Crash, Failure, Grade, Points, Verdict
from classroom.sandbox import fresh_sandbox
from games.errors import InputError, quote

Purpose = Literal["grade", "trial", "count"]
"""A trial also learns how the solution behaves. A count only collects the tests."""

_UNFINISHED = Failure("tests not run", "Not all of the tests could be run on your code.")
_PYTEST_SECONDS, _PYTEST_SECONDS_A_TEST = 0.5, 0.005  # which are not the student's


@dataclass(frozen=True)
class Result:
    """How one test went."""

    name: str
    path: str
    line: int
    outcome: Literal["passed", "failed", "skipped", "off", "not run"]
    points: float
    """What it is worth. 1 if no test gives points."""
    score: float | None = None
    """The part of its points that it has awarded, if it sets that itself."""
    is_open_ended: bool = False

    @property
    def earned(self) -> float:
        """The points that the student gets."""
        if self.score is not None:
            return min(max(self.score, 0), self.points)
        return self.points if self.outcome == "passed" else 0

    @property
    def has_passed(self) -> bool:
        """Whether it passed, and with all of its points if the solution does."""
        return self.outcome == "passed" and (self.earned == self.points or self.is_open_ended)

    @property
    def is_left_out(self) -> bool:
        """Whether it is switched off, or has skipped itself."""
        return self.outcome in ("off", "skipped")


@dataclass(frozen=True)
class Tally:
    """The results of the visible or the hidden tests."""

    results: Sequence[Result] = ()
    failure: Failure | None = None
    """The first failure."""

    @property
    def counted(self) -> list[Result]:
        """The tests that are not left out."""
        return [result for result in self.results if not result.is_left_out]

    def passed_of(self, total: int) -> int:
        """Count the passed tests. Tests that multiply with the student's data earn no more."""
        passed = sum(result.has_passed for result in self.counted)
        failed = max(len(self.counted) - passed, bool(self.failure))
        return max(0, min(passed, total - failed))

    def points_of(self, most: float) -> Points:
        """Add up the points, in the same way."""
        earned = sum(result.earned for result in self.counted)
        lost = sum(result.points - result.earned for result in self.counted)
        return Points(round(max(0, min(earned, most - lost)), 6), most)


@dataclass(frozen=True)
class Run:
    """The results of all tests on one file."""

    visible: Tally
    hidden: Tally = Tally()
    gives_points: bool = False
    missing: Sequence[tuple[str, int, str]] = ()
    """The path, the line and the module of each of the teacher's imports that failed."""
    learned: Mapping[str, Any] | None = None
    """The fields of the `Suite` that describe the solution."""


def grade_suite(suite: Suite, source: str, seed: int) -> Grade:
    """Grade a file by the tests. A test that is skipped, or never runs, is not passed.

    Raises as `run_suite` does.
    """
    run = run_suite(suite, source, seed, "grade")
    visible, hidden = run.visible.passed_of(suite.visible), run.hidden.passed_of(suite.hidden)
    failure = run.visible.failure
    verdicts = _verdicts(suite, run.visible, is_complete=visible == suite.visible)
    if visible < suite.visible:
        failure = failure or _without_an_error(run.visible, verdicts)
    elif hidden < suite.hidden or run.hidden.failure:
        failure = failure or HIDDEN_FAILURE
    total = suite.visible + suite.hidden
    passed = min(visible + hidden, total - 1 if failure else total)
    grade = Grade(
        passed, total, failure, hidden_passed=hidden, hidden_total=suite.hidden, verdicts=verdicts
    )
    if not (most := suite.visible_points + suite.hidden_points):
        return grade
    hidden_points = run.hidden.points_of(suite.hidden_points)
    earned = run.visible.points_of(suite.visible_points).earned + hidden_points.earned
    return replace(grade, points=Points(earned, most), hidden_points=hidden_points)


def _verdicts(suite: Suite, tally: Tally, *, is_complete: bool) -> list[Verdict]:
    """List the visible tests that count, with those that this file kept from running."""
    has_points = bool(suite.visible_points + suite.hidden_points)
    verdicts = [
        Verdict(
            each.name, each.has_passed, Points(each.earned, each.points) if has_points else None
        )
        for each in tally.counted
    ]
    lacking = 0 if is_complete else suite.visible - len(verdicts)
    names = suite.visible_names or [
        each.name for each in tally.results if each.outcome == "skipped"
    ]
    listed = {verdict.name for verdict in verdicts}
    unlisted = [Verdict(name, has_passed=False) for name in names if name not in listed]
    return verdicts + unlisted[: max(lacking, 0)]


def _without_an_error(tally: Tally, verdicts: Sequence[Verdict]) -> Failure:
    name = next((verdict.name for verdict in verdicts if not verdict.has_passed), "")
    result = next((result for result in tally.results if result.name == name), None)
    if result and result.is_left_out:
        return Failure("skipped test", "A skipped test does not pass.", name)
    if result and result.outcome == "passed":
        return Failure("wrong answer", "This test gives you only a part of its points.", name)
    return _UNFINISHED


def run_suite(suite: Suite, source: str, seed: int, purpose: Purpose) -> Run:
    """Run the file in one instance, and test it from another.

    Raises `InputError` if a test does something that cannot reach the student's code.
    """
    helpers = {path: suite.files[path] for path in suite.helpers}
    sent = asdict(suite) | {"helper_modules": [n for p in helpers for n in imports.names_of(p)]}
    overhead = _PYTEST_SECONDS + _PYTEST_SECONDS_A_TEST * (suite.visible + suite.hidden)
    with fresh_sandbox(suite.seconds + overhead, seed, helpers) as sandbox:
        outcome = sandbox.run_tests(source, sent, seed, purpose)
    ending = crashed(outcome.crash or Crash(STOPPED), source, suite.seconds)
    if (told := outcome.value) is None:
        return Run(Tally(failure=ending))
    if unseen := told["unseen"]:
        raise InputError(cannot_work(*unseen))
    rows = [row for group in (told["visible"], told["hidden"]) for row in group["results"]]
    unweighted = 0 if any(row["is_from_gradescope"] for row in rows) else 1

    def tally(group: Mapping[str, Any]) -> Tally:
        results = [
            Result(
                **{key: row[key] for key in ("name", "path", "line", "outcome", "score")},
                points=unweighted if row["points"] is None else row["points"],
                is_open_ended=row["name"] in suite.open_ended,
            )
            for row in group["results"]
        ]
        failure = group["failure"]
        return Tally(results, failure and _failure(failure, ending, source, suite))

    hidden = tally(told["hidden"]) if told["has ended"] else Tally(failure=ending)
    gives_points = any(row["points"] is not None for row in rows)
    return Run(
        tally(told["visible"]),
        hidden,
        gives_points,
        told["missing"],
        told["learned"],
    )


def cannot_work(place: str, reason: str) -> str:
    """Explain a test that would pass without seeing the student's code."""
    where = f" at {quote(place, 80)}" if place else ""
    return f"Its test{where} cannot work here. {reason}"


def _failure(told: Mapping[str, Any], ending: Failure, source: str, suite: Suite) -> Failure:
    """Read what `guest.testing.grading` wrote. `ending` says why the student's instance stopped."""
    explanation = told.get("explanation", "")
    if told.get("gone"):
        failure, explanation = ending, ""
    elif told.get("advice"):
        failure = Failure("wrong answer", told["advice"])
        explanation = explanation.partition("\nE ")[0]
    elif sent := told.get("load crash"):
        describe = crashed if told["test"] else not_loaded  # a test may run it as a program
        failure = describe(Crash.read(sent), source, suite.seconds)
        explanation = explanation if told["test"] else ""
    elif told.get("missing"):
        hint = f"The tests need {quote(told['missing'], 60)}, which your code does not define."
        failure, explanation = Failure("missing name", hint), ""
    elif sent := told.get("crash"):
        failure = crashed(Crash.read(sent), source, suite.seconds)
    else:
        failure = Failure("wrong answer")
    return replace(failure, test=told["test"], explanation=explanation, printed=told["printed"])
