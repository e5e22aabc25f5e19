"""Finds the exercises among the files of a zip or a folder."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from pathlib import PurePosixPath

from classroom.exercises import layout
from classroom.exercises.archive import Files, read_zip
from classroom.exercises.exercise import Exercise
from classroom.exercises.reader import read_exercise
from classroom.submission import read_challenge_file
from games.errors import InputError
from games.typed import decode

_LONGEST_NAME = 32
_WORD = re.compile(r"[^\W_]+")
_ONE_FILE = re.compile(r"^STATEMENT\s*[:=]", re.MULTILINE)


@dataclass(frozen=True)
class Found:
    """An exercise that is still to be tried, a one-file challenge's source, or else a problem."""

    name: str
    content: Exercise | str | None
    problem: str = ""


def find_in_zip(content: bytes, file_name: str) -> list[Found]:
    """Find the exercises in a zip. Raises `InputError` as `read_zip` and `find_exercises` do."""
    return find_exercises(read_zip(content), PurePosixPath(file_name).stem)


def find_exercises(files: Files, top_name: str) -> list[Found]:
    """Find the exercises, each named after its folder.

    The top folder's name is `top_name`. Raises `InputError` if there is none.
    """
    roots = _roots(files)
    folders: defaultdict[PurePosixPath, Files] = defaultdict(dict)
    for path, content in sorted(files.items()):
        if root := _nearest(PurePosixPath(path), roots):
            folders[root][str(PurePosixPath(path).relative_to(root))] = content
    found = [_one_file(path, content) for path, content in files.items() if _is_one(path, content)]
    taken: set[str] = set()
    for root, own in folders.items():
        name = folder_name(root.name or top_name)
        if name in taken:
            name = _name_with_its_end(root.name or top_name)
        try:
            if name in taken:
                raise InputError(f"Another folder here is also named `{name}`. Rename one.")
            found.append(Found(name, read_exercise(name, own, partial(_beside, root, files))))
            taken.add(name)
        except InputError as error:
            found.append(Found(name, None, str(error)))
    if not found:
        raise InputError(
            "I found no exercise there. An exercise is a folder with a `README.md`. It also needs "
            "tests in `test_*.py`, or pairs of files such as `1.in` and `1.out`. A folder from "
            "Exercism works too."
        )
    return found


def _beside(root: PurePosixPath, files: Files) -> Files:
    """Give the files around a folder, by their paths from the folder above it."""
    if not root.name:
        return {}
    above = str(root).removesuffix(root.name)
    around = (path for path in files if path.startswith(above) and not path.startswith(f"{root}/"))
    return {path.removeprefix(above): files[path] for path in around}


def _roots(files: Files) -> set[PurePosixPath]:
    """Find the exercises' folders."""
    paths = [PurePosixPath(path) for path in files]
    exercism = {
        path.parents[1]
        for path in paths
        if path.match(layout.EXERCISM_CONFIG) and "solution" in decode(files[str(path)])
    }
    paths = [path for path in paths if exercism.isdisjoint(path.parents)]
    checks = [path for path in paths if _is_check(str(path), files[str(path)])]
    solutions = [path for path in paths if path.name.lower() == "solution.py"]
    with_statement = {path.parent for path in paths if layout.statement_among([path.name])}
    with_markdown = _with_only_markdown(paths) - with_statement
    checked = {folder for path in checks for folder in path.parents}
    unchecked = (with_statement | with_markdown) - checked
    checks += [p for p in paths if _around_in(p, unchecked) and _has_doctests(p, files[str(p)])]
    with_markdown = {folder for path in checks if (folder := _around_in(path, with_markdown))}
    with_statement |= _in_a_course(with_markdown, with_statement)
    independent = _independent(with_statement, {path.parent for path in solutions}, checks)
    return exercism | {_nearest(p, independent) or _around(p) for p in (*checks, *solutions)}


def _is_check(path: str, content: bytes) -> bool:
    is_test = layout.is_test_file(path) or layout.is_doctest_file(path, content)
    return is_test or layout.is_half_of_a_pair(path)


def _has_doctests(path: PurePosixPath, content: bytes) -> bool:
    return layout.is_python(path.name) and layout.has_doctests(decode(content))


def _with_only_markdown(paths: Collection[PurePosixPath]) -> set[PurePosixPath]:
    """Find the folders whose only `.md` file could be a statement."""
    names = defaultdict(list)
    for path in paths:
        if not layout.is_part(path.parent.name):
            names[path.parent].append(path.name)
    return {folder for folder in names if layout.only_markdown_among(names[folder])}


def _in_a_course(
    with_markdown: set[PurePosixPath], with_statement: set[PurePosixPath]
) -> set[PurePosixPath]:
    """Drop a folder that is the only one under a README: it is a part of that exercise."""
    outer = {folder: _nearest(folder, with_statement) for folder in with_markdown | with_statement}
    inside = Counter(outer.values())
    return {folder for folder in with_markdown if not outer[folder] or inside[outer[folder]] > 1}


def _independent(
    with_statement: set[PurePosixPath],
    with_solution: set[PurePosixPath],
    checks: Collection[PurePosixPath],
) -> set[PurePosixPath]:
    """Keep the folders that are no part of another, as `tests` with a README would be."""
    marked = with_statement | with_solution
    with_checks = {_nearest(path, marked) for path in checks}
    independent: set[PurePosixPath] = set()
    for folder in sorted(marked):  # the outer ones first
        if (outer := _nearest(folder, independent)) is None:
            is_part = any(layout.is_part(n) and layout.is_hidden(f"{n}/") for n in folder.parts[1:])
        elif outer in with_checks:
            is_part = folder not in with_statement or _is_named_as_part(folder, outer)
        else:  # in a course, an exercise may have any name
            within = (other for other in with_statement if outer in other.parents)
            is_course = not all(_is_named_as_part(other, outer) for other in within)
            is_part = _is_named_as_part(folder, outer) and not is_course
        if not is_part:
            independent.add(folder)
    return independent


def _nearest(path: PurePosixPath, folders: Collection[PurePosixPath]) -> PurePosixPath | None:
    return next((parent for parent in path.parents if parent in folders), None)


def _is_named_as_part(folder: PurePosixPath, outer: PurePosixPath) -> bool:
    between = folder.relative_to(outer)
    return layout.is_hidden(f"{between}/") or any(map(layout.is_part, between.parts))


def _around(path: PurePosixPath) -> PurePosixPath:
    """Give the folder that would be a test's exercise, if it had a statement."""
    return PurePosixPath(*takewhile(lambda name: not layout.is_part(name), path.parts[:-1]))


def _around_in(path: PurePosixPath, folders: Collection[PurePosixPath]) -> PurePosixPath | None:
    """Give the one of `folders` that holds a file, itself or in a part such as `src`."""
    folder = _nearest(path, folders)
    return (
        folder
        if folder and all(map(layout.is_part, path.parent.relative_to(folder).parts))
        else None
    )


def _is_one(path: str, content: bytes) -> bool:
    text = decode(content) if path.lower().endswith(".py") else ""
    return "FUNCTION" in text and bool(_ONE_FILE.search(text))


def _one_file(path: str, content: bytes) -> Found:
    name = folder_name(PurePosixPath(path).stem)
    try:
        return Found(name, read_challenge_file(content, path))
    except InputError as error:
        return Found(name, None, str(error))


def folder_name(folder: str) -> str:
    """Turn `Week 1 (dice)` into `week-1-dice`."""
    return "-".join(_words(folder))[:_LONGEST_NAME].strip("-") or "exercise"


def _name_with_its_end(folder: str) -> str:
    """Shorten a long name in its middle, for folders that differ only in their last words."""
    name, half = "-".join(_words(folder)), _LONGEST_NAME // 2
    return folder_name(f"{name[: half - 1]}-{name[-half:]}" if len(name) > _LONGEST_NAME else name)


def _words(folder: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFC", folder).lower())
