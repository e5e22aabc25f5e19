"""The clock starts on Friday 15 January 2027 at 08:00 UTC."""

import asyncio
import re
from datetime import UTC, datetime

import pytest

from bot.chat.posting import Channels, PostRefusedError
from bot.chat.services import Services
from bot.features.club.standings import club_zone
from bot.features.course.times import zone_of
from bot.features.kinds.backgammon_questions import from_cube
from bot.features.kinds.questions import Question
from bot.features.quiz import store as quiz_store
from bot.features.quiz.store import COUNT_SECONDS
from bot.storage.database import Database
from bot.storage.schema import DAY, new_key
from bot.workers.machine import UnavailableError
from games.backgammon.analysis import CubeAnalysis
from games.backgammon.position import Offer, Position
from tests.support.chat import controls, fenced, labels
from tests.support.clubs import BEST, BLUNDER, CLOSE, WORSE, analyses
from tests.support.due_work import run_due_work
from tests.support.records import needs_engine
from tests.support.stored import KEY, write_released

HOUR = 3600


@pytest.fixture
async def club(chat, teacher):
    await chat.slash("club queue", teacher, position=analyses(8))
    await chat.slash("club daily", teacher, time="9:00", timezone="UTC")


def headings(messages):
    """Such as `15 answer`, for each message."""
    found = (re.search(r"day (\d+) \w+\*\*\n(\*\*The answer)?", m.content) for m in messages)
    return [f"{day[1]} {'answer' if day[2] else 'question'}" for day in found]


@pytest.mark.usefixtures("club")
async def test_days_follow_one_another_and_count_in_the_standings(chat, teacher, tick):
    carl = chat.member("carl")
    assert await tick(HOUR - 1) == []
    (friday,) = await tick(1)
    assert "Reveal" not in labels(friday)
    assert await tick(60) == []
    await chat.click(friday, BLUNDER)
    for member, choice in ((chat.ann, BEST), (chat.bob, WORSE), (carl, BLUNDER)):
        await chat.click(friday, choice, member)
    assert "no standings" in (await chat.slash("standings")).content, "they would give it away"

    await chat.restart()
    answer, saturday = await tick(DAY)
    assert headings([answer, saturday]) == ["15 answer", "16 question"]
    assert fenced(answer).splitlines() == [
        "Play         Loss Votes Points",
        "8/5 6/5     0.000     1     10",
        "24/23 13/10 0.020     0     10",
        "13/9        0.065     1      7",
        "6/2         0.500     1      1",
        "Best play's equity: +0.200",
    ]
    assert answer.content.count(WORSE) == 1
    await chat.click(saturday, CLOSE)
    await chat.click(saturday, BLUNDER, carl)
    assert "Stopped" in (await chat.slash("club stop", teacher)).content
    assert headings(await tick(DAY)) == ["16 answer"]
    (winner,) = await tick(40 * DAY)
    assert "**ann** wins, with 20 points." in winner.content
    assert fenced(await chat.slash("standings", chat.bob, month="2027-01")).splitlines() == [
        " # Points Streak Name",
        " 1     20      2 ann",
        ">2      7      0 bob",
        " 3      2      2 carl",
    ]
    assert "has 6 positions" in (await chat.slash("club queue", teacher)).content


@pytest.mark.usefixtures("club")
async def test_it_is_drawn_in_the_servers_style(chat, teacher, tick):
    await chat.slash("settings", teacher, server_style="compact")
    (asked,) = await tick(HOUR)
    assert (asked.attachments, fenced(asked)[:7]) == ([], "Red (X)")


async def test_summer_time_moves_nothing_on_the_wall(chat, teacher, clock, tick):
    clock.seconds = int(datetime(2027, 3, 27, tzinfo=UTC).timestamp())
    await chat.slash("club queue", teacher, position=analyses(2))
    await chat.slash("club daily", teacher, time="9am", timezone="Berlin")
    assert len(await tick(8 * HOUR)) == 1
    assert await tick(23 * HOUR - 1) == []
    assert headings(await tick(1)) == ["27 answer", "28 question"]


@pytest.mark.usefixtures("club")
async def test_a_missed_post_is_made_up_that_day_only(tick):
    assert headings(await tick(15 * HOUR)) == ["15 question"]
    assert headings(await tick(2 * DAY + 3 * HOUR)) == ["15 answer"]
    assert headings(await tick(7 * HOUR)) == ["18 question"]


@pytest.mark.usefixtures("club")
async def test_a_new_time_neither_repeats_nor_skips_a_day(chat, teacher, tick):
    await tick(HOUR)
    await chat.slash("club daily", teacher, time="18:00")
    assert await tick(10 * HOUR) == []
    assert headings(await tick(17 * HOUR)) == ["15 answer"]
    await chat.slash("club daily", teacher, time="10:00")
    assert headings(await tick()) == ["16 question"]
    await chat.slash("club daily", teacher, time="6:00")
    assert headings(await tick(18 * HOUR)) == ["16 answer", "17 question"]


@pytest.mark.usefixtures("club")
async def test_several_processes_post_it_once(chat, services, database_address, clock):
    before = len(chat.channel.history())
    async with Services(database_address, KEY, clock) as other:
        other.channels = services.channels
        for seconds in (HOUR, 61, DAY, 61, 61):
            clock.seconds += seconds
            await asyncio.gather(run_due_work(services), run_due_work(other))
    assert headings(chat.channel.history()[before:]) == ["15 question", "15 answer", "16 question"]


@pytest.mark.parametrize("hours_down", [1, 25])
async def test_a_post_whose_receipt_was_lost_is_not_repeated(
    chat, teacher, clock, tick, hours_down
):
    async def post_and_lose(channels, channel_id, reply, nonce, reply_to):
        monkeypatch.undo()
        await channels.post(
            channel_id, reply, new_key(), reply_to
        )  # as if the nonce were forgotten
        raise ConnectionError

    clock.seconds -= 2 * 365 * DAY  # to before the time that the simulated server gives messages
    await chat.slash("club queue", teacher, position=analyses(8))
    await chat.slash("club daily", teacher, time="9:00")
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(Channels, "post", post_and_lose)
        (first,) = await tick(HOUR)
        later = await tick(hours_down * HOUR)
        assert "expired" not in (await chat.click(first, BEST)).content
        monkeypatch.setattr(Channels, "post", post_and_lose)
        later += await tick(DAY)
    later += await tick(HOUR)
    days = ["15 answer", "16 question", "16 answer", "17 question"]
    assert headings(later) == days[: 2 if hours_down == 1 else 4]
    assert (
        f"has {7 - len(later) // 2} positions" in (await chat.slash("club queue", teacher)).content
    )


@pytest.mark.usefixtures("club")
async def test_a_refused_post_is_explained_and_costs_no_position(chat, teacher, tick):
    chat.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    assert await tick(HOUR) == []
    listed = (await chat.slash("club queue", teacher)).content
    assert "View Channel" in listed
    assert "has 8 positions" in listed
    assert headings(await tick(600)) == ["15 question"]
    assert "View Channel" not in (await chat.slash("club queue", teacher)).content


async def test_the_command_checks_at_once_that_the_bot_may_post(chat, teacher, tick):
    chat.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    refusal = await chat.slash("club daily", teacher, time="9:00")
    assert refusal.ephemeral
    assert "Send Messages" in refusal.content
    assert "has no daily position" in (await chat.slash("club stop", teacher)).content
    assert "That time is in UTC" in (await chat.slash("club daily", teacher, time="9:00")).content


@pytest.mark.slow
@pytest.mark.parametrize("game", [pytest.param("backgammon", marks=needs_engine), "checkers"])
async def test_with_an_empty_queue_the_bot_finds_a_position(chat, teacher, tick, game, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _: 3)
    await chat.slash("club daily", teacher, time="9:00", game=game)
    (question,) = await tick(HOUR)
    assert ("American checkers" in question.content) == (game == "checkers")
    assert len(labels(question)) > 1


async def test_without_the_engine_the_organiser_is_told(chat, teacher, tick, monkeypatch):
    def missing():
        raise UnavailableError("The backgammon engine", "")

    monkeypatch.setattr("bot.workers.engine.check_engine_installed", missing)
    assert "Keep the queue filled" in (await chat.slash("club daily", teacher, time="9")).content
    assert await tick(HOUR) == []
    assert "engine cannot run" in (await chat.slash("club queue", teacher)).content


@pytest.mark.parametrize(
    ("loss", "points"),
    [(-0.01, 9), (0.021, 9), (0.04, 9), (0.041, 8), (0.18, 2), (0.181, 1), (2, 1)],
)
def test_points_fall_with_the_equity_lost_but_never_to_nothing(loss, points):
    question = Question("", ["a", "b"], [0], "a", losses=[0, loss])
    assert (question.points(0), question.points(1)) == (10, points)


def test_a_cube_action_costs_the_errors_of_both_sides():
    cube = CubeAnalysis(no_double=0.9, take=0.95, drop=1)
    for offer, points in ((None, [8, 10, 8, 6]), (Offer.DOUBLE, [10, 8])):
        question = from_cube(Position(offer=offer), cube)
        assert [question.points(choice) for choice in range(len(question.choices))] == points


@pytest.mark.usefixtures("club")
async def test_stopping_and_starting_loses_no_day(chat, teacher, tick):
    await tick(HOUR)
    await chat.slash("club stop", teacher)
    await tick(DAY + HOUR)
    await chat.slash("club daily", teacher, time="9:00")
    assert headings(await tick()) == ["16 question"]


@pytest.mark.usefixtures("club")
async def test_a_teachers_time_zone_moves_no_club(chat, teacher, tick):
    await chat.slash("class assign", teacher, name="roll", timezone="Asia/Tokyo")
    assert headings(await tick(HOUR)) == ["15 question"]
    assert await tick(DAY - 1) == []


@pytest.mark.parametrize("class_zone", [None, "Europe/Berlin"])
async def test_a_club_sets_no_zone_for_the_class(chat, teacher, class_zone):
    if class_zone:
        await chat.slash("class assign", teacher, name="die", timezone=class_zone)
    await chat.slash("club daily", teacher, time="5:30am UTC")
    assigned = await chat.slash("class assign", teacher, name="roll", deadline="2027-02-01 18:00")
    six_in_berlin = int(datetime(2027, 2, 1, 17, tzinfo=UTC).timestamp())
    assert (f"<t:{six_in_berlin}:" if class_zone else "your time zone") in assigned.content


async def test_a_club_and_its_standings_follow_only_their_own_zone(chat, teacher, clock):
    clock.seconds = int(datetime(2027, 1, 31, 20, tzinfo=UTC).timestamp())
    await chat.slash("class assign", teacher, name="roll", timezone="Asia/Tokyo")
    assert "That time is in UTC" in (await chat.slash("club daily", teacher, time="9")).content
    assert "for January" in (await chat.slash("standings")).content
    await chat.slash("club daily", teacher, time="9", timezone="Sydney")
    await chat.slash("club stop", teacher)
    assert "for February" in (await chat.slash("standings")).content
    await chat.slash("club daily", teacher, time="10")
    assert "(Australia/Sydney)" in (await chat.slash("club queue", teacher)).content


async def test_the_zones_of_schema_11_go_to_those_who_set_them(tmp_path):
    file = write_released(
        tmp_path / "old.db",
        change="UPDATE time_zones SET zone = 'Europe/Berlin';"  # 2000 has a class and a club
        "INSERT INTO time_zones VALUES (1, 'Asia/Tokyo'), (2, 'Asia/Seoul');"
        "INSERT INTO teachers (guild_id, user_id, seen_at) VALUES (2, 7, 0);",
    )
    database = Database(str(file), KEY)
    await database.open()
    async with database.read() as connection:
        of_clubs = [str(await club_zone(connection, guild)) for guild in (2000, 1, 2)]
    of_classes = [str(await zone_of(database, guild)) for guild in (2000, 1, 2)]
    await database.close()
    assert of_clubs == ["UTC", "Asia/Tokyo", "UTC"]
    assert of_classes == ["Europe/Berlin", "None", "Asia/Seoul"]


async def test_a_late_position_stays_open_for_some_hours(chat, teacher, tick):
    await chat.slash("club queue", teacher, position=analyses(2))
    await chat.slash("club daily", teacher, time="midnight")
    assert headings(await tick(40 * HOUR - 60)) == ["16 question"]
    assert await tick(3 * HOUR - 60) == []
    assert headings(await tick(60)) == ["16 answer", "17 question"]


@pytest.mark.usefixtures("club")
async def test_a_post_of_unknown_fate_follows_the_club_out_of_a_lost_channel(
    chat, teacher, tick, monkeypatch
):
    async def lose(*_):
        raise ConnectionError

    async def refuse(*_):
        raise PostRefusedError(50001)

    with monkeypatch.context() as patch:
        patch.setattr(Channels, "post", lose)
        await tick(HOUR)
    monkeypatch.setattr(Channels, "find", refuse)
    new = chat.guild.create_text_channel("new")
    await teacher.slash(new, "club daily", time="9:00")
    assert await tick() == []
    assert headings(new.history()[-1:]) == ["15 question"]


async def test_days_off_break_no_streak_and_are_not_missed(chat, teacher, tick, monkeypatch):
    told = []

    async def tell(_, text):
        told.append(text)

    monkeypatch.setattr("bot.chat.timers.Timer.tell", tell)
    await chat.slash("club queue", teacher, position=analyses(8))
    await chat.slash("club daily", teacher, time="8:30", days="Mon, Wed, Fri")
    await chat.slash("club daily", teacher, time="9:00")
    announced = [m.content for m in chat.channel.history() if "will be posted" in m.content][-1]
    assert "00 (UTC) on Monday, Wednesday and Friday." in announced
    assert "The answer comes with the next position" in announced
    (friday,) = await tick(HOUR)
    assert await tick(DAY) + await tick(DAY) == []
    await chat.click(friday, BEST)
    answer, monday = await tick(DAY)
    assert headings([answer, monday]) == ["15 answer", "18 question"]
    await chat.click(monday, BEST)
    assert await tick(DAY) == []
    assert (headings(await tick(DAY)), told) == (["18 answer", "20 question"], [])
    assert fenced(await chat.slash("standings")).split()[-3:] == ["20", "2", "ann"]
    assert headings(await tick(6 * DAY)) == ["20 answer"]
    assert "for 2 days, from 22 January" in told[0]
    refusal = await chat.slash("club daily", teacher, time="9:00", days="Mon, Fun")
    assert "`fun` as a day" in refusal.content


@pytest.mark.usefixtures("club")
async def test_a_rush_of_votes_is_counted_in_few_edits_that_give_nothing_away(chat, tick):
    def edits():
        return sum(r.method == "PATCH" and "/channels/" in r.path for r in chat.env.http_requests)

    (posted,) = await tick(HOUR)
    before = posted.content, labels(posted)
    assert "No votes yet." in posted.content
    for number in range(COUNT_SECONDS):
        await chat.click(posted, WORSE, chat.member(f"member{number}"))
        await tick(1)
    await chat.click(posted, BEST)
    await chat.restart()
    await tick(COUNT_SECONDS)
    await chat.click(posted, WORSE)
    await tick(COUNT_SECONDS)
    shown = current(chat, posted)
    assert (shown.content.replace("11 votes so far", "No votes yet"), labels(shown)) == before
    assert edits() == 2
    await chat.click(await chat.click(await chat.slash("privacy"), "Delete"), "Delete everything")
    await tick(COUNT_SECONDS)
    assert "10 votes so far" in current(chat, posted).content


def current(chat, message):
    return next(each for each in chat.channel.history() if each.id == message.id)


@pytest.mark.usefixtures("club")
@pytest.mark.parametrize("is_under_way", [False, True])
async def test_a_count_leaves_the_answer_in_place(chat, services, tick, monkeypatch, is_under_way):
    async def reveal():
        key = controls(posted)[0]["custom_id"].split("|")[1]
        await quiz_store.reveal(services.database, key, services.now())

    async def late_edit(*arguments):
        await reveal()
        await edit(*arguments)

    (posted,), edit = await tick(HOUR), Channels.edit
    await chat.click(posted, BEST)
    if is_under_way:
        monkeypatch.setattr(Channels, "edit", late_edit)
    else:
        await reveal()
        await chat.click(posted, BEST, chat.bob)
    await tick(COUNT_SECONDS)
    assert headings([current(chat, posted)]) == ["15 answer"]
