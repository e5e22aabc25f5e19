"""The simulated Discords' own checks: each one fails on a reply that deserves it."""

from types import SimpleNamespace

import discord
import pytest

from bot.chat import payloads
from bot.core.replies import Reply
from tests.support import schema
from tests.support.chat import last
from tests.support.schema import OPENAPI
from tests.support.shared import shared
from tests.support.strict import problems_in

XGID = "XGID=-a-B--E-B-a-dDB--b-bcb----:1:1:-1:63:100:4:0:0:10"
FAULTS = {
    "notifies nobody": {"content": "Well played, <@7>."},
    "turns into an emoji": {"content": XGID},
    "schema": {"embed": discord.Embed(title="x" * 200, url="no address" * 300)},
}
ROUTES = [
    ("POST", "/interactions/1/token/callback", 4),
    ("POST", "/interactions/1/token/callback", 7),
    ("POST", "/webhooks/1/token", None),
    ("PATCH", "/webhooks/1/token/messages/@original", None),
    ("PATCH", "/webhooks/1/token/messages/2", None),
    ("POST", "/channels/1/messages", None),
]


def problems_of(method, path, callback, message):
    body = {"type": callback, "data": message} if callback else message
    return problems_in([SimpleNamespace(method=method, path=path, json=body)])


@pytest.fixture(params=FAULTS)
def fault(request, monkeypatch):
    """Puts a fault into every message of the bot, and gives the words that report it."""
    if request.param == "schema":
        shared(OPENAPI)
    sound = payloads.message
    monkeypatch.setattr(
        payloads, "message", lambda *given, **named: sound(*given, **named) | FAULTS[request.param]
    )
    return request.param


async def test_simcord_reports_a_faulty_reply_and_post(chat, fault):
    await chat.slash("tile", numbers="1 5 7 9")
    await chat.env.bot.services.channels.post(chat.channel.id, Reply("Hello"), "nonce")
    reply, *_, post = problems_in(chat.env.http_requests)
    assert (fault in reply, fault in post, "/channels/" in post) == (True, True, True)
    chat.env.http_requests.clear()


async def test_the_loopback_reports_a_faulty_reply(loopback, running_bot, fault):
    async with running_bot():
        await (await loopback.slash("tile", numbers="1 5 7 9")).message()
    (problem,) = problems_in(loopback.requests)
    assert fault in problem
    loopback.requests.clear()


@pytest.mark.parametrize("route", ROUTES)
def test_every_kind_of_message_gets_every_check(route):
    sound = {"content": f"<@7> `{XGID}`", "allowed_mentions": {"users": [7]}}
    assert problems_of(*route, sound) == []
    assert len(problems_of(*route, {"content": f"<@7> {XGID}"})) == 2
    shared(OPENAPI)
    button = {"type": 2, "style": 1, "custom_id": "a", "label": "x" * 81}
    assert len(problems_of(*route, {"components": [{"type": 1, "components": [button]}]})) == 1


@pytest.mark.parametrize(("letters", "problems"), [(45, 0), (46, 1)])
def test_a_form_is_checked_against_the_schema(letters, problems):
    shared(OPENAPI)
    field = {"type": 18, "label": "a", "component": {"type": 4, "custom_id": "a", "style": 1}}
    form = {"custom_id": "a", "title": "x" * letters, "components": [field]}
    assert len(problems_of("POST", "/interactions/1/token/callback", 9, form)) == problems


def test_without_the_schemas_file_the_other_checks_remain(monkeypatch, tmp_path):
    monkeypatch.setattr(schema, "SHARED", tmp_path)
    assert len(problems_of(*ROUTES[0], {"content": f"<@7> {XGID}", "components": 5})) == 2


async def test_simcord_delivers_shortcodes_as_emoji(chat):
    delivered = []
    chat.env.backend.subscribers.append(lambda _, payload: delivered.append(str(payload)))
    typed = await chat.slash("backgammon", position=XGID)
    assert "👎" in next(payload for payload in delivered if "position" in payload)
    written = await chat.ann.send(chat.channel, XGID)
    delivered.clear()
    shown = last(await chat.ann.context_menu(chat.channel, "Show position", written))
    assert "👎" in next(payload for payload in delivered if "target_id" in payload)
    assert all("White 4, Red 100" in reply.content for reply in (typed, shown))
