"""One folder as an exercise, in any of the three shapes."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from classroom import limits
from classroom.brief import Brief
from classroom.exercises import data, imports, layout, student_file
from classroom.exercises.archive import Files
from classroom.exercises.doctests import doctest_files
from classroom.exercises.exercise import Exercise, Pair, Program, Suite
from classroom.exercises.folder import Folder
from classroom.exercises.markdown import first_line
from classroom.exercises.student_file import StudentFile
from games.errors import InputError, quote

_SHORT_INTRODUCTION = 1500
_MOST_HELPERS = 8  # they are handed out, and a message holds ten files


def read_exercise(name: str, files: Files, beside: Callable[[], Files] = dict) -> Exercise:
    """Read one folder's files. `beside` gives those of the folder above, which tests may name.

    Raises `InputError` if a part is missing, unclear or too large.
    """
    folder = Folder(files, beside)
    if folder.get(layout.EXERCISM_CONFIG) is not None:
        return _exercism(name, folder)
    title = layout.statement_among(folder.paths) or layout.only_markdown_among(folder.paths)
    statement = folder.text(title or "README.md")
    test_files = [path for path in folder.paths if layout.is_test_file(path)]
    test_files = [p for p in test_files if not layout.is_runner(p, folder.text(p))] or test_files
    if not test_files and any(map(layout.is_half_of_a_pair, folder.paths)):
        return _program(name, statement, folder)
    test_files += [path for path in folder.paths if layout.is_doctest_file(path, files[path])]
    return _plain(name, statement, folder, layout.without_copies(test_files))


def _program(name: str, statement: str, folder: Folder) -> Exercise:
    starter, solution = student_file.versions(folder)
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


def _exercism(name: str, folder: Folder) -> Exercise:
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
    student = StudentFile(module, starter, brief.starter, solution)
    tests = {_importable(path): folder.text(path) for path in test_files}
    return _with_tests(replace(brief, files=handed_out), folder, tests, student)


def _plain(name: str, statement: str, folder: Folder, test_files: Sequence[str]) -> Exercise:
    tests = {_importable(path): folder.text(path) for path in test_files}
    if tests:
        student = student_file.tested_by(test_files, folder, statement)
        if any("doctest" in text for text in (tests | _settings(folder)).values()):
            tests |= doctest_files(student)
    elif found := student_file.with_doctests(folder):
        student, tests = found, doctest_files(found)
    if not tests:
        raise InputError(
            "It needs tests in `test_*.py`, doctests in `solution.py`, or pairs of files such as "
            "`1.in` and `1.out`."
        )
    return _with_tests(_brief(name, statement, student.starter), folder, tests, student)


def _settings(folder: Folder) -> dict[str, str]:
    return {p: folder.text(p) for p in folder.paths if layout.is_settings(p, folder.files[p])}


def _python_files(folder: Folder, module: str) -> dict[str, str]:
    """Give the Python files, except the solution's folder and versions of the student's file."""
    own = {"solution.py", "starter.py", f"{module.rpartition('.')[2]}.py".lower()}
    paths = (p for p in folder.paths if layout.is_python(p))
    paths = (p for p in paths if layout.version_folder(p) != "solution")
    return {_importable(p): folder.text(p) for p in paths if p.lower().split("/")[-1] not in own}


def _importable(path: str) -> str:
    """Replace the dots that would keep a file from being imported."""
    stem, _, ending = path.rpartition(".")
    return f"{stem.replace('.', '_')}.{ending.lower()}"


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
    brief: Brief, folder: Folder, tests: Mapping[str, str], student: StudentFile
) -> Exercise:
    files = _support_files(folder, tests, student) | dict(tests)
    helpers = _helpers(brief, student.solution, files)
    code = files | {student.path: f"{student.starter}\n{student.solution or ''}"}
    files |= _settings(folder)
    opened = data.data_files(folder, code)
    opened = {path: content for path, content in opened.items() if path not in files}
    handed_out = data.named_for_students(opened, f"{brief.statement}\n{brief.starter}")
    suite = Suite(
        module=student.module,
        path=student.path,
        files=files,
        data=opened,
        visible_files=[path for path in tests if not layout.is_hidden(path)],
        hidden_files=[path for path in tests if layout.is_hidden(path)],
        helpers=list(helpers),
        handed_out=handed_out,
        defined=sorted(set(imports.defined_in(code[student.path]))),
    )
    room = _MOST_HELPERS - len(helpers)
    attached = data.as_attachments({path: opened[path] for path in handed_out}, room)
    brief = replace(brief, files={**attached, **brief.files, **_by_name(helpers)})
    return Exercise(brief, suite, student.solution)


def _support_files(
    folder: Folder, tests: Mapping[str, str], student: StudentFile
) -> dict[str, str]:
    """Give the teacher's other Python files. Another solution stays only if it is imported."""
    files = _python_files(folder, student.module)
    files.pop(student.path, None)
    imported = imports.needed_by([*tests.values(), student.starter, student.solution or ""], files)
    return {
        path: text
        for path, text in files.items()
        if path in imported
        or not (layout.is_named_as_solution(path) or (text and text == student.solution))
    }


def _pairs(folder: Folder) -> list[Pair]:
    halves = filter(layout.is_half_of_a_pair, folder.paths)
    names = list(dict.fromkeys(path.rpartition(".")[0] for path in halves))
    if len(names) > limits.TESTS:
        raise InputError(f"It has over {limits.TESTS} pairs of input and output.")
    return [_pair(folder, name) for name in names]


def _pair(folder: Folder, name: str) -> Pair:
    outputs = (folder.get(name + ending) for ending in layout.OUTPUTS)
    if (expected := next((text for text in outputs if text is not None), None)) is None:
        raise InputError(f"{quote(name + layout.INPUT, 60)} has no `.out` or `.ans` beside it.")
    if len(expected) > limits.PRINTED_CHARACTERS:
        raise InputError(
            f"The output of {quote(name, 60)} is over {limits.PRINTED_CHARACTERS:,} characters."
        )
    return Pair(name, folder.text(name + layout.INPUT), expected, layout.is_hidden(name))
