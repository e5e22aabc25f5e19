"""What visible tests cannot take home: a reference solution, or a table with hidden cases in it."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator
from fnmatch import fnmatch
from pathlib import PurePosixPath

from classroom.exercises.exercise import Suite
from classroom.exercises.parts import Side, Use, covers
from classroom.exercises.pieces import Function, Piece
from classroom.exercises.syntax import name_of

_NAME_WORD = re.compile(r"[A-Z]?[a-z]+ | [A-Z]+ (?! [a-z] )", re.VERBOSE)  # Dice and Cup of DiceCup
_PATH_WORD = re.compile(r"[\w*?.-]+")  # cases, big.json or *.in
_READING = re.compile(r"open | read (?: _text | _bytes )? | load", re.VERBOSE)
_ORACLE = {"reference", "ref", "oracle", "naive", "brute", "bruteforce"}
_MAYBE_ORACLE = {"model", "correct", "expected", "solution"}
_STAND_IN = {"fake", "mock", "stub", "dummy", "spy"}
_NO_INPUT = {"self", "cls", "request", "tmp_path", "monkeypatch", "capsys"}
_RUNNING = {"subprocess", "runpy", "importlib", "getoutput", "getstatusoutput"}  # a student's file
_FOLDER, _PATTERN, _STEM, _NAME = 1, 2, 3, 4  # how closely a string names a file


def is_oracle(piece: Piece, suite: Suite) -> bool:
    """Check for a helper that works out answers by itself, and whose name or file says so."""
    nodes = list(ast.walk(piece.node))
    inputs = {node.arg for node in nodes if isinstance(node, ast.arg)} - _NO_INPUT
    used = {name_of(node) for node in nodes} - inputs - piece.names
    own = {*suite.defined} - {"main"}
    name = _words_of(" ".join(piece.names))
    file = "" if piece.path in suite.visible_files else PurePosixPath(piece.path).stem
    words = name | _words_of(file)
    if _only_checks(nodes):
        return False
    if not inputs:
        return isinstance(piece.node, Function) and bool(name & _ORACLE)
    if words & _ORACLE or (piece.names & own and not piece.is_fixture):
        return True
    if name & _STAND_IN or used & {*own, *suite.module.split("."), *_RUNNING}:
        return False
    return bool(words & _MAYBE_ORACLE) or any(set() < _words_of(each) <= name for each in own)


def _only_checks(nodes: Collection[ast.AST]) -> bool:
    checks = (isinstance(n, ast.Assert) or name_of(n).startswith("assert") for n in nodes)
    return any(checks) and not any(isinstance(n, ast.Return) and n.value for n in nodes)


def _words_of(name: str) -> set[str]:
    return {word.lower() for word in _NAME_WORD.findall(name)}


def using_hidden_tables(visible: Side, hidden: Side, shared: Iterable[Piece]) -> set[Piece]:
    """Find the pieces that use a literal of which the hidden tests may use another part."""
    found: set[Piece] = set()
    for piece in shared:
        for table in _tables_in(piece):
            if secret := hidden.ends(start := [Use(piece, table)]):
                shown = visible.ends(start)
                found |= set() if covers(shown, secret) else _users(shown, start)
    return found


def _tables_in(piece: Piece) -> Iterator[ast.AST]:
    inner: set[ast.AST] = set()
    for node in piece.walk():
        match node:
            case ast.List(items, ast.Load()) | ast.Tuple(items, ast.Load()) | ast.Set(items):
                is_table = bool(items) or not isinstance(piece.node, Function)
            case ast.Dict() | ast.Call(ast.Name("dict" | "SimpleNamespace")):
                is_table = True
            case ast.Constant(str(text)):
                is_table = "\n" in text.strip()
            case _:
                is_table = False
        if is_table and node not in inner:
            inner |= {*ast.walk(node)}
            yield node


def _users(ends: Iterable[Use], starts: Iterable[Use]) -> set[Piece]:
    """Give the pieces to cut. Its source goes last, since a `setUp` takes its class along."""
    sources = {use.piece for use in starts}
    return {use.calls[0][0] if use.calls else use.piece for use in ends} - sources or sources


def hidden_data(
    visible: Side, hidden: Side, early: Collection[Piece], suite: Suite
) -> dict[str, set[Piece]]:
    """Find the files of `visible_data` that may hold hidden cases, with the pieces that need each.

    `early` is the hidden code that runs while the visible files are collected.
    """
    granted = {path for path, use, is_hidden in suite.granted if use != "see" and not is_hidden}
    names = {PurePosixPath(path).name for path in suite.data}
    shown_clues, secret_clues, early_clues = (
        _clues(pieces, names) for pieces in (visible.pieces, hidden.pieces, early)
    )
    reads_early = any(not words for words in early_clues.values())
    found = {}
    for path in {*suite.visible_data} - {*suite.handed_out, *granted}:
        near, shown = _closest(path, shown_clues)
        far, secret = _closest(path, secret_clues)
        rival = _closest(path, early_clues)[0] if reads_early else -1
        if near <= rival and near < _STEM:  # it may have been opened for hidden tests alone
            found[path] = _users(visible.ends(shown), shown) if near == rival else set()
        elif path in suite.hidden_data or far >= _STEM:
            ends, needed = visible.ends(shown), hidden.ends(secret) if far else set()
            if not (near and covers(ends, needed or shown)):  # `shown` stands for the whole file
                is_opened = near >= far or path in suite.hidden_data
                found[path] = _users(ends, shown) if is_opened else set()
    return found


def _clues(pieces: Iterable[Piece], file_names: Collection[str]) -> dict[Use, list[str]]:
    """Give the strings with their words, and with no words the places that read a file."""
    clues: dict[Use, list[str]] = {}
    for piece in pieces:
        for node in piece.walk():
            match node:
                case ast.Constant(str(text)) if "\n" not in text:
                    words = _PATH_WORD.findall(text)
                case ast.JoinedStr(values):
                    words = _PATH_WORD.findall("".join(_as_pattern(each) for each in values))
                case _:
                    words = []
            if words or _READING.fullmatch(name_of(node)):
                clues[Use(piece, node)] = [w for w in words if w in file_names] or words
    return clues


def _as_pattern(part: ast.expr) -> str:
    return str(part.value) if isinstance(part, ast.Constant) else "*"


def _closest(path: str, clues: dict[Use, list[str]]) -> tuple[int, list[Use]]:
    """Give the strings that name a file most closely, or else 0 and the places that read any."""
    scores = {use: _closeness(path, words) for use, words in clues.items()}
    best = max(scores.values(), default=0)
    return best, [use for use in clues if scores[use] == best and (best or not clues[use])]


def _closeness(path: str, words: Collection[str]) -> int:
    folders, _, name = path.rpartition("/")
    if name in words:
        return _NAME
    if (name.rpartition(".")[0] or name) in words:
        return _STEM
    if any(fnmatch(name, word) for word in words if "*" in word and word[0] != "*"):
        return _PATTERN
    return _FOLDER * any(folder in words for folder in folders.split("/"))
