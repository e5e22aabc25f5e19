"""Checkers games and replays that schema 11 stored."""

import json
import random
from functools import partial

from alembic import command
from alembic.config import Config
from sqlalchemy import text

from bot.features.kinds.checkers_table import CheckersTable
from bot.storage.database import Database
from games.checkers.draws import drawn_by, nearest_limit
from games.checkers.live import LiveGame
from games.checkers.position import Position
from games.checkers.rules import apply_move, captures, legal_moves
from games.checkers.variants import BRAZILIAN, INTERNATIONAL
from tests.support.shared import ROOT
from tests.support.stored import KEY

GAME = (
    "INSERT INTO games (id, kind, points, style, version, rematched, created_at, expires_at, state)"
    " VALUES (:key, 'brazilian', 1, 'classic', 0, false, 0, 0, :state)"
)
SEAT = "INSERT INTO seats VALUES (:key, 0, 7, 'Ann', 0, :result, 0)"
REPLAY = "INSERT INTO replays VALUES ('r', 7, 0, 'checkers', 1, 0, NULL)"
REPLAY_GAME = "INSERT INTO replay_games VALUES ('r', 1, 'Ann against Bob, 0-1', :data, NULL)"


def played_until(variant, seed, is_reached):
    """Random moves with no regard for draws. Once both have a king, safe ones by a king."""
    rng, moves, history = random.Random(seed), [], [Position.start(variant)]
    while not is_reached(history):
        now, safe = history[-1], []
        if now.white & now.kings and now.black & now.kings:
            by_kings = (move for move in legal_moves(now) if now.is_king(move.path[0]))
            safe = [move for move in by_kings if not captures(apply_move(now, move))]
        moves.append(rng.choice(safe or legal_moves(now)))
        history.append(apply_move(now, moves[-1]))
    return LiveGame(variant, tuple(moves))


def fifteen_king_moves(history):
    left, limit = nearest_limit(history)
    return (limit.moves, left) == (20, 10)


def migrate_to(revision, connection):
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(ROOT / "bot/storage/migrations"))
    command.upgrade(config, revision)


async def test_a_drawn_game_stays_drawn_and_a_title_names_the_winner(database_address, monkeypatch):
    moves = [move[:2] for move in played_until(BRAZILIAN, 7, fifteen_king_moves).moves]
    rest = {"resigned": False, "agreed_draw": False, "chosen": "", "draw": ""}
    state = json.dumps({"variant": "brazilian", "moves": moves, **rest})
    tags = {"white": "Bob", "black": "Ann", "result": "0-1"}
    with monkeypatch.context() as patch:
        patch.setattr("bot.storage.database.migrate", partial(migrate_to, "11"))
        await (database := Database(database_address, KEY)).open()
    async with database.begin() as connection:
        for key, result in (("over", "drawn"), ("under way", None)):
            await connection.execute(text(GAME), {"key": key, "state": state})
            await connection.execute(text(SEAT), {"key": key, "result": result})
        await connection.execute(text(REPLAY))
        data = json.dumps({"tags": tags, "moves": ["11-15"], "fault": ""})
        await connection.execute(text(REPLAY_GAME), {"data": data})
    await database.close()

    await (database := Database(database_address, KEY)).open()
    async with database.read() as connection:
        title = await connection.scalar(text("SELECT title FROM replay_games"))
        over, under_way = await connection.scalars(text("SELECT state FROM games ORDER BY id"))
    await database.close()
    assert title == "Bob (White) beat Ann (Black)"
    assert CheckersTable.load(over).game.ending.reason.startswith("15 moves each")
    assert CheckersTable.load(under_way).game.ending is None


def test_a_game_that_is_past_a_limit_opens_and_is_drawn_by_its_next_move():
    game = CheckersTable.load(CheckersTable(played_until(INTERNATIONAL, 3, drawn_by)).dump()).game
    assert game.ending is None
    after = CheckersTable.load(CheckersTable(game.after(legal_moves(game.position)[0])).dump()).game
    assert (after.result, after.ending.reason[:12]) == ("1-1", "5 moves each")
