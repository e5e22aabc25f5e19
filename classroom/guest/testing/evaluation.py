"""`eval` for tests, as in `eval(repr(tile))`. The text is the student's, and must not run here."""

import ast
import sys
from typing import Any

from ..bridge.handles import Twin
from ..bridge.plain import COMMON
from ..files import MARK
from .student import Unfair

_HARMLESS = (
    *(ast.Expression, ast.Call, ast.keyword, ast.Name, ast.Load, ast.Constant),
    *(ast.Tuple, ast.List, ast.Set, ast.Dict, ast.UnaryOp, ast.unaryop),
)


def evaluate(text: str, names: dict[str, Any] | None = None) -> Any:
    """Evaluate values and calls of the student's classes. Raises `Unfair` for anything else."""
    caller = sys._getframe(1)
    known = names or {**caller.f_globals, **caller.f_locals}
    classes = COMMON | {name: value for name, value in known.items() if type(value) is Twin}
    tree = ast.parse(text.strip(), MARK, "eval")
    if not all(isinstance(node, _HARMLESS) for node in ast.walk(tree)):
        raise Unfair("The test runs this text as code. Use only values and your classes in it.")
    return eval(compile(tree, MARK, "eval"), {"__builtins__": {}} | classes)
