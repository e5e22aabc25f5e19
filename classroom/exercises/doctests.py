"""A teacher's doctests as test files, so that a student's own docstrings do not count."""

import ast
import doctest
import sys
import textwrap
from collections.abc import Iterator, Sequence

from classroom.exercises import layout
from classroom.exercises.student_file import StudentFile
from classroom.exercises.syntax import bound_by, parse, used_in
from games.errors import InputError, quote

_MODULE = "module"  # the name for the file's own docstring


def doctest_files(student: StudentFile) -> dict[str, str]:
    """Write one file for each docstring of the solution, or else of the starter, by path.

    Raises `InputError` if the examples cannot be read.
    """
    sources = {"starter": student.starter, "solution": student.solution or ""}
    if not any(map(layout.has_doctests, sources.values())):
        return {}
    starter, solution = (_parsed(version, source) for version, source in sources.items())
    in_starter = {name for name, _ in _docstrings(starter)}
    texts: dict[str, str] = {}
    for tree in (starter, solution):
        for name, docstring in _docstrings(tree):
            if student.starter and name not in in_starter and not layout.is_hidden(name):
                continue
            examples = _examples(name, docstring)
            if not all(example.options.get(doctest.SKIP) for example in examples):
                first_lines = [f">>> {line}\n" for line in _imports(student.module, tree, examples)]
                texts[name] = "".join([*first_lines, "\n", *map(_written, examples)])
    files: dict[str, str] = {}
    for name, text in texts.items():
        stem = f"doctests/test_{name.replace('.', '_').lower()}"
        while f"{stem}.txt" in files:
            stem += "_"
        files[f"{stem}.txt"] = text.encode(errors="backslashreplace").decode()
    return files


def _parsed(version: str, source: str) -> ast.Module:
    if (tree := parse(source)) is None:
        raise InputError(
            f"I cannot read the doctests of its {version}, which is not valid in Python "
            f"{sys.version_info.major}.{sys.version_info.minor}. Move them to `test_examples.txt`."
        )
    return tree


def _docstrings(scope: ast.Module | ast.ClassDef, name: str = "") -> Iterator[tuple[str, str]]:
    """Give each name that doctest would look at, such as `Cup.roll`, with its docstring."""
    yield name or _MODULE, ast.get_docstring(scope, clean=False) or ""
    for node in scope.body:
        if isinstance(node, ast.ClassDef):
            yield from _docstrings(node, f"{name}.{node.name}".lstrip("."))
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            yield f"{name}.{node.name}".lstrip("."), ast.get_docstring(node, clean=False) or ""


def _examples(name: str, docstring: str) -> list[doctest.Example]:
    try:
        return doctest.DocTestParser().get_examples(docstring, name)
    except ValueError as error:
        raise InputError(f"A doctest cannot be read: {quote(error, 150)}.") from None


def _imports(module: str, tree: ast.Module, examples: Sequence[doctest.Example]) -> list[str]:
    """Write the imports that give the examples the names which they had in the teacher's file."""
    steps = [step for example in examples if (step := parse(example.source))]
    used = {name for step in steps for name in used_in(step)}
    theirs = [node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
    defined = {name for node in tree.body if node not in theirs for name in bound_by(node)}
    assigned = {name for step in steps for node in step.body for name in bound_by(node)}
    quietly = "with contextlib.redirect_stdout(io.StringIO()):"  # a student's file may print
    lines = ["import contextlib, io", f"{quietly} from {module} import *"]
    needed = sorted(used & defined - assigned - {"_"})
    if unlisted := [name for name in needed if name.startswith("_") or "__all__" in defined]:
        lines.append(f"from {module} import {', '.join(unlisted)}")
    wanted = [ast.unparse(node) for node in theirs if bound_by(node) & (used - defined | {"*"})]
    # A text file is in no package, so its imports cannot be relative.
    return lines + [line.replace("from . ", "").replace("from .", "from ") for line in wanted]


def _written(example: doctest.Example) -> str:
    source = textwrap.indent(example.source, "... ", lambda _: True)
    return f">>> {source.removeprefix('... ')}{example.want}"
