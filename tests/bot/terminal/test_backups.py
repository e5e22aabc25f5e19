"""`boardbot backup` and `boardbot restore`."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count

import pytest

from bot.storage.backup import back_up, restore
from bot.storage.database import Database
from bot.storage.encryption import PLAIN, key_file, key_within, unlock
from tests.support import crashes
from tests.support.process import bot_process, command, default_settings
from tests.support.shared import ROOT
from tests.support.stored import (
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
def file(tmp_path, terminal, monkeypatch):
    """The encrypted database that `terminal` uses."""
    write_killed(tmp_path / "data")
    unlock(file := tmp_path / "data/bot.db", KEY)
    monkeypatch.setenv("DATABASE_URL", str(file))
    monkeypatch.setenv("DATABASE_KEY", KEY)
    return file


@pytest.mark.parametrize("old_key", ["", "a passphrase"])
async def test_one_file_and_one_command_move_the_bot_to_a_new_machine(loopback, tmp_path, old_key):
    (old := tmp_path / "old").mkdir()
    (new := tmp_path / "new").mkdir()
    there, here = default_settings(old) | {"DATABASE_KEY": old_key}, default_settings(new)
    async with bot_process(loopback, old, **there):
        board = await (await loopback.slash("play", game="draughts")).message("Your turn")
        assert (await command(loopback, old, "backup", "copy.db", **there))[0] == 0
    shutil.copy(old / "copy.db", new)
    shutil.rmtree(old)

    status, output = await command(loopback, new, "restore", "copy.db", **here)
    assert (status, "from before" in output) == (0, False)
    async with bot_process(loopback, new, **here):
        menu = board["components"][0]["components"][0]["custom_id"]
        await (await loopback.press(board, menu, value="32-28")).message("Chosen: 32-28")
    assert files_showing("user7", new) == []


def test_a_backup_shows_neither_a_name_nor_the_key_of_the_database(file, terminal, tmp_path):
    for _ in range(2):  # the second replaces the first
        assert terminal("backup", "copy.db")[0] == 0
    assert files_showing(SECRET, tmp_path) == files_showing(KEY, tmp_path) == []
    assert (tmp_path / "copy.db").stat().st_mode & 0o077 == 0


def test_a_backup_of_the_first_release_restores(file, terminal, tmp_path):
    before, backup = rows_in(file), write_released(tmp_path / "copy.db")
    content = backup.read_bytes()
    status, output, _ = terminal("restore", backup)
    assert (status, rows_in(file)) == (0, rows_in(backup, PLAIN))
    assert backup.read_bytes() == content

    (kept,) = file.parent.glob("*before*")
    assert str(kept) in output
    assert terminal("restore", kept)[0] == 0
    assert rows_in(file) == before


def test_a_plain_database_is_not_set_aside_in_clear(tmp_path):
    before = write_killed(tmp_path / "data")
    _, kept = restore(str(tmp_path / "data/bot.db"), KEY, write_released(tmp_path / "copy.db"))
    assert (rows_in(kept), files_showing(SECRET, tmp_path)) == (before, [])


def test_a_database_with_another_key_restores_as_the_refusal_says(
    file, terminal, tmp_path, monkeypatch
):
    before = rows_in(other := write_released(tmp_path / "other.db", 10), PLAIN)
    unlock(other, "another")
    assert "for one `boardbot backup`" in terminal("restore", other)[2]
    with monkeypatch.context() as once:
        once.setenv("DATABASE_URL", str(other))
        once.setenv("DATABASE_KEY", "another")
        terminal("backup", "copy.db")
    terminal("restore", "copy.db")
    assert rows_in(file) == before


def test_a_restore_gives_a_server_that_removed_the_bot_its_30_days_again(file, terminal, tmp_path):
    backup = write_released(tmp_path / "copy.db", 19, "UPDATE servers SET removed_at = 1")
    terminal("restore", backup)
    assert rows_in(file)["servers"][1] == [(2000, None), (2001, None)]


async def test_no_restore_from_the_moment_when_the_database_is_open(loopback, tmp_path):
    database = Database(str(write_released(tmp_path / "bot.db", 19)), KEY)
    await database.open()
    status, output = await command(
        loopback, tmp_path, "restore", str(write_released(tmp_path / "a"))
    )
    await database.close()
    assert (status, "Stop the bot first" in output) == (1, True)


def test_the_cipher_and_the_key_of_a_released_backup_are_still_read(file, terminal):
    assert terminal("restore", ROOT / "tests/released/backup-19.db")[0] == 0
    assert rows_in(file)["alembic_version"][1] == [("19",)]


def test_a_backup_copied_over_the_database_still_works(file, terminal):
    """That is how the first release's manual restores one."""
    before = rows_in(file)
    terminal("backup", "copy.db")
    shutil.copy("copy.db", file)
    assert rows_in(file, unlock(file, KEY)) == before
    assert key_within(file) is None


def test_a_backup_before_the_first_start_leaves_the_database_plain(tmp_path):
    before = write_killed(tmp_path)
    back_up(str(tmp_path / "bot.db"), "", copy := tmp_path / "copy.db")
    assert rows_in(copy, key_within(copy)) == rows_in(tmp_path / "bot.db", PLAIN) == before
    assert not key_file().exists()


def test_a_backup_is_of_one_moment(file, tmp_path):
    both = "BEGIN; UPDATE adjustments SET mark = {0}; UPDATE votes SET choice = {0}; COMMIT"
    with opened(file) as bot, ThreadPoolExecutor() as threads:
        bot.executescript("PRAGMA journal_mode = WAL;" + both.format(0))
        copying = threads.submit(back_up, str(file), KEY, copy := tmp_path / "copy.db")
        for number in count():
            bot.executescript(both.format(number))
            if copying.done():
                break
    with opened(copy, key_within(copy)) as saved:
        query = "SELECT mark FROM adjustments UNION SELECT choice FROM votes"
        assert len(saved.execute(query).fetchall()) == 1


@pytest.mark.parametrize("lost", ["key", "first page"])
def test_a_database_that_does_not_open_is_kept_and_replaced(file, terminal, monkeypatch, lost):
    before = rows_in(file)
    terminal("backup", "copy.db")
    with opened(file) as bot:  # its log must not be applied to the restored file
        bot.executescript("PRAGMA journal_mode = WAL; DELETE FROM submissions")
        shutil.copy(f"{file}-wal", "log")
    shutil.copy("log", f"{file}-wal")
    if lost == "key":
        monkeypatch.delenv("DATABASE_KEY")
    else:
        file.write_bytes(b"\xff" * 4096 + file.read_bytes()[4096:])
    assert terminal("restore", "copy.db")[0] == 0
    assert rows_in(file, unlock(file, "" if lost == "key" else KEY)) == before
    assert list(file.parent.glob("*before*"))


@pytest.mark.slow
@pytest.mark.parametrize("key", [KEY, "another"])
async def test_no_restore_while_the_bot_runs(loopback, tmp_path, key):
    write_released(tmp_path / "copy.db")
    async with bot_process(loopback, tmp_path):
        status, output = await command(loopback, tmp_path, "restore", "copy.db", DATABASE_KEY=key)
        assert (status, "Stop the bot first" in output) == (1, True)
        await (await loopback.slash("settings", style="compact")).message("Saved")
    assert "compact" in str(rows_in(tmp_path / "bot.db")["preferences"])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda good: good[:-5000], "its end is cut off"),
        (lambda good: good[:8192] + b"\xff" * 4096 + good[12288:], "is damaged"),
        (lambda good: good[:8292] + bytes([good[8292] ^ 1]) + good[8293:], "is damaged"),
        (lambda good: b"\xff" * 4096 + good[4096:], "is damaged"),
        (lambda _: b"name,mark\n", "is not a backup"),
        (lambda _: b"", "is not a backup"),
    ],
)
def test_a_bad_backup_changes_nothing(file, terminal, tmp_path, change, cause):
    terminal("backup", copy := tmp_path / "copy.db")
    copy.write_bytes(change(copy.read_bytes()))
    before = file.read_bytes()
    status, _, errors = terminal("restore", copy)
    assert status
    assert cause in errors
    assert file.read_bytes() == before


def test_other_mistakes(file, terminal, tmp_path, monkeypatch):
    write_released(tmp_path / "newer.db", change="UPDATE alembic_version SET version_num = '999'")
    with closing(sqlite3.connect("other.db")) as other:
        other.execute("CREATE TABLE notes (text)")
    (tmp_path / "notes").write_text("mine")
    before = file.read_bytes()
    for words, cause in {
        ("restore", "newer.db"): "newer release",
        ("restore", "other.db"): "not a backup of boardbot",
        ("restore", "missing.db"): "no file",
        ("restore", file): "the database itself",
        ("restore",): "Give one",
        ("backup", f"{file}-wal"): "the database itself",
        ("backup", "notes"): "will not replace",
    }.items():
        status, _, errors = terminal(*words)
        assert (status, cause in errors) == (2, True), errors
    assert (file.read_bytes(), (tmp_path / "notes").read_text()) == (before, "mine")


def test_an_empty_or_damaged_database_replaces_no_backup(file, terminal, tmp_path):
    terminal("backup", copy := tmp_path / "copy.db")
    good = copy.read_bytes()
    file.write_bytes(file.read_bytes()[:-4096] + b"\xff" * 4096)
    assert "is damaged" in terminal("backup", copy)[2]
    file.write_bytes(b"")
    assert "is not a boardbot database" in terminal("backup", copy)[2]
    assert copy.read_bytes() == good


@pytest.mark.parametrize(
    ("fault", "step"),
    [
        pytest.param(crashes.killed_at_line, 1, marks=pytest.mark.slow),
        (crashes.disk_full_at, 30_001),
    ],
)
def test_a_restore_that_is_cut_short_leaves_one_database_or_the_other(tmp_path, fault, step):
    before, file = write_killed(tmp_path / "before"), tmp_path / "data/bot.db"
    after = rows_in(backup := write_released(tmp_path / "copy.db", 10), PLAIN)
    for tries in count():
        shutil.copytree(tmp_path / "before", file.parent)
        status = crashes.run_apart(fault, tries * step, restore, str(file), KEY, backup)
        assert rows_in(file, unlock(file, KEY)) in ([before, after] if status else [after])
        shutil.rmtree(file.parent)
        if not status:
            break
    assert tries > 5
