"""Databases and buttons from released versions keep working. A new schema adds its own pair.

A file's presses run in order. Each has a `custom_id` and a `user`, and then:

    value    what is picked from a menu
    fields   what is typed into a form, which the press submits
    shows    a text, or several, that the answer holds
    form     the answer is a form: `shows` is its title, and these are values of its fields
    files    the exact text of the answer's attachments
    ids      the `custom_id`s of the answer, in order. A later release may add others, and fields
    manages  the user has Manage Server
    is_last  it deletes the class, so it follows the commands that read the class
    needs    "engine" or "sandbox". Such presses run apart, on a fresh copy of the database
"""

import asyncio
import json
import re
from importlib.util import find_spec

import pytest

from bot.app.features import FEATURES, routes_by_name
from tests.support import wire
from tests.support.in_process import bot_in_process
from tests.support.loopback import Loopback
from tests.support.records import needs_engine
from tests.support.stored import DUMPS, write_released
from tests.support.strict import problems_in

NEEDS = {
    None: (),
    "engine": needs_engine,
    "sandbox": pytest.mark.skipif(
        not (find_spec("componentize_py") and find_spec("wasmtime")), reason="needs the sandbox"
    ),
}
NAMELESS = "Answered correctly: <@8>|secret until <@7>"  # old quizzes and votes


def presses_of(schema):
    return json.loads(DUMPS[schema].with_name(f"presses-{schema}.json").read_text("utf-8"))


def runs():
    for schema in DUMPS:
        for needs in dict.fromkeys(press.get("needs") for press in presses_of(schema)):
            name = f"schema-{schema}-{needs}" if needs else f"schema-{schema}"
            yield pytest.param(schema, needs, id=name, marks=NEEDS[needs])


async def send(loopback, press):
    message, custom_id, user = wire.message({}), press["custom_id"], press["user"]
    context = {"may_manage": "manages" in press}
    if "fields" not in press:
        return await loopback.press(message, custom_id, user, press.get("value"), context)
    inputs = [
        {"type": 18, "component": {"type": 4, "custom_id": name, "value": value}}
        for name, value in press["fields"].items()
    ]
    payload = wire.interaction(5, {"custom_id": custom_id, "components": inputs}, user, **context)
    return await loopback.send(payload | {"message": message})


async def check_form(pressed, press):
    await asyncio.wait_for(pressed.changed.wait(), 30)
    assert pressed.callback.get("data", {}).get("title") == press["shows"], pressed.callback
    custom_id, values = pressed.form
    assert {name: values.get(name) for name in press["form"]} == press["form"]
    assert [custom_id.partition("#")[0]] == press["ids"]  # the rest differs with each opening


async def check_message(pressed, press):
    texts = [press["shows"]] if isinstance(press["shows"], str) else press["shows"]
    answer = await pressed.message("(?s)^" + "".join(f"(?=.*{re.escape(text)})" for text in texts))
    for name, text in press.get("files", {}).items():
        assert answer["files"][name].decode() == text
    if "ids" in press:
        ids = [control["custom_id"] for control in wire.controls(answer)]
        later = iter(ids)
        for old in press["ids"]:
            assert any(f"{new}|".startswith(f"{old}|") for new in later), (old, ids)


async def check_all(loopback, bot, presses):
    for press in presses:
        check = check_form if "form" in press else check_message
        try:
            await check(await send(loopback, press), press)
        except Exception as error:
            error.add_note(f"Pressed {press['custom_id']}. The bot's log:\n{bot.log}")
            raise


@pytest.mark.parametrize(("schema", "needs"), list(runs()))
async def test_a_released_database_and_its_buttons(tmp_path, clock, request, schema, needs):
    if needs == "sandbox":
        request.getfixturevalue("sandbox")
    address = f"sqlite:///{write_released(tmp_path / 'bot.db', schema)}"
    async with Loopback() as loopback, bot_in_process(loopback, address, clock) as bot:
        presses = [press for press in presses_of(schema) if press.get("needs") == needs]
        await check_all(loopback, bot, [press for press in presses if "is_last" not in press])
        await (await loopback.slash("challenge status")).message(r"mine\*\*: passed, 1 attempt")
        await (await loopback.slash("challenge show", name="mine")).message("(?s)gives 12.*Due")
        await check_all(loopback, bot, [press for press in presses if "is_last" in press])
    assert "ERROR" not in bot.log
    assert problems_in(loopback.requests, NAMELESS) == []


def test_every_control_has_a_released_press():
    pressed = {
        press["custom_id"].partition("|")[0] for schema in DUMPS for press in presses_of(schema)
    }
    assert set(routes_by_name(FEATURES)) - pressed == set()
