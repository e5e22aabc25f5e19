"""`/class export`: the code, the attempts and the gradebooks."""

import io
import zipfile

import pytest

from tests.support.chat import attached
from tests.support.classes import CANVAS, add, enrol, set_mark, sheet, upload_roster


async def test_the_zip_also_holds_the_marked_attempt(chat, teacher, graded):
    await graded(chat.ann, "die", code="good")
    await graded(chat.ann, "die", passed=0, code="stub")
    await graded(chat.bob, "die", code="only")
    archive = zipfile.ZipFile(
        io.BytesIO(await attached(await chat.slash("class export", teacher), 1))
    )
    assert {name: archive.read(name) for name in archive.namelist()} == {
        f"die/ann-{chat.ann.id}-marked.py": b"good",
        f"die/ann-{chat.ann.id}.py": b"stub",
        f"die/bob-{chat.bob.id}.py": b"only",
    }


async def test_the_gradebooks(chat, teacher, graded, clock):
    await graded(chat.ann, "die", passed=1, total=3)
    plain = list((await sheet(chat, teacher))[0])
    assert (len(plain), plain[-1]) == (14, "latest failure")
    assert "needs a roster" in (await chat.slash("class export", teacher, format="canvas")).content
    await enrol(chat, teacher, CANVAS.replace("Bröst, Bob", "=Bröst, Bob"))
    assert list((await sheet(chat, teacher))[0])[:14] == plain
    await chat.slash("class assign", teacher, name="die", deadline="1 hour")
    await chat.slash("class assign", teacher, name="roll", section="Lab B")
    await chat.slash("class assign", teacher, name="pips")
    clock.seconds += 7200
    await graded(chat.bob, "die")
    await graded(chat.bob, "pips", passed=None, total=None)
    await graded(chat.bob, "tile")
    await graded(chat.member("guest"), "die")
    await set_mark(chat, teacher, chat.bob, "roll", mark="70")

    canvas = await chat.slash("class export", teacher, format="canvas", name="die")
    assert (await attached(canvas)).decode("utf-8-sig").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Die (1234)",
        "    Points Possible,,,,,100",
        '"\'=Bröst, Bob",12,00452,bob@example.org,Lab B,100%',
        '"Arden, Ann",11,00451,ann@example.org,Lab A,33.33%',
    ]
    cautions = (await chat.slash("class export", teacher, format="canvas")).content
    assert "have not joined: Cole" in cautions
    assert "without joining: guest" in cautions
    assert "ungraded work of these students is left out: =Bröst" in cautions
    assert (await sheet(chat, teacher, format="moodle", name="die"))[1] == {
        "First name": "Ann",
        "Last name": "Arden",
        "ID number": "00451",
        "Email address": "ann@example.org",
        "die": "33.33",
    }


async def test_a_mark_for_missing_work_has_its_row(chat, teacher):
    await chat.slash("class assign", teacher, name="die")
    await set_mark(chat, teacher, chat.ann, "die", mark="50", comment="Ill")
    (row,) = await sheet(chat, teacher)
    assert [row[heading] for heading in ("attempts", "mark", "comment")] == ["0", "50", "Ill"]


async def test_a_student_who_changes_section_keeps_their_marks(chat, teacher, graded):
    await enrol(chat, teacher)
    await chat.slash("class assign", teacher, name="die", section="Lab A")
    await graded(chat.ann, "die", passed=4)
    await upload_roster(chat, teacher, CANVAS.replace("org,Lab A,", "org,Lab B,"))
    moodle = await chat.slash("class export", teacher, format="moodle")
    assert "a mark for another section's challenge: Arden, Ann." in moodle.content
    assert [row["die"] for row in await sheet(chat, teacher, format="moodle")] == ["50"]


@pytest.mark.usefixtures("sandbox")
async def test_a_gradebook_warns_of_columns_that_may_surprise(chat, teacher, graded):
    await enrol(chat, teacher)
    await add(chat, teacher)
    await chat.slash("class assign", teacher, name="square")
    await chat.slash("class assign", teacher, name="die", opens="2 days")
    await graded(chat.ann, "square")
    await chat.slash("class remove", teacher, name="square")
    cautions = (await chat.slash("class export", teacher, format="moodle")).content
    assert "no marks yet: **die**." in cautions
    assert "included, because they have marks: **square**." in cautions
