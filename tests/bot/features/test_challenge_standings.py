"""The sums that SQL makes, against the same sums made plainly."""

import random
from collections import Counter

import pytest
from sqlalchemy import delete, insert, select

from bot.features.course.marks import commonest_failures, leaders, standings
from bot.features.course.tables import submissions

DEADLINE = 60


@pytest.fixture
async def attempts(services):
    rng, rows = random.Random(1), []
    for number in range(1, 201):
        total = rng.choice([None, 20, 20, 30])
        passed = total and rng.choice([0, total // 2, total])
        is_pass = total and passed == total
        rows.append(
            {"id": number, "guild_id": rng.choice([1, 1, 2]), "user_id": rng.randrange(15)}
            | {"user_name": f"name {number}", "challenge": rng.choice(["pips", "tile"])}
            | {"submitted_at": number, "passed": passed, "total": total}
            | {
                "cost": rng.randrange(3) if is_pass else None,
                "way": "python",
                "size": 0,
                "code": "",
            }
            | {"failure": rng.choice("abc") if total and not is_pass else None}
        )
    async with services.database.begin() as connection:
        await connection.execute(insert(submissions), rows)
    return [row for row in rows if row["guild_id"] == 1]


def own(rows, challenge, user_id):
    return [row for row in rows if (row["challenge"], row["user_id"]) == (challenge, user_id)]


def best(rows):
    graded = [row for row in rows if row["total"]]
    ranked = sorted(graded, key=lambda row: (-row["passed"] / row["total"], row["cost"] or 0))
    return next((row["id"] for row in ranked + rows), None)


@pytest.mark.parametrize("until", [DEADLINE, 200])
async def test_standings(services, attempts, until):
    counting = [row for row in attempts if row["submitted_at"] <= until]
    found = await standings(services.database, 1, submissions.c.submitted_at <= until)
    assert sum(standing.attempts for standing in found) == len(counting)
    for standing in found:
        rows = own(counting, standing.latest.challenge, standing.latest.user_id)
        assert (standing.latest.id, standing.marked.id) == (rows[-1]["id"], best(rows))


async def test_the_commonest_failure_counts_students(services, attempts):
    met = {
        (r["user_id"], r["failure"]) for r in attempts if r["failure"] and r["challenge"] == "tile"
    }
    counts = Counter(label for _, label in sorted(met, key=lambda pair: pair[1]))
    assert (await commonest_failures(services.database, 1))["tile"] == counts.most_common(1)[0]


async def test_the_leaderboard_has_the_top_and_the_reader_by_their_latest_names(services, attempts):
    students = [own(attempts, "tile", user_id) for user_id in range(15)]
    ranked = sorted(
        (*min(passes), rows[-1]["user_name"], rows[-1]["user_id"])
        for rows in students
        if (passes := [(row["cost"], row["id"]) for row in rows if row["cost"] is not None])
    )
    found = await leaders(services.database, 1, "tile", top=3, including=ranked[-1][3])
    assert [leader.place for leader in found] == [1, 2, 3, len(ranked)]
    assert [(leader.cost, leader.submitted_at, leader.user_name) for leader in found] == [
        row[:3] for row in (*ranked[:3], ranked[-1])
    ]


async def test_a_long_read_holds_up_no_write(services, attempts):
    async with services.database.report() as reading:
        assert (await reading.execute(select(submissions.c.id))).first()
        async with services.database.begin() as writing:
            await writing.execute(delete(submissions))
    assert await standings(services.database, 1) == []
