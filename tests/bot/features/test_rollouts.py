import asyncio

import pytest

from bot.features.analysis.rollouts import rollout_reply
from bot.workers.child import Failed
from bot.workers.pool import WorkerError
from games.backgammon import Position, read_play
from games.backgammon.rollout import Estimate, Rollout, pooled
from tests.support import wire
from tests.support.chat import fenced, fits_a_phone, labels
from tests.support.due_work import run_due_work
from tests.support.records import LAST_ROLLS, needs_engine

ROLLED = Position(dice=(4, 3))
PLAYS = [read_play(ROLLED, text) for text in ("24/20 13/10", "13/6")]


def test_four_rounds_halve_the_error():
    assert pooled([Estimate(n / 10, 0.04) for n in range(4)]) == pytest.approx((0.15, 0.02))


@pytest.mark.parametrize(
    ("second", "verdict"),
    [
        (0.073, "**It is too close to say** whether `24/20 13/10` is better than `13/6`."),
        (0.072, "**`24/20 13/10` is best** in this rollout, by 0.028."),
        (0.128, "**`13/6` is best** in this rollout, by 0.028."),
    ],
)
def test_no_play_wins_inside_the_error(second, verdict):
    found = Rollout(1296, [Estimate(0.1, 0.01), Estimate(second, 0.01)])
    text = rollout_reply(ROLLED, PLAYS, found).text
    assert f"\n{verdict}\n" in text
    assert "+0.100 ±0.010" in text


@pytest.mark.parametrize(
    ("no_double", "take", "verdict"),
    [
        (0.6, 0.8, "**Double, take**"),
        (1.2, 1.9, "**Too good to double, pass**"),
        (0.6, 0.61, "It is too close to say whether White should double. **Red should take.**"),
        (0.8, 1.01, "**White should double.** It is too close to say whether Red should take."),
        (0.99, 1.5, "It is too close to say whether White should double. **Red should pass.**"),
    ],
)
def test_the_double_and_the_take_are_called_apart(no_double, take, verdict):
    found = Rollout(1296, [Estimate(no_double, 0.01), Estimate(take, 0.01)])
    assert f"\n{verdict}\n" in rollout_reply(Position(), (), found).text


@needs_engine
async def test_a_rollout_is_private_and_its_result_is_held_for_share(chat, services, clock):
    posted = await chat.slash("analyze", position=LAST_ROLLS, dice="21")
    result = await chat.click(posted, "Rollout", chat.bob)
    assert (result.ephemeral, labels(result)) == (True, ["Share"])
    assert "Truncated rollout: 1,296 trials" in result.content
    assert fits_a_phone(fenced(result))
    await chat.restart()
    shared = await chat.click(result, "Share", chat.bob)
    assert (shared.ephemeral, fenced(shared)) == (False, fenced(result))
    clock.seconds += 31 * 24 * 3600
    await run_due_work(services)
    assert "has expired" in (await chat.click(result, "Share", chat.bob)).content


@needs_engine
async def test_a_comparison_rolls_out_its_own_two_plays(chat):
    compared = await chat.slash("analyze", position=LAST_ROLLS, moves="6/3 vs 5/2", dice="21")
    heading, *lines = fenced(await chat.click(compared, "Rollout")).split("\n")
    assert heading.split() == ["Play", "Equity", "Margin"]
    assert sorted(line.split()[1] for line in lines) == ["5/2", "6/3"]


@needs_engine
async def test_a_fault_keeps_the_rounds_that_were_made(chat, services, monkeypatch):
    roll_out = services.engine.roll_out

    async def third_fails(position, play, number):
        if number == 3:
            raise WorkerError(Failed("no answer in 60 s"))
        return await roll_out(position, play, number)

    monkeypatch.setattr(services.engine, "roll_out", third_fails)
    result = await chat.click(await chat.slash("analyze", position=LAST_ROLLS), "Rollout")
    assert "Truncated rollout: 72 of 1,296 trials" in result.content
    assert result.content.endswith("⚠ The engine failed.")
    assert labels(result) == ["Share", "Resume"]


@needs_engine
async def test_stop_ends_a_rollout_and_other_work_goes_on_meanwhile(
    loopback, running_bot, monkeypatch
):
    monkeypatch.setattr("bot.workers.batches.REPORT_EVERY", 0.2)
    async with running_bot() as bot:
        posted = await (await loopback.slash("analyze")).message("No double")
        rolling = await loopback.click(posted, "Rollout")
        progress = await rolling.message("(?s)±.*Truncated rollout ", seconds=60)
        await (await loopback.click(posted, "Rollout")).message("your earlier rollouts")
        await (await loopback.slash("analyze", user=8, dice="31")).message("8/5 6/5")

        stopped = await loopback.click(progress, "Stop")
        for result in await asyncio.gather(*(e.message("of 1,296") for e in (stopped, rolling))):
            assert [control["label"] for control in wire.controls(result)] == ["Share", "Resume"]
        await (await loopback.click(progress, "Stop")).message("ended already")
    assert "ERROR" not in bot.log


@needs_engine
def test_in_the_terminal(terminal):
    status, output, _ = terminal("analyze", LAST_ROLLS, "--rollout")
    assert status == 0
    assert "Truncated rollout: 1,296 trials" in output
