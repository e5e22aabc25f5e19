"""Rewrites a teacher's files: a failed `assert a == b` keeps both values, and `eval` is safe."""

import ast
import builtins
import operator
from collections.abc import Callable
from typing import Any

from .evaluation import evaluate

_TESTS: dict[str, Callable[[Any, Any], Any]] = {
    "Eq": operator.eq,
    "NotEq": operator.ne,
    "Is": operator.is_,
    "IsNot": operator.is_not,
    "Lt": operator.lt,
    "LtE": operator.le,
    "Gt": operator.gt,
    "GtE": operator.ge,
    "In": lambda item, collection: item in collection,
    "NotIn": lambda item, collection: item not in collection,
}


class ComparisonError(AssertionError):
    """A failed `assert` of one comparison. `sign` is its name in `ast`, such as `Eq`."""

    def __init__(self, sign: str, left: Any, right: Any, message: Any) -> None:
        super().__init__(message)
        self.sign, self.left, self.right, self.message = sign, left, right, message


def _compare(sign: str, left: Any, right: Any, message: Callable[[], Any]) -> None:
    if not _TESTS[sign](left, right):
        raise ComparisonError(sign, left, right, message())


class _Rewriter(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.func, ast.Name) and node.func.id in ("eval", "exec"):
            node.func.id = "__evaluate__"
        return node

    def visit_Assert(self, node: ast.Assert) -> ast.stmt:
        self.generic_visit(node)
        match node.test:
            case ast.Compare(left, [sign], [right]):
                no_parameters = ast.arguments([], [], None, [], [], None, [])
                message = ast.Lambda(no_parameters, node.msg or ast.Constant(None))
                arguments = [ast.Constant(type(sign).__name__), left, right, message]
                call = ast.Call(ast.Name("__compare__", ast.Load()), arguments, [])
                return ast.copy_location(ast.Expr(call), node)
        return node


def rewritten(tree: ast.Module) -> ast.Module:
    """Rewrite a test file so that those asserts raise `ComparisonError`."""
    vars(builtins).update(__compare__=_compare, __evaluate__=evaluate)
    _Rewriter().visit(tree)
    return ast.fix_missing_locations(tree)
