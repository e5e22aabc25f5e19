import asyncio
import json
import re

import pytest

from bot.features.kinds.backgammon_questions import cube_card
from bot.storage.schema import DAY
from games.backgammon import Offer, Position, read_play
from games.backgammon.analysis import CubeAnalysis
from tests.support import wire, xg
from tests.support.chat import attached, controls, labels, save_mistakes
from tests.support.due_work import run_due_work
from tests.support.records import MATCH, needs_engine

BEST, MADE = "8/5 6/5", "24/23 24/21"


@pytest.fixture
async def review(chat):
    """Ann has one mistake in it."""
    replay = await chat.slash("replay", file=("match.xg", xg.analyzed_opening()))
    return await chat.click(replay, "Review")


@pytest.fixture
def quick_finds(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _: 3)


def comes_back(card):
    found = re.search(r"I will ask you this again <t:(\d+):R>", card.content)
    return found and int(found[1])


@needs_engine
async def test_a_saved_mistake_comes_back_at_growing_intervals_until_it_is_known(
    chat, review, clock, services, monkeypatch
):
    saved = await save_mistakes(chat, review, "Ann")
    assert (saved.ephemeral, saved.content[:22]) == (True, "Saved 1 mistake by Ann")
    assert "already saved" in (await save_mistakes(chat, review, "Ann")).content
    card = await chat.click(saved, "Start")
    assert {BEST, MADE} <= set(labels(card))
    assert not re.search(f"{BEST}|{MADE}|costs", card.content + card.attachments[0].description)

    await chat.restart()
    monkeypatch.delattr("bot.workers.pool.Pool._ask")  # no verdict waits for the engine
    await chat.click(card, MADE)
    assert re.match(rf"❌ \*\*Wrong.\*\* `{MADE}` costs 0.\d+. `{BEST}` is best", card.content)
    assert card.attachments[0].description.endswith(f"Best: {BEST}")
    waits = []
    while due := comes_back(card):
        waits.append(due - clock.seconds)
        clock.seconds = due
        await run_due_work(services)
        card = await chat.slash("practice")
        assert card.ephemeral
        await chat.click(card, BEST)
    assert waits == [600, DAY, 3 * DAY, 7 * DAY, 21 * DAY]
    assert "You have learned this position" in card.content
    clock.seconds += 2 * DAY
    await run_due_work(services)
    assert "practice position" not in (await chat.slash("privacy")).content


@needs_engine
async def test_the_engine_never_overrules_the_review_in_a_file(chat):
    start, other = Position(dice=(3, 1), length=1), "24/23 13/10"
    rated = xg.candidates(start, (other, 3, 0.2), (BEST, 3, 0.1))
    move = xg.move_record(start, read_play(start, BEST), *rated, (2312, "2d", -0.1, 0))
    records = [xg.match_record(start), xg.game_record(start), move, xg.record(4, (24, "2i", -1, 1))]
    replay = await chat.slash("replay", file=("match.xg", xg.xg_file(records)))
    review = await chat.click(replay, "Review")
    assert f"`{BEST}` costs 0.100" in review.content
    card = await chat.click(await save_mistakes(chat, review, "Ann"), "Start")
    assert labels(card) == [other, BEST, "More"]
    await chat.click(card, BEST)
    assert f"**Wrong.** `{BEST}` costs 0.100. `{other}` is best." in card.content
    assert "eXtreme Gammon" in card.content


@needs_engine
async def test_only_the_first_answer_counts(chat, review, clock):
    await save_mistakes(chat, review, "Ann")
    first, second = [await chat.slash("practice") for _ in range(2)]
    assert controls(first) == controls(second)
    await chat.click(first, MADE)
    await chat.click(second, BEST)
    assert comes_back(first) == comes_back(second) == clock.seconds + 600
    assert f"**Wrong.** `{MADE}`" in second.content
    assert "Only your first answer counts" in second.content


@pytest.mark.usefixtures("quick_finds")
async def test_choices_pressed_at_once_all_show_the_one_that_is_stored(loopback, running_bot):
    async with running_bot():
        card = await (await loopback.slash("practice", game="brazilian")).message("your move")
        choices = [button["label"] for button in wire.controls(card)][:-1]
        choices.remove("h6-g5")  # which starts the combination
        presses = await asyncio.gather(*(loopback.click(card, label) for label in choices))
        shown = [(await press.message("Right|Wrong"))["content"] for press in presses]
    (verdict,) = {text.partition("\n")[0] for text in shown}
    assert {"I will ask you this again" in text for text in shown} == {"Wrong" in verdict}
    assert sum("Only your first answer counts" in text for text in shown) == len(choices) - 1 > 0


@needs_engine
async def test_a_cube_mistake_is_asked_from_the_players_own_side(chat):
    review = await chat.click(await chat.slash("replay", file=("m.mat", MATCH.encode())), "Review")
    card = await chat.click(await save_mistakes(chat, review, "Bob"), "Start")
    assert labels(card) == ["No double", "Double", "More"]
    await chat.click(card, "Double")
    assert "**Wrong.** `Double` costs 0.048. `No double` is best." in card.content


@pytest.mark.parametrize(
    ("cube", "answer", "costs"),
    [
        (CubeAnalysis(-0.1, -0.6, 1, beaver=True), "Beaver", ["0.300", "1.600", "0.000"]),
        (CubeAnalysis(0.5, 0.7, 1), "Take", ["0.000", "0.300", "0.700"]),
    ],
)
def test_a_beaver_is_a_choice_where_the_rules_allow_it(cube, answer, costs):
    card = cube_card(Position(offer=Offer.DOUBLE, beavers=True), cube)
    assert (card.question.choices, card.question.answer) == (["Take", "Pass", "Beaver"], answer)
    assert card.costs == [f"costs {cost}" for cost in costs]


@needs_engine
@pytest.mark.usefixtures("quick_finds")
async def test_somebody_with_nothing_due_gets_a_found_position(chat, review):
    await save_mistakes(chat, review, "Ann")
    card = await chat.slash("practice", chat.bob)
    assert card.ephemeral
    assert "**What's your play?**" in card.content
    assert "I found this position" in card.content


@pytest.mark.usefixtures("quick_finds")
async def test_a_found_position_comes_back_only_if_it_is_missed(chat, clock):
    card = await chat.slash("practice", game="brazilian")
    await chat.click(card, next(label for label in labels(card) if label != "h6-g5"))
    assert comes_back(card)
    solution = re.search(r"Best play for both: `(.*)`", card.content)[1].split()

    await chat.click(card, "Next")  # the seed is fixed, so it finds the same one
    assert "Brazilian draughts" in card.content
    for move in solution[::2]:
        await chat.click(card, move)
    assert "**Right.**" in card.content
    assert not comes_back(card)
    clock.seconds += 600
    again = await chat.slash("practice")
    assert "You missed this before. You have 1 position to practise now." in again.content


async def test_saved_mistakes_are_the_pressers_own_and_within_a_limit(chat, review, monkeypatch):
    shared = await chat.click(review, "Share")
    await save_mistakes(chat, shared, "Ann", chat.bob)
    assert "practice position" not in (await chat.slash("privacy")).content
    summary = await chat.slash("privacy", chat.bob)
    exported = json.loads(await attached(await chat.click(summary, "Export", chat.bob)))
    assert len(exported["practice_cards"]) == 1

    monkeypatch.setattr("bot.features.practice.store.MOST_CARDS", 0)
    refused = await save_mistakes(chat, shared, "Ann")
    assert refused.ephemeral
    assert "the limit is 0" in refused.content


@needs_engine
def test_in_the_terminal_a_missed_position_comes_back_in_the_same_sitting(terminal, tmp_path):
    (tmp_path / "match.xg").write_bytes(xg.analyzed_opening())
    typed = f"what?\n{MADE}\n{BEST}\n".encode()
    status, output, _ = terminal("practice", "match.xg", "--player", "ann", stdin=typed)
    assert status == 0
    assert re.search(r"(?s)Wrong.*You missed this before.*Right\.", output)
    assert output.endswith("You got 1 of 2 answers right.\n")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--game", "chess"], "game `chess`"),
        (["--player", "Ann"], "--player needs a file"),
        (["--game", "russian", "--cube"], "Only backgammon has a cube"),
        (["-"], "give the file by its name"),
    ],
)
def test_wrong_flags_in_the_terminal(terminal, words, cause):
    status, _, errors = terminal("practice", *words)
    assert status == 2
    assert cause in errors
