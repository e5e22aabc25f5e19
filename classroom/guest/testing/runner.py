"""Sets up the tests' instance, and runs pytest in it."""

import glob
import io
import json
import re
import shlex
import sys
import unittest
import unittest.mock
from collections.abc import Mapping
from contextlib import redirect_stdout
from dataclasses import asdict
from posixpath import basename, normpath
from types import ModuleType
from typing import Any

import _pytest.capture
import pytest
import wit_world

from .. import console, gradescope
from ..disk import DISK, HOME, NOWHERE
from ..files import make_way_for
from ..values import pack
from . import asynchronous, leniency
from .blind_spots import BlindSpots
from .evaluation import Evaluation
from .grading import Grading
from .permissions import Permissions
from .scripts import Scripts
from .stand_in import StandIns
from .student import Student

_OPTIONS = f"""--rootdir={HOME} --basetemp=/tmp/pytest --log-file={NOWHERE} --capture=sys
--import-mode=importlib --doctest-glob=*.txt --disable-plugin-autoload --no-header --no-summary -q
--color=no -oaddopts= -overbosity_assertions=0
-otmp_path_retention_policy=none -pno:cacheprovider -pno:faulthandler -pno:junitxml -pno:pastebin
-pno:stepwise -pno:threadexception -pno:unraisableexception""".split()
_WARM_UP = """
import pytest, unittest
@pytest.mark.parametrize("text", ["a"])
def test_warm(text, capsys): assert [text] == ["b"]
class Warm(unittest.TestCase):
    def test_warm(self): self.assertEqual("a", "a")
"""
_SETTINGS = ("pytest.ini", "pyproject.toml", "setup.cfg", "tox.ini")
_WARNINGS_OPTION = re.compile(r"""(?<![\w-]) -W [\s"',]* ([\w:.]+)""", re.VERBOSE)  # -W error


def _offer(name: str, members: Mapping[str, Any]) -> None:
    """Make a module that tests can import, with the packages around it."""
    module = sys.modules.setdefault(name, ModuleType(name))
    vars(module).update({n: it for n, it in members.items() if not n.startswith("__")}, __path__=[])
    if "." in name:
        package, _, last = name.rpartition(".")
        _offer(package, {last: module})


class _Streams:
    """A plugin for a machine on which nothing writes past `sys.stdout`."""

    @pytest.fixture
    def capfd(self, capsys: Any) -> Any:
        return capsys

    @pytest.fixture
    def capfdbinary(self, capsysbinary: Any) -> Any:
        return capsysbinary


def warm_up() -> None:
    """Run pytest once in the build, so that no grade pays for its first run."""
    path = "/tmp/test_warm.py"
    DISK.fill({path: _WARM_UP.encode()})
    DISK.megabytes = DISK.most_files = 10
    with redirect_stdout(io.StringIO()):
        pytest.main([*_OPTIONS, "--tb=short", "--noconftest", path])
    DISK.do("remove", path, False)
    sys.modules.pop("test_warm", None)


def run_tests(source: str, suite: Mapping[str, Any], purpose: str) -> Any:
    """Run the tests on the student's `source`, and pack the results. `suite` is a `Suite`."""
    files: Mapping[str, str] = suite["files"]
    _set_up(source, suite)
    words = set(re.findall(r"\w+", "\n".join(files.values())))
    student = Student(suite, is_trial=purpose == "trial")
    stand_ins = StandIns(student, suite, words)
    Evaluation(student, stand_ins, source, files)
    blind_spots = BlindSpots(student, suite, source)
    Scripts(student, stand_ins.path, blind_spots.refuse)
    permissions = Permissions(student.conversation, suite, is_trial=purpose == "trial")

    def results(*, has_ended: bool) -> Any:
        learned = {
            "plain_results": student.plain_results(),
            "compares_itself": student.compares_itself,
            "granted": sorted(permissions.granted),
            "visible_data": sorted(permissions.opened[False]),
            "hidden_data": sorted(permissions.opened[True]),
        }
        groups = {"visible": asdict(grading.visible), "hidden": asdict(grading.hidden)}
        found = {"unseen": blind_spots.found, "missing": blind_spots.missing, "learned": learned}
        return pack(groups | found | {"has ended": has_ended})

    grading = Grading(suite, purpose, student, permissions)
    grading.after_visible = lambda: wit_world.save(json.dumps({"value": results(has_ended=False)}))
    if not suite["is_strict"]:
        leniency.relax()
    settings = "".join(text for path, text in files.items() if basename(path) in _SETTINGS)
    warnings = (f"-W{action}" for action in _WARNINGS_OPTION.findall(settings))
    tests = (*suite["visible_files"], *suite["hidden_files"])  # only their asserts are explained
    names = shlex.join(glob.escape(basename(path)) for path in tests if path.endswith(".py"))
    paths = (f"{HOME}/{path}" for path in suite["visible_files"])
    try:
        student.connect(words, suite["helper_modules"])
        pytest.main(
            [*_OPTIONS, f"-opython_files={names}", *warnings, *paths],
            [grading, asynchronous, _Streams()],
        )
    except BaseException as error:  # noqa: BLE001 - a conftest.py may import the student's file
        if not grading.has_begun:
            grading.fail(error)
    console.OUTPUT.take()  # pytest's own report, which tells of the hidden tests
    errors = console.ERRORS.take()
    if not grading.has_begun:
        grading.fail(None, errors)
    return results(has_ended=True)


def _set_up(source: str, suite: Mapping[str, Any]) -> None:
    texts = {**suite["files"], suite["path"]: source}
    contents = {path: bytes.fromhex(content) for path, content in suite["data"].items()}
    contents |= {path: text.encode(errors="replace") for path, text in texts.items()}
    DISK.fill({normpath(f"{HOME}/{path}"): content for path, content in contents.items()})
    folders = {
        "/".join(path.split("/")[:end]) for path in texts for end in range(path.count("/") + 1)
    }
    sys.path[:] = [normpath(f"{HOME}/{folder}") for folder in sorted(folders, key=len)]
    sys.argv[:] = ["pytest"]
    make_way_for(suite["files"])
    console.OUTPUT.limit = console.ERRORS.limit = sys.maxsize  # the student's is counted over there
    vars(unittest)["main"] = lambda *_, **__: None  # a file may end with it, unguarded
    for name in ("read", "readline", "readlines", "__next__"):
        setattr(_pytest.capture.DontReadFromInput, name, console.no_keyboard)
    offered = {
        "gradescope_utils.autograder_utils.decorators": vars(gradescope),
        "gradescope_utils.autograder_utils.files": vars(gradescope),
        "pytest_asyncio": asynchronous.PYTEST_ASYNCIO,
        "mock": vars(unittest.mock),
    }
    for name, members in offered.items():
        if f"{name}.py" not in texts:
            _offer(name, members)
