"""A file given to each command that takes one, be it the right kind or not."""

import json
from dataclasses import replace

import pytest

from bot.chat import respond
from games.backgammon import Position, read_match, read_play, write_xgid
from games.backgammon.reader import STARTS
from tests.support import xg
from tests.support.chat import attached, fenced, labels, last
from tests.support.due_work import run_due_work
from tests.support.records import (
    ANALYSIS,
    MATCH,
    SGF_CUBE,
    SGF_MATCH,
    SGF_POSITION,
    XG_DIAGRAM,
    needs_engine,
)

ROLLED = Position(dice=(3, 1), length=5)
# The file is wrong on purpose, so that an answer from the engine would show.
RANKED = xg.candidates(ROLLED, ("24/20", 100, 0.25), ("8/5 6/5", 2, 0.125))
COMMENT = [xg.rtf("Run for it")]
XGP = xg.xg_file(xg.position_records(ROLLED, *RANKED, (2524, "i", 0)), COMMENT)
BARE_XGP = xg.xg_file(xg.position_records(ROLLED, (2524, "i", 0)), COMMENT)
XG = xg.xg_file(xg.match_records(read_match(MATCH)))
OTHER_TABLE = SGF_CUBE.replace("0.385", "0.4").replace("DA[", "C[Hit loose.]DA[")
GIF = b"GIF89a"


def public(chat):
    return [message.content for message in chat.channel.history(viewer=chat.bob)]


async def show_position(chat, text, *files):
    message = await chat.bob.send(chat.channel, text, attachments=files)
    return last(await chat.ann.context_menu(chat.channel, "Show position", message))


async def test_a_file_gives_the_same_board_as_its_id(chat):
    typed = await chat.slash("backgammon", position=write_xgid(ROLLED), moves="8/5 6/5")
    for content in (XGP, write_xgid(ROLLED).encode("utf-16")):
        reply = await chat.slash("backgammon", file=("any.name", content), moves="8/5 6/5")
        assert (reply.content, reply.ephemeral) == (typed.content, False)


@needs_engine
async def test_a_file_is_analyzed_by_the_engine(chat):
    reply = await chat.slash("analyze", file=("a.xgp", XGP))
    assert "\n1. 8/5 6/5" in fenced(reply)
    assert "The analysis that you sent (Rollout) prefers `24/20`." in reply.content
    assert "you sent" not in (await chat.slash("analyze", file=("a.xgp", XGP), dice="42")).content
    cube = await chat.slash("analyze", file=("a.sgf", SGF_CUBE.encode()))
    assert "The analysis that you sent (2-ply) " in cube.content


@pytest.mark.parametrize(
    ("content", "answer", "source", "note"),
    [
        (XGP, "24/20", "Rollout\\: 24/20. 3-ply", "Run for it"),
        (SGF_POSITION.encode(), "14/8 13/10*", "Rollout\\: 14/8 13/10\\*. 2-ply", "Hit loose."),
        (ANALYSIS.encode(), "24/23 13/9", "From the file's analysis", "Split, 50%"),
        pytest.param(BARE_XGP, "8/5 6/5", "Open Sage", "Run for it", marks=needs_engine),
        pytest.param(SGF_CUBE.encode(), "Redouble, pass", "Kazaross", "+1.056", marks=needs_engine),
        pytest.param(
            OTHER_TABLE.encode(), "Redouble, pass", "Open Sage", "Hit loose.", marks=needs_engine
        ),
    ],
    ids=["xgp", "sgf", "export", "no analysis", "match chances", "another table"],
)
async def test_a_quiz_keeps_the_files_answer_secret(chat, content, answer, source, note):
    draft = await chat.slash("quiz", file=("position", content))
    assert (draft.ephemeral, public(chat)) == (True, [])
    assert ("no analysis" in draft.content) == (source == "Open Sage")
    quiz = await chat.click(draft, "Post the quiz")
    assert not any(secret in quiz.content for secret in (answer, note))
    await chat.click(quiz, "Reveal")
    assert f"The answer: `{answer}`" in quiz.content
    assert source in quiz.content
    assert note in quiz.content


@pytest.mark.parametrize("command", ["backgammon", "analyze", "quiz", "Show position"])
async def test_a_match_in_place_of_a_position_offers_its_replay(chat, command):
    if command == "Show position":
        offer = await show_position(chat, "", ("match.xg", XG))
    else:
        offer = await chat.slash(command, file=("position.xgp", XG))
    assert offer.ephemeral
    assert not any(public(chat))
    await chat.restart()
    summary = await chat.click(offer, "Replay")
    assert not summary.ephemeral
    assert "The final score is 3-0" in summary.content
    assert "move 1 of 4" in (await chat.click(summary, "Start", chat.bob)).content


async def test_an_offered_file_is_exported_and_expires(chat, services, clock):
    offer = await chat.slash("backgammon", file=("games.pdn", b"1. 11-15 22-18 *"))
    assert "a PDN file of checkers" in offer.content
    data = json.loads(await attached(await chat.click(await chat.slash("privacy"), "Export")))
    assert len(data["held"]) == 1
    clock.seconds += 25 * 3600
    await run_due_work(services)
    assert "Send it to `/replay`" in (await chat.click(offer, "Replay")).content


async def test_a_position_in_place_of_a_match_is_shown_and_can_be_shared(chat):
    reply = await chat.slash("replay", file=("match.xg", XGP))
    assert reply.ephemeral
    assert "one position, not a match" in reply.content
    assert write_xgid(ROLLED) in (await chat.click(reply, "Share")).content


@pytest.mark.parametrize("command", ["backgammon", "analyze", "quiz", "replay"])
async def test_a_file_that_cannot_be_read_is_named_privately(chat, command):
    causes = {GIF: "an image", b'{"format":"BGF"}\n\x1f\x8b': "BGBlitz", XG[:-500]: "incomplete"}
    for content, cause in causes.items():
        reply = await chat.slash(command, file=("a.xg", content))
        assert reply.ephemeral
        assert cause in reply.content
    assert public(chat) == []


@pytest.mark.parametrize("command", ["backgammon", "analyze", "quiz"])
async def test_a_position_and_a_file_together(chat, command):
    assert "not both" in (await chat.slash(command, position="start", file=("a", XGP))).content


async def test_a_photo_is_named_whatever_its_size(loopback, running_bot):
    photo = loopback.upload("a.jpg", bytes(3 * 10**6), lost=True) | {"content_type": "image/jpeg"}
    async with running_bot():
        reply = await (await loopback.slash("replay", file=photo)).message("That is")
    assert "an image" in reply["content"]


@pytest.mark.parametrize(
    ("text", "files", "shown"),
    [
        ("What now?", [GIF, XGP], write_xgid(ROLLED)),
        ("XGID=-b--", [XGP], write_xgid(ROLLED)),
        ("", [XG_DIAGRAM.encode()], "White to play 52"),
        (XG_DIAGRAM, [XGP], "White to play 52"),
        ("What now?", [GIF], "an image"),
        ("XGID=-b--", [GIF], "4 cells"),
        ("What now?", [], "I found no position"),
    ],
    ids=range(7),
)
async def test_show_position_looks_at_the_text_and_then_the_files(chat, text, files, shown):
    reply = await show_position(chat, text, *(("file", content) for content in files))
    assert reply.ephemeral
    assert shown in reply.content


async def test_what_was_assumed_of_a_diagram_stays_until_it_is_edited(chat):
    board = fenced(await chat.slash("backgammon", style="compact"))
    reply = await chat.slash("backgammon", position=board.replace("\n", " "))
    assert "I assumed that the bottom side was on roll" in reply.content
    private = await chat.click(reply, "Picture")
    assert "I assumed" in (await chat.click(private, "Share")).content
    assert "I assumed" not in (await chat.fill(reply, "Edit", match="5")).content


async def test_comments_appear_at_their_moves_as_text(chat):
    summary = await chat.slash("replay", file=("a.sgf", SGF_MATCH.encode()))
    assert "2 comments: game 1, move 1; game 1, move 3." in summary.content
    shown = await chat.click(summary, "Start")
    assert fenced(shown).replace("\u200b", "") == "The best *start*, says @everyone ] ```"
    assert shown.content.count("```") == 2
    assert "```" not in (await chat.click(shown, "Next")).content


async def test_a_long_comment_comes_whole_as_a_file(chat):
    comment = "word " * 600 + "end"
    sgf = SGF_MATCH.replace("Resigned here.", comment).encode()
    shown = await chat.fill(
        await chat.slash("replay", file=("a.sgf", sgf)), "Go to…", game="1", move="end"
    )
    assert (await attached(shown, 1)).decode() == comment
    assert "Next" in labels(shown)


async def test_a_position_that_was_edited_in_mid_game_is_pointed_out(chat):
    edited = Position(board=STARTS["Nackgammon"], dice=(3, 1), length=5).flipped()
    moves = [xg.move_record(each, read_play(each, "8/5 6/5")) for each in (ROLLED, edited)]
    file = xg.xg_file([xg.match_record(ROLLED), xg.game_record(ROLLED), *moves])
    shown = await chat.fill(
        await chat.slash("replay", file=("a.xg", file)), "Go to…", game="1", move="1 red"
    )
    assert "sets up a new position" in shown.content
    assert "White played" not in shown.content
    assert "sets up" not in (await chat.click(shown, "Next")).content


def test_the_terminal_takes_the_same_files(terminal, tmp_path):
    (tmp_path / "a.xgp").write_bytes(XGP)
    (tmp_path / "a.xg").write_bytes(XG)
    typed = terminal("backgammon", write_xgid(ROLLED))
    assert terminal("backgammon", "--file", "a.xgp") == terminal("backgammon", "a.xgp") == typed
    assert terminal("backgammon", "--position", "a.xgp") == typed
    assert terminal("backgammon", f"{write_xgid(ROLLED)} from notes.txt") == typed
    assert terminal("backgammon", "-", stdin=XGP) == typed
    assert "The final score is 3-0" in terminal("replay", "a.xg")[1]
    assert "The best *start*" in terminal("replay", "-", "--move", 1, stdin=SGF_MATCH.encode())[1]
    mistakes = {
        ("backgammon", "a.xg"): "boardbot replay a.xg",
        ("analyze", "--file", "a.xg"): "boardbot replay a.xg",
        ("replay", "a.xgp"): "boardbot backgammon --file a.xgp",
        ("backgammon", "b.xgp"): "Could not read b.xgp",
        ("backgammon", "start", "--file", "a.xgp"): "not both",
    }
    for words, advice in mistakes.items():
        status, _, error = terminal(*words)
        assert (status, advice in error) == (2, True), error


@pytest.mark.parametrize("comment", ["Short", "Long " * 500], ids=["short", "long"])
def test_in_the_terminal_a_comment_never_takes_the_boards_place(terminal, tmp_path, comment):
    (tmp_path / "a.sgf").write_text(SGF_MATCH.replace("Resigned here.", comment), "utf-8")
    words = ("replay", "a.sgf", "--move", "end")
    terminal(*words, "--output", "a.txt")
    assert all(
        part in (tmp_path / "a.txt").read_text("utf-8") for part in ("Red (X)", comment.strip())
    )
    assert "must be saved to a file" in terminal(*words, "--style", "picture")[2]


async def test_the_first_reply_says_that_variations_are_left_out(chat):
    branched = SGF_MATCH.replace(";W[double]", "(;W[double]").replace("e.])", "e.])(;W[21xwxv]))")
    for text in (SGF_MATCH, branched):
        summary = await chat.slash("replay", file=("a.sgf", text.encode()))
        assert ("only the main lines" in summary.content) == (text == branched)


async def test_an_analyzed_match_of_over_2_mb_is_replayed(chat):
    long = SGF_MATCH.replace(";B[take]", f";B[take]DA[{'0.500000 ' * 250_000}]")
    offer = await chat.slash("backgammon", file=("a.sgf", long.encode()))
    assert "The final score is 0-3" in (await chat.click(offer, "Replay")).content


@pytest.mark.parametrize(
    ("locale", "encoding", "name"),
    [("ru", "cp1251", "Иван"), ("zh-TW", "big5", "許功"), ("ru", "utf-8", "Åse")],
)
@pytest.mark.parametrize(
    "text",
    [MATCH.replace("Åse *B*", "NAME"), SGF_MATCH.replace("Åse", "NAME"), '[Black "NAME"] 1. 11-15'],
    ids=["mat", "sgf", "pdn"],
)
async def test_names_are_read_in_the_senders_code_page(
    chat, monkeypatch, text, locale, encoding, name
):
    read = respond.read_request
    monkeypatch.setattr(respond, "read_request", lambda *args: replace(read(*args), locale=locale))
    content = text.replace("NAME", name).encode(encoding)
    assert name in (await chat.slash("replay", file=("games", content))).content


def test_the_terminal_reads_names_in_the_machines_code_page(terminal, tmp_path, monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "cp1251")
    (tmp_path / "a.mat").write_bytes(MATCH.replace("Åse *B*", "Иван").encode("cp1251"))
    assert "Иван" in terminal("replay", str(tmp_path / "a.mat"))[1]
