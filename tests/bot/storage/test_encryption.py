"""The database is encrypted with no step by the operator, and that never costs them their data."""

import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import platformdirs
import pytest
from platformdirs.macos import MacOS
from platformdirs.unix import Unix

from bot.core.errors import RefusalError, SettingsError
from bot.core.settings import Settings, load_settings
from bot.storage import encryption
from bot.storage.database import Database, DatabaseUnavailableError
from bot.storage.encryption import PLAIN, key_file, key_within, unlock
from bot.terminal import doctor
from tests.support import crashes
from tests.support.process import bot_process, default_settings
from tests.support.stored import (
    DUMPS,
    KEY,
    SECRET,
    files_showing,
    opened,
    rows_in,
    write_killed,
    write_released,
)

pytestmark = pytest.mark.usefixtures("home")


@pytest.fixture
def file(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data/bot.db"


async def test_a_first_start_needs_no_setting_and_shows_no_name(loopback, tmp_path, home):
    roster = loopback.upload("roster.csv", f"name,id\n{SECRET},451\n".encode())
    async with bot_process(loopback, tmp_path, **default_settings(home)):
        await (await loopback.slash("class roster", file=roster)).message("1 student")
        (log,) = home.rglob("boardbot.db-wal")
        assert log.stat().st_size
        assert files_showing(SECRET, tmp_path) == []
    assert files_showing(SECRET, tmp_path) == []
    key = key_file().read_text().strip()
    assert SECRET in str(rows_in(log.with_name("boardbot.db"), key))
    assert files_showing(key, tmp_path) == ["database.key"]
    assert not key_file().is_relative_to(log.parent)
    assert key_file().stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("system", [Unix, MacOS])
def test_the_key_is_outside_the_data_folder_on_each_system(system, monkeypatch):
    monkeypatch.setattr(platformdirs, "PlatformDirs", system)
    assert not key_file().is_relative_to(platformdirs.user_data_path("boardbot"))


@pytest.mark.parametrize("schema", DUMPS)
def test_a_released_database_is_converted_whole(file, schema):
    before = rows_in(write_released(file, schema), PLAIN)
    assert rows_in(file, unlock(file, "")) == before
    assert files_showing("CREATE TABLE", file.parent) == []
    assert file.stat().st_mode & 0o077 == 0


def test_a_database_behind_a_link_is_converted_where_it_is(file, tmp_path):
    before = write_killed(file.parent)
    (link := tmp_path / "link.db").symlink_to(file)
    unlock(link, KEY)
    assert (link.is_symlink(), rows_in(file)) == (True, before)
    assert files_showing(SECRET, tmp_path) == []


@pytest.mark.parametrize(
    ("fault", "step", "outcome"),
    [
        pytest.param(crashes.killed_at_line, 1, crashes.KILLED, marks=pytest.mark.slow),
        (crashes.killed_at_byte, 20_001, crashes.KILLED),
        (crashes.disk_full_at, 20_001, crashes.FAILED),
    ],
)
def test_a_conversion_that_is_cut_short_anywhere_loses_nothing(
    file, tmp_path, fault, step, outcome
):
    before = write_killed(tmp_path / "before")
    for tries in count():
        shutil.rmtree(file.parent)
        shutil.copytree(tmp_path / "before", file.parent)
        key_file().unlink(missing_ok=True)
        status = crashes.run_apart(fault, tries * step, unlock, file, "")
        assert rows_in(file, unlock(file, "")) == before
        assert list(file.parent.glob("*.partial")) == []
        assert files_showing(SECRET, file.parent) == []
        if not status:
            break
        assert status == outcome
    assert tries > 10


async def test_a_disk_with_no_room_for_the_copy_is_an_outage_until_there_is(file, monkeypatch):
    before, database = write_killed(file.parent), Database(str(file), "")
    usage = shutil.disk_usage(file)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=file.stat().st_size))
        with pytest.raises(DatabaseUnavailableError) as raised:
            await database.open()
        with pytest.raises(RefusalError, match="MB of free disk space"):
            await doctor._database(Settings(database_url=str(file)))
    assert "MB of free disk space" in raised.value.cause
    assert rows_in(file, PLAIN) == before
    await database.open()
    await database.close()
    assert SECRET in str(rows_in(file, key_file().read_text().strip()))


async def test_a_database_that_an_older_release_still_uses_is_left_alone(file, monkeypatch):
    write_killed(file.parent)
    monkeypatch.setattr(encryption.connect, "__defaults__", (0,))  # no wait for the lock
    with opened(file, PLAIN) as older:
        older.execute("UPDATE submissions SET user_name = 'Early'")
        with pytest.raises(DatabaseUnavailableError) as raised:
            await Database(str(file), KEY).open()
        assert "locked" in raised.value.cause
        older.execute("UPDATE submissions SET user_name = 'Late'")
    assert "Late" in str(rows_in(file, unlock(file, KEY)))


def test_a_damaged_database_is_not_converted(file):
    content = write_released(file).read_bytes()
    file.write_bytes(damaged := content[:-4096] + b"\xff" * 4096)
    with pytest.raises(RefusalError, match="is damaged"):
        unlock(file, "")
    assert file.read_bytes() == damaged


def test_starts_at_the_same_moment_agree_on_one_key(file):
    before = write_killed(file.parent)
    with ThreadPoolExecutor() as threads:
        (key,) = set(threads.map(unlock, [file] * 6, [""] * 6))
    assert rows_in(file, key) == before


@pytest.mark.parametrize(
    ("stored", "given", "cause"),
    [
        (None, "", "there is no key"),
        ("", "", "there is no key"),
        ("7" * 64, "", "database.key does not open"),
        (KEY[:-1], "", "database.key does not open"),
        (KEY, "another", "DATABASE_KEY does not open"),
    ],
)
async def test_a_missing_or_wrong_key_stops_the_start(
    loopback, tmp_path, home, stored, given, cause
):
    before = write_killed(tmp_path)
    unlock(file := tmp_path / "bot.db", KEY)
    if stored is not None:
        key_file().parent.mkdir(parents=True)
        key_file().write_text(stored)
    settings = default_settings(home) | {"DATABASE_URL": str(file), "DATABASE_KEY": given}
    async with bot_process(loopback, tmp_path, connects=False, **settings) as bot:
        assert await bot.ended() == 2
    (line,) = bot.log.splitlines()
    assert cause in line
    assert f"Its key belongs in {key_file()}" in line
    assert (key_file().read_text() if key_file().exists() else None) == stored
    assert rows_in(file) == before


@pytest.mark.parametrize(
    "saved",
    [f"\ufeff{KEY.upper()}\r\n".encode(), f"{KEY}\r\n".encode("utf-16"), b"\n %b " % KEY.encode()],
)
def test_the_key_as_people_save_it(file, saved):
    before = write_killed(file.parent)
    unlock(file, KEY)
    key_file().parent.mkdir(parents=True)
    key_file().write_bytes(saved)
    assert rows_in(file, unlock(file, "")) == before


def test_a_passphrase_gives_one_key_in_every_release_and_in_either_place(file, monkeypatch):
    monkeypatch.setenv("DATABASE_KEY", text := "“Zoë’s long – key”")
    key = unlock(write_released(file), load_settings().database_key)
    assert key == "39e39e4aa46f24c1c4e0cbbe422c0bc7b1777dea810d98305c09ab63285ee0db"
    key_file().parent.mkdir(parents=True)  # so it has not been stored
    key_file().write_text(text, "utf-8")
    assert unlock(file, "") == key


@pytest.mark.parametrize("nothing", [" ", '""', "''\n"])
def test_an_empty_key_is_no_key(file, monkeypatch, nothing):
    monkeypatch.setenv("DATABASE_KEY", nothing)
    key_file().parent.mkdir(parents=True)
    key_file().write_text(nothing)
    assert unlock(write_released(file), load_settings().database_key) in key_file().read_text()
    assert files_showing("CREATE TABLE", file.parent) == []


def test_no_key_is_made_where_it_cannot_be_kept(file, home):
    before = rows_in(write_released(file), PLAIN)
    key_file().parent.parent.mkdir(parents=True, exist_ok=True)
    key_file().parent.touch()
    with pytest.raises(SettingsError, match=r"Could not write .*DATABASE_KEY"):
        unlock(file, "")
    assert rows_in(file, PLAIN) == before


@pytest.fixture
def other_device(tmp_path):
    """A folder in memory, while `tmp_path` is on the root's device."""
    if not Path("/dev/shm").is_mount() or tmp_path.stat().st_dev != Path("/").stat().st_dev:
        pytest.skip("needs a folder on the root's device, and one in memory")
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        yield Path(folder)


def test_no_key_is_made_in_memory(file, other_device, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(other_device))
    with pytest.raises(SettingsError, match="would lose its key"):
        unlock(write_released(file), "")
    assert key_within(file) == PLAIN


def test_no_key_is_made_that_would_go_with_its_container(file, other_device, monkeypatch):
    monkeypatch.setattr(encryption, "_SIGNS_OF_A_CONTAINER", (Path("/"),))
    before = rows_in(on_a_volume := write_released(other_device / "bot.db"), PLAIN)
    file.symlink_to(on_a_volume)
    for path in (on_a_volume, file):
        with pytest.raises(SettingsError, match="would lose its key"):
            unlock(path, "")
    assert rows_in(file, PLAIN) == before
    assert rows_in(file, unlock(file, KEY)) == before
    assert unlock(file.with_name("b.db"), ""), "with no volume, the data goes when the key does"


async def test_without_sqlcipher_nothing_is_stored_in_clear(file, monkeypatch):
    monkeypatch.setattr(encryption, "sqlcipher", None)
    monkeypatch.setattr("bot.storage.sqlite.sqlcipher", None)
    with pytest.raises(SettingsError, match="pip install sqlcipher3"):
        await Database(str(file), "").open()
    assert not file.exists()
