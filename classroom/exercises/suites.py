"""Grades a module by a teacher's tests, which run in an instance of their own."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from classroom.diagnosis import crashed, not_loaded, wrong_answer
from classroom.exercises import imports
from classroom.exercises.exercise import Suite
from classroom.results import HIDDEN_FAILURE, STOPPED, Crash, Failure, Grade, Words
from classroom.sandbox import fresh_sandbox
from games.errors import quote

_UNFINISHED = Failure("tests not run", "Not all of the tests could be run on your code.")


@dataclass(frozen=True)
class Tally:
    """The results of the visible or the hidden tests."""

    found: int = 0
    passed: int = 0
    failed: int = 0
    failure: Failure | None = None
    """The first failure."""
    place: str = ""
    """That failure's file and line, for the teacher."""
    skip: Failure | None = None
    """The first test that skipped itself."""

    def out_of(self, total: int) -> int:
        """Count the passed tests. Tests that multiply with the student's data earn no more."""
        return max(0, min(self.passed, total - self.failed))


@dataclass(frozen=True)
class Run:
    """The results of all tests on one file."""

    visible: Tally
    hidden: Tally = Tally()
    plain_results: tuple[str, ...] = ()


def grade_suite(suite: Suite, source: str, seed: int) -> Grade:
    """Grade a file by the tests. A test that is skipped, or never runs, is not passed."""
    run = run_suite(suite, source, seed)
    visible, hidden = run.visible.out_of(suite.visible), run.hidden.out_of(suite.hidden)
    failure = run.visible.failure
    if visible < suite.visible:
        failure = failure or run.visible.skip or _UNFINISHED
    elif hidden < suite.hidden:
        failure = failure or HIDDEN_FAILURE
    total = suite.visible + suite.hidden
    passed = min(visible + hidden, total - 1 if failure else total)
    return Grade(passed, total, failure, hidden_passed=hidden, hidden_total=suite.hidden)


def run_suite(suite: Suite, source: str, seed: int, *, only_count: bool = False) -> Run:
    """Run the file in one instance, and test it from another."""
    helpers = {path: suite.files[path] for path in suite.helpers}
    sent = asdict(suite) | {"helper_modules": [n for p in helpers for n in imports.names_of(p)]}
    with fresh_sandbox(suite.seconds, seed, helpers) as sandbox:
        outcome = sandbox.run_tests(source, sent, seed, only_count=only_count)
    ending = crashed(outcome.crash or Crash(STOPPED), source, suite.seconds)
    if outcome.value is None:
        return Run(Tally(failure=ending))
    *groups, plain_results = outcome.value
    visible, hidden = (
        Tally(
            group["found"],
            group["passed"],
            group["failed"],
            group["failure"] and _failure(group["failure"], ending, source, suite.seconds),
            group["failure"]["place"] if group["failure"] else "",
            group["skip"] and _failure(group["skip"], ending, source, suite.seconds),
        )
        for group in groups
    )
    return Run(visible, hidden, tuple(plain_results))


def _failure(told: Mapping[str, Any], ending: Failure, source: str, seconds: int) -> Failure:
    """Read what `guest.testing.explain` wrote. `ending` says why the student's instance stopped."""
    if "gone" in told:
        failure = ending
    elif "load crash" in told and not told["test"]:
        failure = not_loaded(Crash.read(told["load crash"]), source, seconds)
    elif "load crash" in told:  # a test runs it as a program
        failure = crashed(Crash.read(told["load crash"]), source, seconds)
    elif "crash" in told:
        failure = crashed(Crash.read(told["crash"]), source, seconds)
        failure = replace(failure, values=_values(told))
    elif "missing" in told:
        hint = f"The tests need {quote(told['missing'], 60)}, which your code does not define."
        failure = Failure("missing name", hint)
    else:
        failure = _wrong(told)
    return replace(failure, test=told["test"], call=told["call"], printed=told["printed"])


def _wrong(told: Mapping[str, Any]) -> Failure:
    values, check = _values(told), told.get("check", "")
    label, hint = "wrong answer", told.get("advice", "")
    are_plain = len(values) == 2 and not any(isinstance(v, Words) for v in values.values())
    is_empty_attribute = values.get("Yours") is None and not told["call"].endswith(")")
    if are_plain and not check and not is_empty_attribute:
        label, hint = wrong_answer(values["Expected"], values["Yours"], told["printed"])
    message = " ".join(told.get("message", "").split())
    said = message and quote(message, 400)  # it may hold what the student's code gave
    return Failure(label, "\n".join(filter(None, [hint, said])), check=check, values=values)


def _values(told: Mapping[str, Any]) -> dict[str, Any]:
    sent = {"Expected": told.get("expected"), "Yours": told.get("actual")}
    return {
        title: Words(shown[1]) if shown[0] == "words" else shown[1]
        for title, shown in sent.items()
        if shown
    }
