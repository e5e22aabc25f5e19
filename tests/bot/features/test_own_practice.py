"""Practice on a person's own positions: adding, the cube alone, combinations, totals and Anki."""

import io
import json
import re
import sqlite3
import tempfile
from contextlib import closing
from zipfile import ZipFile

import pytest
from PIL import Image

from bot.core.styles import View
from bot.features.kinds.backgammon_questions import from_cube
from bot.features.kinds.questions import Card
from bot.features.practice.anki import deck_file
from games.backgammon import Position
from games.backgammon.analysis import CubeAnalysis
from tests.support import xg
from tests.support.chat import attached, fenced, fits_a_phone, labels, last, save_mistakes
from tests.support.records import needs_engine

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
NO_DOUBLE = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10"
SHOT = "W:W19,21,25,26,27,29,30,31:B1,2,3,5,10,11,12,18"  # 19-15 10x19, then 26-23 or 27-23


async def card_on(chat, position):
    return await chat.click(await chat.slash("practice", position=position), "Practise")


def notes_in(content):
    """Each note's guid, tags and fields, and the pictures by name."""
    package = ZipFile(io.BytesIO(content))
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(package.read("collection.anki2"))
        notes = database.execute("SELECT guid, tags, flds FROM notes ORDER BY id").fetchall()
    pictures = {name: package.read(key) for key, name in json.loads(package.read("media")).items()}
    return [(guid, tags.split(), fields.split("\x1f")) for guid, tags, fields in notes], pictures


@needs_engine
async def test_positions_of_both_games_are_added_and_a_bad_one_costs_no_other(chat):
    typed = f"{OPENING} Make the point!\n\nXGID=-b--:0:0:1:31:0:0:0:0:10\n\n{SHOT}\n\n{OPENING}"
    added = await chat.slash("practice", file=("mine.txt", typed.encode()))
    assert added.ephemeral
    assert added.content.startswith("Added 3 positions. You had 1 of them already.")
    assert "I did not add your position 2." in added.content
    assert fenced(added).split()[3:] == ["Plays", "0", "-", "1", "Checkers", "0", "-", "1"]

    card = await chat.slash("practice", game="backgammon")
    assert "Make the point" not in card.content
    await chat.click(card, "8/5 6/5")
    assert re.search(r"(?s)\*\*Right\..*Make the point!", card.content)


@needs_engine
async def test_the_form_takes_a_text_and_a_file_together(chat):
    totals = await chat.slash("practice", position=OPENING)
    form = await chat.ann.click(totals, label="Add positions")
    both = {"positions": NO_DOUBLE, "file": [("shot.txt", SHOT.encode())]}
    assert "Added 2 positions." in last(await chat.ann.submit_modal(form, both)).content
    assert "The form is empty" in (await chat.fill(totals, "Add positions")).content


@needs_engine
async def test_the_cube_alone_is_asked_first_from_saved_positions_and_then_from_found(chat):
    totals = await chat.slash("practice", position=f"{OPENING} {NO_DOUBLE}")
    card = await chat.click(totals, "Cube decisions only")
    assert "You saved this position. You have 1 position" in card.content
    assert (await chat.click(card, "No double")).content.startswith("✅ **Right.**")
    await chat.click(card, "Next")
    assert "I found this position" in card.content
    assert labels(card) in (["No double", "Double", "More"], ["Take", "Pass", "More"])
    assert "What's your play?" not in (await chat.slash("practice", cube=True)).content
    assert "What's your play?" in (await chat.slash("practice")).content
    refused = await chat.slash("practice", game="checkers", cube=True)
    assert "Only backgammon has a cube" in refused.content


@needs_engine
async def test_totals_count_each_answer_once_and_outlive_the_position(chat, clock):
    await chat.slash("practice", position=OPENING)
    first, second = [await chat.slash("practice") for _ in range(2)]
    await chat.click(first, next(label for label in labels(first) if label != "8/5 6/5"))
    await chat.click(second, "8/5 6/5")
    for _ in range(5):
        clock.seconds += 30 * 24 * 3600
        card = await chat.click(await chat.slash("practice"), "8/5 6/5")
    totals = await chat.click(card, "More")
    assert fenced(totals).split()[3:] == ["Plays", "6", "83%", "0"]
    assert fits_a_phone(fenced(totals))
    assert "0 positions to practise now. You have learned 1." in totals.content
    assert "1 practice total" in (await chat.slash("privacy")).content


@needs_engine
@pytest.mark.parametrize("order", [1, -1])
async def test_adding_a_position_again_loses_neither_its_analysis_nor_its_note(chat, order):
    pasted = f"{OPENING}\n1. 4-ply 24/20 eq:+0.300\n2. 4-ply 8/5 6/5 eq:+0.100 (-0.200)\nTheirs."
    for position in [*[f"{OPENING} Mine.", pasted][::order], f"{OPENING} Mine."]:
        await chat.slash("practice", position=position)
    card = await chat.click(await chat.slash("practice"), "24/20")
    assert "**Right.** `24/20` is best" in card.content
    assert (card.content.count("Mine."), card.content.count("Theirs.")) == (1, 1)
    assert fenced(await chat.click(card, "More")).split()[3:] == ["Plays", "1", "100%", "1"]


@needs_engine
async def test_one_position_is_one_card_from_a_review_an_id_or_either_colour(chat):
    replay = await chat.slash("replay", file=("match.xg", xg.analyzed_opening()))
    card = await chat.click(
        await save_mistakes(chat, await chat.click(replay, "Review"), "Ann"), "Start"
    )
    analysis = await chat.click(await chat.click(card, "24/23 24/21"), "Analyze")
    offer = await chat.click(analysis, "Go on")
    assert "already saved" in (await chat.click(offer, "Save for practice")).content
    reds = await chat.choose(offer, "64")
    await chat.click(await chat.click(reds, "Go on"), "Save for practice")
    again = await chat.slash("practice", position=re.search(r"XGID=[^`]+", reds.content)[0])
    assert fenced(again).split()[3:] == ["Plays", "1", "0%", "2"]


async def test_a_removed_position_is_gone_and_its_buttons_fit_no_later_card(chat):
    card = await card_on(chat, SHOT)
    totals = await chat.click(await chat.click(card, "More"), "Remove this position")
    assert "You have 0 positions" in totals.content
    assert "practice position" not in (await chat.slash("privacy")).content
    await chat.slash("practice", position=SHOT)
    assert "no longer stored" in (await chat.click(card, "19-15")).content


@pytest.mark.slow
async def test_moving_to_and_fro_does_not_solve_a_won_ending(chat):
    card = await card_on(chat, "W:WK15,K14:BK6")
    for move in ["15-18", "18-23", "23-27", "27-32", *["32-28", "28-32"] * 8]:
        if "wins sooner" in (await chat.click(card, move)).content:
            break
    assert "another move wins sooner" in card.content


@pytest.mark.parametrize("second", ["26-23", "27-23"])
async def test_a_combination_is_played_to_its_end_by_any_way_that_wins_as_much(chat, second):
    card = await chat.click(await card_on(chat, SHOT), "19-15")
    assert "after `19-15 10x19`?" in card.content
    assert len(labels(card)) == 6  # every legal move
    await chat.restart()
    await chat.click(card, second)
    assert "Right so far" in card.content
    noted = await chat.slash("practice", position=f"{SHOT} Two ways.")
    assert fenced(noted).split()[3:] == ["Checkers", "0", "-", "1"]
    await chat.click(card, next(label for label in labels(card) if label.endswith("x8")))
    assert card.content.startswith(f"✅ **Right.** You played `19-15 10x19 {second} ")
    assert fenced(await chat.click(card, "More")).split()[3:] == ["Checkers", "1", "100%", "1"]


async def test_a_later_mistake_makes_the_whole_answer_wrong(chat, clock):
    card, copy = await card_on(chat, SHOT), await chat.slash("practice")
    await chat.click(await chat.click(card, "19-15"), "21-17")
    assert re.match(r"❌ \*\*Wrong.*you played `21-17`. `2[67]-23` wins 2 pieces", card.content)
    assert f"again <t:{clock.seconds + 600}:R>" in card.content
    await chat.click(copy, "19-15")
    assert "**Wrong.** `19-15` is right, but a later move was not." in copy.content


async def test_a_second_try_at_a_combination_is_told_that_it_does_not_count(chat):
    card, copy = await card_on(chat, SHOT), await chat.click(await chat.slash("practice"), "19-15")
    for move in ("19-15", "26-23", "31x8"):
        await chat.click(card, move)
    assert "Only your first answer counts" in (await chat.click(copy, "21-17")).content


async def test_a_position_with_several_sound_moves_is_a_card_if_another_is_a_mistake(chat):
    card = await card_on(chat, "B:W21,22,23,29:B2,3,10,14")
    assert "14-17" in labels(card)
    assert "**Also good.** You chose `2-7`." in (await chat.click(card, "2-7")).content
    refused = await chat.slash("practice", position="B:W21-32:B1-12")
    assert "There is nothing to ask" in refused.content


@pytest.mark.slow
def test_the_terminal_plays_the_whole_combination(terminal, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _: 0)
    typed = b"14-18\n10x28\n14-18\n11x18\nq\n"  # the fixed seed finds the same position again
    output = terminal("practice", "--game", "checkers", stdin=typed)[1]
    assert re.search(r"(?s)You played `14-18 22x15 10x28`.*Wrong.*11x18", output)
    assert output.endswith("You got 1 of 2 answers right.\n")


@needs_engine
async def test_anki_gets_every_saved_position_with_its_pictures(chat, monkeypatch):
    replay = await chat.slash("replay", file=("match.xg", xg.analyzed_opening()))
    await save_mistakes(chat, await chat.click(replay, "Review"), "Ann")  # no card is made yet
    note = "<script>1</script> [sound:a.mp3] & more"
    totals = await chat.slash("practice", position=f"{NO_DOUBLE} {note}\n\n{SHOT}")
    sent = await chat.click(totals, "Export for Anki")
    assert (sent.ephemeral, sent.attachments[0].filename) == (True, "boardbot.apkg")
    notes, pictures = notes_in(await attached(sent))
    by_tags = {" ".join(tags): fields for _, tags, fields in notes}
    answers = {"backgammon": "8/5 6/5", "backgammon cube": "No double", "checkers": "19-15"}
    assert by_tags.keys() == answers.keys()
    for tags, (title, front, back) in by_tags.items():
        assert answers[tags] in back
        assert answers[tags] not in title + front
        for name in (re.match(r'<img src="(.*?)"', side)[1] for side in (front, back)):
            assert Image.open(io.BytesIO(pictures[name])).format == "PNG"
    assert (
        "&lt;script&gt;1&lt;/script&gt; &#91;sound:a.mp3] &amp; more"
        in by_tags["backgammon cube"][2]
    )

    monkeypatch.setattr("bot.features.practice.saved.CARDS_A_FILE", 2)
    pressed = await chat.ann.click(totals, label="Export for Anki")
    parts = [m for m in (pressed.response, *pressed.followups) if m and m.attachments]
    again = [guid for part in parts for guid, *_ in notes_in(await attached(part))[0]]
    assert (len(parts), again) == (2, [guid for guid, *_ in notes])


def test_an_export_leaves_no_copy_on_the_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    card = Card.on(from_cube(Position(), CubeAnalysis(0.1, -0.2, 1)))
    assert len(notes_in(deck_file([card.dump()], View("picture")))[0]) == 1
    assert list(tmp_path.iterdir()) == []
