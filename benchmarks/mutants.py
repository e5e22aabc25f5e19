"""Copies of a solution with one small change each, as a student's slip would be."""

import ast
import random

from classroom.exercises.syntax import parse

SWAPS = [
    (ast.Add, ast.Sub),
    (ast.Mult, ast.FloorDiv),
    (ast.Div, ast.Mod),
    (ast.And, ast.Or),
    (ast.BitAnd, ast.BitOr),
    (ast.LShift, ast.RShift),
    (ast.Eq, ast.NotEq),
    (ast.Lt, ast.LtE),
    (ast.Gt, ast.GtE),
    (ast.In, ast.NotIn),
    (ast.Is, ast.IsNot),
]
OTHER = dict(SWAPS) | {second: first for first, second in SWAPS}


def mutants(source, count):
    """The same ones each time, by a description such as `line 3: Compare`."""
    if (tree := parse(source)) is None:
        return {}
    places = [index for index, node in enumerate(code_of(tree)) if changes(node)]
    made = {}
    for index in random.Random(source).sample(places, min(count, len(places))):
        tree = parse(source)
        node = code_of(tree)[index]
        title = f"line {node.lineno}, column {node.col_offset}: {type(node).__name__}"
        for field, value in changes(node).items():
            setattr(node, field, value)
        made[title] = ast.unparse(tree) + "\n"
    # `unparse` drops comments, and a script needs this one.
    first_line = source.partition("\n")[0] + "\n" if source.startswith("#!") else ""
    return {title: first_line + text for title, text in made.items()}


def code_of(tree):
    """Its nodes, without docstrings: the teacher's doctests must stay as they are."""
    nodes = list(ast.walk(tree))
    alone = {node.value for node in nodes if isinstance(node, ast.Expr)}
    return [node for node in nodes if not (node in alone and isinstance(node, ast.Constant))]


def changes(node):
    match node:
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op) if type(op) in OTHER:
            return {"op": OTHER[type(op)]()}
        case ast.Compare(ops=[op, *others]):
            return {"ops": [OTHER[type(op)](), *others]}
        case ast.Constant(bool(value)):
            return {"value": not value}
        case ast.Constant(int(value) | float(value)):
            return {"value": value + 1}
        case ast.Constant(str(value)):
            return {"value": value + "x"}
        case ast.Return(ast.expr()) | ast.Expr(ast.Call()):
            return {"value": ast.Constant(None)}
        case ast.Assign() | ast.Raise() | ast.Break() | ast.Continue():
            return {"__class__": ast.Pass}
    return {}
