"""The plugin that runs the visible tests, and only then collects and runs the hidden ones."""

import re
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import pytest
from _pytest.config import ConftestImportFailure

from .. import console
from ..bridge.handles import is_stand_in
from ..disk import HOME
from ..files import crash
from ..machine import SLEEP, TooMuchWaiting
from . import about
from .permissions import Permissions
from .student import Student

_LONGEST, _LONGEST_PRINTED = 4000, 1000
_POINTERS = re.compile(r"\n +\^+$", re.MULTILINE)  # the line of ^^^, which a phone would wrap


@dataclass
class Result:
    """One test's line. The outcome is `passed`, `failed`, `skipped`, `off` or `not run`."""

    name: str
    path: str
    line: int
    outcome: str
    points: float | None
    is_from_gradescope: bool = False
    score: float | None = None


@dataclass
class Group:
    """The visible or the hidden tests, in the order in which they are written."""

    results: list[Result] = field(default_factory=list)
    failure: dict[str, Any] | None = None
    failure_at: float = float("inf")
    """The index of its test, or -1 if it came from loading a file."""


class Grading:
    """One run of a suite. `purpose` is `grade`, `trial`, or `count` to run nothing."""

    def __init__(
        self, suite: Mapping[str, Any], purpose: str, student: Student, permissions: Permissions
    ) -> None:
        self.visible, self.hidden = Group(), Group()
        self.has_begun = False
        self.after_visible: Callable[[], None] = lambda: None
        self._suite, self._purpose = suite, purpose
        self._student, self._permissions = student, permissions
        self._group, self._index = self.visible, -1

    def pytest_addoption(self, parser: pytest.Parser) -> None:
        """Know the settings of the plugins whose work is done here."""
        for name in ("timeout", "asyncio_mode", "asyncio_default_fixture_loop_scope"):
            parser.addini(name, "")

    def pytest_configure(self, config: pytest.Config) -> None:
        """Know our marks."""
        for name in ("hidden", "points", "weight", "timeout", "asyncio", "anyio"):
            config.addinivalue_line("markers", name)

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, obj: object) -> list[Any] | None:
        """Take nothing that `import *` has brought from the student's file for a test."""
        return [] if is_stand_in(obj) else None

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self) -> bool:
        """Leave it to the loop."""
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        """Run all. No hidden file is read while anything can still be shown to the student."""
        self.has_begun, hidden_files = True, self._suite["hidden_files"]
        items = self._collect(session, self._suite["visible_files"])
        held = [item for item in items if about.is_hidden(item, hidden_files)]
        self._run([item for item in items if item not in held])
        if held or hidden_files:
            self.after_visible()
        self._group, self._permissions.is_hidden = self.hidden, True
        self._run(held)
        self._run(self._collect(session, hidden_files))
        return True

    def _collect(self, session: pytest.Session, paths: Sequence[str]) -> list[Any]:
        self._student.begin()
        self._index = -1
        try:
            return list(session.perform_collect([f"{HOME}/{p}" for p in paths])) if paths else []
        except BaseException as error:  # noqa: BLE001 - also the student's sys.exit()
            self.fail(error)
            return []

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self, collector: Any) -> Generator[None, Any, Any]:
        """Note a file that fails to load, or that skips itself."""
        collector.repr_failure = lambda *_, **__: ""
        report = yield
        if report.failed:
            self.fail(report.call.excinfo.value)
        elif report.skipped:
            path = collector.nodeid.partition("::")[0]
            self._group.results.append(Result(path, path, report.longrepr[1], "off", None))
        return report

    def _run(self, items: Sequence[pytest.Item]) -> None:
        is_strict, results, indexes = self._suite["is_strict"], self._group.results, {}
        written = about.in_written_order(items)
        for item in written:
            outcome = "not run"
            with suppress(pytest.fail.Exception, TypeError):  # pytest will say what is wrong
                outcome = "off" if about.is_off(item, is_strict=is_strict) else outcome
            if outcome != "off":
                indexes[item] = len(results)
            result = Result(about.name(item), *about.place(item), outcome, about.points(item))
            result.is_from_gradescope = about.has_gradescope_points(item)
            results.append(result)
        order = [item for item in (items if is_strict else written) if item in indexes]
        for item, following in zip(order, [*order[1:], None], strict=False):
            if self._purpose == "count" or self._student.conversation.has_ended:
                return
            self._student.begin()
            self._index, SLEEP.so_far = indexes[item], 0
            item._repr_failure_py = lambda *_, **__: ""  # type: ignore[method-assign,assignment]
            try:
                item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
            except BaseException as error:  # noqa: BLE001 - its text may be a hidden test's
                self.fail(error)
            item._report_sections.clear()  # all that it has printed

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: Any) -> Generator[None, Any, Any]:
        """Note how a test's set-up, its call, a subtest or its end has gone."""
        report = yield
        result, student = self._group.results[self._index], self._student
        error = call.excinfo and call.excinfo.value
        told = str(report.longrepr or "") if report.failed else ""
        limit = _time_limit(item)
        if call.when == "call" and limit and report.duration > limit and not report.failed:
            told = f"The test took {report.duration:.1f} s, and its limit is {limit:g} s."
        if report.failed or told or student.objection or student.conversation.has_ended:
            printed = report.capstdout + report.capstderr
            self.fail(error, about.own_message(item) or told, printed[:_LONGEST_PRINTED])
        elif result.outcome != "failed" and report.skipped:
            is_due = hasattr(report, "wasxfail") and about.must_fail(item)
            result.outcome = "passed" if is_due else "skipped"
        elif call.when == "call" and result.outcome == "not run":
            result.outcome = "passed"
        if call.when == "teardown" and not (student.objection or student.conversation.has_ended):
            result.score = about.take_score(item)
        return report

    def fail(self, error: BaseException | None, told: str = "", printed: str = "") -> None:
        """Fail the test that is running. Only the first as they are written is explained."""
        group, name = self._group, ""
        if self._index >= 0:
            group.results[self._index].outcome = "failed"
            name = group.results[self._index].name
        if self._index < group.failure_at:
            is_shown = group is self.visible or self._purpose != "grade"
            explained = self._explain(error, told) if is_shown else {}
            group.failure_at, group.failure = self._index, {"test": name, "printed": printed}
            group.failure |= explained

    def _explain(self, error: BaseException | None, told: str) -> dict[str, Any]:
        """Give pytest's explanation, and what is known of the student's part in it."""
        student = self._student
        while isinstance(error, pytest.Collector.CollectError | ConftestImportFailure):
            if not error.__cause__:
                break
            error = error.__cause__
        chain = _chain(error)
        missing = student.missing
        found = {
            "gone": student.conversation.has_ended,
            "advice": student.objection,
            "load crash": student.load_crash,
            "crash": next(filter(None, map(student.crash_of, chain)), None),
            "missing": missing if any(_is_lookup(each, missing) for each in chain) else "",
        }
        if isinstance(error, TooMuchWaiting | MemoryError):
            found["crash"] = crash(error)
        explanation = told
        with suppress(BaseException):  # showing a value runs the student's code again
            explanation = _in_pytests_words(error, told)
        explanation = _POINTERS.sub("", explanation.replace(f"{HOME}/", "")).strip()
        explanation = explanation.replace(f"{console.__name__}.", "")
        return found | {"explanation": explanation[:_LONGEST]}


def _time_limit(item: pytest.Item) -> float:
    """Read the limit of pytest-timeout, or give 0."""
    mark = item.get_closest_marker("timeout")
    given = [*mark.args, mark.kwargs.get("timeout")][0] if mark else item.config.getini("timeout")
    return float(given or 0)


def _chain(error: BaseException | None) -> list[BaseException]:
    """List an error and those that led to it. A test may have caught the student's."""
    chain: list[BaseException] = []
    while error is not None and not any(error is each for each in chain):
        chain.append(error)
        inner = getattr(error, "exc_info", None) if type(error).__module__ == "doctest" else None
        error = inner[1] if inner else error.__cause__ or error.__context__
    return chain


def _is_lookup(error: BaseException, name: str) -> bool:
    return bool(name) and type(error) in (ImportError, AttributeError) and name in str(error)


def _in_pytests_words(error: BaseException | None, told: str) -> str:
    """Write a short traceback through the teacher's files, unless pytest has `told` of it."""
    if told or error is None:
        return told
    if isinstance(error, pytest.FixtureLookupError):
        return error.formatrepr().errorstring.partition("\n")[0]
    info = pytest.ExceptionInfo.from_exception(error)
    if own := info.traceback.filter(lambda entry: str(entry.path).startswith(HOME)):
        return str(info.getrepr(style="short", tbfilter=lambda _: own, chain=False))
    return f"E   {crash(error)['text']}"
