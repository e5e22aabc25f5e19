"""The commands as Discord receives them."""

import pytest

from tests.support.account import SUBCOMMAND, broken_rules
from tests.support.schema import OPENAPI, schema_errors
from tests.support.shared import shared


@pytest.fixture
async def commands(simcord_bot):
    tree = simcord_bot.tree
    return [command.to_dict(tree) for command in tree.get_commands()]


async def test_the_schema_accepts_them(commands):
    shared(OPENAPI)
    assert schema_errors("PUT", "/applications/1/commands", commands) == []


async def test_the_rules_that_the_schema_misses(commands):
    assert broken_rules(commands) == []
    assert "…" not in str(commands), "discord.py cut or made up a description"
    commands[0]["options"][1] |= {"required": True}
    assert broken_rules(commands) == ["play: required first"]


async def test_the_boards_run_bare_and_anywhere(commands):
    for name in ("backgammon", "tile", "checker"):
        (command,) = (command for command in commands if command["name"] == name)
        assert SUBCOMMAND not in [option["type"] for option in command["options"]]
        assert (command["contexts"], command["integration_types"]) == ([0, 1, 2], [0, 1])
