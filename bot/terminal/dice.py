"""`boardbot dice`: every roll of a finished match, from its seed."""

import re

from bot.terminal.arguments import Arguments, Command
from bot.terminal.console import number, text_value
from games.backgammon.match.dice import roll, seed_hash
from games.errors import InputError
from games.typed import tidy

_MOST = 100_000


def _dice(arguments: Arguments) -> int:
    seed = tidy(text_value(arguments) or "").lower()
    if not re.fullmatch(r"[0-9a-f]{32}", seed):
        raise InputError(
            "Give the seed that is shown at the end of a match: 32 letters and digits."
        )
    count = number(arguments.flags.get("rolls", "100"), "--rolls") or 0
    if not 1 <= count <= _MOST:
        raise InputError(f"--rolls runs from 1 to {_MOST:,}.")
    print(f"Hash of the seed: {seed_hash(seed)}")
    print("A game opens with White's die, then Red's. A tie is rolled again, and not recorded.")
    for place in range(1, count + 1):
        print("{:4}. {}{}".format(place, *roll(seed, place)))
    return 0


COMMANDS = {
    "dice": Command(
        "reproduce a match's rolls from its seed",
        _dice,
        "SEED",
        {"rolls": "how many; 100 by default"},
    )
}
