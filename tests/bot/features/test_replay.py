import json

import pytest

from bot.chat.outbox import Outbox
from tests.support.chat import attached, controls, fits_a_phone, labels, last, menus
from tests.support.due_work import run_due_work
from tests.support.records import MATCH, needs_engine
from tests.support.seats import challenge, resign_by_menu
from tests.support.seats import move as make_move
from tests.support.shared import shared as reference


@pytest.fixture
async def replay(chat):
    return await chat.slash(
        "replay", file=("match.xg", MATCH.replace("\n", "\r\n").encode("cp1252"))
    )


async def test_readers_step_through_their_own_copies(chat, replay):
    summary = replay.content
    assert "**Åse \\*B\\*** (White) played **Bob** (Red)" in summary
    assert "2 games. The final score is 3-0." in summary
    anns, bobs = [await chat.click(replay, "Start", by) for by in (chat.ann, chat.bob)]
    await chat.restart()
    await chat.click(anns, "Next")
    assert "move 1 of 4" in anns.content
    assert "Next move: Red played `8/4* 6/4`" in anns.content
    assert "move 1 of 4" in bobs.content
    assert "Back" not in labels(bobs)
    assert replay.content == summary

    await chat.choose(anns, "Game 2", menu=1)
    await chat.click(anns, "Back")
    assert "Game 1 of 2, move 4 of 4" in anns.content
    await chat.fill(anns, "Go to…", game="2", move="2")
    assert "is illegal" in anns.content
    assert "no game `3`" in (await chat.fill(anns, "Go to…", game="3")).content
    shared = await chat.click(anns, "Share")
    assert not shared.ephemeral
    assert shared.content == f"{anns.content}\n-# Shared by ann"


@pytest.mark.parametrize(
    ("record", "filled_in"),
    [
        (MATCH, ["1", "2", "2 red", "3", "end"]),
        (
            '1. 9-13 * [FEN "B:W21,22:B1,2"] 7. 1-5 22-18 1. 2-6 21-17 1. 6-9 18-15 *',
            ["7", "7 white", "1 black", "1 white", "1 black 2", "2", "end"],
        ),
    ],
    ids=["backgammon", "checkers with repeated numbers"],
)
async def test_go_to_starts_at_the_present_move(chat, record, filled_in):
    summary = await chat.slash("replay", file=("games.txt", record.encode()))
    shown = await chat.choose(summary, "Game 2")
    for step, move in enumerate(filled_in):
        before = shown.content, controls(shown)
        assert menus(shown)[0]["options"][step]["description"] == "You are here"
        form = await chat.ann.click(shown, label="Go to…")
        boxes = [row["component"] for row in form.modal["components"]]
        fields = {box["custom_id"]: box["value"] for box in boxes}
        assert fields == {"game": "2", "move": move}
        again = last(await chat.ann.submit_modal(form, fields))
        assert (again.content, controls(again)) == before
        if move != "end":
            await chat.click(shown, "Next")


async def test_the_menus_are_centred_on_the_present_game_and_move(chat):
    game = f'[FEN "B:WK32:BK1"] {"1-5 32-28 5-1 28-32 " * 15} *\n'
    summary = await chat.slash("replay", file=("a.pdn", game.encode() * 40))
    moves, games = menus(await chat.fill(summary, "Go to…", game="20", move="15"))
    assert [menu["options"][12]["label"] for menu in (moves, games)] == ["15. Black 1-5", "Game 20"]


@pytest.mark.parametrize("style", ["Picture", "Text"])
@pytest.mark.parametrize(
    ("record", "move", "deed"),
    [
        (MATCH, "1 red", "Next move: Red played"),
        ('[Black "Åse"] [White "Bob"] 1. 11-15 22-18 {Bold} *', "1 white", "White played 22-18"),
    ],
    ids=["backgammon", "checkers"],
)
async def test_share_posts_what_the_reader_sees(chat, record, move, deed, style):
    summary = await chat.slash("replay", file=("games.txt", record.encode()))
    seen = await chat.fill(summary, "Go to…", game="1", move=move)
    if style == "Text":
        await chat.click(seen, "Text")
    shared = await chat.click(seen, "Share")
    assert (shared.ephemeral, shared.content) == (False, f"{seen.content}\n-# Shared by ann")
    assert [words for words in ("Åse", "Bob", deed) if words not in shared.content] == []
    if style == "Picture":
        assert await attached(shared) == await attached(seen)
    bobs = await chat.click(shared, "Replay", chat.bob)
    assert (bobs.ephemeral, deed in bobs.content) == (True, True)


async def test_the_same_file_is_stored_once_and_lasts_from_its_latest_upload(chat, services, clock):
    for _ in range(2):
        reply = await chat.slash("replay", file=("match.mat", MATCH.encode()))
        assert "1 replay:" in (await chat.slash("privacy")).content
        clock.seconds += 20 * 24 * 3600
    await run_due_work(services)
    assert "move 1 of 4" in (await chat.click(reply, "Start")).content


@needs_engine
async def test_analysis_keeps_the_replays_colours_and_can_look_at_the_cube(chat, replay):
    shown = await chat.fill(replay, "Go to…", game="1", move="1 red")
    analysis = await chat.click(shown, "Analyze")
    assert "Red to play 42" in analysis.content
    assert "Red played `8/4* 6/4`" in (await chat.choose(analysis, "8/4* 6/4")).content
    assert "**No double, take**" in (await chat.click(shown, "Analyze cube")).content


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"RGMH\x01\0\0", "XG file is incomplete"),
        (b"(;FF[4]GM[6])", "SGF file holds no moves"),
        (b"hello", "not a match file"),
        (b" Game 1\n 1) 31: 8/5 6/5", "a score like"),
        (b" " * 2_000_001, "limit is 2,000 KB"),
    ],
    ids=range(5),
)
async def test_an_unreadable_file_is_named_privately(chat, content, cause):
    reply = await chat.slash("replay", file=("match.mat", content))
    assert reply.ephemeral
    assert cause in reply.content


async def test_what_is_wrong_with_a_record_is_said_first_and_at_its_place(chat):
    text = MATCH.replace("24/13", "what").replace("Wins 2", "Wins 3")
    reply = await chat.slash("replay", file=("match.mat", text.encode()))
    end = await chat.fill(reply, "Go to…", game="1", move="3 red")
    for shown in (reply, end):
        assert "Line 8: I cannot read `what`" in shown.content
        assert "but line 10 gives White 3 points. I give White 2 points." in shown.content


async def test_a_replay_is_exported_and_then_expires(chat, replay, services, clock):
    data = json.loads(await attached(await chat.click(await chat.slash("privacy"), "Export")))
    assert len(data["replays_details"]) == 2
    clock.seconds += 31 * 24 * 3600
    await run_due_work(services)
    assert "Send the file to `/replay` again" in (await chat.click(replay, "Start")).content


def test_in_the_terminal(terminal):
    summary, _, games = terminal("replay", "-", stdin=MATCH.encode())[1].partition("Game Summary\n")
    assert ("2 games" in summary, games[:13], fits_a_phone(games)) == (True, "   1 At 0-0: ", True)
    moves = terminal("replay", "-", "--game", 1, stdin=MATCH.encode())[1]
    assert "Bob is Red.\nMove  Side Played\n" in moves
    assert ("\n   2   Red doubles\n" in moves, fits_a_phone(moves)) == (True, True)
    assert "Red (X)" in terminal("replay", "-", "--move", 2, stdin=MATCH.encode())[1]


PDN = """[White "Ann"][Black "Bob"] 1. 11-15 22-18 2. 15x22 25x18 1-0
[Event "Slip"] 1. 11-15 22-18 2. 8-11 *
[GameType "22"] 1. 22-18 *"""


async def test_a_replay_steps_over_a_set_up(chat):
    reply = await chat.slash("replay", file=("a.pdn", b'1. 11-15 /FEN "B:W21:B1"/ 2. 1-5 *'))
    shown = await chat.fill(reply, "Go to…", game="1", move="1 White")
    assert "sets up a new position" in shown.content
    assert "`B:W21:B1`" in (await chat.click(shown, "Next")).content


async def test_a_pdn_replay_shows_bad_games_as_far_as_they_go(chat):
    reply = await chat.slash("replay", file=("games.txt", PDN.encode()))
    assert reply.content.startswith("The file has 3 games.")
    assert "I cannot replay 2 of the 3 games to the end (game 2, 3)" in reply.content
    assert "Review" not in labels(reply)
    shown = await chat.fill(reply, "Go to…", game="2", move="2")
    assert "a capture is compulsory: 15x22" in shown.content
    assert "White played 22-18" in (await chat.click(shown, "Share")).content
    assert "`22` is Italian" in (await chat.click(shown, "Next")).content
    assert "Back" in labels(shown)


async def test_a_file_that_is_slow_to_read_shows_how_far_it_is(chat, monkeypatch):
    monkeypatch.setattr("bot.workers.pool.REPORT_EVERY", 0)
    show, shown = Outbox.show, []

    async def noted(outbox, reply):
        shown.append(reply.text.partition("\n")[0])
        return await show(outbox, reply)

    monkeypatch.setattr(Outbox, "show", noted)
    await chat.slash("replay", file=("games.pdn", PDN.encode()))
    assert shown[:-1] == [f"Reading game {number} of 3…" for number in (1, 2, 3)]
    (message,) = chat.channel.history(viewer=chat.bob)
    assert message.content.startswith("The file has 3 games.")


async def test_the_winner_is_named_alike_in_every_view(chat, terminal):
    content = reference("checkers/OCA_2.0.pdn").read_bytes()
    title = "Wyllie, J. (White) beat Moorhead, W. (Black), Manchester 1841"
    summary = await chat.slash("replay", file=("oca.pdn", content))
    assert title in summary.content
    assert menus(summary)[0]["options"][0]["description"] == title
    assert title in (await chat.click(summary, "Start")).content
    for flags in ((), ("--move", "end")):
        assert title in terminal("replay", "-", *flags, stdin=content)[1]


@pytest.mark.parametrize(("game", "opening"), [("checkers", "11-15"), ("russian", "c3-d4")])
async def test_a_game_played_here_has_its_winner_in_the_replay_and_the_file(chat, game, opening):
    message = await challenge(chat, game, style="classic")
    await make_move(chat, message, opening)
    await make_move(chat, message, "23-19" if game == "checkers" else "h6-g5")
    await resign_by_menu(chat, message, "Resign")
    winner, loser = ("ann", "bob") if "The winner is ann" in message.content else ("bob", "ann")
    second, first = ("White", "Black") if game == "checkers" else ("Black", "White")
    title = f"{winner} ({second}) beat {loser} ({first})"
    assert title in (await chat.click(message, "Replay")).content
    assert title in (await chat.slash("replay", file=("a.pdn", await attached(message)))).content


async def test_moves_have_the_files_own_numbers(chat, terminal):
    content = b'[FEN "B:W21,22:B1,2"] 40... 1-5 41. 22-18 2-6 {Slow} 42. 21-17 *'
    summary = await chat.slash("replay", file=("a.pdn", content))
    assert "1 comment: game 1, move 41." in summary.content
    shown = await chat.fill(summary, "Go to…", game="1", move="41 b")
    assert "move 41 of 42" in shown.content
    assert "Next move: Black played 2-6" in shown.content
    lines = ["40. Black 1-5", "41. White 22-18", "41. Black 2-6 (comment)", "42. White 21-17"]
    assert [option["label"] for option in menus(shown)[0]["options"]] == [*lines, "42. End"]
    listed = terminal("replay", "-", "--game", 1, stdin=content)[1]
    rows = [line.replace(".", "").split() for line in ["Move Side Played", *lines, "42. End"]]
    assert [line.split() for line in listed.splitlines()] == rows
    assert "played 22-18" in terminal("replay", "-", "--move", 41, stdin=content)[1]
    refusal = await chat.fill(summary, "Go to…", game="1", move="3")
    assert "no move `3`. This game has moves 40 to 42" in refusal.content


def test_a_real_games_last_move_has_its_own_number(terminal):
    content = reference("checkers/kurnik.pdn").read_bytes()
    shown = terminal("replay", "-", "--move", "63 black", stdin=content)[1]
    assert "Game 1, move 63 " in shown
    assert "Next move: Black played 45-50" in shown


@pytest.mark.parametrize(("aside", "is_told"), [("(22-18 {Sharper})", True), ("(!)", False)])
async def test_the_first_reply_says_that_variations_are_left_out(chat, aside, is_told):
    moves = f"1. 11-15 23-19 {aside} 2. 8-11"
    summary = await chat.slash("replay", file=("a.pdn", moves.encode()))
    assert ("I show only main lines" in summary.content) == is_told
    for options in ({"moves": moves}, {"position": moves}):
        assert ("only the main line" in (await chat.slash("checker", **options)).content) == is_told
