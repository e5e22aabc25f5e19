"""A test file as pieces that can be cut out, each with the names that it defines and uses."""

import ast
import textwrap
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from classroom.exercises.syntax import bound_by, name_of, parse

Function = ast.FunctionDef | ast.AsyncFunctionDef
Name = tuple[str, str]
"""A scope and a name in it. The scope is a file's path, a module's last name, or one of these."""
_ATTRIBUTE, _FIXTURE = ".", "()"


@dataclass(eq=False)
class Piece:
    """A statement of a file or of a class, or one name of an import."""

    path: str
    node: ast.AST
    parent: "Piece | None" = None
    """The class that it is in."""
    module: str = ""
    """The module that it imports."""
    names: set[str] = field(default_factory=set)
    defines: set[Name] = field(default_factory=set)
    uses: set[Name] = field(default_factory=set)

    @property
    def is_fixture(self) -> bool:
        """Whether pytest passes its value to the tests that name it."""
        return any("fixture" in ast.unparse(d) for d in getattr(self.node, "decorator_list", ()))

    def walk(self) -> Iterator[ast.AST]:
        """Give its nodes, without those of a class's statements, which are pieces too."""
        if not isinstance(self.node, ast.ClassDef):
            return ast.walk(self.node)
        heads = (*self.node.decorator_list, *self.node.bases)
        return (node for head in heads for node in ast.walk(head))


def pieces_of(path: str, tree: ast.Module, rows: Collection[ast.AST] = ()) -> list[Piece]:
    """Split a file. `rows` are expressions that were taken out of it, and are pieces too."""
    pieces = [*_split(path, tree, None), *(Piece(path, row) for row in rows)]
    file = PurePosixPath(path.removesuffix("/__init__.py")).stem
    imported = [piece for piece in pieces if piece.module]
    modules = {name: piece.module.rpartition(".")[2] for piece in imported for name in piece.names}
    starred = [piece.module.split(".")[-2] for piece in imported if piece.module.endswith(".*")]
    variables = {name for piece in pieces if not piece.module for name in piece.names}
    for piece in pieces:
        if not isinstance(piece.node, Function | ast.ClassDef | ast.expr):
            piece.names |= _changed_by(piece.node) & variables
        scopes = [path, _ATTRIBUTE if piece.parent else file]
        if isinstance(piece.node, Function) and piece.node.decorator_list:
            scopes.append(_FIXTURE)
        piece.defines = {(scope, name) for scope in scopes for name in piece.names}
        piece.uses = set(_uses(piece, modules, [path, *starred]))
    return pieces


def _split(path: str, scope: ast.Module | ast.ClassDef, parent: Piece | None) -> Iterator[Piece]:
    for node in scope.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = getattr(node, "module", None)
            for alias in node.names:
                module = f"{package}.{alias.name}" if package else alias.name
                yield Piece(path, alias, parent, module, bound_by(alias))
            continue
        yield (piece := Piece(path, node, parent, names=bound_by(node)))
        if isinstance(node, ast.ClassDef):
            yield from _split(path, node, piece)


def _changed_by(statement: ast.AST) -> set[str]:
    """Give the variables that a statement changes, as `CASES.append(1)` or `CASES[0] = 1` do."""
    changed = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            node = node.value.func
            if isinstance(node, ast.Name):
                continue
        elif not isinstance(getattr(node, "ctx", None), ast.Store):
            continue
        while isinstance(node, ast.Attribute | ast.Subscript):
            node = node.value
        if isinstance(node, ast.Name):
            changed.add(node.id)
    return changed


def _uses(piece: Piece, modules: Mapping[str, str], scopes: Collection[str]) -> Iterator[Name]:
    """Give the names that a piece may mean. `modules` has the real names of imported ones."""
    nodes = list(piece.walk())
    if "." in piece.module:
        *_, package, name = piece.module.split(".")
        yield package, name
    local = set()
    if isinstance(function := piece.node, Function):
        outside = [*function.decorator_list, function.args]
        local = {node.arg for node in nodes if isinstance(node, ast.arg)}
        local |= {name for statement in function.body for name in bound_by(statement)}
        local -= {n.id for part in outside for n in ast.walk(part) if isinstance(n, ast.Name)}
        local -= {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    for node in nodes:
        match node:
            case ast.Name(name, ast.Load()) if name not in local:
                yield from ((scope, name) for scope in scopes)
            case ast.Attribute(owner, name):
                yield _ATTRIBUTE, name
                if module := name_of(owner):
                    yield modules.get(module, module), name
            case ast.ImportFrom(str(package), aliases):
                yield from ((package.rpartition(".")[2], alias.name) for alias in aliases)
            case ast.arg(name) | ast.Constant(str(name)):
                yield _FIXTURE, name


def written_without(source: str, tree: ast.Module, cut: Collection[ast.AST]) -> str:
    """Write a file again without some pieces. An unchanged statement keeps its comments."""
    statements = (node for node in ast.walk(parse(source) or tree) if isinstance(node, ast.stmt))
    unchanged = {(node.lineno, ast.dump(node)) for node in statements}
    _remove(tree, cut)
    text = _written(tree, source.split("\n"), unchanged) + "\n"
    again = parse(text)  # it differs where statements shared a line
    return text if again and ast.dump(again) == ast.dump(tree) else ast.unparse(tree) + "\n"


def _remove(scope: ast.Module | ast.ClassDef, cut: Collection[ast.AST]) -> None:
    for node in scope.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            node.names = [alias for alias in node.names if alias not in cut]
        elif isinstance(node, ast.ClassDef):
            _remove(node, cut)
            node.body = node.body or [ast.copy_location(ast.Pass(), node)]
    scope.body = [n for n in scope.body if n not in cut and getattr(n, "names", True)]


def _written(
    scope: ast.Module | ast.ClassDef, lines: list[str], unchanged: Collection[tuple[int, str]]
) -> str:
    parts: list[str] = []
    for node in scope.body:
        first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ()))) - 1
        indent = lines[first][: node.col_offset]
        above = first
        while above and lines[above - 1].startswith(f"{indent}#"):
            above -= 1
        if "hidden" not in "".join(lines[above:first]).lower():  # a test that is commented out
            first = above
        if (node.lineno, ast.dump(node)) in unchanged:
            text = "\n".join(lines[first : node.end_lineno])
        elif isinstance(node, ast.ClassDef):
            text = "\n".join([*lines[first : node.lineno], _written(node, lines, unchanged)])
        else:
            text = textwrap.indent(ast.unparse(node), indent)
        gap = "" if not parts or (first and lines[first - 1].strip()) else "\n"
        parts.append(gap + text)
    return "\n".join(parts)
