"""The upgrade to assignments with rules changes no mark, and earlier work counts under a rule."""

import csv
import io
import zipfile

from tests.support.in_process import bot_in_process
from tests.support.stored import write_released

TEACHER = (1, {"may_manage": True})


async def test_marks_stay_and_earlier_work_has_used_its_attempts(loopback, tmp_path, clock):
    file = write_released(tmp_path / "old.db", 21, "DELETE FROM claims;")
    async with bot_in_process(loopback, str(file), clock):
        exported = await (await loopback.slash("class export", *TEACHER)).message("marks and")
        sheet = io.StringIO(exported["files"]["marks.csv"].decode("utf-8-sig"))
        rows = [row for row in csv.DictReader(sheet) if row["challenge"] == "square"]
        assert sorted(row["mark"] for row in rows) == ["100", "100", "50"]
        assert list(rows[0])[-1] == "comment"
        assigned = await loopback.slash("class assign", *TEACHER, name="mine", attempts=3)
        await assigned.message("The limit is 3 attempts")
        await (await loopback.slash("challenge show", name="mine")).message("2 attempts left")


async def test_a_stored_suite_is_handed_out_under_its_module(loopback, tmp_path, clock):
    moved = """UPDATE own_challenges SET source = replace(source, ':"solution"', ':"src.cup"');"""
    async with bot_in_process(loopback, str(write_released(tmp_path / "old.db", 8, moved)), clock):
        shown = await (await loopback.slash("challenge show", name="dice-cup")).message("Cup")
        pressed = await loopback.click(shown, "Download")
        content = (await pressed.message("visible tests", seconds=60))["files"]["dice-cup.zip"]
        assert "src/cup.py" in zipfile.ZipFile(io.BytesIO(content)).namelist()
