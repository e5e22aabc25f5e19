"""`boardbot doctor` and `boardbot backup`.

They import what they need when they run, so that printing a board waits for none of it.
"""

from pathlib import Path

from bot.core.settings import load_settings
from bot.terminal.arguments import Arguments, Command
from games.errors import InputError


def _doctor(_: Arguments) -> int:
    import asyncio

    from bot.terminal.doctor import examine

    return 0 if asyncio.run(examine(load_settings())) else 1


def _backup(arguments: Arguments) -> int:
    from bot.storage.backup import back_up

    if len(arguments.values) != 1:
        raise InputError("Give one file to write: boardbot backup copy.db")
    target = Path(arguments.values[0])
    print(f"Copied {back_up(load_settings().database_url, target)} to {target}.")
    return 0


COMMANDS = {
    "doctor": Command("check the token, the database, the engine and the sandbox", _doctor),
    "backup": Command("copy the SQLite database, also while the bot runs", _backup, "FILE"),
}
