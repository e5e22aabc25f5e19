"""One folder as an exercise, in any of the three shapes."""

import json
import re
import sys
from collections.abc import Sequence
from dataclasses import replace

from classroom import limits
from classroom.brief import Brief, Example
from classroom.exercises import imports, layout
from classroom.exercises.archive import Files
from classroom.exercises.exercise import Exercise, Pair, Program, Suite
from games.errors import InputError, quote
from games.typed import decode

_SHORT_INTRODUCTION = 1500
_SHORT_EXAMPLE = 300
_EXAMPLES = 2
_MOST_HELPERS = 8  # they are handed out, and a message holds ten files
_LIBRARIES = {"pytest", "numpy", "pandas", "scipy", "matplotlib", "hypothesis", "gradescope_utils"}


class _Folder:
    """Decodes files as they are needed, and holds those to the limit."""

    def __init__(self, files: Files) -> None:
        self.paths = sorted(files, key=layout.in_counting_order)
        self._files = files
        self._lower_case = {path.lower(): path for path in files}
        self._read: dict[str, str] = {}
        self._room = limits.EXERCISE_BYTES

    def get(self, path: str) -> str | None:
        real = path if path in self._files else self._lower_case.get(path.lower())
        if real is None:
            return None
        if real not in self._read:
            self._room -= len(self._files[real])
            if self._room < 0:
                raise InputError(f"Its files are over {limits.EXERCISE_BYTES // 10**6} MB in all.")
            self._read[real] = decode(self._files[real]).encode(errors="replace").decode()
            if "\0" in self._read[real]:
                raise InputError(f"{quote(real, 60)} is not a text file.")
        return self._read[real]

    def text(self, path: str) -> str:
        if (text := self.get(path)) is None:
            raise InputError(f"It has no {quote(path, 60)}.")
        return text


def read_exercise(name: str, files: Files) -> Exercise:
    """Raises `InputError` if a part is missing or too large."""
    folder = _Folder(files)
    if folder.get(layout.EXERCISM_CONFIG) is not None:
        return _exercism(name, folder)
    statement = folder.text(next(filter(layout.is_statement, folder.paths), "README.md"))
    brief = _brief(name, statement, folder.get(layout.STARTER) or "")
    if test_files := list(filter(layout.is_test_file, folder.paths)):
        return _plain(brief, folder, test_files)
    program = Program(_pairs(folder))
    brief = replace(brief, shape="program", examples=examples_of(program))
    return Exercise(brief, program, folder.get(layout.SOLUTION))


def examples_of(program: Program) -> list[Example]:
    """The first pairs that are short, and not hidden."""
    pairs = (pair for pair in program.pairs if not pair.is_hidden)
    short = [pair for pair in pairs if len(pair.typed + pair.expected) <= _SHORT_EXAMPLE]
    return [Example(pair.typed, pair.expected) for pair in short[:_EXAMPLES]]


def _brief(name: str, statement: str, starter: str, summary: str = "") -> Brief:
    if not 0 < len(statement.strip()) <= limits.STATEMENT_CHARACTERS:
        raise InputError(
            f"Its statement must have 1 to {limits.STATEMENT_CHARACTERS:,} characters."
        )
    prose = (
        line
        for line in re.sub(r"(?s)<!--.*?(?:-->|$)", "", statement).split("\n")
        if re.match(r"\s*[\w*`]", line)
    )
    summary = summary or next(prose, statement.strip().lstrip("# ").partition("\n")[0])
    return Brief(
        name=name, shape="tests", summary=summary, statement=statement.strip(), starter=starter
    )


def _exercism(name: str, folder: _Folder) -> Exercise:
    try:
        config = json.loads(folder.text(layout.EXERCISM_CONFIG))
        files, blurb = config["files"], str(config.get("blurb", ""))
        starter, test_files = str(files["solution"][0]), [*map(str, files["test"])]
        examples = [*map(str, files.get("example") or files.get("exemplar") or ())]
    except (ValueError, RecursionError, LookupError, TypeError, AttributeError):
        raise InputError(
            f"`{layout.EXERCISM_CONFIG}` must be JSON that lists `files.solution` and `files.test`."
        ) from None
    if not starter.endswith(".py"):
        raise InputError(f"It is not Python: students would hand in {quote(starter)}.")
    parts = [folder.text(".docs/instructions.md"), folder.get(".docs/instructions.append.md")]
    handed_out = {}
    if len(introduction := folder.get(".docs/introduction.md") or "") > _SHORT_INTRODUCTION:
        handed_out["introduction.md"] = introduction  # a lesson, which would bury the task
    else:
        parts.insert(0, introduction)
    brief = _brief(name, "\n".join(filter(None, parts)), folder.get(starter) or "", blurb)
    test_files += [p for p in folder.paths if layout.is_test_file(p) and layout.is_hidden(p)]
    solution = folder.get(examples[0]) if examples else None
    module = starter.removesuffix(".py").rpartition("/")[2]
    return _with_tests(replace(brief, files=handed_out), folder, test_files, [module], solution)


def _plain(brief: Brief, folder: _Folder, test_files: Sequence[str]) -> Exercise:
    """The student's module is the one that the tests import, and that is not otherwise there."""
    imported = (name for path in test_files for name in imports.imported_by(folder.text(path)))
    known = {*sys.stdlib_module_names, *_LIBRARIES}
    names = [name for name in dict.fromkeys(imported) if name.partition(".")[0] not in known]
    paths = {name: imports.path_of(name, folder.paths) for name in names}
    solution = folder.get(layout.SOLUTION)
    modules = [name for name in names if name in ("solution", "starter")]
    modules = modules or [name for name in names if not paths[name]]
    if not modules:  # the file lies there under the students' name for it
        own = {name: path for name, path in paths.items() if path and not layout.is_test_file(path)}
        modules = list(own)
        if len(own) == 1 and solution is None:
            solution = folder.text(*own.values())
        elif len(own) == 1 and not brief.starter and folder.text(*own.values()) != solution:
            raise InputError(
                f"Its tests import {quote(modules[0])}, and not `solution`. Rename that file to "
                "`starter.py` if students may see it, or else delete it."
            )
    if len(modules) != 1 and set(modules) != {"solution", "starter"}:
        raise InputError(
            "I cannot tell which module students write. Its tests must import it by name, such "
            "as `from solution import roll`."
        )
    return _with_tests(brief, folder, test_files, modules, solution)


def _with_tests(
    brief: Brief,
    folder: _Folder,
    test_files: Sequence[str],
    modules: Sequence[str],
    solution: str | None,
) -> Exercise:
    own = {layout.SOLUTION, layout.STARTER, *(f"{module}.py".lower() for module in modules)}
    paths = [p for p in folder.paths if p.endswith(".py") and not p.startswith(".")]
    files = {p: folder.text(p) for p in paths if p.lower().rpartition("/")[2] not in own}
    files |= {path: folder.text(path) for path in test_files}
    versions = [brief.starter, solution or ""]
    helpers = imports.needed_by(versions, files)
    if secret := [path for path in helpers if path in test_files]:
        raise InputError(f"Its starter or solution imports the tests in {quote(secret[0], 60)}.")
    if len(helpers) > _MOST_HELPERS:
        raise InputError(f"Its starter and solution import over {_MOST_HELPERS} of its files.")
    tests = list(dict.fromkeys(test_files))
    suite = Suite(
        modules=modules,
        files=files,
        visible_files=[path for path in tests if not layout.is_hidden(path)],
        hidden_files=[path for path in tests if layout.is_hidden(path)],
        helpers=helpers,
        defined=sorted({name for source in versions for name in imports.defined_in(source)}),
    )
    handed_out = {path.rpartition("/")[2]: files[path] for path in helpers}
    return Exercise(replace(brief, files={**brief.files, **handed_out}), suite, solution)


def _pairs(folder: _Folder) -> list[Pair]:
    halves = filter(layout.is_half_of_a_pair, folder.paths)
    names = list(dict.fromkeys(path.rpartition(".")[0] for path in halves))
    if not names:
        raise InputError("It has neither tests in `test_*.py` nor pairs such as `1.in`, `1.out`.")
    if len(names) > limits.TESTS:
        raise InputError(f"It has over {limits.TESTS} pairs of input and output.")
    return [_pair(folder, name) for name in names]


def _pair(folder: _Folder, name: str) -> Pair:
    outputs = (folder.get(name + ending) for ending in layout.OUTPUTS)
    if (expected := next((text for text in outputs if text is not None), None)) is None:
        raise InputError(f"{quote(name + layout.INPUT, 60)} has no `.out` or `.ans` beside it.")
    if len(expected) > limits.PRINTED_CHARACTERS:
        raise InputError(
            f"The output of {quote(name, 60)} is over {limits.PRINTED_CHARACTERS:,} characters."
        )
    return Pair(name, folder.text(name + layout.INPUT), expected, layout.is_hidden(name))
