import asyncio
import json
import random
import re
from dataclasses import replace

import pytest

from bot.features.kinds.backgammon.table import BackgammonTable
from bot.features.play import store
from games.backgammon import Position, read_play, read_position
from games.backgammon.match.live import LiveMatch, resign
from games.backgammon.match.reading import read_match
from games.backgammon.rules import Play, Step
from games.checkers.pdn import read_pdn
from games.checkers.reading import play_through
from games.errors import InputError
from tests.support import wire
from tests.support.chat import attached, controls, labels, last, menus
from tests.support.chores import do_chores
from tests.support.playing import next_press
from tests.support.process import bot_process
from tests.support.records import needs_engine


@pytest.fixture(autouse=True)
def _known_dice(monkeypatch):
    monkeypatch.setattr("bot.features.kinds.backgammon.table.new_seed", lambda: "0" * 32)
    monkeypatch.setattr("secrets.randbits", random.Random(1).getrandbits)


def on_turn(chat, message):
    return chat.ann if "Your turn, ann" in message.content else chat.bob


async def challenge(chat, game, **options):
    message = await chat.slash("play", game=game, opponent=chat.bob, **options)
    await chat.click(message, "Accept", by=chat.bob)
    return message


async def resign_by_menu(chat, message, label):
    player = on_turn(chat, message)
    await chat.choose(message, label, by=player, menu=-1)
    await chat.click(message, label, by=player)


async def play_out(chat, message, seed):
    rng = random.Random(seed)
    while press := next_press(controls(message), rng):
        custom_id, value = press
        player = on_turn(chat, message)
        if value:
            await player.select(message, [value], custom_id=custom_id)
        else:
            await player.click(message, custom_id=custom_id)
        assert chat.mistakes == []
        if rng.random() < 0.02:
            await chat.restart()
    assert "Rematch" in labels(message)
    return (await attached(message, -1)).decode()


def pings(chat):
    bodies = (request.json for request in chat.env.http_requests if isinstance(request.json, dict))
    allowed = ((body.get("data") or body).get("allowed_mentions") or {} for body in bodies)
    return [int(user) for mentions in allowed for user in mentions.get("users", [])]


async def test_a_whole_backgammon_match_with_dice_that_can_be_checked(chat, terminal):
    message = await challenge(chat, "backgammon", points=2, style="compact")
    promised = re.search(r"`(\w{64})`", message.content)[1]
    assert "0" * 32 not in message.content
    match = read_match(await play_out(chat, message, 1))
    assert match.players == ("ann", "bob")
    assert not any(turn.fault for game in match.games for turn in game.turns)
    name = "ann" if match.games[-1].score_after[0] == 2 else "bob"
    winner = getattr(chat, name)
    assert f"The winner is {name}." in message.content
    assert "Backgammon: 1 won, 0 lost" in (await chat.slash("games", winner)).content

    output = terminal(*re.search(r"`boardbot (dice .*)`", message.content)[1].split())[1]
    assert promised in output
    rolls = iter(
        tuple(sorted(map(int, d), reverse=True)) for d in re.findall(r"\. (\d\d)\n", output)
    )
    for game in match.games:
        dice = [turn.position.dice for turn in game.turns if turn.play]
        assert dice == [next(r for r in rolls if r[0] != r[1]), *(next(rolls) for _ in dice[1:])]
    assert next(rolls, None) is None
    assert pings(chat) == [chat.bob.id]


@pytest.mark.parametrize(("game", "opponent"), [("checkers", True), ("draughts", False)])
async def test_whole_checkers_games(chat, game, opponent):
    if opponent:
        message = await challenge(chat, game, style="classic")
    else:
        message = await chat.slash("play", game=game, level="medium", style="classic")
    (written,) = read_pdn(await play_out(chat, message, 2))
    assert play_through(written).fault == ""
    assert written.tags["result"] != "*"
    assert "Game 1 of 1, move 1 of" in (await chat.click(message, "Replay")).content
    rematch = await chat.click(message, "Rematch")
    assert rematch.id != message.id
    assert ("Accept" if opponent else "Type it") in labels(rematch)
    assert "Rematch" not in labels(message)


@needs_engine
async def test_a_whole_game_against_the_backgammon_bot_and_its_review(chat):
    message = await chat.slash("play", game="backgammon", level="easy")
    assert message.attachments[0].filename == "position.png"
    await resign_by_menu(chat, message, "Resign a single game")
    assert "The winner is the easy bot" in message.content
    assert "error rate" in (await chat.click(await short_game(chat), "Review")).content
    message = await chat.click(message, "Rematch")
    assert read_match(await play_out(chat, message, 3)).players == ("ann", "the easy bot")


async def short_game(chat):
    message = await challenge(chat, "backgammon", style="classic")
    player = on_turn(chat, message)
    await chat.choose(message, "", by=player)
    await chat.click(message, "Confirm", by=player)
    await resign_by_menu(chat, message, "Resign a gammon")
    await chat.click(message, "Accept", by=player)
    return message


@needs_engine
async def test_the_bot_refuses_too_small_a_resignation_only_when_it_stands_better(chat):
    from games.backgammon.engine.player import says_yes

    gammonish = LiveMatch("", read_position("-----------O---------bbb--:0:0:1:00:0:0:0:7:10"))
    assert [says_yes(resign(gammonish, kind).position, "easy") for kind in (1, 2)] == [False, True]
    stranded = read_position("white: 23(4) 22(3) 6(8) red: 1(2)")
    stranded = LiveMatch("", replace(stranded, dice=(2, 1), length=7))
    assert [says_yes(resign(stranded, kind).position, "easy") for kind in (2, 3)] == [False, True]


@pytest.mark.parametrize("game", ["backgammon", "checkers"])
async def test_resigning_is_confirmed(chat, game):
    message = await challenge(chat, game, style="compact")
    player, before = on_turn(chat, message), (message.content, labels(message))
    await chat.choose(message, "Resign", by=player, menu=-1)
    assert "Do you really want to resign" in message.content
    other = chat.bob if player is chat.ann else chat.ann
    assert "turn" in (await chat.click(message, labels(message)[1], by=other)).content
    await chat.restart()
    await chat.click(message, "Keep playing", by=player)
    assert (message.content, labels(message)) == before


@needs_engine
async def test_a_finished_game_is_stored_and_reviewed_once(chat, services, monkeypatch):
    message, run, jobs = await short_game(chat), services.engine.run, []

    async def counting(call, user_id, **options):
        jobs.append(call)
        return await run(call, user_id, **options)

    monkeypatch.setattr(services.engine, "run", counting)
    reviews = [await chat.click(message, "Review", by) for by in (chat.ann, chat.ann, chat.bob)]
    assert (len(jobs), len({review.content for review in reviews})) == (1, 1)
    assert "1 replay:" in (await chat.slash("privacy")).content
    assert "0 replays" in (await chat.slash("privacy", chat.bob)).content


async def test_a_rematch_is_posted_even_if_the_old_message_cannot_change(chat):
    message = await challenge(chat, "draughts")
    await resign_by_menu(chat, message, "Resign")
    chat.env.inject_error("POST", "/interactions/*/callback", status=400, code=50035)
    await chat.click(message, "Rematch")
    assert "challenges you" in chat.channel.history(viewer=chat.bob)[-1].content


async def test_names_stay_text(chat):
    odd = chat.member("*@everyone*")
    message = await chat.slash("play", odd, game="checkers", level="easy", style="compact")
    shared = await chat.click(
        await chat.click(await chat.slash("checker"), "Picture", odd), "Share", odd
    )
    for shown in (message, shared):
        assert "\\*@\u200beveryone\\*" in shown.content


async def test_only_the_right_person_can_act(chat):
    carl = chat.member("carl")
    message = await chat.slash("play", game="checkers", opponent=chat.bob)
    assert "somebody else's game" in (await chat.click(message, "Accept", by=carl)).content
    assert "your own challenge" in (await chat.click(message, "Accept")).content
    await chat.click(message, "Accept", by=chat.bob)
    before = message.content
    for member in (chat.bob, carl):
        assert (await chat.choose(message, "11-15", by=member)).ephemeral
    assert message.content == before


async def test_typing_undo_and_an_illegal_move(chat):
    message = await challenge(chat, "checkers")
    assert "can only play" in (await chat.fill(message, "Type it", move="11-18")).content
    await chat.fill(message, "Type it", move="11 15")
    assert "Chosen: 11-15" in message.content
    await chat.click(message, "Undo")
    assert "Confirm" not in labels(message)


async def test_a_draw_can_be_offered_once_a_move(chat):
    message = await challenge(chat, "checkers")
    await chat.choose(message, "draw", menu=-1)
    await chat.click(message, "Play on", by=chat.bob)
    assert [choice["label"] for choice in menus(message)[-1]["options"]] == ["Resign"]
    await chat.choose(message, "11-15")
    await chat.click(message, "Confirm")
    await chat.choose(message, "draw", by=chat.bob, menu=-1)
    await chat.click(message, "Accept the draw")
    assert '[Result "1/2-1/2"]' in (await attached(message, -1)).decode()
    assert "Replay" in labels(message)
    assert "1 drawn" in (await chat.slash("games")).content


async def test_a_player_who_has_been_away_is_pinged_once(chat, clock):
    message = await challenge(chat, "checkers")
    clock.seconds += 601
    await chat.choose(message, "11-15")
    chat.env.inject_error("POST", "/interactions/*/callback", status=400, code=50035)
    for _ in range(2):  # the first edit fails, and the second press shows the present board
        await chat.click(message, "Confirm")
    await chat.choose(message, "24-20", by=chat.bob)
    await chat.click(message, "Confirm", by=chat.bob)
    assert pings(chat) == [chat.bob.id] * 2


async def test_an_outdated_message_shows_the_present_board(chat):
    old = await challenge(chat, "checkers")
    listed = await chat.slash("games")
    assert "American checkers against bob: your turn" in listed.content
    new = await chat.choose(listed, "American")
    assert not new.ephemeral
    await chat.choose(new, "11-15")
    await chat.click(new, "Confirm")
    await chat.choose(old, "9-13")
    assert old.content == new.content
    assert "Black 11-15" in old.content


async def test_the_seat_opens_to_anyone_before_the_first_move(chat):
    message = await chat.slash("play", game="checkers", level="easy")
    await chat.click(message, "Open the seat to anyone")
    await chat.click(message, "Take the seat", by=chat.bob)
    assert "bob (White)" in message.content
    moved = await chat.slash("play", game="checkers", level="easy")
    await chat.choose(moved, "11-15")
    await chat.click(moved, "Confirm")
    assert "Open the seat to anyone" not in labels(moved)


async def test_expiry_and_the_limit_of_open_games(chat, clock, monkeypatch):
    monkeypatch.setattr(store, "MAX_OPEN", 2)
    waiting = await chat.slash("play", game="checkers", opponent=chat.bob)
    playing = await challenge(chat, "checkers")
    assert "is the limit" in (await chat.slash("play", game="checkers")).content
    assert not (await chat.slash("play", chat.bob, game="checkers")).ephemeral
    clock.seconds += 24 * 3600
    assert "expired" in (await chat.click(waiting, "Accept", by=chat.bob)).content
    clock.seconds += 13 * 24 * 3600
    assert "expired" in (await chat.choose(playing, "11-15")).content


async def test_privacy_hides_coming_rolls_and_leaves_the_opponents_record(chat):
    finished = await short_game(chat)
    await challenge(chat, "backgammon")
    summary = await chat.slash("privacy")
    data = json.loads(await attached(await chat.click(summary, "Export")))
    assert (len(data["seats"]), len(data["seats_details"])) == (2, 1)
    await chat.click(await chat.click(summary, "Delete"), "Delete everything")
    bobs = (await chat.slash("games", chat.bob)).content
    assert "no open games" in bobs
    assert "Backgammon: " in bobs
    assert "a former player (White)" in (await chat.click(finished, "Rematch", by=chat.bob)).content


async def test_in_a_dm_with_the_bot(chat):
    assert "Type it" in labels(last(await chat.ann.user.slash("play", game="draughts")))


async def test_double_clicks_refused_edits_and_sigkill_lose_nothing(loopback, tmp_path):
    async def chosen(message, move):
        menu = wire.controls(message)[0]["custom_id"]
        return await (await loopback.press(message, menu, value=move)).message("Chosen")

    async with bot_process(loopback, tmp_path) as bot:
        board = await (await loopback.slash("play", game="checkers", level="hard")).message(
            "Your turn"
        )
        loopback.fail("callback", 400, 30046)
        afresh = await chosen(board, "11-15")
        assert afresh["id"] != board["id"]
        clicks = await asyncio.gather(*(loopback.click(afresh, "Confirm") for _ in range(2)))
        thinking = [await click.message("thinking") for click in clicks]
        bot.process.kill()
    async with bot_process(loopback, tmp_path) as bot:
        present = await (await loopback.click(thinking[0], "Continue")).message("Your turn")
        again = await (await loopback.click(afresh, "Confirm")).message()
        assert again["content"] == present["content"]
        asked = await loopback.press(
            present, wire.controls(present)[-1]["custom_id"], value="resign"
        )
        ended = await loopback.click(await asked.message("really"), "Resign")
        (written,) = read_pdn((await ended.message("winner"))["files"]["game.pdn"].decode())
    assert (written.moves[0], play_through(written).fault) == ("11-15", "")
    assert "ERROR" not in bot.log


async def test_where_discord_hides_replies_it_offers_the_bot(loopback, tmp_path):
    guest = {"where": "user-install"}
    async with bot_process(loopback, tmp_path):
        asked = await loopback.slash("play", context=guest, game="checkers", opponent=wire.User(8))
        offer = await asked.message("to you alone")
        board = await (await loopback.click(offer, "Play against me", context=guest)).message(
            "Your turn"
        )
        assert "the medium bot" in board["content"]
        friends = {"where": "group-dm"}
        asked = await loopback.slash(
            "play", context=friends, game="checkers", opponent=wire.User(8)
        )
        accepted = await loopback.click(await asked.message("challenges"), "Accept", 8, friends)
        assert "position.png" in (await accepted.message("Your turn"))["files"]
        listed = await (await loopback.slash("games", 8, guest)).message("Checkers|checkers")
        (menu,) = wire.controls(listed)
        shown = await loopback.press(listed, "play.post", 8, menu["options"][0]["value"], guest)
        await shown.message("your opponent would not learn")


def test_a_final_score_stops_at_the_match_length():
    table = BackgammonTable(LiveMatch("", Position(score=(0, 12), length=3)))
    reply = table.show("", "", "picture", (), None)
    assert "Final score: 0-3." in reply.text
    assert "White 0, Red 3 in a match to 3" in reply.files[0].alt


def test_typing_may_finish_a_play_or_give_all_of_it():
    position = Position(dice=(4, 2))
    table = BackgammonTable(LiveMatch("", position), Play((Step(24, 20, False),)))
    assert table.act("typed", "24/22").begun == read_play(position, "24/20 24/22")
    assert table.act("typed", "8/4 6/4").begun == read_play(position, "8/4 6/4")
    with pytest.raises(InputError, match="Undo takes back `24/20`"):
        table.act("typed", "24/23")


async def test_forced_moves_are_shown_with_the_choices_that_led_to_them(chat):
    message = await challenge(chat, "checkers", style="classic")
    for move in ("11-15", "21-17", "15-18", "23x14"):
        await chat.choose(message, move, by=on_turn(chat, message))
        await chat.click(message, "Confirm", by=on_turn(chat, message))
    assert (
        "Black 15-18 · White 23x14 · Black 9x18 (forced) · White 22x15 (forced)" in message.content
    )


async def test_a_game_without_moves_has_nothing_to_replay(chat):
    message = await challenge(chat, "draughts")
    await resign_by_menu(chat, message, "Resign")
    assert labels(message) == ["Rematch"]


async def test_calling_challenges_off_does_not_lift_the_daily_limit(chat, services, monkeypatch):
    monkeypatch.setattr(store, "MAX_A_DAY", 1)
    await chat.click(await chat.slash("play", game="checkers", opponent=chat.bob), "Decline")
    await do_chores(services, chat.env.bot.post)
    assert "in 24 hours" in (await chat.slash("play", game="checkers", opponent=chat.bob)).content
    assert "no open games" in (await chat.slash("games")).content
