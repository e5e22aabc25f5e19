"""Python files that exist only as text, and the crashes that happen in them."""

import ast
import sys
import traceback
from collections.abc import Callable, Mapping
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

# On a syntax error CPython tries to open the file, unless its name cannot be encoded.
MARK = "\ud800"
OWN_FILE = f"<your code{MARK}>"

Rewrite = Callable[[ast.Module], ast.Module]


def compiled(source: str, file_name: str, rewrite: Rewrite = lambda tree: tree) -> CodeType:
    """Compile a file. `file_name` must contain `MARK`."""
    return compile(rewrite(ast.parse(source, file_name)), file_name, "exec")


class Importer:
    """An importer for a teacher's files, by their whole paths or the ends of them."""

    def __init__(self, files: Mapping[str, str], rewrite: Rewrite = lambda tree: tree) -> None:
        self._files, self._rewrite = files, rewrite
        sys.meta_path.insert(0, self)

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
            module.__file__ = f"/{path}"
            exec(compiled(self._files[path], path + MARK, self._rewrite), vars(module))


def crash(error: BaseException) -> dict[str, Any]:
    """Describe an exception: its kind, its text and the innermost lines of the loaded file."""
    frames = [
        [line, frame.f_code.co_name]
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename == OWN_FILE
    ]
    if isinstance(error, SyntaxError) and MARK in (error.filename or ""):
        text = f"{type(error).__name__}: {error.msg}"
        if error.filename == OWN_FILE:
            frames = [[error.lineno or 1, "<module>"]]
        else:
            text += f" ({str(error.filename).removesuffix(MARK)}, line {error.lineno})"
    else:
        summary = traceback.TracebackException.from_exception(error, lookup_lines=False)
        text = "".join(summary.format_exception_only()).removeprefix(f"{type(error).__module__}.")
    outermost = frames[:1] if len(frames) > 4 and frames[0][1] == "<module>" else []
    return {
        "kind": type(error).__name__,
        "text": text.strip()[:600],
        "frames": outermost + frames[-4:],
    }
