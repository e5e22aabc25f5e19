"""The part of a suite that students may read: its visible tests, and only what those need."""

import ast
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from classroom.exercises import imports, layout
from classroom.exercises.cutting import without_hidden
from classroom.exercises.exercise import Suite
from classroom.exercises.pieces import Function
from classroom.exercises.syntax import parse

_HIDING = re.compile(
    r"hidden | after_due_date | after_published | __visibility__", re.VERBOSE | re.IGNORECASE
)
_REFERENCE = re.compile(r"solution | reference | oracle", re.VERBOSE | re.IGNORECASE)
_FUNCTION = re.compile(r"^ (?: def | class ) \ + (\w+)", re.VERBOSE | re.MULTILINE)  # def roll
_TEST = re.compile(r"\b def \ + test | \b class \ + \w* Test", re.VERBOSE)  # def test_sum


@dataclass(frozen=True)
class VisiblePart:
    """The tests that can run at home, with their files."""

    tests: list[str]
    files: dict[str, str]
    data: list[str]
    left_out: list[str]
    """The test files whose hidden tests could not be told from the visible ones."""
    lacks_tests: bool
    """Whether other visible tests are missing, since they would give answers away."""


def visible_part(suite: Suite) -> VisiblePart:
    """Cut out the hidden tests, any reference solution, and all that only those use."""
    code = {p: t for p, t in suite.files.items() if layout.is_python(p) and p not in suite.helpers}
    withheld = {path: text for path, text in code.items() if _is_withheld(path, text, suite)}
    shared = {path: text for path, text in code.items() if path not in withheld}
    libraries = {path for path in shared if _is_in_test_library(path, suite)}
    cut = without_hidden(shared, withheld, libraries, suite)
    texts, unsure = {**suite.files, **cut.files}, set(cut.unsure)
    if suite.hidden or not suite.visible:  # without a trial, nothing is counted
        unsure |= {path for path in shared if _may_hide(texts[path], suite)}
    tests, left_out, files = [], [], dict[str, str]()
    for test in suite.visible_files:
        needed = _needed_by(test, texts)
        if not unsure.isdisjoint(needed) or not withheld.keys().isdisjoint(needed):
            left_out.append(test)
        elif test not in cut.files or _TEST.search(texts[test]):
            tests.append(test)
            files |= {path: texts[path] for path in needed}
    opened = {path for path in suite.visible_data if not layout.is_hidden(path)} - cut.hidden_data
    if left_out or not tests:  # then nothing is known of what their collection has opened
        named = "\n".join(files.values())
        opened = {path for path in opened if _is_only_in(path, named, [texts[p] for p in left_out])}
    data = [path for path in suite.data if path in opened or path in suite.handed_out]
    return VisiblePart(tests, files, data, left_out, cut.lacks_visible_tests)


def _is_only_in(path: str, kept: str, others: list[str]) -> bool:
    name = PurePosixPath(path).name
    return name in kept and not any(name in text for text in others)


def _is_withheld(path: str, source: str, suite: Suite) -> bool:
    """Check for a hidden file, or for a module that does what students are asked to do."""
    if path in suite.visible_files:
        return False
    if layout.is_hidden(path) or layout.is_conftest(path):
        return layout.is_hidden(path)
    shared = set(_FUNCTION.findall(source)) & set(suite.defined) - {"main"}
    return bool(_REFERENCE.search(path) or (shared and not _is_in_test_library(path, suite)))


def _is_in_test_library(path: str, suite: Suite) -> bool:
    """Check for a package that extends `unittest` or pytest, and has no tests of its own."""
    package = path[: path.rfind("/") + 1]
    paths = [other for other in suite.files if package and other.startswith(package)]
    used = (name for other in paths for name in imports.imported_by(suite.files[other], ()))
    has_tests = any(map(layout.is_test_file, paths)) or layout.is_in_test_folder(path)
    return not has_tests and any(name.startswith(("unittest", "pytest")) for name in used)


def _needed_by(test: str, texts: Mapping[str, str]) -> list[str]:
    """List a test file, its conftests and packages, and the files that any of them load."""
    code = [path for path in texts if layout.is_python(path)]
    needed = [test]
    for path in needed:
        modules = [*imports.imported_by(texts[path], code), *imports.quoted_in(texts[path], code)]
        around = [
            str(folder / name)
            for folder in PurePosixPath(path).parents
            for name in ("__init__.py", "conftest.py")
        ]
        found = [*around, *(imports.path_of(module, code) or "" for module in modules)]
        needed += [p for p in dict.fromkeys(found) if p in texts and p not in needed]
    return needed


def _may_hide(source: str, suite: Suite) -> bool:
    """Check whether code still speaks of hiding, and so may do it in a way that is not known."""
    if (tree := parse(source)) is None:
        return True
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and (
            isinstance(node.value, ast.Constant) or "addinivalue_line" in ast.dump(node)
        ):
            node.value = ast.Constant(None)
        elif isinstance(node, Function) and node.name.startswith("test"):
            node.body = [ast.Pass()]  # when that runs, it is too late to hide anything
    own = {*suite.defined, *suite.module.split(".")}
    words = re.findall(r"\w+", ast.unparse(tree))
    return any(_HIDING.search(word) for word in words if word not in own)
