"""A feature is declared once, and the rest of the bot follows from that."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest
from sqlalchemy import BigInteger, Column, MetaData, Table, insert

from bot.app.client import BoardBot
from bot.app.features import FEATURES, routes_by_name
from bot.chat.feature import Feature, Handlers
from bot.chat.timers import schedule
from bot.core.controls import Control
from bot.core.replies import Button, Reply, private_reply
from bot.core.settings import Settings
from bot.core.topics import Topic, Usage
from bot.storage.schema import DAY, Personal, after_days
from tests.support.chat import attached
from tests.support.due_work import run_due_work
from tests.support.shared import ROOT

cheers = Table("cheers", MetaData(), Column("user_id", BigInteger), Column("at", BigInteger))


class Cheer(Control):
    NAME = "cheer"
    times: int


handlers = Handlers()


@handlers.command("cheer")
async def offer(request):
    """Cheer the players on"""
    return Reply("Well played?", rows=((Button("Cheer", Cheer(times=2)),),))


@handlers.control
async def count_cheer(request, pressed: Cheer):
    async with request.services.database.begin() as connection:
        await connection.execute(insert(cheers).values((request.user_id, request.received_at)))
        due_at = request.received_at + DAY
        await schedule(connection, "cheer", str(request.channel_id), due_at, guild_id=0)
    return private_reply("Hooray! " * pressed.times)


@handlers.timer("cheer")
async def announce(timer):
    await timer.post(int(timer.key), Reply("Hooray!"), what="your cheer")


CHEER = Feature(
    name="cheer",
    handlers=(handlers,),
    topics=(Topic("cheer", "Cheering", "Cheer a game", (Usage("cheer", "Cheer them on"),)),),
    personal=(Personal("cheer", "its time, for a week", cheers.c.user_id),),
    expiry=(after_days(7, cheers.c.at),),
)


@pytest.fixture
def simcord_bot(services):
    return BoardBot(Settings(shard_count=1), services, (*FEATURES, CHEER))


async def test_one_entry_in_the_list_is_all_that_a_feature_needs(chat, services, clock):
    async with services.database.begin() as connection:
        await connection.run_sync(cheers.create)  # its migration
    offer = await chat.slash("cheer")
    for member in (chat.ann, chat.bob):
        assert (await chat.click(offer, "Cheer", member)).content.startswith("Hooray! Hooray!")
    assert "Cheer them on" in (await chat.choose(await chat.slash("help"), "Cheering")).content

    summary = await chat.slash("privacy")
    assert "1 cheer: its time, for a week" in summary.content
    exported = json.loads(await attached(await chat.click(summary, "Export")))
    assert exported["cheers"] == [{"user_id": chat.ann.id, "at": clock.seconds}]
    await chat.click(await chat.click(summary, "Delete"), "Delete everything")
    assert "cheer" not in (await chat.slash("privacy")).content
    assert "1 cheer:" in (await chat.slash("privacy", chat.bob)).content

    clock.seconds += 7 * DAY + 1
    await run_due_work(services, chat.env.bot.features)
    assert chat.channel.last_message.content == "Hooray!"
    assert "cheer" not in (await chat.slash("privacy", chat.bob)).content


@pytest.mark.parametrize("custom_id", ["gone|1", "cheer", "cheer|twice"])
async def test_an_unknown_control_is_answered_privately(chat, services, monkeypatch, custom_id):
    monkeypatch.setattr(Cheer, "id", custom_id)
    reply = await chat.click(await chat.slash("cheer"), "Cheer")
    assert reply.ephemeral
    assert "I do not know this button" in reply.content


async def test_a_second_control_of_one_name_stops_the_start(services):
    class Twin(Control):
        NAME = "bg.flip"

    twins = Handlers()

    @twins.control
    async def flip(request, pressed: Twin):
        return None

    clashing = replace(CHEER, handlers=(twins,))
    with pytest.raises(ValueError, match=r"cheer routes a second control named 'bg\.flip'"):
        BoardBot(Settings(), services, (*FEATURES, clashing))


def test_every_control_has_a_handler():
    ours = {kind for kind in Control.__subclasses__() if kind.__module__.startswith("bot.")}
    assert ours == {route.control for route in routes_by_name(FEATURES).values()}


def test_the_bot_itself_loads_no_engine_no_sandbox_and_no_numpy():
    code = (
        "import sys, bot.app.run, renderers.backgammon_picture;"
        "print({'bgsage', 'wasmtime', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip() == b"set()"
