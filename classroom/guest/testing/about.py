"""What a teacher has said about one test: whether it counts, is hidden, or gives points."""

import inspect
import re
from collections.abc import Collection, Sequence
from itertools import groupby
from pathlib import PurePosixPath
from typing import Any

import pytest
from _pytest.skipping import evaluate_skip_marks, evaluate_xfail_marks

from ..disk import HOME

_POINTS_MARKS = ("points", "weight")
_DOCTEST = re.compile(r"(?: .*/ )? (?: test_ )? (.*) \.txt", re.VERBOSE)  # doctests/test_add.txt


def _said(item: pytest.Item, attribute: str) -> Any:
    """Give what a decorator has set on the test or on its class."""
    holders = (getattr(item, "obj", None), getattr(item, "cls", None))
    found = (getattr(holder, attribute, None) for holder in holders)
    return next((value for value in found if value is not None), None)


def is_off(item: pytest.Item, *, is_strict: bool) -> bool:
    """Check whether it is skipped, or is expected to fail and may also pass."""
    if _said(item, "__unittest_skip__") or evaluate_skip_marks(item):
        return True
    if _said(item, "__unittest_expecting_failure__"):
        return not is_strict
    xfail = evaluate_xfail_marks(item)
    return xfail is not None and not (xfail.strict and xfail.run)


def must_fail(item: pytest.Item) -> bool:
    """Check whether it passes by failing."""
    return bool(_said(item, "__unittest_expecting_failure__") or evaluate_xfail_marks(item))


def is_hidden(item: pytest.Item, hidden_files: Collection[str]) -> bool:
    """Check its names, its marks, its visibility and the file that it is written in."""
    names = [item.nodeid.partition("[")[0], *(mark.name for mark in item.iter_markers())]
    return (
        any("hidden" in name.lower() for name in names)
        or _said(item, "__visibility__") not in (None, "visible")
        or place(item)[0] in hidden_files
    )


def place(item: pytest.Item) -> tuple[str, int]:
    """Give the path and the line at which it is written."""
    code = getattr(inspect.unwrap(getattr(item, "obj", None)), "__code__", None)  # type: ignore[arg-type]
    path, line = (code.co_filename, code.co_firstlineno) if code else (str(item.path), 1)
    return path.removeprefix(f"{HOME}/"), line


def name(item: pytest.Item) -> str:
    """Name it for students, with its number if it has one."""
    own = _DOCTEST.sub(r"\1", item.name) if PurePosixPath(item.path).suffix == ".txt" else item.name
    return " ".join(filter(None, [_said(item, "__number__"), own]))[:200]


def points(item: pytest.Item) -> float | None:
    """Give its points, if it has any of its own."""
    marks = (mark for mark in item.iter_markers() if mark.name in _POINTS_MARKS and mark.args)
    given = next((mark.args[0] for mark in marks), _said(item, "__weight__"))
    return float(given) if isinstance(given, int | float) else None


def has_gradescope_points(item: pytest.Item) -> bool:
    """Check whether its points are from `weight`, beside which a test without one gives none."""
    return _said(item, "__weight__") is not None


def take_score(item: pytest.Item) -> float | None:
    """Give the part of its points that it has just awarded by `set_score`, if it did."""
    score = getattr(getattr(getattr(item, "cls", None), item.name, None), "__score__", None)
    return float(score) if type(score) in (int, float) else None  # type: ignore[arg-type]


def own_message(item: pytest.Item) -> str:
    """Give what `hide_errors` has put in place of its explanation."""
    return str(_said(item, "__hide_errors__") or "")


def in_written_order(items: Sequence[pytest.Item]) -> list[pytest.Item]:
    """Undo unittest's sorting by name."""
    ordered: list[pytest.Item] = []
    for parent, group in groupby(items, key=lambda item: item.parent):
        kinds = reversed(parent.obj.__mro__) if isinstance(parent, pytest.Class) else ()
        names = dict.fromkeys(name for kind in kinds for name in vars(kind))
        places = {name: index for index, name in enumerate(names)}
        ordered += sorted(group, key=lambda item: places.get(item.name.partition("[")[0], 0))
    return ordered
