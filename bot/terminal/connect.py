"""`boardbot run`, and the welcome for someone who has no token yet."""

import getpass
import sys
from dataclasses import replace

from bot.core.errors import SettingsError
from bot.core.settings import NO_TOKEN, Settings, clean_token, load_settings, save_token
from bot.features.backgammon.replies import backgammon_reply
from bot.features.checker.replies import checker_reply
from bot.features.tile.replies import tile_reply
from bot.terminal.arguments import Arguments, Command

_STEPS = """\
To put these commands into Discord, the bot needs a token:
  1. Open https://discord.com/developers/applications and press New Application.
  2. Under Installation, tick Guild Install and User Install.
  3. Under Bot, press Reset Token and copy the token.
  4. Put DISCORD_TOKEN=your-token into a file named .env here, and run boardbot again."""


def welcome() -> int:
    """Bare `boardbot`: connect, or with no token show three boards and how to get one."""
    settings = load_settings()
    if settings.token:
        return _connect(settings)
    samples = {
        "/backgammon": backgammon_reply()[0],
        "/tile numbers:1 5 7 9": tile_reply("1 5 7 9"),
        "/checker": checker_reply()[0],
    }
    for command, reply in samples.items():
        print(f"{command}\n{reply.text}\n")
    print(_STEPS, flush=True)
    if not (sys.stdin.isatty() and (token := _ask_for_token())):
        return 0
    save_token(token)
    print("Saved to .env.")
    return _connect(replace(settings, token=token))


def _ask_for_token() -> str:
    try:
        return clean_token(getpass.getpass("\nOr paste it now (it stays hidden; Enter skips): "))
    except EOFError:
        return ""


def _run(_: Arguments) -> int:
    settings = load_settings()
    if not settings.token:
        raise SettingsError(NO_TOKEN)
    return _connect(settings)


def _connect(settings: Settings) -> int:
    from bot.app.run import run  # discord.py takes longer to import than a board may take

    run(settings)
    return 0


COMMANDS = {"run": Command("connect to Discord and answer commands", _run)}
