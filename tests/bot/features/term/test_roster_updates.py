"""A second file must never give one student's row, link or marks to another."""

from dataclasses import replace

import pytest

from bot.chat.respond import read_request
from bot.features.course import roster
from bot.features.course.roster_file import Listing
from tests.support.chat import choices, labels
from tests.support.classes import delete_data, enrol, join, upload_roster


async def joined(chat, teacher):
    page = await chat.click(await chat.slash("class roster", teacher), "Who has joined", teacher)
    return page.content.splitlines()[1:-1]


@pytest.fixture
def stored(chat, services):
    async def listings():
        return [row.listing for row in await roster.rows(services.database, chat.guild.id)]

    return listings


async def test_swapped_numbers_are_mended_and_the_link_stays(chat, teacher):
    rows = "name,id,email\nAnn Lee,{},ann@example.org\nBob Lee,{},bob@example.org"
    await upload_roster(chat, teacher, rows.format(1, 2))
    await join(chat, teacher, chat.ann, "ann@example.org")
    assert "0 new, 2 changed" in (await upload_roster(chat, teacher, rows.format(2, 1))).content
    assert await joined(chat, teacher) == ["- Ann Lee is ann on Discord"]


async def test_with_no_email_a_swap_is_asked_about(chat, teacher, stored):
    rows = "name,id\nAnn Lee,{}\nBob Lee,{}"
    await upload_roster(chat, teacher, rows.format(1, 2))
    await join(chat, teacher, chat.ann, "1")
    asked = await upload_roster(chat, teacher, rows.format(2, 1))
    assert "Line 2: the roster has `Ann Lee` `1`, and the file has `Ann Lee` `2`" in asked.content
    assert [each.number for each in await stored()] == ["1", "2"]
    await chat.click(asked, "All the same", teacher)
    assert [each.number for each in await stored()] == ["2", "1"]
    assert await joined(chat, teacher) == ["- Ann Lee is ann on Discord"]


@pytest.mark.parametrize(
    ("name", "email"), [("Bob Brown", "brown@example.org"), ("Robert Browne", "bob@example.org")]
)
async def test_a_corrected_row_keeps_its_link(chat, teacher, stored, name, email):
    await upload_roster(chat, teacher, "name,email\nBob Brown,bob@example.org")
    await join(chat, teacher, chat.ann, "bob@example.org")
    asked = await upload_roster(chat, teacher, f"name,email\n{name},{email}")
    await chat.restart()
    await chat.click(asked, "Same student", teacher)
    assert "0 new, 1 changed" in asked.content
    assert await stored() == [Listing(name=name, email=email)]
    assert await joined(chat, teacher) == [f"- {name} is ann on Discord"]


async def test_a_namesake_can_be_picked_from_among_the_corrections(chat, teacher, stored):
    await upload_roster(chat, teacher, "name,id\nAnn Lee,1\nBob Lee,2")
    await join(chat, teacher, chat.ann, "1")
    asked = await upload_roster(chat, teacher, "name,id\nBob Lee,8\nAnn Lee,9\nAnn Wong,1")
    await chat.choose(asked, "Ann Lee", teacher)
    assert choices(asked) == ["Bob Lee", "Ann Wong"]
    await chat.click(asked, "All the same", teacher)
    assert [each.number for each in await stored()] == ["9", "1", "8"]
    assert await joined(chat, teacher) == ["- Ann Wong is ann on Discord"]


@pytest.mark.parametrize(
    "other", ["1,Zed Young,,A", "1,Anna Wong,,B", "1,Anna Wong,wong@example.org,A"]
)
async def test_another_groups_student_does_not_take_a_row(chat, teacher, stored, other):
    await upload_roster(chat, teacher, "id,name,email,section\n1,Anna Lee,lee@example.org,A")
    asked = await upload_roster(chat, teacher, f"id,name,email,section\n{other}\n2,Cy,,A")
    await chat.click(asked, "Another student", teacher)
    assert "has the same ID or email as `Anna Lee`" in asked.content
    assert [each.name for each in await stored()] == ["Anna Lee", "Cy"]


async def test_remove_first_names_those_who_have_marks(chat, teacher, stored, graded):
    await enrol(chat, teacher)
    await graded(chat.bob, "die")
    await delete_data(chat, chat.bob)
    asked = await upload_roster(chat, teacher, "name,id\nDi,454")
    await chat.click(asked, "Remove 3 students", teacher)
    assert "2 students who joined:** Arden, Ann; Bröst, Bob." in asked.content
    await join(chat, teacher, chat.member("cy"), "453")
    await chat.click(asked, "Remove all 3", teacher)
    assert "Cole, Cy" in asked.content, "he joined after the question"
    assert len(await stored()) == 4
    await chat.click(asked, "Remove anyway", teacher)
    assert [each.name for each in await stored()] == ["Di"]


async def test_remove_can_spare_them(chat, teacher, stored):
    await enrol(chat, teacher)
    asked = await upload_roster(chat, teacher, "name,id\nDi,454")
    await chat.click(asked, "Remove 3 students", teacher)
    await chat.click(asked, "Remove only the others", teacher)
    assert [each.name for each in await stored()] == ["Arden, Ann", "Bröst, Bob", "Di"]


async def test_unknown_headings_are_picked_from_menus(chat, teacher, stored):
    text = "Kennitala;Eiginnafn;Kenninafn;Aldur;Hópur\n451;Anna;Jónsdóttir;17;A"
    asked = await upload_roster(chat, teacher, text)
    for wanted, heading in (
        ("first name", "Eiginnafn"),
        ("last name", "Kenninafn"),
        ("number", "Kennitala"),
        ("email", "None"),
        ("section", "Hópur"),
    ):
        assert wanted in asked.content.splitlines()[0]
        await chat.choose(asked, heading, teacher)
    assert "I ignored 1 column: `Aldur`." in asked.content
    names = {"name": "Anna Jónsdóttir", "first_name": "Anna", "last_name": "Jónsdóttir"}
    assert await stored() == [Listing(**names, number="451", section="A")]


async def test_an_ignored_column_can_be_taken_afterwards(chat, teacher, stored):
    taken = await upload_roster(chat, teacher, "name,id,Hópur\nAnna,451,A")
    await chat.click(taken, "Use an ignored column…", teacher)
    await chat.choose(taken, "None", teacher)
    await chat.choose(taken, "Hópur", teacher)
    assert await stored() == [Listing(name="Anna", number="451", section="A")]


async def test_a_file_that_is_not_unicode_is_spelled_as_the_teacher_says(chat, teacher, stored):
    names = {
        "cp1251": "Иван Петров",
        "gbk": "张伟",
        "shift_jis": "高橋",
        "cp949": "김민준",
        "cp1250": "Jiří Dvořák",
        "cp1254": "Işıl Doğan",
        "mac_roman": "José Müller",
        "cp1252": "Søren Bröst",
    }
    for number, (encoding, name) in enumerate(names.items()):
        content = f"name,id\n{name},{number}".encode(encoding)
        asked = await chat.slash("class roster", teacher, file=("roster.csv", content))
        assert "not saved as UTF-8" in asked.content
        assert len(await stored()) == number
        if encoding == "cp1252":
            await chat.click(asked, "Yes", teacher)
        else:
            await chat.choose(asked, name, teacher)
    assert {each.name for each in await stored()} == set(names.values())


async def test_the_teachers_language_chooses_the_first_spelling(chat, teacher, stored, monkeypatch):
    def in_russian(*arguments):
        return replace(read_request(*arguments), locale="ru")

    monkeypatch.setattr("bot.chat.respond.read_request", in_russian)
    content = "№;ФИО;Электронная почта\n1;Иван;ivan@example.org".encode("cp1251")
    asked = await chat.slash("class roster", teacher, file=("roster.csv", content))
    assert "**Is this spelled right?** `Иван`" in asked.content
    await chat.click(asked, "Yes", teacher)
    assert await stored() == [Listing(name="Иван", email="ivan@example.org")]


async def test_a_new_name_is_taken_and_shown(chat, teacher):
    await upload_roster(chat, teacher, "id,name\n1,Anna Lee")
    await join(chat, teacher, chat.ann, "1")
    renamed = await upload_roster(chat, teacher, "id,name\n1,Anna Wong")
    assert "Changed: `Anna Lee` is now `Anna Wong`." in renamed.content
    assert await joined(chat, teacher) == ["- Anna Wong is ann on Discord"]


async def test_one_groups_file_removes_nobody_of_the_other(chat, teacher, stored):
    async def upload(group, *names):
        rows = (f"{name},{name}@example.org,Cards and Dice {group}" for name in names)
        return await upload_roster(chat, teacher, "\n".join(["name,email,section", *rows]))

    async def listed():
        return [each.name for each in await stored()]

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


async def test_a_teachers_link_names_its_member(chat, teacher):
    await upload_roster(chat, teacher)
    page = await chat.slash("class student", teacher, member=chat.bob)
    await chat.fill(page, "Link…", teacher, student="452")
    chat.nameless = f"- Bröst, Bob is <@{chat.bob.id}> on Discord"
    assert await joined(chat, teacher) == [chat.nameless]


@pytest.mark.parametrize("label", ["Remove 1 student", "Remove 1 in other sections"])
async def test_an_old_remove_button_takes_nobody_whom_it_did_not_count(
    chat, teacher, stored, label
):
    head = "name,id,section\n"
    await upload_roster(chat, teacher, f"{head}Ann,1,A\nBob,2,A\nCy,3,B")
    old = await upload_roster(chat, teacher, f"{head}Ann,1,A")
    await upload_roster(chat, teacher, f"{head}Ann,1,A")
    assert "I removed nobody" in (await chat.click(old, label, teacher)).content
    assert len(await stored()) == 3


async def test_each_groups_remove_button_outlasts_another_groups_upload(chat, teacher, stored):
    head = "name,id,section\n"
    await upload_roster(chat, teacher, f"{head}Ann,1,A\nBob,2,A\nCy,3,B\nDi,4,B")
    first = await upload_roster(chat, teacher, f"{head}Ann,1,A")
    await upload_roster(chat, teacher, f"{head}Cy,3,B")
    await chat.click(first, "Remove 1 student", teacher)
    assert [each.name for each in await stored()] == ["Ann", "Cy", "Di"]
