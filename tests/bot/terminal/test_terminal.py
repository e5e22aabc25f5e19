import os
import subprocess
import sys

import pytest

from bot.core.settings import load_settings
from games.backgammon.board import OPENING
from renderers import render_checkerboard
from tests.support.shared import ROOT

VECTOR = ",".join(map(str, OPENING.vector))
XGID = "-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10"


@pytest.mark.parametrize(
    ("words", "command", "options"),
    [
        (["backgammon", VECTOR], "backgammon", {}),
        (["backgammon", XGID, "--dice=31"], "backgammon", {"dice": "31"}),
        (["tile", 1, 5, 7, 9, "--north", 3], "tile", {"numbers": "1 5 7 9", "north": 3}),
        (["tile", "--north=2", "1,5,7,9"], "tile", {"numbers": "1 5 7 9", "north": 2}),
        (["backgammon", "--moves", "8/5", "6/5"], "backgammon", {"moves": "8/5 6/5"}),
        (["checker", -3], "checker", {"size": -3}),
    ],
)
async def test_the_terminal_prints_what_discord_shows(terminal, chat, words, command, options):
    assert terminal(*words) == (0, (await chat.slash(command, **options)).content + "\n", "")


def test_standard_input(terminal):
    assert terminal("backgammon", "-", stdin=VECTOR.encode("utf-16")) == terminal("backgammon")


def test_a_large_board_is_printed_whole(terminal):
    assert terminal("checker", 30)[1].endswith(render_checkerboard(30))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["tile", "1 2 3"], "needs 4 numbers"),
        (["tile", "1 2 3 4", "--north"], "--north needs a value"),
        (["checker", "many"], "not a whole number"),
        (["backgammon", "--move", "8/5"], "no flag --move"),
        (["backgammon", "--style", "compact", "--output", "b.png"], "cannot be saved as b.png"),
        (["backgammon", XGID, "--mvoes=8/5"], "no flag --mvoes"),
        (["backgammon", XGID, "-o", "board.png"], "no flag -o"),
        (["backgammon", XGID, "\u2014dice", "31"], "no flag \u2014dice"),
        (["backgammon", XGID, "--dice 31"], "no flag --dice 31"),
        (["backgammon", XGID, "dice:31"], "with the flag --dice"),
        (["backgammon", XGID, "8/5", "6/5"], "Put --moves before `8/5`"),
        (["backgammon", XGID, "8/5 6/5"], "Put --moves before"),
        (["backgammon", XGID, "63"], "Put --dice before"),
        (["backgammon", XGID, "board.png"], "Put --output before"),
        (["backgammon", XGID, "-m8/5"], "no flag -m8/5"),
        (["backgammon", "--output", "--mvoes=3x"], "--output needs a value"),
        (["backgammon", XGID, "--position", "start"], "not both"),
        (["backgammon", "--output", "--style", "compact"], "--output needs a value"),
        (["backgammon", "-"], "Standard input is empty"),
        (["analyze", ""], "The value is empty"),
        (["checker", "-"], "Standard input is empty"),
        (["chess"], "no command `chess`"),
        (["run"], "There is no token"),
    ],
)
def test_bad_input_is_a_sentence_and_status_2(terminal, words, cause):
    status, output, errors = terminal(*words)
    assert (status, output) == (2, "")
    assert cause in errors


def test_help_and_version(terminal):
    assert "backgammon" in terminal("--help")[1]
    assert "--north" in terminal("tile", "--help")[1]
    assert terminal("--version")[1].startswith("boardbot 0.")


def test_without_a_token_it_shows_samples_and_the_steps(terminal):
    status, output, _ = terminal()
    assert status == 0
    assert output.count("```") == 6
    assert "Reset Token" in output


def test_a_text_board_imports_nothing_heavy():
    code = (
        "import sys; from bot.terminal.main import main; main(['backgammon']);"
        "print({'discord', 'PIL', 'sqlalchemy', 'asyncio', 'sgfmill'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).split()[-1] == b"set()"


@pytest.mark.usefixtures("terminal")
def test_a_token_typed_at_the_prompt_is_saved_for_the_owner_only(tmp_path, monkeypatch):
    from bot.terminal.main import main

    (tmp_path / ".env").write_text("DISCORD_GUILD_ID=5\nDISCORD_TOKEN=\n")
    connected = []
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr("getpass.getpass", lambda _: " Bot a.b-c ")
    monkeypatch.setattr("bot.app.run.run", connected.append)
    assert main([]) == 0
    assert connected == [load_settings()]
    assert (connected[0].token, connected[0].guild_id) == ("a.b-c", 5)
    assert os.name == "nt" or (tmp_path / ".env").stat().st_mode & 0o777 == 0o600
