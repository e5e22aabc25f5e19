"""What the tests get when they import the student's module, by its name or by its path."""

import builtins
import re
import sys
from collections.abc import Collection, Iterator, Mapping, MutableMapping
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import spec_from_file_location
from posixpath import abspath
from types import ModuleType
from typing import Any

from ..disk import HOME
from .student import Student

_HOOK = re.compile(  # setUpModule, pytestmark or pytest_plugins
    r"(?: setup | teardown ) _? (?: module | function )? $ | pytest", re.VERBOSE | re.IGNORECASE
)
_OF_THE_IMPORT = """__builtins__ __cached__ __class__ __file__ __loader__ __name__ __package__
__path__ __spec__""".split()  # noqa: SIM905


class StandIn(ModuleType):
    """A module whose variables are those of the student's."""


class StandIns:
    """An importer for the student's module, also within a package, as in `src.dice`."""

    def __init__(self, student: Student, suite: Mapping[str, Any], words: Collection[str]) -> None:
        """Stand in for the suite's module. `words` are those in the teacher's files."""
        self.path = f"{HOME}/{suite['path']}"
        self._student, self._words = student, words
        self._module: str = suite["module"]
        self._defined: Collection[str] = suite["defined"]
        self._theirs: dict[ModuleType, Any] = {}
        sys.modules.pop(self._module, None)  # it may be named like one of the standard library's
        sys.meta_path.insert(0, self)
        run_here = SourceFileLoader.exec_module

        def exec_module(loader: SourceFileLoader, module: ModuleType) -> None:
            is_theirs = abspath(loader.path) == self.path
            return self._run(module) if is_theirs else run_here(loader, module)

        SourceFileLoader.exec_module = exec_module  # type: ignore[method-assign,assignment]

    def find_spec(self, name: str, path: Any = None, *_: object) -> ModuleSpec | None:
        """Find the module, and make up an empty package around it if the disk has none."""
        is_standard = name.partition(".")[0] in sys.stdlib_module_names and name != self._module
        if name.rpartition(".")[2] == self._module.rpartition(".")[2] and not is_standard:
            return spec_from_file_location(name, self.path)
        if not self._module.startswith(f"{name}."):
            return None
        found = PathFinder.find_spec(name, path)
        return found or ModuleSpec(name, None, is_package=True)

    def run_into(self, names: dict[str, Any], given: Mapping[str, Any]) -> None:
        """Run their file as `exec` would, with the variables `given`, and fill `names`."""
        own = {name: value for name, value in given.items() if not name.startswith("__")}
        theirs = self._student.run_file(names.get("__name__", "solution"), None, own)
        for name in self._exported(dir(theirs), names.keys() - own.keys()):
            names[name] = getattr(theirs, name)

    def _run(self, module: ModuleType) -> None:
        """Run their file in its instance. Only `importlib.reload` keeps its variables."""
        theirs = self._student.run_file(module.__name__, self._theirs.get(module), {})
        self._theirs[module] = theirs
        object.__setattr__(module, "__class__", self._class_for(theirs))

    def _class_for(self, theirs: Any) -> type:
        def attribute(module: ModuleType, name: str) -> Any:
            if name in _OF_THE_IMPORT:
                return object.__getattribute__(module, name)
            if name == "__dict__":
                return _Variables(module)
            if name == "__all__" and name not in self._words:
                return self._exported(dir(theirs), sys._getframe(1).f_globals)
            if name.startswith("__") and name != "__doc__" and name not in self._words:
                raise AttributeError(name)  # Python's own bookkeeping
            try:
                return getattr(theirs, name)
            except AttributeError:
                self._student.missing = name
                raise

        def set_attribute(module: ModuleType, name: str, value: Any) -> None:
            if name in _OF_THE_IMPORT:
                object.__setattr__(module, name, value)
            else:
                setattr(theirs, name, value)

        members = {
            "__getattribute__": attribute,
            "__setattr__": set_attribute,
            "__delattr__": lambda _, name: delattr(theirs, name),
            "__dir__": lambda _: dir(theirs),
        }
        return type("module", (StandIn,), members)

    def _exported(self, names: list[str], taken: Collection[str]) -> list[str]:
        """List the names for `import *`, which must not replace `abs`, `range` or `unittest`."""
        return [
            name
            for name in names
            if not name.startswith("_")
            and (
                name in self._defined
                or not (name in taken or name in vars(builtins) or _HOOK.match(name))
            )
        ]


class _Variables(MutableMapping[str, Any]):
    """`vars` of a stand-in."""

    def __init__(self, module: ModuleType) -> None:
        self._module = module

    def __getitem__(self, name: str) -> Any:
        try:
            return getattr(self._module, name)
        except AttributeError:
            raise KeyError(name) from None

    def __setitem__(self, name: str, value: Any) -> None:
        setattr(self._module, name, value)

    def __delitem__(self, name: str) -> None:
        delattr(self._module, name)

    def __iter__(self) -> Iterator[str]:
        names = dir(self._module)
        return (n for n in names if not n.startswith("__") or hasattr(self._module, n))

    def __len__(self) -> int:
        return len(list(iter(self)))

    def copy(self) -> dict[str, Any]:
        return dict(self)
