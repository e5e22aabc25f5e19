"""Exercism's Python exercises, unchanged: python -m benchmarks.exercism PATH

PATH is a copy of the repository exercism/python.
"""

import asyncio
import re
import sys
import time
from pathlib import Path
from statistics import median

from benchmarks.report import percentile, report, running_bot
from classroom.exercises.archive import read_folder
from classroom.exercises.discovery import find_in_zip
from tests.support import wire
from tests.support.exercises import zipped


async def add(discord, content):
    """Why each exercise that was not added was refused."""
    exchange = await discord.slash("class add", file=discord.upload("python.zip", content))
    message = await exchange.message(r"Added \d+ of", seconds=900)
    report("adding them all", time.perf_counter() - exchange.started, "s")
    text = b"".join(message.get("files", {}).values()).decode() or message["content"]
    return dict(re.findall(r"^- \*\*(.+?)\*\*: (.*)", text.partition("Not added")[2], re.MULTILINE))


async def submit(discord, name, source, user):
    """Whether it passed, and the seconds to the grade."""
    file = discord.upload("mine.py", source.encode())
    exchange = await discord.slash("challenge submit", user=user, name=name, file=file)
    message = await exchange.message("(Passed|Not passed)", seconds=120)
    assert wire.controls(message), message["content"]
    return ": Passed." in message["content"], time.perf_counter() - exchange.started


async def main(folder):
    content = zipped(read_folder(folder / "exercises"))
    found = find_in_zip(content, "python.zip")
    async with running_bot() as (discord, _):
        await submit(discord, "die", "print()", user=1)  # builds the sandbox, if need be
        refused = await add(discord, content)
        good, times = {}, []
        for user, each in enumerate(found, 10):
            if each.name in refused:
                print(f"  {each.name}: {refused[each.name]}")
                continue
            await (await discord.slash("class assign", name=each.name)).message(each.name)
            has_passed, seconds = await submit(discord, each.name, each.content.solution, user)
            empty_has_passed, _ = await submit(discord, each.name, "# nothing\n", user)
            times.append(seconds)
            if has_passed and not empty_has_passed:
                good[each.name] = each.content.solution
            else:
                print(f"  {each.name}: example passes {has_passed}, empty {empty_has_passed}")
        report(f"of {len(found)}, accepted and graded right", len(good), at_least=160)
        report("warm grade, median", median(times), "s", under=0.5)
        report("warm grade, 90th percentile", percentile(times, 90), "s")
        report("warm grade, slowest", max(times), "s")

        work = list(good.items())
        lessons = []
        for lesson in (work[start::5][:30] for start in range(5)):
            graded = await asyncio.gather(
                *(submit(discord, *job, user) for user, job in enumerate(lesson, 1000))
            )
            assert all(has_passed for has_passed, _ in graded)
            lessons.append(max(seconds for _, seconds in graded))
        report("30 at once, last grade, median of 5 sets", median(lessons), "s", under=15)
        report("30 at once, last grade, slowest set", max(lessons), "s", under=15)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    asyncio.run(main(Path(sys.argv[1])))
