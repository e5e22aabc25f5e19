"""A join is a claim until the teacher confirms it, and only a teacher moves a link."""

import pytest
from sqlalchemy import Engine, event

from bot.features.course import links, roster
from bot.features.course.links import TRIES_PER_DAY
from bot.storage.schema import DAY
from tests.support.chat import attached, choices, labels
from tests.support.classes import confirm, delete_data, enrol, rows_of, sheet, upload_roster
from tests.support.in_process import bot_in_process
from tests.support.stored import write_released


async def ask(chat, by, typed):
    reply = await chat.slash("challenge join", by, id=typed)
    assert reply.ephemeral
    return reply.content


async def joined(chat, teacher):
    page = await chat.click(await chat.slash("class roster", teacher), "Who has joined", teacher)
    return [line for line in page.content.splitlines() if line.startswith("- ")]


async def test_a_claim_shows_nothing_opens_nothing_and_blocks_nobody(chat, teacher, own_challenge):
    assert "no roster here" in await ask(chat, chat.ann, "451")
    await upload_roster(chat, teacher)
    await own_challenge("exam")
    await chat.slash("class assign", teacher, name="exam", section="Lab B", opens="2 days")
    await chat.slash("class assign", teacher, name="exam", section="Lab A")
    sly = chat.member("sly")
    seen = [
        await ask(chat, sly, " 451 "),
        (await chat.slash("challenge status", sly)).content,
        (await chat.slash("challenge list", sly)).content,
        (await chat.slash("challenge show", sly, name="exam")).content,
        str(await attached(await chat.click(await chat.slash("privacy", sly), "Export", sly))),
    ]
    assert "has not confirmed" in seen[1]
    for private in ("Arden", "ann@", "Lab A", "secret question"):
        assert private not in " ".join(seen)

    assert await ask(chat, chat.ann, "451") == seen[0]
    await ask(chat, chat.bob, "Bob@Example.org")
    page = await confirm(chat, teacher)
    assert page.content.splitlines()[:5] == [
        "I confirmed 1 student.",
        "**1 of 3 students have joined.**",
        "Please confirm 2 requests to join:",
        "- ⚠ sly asks to join as **Arden, Ann**",
        "- ⚠ ann asks to join as **Arden, Ann**",
    ]
    assert "Confirm" not in labels(page)
    await chat.choose(page, "ann", teacher)
    assert await joined(chat, teacher) == [
        "- Arden, Ann is ann on Discord",
        "- Bröst, Bob is bob on Discord",
    ]
    assert "secret question" in (await chat.slash("challenge show", name="exam")).content
    assert "joined already, as **Arden, Ann**" in await ask(chat, chat.ann, "452")
    assert "Use `/challenge join`" in (await chat.slash("challenge status", sly)).content


async def test_confirm_takes_only_what_the_teacher_was_shown(chat, teacher):
    await upload_roster(chat, teacher)
    await ask(chat, chat.ann, "451")
    await ask(chat, chat.bob, "452")
    page = await chat.slash("class roster", teacher)
    await ask(chat, chat.bob, "453")
    await chat.restart()
    await chat.click(page, "Confirm", teacher)
    assert await joined(chat, teacher) == ["- Arden, Ann is ann on Discord"]
    assert "- bob asks to join as **Cole, Cy**" in page.content
    await chat.choose(page, "bob", teacher, menu=1)
    assert "Please confirm" not in (await chat.slash("class roster", teacher)).content


async def test_a_large_class_is_confirmed_at_once(chat, teacher, monkeypatch):
    monkeypatch.setattr(links, "_AT_ONCE", 5)
    await upload_roster(chat, teacher, "id\n" + "\n".join(map(str, range(1, 13))))
    for number in range(1, 13):
        await ask(chat, chat.member(f"pupil{number}"), str(number))
    page = await chat.slash("class roster", teacher)
    assert ("Next" in labels(page), len(choices(page))) == (True, 10)
    await chat.click(page, "Confirm", teacher)
    assert "I confirmed 12 students.\n**12 of 12" in page.content


@pytest.fixture
def write_steps(services):
    """Grows by one for each step that SQLite takes inside a write transaction."""
    if not services.database.file:
        pytest.skip("only SQLite counts its steps")
    steps = []

    def count(_, cursor, *__):
        driver = cursor.connection
        driver.set_progress_handler((lambda: steps.append(1)) if driver.in_transaction else None, 1)

    event.listen(Engine, "before_cursor_execute", count)
    yield steps
    event.remove(Engine, "before_cursor_execute", count)


async def test_joining_holds_up_other_writes_no_longer_on_a_large_roster(
    chat, teacher, write_steps
):
    steps = []
    for size, member in ((20, chat.ann), (2000, chat.bob)):
        rows = (f"{number},s{number}@example.org" for number in range(1, size + 1))
        await upload_roster(chat, teacher, "\n".join(["id,email", *rows]))
        write_steps.clear()
        assert "not on your teacher's list" in await ask(chat, member, "nobody@example.org")
        await ask(chat, member, f"S{size}@example.org")
        assert "I confirmed 1 student" in (await confirm(chat, teacher)).content
        steps.append(len(write_steps))
    assert 0 < steps[1] < 1.2 * steps[0]


async def test_others_can_write_while_a_file_is_matched(chat, teacher, services, monkeypatch):
    """Here the other write is a second upload, so the first has to be matched again."""
    plan_update = roster.plan_update

    async def overtaken(database, guild_id, *arguments):
        monkeypatch.setattr(roster, "plan_update", plan_update)
        planned = await plan_update(database, guild_id, *arguments)
        async with database.begin() as connection:
            assert await roster.save_update(connection, planned)
        return planned

    monkeypatch.setattr(roster, "plan_update", overtaken)
    assert "0 new, 0 changed" in (await upload_roster(chat, teacher)).content
    assert len(await roster.rows(services.database, chat.guild.id)) == 3


async def test_a_new_file_changes_what_a_student_joins_with(chat, teacher):
    await upload_roster(chat, teacher, "name,id,email\nAnn,1,old@example.org")
    await upload_roster(chat, teacher, "name,id,email\nAnn,1,new@example.org")
    for typed in ("old@example.org", "#"):
        assert "not on your teacher's list" in await ask(chat, chat.ann, typed)
    assert "asked to join" in await ask(chat, chat.ann, "new@example.org")


async def test_a_namesake_is_told_apart_by_their_handle(chat, teacher):
    await upload_roster(chat, teacher)
    await ask(chat, chat.ann, "451")
    await ask(chat, chat.guild.add_member(chat.env.create_user("sly"), nick="ann"), "451")
    assert choices(await chat.slash("class roster", teacher)) == ["ann", "ann (@sly)"]


async def test_the_real_student_can_still_claim_a_row_that_was_given_away(chat, teacher, graded):
    await upload_roster(chat, teacher)
    await ask(chat, chat.bob, "451")
    await confirm(chat, teacher)
    await graded(chat.bob, "die")
    await ask(chat, chat.ann, "451")
    page = await chat.slash("class roster", teacher)
    assert "- ⚠ ann asks to join as **Arden, Ann** (now linked to bob)" in page.content
    await chat.choose(page, "ann", teacher)
    assert "**Arden, Ann** has marks for **die**" in page.content
    assert await joined(chat, teacher) == ["- Arden, Ann is bob on Discord"]
    await chat.click(page, "Link anyway", teacher)
    assert await joined(chat, teacher) == ["- Arden, Ann is ann on Discord"]


@pytest.mark.parametrize(
    ("button", "name"), [("Confirm and export", "Arden, Ann"), ("Export without them", "")]
)
async def test_an_export_first_asks_about_those_who_wait(chat, teacher, graded, button, name):
    await upload_roster(chat, teacher)
    await ask(chat, chat.ann, "451")
    await graded(chat.ann, "die")
    assert "Confirm 1 student…" in labels(await chat.slash("class progress", teacher))
    for wanted in ("canvas", "moodle", "attempts"):
        question = await chat.slash("class export", teacher, format=wanted, name="Die")
        assert "- ann asks to join as **Arden, Ann**" in question.content
        assert not question.attachments
    rows = await rows_of(await chat.click(question, button, teacher))
    assert [row["name"] for row in rows] == [name]


async def test_tries_are_limited_past_a_restart_and_a_deletion(chat, teacher, clock):
    await upload_roster(chat, teacher)
    assert "not on your teacher's list" in await ask(chat, chat.ann, "12"), (
        "Canvas's own ID is easy to guess"
    )
    for _ in range(TRIES_PER_DAY - 1):
        assert "asked to join" in await ask(chat, chat.ann, "452")
    await chat.restart()
    await delete_data(chat, chat.ann)
    assert "used your 5 attempts" in await ask(chat, chat.ann, "451")
    clock.seconds += DAY
    assert "asked to join" in await ask(chat, chat.ann, "451")


async def test_a_teacher_mends_a_link(chat, teacher, graded):
    await enrol(chat, teacher)
    page = await chat.slash("class student", teacher, member=chat.ann)
    assert "Nobody on the roster" in (await chat.fill(page, "Link…", teacher, student="x")).content
    await chat.fill(page, "Link…", teacher, student="bob bröst")
    assert "removed the earlier link to bob" in page.content
    await graded(chat.ann, "die")
    await chat.click(page, "Unlink", teacher)
    assert "**Bröst, Bob** has marks for **die**" in page.content
    assert [row["name"] for row in await sheet(chat, teacher)] == ["Bröst, Bob"]
    await chat.click(page, "Unlink anyway", teacher)
    assert await joined(chat, teacher) == []


async def test_a_roster_from_the_first_release_can_be_joined(tmp_path, loopback, clock):
    write_released(tmp_path / "old.db", 16)
    async with bot_in_process(loopback, f"sqlite:///{tmp_path / 'old.db'}", clock):
        for typed in ("451", "Bob@Example.org"):
            await (await loopback.slash("challenge join", 99, id=typed)).message("asked to join")
