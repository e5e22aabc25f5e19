"""The download with which a student runs the visible tests at home, with plain `pytest`."""

import configparser
import glob
import io
import shlex
import stat
import tomllib
import zipfile
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from importlib import resources
from pathlib import PurePosixPath
from typing import Any

from classroom.brief import Brief
from classroom.exercises import home_tests, imports, layout
from classroom.exercises.exercise import Checks, Suite
from classroom.exercises.markdown import without_comments
from classroom.exercises.visible import VisiblePart, visible_part

_SOLUTION = "solution.py"
_SHEBANG = "#!/usr/bin/env python3\n"
_GRADESCOPE = "gradescope_utils/autograder_utils"
_KEPT_SETTINGS = (  # any other may need a plugin, or name a file that students do not get
    "doctest_optionflags",
    "filterwarnings",
    "markers",
    "python_classes",
    "python_functions",
    "usefixtures",
    "xfail_strict",
)


@dataclass(frozen=True)
class Coverage:
    """How many of the visible tests a download has."""

    has_tests: bool
    lacks_tests: bool = False


def files_for_home(brief: Brief, checks: Checks | None) -> tuple[dict[str, bytes], Coverage]:
    """Give the statement, the starter and the visible tests with what they need, by path.

    `checks` is `None` for a function challenge. No code of the teacher's is run.
    """
    if isinstance(checks, Suite):
        part = visible_part(checks)
        coverage = Coverage(bool(part.tests), part.lacks_tests or bool(part.left_out))
        return _for_suite(brief, checks, part), coverage
    has_tests = any(not p.is_hidden for p in checks.pairs) if checks else bool(brief.examples)
    readme = _readme(brief, _SOLUTION, has_tests=has_tests)
    files = {**brief.files, _SOLUTION: brief.starter, "README.md": readme}
    if checks:
        files = {name: text for name, text in files.items() if text not in checks.helpers.values()}
        files |= {_SOLUTION: brief.starter, **checks.helpers, **home_tests.for_program(checks)}
    else:
        files |= home_tests.for_function(brief)
    return _encoded(files), Coverage(has_tests)


def home_file_names(brief: Brief, checks: Checks | None) -> tuple[list[str], Coverage]:
    """List the `files_for_home`, for the teacher to check."""
    files, coverage = files_for_home(brief, checks)
    return list(files), coverage


def home_zip(brief: Brief, checks: Checks | None) -> tuple[bytes, Coverage]:
    """Zip `files_for_home`. Scripts are marked as executable, since tests may start them."""
    content = io.BytesIO()
    files, coverage = files_for_home(brief, checks)
    own = f"/{checks.path if isinstance(checks, Suite) else _SOLUTION}"
    with zipfile.ZipFile(content, "w") as archive:
        for path, data in sorted(files.items()):
            entry = zipfile.ZipInfo(path)
            is_script = data.startswith(b"#!") or f"/{path}".endswith(own)
            entry.create_system = 3  # Unix, or else the mode is ignored
            entry.external_attr = (stat.S_IFREG | (0o755 if is_script else 0o644)) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return content.getvalue(), coverage


def _for_suite(brief: Brief, suite: Suite, part: VisiblePart) -> dict[str, bytes]:
    own, code = suite.path, "\n".join(part.files.values())
    placed = {PurePosixPath(path).name for path in (*suite.helpers, *suite.handed_out)}
    files = {name: text for name, text in brief.files.items() if name not in placed}
    files |= {path: suite.files[path] for path in suite.helpers} | part.files
    is_started = f"./{own}" in code and not brief.starter.startswith("#!")
    files[own] = _SHEBANG * is_started + brief.starter
    if "gradescope_utils" in code:
        stand_in = (resources.files("classroom.guest") / "gradescope.py").read_text("utf-8")
        files |= {f"{_GRADESCOPE}/{name}.py": stand_in for name in ("decorators", "files")}
    if "mock" in imports.imported_by(code, ()) and not imports.path_of("mock", files):
        files["mock.py"] = "from unittest.mock import *\n"
    if "async def test" in code and "pytest_pyfunc_call" not in code:
        files |= {p: text.replace("pytest_asyncio", "pytest") for p, text in part.files.items()}
        conftest = [files.get("conftest.py", ""), home_tests.ASYNC_HOOKS]
        files["conftest.py"] = "\n\n".join(filter(None, conftest))
    data = {path: suite.data[path] for path in part.data}
    # A zip cannot hold `../inputs`, so then the exercise moves one folder down.
    top = f"{brief.name}/" if any(path.startswith("../") for path in data) else ""
    added = {
        "README.md": _readme(brief, top + own, part, has_tests=bool(part.tests)),
        "pytest.ini": _pytest_ini(suite, [top + p for p in part.tests], [top + p for p in files]),
    }
    if top:
        added["conftest.py"] = home_tests.working_in(brief.name)
    contents = data | _encoded(files)
    moved = {
        p.removeprefix("../") if p.startswith("../") else top + p: contents[p] for p in contents
    }
    return moved | _encoded(added)


def _readme(brief: Brief, own: str, part: VisiblePart | None = None, *, has_tests: bool) -> str:
    notes = [
        f"Write your code in `{own}`. Install pytest with `pip install pytest`, and run `pytest` "
        "in this folder. When you submit, your code may get more tests than these."
    ]
    if part and part.left_out:
        names = ", ".join(f"`{path}`" for path in part.left_out)
        notes.append(f"These tests are left out, because they may show hidden ones: {names}.")
    if part and part.lacks_tests:
        notes.append("Tests that would show your teacher's solution or hidden cases are left out.")
    if not has_tests:
        notes = [f"Write your code in `{own}`. No test of it can run at home.", *notes[1:]]
    return "\n\n".join([without_comments(brief.statement), "## Testing at home", *notes]) + "\n"


def _pytest_ini(suite: Suite, tests: Collection[str], paths: Iterable[str]) -> str:
    """Write settings that find the tests, and let every file be imported, as in the sandbox."""
    folders = {
        str(folder)
        for path in paths
        if layout.is_python(path) and _GRADESCOPE not in path
        for folder in PurePosixPath(path).parents
    }
    names = [PurePosixPath(path).name for path in tests]
    settings = _teachers_settings(suite.files) | {
        "addopts": "--capture=sys -p no:asyncio",  # tests may call `sys.stdout.getvalue()`
        "testpaths": shlex.join(map(glob.escape, tests)),
        "python_files": shlex.join(map(glob.escape, sorted(set(names)))),
        "pythonpath": shlex.join(sorted(folders)),
    }
    ignored = "ignore::pytest.PytestUnknownMarkWarning"  # a plugin's, such as `timeout`
    settings["filterwarnings"] = f"{settings.get('filterwarnings', '')}\n{ignored}".strip()
    if len(set(names)) < len(names):
        settings["addopts"] += " --import-mode=importlib"
    lines = (f"{name} = {value}".replace("\n", "\n    ") for name, value in settings.items())
    return "\n".join(["[pytest]", *lines, ""])


def _teachers_settings(files: Mapping[str, str]) -> dict[str, str]:
    name = next((name for name in layout.SETTINGS if name in files), "")
    found: Mapping[str, Any] = {}
    with suppress(ValueError, LookupError, configparser.Error):
        if name.endswith(".toml"):
            table = tomllib.loads(files[name])["tool"]["pytest"]
            found = table.get("ini_options", table)
        else:
            parser = configparser.ConfigParser(interpolation=None, strict=False)
            parser.read_string(files[name])
            found = parser["tool:pytest" if name == "setup.cfg" else "pytest"]
    kept = {option: found[option] for option in _KEPT_SETTINGS if option in found}
    return {o: "\n".join(map(str, v)) if isinstance(v, list) else str(v) for o, v in kept.items()}


def _encoded(files: Mapping[str, str]) -> dict[str, bytes]:
    return {path: text.encode(errors="replace") for path, text in files.items()}
