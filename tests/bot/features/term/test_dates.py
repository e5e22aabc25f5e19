"""Deadlines by section, opening and closing, extensions and reminders."""

import pytest

from bot.chat.timers import FIRST_WAIT
from bot.storage.schema import DAY
from tests.support.chat import attached, labels, last
from tests.support.classes import add, enrol, join, sheet, submit, upload_roster
from tests.support.due_work import run_due_work

NOW = 1_800_000_000  # a Friday, 09:00 in Berlin
HOUR = 3600


async def assign(chat, teacher, name="die", **options):
    return await chat.slash("class assign", teacher, name=name, **options)


async def status(chat, by):
    return (await chat.slash("challenge status", by)).content


async def lateness(chat, teacher):
    return {row["student"]: row["late"] for row in await sheet(chat, teacher)}


async def test_the_zone_is_given_once_and_an_ambiguous_time_is_asked_about(chat, teacher):
    assert (
        "do not know your time zone" in (await assign(chat, teacher, deadline="tomorrow")).content
    )
    (zone,) = await teacher.autocomplete(chat.channel, "class assign", "timezone", "berl")
    posted = await assign(chat, teacher, deadline="tomorrow", timezone=zone["value"])
    assert f"<t:{NOW + 39 * HOUR - 1}:f>" in posted.content
    await chat.restart()
    asked = await assign(chat, teacher, "roll", deadline="Friday 5pm")
    assert asked.ephemeral
    assert "- **roll**" not in await status(chat, chat.ann)
    posted = await chat.click(asked, "Fri 22 Jan 2027, 17:00", teacher)
    assert not posted.ephemeral
    assert f"<t:{NOW + 7 * DAY + 8 * HOUR}:f>" in posted.content
    assert labels(asked) == []


async def test_moving_a_deadline_is_said_beforehand(chat, teacher, graded, clock):
    await assign(chat, teacher, deadline="2 hours")
    assert not (await assign(chat, teacher, deadline="1 hour")).ephemeral, "it is only mended"
    elsewhere = chat.guild.create_text_channel("group-b")
    second = last(await teacher.slash(elsewhere, "class assign", name="die", deadline="2 days"))
    assert second.ephemeral
    assert "for everybody" in second.content
    clock.seconds += 2 * HOUR
    await graded(chat.ann, "die")
    asked = await assign(chat, teacher, deadline="2 days")
    assert "1 late mark would count as on time" in asked.content
    assert await lateness(chat, teacher) == {"ann": "yes"}
    clock.seconds += HOUR
    moved = await chat.click(asked, "Move it", teacher)
    assert f"<t:{NOW + 2 * HOUR + 2 * DAY}:f>" in moved.content
    assert await lateness(chat, teacher) == {"ann": "no"}


async def test_sections_and_extensions_have_their_own_deadlines(chat, teacher, graded, clock):
    await enrol(chat, teacher)
    cy = chat.member("cy")
    await assign(chat, teacher, deadline="1 hour", section="lab a")
    await graded(chat.ann, "die", passed=2)
    clock.seconds += 2 * HOUR
    for member in (chat.ann, chat.bob, cy):
        await graded(member, "die")
    await join(chat, teacher, cy, "453")
    assert await lateness(chat, teacher) == {"ann": "yes", "bob": "no", "cy": "yes"}
    assert "**Lab B**: Due" in (await assign(chat, teacher, deadline="1d", section="Lab B")).content
    assert await lateness(chat, teacher) == {"ann": "yes", "bob": "no", "cy": "no"}
    assert (await sheet(chat, teacher))[0]["best on time"] == "2 of 8"

    async def extend(member, deadline):
        reply = await chat.slash(
            "class extend", teacher, member=member, name="die", deadline=deadline
        )
        assert reply.ephemeral
        return reply.content

    assert "no extra time" in await extend(chat.bob, f"<t:{NOW + 3 * HOUR}>")
    assert f"<t:{NOW + 2 * HOUR + 3 * DAY}:f>" in await extend(chat.bob, "2 days")
    await extend(chat.ann, "1 hour")
    assert "**die**: passed, 2 attempts" in await status(chat, chat.ann)
    asked = await chat.slash("class extend", teacher, member=chat.ann, name="die", deadline="none")
    await chat.click(asked, "Shorten it", teacher)
    assert "**die**: passed (late)" in await status(chat, chat.ann)
    assert "have not joined" in await extend(chat.member("new"), "2 days")


@pytest.mark.usefixtures("sandbox")
async def test_a_challenge_is_secret_until_it_opens_and_takes_nothing_once_closed(
    chat, teacher, clock
):
    await enrol(chat, teacher)
    await add(chat, teacher)
    stranger = chat.member("stranger")
    await assign(chat, teacher, "square", section="Lab B", opens="2 days")
    posted = await assign(chat, teacher, "square", section="Lab A", deadline="1h", closes="2h")
    assert "Multiply" not in posted.content, "Lab B reads this channel too"
    opened = await chat.click(posted, "Read it")
    assert "Multiply" in opened.content
    assert "Multiply" in (await chat.slash("challenge show", teacher, name="square")).content
    for early in (chat.bob, stranger):
        replies = [
            await chat.click(posted, "Read it", early),
            await chat.slash("challenge list", early),
            await chat.slash("challenge inputs", early, name="square"),
            await chat.slash("challenge submit", early, name="square"),
            await submit(chat, early),
        ]
        for reply in replies:
            assert "open" in reply.content
            assert "Multiply" not in reply.content
            assert not reply.attachments

    form = await chat.ann.click(opened, label="Submit")
    clock.seconds += 2 * DAY
    closed = last(await chat.ann.submit_modal(form, {"code": "x = 1\ny = 2"}))
    assert "closed" in closed.content
    assert await attached(closed) == b"x = 1\ny = 2"
    assert "`/challenge join`" in (await submit(chat, stranger)).content
    assert "Passed" in (await submit(chat, chat.bob)).content
    await chat.slash("class extend", teacher, member=chat.ann, name="square", deadline="1 hour")
    assert (await submit(chat, chat.ann)).content.endswith("4 of 4 cases passed.")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"opens": "2 days", "deadline": "1 day"}, "does not open until"),
        ({"closes": "1 day", "deadline": "2 days"}, "before its deadline"),
        ({"section": "A"}, "Leave out the option `section`"),
        ({"timezone": "CST"}, "do not know the time zone"),
    ],
)
async def test_a_wrong_assignment_changes_nothing(chat, teacher, options, cause):
    refused = await assign(chat, teacher, **options)
    assert refused.ephemeral
    assert cause in refused.content
    assert "- **die**" not in await status(chat, chat.ann)


@pytest.mark.parametrize(
    ("wrong", "option", "value"),
    [
        ({"name": "dice"}, "name", "die"),
        ({"name": "my homework"}, "name", "die"),
        ({"deadline": "soon"}, "deadline", "3 days"),
        ({"deadline": "2001-01-01 UTC"}, "deadline", "3 days"),
        ({"deadline": "Jan 20"}, "timezone", "Europe/Berlin"),
        ({"deadline": "5pm XST"}, "deadline", "Friday 5pm America/Chicago"),
        ({"timezone": "Mars"}, "timezone", "America/Chicago"),
        ({"opens": "2 days", "deadline": "1 day"}, "opens", "now"),
        ({"section": "C"}, "section", "Lab A"),
    ],
)
async def test_a_mistake_names_a_value_that_works(chat, teacher, clock, wrong, option, value):
    clock.seconds += 3 * 24 * HOUR  # on a Friday, `Friday` would get a question
    await upload_roster(chat, teacher)
    options = {"name": "die"} | wrong
    assert f"{value}`" in (await chat.slash("class assign", teacher, **options)).content
    posted = await chat.slash("class assign", teacher, **options | {option: value})
    assert posted.content.startswith("## die")


async def test_a_built_in_challenge_is_taken_back_until_it_is_due(chat, teacher, clock):
    await assign(chat, teacher, "die", deadline="1 hour")
    await assign(chat, teacher, "roll", deadline="3 hours")
    clock.seconds += 2 * HOUR
    for name in ("die", "roll"):
        await chat.slash("class remove", teacher, name=name)
    assert "- **die**" in await status(chat, chat.ann)
    assert "- **roll**" not in await status(chat, chat.ann)


async def test_one_reminder_a_day_before(chat, teacher, services, clock, posts):
    await assign(chat, teacher, "die", deadline="3 days")
    await assign(chat, teacher, "roll", deadline="20 hours")  # its post is reminder enough
    await assign(chat, teacher, "pips", deadline="5 days")
    clock.seconds += 2 * DAY - 1
    await run_due_work(services)
    assert posts == []
    clock.seconds += 1
    posts.is_down = True
    await run_due_work(services)
    posts.is_down = False
    for _ in range(3):
        clock.seconds += FIRST_WAIT
        await run_due_work(services)
        await assign(chat, teacher, "die")
    clock.seconds += 4 * DAY  # the bot was down until after the last deadline
    await run_due_work(services)
    ((channel_id, reminder),) = posts
    assert channel_id == chat.channel.id
    assert reminder.text.startswith(f"Reminder: **die** is due <t:{NOW + 3 * DAY}:f>")
