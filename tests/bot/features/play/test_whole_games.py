import json
import random
import re

import pytest

from bot.workers.engine import JUDGE, MATCH_CHANCES
from games.backgammon import Position, Side, read_match
from games.checkers.inference import play_through
from games.checkers.pdn import read_pdn
from tests.support.chat import attached, controls, fenced, labels
from tests.support.playing import next_press
from tests.support.records import needs_engine
from tests.support.seats import (
    backgammon_table,
    challenge,
    first_play,
    from_more,
    on_turn,
    pings,
    resign_by_menu,
    set_up,
    short_game,
)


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


@pytest.mark.slow
async def test_a_whole_backgammon_match_with_dice_that_can_be_checked(chat, terminal):
    message = await challenge(chat, "backgammon", points=2, style="compact")
    promised = re.search(r"`(\w{64})`", (await chat.click(message, "More")).content)[1]
    match = read_match(await play_out(chat, message, 1))
    assert match.players == ("ann", "bob")
    assert not any(turn.fault for game in match.games for turn in game.turns)
    name = "ann" if match.games[-1].score_after[0] == 2 else "bob"
    winner = getattr(chat, name)
    assert f"The winner is {name}." in message.content
    assert fenced(await chat.slash("games", winner)).split()[4:] == ["Backgammon", "1", "0", "0"]

    proof = await chat.click(message, "More")
    output = terminal(*re.search(r"`boardbot (dice .*)`", proof.content)[1].split())[1]
    assert promised in output
    rolls = iter(
        tuple(sorted(map(int, d), reverse=True)) for d in re.findall(r"\. (\d\d)\n", output)
    )
    for game in match.games:
        dice = [turn.position.dice for turn in game.turns if turn.play]
        assert dice == [next(r for r in rolls if r[0] != r[1]), *(next(rolls) for _ in dice[1:])]
    assert next(rolls, None) is None
    assert pings(chat) == [chat.bob.id]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "opponent"), [("checkers", True), ("draughts", False), ("russian", False)]
)
async def test_whole_checkers_games(chat, game, opponent):
    if opponent:
        message = await challenge(chat, game, style="classic")
    else:
        message = await chat.slash("play", game=game, level="medium", style="classic")
    (written,) = read_pdn(await play_out(chat, message, 2))
    assert play_through(written).fault == ""
    assert written.tags["result"] != "*"
    assert "Game 1 of 1, move 1 of" in (await chat.click(message, "Replay")).content
    assert "Review" in labels(message)
    rematch = await chat.click(message, "Rematch")
    assert rematch.id != message.id
    assert ("Accept" if opponent else "Type it") in labels(rematch)
    assert "Rematch" not in labels(message)


@needs_engine
async def test_a_whole_game_against_the_backgammon_bot_and_its_review(chat):
    message = await chat.slash("play", game="backgammon", level="easy")
    assert message.attachments[0].filename == "position.png"
    await resign_by_menu(chat, message, "Cancel the game")
    assert "is cancelled" in message.content
    assert "Error rate (PR)" in (await chat.click(await short_game(chat), "Review")).content
    message = await chat.click(message, "Rematch")
    assert read_match(await play_out(chat, message, 3)).players == ("ann", "the easy bot")


@needs_engine
async def test_a_finished_game_is_stored_and_reviewed_once(chat, services, monkeypatch):
    message, run, jobs = await short_game(chat), services.engine.run, []

    async def counting(call, user_id, **options):
        jobs.append(call)
        return await run(call, user_id, **options)

    monkeypatch.setattr(services.engine, "run", counting)
    reviews = [await chat.click(message, "Review", by) for by in (chat.ann, chat.ann, chat.bob)]
    assert len({fenced(review) for review in reviews}) == 1
    assert [job.function for job in jobs] == [JUDGE.function, MATCH_CHANCES.function]
    assert "1 replay:" in (await chat.slash("privacy")).content
    assert "replay:" not in (await chat.slash("privacy", chat.bob)).content


@pytest.mark.usefixtures("no_thinking")
async def test_a_rematch_is_posted_even_if_the_old_message_cannot_change(chat):
    message = await challenge(chat, "draughts")
    await resign_by_menu(chat, message, "Cancel the game")
    chat.env.inject_error("POST", "/interactions/*/callback", status=400, code=50035)
    await chat.click(message, "Rematch")
    assert "challenges you" in chat.channel.history(viewer=chat.bob)[-1].content


async def test_privacy_hides_coming_rolls_and_leaves_the_opponents_record(chat):
    finished = await short_game(chat)
    await challenge(chat, "backgammon")
    summary = await chat.slash("privacy")
    data = json.loads(await attached(await chat.click(summary, "Export")))
    assert (len(data["seats"]), len(data["seats_details"])) == (2, 1)
    await chat.click(await chat.click(summary, "Delete"), "Delete everything")
    bobs = (await chat.slash("games", chat.bob)).content
    assert "no open games" in bobs
    assert "Backgammon " in bobs
    shown = (await chat.click(finished, "Rematch", by=chat.bob)).content
    assert ("a former player (White)" in shown, shown.count("rating is now")) == (True, 1)


@pytest.mark.parametrize(
    ("game", "points", "ending"),
    [("backgammon", 5, "Resign"), ("draughts", 1, "Resign"), ("checkers", 1, "Offer a draw")],
)
async def test_a_game_that_ends_before_any_move_is_aborted(chat, game, points, ending):
    message = await challenge(chat, game, points=points)
    if ending == "Resign":
        await resign_by_menu(chat, message, "Cancel the game", chat.bob)
    else:
        await from_more(chat, message, ending)
        await chat.click(message, "Accept the draw", by=chat.bob)
    assert "is cancelled" in message.content
    assert (labels(message), list(message.attachments)) == (["Rematch"], [])
    assert "no standings" in (await chat.slash("standings")).content
    assert (await chat.slash("games")).content.endswith("no open games. Start one with `/play`.")
    rematch = await chat.click(message, "Rematch")
    assert "is cancelled" in message.content
    await chat.click(rematch, "Accept", by=chat.bob)
    assert "Your turn" in rematch.content


@pytest.mark.parametrize(
    ("length", "cube", "offered"),
    [
        (1, 1, ["the game"]),
        (3, 2, ["a single game", "the match"]),
        (5, 1, ["a single game", "a gammon", "a backgammon", "the match"]),
    ],
)
async def test_there_is_one_way_to_resign_the_match(chat, monkeypatch, length, cube, offered):
    set_up(monkeypatch, backgammon_table(Position(dice=(3, 1), length=length, cube=cube)))
    message = await challenge(chat, "backgammon", style="compact")
    await first_play(chat, message)
    question = await from_more(chat, message, "Resign")
    assert labels(question) == [*(f"Resign {what}" for what in offered), "Keep playing"]


async def test_the_figures_of_a_result_agree_in_every_view(chat, monkeypatch):
    doubled = Position(dice=(3, 1), length=3, cube=2, cube_owner=Side.RED)
    set_up(monkeypatch, backgammon_table(doubled))
    message = await challenge(chat, "backgammon")
    await first_play(chat, message)
    await resign_by_menu(chat, message, "Resign the match")
    assert "Red resigns the match." in message.content
    assert ("Final score: 3-0" in message.content, "4 points" in message.content) == (True, False)
    alt = message.attachments[0].description
    assert alt.startswith("Backgammon board. White wins the match. Final score: 3-0. white:")
