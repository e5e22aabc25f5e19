"""A roster's life: uploads, links, progress and deletion."""

import json

import pytest
from sqlalchemy import func, select

from bot.core import pace
from bot.core.errors import RefusalError
from bot.features.roster.links import TRIES_PER_DAY
from bot.storage.schema import DAY, metadata
from tests.support.chat import attached, labels, last
from tests.support.classes import CANVAS, MOODLE, SQUARE, add, enrol, hand_in, sheet, upload_roster


async def join(chat, by, typed):
    reply = await chat.slash("challenge join", by, id=typed)
    assert reply.ephemeral
    return reply.content


async def test_students_join_and_nobody_takes_a_linked_row(chat, teacher):
    assert "no roster here" in await join(chat, chat.ann, "451")
    uploaded = await upload_roster(chat, teacher)
    assert uploaded.ephemeral
    assert "3 students" in uploaded.content
    assert "Student number: `SIS User ID`" in uploaded.content
    assert "**Arden, Ann**, in Lab A" in await join(chat, chat.ann, " 451 ")
    assert "joined already" in await join(chat, chat.ann, "452")
    taken = await join(chat, chat.bob, "ann@example.org")
    unknown = await join(chat, chat.member("sly"), "zed@example.org")
    assert taken.replace("ann@", "zed@") == unknown
    assert "cannot link" in await join(chat, chat.bob, "12"), "Canvas's own ID is easy to guess"
    assert "Bröst" in await join(chat, chat.bob, "Bob@Example.org")
    bare = (await chat.slash("class roster", teacher)).content
    assert "2 of 3 students have joined.** Not yet:\n- Cole, Cy" in bare


async def test_tries_are_limited_past_a_restart_and_a_deletion(chat, teacher, clock):
    await upload_roster(chat, teacher)
    for number in range(TRIES_PER_DAY):
        assert "cannot link" in await join(chat, chat.ann, str(number))
    await chat.restart()
    await chat.click(await chat.click(await chat.slash("privacy"), "Delete"), "Delete everything")
    assert "used your 5 attempts" in await join(chat, chat.ann, "451")
    clock.seconds += DAY
    assert "Arden" in await join(chat, chat.ann, "451")


async def test_a_teacher_mends_a_link(chat, teacher):
    await upload_roster(chat, teacher)
    await join(chat, chat.bob, "451")
    page = await chat.slash("class student", teacher, member=chat.ann)
    assert "Nobody on the roster" in (await chat.fill(page, "Link…", teacher, student="x")).content
    await chat.fill(page, "Link…", teacher, student="ann arden")
    assert "**Arden, Ann**" in page.content
    assert "took that row from bob" in page.content
    assert "Bröst" in await join(chat, chat.bob, "452")
    await chat.click(page, "Unlink", teacher)
    assert "Arden" in await join(chat, chat.ann, "451")


async def test_another_upload_keeps_links_and_marks(chat, teacher, graded):
    await enrol(chat, teacher)
    await graded(chat.ann, "die")
    moved = MOODLE.replace("00451", "451").replace(",Lab A,", ",Lab C,").partition("Cy,")[0]
    updated = await upload_roster(chat, teacher, moved + "Di,Dunn,454,,,,Lab A,-")
    assert "1 new, 2 changed" in updated.content
    assert "`Ann Arden` (no longer in `Lab A`)" in updated.content
    assert "not in this file (1): `Cole, Cy`" in updated.content
    assert len(await sheet(chat, teacher, name="die", format="moodle")) == 4
    await chat.click(updated, "Remove 1 student", teacher)
    _, ann, *others = await sheet(chat, teacher, name="die", format="canvas")
    assert list(ann.values()) == ["Arden, Ann", "11", "451", "ann@example.org", "Lab C", "100"]
    assert len(others) == 2

    refused = await upload_roster(chat, teacher, "name,id\nEve,455\nZed,451")
    assert "Line 3 gives `Zed` the ID or email that `Ann Arden` has" in refused.content
    assert "2 of 3" in (await chat.slash("class roster", teacher)).content


async def test_a_renamed_section_is_pointed_out(chat, teacher):
    await upload_roster(chat, teacher)
    await chat.slash("class assign", teacher, name="die", section="Lab A", deadline="3 days")
    renamed = await upload_roster(chat, teacher, CANVAS.replace("Lab A", "Lab 1"))
    assert "Nobody is in `Lab A` now" in renamed.content


async def test_progress_pages_through_300_students_and_leaves_teachers_out(chat, teacher, graded):
    more = "".join(f"*Pupil* {n},{100 + n},9{n:03},,Lab {'AB'[n % 2]}\n" for n in range(297))
    await enrol(chat, teacher, CANVAS + more)
    await chat.slash("class assign", teacher, name="die")
    await graded(chat.ann, "die")
    await graded(teacher, "die")
    await graded(chat.member("guest"), "die", passed=2)
    page = await chat.slash("class progress", teacher)
    assert "1 of 301 passed, 2 attempts, 299 not started" in page.content
    await chat.restart()
    await chat.choose(page, "die", teacher)
    lines = page.content.splitlines()[1:-1]
    while "Next" in labels(page):
        await chat.click(page, "Next", teacher)
        assert not page.attachments
        lines += page.content.splitlines()[1:-1]
    assert len(lines) == len(set(lines)) == 301
    assert lines[0] == "- guest (not on the roster): 2 of 8, 1 attempt"
    assert lines[1] == "- \\*Pupil\\* 0 (Lab A): not joined"
    assert lines[-3] == "- Bröst, Bob (Lab B): not started"
    assert lines[-1] == "- Arden, Ann (Lab A): passed, 1 attempt"
    section = await chat.slash("class progress", teacher, name="die", section="lab b")
    assert "0 of 150 passed" in section.content
    assert "no section `C`" in (await chat.slash("class progress", teacher, section="C")).content
    suggested = await teacher.autocomplete(chat.channel, "class progress", "section", "lab")
    assert [choice["name"] for choice in suggested] == ["Lab A", "Lab B"]


async def test_a_students_own_row_is_exported_and_deleted(chat, teacher):
    await enrol(chat, teacher)
    summary = await chat.slash("privacy")
    data = json.loads(await attached(await chat.click(summary, "Export")))
    assert [row["name"] for row in data["roster"]] == ["Arden, Ann"]
    await chat.click(await chat.click(summary, "Delete"), "Delete everything")
    assert "1 of 2 students" in (await chat.slash("class roster", teacher)).content


async def test_a_class_is_its_servers_alone_and_is_deleted_whole(
    chat, teacher, graded, services, tmp_path
):
    await enrol(chat, teacher)
    await graded(chat.ann, "die")
    await chat.slash("class assign", teacher, name="die", deadline="3 days")
    await chat.slash("class extend", teacher, member=chat.ann, name="die", deadline="1 day")
    guild = chat.env.create_guild()
    channel, other = guild.create_text_channel("x"), chat.member("x", guild, manage_guild=True)
    assert "no roster yet" in last(await other.slash(channel, "class roster")).content
    await other.slash(channel, "class roster", file=("r.csv", b"name,id\nZed,9"))
    assert "cannot link" in last(await other.slash(channel, "challenge join", id="453")).content

    page = await chat.slash("class roster", teacher)
    await chat.click(page, "Delete class…", teacher)
    assert "3 students on the roster, 1 hand-in" in page.content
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
    monkeypatch.setattr(pace, "TIME_LIMIT", 0)
    await add(chat, teacher, SQUARE.replace("[4]", "[5]"))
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
    await add(chat, teacher)
    await hand_in(chat, chat.member("colleague", manage_guild=True))
    await hand_in(chat, chat.ann)
    assert "1 of 3 passed" in (await chat.slash("class progress", teacher, name="square")).content
