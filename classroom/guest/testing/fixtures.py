"""The arguments that a pytest-style test asks for by name."""

import inspect
import io
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from types import SimpleNamespace
from typing import Any, NamedTuple
from unittest.mock import DEFAULT, patch

from .pytest import Fixture


class _Captured(NamedTuple):
    out: str
    err: str


def _capsys() -> Iterator[Any]:
    streams = (io.StringIO(), io.StringIO())

    def readouterr() -> _Captured:
        captured = _Captured(*(stream.getvalue() for stream in streams))
        for stream in streams:
            stream.seek(0)
            stream.truncate()
        return captured

    with redirect_stdout(streams[0]), redirect_stderr(streams[1]):
        yield SimpleNamespace(readouterr=readouterr)


def _monkeypatch() -> Iterator[Any]:
    with ExitStack() as patches:

        def set_attribute(target: Any, *rest: Any, raising: bool = True) -> None:
            make: Any = patch if isinstance(target, str) else patch.object
            patches.enter_context(make(target, *rest, create=not raising))

        def set_item(mapping: Any, key: Any, value: Any) -> None:
            patches.enter_context(patch.dict(mapping, {key: value}))

        yield SimpleNamespace(setattr=set_attribute, setitem=set_item)


BUILT_IN = {
    "capsys": Fixture(_capsys),
    "capfd": Fixture(_capsys),
    "monkeypatch": Fixture(_monkeypatch),
}


def wanted_by(function: Callable[..., Any]) -> list[str]:
    """List the parameters that are left to fill, after any that `mock.patch` fills."""
    parameters = inspect.signature(function).parameters.values()
    names = [
        p.name for p in parameters if p.default is p.empty and p.kind is p.POSITIONAL_OR_KEYWORD
    ]
    patches = getattr(function, "patchings", [])
    return names[sum(not p.attribute_name and p.new is DEFAULT for p in patches) :]


def needed_by(function: Callable[..., Any], fixtures: Mapping[str, Fixture]) -> list[str]:
    """List all the names that a test needs, also through its fixtures."""
    names = [name for name, fixture in fixtures.items() if fixture.autouse] + wanted_by(function)
    for name in names:  # it grows meanwhile
        if name in fixtures:
            names += [more for more in wanted_by(fixtures[name].make) if more not in names]
    return [name for name in dict.fromkeys(names) if name not in ("self", "request")]


def call_with_fixtures(
    test: Callable[..., Any],
    fixtures: Mapping[str, Fixture],
    given: Mapping[str, Any],
    instance: Any,
) -> None:
    """Run a test. `given` has its row of `parametrize`, and each fixture's own parameter."""
    made = {"self": instance}

    def value_of(name: str) -> Any:
        if name not in made:
            is_given = name in given and not (name in fixtures and fixtures[name].params)
            made[name] = given[name] if is_given else make(name)
        return made[name]

    def make(name: str) -> Any:
        function = fixtures[name].make
        request = SimpleNamespace(param=given.get(name), addfinalizer=endings.callback)
        arguments = {n: request if n == "request" else value_of(n) for n in wanted_by(function)}
        if inspect.isgeneratorfunction(function):
            return endings.enter_context(contextmanager(function)(**arguments))
        return function(**arguments)

    with ExitStack() as endings:
        for name in (name for name, fixture in fixtures.items() if fixture.autouse):
            value_of(name)
        test(**{name: value_of(name) for name in wanted_by(test)})
