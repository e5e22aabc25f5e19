import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from bot.core.errors import RefusalError, SettingsError
from bot.core.settings import Settings
from bot.storage.encryption import PLAIN, key_file, unlock
from bot.terminal import doctor
from tests.support.loopback import TOKEN
from tests.support.process import command
from tests.support.records import needs_engine
from tests.support.shared import ROOT
from tests.support.stored import rows_in, write_killed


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


async def test_doctor_shows_both_paths_and_converts_nothing(tmp_path, home):
    settings = Settings(database_url=str(file := tmp_path / "bot.db"))
    before = write_killed(tmp_path)
    paths = f"It is in {file}. Its key is in {key_file()}."
    assert await doctor._database(settings) == f"{paths} The bot will encrypt it at the next start."
    assert rows_in(file, PLAIN) == before
    key = unlock(file, "")
    assert await doctor._database(settings) == paths
    assert "key is in DATABASE_KEY." in await doctor._database(replace(settings, database_key=key))

    file.write_bytes(file.read_bytes()[:-4096] + b"\xff" * 4096)
    with pytest.raises(RefusalError, match="is damaged"):
        await doctor._database(settings)
    key_file().unlink()
    with pytest.raises(SettingsError, match="there is no key"):
        await doctor._database(settings)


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
