"""A question that was stored with a finished table shows its figures once, beside the votes."""

import json
from functools import partial

from sqlalchemy import text

from bot.core.styles import View
from bot.features.kinds.questions import Question
from bot.features.kinds.registry import board_of
from bot.storage.database import Database
from tests.bot.storage.test_checkers_migration import migrate_to
from tests.support.stored import KEY

PLAYS = {"position": "-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:25:10,000"}
CUBE = {"position": "-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:25:10,000"}
MOVES = {"position": "aW0,c20000,2800,0", "game": "checkers"}
LONG = "bar/22* 22/19* 13/10* 6/3*"
DEPTHS = "From the pasted analysis, 1. Rollout, 2. 3-ply"
CASES = [
    (
        PLAYS | {"choices": ["13/9", "8/5 6/5", "24/20"], "losses": [0.0654, 0, -0.002]},
        "1. 8/5 6/5  +0.222\n2. 24/20    +0.224 +0.002\n3. 13/9    ~+0.157 -0.065",
        "Play Equity Loss Votes 8/5 6/5 +0.222 0.000 1 24/20 +0.224 -0.002 2 13/9 +0.157 0.065 0",
    ),
    (
        PLAYS | {"choices": ["8/5", "6/5"], "losses": [0, 1.6737], "source": DEPTHS},
        "1. 8/5  +0.455\n2. 6/5  -1.218 -1.674",
        "Play Equity Loss Votes 8/5 +0.455 0.000 0 6/5 -1.218 1.674 1",
    ),
    (
        PLAYS | {"choices": [LONG, "8/5"]},
        f"1. 8/5                  -0.100\n2. {LONG}\n                      (-0.250)",
        f"Play Loss Votes 8/5 0.000 1 {LONG} 0.250 0 Best play's equity: -0.100",
    ),
    (
        CUBE | {"choices": ["Double", "No double"]},  # a card from a file's own analysis
        "1. No double\n2. Double             (-0.080)",
        "Cube action Loss Votes No double 0.000 1 Double 0.080 0",
    ),
    (
        MOVES | {"choices": ["17-14", "22-18", "23-18", "23-19", "22-17"]},
        "1. 23-19 wins the game\n2. 22-17 wins 2\n3. 23-18 -1 king\n4. 17-14 no change?\n"
        "5. 22-18 loses 1, +2 kings?",
        "Move Result Votes 23-19 wins the game 3 22-17 wins 2 pieces 4 23-18 costs 1 king 2 "
        "17-14 not clear 0 22-18 may lose 1 piece, may gain 2 kings 1",
    ),
    (
        CUBE | {"choices": ["No double", "Double, take"]},
        "No double        -0.100\nDouble, beaver   -0.700\nDouble, pass     +1.000",
        "Cube action Votes No double 0 Double, take 1 "
        "White's equity is -0.100 with no double, -0.700 after a beaver and +1.000 after a pass.",
    ),
]


async def test_every_form_of_table_is_converted(database_address, monkeypatch, caplog):
    depth = "Depth 8: that many moves by the two sides together, and all captures."
    old = [
        {"right": [0], "answer": "", "equities": table, "source": depth} | fields
        for fields, table, _ in CASES
    ]
    with monkeypatch.context() as patch:
        patch.setattr("bot.storage.database.migrate", partial(migrate_to, "19"))
        await (database := Database(database_address, KEY)).open()
    async with database.begin() as connection:
        rows = [{"key": str(key), "text": json.dumps(each)} for key, each in enumerate(old)]
        await connection.execute(text("INSERT INTO club_queue VALUES (:key, 1, 1, :text, 0)"), rows)
    await database.close()

    await (database := Database(database_address, KEY)).open()
    async with database.read() as connection:
        stored = await connection.scalars(text("SELECT question FROM club_queue ORDER BY id"))
    await database.close()
    questions = list(map(Question.load, stored))
    for question, (*_, expected) in zip(questions, CASES, strict=True):
        shown = board_of(question, View("compact")).table({"Votes": range(len(question.choices))})
        assert " ".join(shown.replace("```", "").split()) == expected
    assert questions[0].losses == [0.0654, 0, -0.002]
    assert questions[1].source == "From the pasted analysis. 8/5: Rollout. 6/5: 3-ply"
    assert questions[4].source == "I looked 8 half-moves ahead."
    assert "damaged" not in caplog.text
