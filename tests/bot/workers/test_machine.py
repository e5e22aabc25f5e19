import os
import tomllib
from types import SimpleNamespace

import pytest
from packaging.tags import cpython_tags, mac_platforms

from bot.core.errors import RefusalError
from bot.workers import machine
from bot.workers.engine import Engine
from bot.workers.pool import Pool
from hatch_build import dependencies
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
