"""A term on the loopback Discord, from Canvas's gradebook to the files that go back into it."""

import pytest

from bot.storage.schema import DAY
from tests.support import wire
from tests.support.classes import DOUBLING, RIGHT, SQUARE
from tests.support.importers import Canvas
from tests.support.process import until

TEACHER, ANN, BOB, CY, DI, STRANGER = 1, 11, 12, 13, 14, 99
MAY_MANAGE = {"may_manage": True}
EXAM, DIE, ESSAY = "Square (78)", "Die (79)", "Essay (80)"


class Term:
    def __init__(self, loopback):
        self.loopback = loopback
        students = {
            "11": ("Arden, Ann", "00451", "ann@example.org", "Lab A"),
            "12": ("Bröst, Bob", "00452", "bob@example.org", "Lab A"),
            "13": ("Cole, Cy", "00453", "cy@example.org", "Lab A"),
            "14": ("Dunn, Di", "00454", "di@example.org", "Lab B"),
            "15": ("Eng, Ed", "00455", "ed@example.org", "Lab A"),
        }
        grades = {("11", ESSAY): 17, ("14", DIE): 4, ("15", EXAM): 9}
        self.canvas = Canvas(students, {EXAM: 10, DIE: 5, ESSAY: 20}, grades)

    async def teach(self, command, shows, **options):
        sent = await self.loopback.slash(f"class {command}", TEACHER, MAY_MANAGE, **options)
        return await sent.message(shows)

    async def press(self, message, label, shows):
        return await (await self.loopback.click(message, label, TEACHER, MAY_MANAGE)).message(shows)

    async def study(self, user, command, shows, **options):
        sent = await self.loopback.slash(f"challenge {command}", user, **options)
        return await sent.message(shows)

    async def upload_gradebook(self):
        file = self.loopback.upload("grades.csv", self.canvas.export().encode())
        await self.teach("roster", "I read 5 students", file=file)

    async def submit(self, user, name, code, shows):
        file = self.loopback.upload("mine.py", code.encode())
        await self.study(user, "submit", shows, name=name, file=file)

    async def first_day(self):
        await self.upload_gradebook()
        await self.study(STRANGER, "join", "asked to join", id="451")
        for user, number in ((ANN, "451"), (BOB, "bob@example.org"), (CY, "453")):
            await self.study(user, "join", "asked to join", id=number)
        page = await self.press(
            await self.teach("roster", "Please confirm"), "Confirm", "confirmed 2"
        )
        menu = next(control for control in wire.controls(page) if "options" in control)
        (ann,) = (each["value"] for each in menu["options"] if f"user{ANN}" in str(each))
        picked = await self.loopback.press(page, menu["custom_id"], TEACHER, ann, MAY_MANAGE)
        await picked.message("3 of 5")

        await self.teach("add", "is added", file=self.loopback.upload("exam.py", SQUARE.encode()))
        await self.submit(ANN, "square", RIGHT, "no challenge")
        post = await self.teach("assign", "Opens", name="square", opens="1 day", deadline="3 days")
        assert "Multiply" not in post["content"]
        await self.submit(ANN, "square", RIGHT, "opens <t:")
        await self.teach("assign", "## die", name="die", section="Lab A", deadline="30 days")

    async def exam_day(self):
        await until(lambda: any("Multiply" in p["content"] for p in self.loopback.account.posts))
        await self.submit(ANN, "square", DOUBLING, "2 of 4")
        await self.submit(STRANGER, "square", RIGHT, "4")
        await self.submit(BOB, "square", RIGHT, "4")
        await self.submit(DI, "square", RIGHT, "4")
        await self.study(DI, "join", "asked to join", id="454")
        await self.mark(BOB, "square", mark="2/10", comment="Copied.")
        await self.mark(ANN, "die", mark="80")
        question = await (await self.loopback.slash("privacy", BOB)).message()
        question = await (await self.loopback.click(question, "Delete", BOB)).message("teacher")
        await (await self.loopback.click(question, "Delete everything", BOB)).message("Deleted")
        await self.teach("progress", "Bröst, Bob.*deleted")

    async def mark(self, user, name, **fields):
        page = await self.teach("student", name, member=wire.User(user))
        picked = await self.loopback.press(
            page, f"class.work|{user}", TEACHER, f"0 {name}", MAY_MANAGE
        )
        form = await self.loopback.click(
            await picked.message(), "Mark or comment…", TEACHER, MAY_MANAGE
        )
        await (await self.loopback.submit(form, TEACHER, MAY_MANAGE, **fields)).message("of 100")

    async def last_day(self):
        self.canvas.grades["13", EXAM] = "EX"
        asked = await self.teach("export", "Dunn, Di", format="canvas")
        await self.press(asked, "Confirm and export", "Have you excused anybody")
        await self.upload_gradebook()
        reply = await self.teach("export", "Grades > Import", format="canvas")
        for content in reply["files"].values():
            self.canvas.take(content)


@pytest.mark.usefixtures("sandbox")
async def test_a_whole_term(loopback, running_bot, clock):
    term = Term(loopback)
    for days, step in ((0, term.first_day), (2, term.exam_day), (3, term.last_day)):
        clock.seconds += days * DAY
        async with running_bot() as bot:
            await step()
        assert "ERROR" not in bot.log
    assert term.canvas.grades == {
        ("11", EXAM): 5,  # her own work, and not the stranger's
        ("11", DIE): 4,
        ("11", ESSAY): 17,
        ("12", EXAM): 2,  # the teacher's mark outlives his data
        ("13", EXAM): "EX",
        ("14", EXAM): 10,  # from before she joined
        ("14", DIE): 4,  # another section's
        ("15", EXAM): 9,  # he never joined
    }
