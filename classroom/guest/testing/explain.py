"""Why a test failed: what it called, what it expected and what it got."""

import ast
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from types import TracebackType
from typing import Any
from unittest import SkipTest

from ..bridge.conversation import Gone
from ..files import MARK, crash
from ..values import is_shallow, pack, unpack
from .rewriter import ComparisonError
from .student import Student, Unfair

_LONGEST, _DEEPEST = 4000, 10
_EQUALITIES = re.compile(r"assert(?:\w*(?<!Not)(?<!Less)(?<!Greater)(?<!NotAlmost)Equal|Is)")
_CONSTANTS = {"assertTrue": True, "assertFalse": False, "assertIsNone": None}
_NOT_RAISED = re.compile(r"(.+?) not raised(?: by .+?)?(?: : (.*))?", re.DOTALL)


@dataclass(frozen=True)
class _Check:
    """The innermost statement of a teacher's file that was running, and what it had called."""

    path: str = ""
    line: int = 0
    text: str = ""
    method: str = ""
    """Such as `assertEqual`."""
    arguments: tuple[Any, ...] = ()
    message: Any = None


def explain(error: BaseException, student: Student, files: Mapping[str, str]) -> dict[str, Any]:
    """Give the parts of the feedback. A value is `["value", it]`, or `["words", about it]`."""
    steps, check = student.steps, _check(error.__traceback__, files)
    last = steps.last()
    found: dict[str, Any] = {
        "call": steps.leading_to(last),
        "place": f"{check.path}, line {check.line}" if check.path else "",
    }
    if isinstance(error, Gone):
        return found | {"gone": True}
    if student.load_crash:
        return found | {"call": "", "load crash": student.load_crash}
    if isinstance(error, Unfair):
        return found | {"advice": str(error), "check": check.text}
    if isinstance(error, SkipTest):
        return found | {"advice": "A skipped test does not pass.", "message": str(error)}
    is_lookup = type(error) in (ImportError, AttributeError)
    if is_lookup and student.missing and student.missing in str(error):
        return found | {"call": "", "missing": student.missing}
    if where := student.crash_of(error):
        awaited = _awaited(check, files)
        return found | {"crash": where, "expected": awaited and ["words", f"raises {awaited}"]}
    with suppress(Gone, Unfair, Exception):  # showing a value runs the student's code again
        if compared := _compared(error, check):
            return found | _comparison(student, check, *compared)
        if not_raised := _NOT_RAISED.fullmatch(str(error)):
            return found | {
                "expected": ["words", f"raises {not_raised[1]}"],
                "actual": ["words", "raises nothing"],
                "message": not_raised[2] or "",
            }
        if last and last.has_ended:
            found["actual"] = _shown(last.result)
        is_failure = isinstance(error, AssertionError)
        found["message"] = _message(error) if is_failure else crash(error)["text"]
    return found | {"check": check.text}


def _awaited(check: _Check, files: Mapping[str, str]) -> str:
    """Find the exception that a `with` around the statement was waiting for."""
    for node in ast.walk(ast.parse(files.get(check.path, ""))):
        match node:
            case ast.With([ast.withitem(ast.Call(called, [kind, *_]))]) if (
                node.lineno <= check.line <= (node.end_lineno or 0)
                and "raises" in ast.unparse(called).lower()
            ):
                return ast.unparse(kind)
    return ""


def _message(error: BaseException) -> str:
    if isinstance(error, ComparisonError):
        values = f"It compared {error.left!r:.200} with {error.right!r:.200}."
        return f"{error.message or ''} {values}".strip()
    return str(error)[:_LONGEST]


def _compared(error: BaseException, check: _Check) -> tuple[Any, Any, Any] | None:
    """Find the two values that should have been equal, and the teacher's message."""
    if isinstance(error, ComparisonError):
        return (error.left, error.right, error.message) if error.sign in ("Eq", "Is") else None
    if not isinstance(error, AssertionError):
        return None
    if _EQUALITIES.fullmatch(check.method):
        return check.arguments[0], check.arguments[1], check.message
    if check.method in _CONSTANTS:
        return check.arguments[0], _CONSTANTS[check.method], check.message
    return None


def _comparison(
    student: Student, check: _Check, first: Any, second: Any, message: Any
) -> dict[str, Any]:
    steps = student.steps
    is_given = [_is_given(node) for node in _operands(check.text)]
    if is_given in ([True, False], [False, True]):
        is_swapped = is_given[0]
    else:
        is_swapped = steps.has_touched(second) and not steps.has_touched(first)
    actual, expected = (second, first) if is_swapped else (first, second)
    step, last = steps.that_gave(actual), steps.last()
    is_direct = step is not None and check.method != "assertCountEqual"
    return {
        "call": steps.leading_to(step or last),
        "check": "" if is_direct else check.text,
        "message": str(message or "")[:_LONGEST],
        "expected": _shown(expected),
        "actual": _shown(actual),
    }


def _operands(statement: str) -> list[ast.expr]:
    with suppress(SyntaxError):
        match ast.parse(statement).body:
            case [ast.Assert(ast.Compare(left, _, [right]))]:
                return [left, right]
            case [ast.Expr(ast.Call(_, arguments))]:
                return arguments[:2]
    return []


def _is_given(operand: ast.expr) -> bool:
    """Check whether a value is the teacher's: it is written out, or named so."""
    with suppress(ValueError, TypeError):
        ast.literal_eval(operand)
        return True
    return bool(re.match(r"(?i)(self\.)?(expect|want|(pytest\.)?approx\()", ast.unparse(operand)))


def _shown(value: Any) -> list[Any]:
    """Copy a value, or the student's code could later put a hidden test's data into it."""
    with suppress(TypeError, RecursionError):
        if len(json.dumps(packed := pack(value))) <= _LONGEST and is_shallow(value, _DEEPEST):
            return ["value", unpack(packed)]
    try:
        text = repr(value)
    except Exception:  # noqa: BLE001 - a starter's `__repr__` may still be empty
        return ["words", f"a {type(value).__name__}"]
    if re.fullmatch(r"<\S+ object at 0x\w+>", text):
        members = getattr(value, "__dict__", {})
        attributes = ", ".join(f"{name}={item!r}" for name, item in members.items())
        text = f"{type(value).__name__}({attributes})"
    return ["words", text[:_LONGEST]]


def _check(trace: TracebackType | None, files: Mapping[str, str]) -> _Check:
    innermost = None
    while trace:
        if trace.tb_frame.f_code.co_filename.removesuffix(MARK) in files:
            innermost = trace
        trace = trace.tb_next
    if not innermost:
        return _Check()
    code = innermost.tb_frame.f_code
    path = code.co_filename.removesuffix(MARK)
    first, last, *_ = next(islice(code.co_positions(), innermost.tb_lasti // 2, None))
    lines = files[path].split("\n")[(first or 1) - 1 : last]
    text = "\n".join(line.strip() for line in lines)[:_LONGEST]
    if not innermost.tb_next:
        return _Check(path, innermost.tb_lineno, text)
    called = innermost.tb_next.tb_frame
    values = called.f_locals
    arguments = tuple(values.get(name) for name in called.f_code.co_varnames[1:3])
    method = called.f_code.co_name
    return _Check(path, innermost.tb_lineno, text, method, arguments, values.get("msg"))
