"""A tournament of thirty quick programs, while others submit and ask for boards."""

import asyncio
import time
from contextlib import suppress
from statistics import median

import psutil

from benchmarks.classroom import submit
from benchmarks.report import report, running_bot
from tests.support import solutions

ADVANCING = """
import random

def choose_move(board, moves):
    def worth(move):
        row, column = move[-1]
        threats = sum(
            board[row - 1][column + side] in "oO" for side in (-1, 1) if row and 0 < column < 7
        )
        return 3 * len(move) - 2 * threats - row / 8 + random.random()
    return max(moves, key=worth)
"""
PROGRAMS = [solutions.CHOOSE_MOVE, ADVANCING, "def choose_move(board, moves): return moves[0]"] * 10


def megabytes(process):
    """Of the bot and its workers. Pages that they share count for each."""
    total = 0
    for each in (process, *process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += each.memory_info().rss
    return total / 1e6


async def main():
    async with running_bot() as (discord, bot):
        work = enumerate(PROGRAMS, 10)
        await asyncio.gather(*(submit(discord, "choose-move", code, user) for user, code in work))
        arena = await discord.slash("class arena", user=1)
        table = asyncio.create_task(arena.message("992 games were", seconds=900))
        grades, boards, memory = [], [], []
        while not table.done():
            student = 100 + len(grades)
            grades.append((await submit(discord, "pips", solutions.PIPS, student))[1])
            board = await discord.slash("backgammon", style="picture")
            await board.message()
            boards.append(time.perf_counter() - board.started)
            memory.append(megabytes(psutil.Process(bot.process.pid)))
            await asyncio.sleep(0.5)
        assert "orfeit" not in table.result()["content"]
        report("30 programs and 2 bots", arena.arrivals[-1] - arena.started, "s", under=180)
        report("peak memory, with the workers", max(memory), "MB", under=1000)
        report("a grade meanwhile, median", median(grades), "s")
        report("a grade meanwhile, slowest", max(grades), "s")
        report("slowest picture meanwhile", 1000 * max(boards), "ms")


if __name__ == "__main__":
    asyncio.run(main())
