"""The taps for a turn of backgammon, counted on the real process's controls.

Each turn, the player settles on a random legal play and then looks for it among the controls.
"""

import asyncio
import random
import re

from benchmarks.report import report, running_bot
from bot.features.boards.packing import unpack_play
from games.backgammon import read_match, read_position
from games.backgammon.choices import completions
from games.backgammon.rules import apply_play, legal_plays
from tests.support import wire

GAMES = 40
_MENU_ROWS_IN_VIEW = 7


def ways_to_move(message):
    """Each button and each row of a menu, as its taps, its id, its menu value and its play."""
    for control in wire.controls(message):
        custom_id = control["custom_id"]
        if "|move|" not in custom_id:
            continue
        if "options" not in control:
            yield 1, custom_id, None, unpack_play(custom_id.rpartition("|")[2])
        for row, option in enumerate(control.get("options", []), 1):
            taps = 2 + (row > _MENU_ROWS_IN_VIEW)
            yield taps, custom_id, option["value"], unpack_play(option["value"])


def can_confirm(message):
    return any(
        c.get("label") == "Confirm" and not c.get("disabled") for c in wire.controls(message)
    )


async def take_turn(discord, message, rng):
    """Gives the next turn's message, and the taps that this one took."""
    user = int(re.search(r"Your turn, user(\d+)", message["content"])[1])
    position = read_position(message["content"])
    wanted = apply_play(position, rng.choice(legal_plays(position))).board

    def leads_there(play):
        wholes = completions(position.board, position.dice, play)
        return any(apply_play(position, whole).board == wanted for whole in wholes)

    taps = 0
    while not taps or "Chosen" in message["content"]:
        if can_confirm(message):
            cost, pressed = 1, await discord.click(message, "Confirm", user)
        else:
            ways = (way for way in ways_to_move(message) if leads_there(way[-1]))
            cost, custom_id, value, _ = min(ways, key=lambda way: way[0])
            pressed = await discord.press(message, custom_id, user, value)
        message, taps = await pressed.message(), taps + cost
    return message, taps


async def count(discord, name, goal):
    rng, taps, choices, turns = random.Random(1), 0, 0, 0
    for _ in range(GAMES):
        asked = await discord.slash(
            "play", game="backgammon", opponent=wire.User(8), style="compact"
        )
        message = await (await discord.click(await asked.message(), "Accept", 8)).message()
        while "Your turn" in message["content"]:
            message, more = await take_turn(discord, message, rng)
            taps, choices = taps + more, choices + 1
        (game,) = read_match(message["files"]["match.mat"]).games
        turns += sum(turn.play is not None for turn in game.turns)
    report(f"{name}: taps a turn, over {turns:,} turns", taps / turns, under=goal)
    report(f"{name}: over the {choices:,} turns that had a choice", taps / choices)


async def main():
    async with running_bot() as (discord, _):
        await count(discord, "with Confirm", 2.5)
        for user in (7, 8):
            await (await discord.slash("settings", user, confirm=False)).message()
        await count(discord, "without Confirm", 1.7)


if __name__ == "__main__":
    asyncio.run(main())
