import os
import shutil
import subprocess
import sys

import pytest

from bot.core.errors import RefusalError, SettingsError
from bot.core.settings import Settings
from bot.storage.backup import back_up
from bot.storage.database import Database
from bot.terminal import doctor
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
    with pytest.raises(SettingsError, match="is not a boardbot database"):
        back_up(str(file), copy)
    assert copy.read_bytes() == good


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
