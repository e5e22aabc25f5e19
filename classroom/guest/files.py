"""The student's file and the teacher's helpers, and the crashes that happen in them."""

import builtins
import sys
import traceback
from collections.abc import Collection, Mapping
from importlib.machinery import ModuleSpec
from posixpath import split
from types import ModuleType
from typing import Any

from .disk import HOME

OWN_FILES: set[str] = set()
"""The paths under which the student's file has run."""


def make_way_for(paths: Collection[str]) -> None:
    """Let files hide the standard modules of their names, although those are imported already."""
    for path in paths:
        folder, name = split(path.removesuffix("/__init__.py").removesuffix(".py"))
        if path.endswith(".py") and not (folder and f"{folder}/__init__.py" in paths):
            sys.modules.pop(name, None)


class Importer:
    """An importer for the helpers, by their whole paths or the ends of them."""

    def __init__(self, files: Mapping[str, str]) -> None:
        self._files = files
        sys.meta_path.insert(0, self)
        make_way_for(files)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        """Find `tests.data` as `tests/data.py`, or else as a folder of that name."""
        place = "/" + name.replace(".", "/")
        paths = sorted(self._files, key=len)
        for ending in (".py", "/__init__.py"):
            if path := next((p for p in paths if f"/{p}".endswith(place + ending)), None):
                return ModuleSpec(name, self, origin=path, is_package=ending != ".py")  # type: ignore[arg-type]
        if any(f"{place}/" in f"/{path}" for path in paths):
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, _: ModuleSpec) -> None:
        """Let Python create an ordinary module."""

    def exec_module(self, module: ModuleType) -> None:
        """Run its file, if it is not just a folder."""
        if path := module.__spec__ and module.__spec__.origin:
            module.__file__ = f"{HOME}/{path}"
            vars(module)["__builtins__"] = vars(builtins)
            exec(compile(self._files[path], module.__file__, "exec"), vars(module))


def crash(error: BaseException) -> dict[str, Any]:
    """Describe an exception: its kind, its text and the innermost lines of the student's file."""
    frames = [
        [line, frame.f_code.co_name]
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename in OWN_FILES
    ]
    if isinstance(error, SyntaxError) and (error.filename or "").startswith(HOME):
        text = f"{type(error).__name__}: {error.msg}"
        if error.filename in OWN_FILES:
            frames = [[error.lineno or 1, "<module>"]]
        else:
            text += f" ({str(error.filename).removeprefix(f'{HOME}/')}, line {error.lineno})"
    else:
        summary = traceback.TracebackException.from_exception(error, lookup_lines=False)
        text = "".join(summary.format_exception_only()).removeprefix(f"{type(error).__module__}.")
    outermost = frames[:1] if len(frames) > 4 and frames[0][1] == "<module>" else []
    return {
        "kind": type(error).__name__,
        "text": text.strip()[:600],
        "frames": outermost + frames[-4:],
    }
