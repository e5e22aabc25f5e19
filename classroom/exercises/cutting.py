"""Cuts the hidden tests out of a teacher's files, with all that only they use."""

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from classroom.exercises import imports
from classroom.exercises.pieces import Function, Name, Piece, pieces_of, written_without
from classroom.exercises.syntax import parse, used_in

_CALLED_BY_PYTEST = re.compile(
    r"""
    pytest_ \w+ | pytestmark | __ \w+ __                                # pytest_configure
    | (?: async )? (?: [sS]etUp | [tT]earDown ) (?: Class | Module )?   # setUpClass
    | (?: setup | teardown ) (?: _ (?: module | class | method | function ) )?
    """,
    re.VERBOSE,
)


def without_hidden(
    files: Mapping[str, str], withheld: Mapping[str, str]
) -> tuple[dict[str, str], set[str]]:
    """Give the files that lose something, and the paths of those that may hide more than that.

    Whatever needs one of the `withheld` files counts as hidden.
    """
    trees = {path: tree for path, source in files.items() if (tree := parse(source))}
    pieces = [piece for path, tree in trees.items() for piece in pieces_of(path, tree)]
    simple = [piece for piece in pieces if not any(map(_is_row, piece.walk()))]
    marks = {name for piece in _hidden(simple, withheld) for name in piece.names}
    taken = {path: _take_rows(tree, marks) for path, tree in trees.items()}
    others = [
        p for path in withheld for p in pieces_of(path, parse(withheld[path]) or ast.parse(""))
    ]
    while True:
        pieces = [piece for path in trees for piece in pieces_of(path, trees[path], taken[path])]
        hidden = _hidden(pieces, withheld)
        kept = _kept(pieces, hidden, others)
        cut = [piece for piece in pieces if piece not in kept]
        if not (values := _take_attributes(kept, _read_by([*cut, *others]) - _read_by(kept))):
            break
        for path, value in values:
            taken[path].append(value)
    unsure = {piece.path for piece in hidden if _marks_others(piece)}
    unsure |= {path for path in files if path not in trees and "hidden" in files[path].lower()}
    unsure |= _with_shared_tables([*cut, *others], kept)
    nodes, paths = {piece.node for piece in cut}, {piece.path for piece in cut}
    return {path: written_without(files[path], trees[path], nodes) for path in paths}, unsure


def _is_mark(node: ast.AST) -> bool:
    """Check for `mark.hidden`, or for Gradescope's `visibility` with any value but `visible`."""
    match node:
        case ast.Attribute(ast.Attribute(attr="mark") | ast.Name("mark"), name):
            return "hidden" in name.lower()
        case ast.Call(ast.Name("visibility") | ast.Attribute(attr="visibility")):
            return "'visible'" not in ast.unparse(node) or "if" in ast.unparse(node).split()
    return False


def _is_row(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == "param"


def _take_rows(tree: ast.Module, marks: Collection[str]) -> list[ast.AST]:
    """Take the hidden `pytest.param` rows out of their lists. `marks` are the mark's aliases."""

    def is_hidden(row: ast.AST) -> bool:
        row = row.value if isinstance(row, ast.Starred) else row
        row = row.elt if isinstance(row, ast.ListComp | ast.GeneratorExp) else row
        for option in row.keywords if isinstance(row, ast.Call) and _is_row(row) else ():
            if "hidden" in ast.unparse(option).lower() or not used_in(option).isdisjoint(marks):
                return " if " not in ast.unparse(option)  # or else only some of the rows are
        return False

    taken: list[ast.AST] = []
    nodes = list(ast.walk(tree))
    # A test with only hidden rows keeps them, and so is cut as a whole.
    arguments = {argument for node in nodes if isinstance(node, ast.Call) for argument in node.args}
    for node in nodes:
        if isinstance(node, ast.List | ast.Tuple):
            rows = list(filter(is_hidden, node.elts))
            if len(rows) < len(node.elts) or node not in arguments:
                taken += rows
                node.elts = [row for row in node.elts if row not in rows]
        elif isinstance(node, ast.BinOp) and is_hidden(node.right):
            taken.append(node.right)
            node.right = ast.List([], ast.Load())
    for node in nodes if taken else ():
        if isinstance(node, ast.Call):  # a list of titles would now be too long
            titles = [k for k in node.keywords if k.arg == "ids" and isinstance(k.value, ast.List)]
            node.keywords = [option for option in node.keywords if option not in titles]
    return taken


def _read_by(pieces: Iterable[Piece]) -> set[str]:
    nodes = (node for piece in pieces for node in piece.walk() if isinstance(node, ast.Attribute))
    return {node.attr for node in nodes if isinstance(node.ctx, ast.Load)}


def _take_attributes(pieces: Iterable[Piece], names: Collection[str]) -> list[tuple[str, ast.AST]]:
    """Take lines such as `self.large = 99` out of `setUp`. Gives their paths and values."""
    taken: list[tuple[str, ast.AST]] = []
    for piece in pieces:
        if not (isinstance(set_up := piece.node, Function) and _is_called_by_pytest(piece)):
            continue
        for line in list(set_up.body):
            match line:
                case ast.Assign([ast.Attribute(ast.Name("self" | "cls"), name)], value):
                    if name in names and "patch" not in ast.unparse(value):  # it acts on all
                        set_up.body.remove(line)
                        taken.append((piece.path, value))
        set_up.body = set_up.body or [ast.Pass()]
    return taken


def _is_test(piece: Piece) -> bool:
    return isinstance(piece.node, Function) and piece.node.name.startswith("test")


def _is_called_by_pytest(piece: Piece) -> bool:
    is_automatic = any(getattr(node, "arg", "") == "autouse" for node in piece.walk())
    return is_automatic or (not piece.module and any(map(_CALLED_BY_PYTEST.fullmatch, piece.names)))


def _is_marked(piece: Piece, withheld: Collection[str]) -> bool:
    is_class = isinstance(piece.node, ast.ClassDef)
    if (is_class or _is_test(piece)) and any("hidden" in name.lower() for name in piece.names):
        return True
    modules = [piece.module, piece.module.rpartition(".")[0]]
    if withheld and not (piece.module or is_class):
        source = ast.unparse(piece.node)
        modules = imports.imported_by(source, withheld) + imports.quoted_in(source, withheld)
    is_row = isinstance(piece.node, ast.expr)
    loads_one = any(imports.path_of(module, withheld) for module in modules if module)
    return is_row or loads_one or any(map(_is_mark, piece.walk()))


def _hidden(pieces: Sequence[Piece], withheld: Collection[str]) -> set[Piece]:
    """Find the marked pieces, those that use them, and those that lie in them."""
    users: defaultdict[Name, list[Piece]] = defaultdict(list)
    for piece in pieces:
        for name in piece.uses:
            users[name].append(piece)
    hidden: set[Piece] = set()
    waiting = [piece for piece in pieces if _is_marked(piece, withheld)]
    while waiting:
        hidden.add(piece := waiting.pop())
        if not _is_test(piece):
            waiting += [user for name in piece.defines for user in users.pop(name, ())]
        if piece.parent and _is_called_by_pytest(piece):
            waiting.append(piece.parent)
    files = {piece.path for piece in hidden if "pytestmark" in piece.names and not piece.parent}
    for piece in pieces:  # a class comes before its statements
        if piece.path in files or piece.parent in hidden:
            hidden.add(piece)
    return hidden


def _marks_others(piece: Piece) -> bool:
    """Check whether a hidden piece may hide others when it runs, as a hook or a loop can."""
    if piece.parent or "pytestmark" in piece.names or isinstance(piece.node, ast.expr):
        return False
    if isinstance(piece.node, Function | ast.ClassDef | ast.alias):
        return "*" in piece.names or _is_called_by_pytest(piece)
    if isinstance(piece.node, ast.Assign | ast.AnnAssign):
        return any(name.lower().startswith("test") and not name.isupper() for name in piece.names)
    return "__name__" not in used_in(piece.node)


def _kept(pieces: Sequence[Piece], hidden: set[Piece], others: Iterable[Piece]) -> set[Piece]:
    """Keep all but the hidden pieces, and what only they or the `others` lead to."""
    visible = [piece for piece in pieces if piece not in hidden]
    with_tests = {piece.parent for piece in pieces if _is_test(piece)}
    with_visible_tests = {piece.parent for piece in visible if _is_test(piece)}
    emptied = filter(None, with_tests - with_visible_tests)
    for_hidden = _reached([*hidden, *others, *emptied], pieces, members=set(pieces))

    def is_needed(piece: Piece) -> bool:
        if piece not in for_hidden or _is_test(piece) or _is_called_by_pytest(piece):
            return True
        if isinstance(piece.node, ast.ClassDef):
            is_collected = piece.node.name.startswith("Test") or bool(piece.node.bases)
            return is_collected and piece in with_visible_tests
        # Any method of a mock may be called by the student's code.
        return piece.parent is not None and piece.parent not in with_tests

    needed = set(filter(is_needed, visible))
    return _reached([piece for piece in needed if not piece.parent], visible, members=needed)


def _reached(start: list[Piece], pieces: Iterable[Piece], members: set[Piece]) -> set[Piece]:
    """Follow the names that pieces use. A class leads to its statements among `members`."""
    leads: defaultdict[Name | Piece, list[Piece]] = defaultdict(list)
    for piece in pieces:
        for name in piece.defines:
            leads[name].append(piece)
        if piece.parent and piece in members:
            leads[piece.parent].append(piece)
    reached, waiting = set(), list(start)
    while waiting:
        reached.add(piece := waiting.pop())
        keys: list[Name | Piece] = [*piece.uses, piece]
        waiting += [other for key in keys for other in leads.pop(key, ())]
    return reached


def _with_shared_tables(cut: Iterable[Piece], kept: Collection[Piece]) -> set[str]:
    """Find the files where, say, `CASES[:2]` are visible and `CASES[2:]` are hidden."""

    def parts(nodes: Iterable[ast.AST]) -> dict[ast.AST, tuple[str, str]]:
        found = (node for node in nodes if isinstance(node, ast.Subscript))
        return {n.value: (ast.unparse(n.value), ast.unparse(n.slice)) for n in found}

    nodes = [node for piece in kept for node in piece.walk()]
    shown, secret = parts(nodes), parts(node for piece in cut for node in piece.walk())
    read = (n for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load))
    whole = {node.id for node in read if node not in shown}
    tables = {name for name, _ in {*secret.values()} - {*shown.values()}} - whole
    return {p.path for p in kept if isinstance(p.node, ast.Assign) and p.names & tables}
