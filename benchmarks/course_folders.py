"""Exercise folders, made from the repositories of public courses."""

import json
import random
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from classroom.exercises.archive import read_folder
from classroom.exercises.imports import imported_by
from classroom.exercises.layout import is_python

README = {"README.md": b"Solve the exercise.\n"}
NETWORK = {"ftplib", "http", "httpx", "requests", "smtplib", "socket", "urllib", "webbrowser"}
IMPORT_SWITCH = re.compile(
    rb"""
    if \ pytest\.use_correct: \s+ from .* \s+   # if pytest.use_correct: from correct_...
    else: \s+                                   # else:
    """,
    re.VERBOSE,
)
SCRIPT = re.compile(rb"""["'] \./ (\w+\.py) ["']""", re.VERBOSE)  # './howler.py'


@dataclass(frozen=True)
class Sample:
    """An exercise, and how real pytest runs it. None of that comes from our own reader."""

    name: str
    files: dict[str, bytes]
    """What the teacher would upload. The path of a file beside the folder starts `../`."""
    path: str
    """Where the tests expect the student's file."""
    solution: bytes
    arguments: tuple[str, ...] = (".",)

    @property
    def uses_network(self):
        sources = (content for path, content in self.files.items() if is_python(path))
        return any(packages(source) & NETWORK for source in (*sources, self.solution))


def packages(source):
    return {name.split(".")[0] for name in imported_by(source.decode(errors="replace"), ())}


def sampled(paths, size):
    """The same ones each time. A larger sample starts with the smaller one."""
    paths = sorted(paths)
    random.Random(1).shuffle(paths)
    return sorted(paths[:size])


def mooc(repository, size):
    for folder in sampled(repository.glob("part*"), size):
        files = read_folder(folder)
        tests = b"".join(files[path] for path in files if path.startswith("test/test"))
        for file in sorted(folder.glob("src/*.py")):
            if f"src.{file.stem}".encode() in tests:
                yield Sample(folder.name, README | files, f"src/{file.name}", file.read_bytes())
                break


def quixbugs(repository, _):
    shared = ["conftest.py", "python_testcases/load_testdata.py", "python_testcases/node.py"]
    for test in sorted(repository.glob("python_testcases/test_*.py")):
        name = test.stem.removeprefix("test_")
        path = f"python_programs/{name}.py"
        wanted = (repository / each for each in (*shared, f"json_testcases/{name}.json"))
        files = {f.relative_to(repository).as_posix(): f.read_bytes() for f in wanted if f.exists()}
        files[f"python_testcases/{test.name}"] = IMPORT_SWITCH.sub(b"", test.read_bytes())
        files[path] = (repository / f"correct_{path}").read_bytes()
        yield Sample(name, README | files, path, files[path])


def morsels(repository, _):
    for test in sorted(repository.glob("*/*/test_*.py")):
        files, path = read_folder(test.parent), test.name.removeprefix("test_")
        if path in files:  # its statement is its only Markdown file
            yield Sample(test.parent.name, files, path, files[path])


def algorithms(repository, size):
    def is_usable(source):
        return b">>> " in source and packages(source) <= sys.stdlib_module_names - NETWORK

    for file in sampled(
        (f for f in repository.glob("*/**/*.py") if is_usable(f.read_bytes())), size
    ):
        name, source = f"{file.stem}_{file.parent.name}", file.read_bytes()
        files = README | {file.name: source}
        yield Sample(name, files, file.name, source, ("--doctest-modules", "."))


def tiny_projects(repository, _):
    inputs = {f"../inputs/{p}": text for p, text in read_folder(repository / "inputs").items()}
    for test in sorted(repository.glob("[0-9]*/test.py")):
        files = read_folder(test.parent)
        solutions = sorted(path for path in files if path.startswith("solution"))
        if solutions and (script := SCRIPT.search(files["test.py"])):
            path, solution = script[1].decode(), files[solutions[0]]
            yield Sample(test.parent.name, files | inputs, path, solution, ("test.py",))


def gradescope(repository, _):
    for solution in sorted(repository.glob("*/src/solution/*.py")):
        files = README | read_folder(solution.parents[1])
        yield Sample(solution.parents[2].name, files, solution.name, solution.read_bytes())


def exercism(repository, _):
    for config in sorted(repository.glob("exercises/*/*/.meta/config.json")):
        files, listed = read_folder(config.parents[1]), json.loads(config.read_bytes())["files"]
        solution = files[(listed.get("example") or listed["exemplar"])[0]]
        name, tests = config.parents[1].name, tuple(listed["test"])
        yield Sample(name, files, listed["solution"][0], solution, tests)


COURSES = {
    "mooc-programming-25": mooc,
    "QuixBugs": quixbugs,
    "PythonMorsels": morsels,
    "TheAlgorithms": algorithms,
    "tiny_python_projects": tiny_projects,
    "autograder_samples": gradescope,
    "exercism": exercism,
}


def write(folder: Path, files):
    for path, content in files.items():
        file = (folder / path).resolve()
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
