"""Which parts of a value some code uses: all of `CASES`, or only `CASES["small"]`."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from classroom.exercises.pieces import Function, Name, Piece
from classroom.exercises.syntax import name_of, used_in

Part = tuple[str, ...]
"""The keys that lead to it. The whole value has none."""
_ANY = "?"  # a key that is computed, or a filter
_DEEPEST = 4
_PICKING = {"choice", "choices", "filter", "islice", "len", "next", "readline", "sample"}


@dataclass(frozen=True)
class Use:
    """An expression that holds a part of the value, and the calls that have led into its piece."""

    piece: Piece
    node: ast.AST
    part: Part = ()
    calls: tuple[tuple[Piece, ast.Call], ...] = ()

    def picking(self, node: ast.AST, key: ast.AST | None) -> "Use":
        """Go on to `node`, which takes that key of it. With no key, it may take anything."""
        text = _ANY if key is None or used_in(key) else ast.unparse(key)
        return replace(self, node=node, part=(*self.part, text))


def covers(shown: Collection[Use], secret: Iterable[Use]) -> bool:
    """Check whether the `secret` uses surely need no part that the `shown` ones do not."""
    known = {use.part for use in shown if _ANY not in use.part}
    return all(any(use.part[: len(part)] == part for part in known) for use in secret)


class Side:
    """The code that the visible tests reach, or that the hidden ones do."""

    def __init__(self, pieces: Collection[Piece], students_names: Collection[str]) -> None:
        self.pieces, self._students_names = pieces, students_names
        nodes = (node for piece in pieces for node in piece.walk())
        self._parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        self._users: defaultdict[Name, list[Piece]] = defaultdict(list)
        for piece in pieces:
            for name in piece.uses:
                self._users[name].append(piece)
        self._functions = {n: p for p in pieces if isinstance(p.node, Function) for n in p.names}

    def ends(self, starts: Iterable[Use]) -> set[Use]:
        """Follow values through variables, fixtures and helpers, to where they are used."""
        ends, seen, waiting = set(), set(), list(starts)
        while waiting:
            if (use := waiting.pop()) in seen:
                continue
            seen.add(use)
            if _ANY in use.part or len(use.part) > _DEEPEST:
                ends.add(use.picking(use.node, None))
            elif (following := self._following(use)) is None:
                ends.add(use)
            else:
                waiting += following
        return ends

    def _following(self, use: Use) -> Iterable[Use] | None:
        """Give the expressions that get the value next. `None` where all of it is used."""
        node = use.node
        match parent := self._parents.get(node):
            case ast.Subscript(value, key) if value is node:
                return [use.picking(parent, key)]
            case ast.Attribute(attr=name):
                return [self._member(use, parent, name)]
            case ast.Call(function) if function is not node:
                return self._passed(use, parent, node)
            case ast.keyword() if isinstance(call := self._parents.get(parent), ast.Call):
                return self._passed(use, call, parent)
            case ast.For() | ast.comprehension():
                choices = (ast.If, ast.IfExp, ast.Break)
                is_choosing = any(isinstance(each, choices) for each in ast.walk(parent))
                if is_choosing or (isinstance(parent, ast.comprehension) and parent.ifs):
                    return [use.picking(parent, None)]
                return None if isinstance(parent, ast.For) else [replace(use, node=parent)]
            case ast.Assign([target, *_]) | ast.AnnAssign(target) | ast.NamedExpr(target):
                return self._assigned(use, target)
            case ast.withitem(_, ast.expr() as target):
                return self._assigned(use, target)
            case ast.Return() | ast.Yield() if use.calls:
                return [Use(*use.calls[-1], use.part, use.calls[:-1])]
            case ast.Return() | ast.Yield():
                return self._elsewhere(use.piece, use.piece.names, use.part)
            case ast.Assert(_, message) if message is node:
                return []
            case ast.expr():
                return [replace(use, node=parent)]
        return None

    def _member(self, use: Use, member: ast.Attribute, name: str) -> Use:
        call = self._parents.get(member)
        if not (isinstance(call, ast.Call) and call.func is member):
            return use.picking(member, ast.Constant(name))
        if name in ("get", "pop") and call.args:
            return use.picking(call, call.args[0])
        return use.picking(call, None) if name in {*_PICKING, "pop"} else replace(use, node=call)

    def _passed(self, use: Use, call: ast.Call, argument: ast.AST) -> Iterable[Use] | None:
        name = name_of(call.func)
        helper = self._functions.get(name)
        if helper and isinstance(helper.node, Function) and (use.piece, call) not in use.calls:
            names = [each.arg for each in helper.node.args.args if each.arg not in ("self", "cls")]
            by_place: dict[ast.AST, str] = dict(zip(call.args, names, strict=False))
            if parameter := by_place.get(argument) or getattr(argument, "arg", None):
                calls = (*use.calls, (use.piece, call))[-_DEEPEST:]
                return [Use(helper, n, use.part, calls) for n in _reading(helper, {parameter})]
        if helper or name in _PICKING:
            return [use.picking(call, None)]
        return None if name in self._students_names else [replace(use, node=call)]

    def _assigned(self, use: Use, target: ast.AST) -> Iterator[Use]:
        piece = use.piece
        if isinstance(target, ast.Tuple | ast.List):
            for index, each in enumerate(target.elts):
                yield from self._assigned(use.picking(each, ast.Constant(index)), each)
        elif isinstance(target, ast.Attribute):
            for user in self.pieces:
                yield from (Use(user, node, use.part) for node in _reading(user, {target.attr}))
        else:
            yield from (replace(use, node=node) for node in _reading(piece, used_in(target)))
            if not isinstance(piece.node, Function):
                yield from self._elsewhere(piece, used_in(target), use.part)

    def _elsewhere(self, piece: Piece, names: set[str], part: Part) -> Iterator[Use]:
        """Find where other pieces read these names of a piece, also after an import."""
        waiting = [(piece, names)]
        for source, wanted in waiting:
            for user in {user for name in source.defines for user in self._users[name]}:
                if user.module and (user, user.names) not in waiting:
                    waiting.append((user, user.names))
                elif isinstance(user.node, Function) or user.names.isdisjoint(wanted):
                    yield from (Use(user, node, part) for node in _reading(user, wanted))


def _reading(piece: Piece, names: Collection[str]) -> Iterator[ast.AST]:
    for node in piece.walk():
        match node:
            case ast.Name(name, ast.Load()) | ast.Attribute(_, name, ast.Load()) if name in names:
                yield node
