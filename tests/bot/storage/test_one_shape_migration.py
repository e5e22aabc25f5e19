"""Every row that an earlier schema stored is converted to the one shape that is read today."""

import json
import re
from contextlib import closing
from functools import partial

import pytest
from sqlalchemy import text

from bot.features.boards.animation import Moves
from bot.features.course.assignments import _Options
from bot.features.course.catalogue import read_brief, read_source
from bot.features.course.enrolment import _Pending
from bot.features.kinds.backgammon_review import MatchReview
from bot.features.kinds.backgammon_stored import load_game
from bot.features.kinds.checkers_replay import GameReview
from bot.features.kinds.questions import Card, Question
from bot.features.kinds.registry import KINDS
from bot.storage.database import Database
from bot.storage.encryption import PLAIN, connect
from bot.storage.serializer import from_json
from classroom.grader import Untyped
from games.backgammon.rollout import Rollout
from games.checkers.pdn import WrittenGame
from tests.bot.storage.test_checkers_migration import GAME, SEAT, migrate_to
from tests.support.stored import DUMPS, KEY, opened, write_released

OLDER = [schema for schema in DUMPS if int(schema.split("-")[0]) < 18]
HELD = {
    '{"game"': Moves,
    '{"name"': _Options,
    '{"base64"': _Pending,
    '{"mark"': dict[str, str],
    "[[": list[tuple[str, str]],
    '["': tuple[str, str | None, Rollout],
    '"': bytes,
}


def load_held(data):
    shape = next((shape for start, shape in HELD.items() if data.startswith(start)), None)
    if shape is None:
        assert "{" not in data  # a gradebook's names are plain text
        return data
    found = from_json(data, shape)
    return [(read_brief(brief), source) for brief, source in found] if data[:2] == "[[" else found


def load_recorded(data, kind):
    return load_game(data) if kind == "backgammon" else from_json(data, WrittenGame)


READERS = {
    "state, kind FROM games": lambda state, kind: KINDS[kind].load_table(state),
    "review FROM replays": MatchReview.load,
    "data, kind FROM replay_games JOIN replays ON id = replay_id": load_recorded,
    "review FROM replay_games": GameReview.load,
    "question FROM quizzes": Question.load,
    "question FROM club_queue": Question.load,
    "card FROM practice_cards": Card.load,
    "files_card FROM practice_cards": Card.load,
    "brief FROM own_challenges": read_brief,
    "source, brief FROM own_challenges": lambda text, brief: read_source(text, read_brief(brief)),
    "results_before FROM regrades": partial(from_json, shape=dict[int, str]),
    "data FROM held": load_held,
}


def counts(database):
    tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    kept = tables & {"seats", "votes", *(query.split("FROM ")[1].split()[0] for query in READERS)}
    return {name: database.execute(f"SELECT count(*) FROM {name}").fetchone() for name in kept}


async def migrated(path, schema):
    with opened(write_released(path, schema), PLAIN) as old:
        before = counts(old)
    await (database := Database(str(path), KEY)).open()
    await database.close()
    new = connect(path, KEY)
    assert before.items() <= counts(new).items()
    return closing(new)


@pytest.mark.parametrize("schema", OLDER)
async def test_every_released_value_loads(tmp_path, caplog, schema):
    with await migrated(tmp_path / "bot.db", schema) as database:
        for query, load in READERS.items():
            for row in database.execute(f"SELECT {query}"):
                if row[0] is not None:
                    assert '"format":' not in row[0].replace("\\", "")
                    assert load(*row)
    assert "damaged" not in caplog.text


async def test_an_old_challenge_is_graded_as_it_was(tmp_path):
    with await migrated(tmp_path / "bot.db", OLDER[0]) as database:
        ((source, brief),) = database.execute("SELECT source, brief FROM own_challenges")
    assert read_source(source, read_brief(brief)) == Untyped(source)


async def test_null_flags_get_their_defaults_and_others_stay(database_address, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("bot.storage.database.migrate", partial(migrate_to, "16"))
        await (database := Database(database_address, KEY)).open()
    async with database.begin() as connection:
        for key in ("old", "new"):
            await connection.execute(text(GAME), {"key": key, "state": None})
            await connection.execute(text(SEAT), {"key": key, "result": None})
        for statement in (
            "UPDATE games SET tutor = true, nudged = true, quiet_changes = 3 WHERE id = 'new'",
            "INSERT INTO preferences VALUES (1, NULL, '', 0, false), (2, NULL, '', 0, NULL)",
        ):
            await connection.execute(text(statement))
    await database.close()

    await (database := Database(database_address, KEY)).open()
    flags = "SELECT tutor, nudged, quiet_changes FROM games JOIN seats ON game_id = id ORDER BY id"
    async with database.read() as connection:
        games = (await connection.execute(text(flags))).all()
        confirms = await connection.scalars(
            text("SELECT confirm FROM preferences ORDER BY user_id")
        )
    await database.close()
    assert games == [(True, True, 3), (False, False, 0)]
    assert confirms.all() == [False, True]


async def test_a_damaged_row_stays_and_the_others_are_converted(
    database_address, monkeypatch, caplog
):
    old = {"position": "p", "choices": ["Take", "Pass"], "right": ["Pass"]}
    old |= {"answer": "Pass", "equities": "", "source": ""}
    damaged = {"07": '{"choices": ["Ta', "20": "null", "33": "{}"}
    rows = [{"key": f"{number:02}", "text": json.dumps(old)} for number in range(45)]
    rows = [row | {"text": damaged.get(row["key"], row["text"])} for row in rows]
    with monkeypatch.context() as patch:
        patch.setattr("bot.storage.database.migrate", partial(migrate_to, "16"))
        await (database := Database(database_address, KEY)).open()
    async with database.begin() as connection:
        await connection.execute(text("INSERT INTO club_queue VALUES (:key, 1, 1, :text, 0)"), rows)
        card = json.dumps({"format": 1, "question": json.dumps(old), "costs": ["", ""]})
        await connection.execute(
            text("INSERT INTO practice_cards VALUES (:user, 'c', '', '', :card, 0, 0, 0, 0, NULL)"),
            [{"user": 2**60 + number, "card": card} for number in range(25)],
        )
    await database.close()

    await (database := Database(database_address, KEY)).open()
    async with database.read() as connection:
        stored = dict((await connection.execute(text("SELECT id, question FROM club_queue"))).all())
        cards = (await connection.scalars(text("SELECT card FROM practice_cards"))).all()
    await database.close()
    assert {key: stored.pop(key) for key in damaged} == damaged
    assert set(re.findall(r"Row \['(\d+)'\] .* damaged", caplog.text)) == set(damaged)
    question = Question("p", ["Take", "Pass"], [1], "Pass", "", "", losses=[])
    assert list(map(Question.load, stored.values())) == [question] * 42
    assert list(map(Card.load, cards)) == [Card(question, ["", ""])] * 25
