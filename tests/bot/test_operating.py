import os
import shutil
import subprocess
import sys
import tomllib
from types import SimpleNamespace

import pytest
from packaging.tags import cpython_tags, mac_platforms

from bot import doctor, machine
from bot.errors import RefusalError, SettingsError
from bot.settings import Settings, load_settings
from bot.storage.backup import back_up
from bot.storage.database import Database
from hatch_build import dependencies
from tests.support.loopback import TOKEN
from tests.support.process import bot_process
from tests.support.records import needs_engine
from tests.support.shared import ROOT


async def command(loopback, folder, *words, **settings):
    async with bot_process(loopback, folder, words=words, connects=False, **settings) as bot:
        return await bot.ended(), bot.log


@needs_engine
@pytest.mark.usefixtures("sandbox")
async def test_doctor(loopback, tmp_path):
    status, output = await command(loopback, tmp_path, "doctor")
    assert (status, output.count(": ok.")) == (0, 4)
    assert (tmp_path / "bot.db").stat().st_size == 0, "a check must not migrate"
    assert "It is empty" in output
    assert TOKEN not in output

    (tmp_path / "file").touch()
    (tmp_path / "bgsage.py").write_text("raise ImportError('DLL load failed')")
    broken = {"DISCORD_TOKEN": "wr0ng", "DATABASE_URL": "sqlite:///file/bot.db"}
    broken |= {"PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}", "XDG_CACHE_HOME": f"{tmp_path}/file"}
    status, output = await command(loopback, tmp_path, "doctor", **broken)
    assert status == 1
    for advice in ("Reset Token", "Check DATABASE_URL", "Visual C++"):
        assert advice in output
    assert "Not a directory" in output.partition("Sandbox")[2] or sys.platform != "linux"
    assert "Traceback" not in output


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
    services, tmp_path, monkeypatch, engine, cause, is_lasting
):
    (tmp_path / "bgsage.py").write_text(engine)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.chdir(tmp_path)  # for a core dump
    with pytest.raises(RefusalError) as raised:
        await services.engine.check(0)
    assert cause in raised.value.cause
    assert ("cannot run" in str(raised.value)) == is_lasting


def test_a_python_too_new_for_the_engine(monkeypatch):
    monkeypatch.setattr(machine, "find_spec", lambda _: None)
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


async def test_a_backup_taken_while_the_bot_runs_can_be_restored(loopback, tmp_path):
    (restored := tmp_path / "restored").mkdir()
    async with bot_process(loopback, tmp_path):
        board = await (await loopback.slash("play", game="draughts")).message("Your turn")
        assert (await command(loopback, tmp_path, "backup", "copy.db"))[0] == 0
        assert (await command(loopback, tmp_path, "backup", "bot.db"))[0] == 2
        (tmp_path / "notes").write_text("mine")
        assert (await command(loopback, tmp_path, "backup", "notes"))[0] == 2
    shutil.copy(tmp_path / "copy.db", restored / "bot.db")
    async with bot_process(loopback, restored):
        menu = board["components"][0]["components"][0]["custom_id"]
        await (await loopback.press(board, menu, value="32-28")).message("Chosen: 32-28")


async def test_an_empty_or_damaged_database_replaces_no_backup(tmp_path):
    file, copy = tmp_path / "bot.db", tmp_path / "copy.db"
    database = Database(str(file))
    await database.open()
    await database.close()
    back_up(str(file), copy)
    good = copy.read_bytes()

    file.write_bytes(good[:-4096] + b"\xff" * 4096)
    with pytest.raises(RefusalError, match="is damaged"):
        back_up(str(file), copy)
    with pytest.raises(RefusalError, match="is damaged"):
        await doctor._database(Settings(database_url=str(file)))
    file.write_bytes(b"")
    with pytest.raises(SettingsError, match="holds no data"):
        back_up(str(file), copy)
    assert copy.read_bytes() == good


@pytest.mark.parametrize(
    ("count", "ids", "expected"),
    [
        ("4", "0, 2-3", (0, 2, 3)),
        ("4", "", None),
        ("", "0", "needs SHARD_COUNT"),
        ("2", "2", "from 0 to 1"),
        ("0", "", "at least 1"),
        ("2", "one", "must be a number"),
    ],
)
@pytest.mark.usefixtures("terminal")
def test_shard_settings(monkeypatch, count, ids, expected):
    monkeypatch.setenv("SHARD_COUNT", count)
    monkeypatch.setenv("SHARD_IDS", ids)
    if isinstance(expected, str):
        with pytest.raises(SettingsError, match=expected):
            load_settings()
    else:
        assert load_settings().shard_ids == expected


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
def test_the_systemd_unit(tmp_path):
    unit = (ROOT / "docs/examples/boardbot.service").read_text()
    here = tmp_path / "boardbot.service"
    here.write_text(unit.replace("/opt/boardbot/.venv/bin/boardbot", sys.executable))
    done = subprocess.run(
        ["systemd-analyze", "verify", here], capture_output=True, text=True, check=False
    )
    assert done.returncode == 0
    assert "boardbot" not in done.stderr
