"""A second file must never give one student's row, link or marks to another."""

import pytest

from tests.support.chat import labels
from tests.support.classes import CANVAS, join, sheet, upload_roster


async def joined(chat, teacher):
    page = await chat.click(await chat.slash("class roster", teacher), "Who has joined", teacher)
    return page.content.splitlines()[1:-1]


async def test_swapped_numbers_are_mended_and_the_link_stays(chat, teacher):
    rows = "name,id,email\nAnn Lee,{},ann@example.org\nBob Lee,{},bob@example.org"
    await upload_roster(chat, teacher, rows.format(1, 2))
    await join(chat, teacher, chat.ann, "ann@example.org")
    assert "0 new, 2 changed" in (await upload_roster(chat, teacher, rows.format(2, 1))).content
    assert await joined(chat, teacher) == ["- Ann Lee: ann"]


async def test_with_no_email_a_swap_is_taken_only_until_somebody_joins(chat, teacher):
    rows = "name,id\nAnn Lee,{}\nBob Lee,{}"
    await upload_roster(chat, teacher, rows.format(1, 2))
    await upload_roster(chat, teacher, rows.format(2, 1))
    await join(chat, teacher, chat.ann, "2")
    assert "Line 3 gives" in (await upload_roster(chat, teacher, rows.format(1, 2))).content
    assert await joined(chat, teacher) == ["- Ann Lee: ann"]


@pytest.mark.parametrize(
    "other", ["1,Zed Young,,A", "1,Anna Wong,,B", "1,Anna Wong,wong@example.org,A"]
)
async def test_another_groups_student_does_not_take_a_row(chat, teacher, other):
    await upload_roster(chat, teacher, "id,name,email,section\n1,Anna Lee,lee@example.org,A")
    refused = await upload_roster(chat, teacher, f"id,name,email,section\n{other}")
    assert "that `Anna Lee` has on the roster" in refused.content
    await join(chat, teacher, chat.ann, "1")
    assert await joined(chat, teacher) == ["- Anna Lee: ann"]


async def test_a_new_name_is_taken_and_shown(chat, teacher):
    await upload_roster(chat, teacher, "id,name\n1,Anna Lee")
    await join(chat, teacher, chat.ann, "1")
    renamed = await upload_roster(chat, teacher, "id,name\n1,Anna Wong")
    assert "Changed: `Anna Lee` → `Anna Wong`." in renamed.content
    assert await joined(chat, teacher) == ["- Anna Wong: ann"]


async def test_one_groups_file_removes_nobody_of_the_other(chat, teacher):
    async def upload(group, *names):
        rows = (f"{name},{name}@example.org,Cards and Dice {group}" for name in names)
        return await upload_roster(chat, teacher, "\n".join(["name,email,section", *rows]))

    async def listed():
        rows = await sheet(chat, teacher, name="die", format="moodle")
        return [row["Last name"] for row in rows]

    await upload(1, "Ann", "Bob")
    second = await upload(2, "Cy", "Di")
    assert "Sections: `Cards and Dice 2`." in second.content
    assert "⚠" not in second.content
    again = await upload(1, "Ann")
    assert labels(again) == ["Remove 1 student", "Remove 2 in other sections"]
    await chat.click(again, "Remove 1 student", teacher)
    assert await listed() == ["Ann", "Cy", "Di"]
    await chat.click(await upload(1, "Ann"), "Remove 2 in other sections", teacher)
    assert await listed() == ["Ann"]


async def test_a_sections_own_name_may_hold_a_comma(chat, teacher):
    rows = 'name,id,section\nAnn,1,"Games, early"\nBob,2,"Games, early and Games, late"\n'
    await upload_roster(chat, teacher, rows + 'Cy,3,"Games, late"')
    page = await chat.slash("class progress", teacher, name="die", section="games, late")
    assert [line.split()[1] for line in page.content.splitlines()[1:]] == ["Bob", "Cy"]


async def test_canvas_files_that_need_care_are_pointed_out(chat, teacher):
    bare = await upload_roster(chat, teacher, "Student,ID\n    Points Possible,\nAnn Arden,11")
    assert "only Canvas's own IDs" in bare.content
    assert "⚠" not in (await upload_roster(chat, teacher)).content
    other_course = await upload_roster(chat, teacher, CANVAS.replace("1234", "999"))
    assert "no longer fill `Die (1234)`" in other_course.content


async def test_a_teachers_link_names_its_member(chat, teacher):
    await upload_roster(chat, teacher)
    page = await chat.slash("class student", teacher, member=chat.bob)
    await chat.fill(page, "Link…", teacher, student="452")
    assert await joined(chat, teacher) == [f"- Bröst, Bob: <@{chat.bob.id}>"]
