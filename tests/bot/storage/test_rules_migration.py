"""The upgrade to assignments with rules changes no mark, and earlier work counts under a rule."""

import csv
import io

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
