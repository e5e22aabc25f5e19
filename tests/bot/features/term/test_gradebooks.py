"""The gradebooks, judged by what an import leaves in Canvas and in Moodle."""

import io
import re
import zipfile

import pytest

from bot.storage.schema import DAY
from tests.support.chat import attached, labels
from tests.support.classes import confirm, enrol, upload_roster
from tests.support.importers import Canvas, Moodle, table

DIE, ROLL = "Die (78)", "Roll (79)"
ANN, BOB, CY = "11", "12", "13"


@pytest.fixture
def canvas():
    students = {
        ANN: ("Arden, Ann", "00451", "ann@example.org", "Lab A"),
        BOB: ("Bröst, Bob", "00452", "bob@example.org", "Lab B"),
        CY: ("Cole, Cy", "00453", "cy@example.org", "Lab A"),
    }
    return Canvas(students, {DIE: 10, ROLL: 2.5})


@pytest.fixture
def moodle():
    students = {
        "Ann": ("00451", "ann@example.org"),
        "Bob": ("00452", "bob@example.org"),
        "Cy": ("00453", "cy@example.org"),
    }
    return Moodle(students, {"die": 10, "roll": 200})


async def files_of(reply):
    return [await attached(reply, index) for index in range(len(reply.attachments))]


async def import_into(canvas, chat, teacher):
    reply = await chat.slash("class export", teacher, format="canvas")
    for content in await files_of(reply):
        canvas.take(content)
    return reply.content


async def import_as_told(moodle, reply):
    (by,) = re.findall(r"Choose \*\*(.+?)\*\* for both", reply.content)
    for content in await files_of(reply):
        moodle.take(content, by)


async def assign(chat, teacher, *names, **options):
    for name in names:
        await chat.slash("class assign", teacher, name=name, **options)


@pytest.mark.parametrize("decimal", ".,")
async def test_canvas_scales_a_mark_to_the_assignment(chat, teacher, graded, canvas, decimal):
    await enrol(chat, teacher, canvas.export(decimal=decimal))
    await assign(chat, teacher, "die", "roll", "pips")
    canvas.points[ROLL] = 20
    for name in ("die", "roll", "pips"):
        await graded(chat.ann, name, passed=3, total=4)
    said = await import_into(canvas, chat, teacher)
    assert canvas.grades == {(ANN, DIE): 7.5, (ANN, ROLL): 15, (ANN, "pips (9002)"): 75}
    assert "Import each" not in said
    assert "the name of these challenges: **pips**." in said


async def test_canvas_keeps_all_that_the_bot_has_no_mark_for(chat, teacher, graded, canvas, clock):
    canvas.grades = {(BOB, DIE): "EX", (CY, DIE): 9, (ANN, ROLL): "B+"}
    for section in ("Lab A", "Lab B"):
        await upload_roster(chat, teacher, canvas.export(section))
    await enrol(chat, teacher, "id,email\n00452,bob@example.org")
    await assign(chat, teacher, "die", deadline="1 hour")
    await assign(chat, teacher, "roll", section="Lab B")
    await assign(chat, teacher, "pips", deadline="2 days")
    await graded(chat.bob, "die")
    await graded(chat.bob, "roll")
    clock.seconds += 7200
    canvas.grades |= {(CY, ROLL): "EX", (ANN, ROLL): 2}
    before = dict(canvas.grades)
    said = await import_into(canvas, chat, teacher)
    assert canvas.grades == before | {(ANN, DIE): 0, (BOB, ROLL): 2.5}
    for text in (
        "Import each of the 2 files",
        "0 for a missed deadline: Arden, Ann.",
        "excused or not assigned: Bröst, Bob for **die**.",
        "no marks yet: **pips**.",
    ):
        assert text in said


async def test_each_upload_brings_the_excusals_up_to_date(chat, teacher, graded, canvas):
    canvas.grades = {(ANN, DIE): "EX", (ANN, ROLL): "EX"}
    await enrol(chat, teacher, canvas.export())
    await assign(chat, teacher, "die", "roll")
    for member in (chat.ann, chat.bob):
        await graded(member, "die")
        await graded(member, "roll")
    canvas.grades = {(BOB, DIE): "EX", (ANN, ROLL): "EX"}
    only_die = Canvas(canvas.students, {DIE: 10}, canvas.grades)
    await upload_roster(chat, teacher, only_die.export())
    await import_into(canvas, chat, teacher)
    assert [canvas.grades[at] for at in ((ANN, DIE), (BOB, DIE), (ANN, ROLL))] == [10, "EX", "EX"]


async def test_two_canvas_courses_get_a_file_each(chat, teacher, graded, canvas):
    other = Canvas({BOB: canvas.students.pop(BOB)}, {"Die (500)": 4})
    await upload_roster(chat, teacher, other.export())
    await enrol(chat, teacher, canvas.export())
    await assign(chat, teacher, "die")
    await graded(chat.ann, "die")
    await graded(chat.bob, "die")
    first, second = await files_of(await chat.slash("class export", teacher, format="canvas"))
    canvas.take(first)
    other.take(second)
    assert (canvas.grades, other.grades) == ({(ANN, DIE): 10}, {(BOB, "Die (500)"): 4})


async def test_two_assignments_of_one_name_are_not_guessed_at(chat, teacher, graded, canvas):
    canvas.points["DIE (80)"] = 5
    await enrol(chat, teacher, canvas.export())
    await graded(chat.ann, "die")
    reply = await chat.slash("class export", teacher, format="canvas", name="die")
    assert table(await attached(reply))[0][5:] == ["die"]
    assert "Canvas will ask you to pick" in reply.content


async def test_an_excusal_since_the_last_upload_is_asked_about(chat, teacher, canvas, clock):
    await enrol(chat, teacher, canvas.export())
    uploaded_at = int(clock.seconds)
    await assign(chat, teacher, "die", deadline="1 hour")
    canvas.grades = {(BOB, DIE): "EX"}
    clock.seconds += DAY + 1
    assert f"since your upload of <t:{uploaded_at}:f>" in await import_into(canvas, chat, teacher)
    assert canvas.grades == {(BOB, DIE): "EX"}
    await upload_roster(chat, teacher, canvas.export())
    await import_into(canvas, chat, teacher)
    assert canvas.grades == {(ANN, DIE): 0, (BOB, DIE): "EX"}


async def test_a_roster_of_ones_own_fills_canvas_after_a_question(chat, teacher, graded, canvas):
    await enrol(chat, teacher, "name,id,email\nAnn,00451,\nBob,,bob@example.org")
    await assign(chat, teacher, "pips")
    await graded(chat.ann, "pips", passed=2)
    await graded(chat.bob, "pips")
    reply = await chat.slash("class export", teacher, format="canvas")
    assert "Have you excused anybody in Canvas?" in reply.content
    assert not reply.attachments
    await chat.click(reply, "No, export", teacher)
    canvas.take(await attached(reply))
    assert canvas.grades == {(ANN, "pips (9002)"): 25, (BOB, "pips (9002)"): 100}


async def test_more_files_than_a_message_holds_come_as_a_zip(
    chat, teacher, graded, canvas, monkeypatch
):
    monkeypatch.setattr("bot.features.course.gradebook._MOST_FILES", 1)
    await enrol(chat, teacher, canvas.export())
    await assign(chat, teacher, "die", "roll")
    await graded(chat.ann, "die")
    await graded(chat.bob, "roll")
    (content,) = await files_of(await chat.slash("class export", teacher, format="canvas"))
    archive = zipfile.ZipFile(io.BytesIO(content))
    for name in archive.namelist():
        canvas.take(archive.read(name))
    assert canvas.grades == {(ANN, DIE): 10, (BOB, ROLL): 2.5}


async def test_moodles_maximums_are_asked_for_once(chat, teacher, graded, moodle):
    await enrol(chat, teacher, moodle.export())
    await assign(chat, teacher, "die", "roll")
    await graded(chat.ann, "die", passed=3, total=4)
    await graded(chat.bob, "roll", passed=3, total=4)
    moodle.grades = before = {("Cy", "die"): 9, ("Ann", "roll"): 8}
    asked = await chat.slash("class export", teacher, format="moodle")
    assert not asked.attachments
    for typed in ("die: 0", "dei: 10", "die: 1.000", "10"):
        refused = await chat.fill(asked, "Another maximum…", teacher, maximums=typed)
        assert f"I cannot read `{typed}`" in refused.content
    refused = await chat.fill(asked, "Another maximum…", teacher, maximums="die: x\n\nroll 200")
    assert "kept the other lines" in refused.content
    await chat.fill(asked, "Another maximum…", teacher, maximums="Die = 10,0")
    await import_as_told(moodle, asked)
    assert moodle.grades == before | {("Ann", "die"): 7.5, ("Bob", "roll"): 150}
    await assign(chat, teacher, "pips")
    await graded(chat.ann, "pips")
    asked = await chat.slash("class export", teacher, format="moodle")
    assert "in Moodle** for **pips**?" in asked.content
    await chat.click(asked, "100", teacher)
    again = await chat.slash("class export", teacher, format="moodle")
    assert "grade is 10 for **die**." in again.content
    await import_as_told(moodle, again)
    assert [moodle.grades["Ann", item] for item in ("die", "pips")] == [7.5, 100]


@pytest.mark.parametrize(
    ("ann", "cy", "left_out"),
    [
        (("12.345.678", ""), ("453", ""), "no ID number: Bob."),
        (("12.345.678", ""), ("", "cy@example.org"), "no Email address: Ann."),
    ],
)
async def test_every_row_for_moodle_has_the_one_key(chat, teacher, graded, ann, cy, left_out):
    moodle = Moodle({"Ann": ann, "Bob": ("", "bob@example.org"), "Cy": cy}, {})
    await upload_roster(chat, teacher, moodle.export())
    await assign(chat, teacher, "die")
    members = {"12345678": chat.ann, "bob@example.org": chat.bob, "".join(cy): chat.member("cy")}
    for typed, member in members.items():
        await chat.slash("challenge join", member, id=typed)
        await graded(member, "die", passed=6)
    await confirm(chat, teacher)
    reply = await chat.slash("class export", teacher, format="moodle")
    assert left_out in reply.content
    assert labels(reply) == ["Change a maximum…"]
    await import_as_told(moodle, reply)
    assert moodle.grades == {(name, "die"): 75 for name in moodle.students if name not in left_out}
