"""One folder as an exercise, in any of the three shapes."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace

from classroom import limits
from classroom.brief import Brief
from classroom.exercises import imports, layout
from classroom.exercises.archive import Files
from classroom.exercises.exercise import Exercise, Pair, Program, Suite
from classroom.exercises.markdown import first_line
from games.errors import InputError, quote
from games.typed import decode

_SHORT_INTRODUCTION = 1500
_MOST_HELPERS = 8  # they are handed out, and a message holds ten files


class _Folder:
    """An exercise's files, which are decoded when needed, up to the size limit."""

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
                raise InputError(
                    f"Its files are over {limits.EXERCISE_BYTES // 10**6} MB in total."
                )
            self._read[real] = decode(self._files[real])
            if "\0" in self._read[real]:
                raise InputError(f"{quote(real, 60)} is not a text file.")
        return self._read[real]

    def text(self, path: str) -> str:
        if (text := self.get(path)) is None:
            raise InputError(f"It has no {quote(path, 60)}.")
        return text


def read_exercise(name: str, files: Files) -> Exercise:
    """Read one folder's files. Raises `InputError` if a part is missing or too large."""
    folder = _Folder(files)
    if folder.get(layout.EXERCISM_CONFIG) is not None:
        return _exercism(name, folder)
    statement = folder.text(layout.statement_among(folder.paths) or "README.md")
    if test_files := layout.tests_among(folder.paths):
        return _plain(name, statement, folder, test_files)
    starter, solution = _versions(folder)
    brief = _brief(name, statement, starter)
    helpers = _helpers(brief, solution, _python_files(folder, "solution"))
    brief = replace(brief, shape="program", files=_by_name(helpers))
    return Exercise(brief, Program(_pairs(folder), helpers), solution)


def _brief(name: str, statement: str, starter: str, summary: str = "") -> Brief:
    if not 0 < len(statement.strip()) <= limits.STATEMENT_CHARACTERS:
        raise InputError(
            f"Its statement must have 1 to {limits.STATEMENT_CHARACTERS:,} characters."
        )
    statement = statement.lstrip("\n").rstrip()  # an indent at its start makes code
    summary = summary or first_line(statement)
    return Brief(name=name, shape="tests", summary=summary, statement=statement, starter=starter)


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
        raise InputError(f"It is not Python: students would submit {quote(starter)}.")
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
    return _with_tests(replace(brief, files=handed_out), folder, test_files, module, solution)


def _plain(name: str, statement: str, folder: _Folder, test_files: Sequence[str]) -> Exercise:
    if any(path.lower().endswith(layout.OUTPUTS) for path in folder.paths):
        raise InputError("It has both tests and pairs of input and output. Keep one kind.")
    module = imports.student_module(map(folder.text, test_files), folder.paths, statement)
    starter, solution = _versions(folder, module)
    path = imports.path_of(module, [p for p in folder.paths if not layout.version_folder(p)])
    if path and folder.text(path) not in (starter, solution):
        if solution is None:  # it lies there under the students' name for it
            solution = folder.text(path)
        elif not starter:
            raise InputError(
                f"It has both a solution and {quote(path, 60)}. Rename that file to `starter.py` "
                "if students may see it, or else delete it."
            )
    return _with_tests(_brief(name, statement, starter), folder, test_files, module, solution)


def _versions(folder: _Folder, module: str = "") -> tuple[str, str | None]:
    """Give the starter and the solution."""
    starter, solution = (
        layout.version_among(folder.paths, version, module) for version in ("starter", "solution")
    )
    return folder.text(starter) if starter else "", solution and folder.text(solution)


def _python_files(folder: _Folder, module: str) -> dict[str, str]:
    """Give the Python files, except the solution's folder and versions of the student's file."""
    own = {"solution.py", "starter.py", f"{module.rpartition('.')[2]}.py".lower()}
    paths = (p for p in folder.paths if p.lower().endswith(".py") and not p.startswith("."))
    paths = (p for p in paths if layout.version_folder(p) != "solution")
    return {_importable(p): folder.text(p) for p in paths if p.lower().split("/")[-1] not in own}


def _importable(path: str) -> str:
    """Replace the dots that would keep a file from being imported."""
    return path[: -len(".py")].replace(".", "_") + ".py"


def _helpers(brief: Brief, solution: str | None, files: Mapping[str, str]) -> dict[str, str]:
    """Pick the files that students get. The starter or the statement must name them."""
    in_starter = imports.needed_by([brief.starter], files)
    in_solution = imports.needed_by([solution or ""], files)
    named = [path for path in in_solution if imports.is_named_in(brief.statement, path)]
    paths = [*in_starter, *named, *imports.needed_by((files[path] for path in named), files)]
    for path in (*in_solution, *in_starter):
        if layout.is_hidden(path) or layout.is_test_file(path):
            raise InputError(f"Its starter or solution imports the tests in {quote(path, 60)}.")
        if path not in paths:
            raise InputError(
                f"Its solution imports {quote(path, 60)}, which students would need too. If they "
                "may see it, name that file in the statement, or import it in the starter."
            )
    if len(set(paths)) > _MOST_HELPERS:
        raise InputError(f"Its starter and solution import over {_MOST_HELPERS} of its files.")
    return {path: files[path] for path in paths}


def _by_name(files: Mapping[str, str]) -> dict[str, str]:
    return {path.rpartition("/")[2]: text for path, text in files.items()}


def _with_tests(
    brief: Brief, folder: _Folder, test_files: Sequence[str], module: str, solution: str | None
) -> Exercise:
    tests = {_importable(path): folder.text(path) for path in test_files}
    files = _python_files(folder, module) | tests
    helpers = _helpers(brief, solution, files)
    suite = Suite(
        module=module,
        files=files,
        visible_files=[path for path in tests if not layout.is_hidden(path)],
        hidden_files=[path for path in tests if layout.is_hidden(path)],
        helpers=list(helpers),
        defined=sorted(set(imports.defined_in(f"{brief.starter}\n{solution}"))),
    )
    return Exercise(replace(brief, files={**brief.files, **_by_name(helpers)}), suite, solution)


def _pairs(folder: _Folder) -> list[Pair]:
    halves = filter(layout.is_half_of_a_pair, folder.paths)
    names = list(dict.fromkeys(path.rpartition(".")[0] for path in halves))
    if not names:
        raise InputError(
            "It needs tests in `test_*.py`, or pairs of files such as `1.in` and `1.out`."
        )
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
