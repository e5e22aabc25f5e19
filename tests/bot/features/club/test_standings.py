import csv
import io
import json

import pytest

from bot.features.club import standings
from bot.features.club.periods import read_period
from bot.storage.database import Database
from bot.storage.schema import DAY
from games.errors import InputError
from tests.support.chat import attached, fenced, fits_a_phone
from tests.support.due_work import run_due_work
from tests.support.seats import challenge, from_more, move, resign_by_menu, short_game
from tests.support.stored import KEY, opened, write_released


async def score(chat, services, month, month_before, scores):
    day = standings.ScoredDay(
        chat.guild.id, month, month_before, [standings.Score(*s) for s in scores]
    )
    async with services.database.begin() as connection:
        await standings.record_day(services.database, connection, day, services.now())


async def table(chat, **options):
    return [
        line.split() for line in fenced(await chat.slash("standings", **options)).splitlines()[1:]
    ]


async def test_ratings_count_each_game_once_and_keep_their_months(chat, clock):
    message = await challenge(chat, "checkers", style="compact")
    for written in ("11-15", "23-19"):
        await move(chat, message, written)
    questions = [await from_more(chat, message, "Resign") for _ in range(2)]
    for question in questions:
        await chat.click(question, "Resign the game")
    january = [["1", "1516", "1", "bob"], [">2", "1484", "1", "ann"]]
    assert await table(chat) == january

    clock.seconds += 50 * DAY
    assert await table(chat) == january
    drawn = await challenge(chat, "checkers", style="compact")
    await move(chat, drawn, "11-15")
    await from_more(chat, drawn, "Offer a draw")
    await chat.click(drawn, "Accept the draw")
    assert await table(chat) == [["1", "1515", "2", "bob"], [">2", "1485", "2", "ann"]]
    assert await table(chat, month="february") == await table(chat, month="2027-01") == january
    assert "no standings" in (await chat.slash("standings", month="2026-12")).content


async def test_backgammon_has_its_own_rating_and_the_bot_has_none(chat):
    against_the_bot = await chat.slash("play", game="checkers", level="easy", style="compact")
    await move(chat, against_the_bot, "11-15")
    await resign_by_menu(chat, against_the_bot, "Resign")
    await short_game(chat)
    assert "checkers" not in (await chat.slash("standings")).content
    assert [row[1] for row in await table(chat)] == ["1510", "1490"]


async def test_a_streak_runs_on_into_the_next_month_until_a_position_is_missed(chat, services):
    ann, bob = (chat.ann.id, "ann", 10), (chat.bob.id, "bob", 1)
    for month, before, scores in [
        ("2026-12", None, [ann, bob]),
        ("2026-12", "2026-12", [ann, bob]),
        ("2027-01", "2026-12", [ann]),
        ("2027-01", "2027-01", [ann, bob]),
    ]:
        await score(chat, services, month, before, scores)
    assert await table(chat) == [[">1", "20", "4", "ann"], ["2", "1", "1", "bob"]]
    december = await chat.click(await chat.slash("standings"), "December 2026")
    assert december.ephemeral
    assert [line.split()[2] for line in fenced(december).splitlines()[1:]] == ["2", "2"]


async def test_five_thousand_members_fit_a_phone_with_ones_own_place(chat, services):
    names = ["=1+1", "```@everyone", "名前" * 16, "W" * 32]
    scores = [(n + 1, names[n % 4], 300 - n // 20) for n in range(4999)]
    await score(chat, services, "2027-01", None, [*scores, (chat.ann.id, "ann", 1)])
    overview = await chat.slash("standings")
    lines = fenced(overview).splitlines()
    assert fits_a_phone(fenced(overview).replace("\u200b", ""))
    assert (len(lines), lines[-1].split()) == (14, [">5000", "1", "1", "ann"])
    assert {line.split()[0] for line in lines[1:-1]} == {"1"}, "a tie shares its place"
    assert overview.content.count("```") == 2
    more = await chat.choose(overview, "Daily", chat.bob)
    assert (more.ephemeral, ">" in more.content) == (True, False)

    file = await attached(await chat.click(overview, "Download CSV"))
    rows = list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"))))
    assert (len(rows), rows[0]["name"], rows[-1]["place"]) == (5000, "'=1+1", "5000")


async def test_privacy_exports_and_deletes_them(chat, services):
    await score(chat, services, "2027-01", None, [(chat.ann.id, "ann", 7)])
    await short_game(chat)
    summary = await chat.slash("privacy")
    data = json.loads(await attached(await chat.click(summary, "Export")))
    assert (data["daily_scores"][0]["points"], len(data["ratings"])) == (7, 1)
    await chat.click(await chat.click(summary, "Delete"), "Delete everything")
    left = (await chat.slash("standings")).content
    assert ("ann" in left, "bob" in left) == (False, True)


@pytest.mark.parametrize(
    "typed",
    ["2026-12", "2026/12", "12.2026", "Dec 2026", "december", "12", "2026\u201312", "last month"],
)
def test_months_as_people_type_them(typed):
    assert read_period(typed, "2027-01") == "2026-12"


@pytest.mark.parametrize(
    "typed", ["2027-02", "2026-13", "2028", "next year", "26-12", "2026-12-01", "ju", "²"]
)
def test_no_month_is_guessed(typed):
    with pytest.raises(InputError, match="`2027-01`"):
        read_period(typed, "2027-01")


@pytest.mark.parametrize(
    ("typed", "period"),
    [
        *(("2026", "2026"), ("last year", "2026"), ("This Year", "2027"), ("year 2027", "2027")),
        *(("all time", "all"), ("All-time", "all"), ("all", "all"), ("this month", "2027-01")),
    ],
)
def test_longer_periods_as_people_type_them(typed, period):
    assert read_period(typed, "2027-01") == period


async def test_a_year_and_all_time_add_up_and_outlive_their_months(chat, services, clock):
    ann, bob = (chat.ann.id, "ann", 10), (chat.bob.id, "bob", 7)
    await score(chat, services, "2026-11", None, [ann, bob])
    await score(chat, services, "2026-12", "2026-11", [bob])
    await score(chat, services, "2027-01", "2026-12", [ann])
    await short_game(chat)
    assert await table(chat, month="2026") == [["1", "14", "2", "bob"], [">2", "10", "0", "ann"]]
    assert "Rating" not in (await chat.slash("standings", month="last year")).content
    year = await chat.click(await chat.slash("standings"), "2027")
    assert (fenced(year).split()[-3:], "1510" in year.content) == (["10", "1", "ann"], True)
    ever = await chat.click(year, "All time")
    assert "**All time**" in (await chat.choose(ever, "Backgammon")).content
    file = await attached(await chat.click(ever, "Download CSV"))
    rows = list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"))))
    assert [(r["month"], r["points"], r["answered"]) for r in rows[:2]] == [
        ("all", "20", "2"),
        ("all", "14", "2"),
    ]

    clock.seconds += 500 * DAY
    await score(chat, services, "2028-05", "2027-01", [ann])
    clock.seconds += 500 * DAY
    await run_due_work(services)
    assert "730 days old are left out" in (await chat.slash("standings", month="2026")).content
    assert await table(chat, month="all time") == [[">1", "30", "2", "ann"]]


async def test_an_upgrade_adds_up_the_stored_months_and_announces_none(tmp_path):
    file = write_released(
        tmp_path / "old.db",
        23,
        "DELETE FROM daily_scores; INSERT INTO daily_scores (guild_id, month, user_id, user_name, "
        "points, answered, streak, best_streak, scored_at) VALUES "
        "(1, '2026-11', 7, 'old', 30, 3, 3, 3, 1), (1, '2026-12', 8, 'bob', 9, 1, 1, 1, 2), "
        "(1, '2027-01', 7, 'ann', 5, 1, 1, 1, 3), (2, '2026-10', 7, 'ann', 2, 2, 2, 2, 4);",
    )
    database = Database(str(file), KEY)
    await database.open()
    await database.close()
    with opened(file) as stored:
        totals = stored.execute(
            "SELECT guild_id, month, user_name, points, answered, streak, best_streak, scored_at "
            "FROM daily_scores WHERE month NOT LIKE '%-%' ORDER BY 1, 2, 3"
        ).fetchall()
        assert stored.execute("SELECT * FROM club_months").fetchall() == []
    assert totals == [
        (1, "2026", "bob", 9, 1, 1, 1, 2),
        (1, "2026", "old", 30, 3, 0, 3, 1),
        (1, "2027", "ann", 5, 1, 1, 1, 3),
        (1, "all", "ann", 35, 4, 1, 3, 3),
        (1, "all", "bob", 9, 1, 0, 1, 2),
        (2, "2026", "ann", 2, 2, 2, 2, 4),
        (2, "all", "ann", 2, 2, 2, 2, 4),
    ]
