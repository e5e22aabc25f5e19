"""What the tests get when they import the student's module."""

import builtins
import re
import sys
from collections.abc import Collection
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from .student import Student

_HOOK = re.compile(r"(?i)(setup|teardown)_?(module|function)$")


class StandInImporter:
    """An importer for the student's module, also within a package, as in `src.dice`."""

    def __init__(self, student: Student, module: str, defined: Collection[str]) -> None:
        """Stand in for `module`. `defined` are the names in the teacher's versions of it."""
        self._student, self._module, self._defined = student, module, defined
        self._latest: ModuleType | None = None
        sys.modules.pop(module, None)  # it may be named like one of the standard library's
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        """Find the module, and make up an empty package around it if one is needed."""
        if name.rpartition(".")[2] == self._module.rpartition(".")[2]:
            return ModuleSpec(name, self)  # type: ignore[arg-type]
        is_around = self._module.startswith(f"{name}.")
        return ModuleSpec(name, None, is_package=True) if is_around else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        """Make a module that raises `AttributeError` for a name that the student's lacks."""
        student, defined = self._student, self._defined

        class StandIn(ModuleType):
            __doc__ = property(lambda _: student.module.__doc__)

            def __getattr__(self, name: str) -> Any:
                if name == "__all__":
                    return _exported(dir(self), sys._getframe(1).f_globals, defined)
                if name.startswith("__"):
                    raise AttributeError(name)
                try:
                    return getattr(student.module, name)
                except AttributeError:
                    student.missing = name
                    raise

            def __setattr__(self, name: str, value: Any) -> None:
                if name.startswith("__"):
                    super().__setattr__(name, value)
                else:
                    setattr(student.module, name, value)

            def __delattr__(self, name: str) -> None:
                delattr(student.module, name)

            def __dir__(self) -> list[str]:
                return dir(student.module)

        return StandIn(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """Run the student's file in its instance. Only `importlib.reload` keeps its variables."""
        self._student.run_file(is_fresh=module is not self._latest)
        self._latest = module


def _exported(names: list[str], taken: Collection[str], defined: Collection[str]) -> list[str]:
    """List the names for `import *`, which must not replace `abs`, `range` or `unittest`."""
    return [
        name
        for name in names
        if not name.startswith("_")
        and (name in defined or not (name in taken or name in vars(builtins) or _HOOK.match(name)))
    ]
