"""Which file students write, and which of the teacher's files are its solution and its starter."""

import re
import sys
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from classroom.exercises import imports, layout
from classroom.exercises.folder import Folder
from games.counts import some
from games.errors import InputError, quote

_LIBRARIES = """_pytest freezegun gradescope_utils hypothesis matplotlib mock nose numpy pandas
parameterized pytest pytest_asyncio requests scipy timeout_decorator""".split()  # noqa: SIM905
_TEST_TOOLS = {"importlib", "pytest", "runpy", "subprocess", "unittest"}
_PYTHON_2 = re.compile(
    r"""
    \A \#! .* python2                   # #!/usr/bin/env python2
    | ^ [ \t]* print \ + [\w"']         # print total
    | \b raw_input \(
    """,
    re.VERBOSE | re.MULTILINE,
)


@dataclass(frozen=True)
class StudentFile:
    """The file that students write, and the teacher's versions of it."""

    module: str
    path: str
    starter: str
    solution: str | None


def tested_by(test_files: Sequence[str], folder: Folder, statement: str) -> StudentFile:
    """Find the file that the tests are about. Raises `InputError` if they leave that unclear."""
    module = _module(test_files, folder, statement)
    starter, solution = versions(folder, module)
    path = _own_path(module, folder, test_files, has_solution=solution is not None)
    if path and folder.text(path) not in (starter, solution):
        if solution is None:  # it lies there under the students' name for it
            solution = folder.text(path)
        elif not starter:
            raise InputError(
                f"It has both a solution and {quote(path, 60)}. Rename that file to `starter.py` "
                "if students may see it, or else delete it."
            )
    if solution is None:
        imported = _imported_files(test_files, folder)
        others = [p for p in folder.paths if layout.is_named_as_solution(p) and p not in imported]
        solution = folder.text(others[0]) if others else None
    return StudentFile(module, path or imports.default_path(module), starter, solution)


def with_doctests(folder: Folder) -> StudentFile | None:
    """Find the file whose doctests are the only tests. Raises `InputError` if there are several."""
    sources = {path: folder.text(path) for path in folder.paths if layout.is_python(path)}
    paths = [path for path, source in sources.items() if layout.has_doctests(source)]
    starter, solution = versions(folder)
    if own := [path for path in paths if sources[path] in (starter, solution)]:
        name = PurePosixPath(own[0]).stem
        module = name if layout.version_folder(own[0]) and _can_import(name) else "solution"
        return StudentFile(module, f"{module}.py", starter, solution)
    if not paths or solution is not None:
        return None
    if len(paths) > 1:
        raise InputError(
            f"I cannot tell which file students write: {some([quote(p) for p in paths])}. Name "
            "it `solution.py`."
        )
    name = PurePosixPath(paths[0]).stem
    if not _can_import(name) or layout.is_named_as_solution(paths[0]):
        return StudentFile("solution", "solution.py", starter, sources[paths[0]])
    return StudentFile(name, paths[0], starter, sources[paths[0]])


def versions(folder: Folder, module: str = "") -> tuple[str, str | None]:
    """Give the starter and the solution, where their names or their folders say what they are."""
    starters = layout.versions_among(folder.paths, "starter", module)
    solutions = layout.versions_among(folder.paths, "solution", module)
    in_python_3 = (path for path in solutions if not _PYTHON_2.search(folder.text(path)))
    solution = folder.text(next(in_python_3, solutions[0])) if solutions else None
    return folder.text(starters[0]) if starters else "", solution


def _can_import(name: str) -> bool:
    return name.isidentifier() and name not in sys.stdlib_module_names


def _module(test_files: Sequence[str], folder: Folder, statement: str) -> str:
    found = _candidates(test_files, test_files, folder, statement)
    if not found:  # a fixture or a test library may load it for them
        setup = [path for path in folder.paths if layout.is_conftest(path)]
        setup += _imported_files([*test_files, *setup], folder)
        found = _candidates(setup, test_files, folder, statement)
    missing = [name for name, path in found.items() if not path]
    by_version = [name for name in found if name.rpartition(".")[2] in ("solution", "starter")]
    if by_version or (len(missing) == 1 and _has_solution(folder, missing[0])):
        names = by_version or missing
    else:  # a missing one may be a library
        named = [name for name in found if imports.is_named_in(statement, name.replace(".", "/"))]
        titled = [] if missing else [name for name in found if _is_title(name, test_files)]
        agreed = [name for name in named if name in titled] if named and titled else named or titled
        names = agreed if len(agreed) == 1 else list(found)
    if len(names) != 1:
        among = f": {some([quote(name) for name in names])}" if names else ""
        raise InputError(
            f"I cannot tell which module students write{among}. The tests should import it as "
            "`solution`, and import no other version of it."
        )
    return names[0]


def _candidates(
    readers: Sequence[str], test_files: Sequence[str], folder: Folder, statement: str
) -> dict[str, str | None]:
    """Give the modules that some files import or name in a string, each with its file if any."""
    source = "\n".join(map(folder.text, readers))

    def located(names: Iterable[str]) -> dict[str, str | None]:
        known = {*sys.stdlib_module_names, *_LIBRARIES}
        paths = {n: imports.path_of(n, folder.paths) for n in names if n.split(".")[0] not in known}
        return {
            name: path
            for name, path in paths.items()
            if not (path and _serves_tests(name, path, test_files, folder))
        }

    imported = located(imports.imported_by(source, folder.paths))
    if not all(imported.values()) or {"solution", "starter"} & set(imported):
        return imported
    quoted = located(imports.quoted_in(source, folder.paths))
    if imported:  # then most such strings are the tests' own data
        quoted = {
            name: path
            for name, path in quoted.items()
            if f"{name.rpartition('.')[2]}.py" in source or "." in name
            if path or _has_solution(folder, name) or imports.is_named_in(statement, name)
        }
    by_file = {path or name: name for name, path in (quoted | imported).items()}
    return {name: (quoted | imported)[name] for name in by_file.values()}


def _serves_tests(module: str, path: str, test_files: Sequence[str], folder: Folder) -> bool:
    """Check for a test, or a file of a test library, which is never the students' file."""
    if layout.is_test_file(path) or layout.is_conftest(path):
        return True
    parent = path.rpartition("/")[0]
    is_version = layout.version_folder(path) or path.endswith(("solution.py", "starter.py"))
    if is_version or parent == "src" or _is_title(module, test_files):
        return False
    package = [p for p in folder.paths if parent and p.startswith(f"{parent}/")] or [path]
    sources = (folder.text(p) for p in package if layout.is_python(p) and p not in test_files)
    tools = {name.split(".")[0] for text in sources for name in imports.imported_by(text, ())}
    return layout.is_in_test_folder(path) or not _TEST_TOOLS.isdisjoint(tools)


def _is_title(module: str, test_files: Iterable[str]) -> bool:
    """Check whether a test file is named after a module."""
    name = module.rpartition(".")[2].lower()
    titles = (f"test_{name}", f"{name}_test", f"{name}_tests")
    return any(PurePosixPath(path).stem.lower() in titles for path in test_files)


def _has_solution(folder: Folder, module: str) -> bool:
    by_name = any(map(layout.is_named_as_solution, folder.paths))
    return by_name or bool(layout.versions_among(folder.paths, "solution", module))


def _imported_files(readers: Collection[str], folder: Folder) -> list[str]:
    names = imports.imported_by("\n".join(map(folder.text, readers)), folder.paths)
    return [path for name in names if (path := imports.path_of(name, folder.paths))]


def _own_path(
    module: str, folder: Folder, test_files: Sequence[str], *, has_solution: bool
) -> str | None:
    """Find the file that has the module's name. One such as `wrong/dice.py` is only a sample."""
    paths = [p for p in folder.paths if imports.path_of(module, [p])]
    paths = [path for path in paths if not layout.version_folder(path)]
    homes = ["", "src/", *(path[: path.rfind("/") + 1] for path in test_files)]
    place = module.replace(".", "/")
    usual = (f"{home}{place}{ending}" for home in homes for ending in (".py", "/__init__.py"))
    if path := next((path for path in usual if path in paths), None):
        return path
    if has_solution:
        return next((path for path in paths if path.endswith("solution.py")), None)
    if len(paths) > 1:
        raise InputError(
            f"I cannot tell which file is the solution: {some([quote(p, 60) for p in paths])}. "
            "Move it to a folder named `solution`."
        )
    return paths[0] if paths else None
