"""The real `boardbot run` process against a loopback Discord."""

import os
import signal
import ssl

import aiohttp
import pytest

from bot.app.run import explained_failures
from bot.core.errors import RefusalError
from games.backgammon.board import OPENING
from renderers import render_backgammon, render_checkerboard, render_tile
from tests.support import wire
from tests.support.account import GLOBAL
from tests.support.loopback import TOKEN, Loopback
from tests.support.process import bot_process, until
from tests.support.stored import opened, write_released

needs_signals = pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals")


@needs_signals
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_three_boards_come_back_and_it_stops_cleanly(loopback, tmp_path, stop):
    async with bot_process(loopback, tmp_path, words=(), afresh=True) as bot:
        backgammon = await loopback.slash("backgammon")
        tile = await loopback.slash("tile", context={"where": "group-dm"}, numbers="1 5 7 9")
        checker = await loopback.slash("checker", context={"where": "user-install"})
        assert render_backgammon(OPENING.vector) in (await backgammon.message())["content"]
        assert render_tile([1, 5, 7, 9]) in (await tile.message())["content"]
        assert render_checkerboard(8) in (await checker.message())["content"]
        assert (await tile.message())["body"]["allowed_mentions"] == {"parse": []}
        bot.process.send_signal(stop)
        assert await bot.ended() == 0
    wanted = 1 << 10 | 1 << 11 | 1 << 15 | 1 << 16 | 1 << 38
    assert f"permissions={wanted}" in bot.log
    assert loopback.identifies[0]["intents"] == 0
    assert not any(word in bot.log for word in (TOKEN, "Traceback", "ERROR", "WARNING")), bot.log


@pytest.mark.slow
async def test_a_migration_that_fails_loses_nothing_and_is_tried_again(loopback, tmp_path):
    file = write_released(tmp_path / "bot.db", change="CREATE TABLE timers (in_the_way);")
    async with bot_process(loopback, tmp_path) as bot:
        await (await loopback.slash("games")).message("cannot use my database")
        with opened(file) as database:
            assert database.execute("SELECT * FROM alembic_version").fetchall() == [("11",)]
            database.execute("DROP TABLE timers")
        await (await loopback.slash("challenge status")).message("passed, 1 attempt")
    assert "table timers already exists" in bot.log
    assert "Traceback" not in bot.log


async def test_a_database_from_a_newer_release_stops_the_start(loopback, tmp_path):
    write_released(tmp_path / "bot.db", change="UPDATE alembic_version SET version_num = '999';")
    async with bot_process(loopback, tmp_path, connects=False) as bot:
        assert await bot.ended() == 2
    assert "newer release" in bot.log
    assert "Traceback" not in bot.log


async def test_commands_are_registered_only_when_they_changed(loopback, running_bot):
    account = loopback.account
    account.enable_activities()
    for _ in range(2):
        async with running_bot():
            assert len(account.registrations) == 1
    assert {"launch", "backgammon"} <= set(account.offered())
    loopback.installs = [0]
    async with running_bot():
        assert account.registrations[1][1][0]["integration_types"] == [0]


async def test_each_command_shows_once_whichever_way_the_setting_changes(loopback, tmp_path):
    account = loopback.account
    for settings in ({}, {"DISCORD_GUILD_ID": wire.GUILD_ID}, {}):
        async with bot_process(loopback, tmp_path, **settings):
            assert account.offered().count("tile") == 1
            assert account.offered("elsewhere").count("tile") == (0 if settings else 1)
            await (await loopback.slash("tile", numbers="1 5 7 9")).message("```")


async def test_old_commands_that_the_start_missed_go_at_their_first_use(loopback, running_bot):
    account = loopback.account
    async with running_bot():
        account.commands[wire.GUILD_ID] = account.commands[GLOBAL]
        await (await loopback.slash("tile", numbers="1 5 7 9")).message("```")
        await until(lambda: account.offered().count("tile") == 1)


async def test_a_refused_registration_gives_discords_own_reason(loopback, tmp_path):
    async with bot_process(loopback, tmp_path, connects=False, DISCORD_GUILD_ID="42") as bot:
        assert await bot.ended() == 2
    assert "in server 42. Check DISCORD_GUILD_ID" in bot.log
    loopback.fail("commands", 400, 30034)
    async with bot_process(loopback, tmp_path, connects=False) as bot:
        assert await bot.ended() == 1
    assert "30034" in bot.log
    assert "Try again" not in bot.log


async def test_ids_as_discord_delivers_them(loopback, running_bot):
    xgid = "XGID=-a-B--E-B-a-dDB--b-bcb----:1:1:-1:63:100:4:0:0:10"
    async with running_bot():
        for text in (xgid, f"`{xgid}`"):
            typed = await loopback.slash("backgammon", position=text)
            assert ("👎" in str(typed.payload)) == (text == xgid)
            for exchange in (typed, await loopback.show_position(f"Well? {text}")):
                await exchange.message("White to play 63 .*White 4, Red 100.*White 142, Red 132")


async def test_a_refused_token(loopback, tmp_path):
    async with bot_process(loopback, tmp_path, connects=False, DISCORD_TOKEN="wr0ng") as bot:
        assert await bot.ended() == 2
    assert "Discord refused the token" in bot.log
    assert "Traceback" not in bot.log
    assert "wr0ng" not in bot.log


@pytest.mark.slow
async def test_no_network(tmp_path):
    async with Loopback() as closed:
        pass
    async with bot_process(closed, tmp_path, connects=False) as bot:
        assert await bot.ended() == 1
    assert "Could not reach Discord" in bot.log
    assert "Traceback" not in bot.log


def test_a_certificate_that_is_not_trusted_is_no_network_fault(monkeypatch):
    monkeypatch.setattr("sys.platform", "darwin")
    error = aiohttp.ClientConnectorCertificateError(None, ssl.SSLCertVerificationError())
    with pytest.raises(RefusalError, match=r"Install Certificates\.command"), explained_failures():
        raise error


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "status", "advice"), [(4004, 2, "Reset Token"), (4011, 1, "more shards")]
)
async def test_the_gateway_closes_for_good(loopback, tmp_path, code, status, advice):
    async with bot_process(loopback, tmp_path) as bot:
        await loopback.drop(refusal=code)
        assert await bot.ended() == status
    assert advice in bot.log
    assert len(loopback.identifies) == 1
