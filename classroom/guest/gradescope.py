"""What tests import from `gradescope_utils`: its decorators, and `check_submitted_files`.

It needs only the standard library, since students get a copy with the tests.
"""

from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Any

Decorator = Callable[[Any], Any]


def weight(val: float) -> Decorator:
    """Give a test its points."""
    return _setting(__weight__=val)


def number(val: object) -> Decorator:
    """Give a test its number, such as `1.2`."""
    return _setting(__number__=str(val))


def visibility(val: str) -> Decorator:
    """Make a test `visible`, `hidden`, `after_due_date` or `after_published`."""
    return _setting(__visibility__=val)


def hide_errors(val: str = "Test failed") -> Decorator:
    """Give the message that replaces a test's own when it fails."""
    return _setting(__hide_errors__=val)


def tags(*args: str) -> Decorator:
    """Give a test its topics."""
    return _setting(__tags__=args)


def leaderboard(column_name: str, sort_order: str = "desc") -> Decorator:
    """Pass `set_leaderboard_value` to a test."""
    column = _setting(__leaderboard_column__=column_name, __leaderboard_sort_order__=sort_order)
    return lambda test: _with_setter(column(test), "set_leaderboard_value", "__leaderboard_value__")


def partial_credit(weight: float) -> Decorator:
    """Give a test its points, and pass it `set_score` to award a part of them."""
    return lambda test: _with_setter(_setting(__weight__=weight)(test), "set_score", "__score__")


def check_submitted_files(paths: Iterable[str], base: str = ".") -> list[str]:
    """List the paths that are missing from the working folder."""
    folder = Path(base) if Path(base).is_dir() else Path()  # Gradescope's own folder is not here
    return [path for path in paths if not (folder / path).is_file()]


def _setting(**attributes: object) -> Decorator:
    def decorate(test: Any) -> Any:
        for name, value in attributes.items():
            setattr(test, name, value)
        return test

    return decorate


def _with_setter(test: Any, keyword: str, attribute: str) -> Any:
    @wraps(test)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        kwargs[keyword] = lambda value: setattr(wrapper, attribute, value)
        try:
            return test(*args, **kwargs)
        finally:
            vars(wrapper).update(vars(test), __wrapped__=test)  # an inner wrapper's value

    return wrapper
