"""Runs the visible tests and then the hidden ones, so that nothing of those can be shown."""

import doctest
import importlib
import sys
import unittest
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any, NoReturn
from unittest import SkipTest, TestCase, TestResult, TestSuite

from .. import console, machine
from ..files import Importer
from ..values import pack
from . import pytest, rewriter
from .collect import Test, collect
from .explain import explain
from .stand_in import StandInImporter
from .student import Student

sys.modules["pytest"] = pytest  # for a student's own tests as well


class _Tally(TestResult):
    """The counts of one group of tests, and its first failure."""

    def __init__(self, student: Student, files: Mapping[str, str]) -> None:
        super().__init__()
        self._student, self._files = student, files
        self.tests: list[Test] = []
        self._passed = 0
        self._failed: set[str | int] = set()
        self._first: dict[str, dict[str, Any]] = {}

    def run(self) -> None:
        try:
            TestSuite(test.case for test in self.tests).run(self)
        except BaseException as error:  # noqa: BLE001 - its text may be a hidden test's
            self.fail("", error, "")

    def summary(self) -> dict[str, Any]:
        counts = {"found": len(self.tests), "passed": self._passed, "failed": len(self._failed)}
        return {"failure": None, "skip": None} | self._first | counts

    def fail(self, name: str, error: BaseException, key: str | int) -> None:
        kind = "skip" if isinstance(error, SkipTest) else "failure"
        if kind == "failure":
            self._failed.add(key)
        if kind not in self._first:
            printed = console.take_printed()
            explained = explain(error, self._student, self._files)
            self._first[kind] = explained | {"test": name, "printed": printed}

    def startTest(self, test: TestCase) -> None:  # noqa: N802
        self._student.begin()

    def stopTest(self, test: TestCase) -> None:  # noqa: N802
        console.take_printed()

    def addSuccess(self, test: TestCase) -> None:  # noqa: N802
        self._passed += 1

    def addError(self, test: TestCase, err: Any) -> None:  # noqa: N802
        self.fail(self._name(test), err[1], id(test))

    addFailure = addError  # noqa: N815

    def addSubTest(self, test: TestCase, subtest: TestCase, err: Any) -> None:  # noqa: N802
        if err:
            self.addError(test, err)

    def addSkip(self, test: TestCase, reason: str) -> None:  # noqa: N802
        self.fail(self._name(test), SkipTest(reason), id(test))

    def _name(self, case: TestCase) -> str:
        return next((test.name for test in self.tests if test.case is case), str(case))


def run_tests(suite: Mapping[str, Any], seed: int, only_count: bool) -> Any:
    """Run the visible and the hidden tests, and pack the results. `suite` is the host's `Suite`."""
    machine.seal(seed)
    files = suite["files"]
    Importer(files, rewriter.rewritten)
    student = Student(suite["helper_modules"], suite["plain_results"])
    StandInImporter(student, suite["module"], suite["defined"])
    vars(doctest)["DocTestFinder"] = _no_doctest
    vars(unittest)["main"] = lambda *_, **__: None  # a file may end with it, unguarded
    visible, hidden = _Tally(student, files), _Tally(student, files)
    for tally, paths in ((visible, suite["visible_files"]), (hidden, suite["hidden_files"])):
        for path in paths:
            student.begin()
            try:
                for test in _tests_in(path, files):
                    is_hidden = test.is_hidden or test.path in suite["hidden_files"]
                    (hidden if is_hidden else tally).tests.append(test)
            except BaseException as error:  # noqa: BLE001 - also the student's sys.exit()
                tally.fail("", error, path)
        if not only_count:
            tally.run()
    plain_results = [name for name, is_plain in student.gave_plain.items() if is_plain]
    return pack([visible.summary(), hidden.summary(), sorted(plain_results)])


def _tests_in(path: str, files: Mapping[str, str]) -> Sequence[Test]:
    around = (str(folder / "conftest.py") for folder in reversed(PurePosixPath(path).parents))
    *conftests, module = (
        importlib.import_module(each.removesuffix(".py").replace("/", "."))
        for each in (*filter(files.__contains__, around), path)
    )
    return list(collect(module, conftests))


def _no_doctest(*_: object, **__: object) -> NoReturn:
    """Refuse doctest, which would find nothing in the stand-in and so pass anything."""
    raise RuntimeError("doctest cannot read the student's module here")
