"""Keeps a student's text from running beside the tests, as `eval(repr(tile))` would have it."""

import ast
import builtins
import doctest
import io
import pickle
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from posixpath import abspath
from types import CodeType, FrameType
from typing import Any

import _pytest.skipping

from ..bridge.handles import Twin, is_stand_in, real_type
from ..bridge.plain import COMMON
from ..disk import HOME
from .stand_in import StandIn, StandIns
from .student import Student

# These run only files, or text of their own making.
_TRUSTED = {"importlib", "runpy", "_pytest", "doctest", "dataclasses", "collections", "timeit"}
_ADVICE = "The test runs this text as code. Use only values and your classes in it."
_COMMON = {kind.__name__: kind for kind in COMMON.values()}


class Evaluation:
    """The guard on `eval`, `exec`, `pickle`, doctests and pytest's conditions."""

    def __init__(
        self, student: Student, stand_ins: StandIns, source: str, files: Mapping[str, str]
    ) -> None:
        """Put the guard in place. `source` is the student's, and `files` are the teacher's."""
        self._student, self._stand_ins, self._source = student, stand_ins, source
        self._files = {f"{HOME}/{path}": text for path, text in files.items()}
        self._text = "\n".join(files.values())
        vars(builtins).update(eval=self._guarded(eval), exec=self._guarded(exec))
        vars(pickle).update(load=self._load, loads=lambda data, **_: self._load(io.BytesIO(data)))
        evaluate_condition, run = _pytest.skipping.evaluate_condition, doctest.DocTestRunner.run

        def condition(item: Any, mark: Any, given: object) -> tuple[bool, str]:
            is_foreign = isinstance(given, str) and given not in self._text
            return (False, "") if is_foreign else evaluate_condition(item, mark, given)

        def run_examples(runner: Any, test: doctest.DocTest, *rest: Any, **more: Any) -> Any:
            lines = (line.strip() for each in test.examples for line in each.source.split("\n"))
            if not all(line in self._text or "\\" in line for line in lines):
                student.object_to(_ADVICE)
            return run(runner, test, *rest, **more)

        vars(_pytest.skipping)["evaluate_condition"] = condition
        doctest.DocTestRunner.run = run_examples  # type: ignore[method-assign,assignment]

    def _guarded(self, run: Callable[..., Any]) -> Callable[..., Any]:
        def guarded(code: Any, /, globals: Any = None, locals: Any = None, **more: Any) -> Any:  # noqa: A002
            caller = sys._getframe(1)
            scope = caller.f_globals if globals is None else globals
            inner = caller.f_locals if globals is None and locals is None else locals
            if self._is_theirs(code):
                is_the_callers = scope is caller.f_globals
                return self._stand_ins.run_into(scope, {} if is_the_callers else scope)
            if _is_trusted(caller):
                scope.setdefault("__builtins__", caller.f_builtins)  # and not this module's
                if _only_asks_for_types(self._files.get(getattr(code, "co_filename", ""), "")):
                    scope["type"] = real_type  # for `type(result) is map`
                return run(code, scope, inner, **more)
            return self._evaluate(code, {**scope, **(inner or {})})

        return guarded

    @cached_property
    def _their_code(self) -> CodeType | None:
        with suppress(SyntaxError, ValueError):
            return compile(self._source, self._stand_ins.path, "exec")
        return None

    def _is_theirs(self, code: Any) -> bool:
        if type(code) is not CodeType:
            text = code.decode(errors="replace") if type(code) is bytes else code
            return type(text) is str and text.strip() == self._source.strip()
        if code.co_filename in self._files or code.co_filename.startswith("<doctest"):
            return False
        return abspath(code.co_filename) == self._stand_ins.path or code == self._their_code

    def _evaluate(self, code: Any, known: Mapping[str, Any]) -> Any:
        """Evaluate values and uses of the student's names. Raises `Unfair` for anything else."""
        if type(code) is not CodeType:
            code = compile(code.strip(), "<string>", "eval")
        is_risky = any(name.startswith(("_", "format")) for name in code.co_names)
        if is_risky or any(type(constant) is CodeType for constant in code.co_consts):
            self._student.object_to(_ADVICE)
        theirs = {name: value for name, value in known.items() if _is_a_definition(value)}
        return eval(code, {"__builtins__": {}} | _COMMON | theirs)

    def _load(self, file: Any, **_: object) -> Any:
        student = self._student

        class Values(pickle.Unpickler):
            def find_class(self, module: str, name: str) -> Any:
                return COMMON.get(f"{module}.{name}") or student.object_to(
                    "The test can unpickle only plain values, such as lists and dictionaries."
                )

        return Values(file).load()


def _is_trusted(caller: FrameType) -> bool:
    module = caller.f_globals.get("__name__", "")
    if module == "unittest.mock":  # which also calls whatever a test has wrapped
        return caller.f_code.co_name.endswith("_signature")
    return module.partition(".")[0] in _TRUSTED and not caller.f_code.co_filename.startswith(HOME)


def _only_asks_for_types(source: str) -> bool:
    """Check that a file has `type(value)`, and no other use of that name."""
    nodes = list(ast.walk(ast.parse(source))) if "type(" in source else []
    asked = [node.func for node in nodes if isinstance(node, ast.Call) and len(node.args) == 1]
    uses = [node for node in nodes if isinstance(node, ast.Name) and node.id == "type"]
    return bool(uses) and set(uses) <= set(asked)


def _is_a_definition(value: Any) -> bool:
    """Check for a student's module, class or function. Any other variable may be the answer."""
    if type(value) is Twin or issubclass(type(value), StandIn):
        return True
    return is_stand_in(value) and type(value).__name__ == "function"
