"""Cuts the hidden tests out of a teacher's files, with all that only they use."""

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from classroom.exercises import imports
from classroom.exercises.exercise import Suite
from classroom.exercises.parts import Side
from classroom.exercises.pieces import Function, Name, Piece, pieces_of, written_without
from classroom.exercises.sharing import hidden_data, is_oracle, using_hidden_tables
from classroom.exercises.syntax import parse, used_in

_CALLED_BY_PYTEST = re.compile(
    r"""
    pytest_ \w+ | pytestmark | __ \w+ __                                # pytest_configure
    | (?: async )? (?: [sS]etUp | [tT]earDown ) (?: Class | Module )?   # setUpClass
    | (?: setup | teardown ) (?: _ (?: module | class | method | function ) )?
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Cut:
    """What is left of a teacher's code."""

    files: dict[str, str]
    """Those that lose something."""
    unsure: set[str]
    """The paths of those that may hide more than that."""
    hidden_data: set[str]
    lacks_visible_tests: bool


def without_hidden(
    files: Mapping[str, str], withheld: Mapping[str, str], libraries: Collection[str], suite: Suite
) -> Cut:
    """Cut out the hidden tests, and all that needs a `withheld` file, an oracle or their cases.

    The `libraries` among the files are taken to hold neither cases nor solutions.
    """
    trees = {path: tree for path, source in files.items() if (tree := parse(source))}
    pieces = [piece for path, tree in trees.items() for piece in pieces_of(path, tree)]
    simple = [piece for piece in pieces if not any(map(_is_row, piece.walk()))]
    marks = {name for piece in _hidden(simple, withheld) for name in piece.names}
    taken = {path: _take_rows(tree, marks) for path, tree in trees.items()}
    others = [
        p for path in withheld for p in pieces_of(path, parse(withheld[path]) or ast.parse(""))
    ]
    secret = {p.node for p in _helpers(pieces) if p.path not in libraries and is_oracle(p, suite)}
    while True:
        pieces = [piece for path in trees for piece in pieces_of(path, trees[path], taken[path])]
        hidden = _hidden(pieces, withheld, secret)
        kept = _kept(pieces, hidden, others)
        cut = [piece for piece in pieces if piece not in kept]
        if values := _take_attributes(kept, _read_by([*cut, *others]) - _read_by(kept)):
            for path, value in values:
                taken[path].append(value)
            continue
        own = [piece for piece in (*pieces, *others) if piece.path not in libraries]
        telling, data = _telling(own, kept, suite)
        if not telling:
            break
        secret |= {piece.node for piece in telling}
    unsure = {piece.path for piece in hidden if _marks_others(piece)}
    unsure |= {path for path in files if path not in trees and "hidden" in files[path].lower()}
    is_lacking = any(map(_is_test, hidden - _hidden(pieces, ())))
    nodes, paths = {piece.node for piece in cut}, {piece.path for piece in cut}
    texts = {path: written_without(files[path], trees[path], nodes) for path in paths}
    return Cut(texts, unsure, data, is_lacking)


def _helpers(pieces: Sequence[Piece]) -> list[Piece]:
    """List what is neither a test, nor pytest's to call, nor a method of a mock."""
    with_tests = {piece.parent for piece in pieces if _is_test(piece)}
    return [
        piece
        for piece in pieces
        if (piece.parent is None or piece.parent in with_tests)
        and not (piece in with_tests or _is_test(piece) or _is_called_by_pytest(piece))
    ]


def _telling(
    pieces: Sequence[Piece], kept: set[Piece], suite: Suite
) -> tuple[set[Piece], set[str]]:
    """Find the kept pieces that would bring hidden cases along, and the data files with those."""
    if not (cut := [piece for piece in pieces if piece not in kept]):
        return set(), set()
    automatic = set(filter(_is_called_by_pytest, pieces))
    around = [*(p.parent for p in cut if p.parent), *(p for p in automatic if not p.parent)]
    reached = _reached([*cut, *around], pieces, automatic)
    visible, hidden = Side(kept & {*pieces}, suite.defined), Side(reached, suite.defined)
    starts = [p for each in reached if each.path not in suite.hidden_files for p in _at_once(each)]
    data = hidden_data(visible, hidden, _reached(starts, pieces, set()), suite)
    return using_hidden_tables(visible, hidden, reached & kept).union(*data.values()), set(data)


def _at_once(piece: Piece) -> list[Piece]:
    """Give what pytest runs of a piece while it collects the tests."""
    if not isinstance(piece.node, Function) or piece.node.name.startswith("pytest_"):
        return [] if piece.module else [piece]
    return [
        replace(piece, node=line, uses={n for n in piece.uses if n[1] in _names_in(line)})
        for line in piece.node.decorator_list
    ]


def _names_in(line: ast.AST) -> set[str]:
    return used_in(line) | {node.attr for node in ast.walk(line) if isinstance(node, ast.Attribute)}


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


def _hidden(
    pieces: Sequence[Piece], withheld: Collection[str], secret: Collection[ast.AST] = ()
) -> set[Piece]:
    """Find the marked and the `secret` pieces, those that use them, and those that lie in them."""
    users: defaultdict[Name, list[Piece]] = defaultdict(list)
    for piece in pieces:
        for name in piece.uses:
            users[name].append(piece)
    hidden: set[Piece] = set()
    waiting = [piece for piece in pieces if piece.node in secret or _is_marked(piece, withheld)]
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
