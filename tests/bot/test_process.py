"""The real `boardbot run` process against a loopback Discord."""

import os
import signal

import pytest

from games.backgammon.board import OPENING
from renderers import render_backgammon, render_checkerboard, render_tile
from tests.support.loopback import TOKEN, Loopback, bot_process
from tests.support.schema import check_callback

needs_signals = pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals")


@needs_signals
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_three_boards_come_back_and_it_stops_cleanly(loopback, tmp_path, stop):
    async with bot_process(loopback, tmp_path, words=()) as bot:
        backgammon = await loopback.slash("backgammon")
        tile = await loopback.slash("tile", context={"where": "group-dm"}, numbers="1 5 7 9")
        checker = await loopback.slash("checker", context={"where": "user-install"})
        assert render_backgammon(OPENING.vector) in (await backgammon.message())["content"]
        assert render_tile([1, 5, 7, 9]) in (await tile.message())["content"]
        assert render_checkerboard(8) in (await checker.message())["content"]
        assert (await tile.message())["body"]["allowed_mentions"] == {"parse": []}
        bot.process.send_signal(stop)
        assert await bot.ended() == 0
    wanted = 1 << 10 | 1 << 11 | 1 << 15 | 1 << 38
    assert f"permissions={wanted}" in bot.log
    assert loopback.identifies[0]["intents"] == 0
    assert not any(word in bot.log for word in (TOKEN, "Traceback", "ERROR", "WARNING")), bot.log


async def test_the_schema_accepts_the_replies(loopback, tmp_path):
    async with bot_process(loopback, tmp_path):
        for command, options in [("backgammon", {}), ("checker", {"size": 30}), ("help", {})]:
            exchange = await loopback.slash(command, **options)
            await exchange.message()
            check_callback(exchange.callback)


async def test_commands_are_registered_only_when_they_changed(loopback, tmp_path):
    for expected in (1, 1):
        async with bot_process(loopback, tmp_path):
            assert len(loopback.registrations) == expected
    loopback.installs = [0]
    async with bot_process(loopback, tmp_path):
        assert loopback.registrations[1][1][0]["integration_types"] == [0]
    async with bot_process(loopback, tmp_path, DISCORD_GUILD_ID="42"):
        assert loopback.registrations[2][0].endswith("/guilds/42/commands")


async def test_a_refused_token(loopback, tmp_path):
    async with bot_process(loopback, tmp_path, connects=False, DISCORD_TOKEN="wr0ng") as bot:
        assert await bot.ended() == 2
    assert "Discord refused the token" in bot.log
    assert "Traceback" not in bot.log
    assert "wr0ng" not in bot.log


async def test_no_network(tmp_path):
    async with Loopback() as closed:
        pass
    async with bot_process(closed, tmp_path, connects=False) as bot:
        assert await bot.ended() == 1
    assert "Could not reach Discord" in bot.log
    assert "Traceback" not in bot.log


@pytest.mark.parametrize(
    ("code", "status", "advice"), [(4004, 2, "Reset Token"), (4011, 1, "more shards")]
)
async def test_the_gateway_closes_for_good(loopback, tmp_path, code, status, advice):
    async with bot_process(loopback, tmp_path) as bot:
        await loopback.drop(refusal=code)
        assert await bot.ended() == status
    assert advice in bot.log
    assert len(loopback.identifies) == 1
