"""Rosters of three invented students, and a class's steps through the bot."""

import csv
import io

from sqlalchemy import select

from bot.storage.schema import metadata
from tests.support.chat import attached

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Die (1234),Current Score
    Points Possible,,,,,100.00,(read only)
"Arden, Ann",11,00451,ann@example.org,Lab A,,
"Bröst, Bob",12,00452,bob@example.org,Lab B,,
"Cole, Cy",13,00453,cy@example.org,Lab A and Lab B,,
"Student, Test",14,,843b2d1f,Lab A and Lab B,,
"""
MOODLE = """\
First name,Last name,ID number,Institution,Department,Email address,Groups,Course total (Real)
Ann,Arden,00451,,,ann@example.org,Lab A,-
Bob,Bröst,00452,,,bob@example.org,Lab B,-
Cy,Cole,00453,,,cy@example.org,"Lab A, Lab B",-
"""
SQUARE = """\
NAME, FUNCTION, STATEMENT = "square", "square", "Multiply n by itself."
CASES = [[2], [3], [4], [0]]
def solution(n): return n * n
"""
RIGHT, DOUBLING = "def square(n): return n * n", "def square(n): return n + n"


async def upload_roster(chat, teacher, text=CANVAS):
    return await chat.slash("class roster", teacher, file=("roster.csv", text.encode()))


async def enrol(chat, teacher, text=CANVAS):
    """Ann joins Lab A and Bob Lab B. Cy does not join."""
    await upload_roster(chat, teacher, text)
    await chat.slash("challenge join", chat.ann, id="00451")
    await chat.slash("challenge join", chat.bob, id="bob@example.org")
    await confirm(chat, teacher)


async def join(chat, teacher, member, typed):
    """The member asks, and the teacher confirms."""
    await chat.slash("challenge join", member, id=typed)
    await confirm(chat, teacher)


async def confirm(chat, teacher):
    page = await chat.slash("class roster", teacher)
    await chat.click(page, "Confirm", teacher)
    return page


async def delete_data(chat, by):
    question = await chat.click(await chat.slash("privacy", by), "Delete", by)
    return await chat.click(question, "Delete everything", by)


async def add(chat, teacher, source=SQUARE):
    return await chat.slash("class add", teacher, file=("square.py", source.encode()))


async def add_and_assign(chat, teacher, source=SQUARE, name="square"):
    await add(chat, teacher, source)
    return await chat.slash("class assign", teacher, name=name)


async def correct(chat, teacher, source=SQUARE):
    """Add it again, and agree to the regrade. Gives the last reply."""
    return await chat.click(await add(chat, teacher, source), "Replace and regrade", teacher)


async def submit(chat, by, source=RIGHT, name="square"):
    file_name = "answers.json" if source.startswith("[") else "mine.py"
    return await chat.slash("challenge submit", by, name=name, file=(file_name, source.encode()))


async def set_mark(chat, teacher, member, name, **fields):
    page = await chat.slash("class student", teacher, member=member)
    await chat.choose(page, name, teacher)
    return await chat.fill(page, "Mark or comment…", teacher, **fields)


async def sheet(chat, teacher, **options):
    """The rows of an export's CSV file."""
    return await rows_of(await chat.slash("class export", teacher, **options))


async def rows_of(message, index=0):
    content = await attached(message, index)
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


async def stored_text(services):
    """Every row of every table."""
    async with services.database.read() as connection:
        tables = metadata.sorted_tables
        return str([(await connection.execute(select(table))).all() for table in tables])
