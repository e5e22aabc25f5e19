"""A plugin that runs `async` tests and fixtures, with or without a mark."""

import asyncio
import inspect
from collections.abc import Callable, Iterator
from functools import cache, wraps
from types import MethodType
from typing import Any

import pytest


@cache
def _loop() -> asyncio.AbstractEventLoop:
    return asyncio.new_event_loop()


def _blocking(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        return _loop().run_until_complete(function(*arguments, **keywords))

    @wraps(function)
    def generate(*arguments: Any, **keywords: Any) -> Iterator[Any]:
        generator = function(*arguments, **keywords)
        yield _loop().run_until_complete(anext(generator))
        _loop().run_until_complete(anext(generator, None))

    if isinstance(function, MethodType):
        return MethodType(_blocking(function.__func__), function.__self__)
    if inspect.isasyncgenfunction(function):
        return generate
    return call if inspect.iscoroutinefunction(function) else function


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem: pytest.Function) -> None:
    """Have an `async` test run to its end."""
    if inspect.iscoroutinefunction(pyfuncitem.obj):
        pyfuncitem.obj = _blocking(pyfuncitem.obj)


@pytest.hookimpl(tryfirst=True)
def pytest_fixture_setup(fixturedef: Any) -> None:
    """Do the same for a fixture."""
    fixturedef.func = _blocking(fixturedef.func)


def _fixture(*arguments: Any, loop_scope: str = "", **keywords: Any) -> Any:
    return pytest.fixture(*arguments, **keywords)


PYTEST_ASYNCIO = {"fixture": _fixture}
"""What tests import from `pytest_asyncio`."""
