"""A roster's life: uploads, progress and deletion."""

import pytest
from sqlalchemy import func, select

from bot.core.errors import RefusalError
from bot.features.course.catalogue import find
from bot.storage.schema import metadata
from bot.workers import batches
from tests.support.chat import labels, last
from tests.support.classes import (
    CANVAS,
    MOODLE,
    SQUARE,
    add,
    add_and_assign,
    correct,
    enrol,
    sheet,
    submit,
    upload_roster,
)


async def test_another_upload_keeps_links_and_marks(chat, teacher, graded):
    await enrol(chat, teacher)
    await graded(chat.ann, "die")
    moved = MOODLE.replace("00451", "451").replace(",Lab A,", ",Lab C,").partition("Cy,")[0]
    updated = await upload_roster(chat, teacher, moved + "Di,Dunn,454,,,,Lab A,-")
    assert "1 new, 2 changed" in updated.content
    assert "`Ann Arden` (no longer in `Lab A`)" in updated.content
    assert "not have 1 student from the roster: `Cole, Cy`" in updated.content
    assert "2 of 4" in (await chat.slash("class roster", teacher)).content
    await chat.click(updated, "Remove 1 student", teacher)
    _, ann = await sheet(chat, teacher, name="die", format="canvas")
    assert list(ann.values()) == ["Arden, Ann", "11", "451", "ann@example.org", "Lab C", "100%"]

    asked = await upload_roster(chat, teacher, "name,id\nEve,455\nZed,451")
    assert "Line 3: the roster has `Ann Arden` `451`" in asked.content
    assert "2 of 3" in (await chat.slash("class roster", teacher)).content


@pytest.mark.parametrize(
    ("lines", "said", "listed"),
    [
        (
            "451,Lab 1\n452,Lab B\n453,Lab 1 and Lab B",
            "`Lab A` is now `Lab 1`.",
            ["Lab 1", "Lab B"],
        ),
        (
            "451,Lab 1\n452,Lab 2\n453,Lab 1 and Lab 2",
            "`Lab B` is now `Lab 2`.",
            ["Lab 1", "Lab 2"],
        ),
        ("451,Lab 1", "`Lab A` is now `Lab 1`.", ["Lab 1", "Lab A", "Lab B"]),
    ],
)
async def test_a_renamed_section_keeps_its_dates(chat, teacher, services, lines, said, listed):
    await enrol(chat, teacher)
    await chat.slash("class assign", teacher, name="die", section="Lab A", opens="3 days")
    await chat.slash("class assign", teacher, name="die", section="Lab B", deadline="5 days")
    before = [(await chat.slash("challenge list", by)).content for by in (chat.ann, chat.bob)]
    assert said in (await upload_roster(chat, teacher, f"id,section\n{lines}")).content
    after = [(await chat.slash("challenge list", by)).content for by in (chat.ann, chat.bob)]
    assert after == before
    assert before[0] != before[1]
    assert sorted((await find(services.database, chat.guild.id, "die")).assigned) == listed


async def test_merged_sections_are_pointed_out(chat, teacher):
    await upload_roster(chat, teacher)
    await chat.slash("class assign", teacher, name="die", section="Lab A", deadline="3 days")
    merged = await upload_roster(chat, teacher, "id,section\n451,All\n452,All\n453,All")
    assert "Nobody is in `Lab A` now" in merged.content
    assert "keep their deadlines" not in merged.content


async def test_progress_pages_through_300_students_and_leaves_teachers_out(chat, teacher, graded):
    more = "".join(f"*Pupil* {n},{100 + n},9{n:03},,Lab {'AB'[n % 2]}\n" for n in range(297))
    await enrol(chat, teacher, CANVAS + more)
    await chat.slash("class assign", teacher, name="die")
    await graded(chat.ann, "die")
    await graded(teacher, "die")
    await graded(chat.member("guest"), "die", passed=2)
    page = await chat.slash("class progress", teacher)
    assert "1 of 300 passed. Students made 2 attempts." in page.content
    assert "- Not started: Bröst, Bob\n- Not joined: 298 students" in page.content
    await chat.restart()
    await chat.choose(page, "die", teacher)
    lines = page.content.splitlines()[1:-1]
    while "Next" in labels(page):
        await chat.click(page, "Next", teacher)
        assert not page.attachments
        lines += page.content.splitlines()[1:-1]
    assert len(lines) == len(set(lines)) == 301
    assert lines[0] == "- guest (not on the roster): 2 of 8 correct, 1 attempt"
    assert lines[1] == "- Bröst, Bob (Lab B): not started"
    assert lines[2] == "- \\*Pupil\\* 0 (Lab A): not joined"
    assert lines[-1] == "- Arden, Ann (Lab A): passed, 1 attempt"
    section = await chat.slash("class progress", teacher, name="die", section="lab b")
    assert "0 of 150 passed" in section.content
    assert "no section `C`" in (await chat.slash("class progress", teacher, section="C")).content
    suggested = await teacher.autocomplete(chat.channel, "class progress", "section", "lab")
    assert [choice["name"] for choice in suggested] == ["Lab A", "Lab B"]


async def test_a_class_is_its_servers_alone_and_is_deleted_whole(
    chat, teacher, graded, services, tmp_path
):
    await enrol(chat, teacher)
    await graded(chat.ann, "die")
    await chat.slash("class assign", teacher, name="die", deadline="3 days")
    await chat.slash("class extend", teacher, member=chat.ann, name="die", deadline="1 day")
    guild = chat.env.create_guild()
    channel, other = guild.create_text_channel("x"), chat.member("x", guild, manage_guild=True)
    assert "There is no roster" in last(await other.slash(channel, "class roster")).content
    await other.slash(channel, "class roster", file=("r.csv", b"name,id\nZed,9"))
    assert (
        "not on your teacher's list"
        in last(await other.slash(channel, "challenge join", id="453")).content
    )

    page = await chat.slash("class roster", teacher)
    await chat.click(page, "Delete class…", teacher)
    assert "3 students on the roster, 1 submission" in page.content
    await chat.click(page, "Delete the class", teacher)
    async with services.database.read() as connection:
        for table in (table for table in metadata.sorted_tables if "guild_id" in table.c):
            own = select(func.count()).where(table.c.guild_id == chat.guild.id)
            assert await connection.scalar(own) == 0, table.name
    assert not any(b"ann@example.org" in file.read_bytes() for file in tmp_path.iterdir())
    assert "Zed" in last(await other.slash(channel, "class roster")).content


@pytest.mark.usefixtures("sandbox")
@pytest.mark.parametrize(
    ("button", "kept"),
    [("Delete the class", {"own_challenges"}), ("Delete my challenges too", set())],
)
async def test_deleting_a_class_takes_its_tournaments_and_regrades(
    chat, teacher, graded, services, monkeypatch, button, kept
):
    async def restarting(*_):
        raise RefusalError("I am restarting.")

    await add(chat, teacher)
    await graded(chat.ann, "square")
    await graded(chat.ann, "choose-move")
    monkeypatch.setattr(services.sandbox, "regrade", restarting)
    monkeypatch.setattr(batches, "TIME_LIMIT", 0)
    await correct(chat, teacher, SQUARE.replace("[4]", "[5]"))
    await chat.slash("class arena", teacher)
    assert await filled_tables(services) >= {"regrades", "arenas", "arena_players"}
    page = await chat.slash("class roster", teacher)
    await chat.click(page, "Delete class…", teacher)
    await chat.click(page, button, teacher)
    assert await filled_tables(services) == kept


async def filled_tables(services):
    async with services.database.read() as connection:
        return {
            table.name
            for table in metadata.sorted_tables
            if await connection.scalar(select(func.count()).select_from(table))
        }


@pytest.mark.usefixtures("sandbox")
async def test_a_colleague_who_tries_a_challenge_is_no_student(chat, teacher):
    await enrol(chat, teacher)
    await add_and_assign(chat, teacher)
    await submit(chat, chat.member("colleague", manage_guild=True))
    await submit(chat, chat.ann)
    assert "1 of 3 passed" in (await chat.slash("class progress", teacher, name="square")).content
