"""Databases and buttons from released versions keep working. A new schema adds its own pair."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from tests.support import wire
from tests.support.process import bot_process
from tests.support.shared import ROOT

RELEASED = ROOT / "tests/released"


@pytest.mark.parametrize("dump", sorted(RELEASED.glob("schema-*.sql")), ids=lambda path: path.stem)
async def test_a_released_database_and_its_buttons(loopback, tmp_path, dump):
    with closing(sqlite3.connect(tmp_path / "bot.db")) as database:
        database.executescript(dump.read_text("utf-8"))
    presses = dump.with_name(dump.name.replace("schema", "presses")).with_suffix(".json")
    async with bot_process(loopback, tmp_path) as bot:
        for press in json.loads(presses.read_text("utf-8")):
            pressed = await loopback.press(
                wire.message({}), press["custom_id"], press["user"], press["value"]
            )
            await pressed.message(re.escape(press["shows"]))
        await (await loopback.slash("challenge status")).message(r"mine\*\*: passed, 1 attempt")
        await (await loopback.slash("challenge show", name="mine")).message("(?s)gives 12.*Due")
    assert "ERROR" not in bot.log
    assert all("Right: <@8>" in text for text in loopback.raw_ids), "only old votes lack a name"
    loopback.raw_ids.clear()
