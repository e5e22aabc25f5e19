"""The commands as Discord receives them."""

import re

import pytest

from tests.support.schema import check_request

SUBCOMMAND = 1
MESSAGE_MENU = 3


@pytest.fixture
async def commands(simcord_bot):
    tree = simcord_bot.tree
    return [command.to_dict(tree) for command in tree.get_commands()]


def nodes(command):
    yield command
    for option in command.get("options", []):
        yield from nodes(option)


async def test_the_schema_accepts_them(commands):
    for command in commands:  # discord.py sends this bit field as Discord documents it: as text
        if command.get("default_member_permissions"):
            command["default_member_permissions"] = int(command["default_member_permissions"])
    check_request("put", "/applications/{application_id}/commands", commands)


async def test_the_rules_that_the_schema_misses(commands):
    for command in (command for command in commands if command["type"] != MESSAGE_MENU):
        characters = 0
        for node in nodes(command):
            options = node.get("options", [])
            required = [option.get("required", False) for option in options]
            assert re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"])
            assert 1 <= len(node["description"]) <= 100
            assert not node["description"].endswith("…"), "discord.py cut or made up this text"
            assert required == sorted(required, reverse=True)
            assert not (node.get("choices") and node.get("autocomplete"))
            assert len({option["type"] == SUBCOMMAND for option in options}) <= 1
            choices = (c["name"] + str(c["value"]) for c in node.get("choices", []))
            characters += len(node["name"] + node["description"] + "".join(choices))
        assert characters <= 8000


async def test_the_boards_run_bare_and_anywhere(commands):
    for name in ("backgammon", "tile", "checker"):
        (command,) = (command for command in commands if command["name"] == name)
        assert SUBCOMMAND not in [option["type"] for option in command["options"]]
        assert (command["contexts"], command["integration_types"]) == ([0, 1, 2], [0, 1])
