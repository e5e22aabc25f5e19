"""Gives the guest's own modules built-ins that no test can patch, since they carry the patch.

Code that they run with `exec` would get the same, so its `__builtins__` must be set first.
"""

import builtins
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import SourceFileLoader
from types import ModuleType

_COPY = dict(vars(builtins))


@contextmanager
def own_builtins() -> Iterator[None]:
    """Have them used by each module of this package that is imported meanwhile."""
    run = SourceFileLoader.exec_module

    def exec_module(loader: SourceFileLoader, module: ModuleType) -> None:
        if module.__name__.startswith(f"{__package__}."):
            vars(module)["__builtins__"] = _COPY
        run(loader, module)

    SourceFileLoader.exec_module = exec_module  # type: ignore[method-assign,assignment]
    yield
    del SourceFileLoader.exec_module
