import re

import pytest

from tests.support.chat import last
from tests.support.records import MATCH, needs_engine
from tests.support.shared import ROOT

INTEGERS = ("size", "north", "points", "hours")
FILES = {
    "class add": ("mine.py", (ROOT / "docs/examples/mine.py").read_bytes()),
    "replay": ("match.mat", MATCH.encode()),
}


@needs_engine
@pytest.mark.usefixtures("sandbox")
async def test_help_lists_every_command_and_its_examples_work(chat):
    teacher = chat.member("teacher", manage_guild=True)
    reply = await chat.slash("help")
    assert not reply.attachments, "it has outgrown one message"
    examples = re.findall(r"^`/([a-z]+(?: [a-z]+(?![a-z:]))?) ?(.*)`$", reply.content, re.MULTILINE)
    assert {command for command, _ in examples} == set(teacher.available_commands(chat.channel))
    for command, typed in examples:
        words = re.split(r"(?:^| )([a-z]+):(?<!white:)(?<!red:)", typed)[1:]
        options = {
            name: int(value) if name in INTEGERS else value
            for name, value in zip(words[::2], words[1::2], strict=True)
        }
        if "file" in options:
            options["file"] = FILES[command]
        chat.mistakes.clear()
        result = await teacher.slash(chat.channel, command, **options)
        assert result.modal or last(result).content
        assert chat.mistakes == [], command
