"""A server's data goes 30 days after it has removed the bot, and for no other reason."""

import re
from contextlib import asynccontextmanager
from unittest.mock import AsyncMock

import pytest
from sqlalchemy import insert, select, update

from bot.features.account.removal import servers
from bot.features.quiz.store import quizzes
from bot.storage.schema import DAY, metadata
from tests.support import wire
from tests.support.due_work import run_due_work
from tests.support.in_process import bot_in_process
from tests.support.process import bot_process, until
from tests.support.records import ANALYSIS
from tests.support.reuse import open_services
from tests.support.stored import rows_in, write_released

SERVER, HOUR = int(wire.GUILD_ID), 3600
ON_SHARD_1 = 2**22
GUEST = {"where": "user-install"}
THE_PLAYERS_OWN = {"games", "seats"}


@pytest.fixture(autouse=True)
def _no_clock(monkeypatch):
    """So that nothing expires, and each check is the test's."""
    monkeypatch.setattr("bot.app.run.run_clock", AsyncMock())


@pytest.fixture
def wait(clock):
    async def wait(bot, *seconds):
        for pause in seconds:
            clock.seconds += pause
            await bot.client.removals.check()

    return wait


@pytest.fixture
def installed(running_bot, wait):
    """A bot that has seen itself in the server, which has a row in each table."""

    @asynccontextmanager
    async def start(**settings):
        async with running_bot(**settings) as bot:
            await fill(bot, SERVER)
            await wait(bot, 0)
            yield bot

    return start


def of_a_server():
    """The tables with a `guild_id`, and those that hang on them."""
    names = {"votes", "seats", "arena_players", "arena_games"}
    tables = (table for table in metadata.sorted_tables if table is not servers)
    return [table for table in tables if "guild_id" in table.c or table.name in names]


async def fill(bot, guild_id):
    async with bot.services.database.begin() as connection:
        for table in of_a_server():
            row = {column.name: column.type.python_type(guild_id) for column in table.columns}
            await connection.execute(insert(table).values(row))


async def stored(bot):
    fetch = bot.services.database.fetch
    return {table.name: sorted((await fetch(select(table))).all()) for table in of_a_server()}


async def test_all_of_its_data_goes_after_30_days_and_no_other_servers(loopback, running_bot, wait):
    loopback.account.servers = [wire.GUILD_ID, "2001"]
    async with running_bot() as bot:
        await fill(bot, 2001)
        others = await stored(bot)
        await fill(bot, SERVER)
        both = await stored(bot)
        await wait(bot, 0)
        loopback.account.servers = ["2001"]
        await wait(bot, HOUR)
    async with running_bot() as bot:
        await wait(bot, 30 * DAY - HOUR)
        assert await stored(bot) == both
        await wait(bot, HOUR)
        left = await stored(bot)
        if file := bot.services.database.file:
            assert not file.with_name(f"{file.name}-wal").stat().st_size, "it holds deleted rows"
        assert (await bot.services.database.fetch(select(servers))).all() == [(2001, None)]
    assert {name for name in left if left[name] != others[name]} == THE_PLAYERS_OWN
    assert [game.guild_id for game in left["games"]] == [0, 2001]


async def test_a_real_class_club_and_quiz_go_and_a_game_goes_on(loopback, running_bot, wait):
    manager = {"may_manage": True}
    async with running_bot() as bot:
        roster = loopback.upload("roster.csv", b"name,id\nAda Byron,451\n")
        await (await loopback.slash("class roster", file=roster)).message("1 student")
        await (await loopback.slash("club queue", 7, manager, position=ANALYSIS)).message("Added")
        await (await loopback.slash("club daily", 7, manager, time="9")).message("Done")
        draft = await (await loopback.slash("quiz", position=ANALYSIS, hours=720)).message(
            "only you"
        )
        quiz = await (await loopback.click(draft, "Post the quiz")).message("Votes")
        await (await loopback.click(quiz, "Reveal")).message("(?i)best|answer")
        asked = await loopback.slash("play", game="checkers", opponent=wire.User(8))
        board = await (
            await loopback.click(await asked.message("challenges"), "Accept", 8)
        ).message("Your turn")
        games = metadata.tables["games"]
        await bot.services.database.write(update(games).values(expires_at=2**40))

        # It was never in a list of the bot's servers, since it is gone before the first check.
        loopback.account.servers = []
        loopback.account.permissions.view_channel = False
        await wait(bot, HOUR)
        await run_due_work(bot.services)
        kept = await stored(bot)
        assert all(kept[name] for name in ("roster", "clubs", "quizzes"))
        await wait(bot, 30 * DAY)
        left = await stored(bot)
        assert {name for name in left if left[name]} == {*THE_PLAYERS_OWN, "timers"}
        assert [(timer.kind, timer.guild_id) for timer in left["timers"]] == [("game clock", 0)]

        user = int(re.search(r"Your turn, user(\d)", board["content"])[1])
        await (await loopback.click(board, "11-15", user, GUEST)).message("Chosen")


@pytest.mark.parametrize("day", [1, 29, 45])
@pytest.mark.parametrize("way", ["servers", "without_member"])
async def test_nothing_goes_if_the_bot_is_back(loopback, installed, wait, day, way):
    """On day 45 it has been down meanwhile."""
    async with installed() as bot:
        before, loopback.account.servers = await stored(bot), []
        await wait(bot, HOUR)
        setattr(loopback.account, way, [wire.GUILD_ID])
        await wait(bot, day * DAY, 31 * DAY)
        setattr(loopback.account, way, [])
        await wait(bot, HOUR, 29 * DAY)  # a second removal has 30 days of its own
        assert await stored(bot) == before


@pytest.mark.parametrize(
    ("path", "status", "code"),
    [
        ("@me/guilds", 503, 0),
        ("@me/guilds", 401, 0),
        ("@me/guilds", "reset", 0),
        ("2000/commands", 503, 0),
        ("2000/commands", 403, 0),  # from a proxy
    ],
)
async def test_an_outage_deletes_nothing(loopback, installed, wait, path, status, code):
    async with installed() as bot:
        before, loopback.account.servers = await stored(bot), []  # as a broken Discord may say
        happened = [loopback.fail(path, status, code) for _ in range(40)]
        await wait(bot, HOUR, 31 * DAY, 31 * DAY)
        assert happened[0].is_set()
        assert await stored(bot) == before


async def test_a_server_that_is_missing_from_lists_now_and_then_keeps_its_data(
    loopback, installed, wait
):
    async with installed() as bot:
        before = await stored(bot)
        for listed in ([], [wire.GUILD_ID], [], [wire.GUILD_ID]):
            loopback.account.servers = listed
            await wait(bot, 31 * DAY)
        assert await stored(bot) == before


async def test_nothing_goes_while_a_shard_has_lost_its_connection(loopback, installed, wait):
    async with installed() as bot:
        before, loopback.account.servers = await stored(bot), []
        await bot.client.on_shard_disconnect(0)
        await wait(bot, HOUR, 31 * DAY)
        assert await stored(bot) == before


async def test_a_server_with_only_user_installs_keeps_its_data(loopback, running_bot, wait):
    loopback.account.servers = []
    async with running_bot() as bot:
        await fill(bot, SERVER)
        before = await stored(bot)
        await (await loopback.slash("tile", 7, GUEST, numbers="1 5 7 9")).message("```")
        await wait(bot, 0, HOUR, 31 * DAY, 31 * DAY)
        assert await stored(bot) == before


async def test_a_process_leaves_the_servers_of_other_shards_alone(loopback, running_bot, wait):
    loopback.account.servers = [wire.GUILD_ID, str(ON_SHARD_1)]
    async with running_bot() as bot:
        await fill(bot, ON_SHARD_1)
        await wait(bot, 0)
        before = await stored(bot)
    loopback.account.servers = [wire.GUILD_ID]
    for shard in (0, 1):
        async with running_bot(shard_count=2, shard_ids=(shard,)) as bot:
            await wait(bot, HOUR, 31 * DAY)
            assert (await stored(bot) == before) == (shard == 0)


async def test_a_list_of_several_pages_is_read_whole_and_once_an_hour(loopback, running_bot, wait):
    loopback.account.servers = [str(number) for number in range(1601, 2002)]
    async with running_bot() as bot:
        loopback.requests.clear()
        await wait(bot, 0, 30, HOUR - 60, 30)
        assert len((await bot.services.database.fetch(select(servers))).all()) == 401
    assert [request.path for request in loopback.requests] == ["/users/@me/guilds"] * 6


async def test_a_removal_from_before_the_upgrade_counts(loopback, tmp_path, clock, wait):
    guest = "INSERT INTO teachers (guild_id, user_id, seen_at) VALUES (5, 7, 0)"  # by submitting
    file, loopback.account.servers = write_released(tmp_path / "old.db", 18, guest), []
    async with bot_in_process(loopback, str(file), clock) as bot:
        await wait(bot, 0, 30 * DAY - 1)
        assert rows_in(file)["roster"][1]
        await wait(bot, HOUR)
    left = rows_in(file)
    assert (left["roster"][1], left["submissions"][1], len(left["teachers"][1])) == ([], [], 1)


async def test_the_upgrade_finds_the_server_of_a_daily_position(tmp_path, clock):
    async with open_services(str(write_released(tmp_path / "old.db")), clock) as services:
        daily = select(quizzes.c.guild_id).where(quizzes.c.day.is_not(None))
        assert set((await services.database.fetch(daily)).scalars()) == {SERVER}


async def test_an_error_for_one_server_holds_up_no_other(loopback, running_bot, wait):
    loopback.account.servers = ["1999", wire.GUILD_ID, "2001"]
    async with running_bot() as bot:
        await wait(bot, 0)
        loopback.account.servers = []
        for _ in range(2):
            loopback.fail("2000/commands", 403)
        await wait(bot, HOUR, 30 * DAY)
        assert (await bot.services.database.fetch(select(servers))).all() == [(SERVER, None)]


async def test_the_real_bot_checks_by_itself(loopback, tmp_path):
    file = write_released(tmp_path / "bot.db", 19, "UPDATE servers SET removed_at = 1")
    loopback.account.servers = []
    async with bot_process(loopback, tmp_path) as bot:
        await until(lambda: "Deleted the data of server 2000" in bot.log)
    assert rows_in(file)["roster"][1] == []
