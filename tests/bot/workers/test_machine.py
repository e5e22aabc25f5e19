import os
import shutil
import subprocess
import sys
import tomllib
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.tags import cpython_tags, mac_platforms, sys_tags
from packaging.utils import parse_wheel_filename

from bot.core.errors import RefusalError
from bot.workers import machine
from bot.workers.engine import Engine
from bot.workers.pool import Pool
from games.backgammon import read_position
from games.backgammon.engine import sage
from hatch_build import dependencies, wheel_tag
from tests.support.records import needs_engine
from tests.support.shared import ROOT


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals")
@pytest.mark.parametrize(
    ("engine", "cause", "is_lasting"),
    [
        ("import signal; signal.raise_signal(signal.SIGILL)", "AVX2", True),
        ("import signal; signal.raise_signal(signal.SIGKILL)", "SIGKILL", False),
        ("raise ImportError('libgomp.so.1: no such file')", "libgomp", True),
    ],
)
@needs_engine
async def test_the_engines_failure_gets_its_true_cause(
    tmp_path, monkeypatch, engine, cause, is_lasting
):
    (tmp_path / "bgsage.py").write_text(engine)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.chdir(tmp_path)  # for a core dump
    pool = Pool("jobs", size=1, queue=1)
    with pytest.raises(RefusalError) as raised:
        await Engine(pool).check(0)
    await pool.retire()
    assert cause in raised.value.cause
    assert ("cannot run" in str(raised.value)) == is_lasting


def test_a_python_too_new_for_the_engine(monkeypatch):
    monkeypatch.setattr(machine, "_HAS_ENGINE", False)
    monkeypatch.setattr(machine, "sys", SimpleNamespace(version_info=(3, 15, 0)))
    with pytest.raises(machine.UnavailableError) as raised:
        machine.check_engine_installed()
    assert "not built for Python 3.15" in raised.value.cause


@pytest.mark.parametrize(
    ("python", "platforms", "extra"),
    [
        ((3, 11), ["manylinux_2_28_x86_64", "manylinux_2_27_x86_64"], ["bgsage", "componentize"]),
        ((3, 15), ["win_amd64"], ["componentize"]),
        ((3, 13), list(mac_platforms((13, 0), "x86_64")), ["bgsage", "componentize"]),
        ((3, 13), ["manylinux_2_28_aarch64"], ["componentize"]),
        ((3, 12), ["musllinux_1_2_x86_64", "linux_x86_64"], []),
        ((3, 11), ["manylinux_2_31_armv7l", "linux_armv7l"], []),
        ((3, 13), ["win_arm64"], []),
    ],
)
def test_nothing_is_required_where_it_would_have_to_be_compiled(python, platforms, extra):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    tags = list(cpython_tags(python, ["cp{}{}".format(*python)], platforms))
    required = " ".join(dependencies(project["tool"]["hatch"]["metadata"]["hooks"]["custom"], tags))
    assert "discord.py" in required
    assert [name for name in ("bgsage", "componentize") if name in required] == extra
    assert ("sqlcipher3" in required) == (python < (3, 15) and "linux_armv7l" not in platforms)
    assert wheel_tag(tags) == "cp{0}{1}-cp{0}{1}-{2}".format(*python, platforms[0])


def test_the_wheel_is_only_for_machines_like_its_builder_and_holds_the_policy(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    (tag,) = parse_wheel_filename(Path(wheel).name)[3]
    assert tag in set(sys_tags())
    assert tag.platform != "any"
    assert not tag.platform.startswith("linux"), "Debian and Alpine would both take it"
    assert "bot/features/account/policy.md" in ZipFile(wheel).namelist()


NARROW_PATHS = """
import os, bgsage, bgbot_cpp
from games.backgammon import read_position
from games.backgammon.engine import sage

def narrow(function):
    def checked(*arguments, **options):
        assert str(arguments).isascii(), arguments
        return function(*arguments, **options)
    return checked

bgbot_cpp.BearoffDB.load = narrow(bgbot_cpp.BearoffDB.load)
for name in ("create_strategy", "create_rollout"):
    setattr(bgbot_cpp, name, narrow(getattr(bgbot_cpp, name)))
before = os.getcwd()
print(sage.cube(read_position("white: 6 5 red: 4 3"), 2).no_double)
assert os.getcwd() == before and not bgsage.weights.bearoff_db_path().isascii()
"""


@needs_engine
def test_the_engine_gets_only_names_that_windows_can_open(tmp_path):
    package = Path(find_spec("bgsage").origin).parent
    shutil.copytree(package, tmp_path / "José/bgsage")
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "José")}
    found = subprocess.check_output([sys.executable, "-c", NARROW_PATHS], cwd=ROOT, env=environment)
    assert float(found) == sage.cube(read_position("white: 6 5 red: 4 3"), 2).no_double
