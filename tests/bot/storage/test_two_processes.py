"""Two shards in two processes on one database."""

import asyncio
import re
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress

import pytest
from sqlalchemy import make_url, text

from bot.features.kinds.registry import KINDS
from bot.features.play import store
from bot.features.play.game import Game, Player
from bot.storage.database import Database
from bot.storage.schema import new_key
from tests.support import wire
from tests.support.loopback import Loopback
from tests.support.process import bot_process
from tests.support.records import ANALYSIS
from tests.support.stored import KEY


@asynccontextmanager
async def shards(folder, address):
    async with AsyncExitStack() as stack:
        gateways = [await stack.enter_async_context(Loopback()) for _ in range(2)]
        settings = {"DATABASE_URL": address, "SHARD_COUNT": "2"}
        starting = (
            stack.enter_async_context(
                bot_process(gateway, folder, SHARD_IDS=str(shard), **settings)
            )
            for shard, gateway in enumerate(gateways)
        )
        yield gateways, await asyncio.gather(*starting)


@pytest.mark.slow
async def test_one_migration_one_contested_move_and_one_reveal(tmp_path, database_address):
    async with shards(tmp_path, database_address) as ((first, second), bots):
        assert sum(bot.log.count("Migrated") for bot in bots) == 1
        assert [gateway.identifies[0]["shard"] for gateway in (first, second)] == [[0, 2], [1, 2]]
        assert [len(gateway.account.registrations) for gateway in (first, second)] == [1, 0]

        asked = await first.slash("play", game="checkers", opponent=wire.User(8), style="compact")
        board = await (await second.click(await asked.message("challenges"), "Accept", 8)).message()
        for _ in range(4):
            user = int(re.search(r"Your turn, user(\d)", board["content"])[1])
            rivals = [
                gateway.press(board, button["custom_id"], user)
                for gateway, button in zip((first, second), wire.controls(board), strict=False)
            ]
            shown = [await press.message() for press in await asyncio.gather(*rivals)]
            assert shown[0]["content"] == shown[1]["content"]
            confirms = await asyncio.gather(
                *(g.click(shown[0], "Confirm", user) for g in (first, second))
            )
            board, again = [await press.message() for press in confirms]
            assert board["content"] == again["content"]
        assert "|9|" in wire.controls(board)[0]["custom_id"], "one version for each of nine changes"

        draft = await (await first.slash("quiz", position=ANALYSIS)).message("only you")
        await (await second.click(draft, "Post the quiz")).message("your play")

    database = Database(database_address, KEY)
    async with database.begin() as connection:
        await connection.execute(text("UPDATE timers SET due_at = due_at - 90000"))
    await database.close()
    async with shards(tmp_path, database_address) as (gateways, later):
        waits = [asyncio.ensure_future(gateway.account.posted.wait()) for gateway in gateways]
        await asyncio.wait(waits, timeout=30, return_when=asyncio.FIRST_COMPLETED)
        await asyncio.wait(waits, timeout=1)  # time for a second post, which must not come
        for wait in waits:
            wait.cancel()
    posts = [post["content"] for gateway in gateways for post in gateway.account.posts]
    assert ["The answer" in post for post in posts] == [True]
    assert not any("ERROR" in bot.log for bot in (*bots, *later))


async def test_a_server_that_drops_its_connections_is_reconnected(chat, services, database_address):
    if services.database.file:
        pytest.skip("needs TEST_DATABASE_URL to name a PostgreSQL server")
    await chat.slash("play", game="checkers")
    admin = Database(database_address, KEY)
    async with admin.begin() as connection:
        others = "pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
        ended = await connection.execute(
            text(f"SELECT pg_terminate_backend(pid, 5000) FROM {others}")
        )
        assert ended.all()
    await admin.close()
    assert "your turn" in (await chat.slash("games")).content


async def test_limits_hold_against_requests_at_the_same_moment(services, monkeypatch):
    monkeypatch.setattr(store, "MAX_OPEN", 3)

    def game():
        return Game(new_key(), KINDS["checkers"], 1, "compact", None, (Player(7, "ann", 1), None))

    # This opens the connections, so that the ten can really run side by side.
    await asyncio.gather(*(store.call_off(services, game()) for _ in range(10)))
    outcomes = await asyncio.gather(
        *(store.create(services, game(), 7) for _ in range(10)), return_exceptions=True
    )
    assert outcomes.count(True) == 3
    assert sum("is the limit" in str(outcome) for outcome in outcomes) == 7


async def test_a_frozen_server_does_not_hold_up_sigterm(loopback, tmp_path, database_address):
    url = make_url(database_address)
    if not url.host:
        pytest.skip("needs TEST_DATABASE_URL to name a PostgreSQL server")
    flowing, held = asyncio.Event(), asyncio.Event()
    flowing.set()

    async def carry(reader, writer):
        with closing(writer), suppress(ConnectionError):
            while data := await reader.read(2**16):
                if not flowing.is_set():
                    held.set()
                    await flowing.wait()
                writer.write(data)

    async def relay(reader, writer):
        answers, requests = await asyncio.open_connection(url.host, url.port)
        await asyncio.gather(carry(reader, requests), carry(answers, writer))

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as server:
        relayed = url.set(host="127.0.0.1", port=server.sockets[0].getsockname()[1])
        async with bot_process(
            loopback, tmp_path, DATABASE_URL=relayed.render_as_string(False)
        ) as bot:
            await (await loopback.slash("games")).message("no open games")
            flowing.clear()
            waiting = await loopback.slash("games")
            await held.wait()
            await waiting.changed.wait()
            bot.process.terminate()
            assert await bot.ended() == 0, "within the 30 s that systemd allows"
            await waiting.message("restarting")
        flowing.set()


async def test_an_address_with_psqls_options(database_address):
    if database_address.startswith("sqlite"):
        pytest.skip("needs TEST_DATABASE_URL to name a PostgreSQL server")
    database = Database(database_address, KEY)
    async with database.begin() as connection:
        await connection.execute(text("CREATE SCHEMA club"))
    await database.close()
    database = Database(
        f"{database_address}?options=-csearch_path%3Dclub&application_name=a+b", KEY
    )
    async with database.begin() as connection:
        query = "SELECT count(*), current_setting('application_name') FROM club.games"
        assert tuple((await connection.execute(text(query))).one()) == (0, "a+b")
    await database.close()
