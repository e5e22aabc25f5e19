"""Games from before `/club results` can be corrected, where they explain the stored ratings."""

import pytest

from games.ratings import elo_change
from tests.support.in_process import bot_in_process
from tests.support.stored import opened, write_released

FIRST, MANAGER = "28e0d040d56c85c9", {"may_manage": True}  # in which user8 beat user7
GAIN = elo_change(1484, 1516, 1)
# A month later, user7 wins the rematch.
REMATCH = f"""
INSERT INTO games
    (id, kind, points, style, version, rematched, created_at, expires_at, state, guild_id)
    SELECT '0', kind, 1, style, 1, 0, created_at, expires_at + 1, state, guild_id
    FROM games WHERE id = '{FIRST}';
INSERT INTO seats VALUES ('0', 0, 8, 'user8', 1, 'lost', 1), ('0', 1, 7, 'user7', 1, 'won', 1);
UPDATE ratings SET until = '2027-01';
INSERT INTO ratings VALUES
    (2000, 'checkers', 7, '2027-01', '9999-12', 'user7', {1484 + GAIN}, 2, 1, 1, 0, 4102444800),
    (2000, 'checkers', 8, '2027-01', '9999-12', 'user8', {1516 - GAIN}, 2, 1, 1, 0, 4102444800);
"""


async def test_an_old_game_is_corrected_in_its_month_and_the_next(loopback, tmp_path, clock):
    file = write_released(tmp_path / "old.db", 11, REMATCH)
    async with bot_in_process(loopback, str(file), clock):
        listing = await loopback.slash("club results", 7, MANAGER)
        listed = await listing.message("(?s)user7 beat user8.*user8 beat user7")
        voiding = await loopback.press(listed, f"results.correct|{FIRST}|neither", context=MANAGER)
        await voiding.message(r"user7 vs user8 \(void\)")
    with opened(file) as database:
        query = "SELECT rating, won, lost FROM ratings WHERE user_id = 7 ORDER BY month"
        assert database.execute(query).fetchall() == [(1500, 0, 0), (pytest.approx(1516), 1, 0)]


async def test_none_is_offered_where_a_game_is_missing(loopback, tmp_path, clock):
    file = write_released(
        tmp_path / "old.db", 11, REMATCH + "DELETE FROM seats WHERE game_id = '0';"
    )
    async with bot_in_process(loopback, str(file), clock):
        await (await loopback.slash("club results", 7, MANAGER)).message("no rated games")
