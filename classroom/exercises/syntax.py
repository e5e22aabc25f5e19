"""A teacher's Python as a syntax tree. It is never run."""

import ast
import warnings


def parse(source: str) -> ast.Module | None:
    """Parse a file. Gives `None` if it is faulty, or is for a newer Python than this one."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
        ast.unparse(tree)  # it fails where a tree is too deep to work with
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    return tree


def bound_by(statement: ast.AST) -> set[str]:
    """Give the names that a statement defines, imports or assigns."""
    if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, ast.alias):
        return {statement.asname or statement.name.partition(".")[0]}
    if isinstance(statement, ast.Name):
        return {statement.id} if isinstance(statement.ctx, ast.Store) else set()
    if isinstance(statement, ast.expr) and not isinstance(statement, ast.Tuple | ast.List):
        return set()
    return {name for child in ast.iter_child_nodes(statement) for name in bound_by(child)}


def used_in(tree: ast.AST) -> set[str]:
    """Give the variables that some code reads or writes."""
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def name_of(node: ast.AST | None) -> str:
    """Give `roll` for both `roll` and `cup.roll`, and `""` for any other node."""
    return getattr(node, "id", "") or getattr(node, "attr", "")
