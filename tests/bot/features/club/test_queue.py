import pytest

from bot.core.markdown import escape
from bot.storage.schema import DAY
from tests.support.chat import choices, labels, menus
from tests.support.clubs import BEST, analyses, analysis
from tests.support.records import MATCH, SGF_POSITION, needs_engine

OPENING_42 = "XGID=-b----E-C---eE---c-e----B-:0:0:1:42:0:0:0:0:10"


async def test_it_is_paged_looked_at_and_trimmed_in_private(chat, teacher):
    file = ("month.txt", analyses(12).replace("\n", "\r\n").encode("utf-16"))
    listed = await chat.slash("club queue", teacher, file=file)
    assert listed.ephemeral
    assert "Added 12 positions" in listed.content
    assert "until you run `/club daily`" in listed.content
    await chat.restart()
    await chat.click(listed, "Next", teacher)
    assert choices(listed) == [f"{n}. Backgammon, White to play 31" for n in (11, 12)]
    await chat.choose(listed, "12.", teacher)
    assert f"The answer: `{BEST}`" in listed.content
    assert "White 0, Red 11" in listed.content
    await chat.click(listed, "Remove", teacher)
    assert len(choices(listed)) == 1
    await chat.click(listed, "Remove all", teacher)
    await chat.click(listed, "Keep them", teacher)
    assert "has 11 positions" in listed.content
    for _ in range(2):
        await chat.click(listed, "Remove all", teacher)
    assert labels(listed) == ["Paste positions"]


async def test_rows_that_are_alike_say_how_they_differ_and_keep_the_answer_secret(chat, teacher):
    await chat.slash("club queue", teacher, position=analyses(2))
    typed = "W:W17,22,23:B11,13 From the *final*\nW:W17,22,24:B11,13"
    listed = await chat.slash("club queue", teacher, position=typed)
    described = [choice["description"] for choice in menus(listed)[0]["options"]]
    assert described == [
        "White 0, Red 0 in a match to 25 · Pips: White 167, Red 167",
        "White 0, Red 1 in a match to 25 · Pips: White 167, Red 167",
        "White man on 23 · “From the *final*” · Pieces: White 3, Black 2",
        "White man on 24 · Pieces: White 3, Black 2",
    ]
    assert all(escape(words) in listed.content for words in described)
    assert BEST not in listed.content


async def test_the_form_takes_a_note_that_stays_text(chat, teacher):
    listed = await chat.slash("club queue", teacher)
    added = await chat.fill(
        listed, "Paste positions", teacher, positions=analysis(), note="``` @everyone"
    )
    shown = await chat.choose(added, "1.", teacher)
    assert shown.ephemeral
    assert shown.content.count("```") == 4


@needs_engine
async def test_one_bad_position_costs_no_other(chat, teacher):
    typed = f"{OPENING_42} {OPENING_42[:20]} {OPENING_42} 4HPwATDgc/ABMA:cInlAAAAAAAE"
    listed = (await chat.slash("club queue", teacher, position=typed)).content
    assert "Added 2 positions" in listed
    assert "your position 2." in listed
    assert "your position 3.** That position is in the queue already, as number 1" in listed


@pytest.mark.parametrize(
    "position", [pytest.param(OPENING_42, marks=needs_engine), "W:W17,22,23:B11,13"]
)
async def test_a_comment_comes_with_the_answer_and_not_before(chat, teacher, tick, position):
    await chat.slash("club daily", teacher, time="9")
    await chat.slash("club queue", teacher, position=f"{position} From Tuesday's final")
    (asked,) = await tick(3600)
    assert "Tuesday's" not in asked.content
    await chat.slash("club stop", teacher)
    (answer,) = await tick(DAY)
    assert "```\nFrom Tuesday's final\n```" in answer.content


async def test_a_queue_expires_only_while_nothing_is_posted(chat, teacher, tick):
    await chat.slash("club queue", teacher, position=analyses(3))
    await tick(364 * DAY)
    await chat.slash("club daily", teacher, time="9")
    await tick(3600)
    await chat.slash("club stop", teacher)
    await tick(364 * DAY)
    assert "has 2 positions" in (await chat.slash("club queue", teacher)).content
    await tick(2 * DAY)
    assert "has 0 positions" in (await chat.slash("club queue", teacher)).content


@needs_engine
async def test_files(chat, teacher):
    added = await chat.slash("club queue", teacher, file=("a.sgf", SGF_POSITION.encode()))
    assert "Added 1 position." in added.content
    refused = await chat.slash("club queue", teacher, file=("a.mat", MATCH.encode()))
    assert "whole match" in refused.content


async def test_a_fen_that_names_no_variant_is_the_clubs(chat, teacher):
    await chat.slash("club daily", teacher, time="9", game="brazilian")
    listed = await chat.slash("club queue", teacher, position="W:Wc3,e3,g3,f2:Be5,c5,e7,h6")
    assert "Brazilian draughts, White to move" in listed.content


async def test_limits(chat, teacher):
    await chat.slash("club queue", teacher, position=analysis(200))
    for count, cause in ((100, "It has 1, and you sent 100 more"), (101, "over 100 positions")):
        file = ("all.txt", analyses(count).encode())
        assert cause in (await chat.slash("club queue", teacher, file=file)).content
    assert "has 1 position." in (await chat.slash("club queue", teacher)).content


async def test_it_is_for_organisers_and_each_server_has_its_own(chat, teacher):
    assert not [name for name in chat.ann.available_commands(chat.channel) if "club" in name]
    await chat.slash("club queue", teacher, position=analysis())
    other = chat.env.create_guild()
    organiser = chat.member("other", other, manage_guild=True)
    asked = await organiser.slash(other.create_text_channel("theirs"), "club queue")
    assert "has 0 positions" in asked.response.content
