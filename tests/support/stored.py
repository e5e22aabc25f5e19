"""SQLite files, as a test makes them or looks into them."""

import shutil
import sqlite3
from contextlib import closing

from bot.storage.encryption import PLAIN, connect
from tests.support.shared import ROOT

KEY = "5a" * 32
"""For DATABASE_KEY, so that no test makes or reads the developer's own key."""
SECRET = "Philippa Quennell"
DUMPS = {
    dump.stem.removeprefix("schema-"): dump
    for dump in sorted((ROOT / "tests/released").glob("schema-*.sql"))
}


def opened(file, key=KEY, seconds=5):
    return closing(connect(file, key, seconds))


def write_released(file, schema=11, change=""):
    """Write a plain database as that schema's release did, and run `change` on it."""
    with closing(sqlite3.connect(file)) as database:
        database.executescript(DUMPS[str(schema)].read_text("utf-8") + change)
    return file


def rows_in(file, key=KEY):
    """Every table's rows, and with them the definitions of the tables and indexes."""
    with opened(file, key) as database:
        parts = database.execute("SELECT name, type, sql FROM sqlite_master").fetchall()
        return {
            name: (sql, kind == "table" and database.execute(f"SELECT * FROM {name}").fetchall())
            for name, kind, sql in parts
        }


def write_killed(folder):
    """Write what a killed release leaves: its last change, the name `SECRET`, is in the log."""
    (live := folder / "live").mkdir(parents=True)
    with closing(sqlite3.connect(write_released(live / "bot.db"))) as database:
        database.execute("PRAGMA journal_mode = WAL")
        database.executescript(f"UPDATE submissions SET user_name = '{SECRET}'")
        for file in live.iterdir():
            shutil.copy(file, folder)
    rows = rows_in(live / "bot.db", PLAIN)
    shutil.rmtree(live)
    assert files_showing(SECRET, folder) == ["bot.db-wal"]
    return rows


def files_showing(text, folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return sorted(file.name for file in files if text.encode() in file.read_bytes())
