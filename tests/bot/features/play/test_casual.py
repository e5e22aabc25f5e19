"""Casual games, their takebacks, and pings on every turn."""

import random
import re
from dataclasses import replace

import pytest

from bot.features.kinds.registry import KINDS
from bot.features.play import board, store
from bot.features.play.replies import GameControl
from games.backgammon import Position, read_match, words
from games.backgammon.details import with_details, write_details
from games.backgammon.engine.scores import plays_by_score
from games.backgammon.engine.search import analyze_plays
from games.backgammon.match import live
from games.backgammon.rules import legal_plays
from tests.support.chat import attached, controls, fenced, labels
from tests.support.due_work import run_due_work
from tests.support.gnubg import gnubg, needs_gnubg
from tests.support.records import needs_engine
from tests.support.seats import (
    backgammon_table,
    challenge,
    first_play,
    from_more,
    move,
    pings,
    resign_by_menu,
    set_up,
)

HOUR = 3600
ASK, ALLOW = "Ask for a takeback", "Allow the takeback"


@pytest.fixture
async def game(chat):
    """A casual game of checkers in which ann has moved."""
    message = await challenge(chat, "checkers", style="compact", rated=False, hours=10)
    await move(chat, message, "11-15")
    return message


async def offered(chat, message, by):
    return labels(await chat.click(message, "More", by=by))


def deadline(message):
    return int(re.search(r"Deadline: <t:(\d+)", message.content)[1])


async def stored(services, message):
    return await store.load(services, controls(message)[-1]["custom_id"].split("|")[1])


async def test_the_challenge_states_the_terms_and_a_rematch_keeps_them(chat):
    terms = "**Backgammon to 3 points (casual, no cube)**"
    message = await chat.slash("play", opponent=chat.bob, points=3, cube=False, style="compact")
    assert terms in message.content
    assert "changes no rating, and a move can be taken back" in message.content
    await chat.click(message, "Accept", by=chat.bob)
    await first_play(chat, message)
    assert "Roll" not in labels(message)
    assert "Roll for me (no doubling)" not in await offered(chat, message, chat.bob)
    await resign_by_menu(chat, message, "Resign the match")
    assert "rating" not in message.content
    assert "no standings" in (await chat.slash("standings")).content
    assert read_match(await attached(message, -1)).games[0].turns[0].position.is_cubeless
    assert terms in (await chat.click(message, "Rematch")).content


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"cube": False, "rated": True}, "cannot be rated"),
        ({"cube": False, "game": "checkers"}, "only for backgammon"),
    ],
)
async def test_options_that_contradict_each_other(chat, options, cause):
    refusal = await chat.slash("play", **options)
    assert (refusal.ephemeral, cause in refusal.content) == (True, True)


async def test_a_rated_game_has_no_takebacks(chat):
    message = await challenge(chat, "checkers", style="compact")
    await move(chat, message, "11-15")
    assert ASK not in await offered(chat, message, chat.ann)


async def test_a_takeback_needs_the_opponents_yes_and_happens_once(chat, services, game):
    await move(chat, game, "24-20")
    before = fenced(game)
    await move(chat, game, "8-11")
    moved, menus = fenced(game), [await chat.click(game, "More") for _ in range(2)]
    request = await chat.click(menus[0], ASK)
    assert "has changed" in (await chat.click(menus[1], ASK)).content
    assert (request.ephemeral, pings(chat)) == (False, [chat.bob.id] * 2), "and the challenge"
    await run_due_work(services)
    assert "ann asks to take back a move" in game.content
    assert "your own request" in (await chat.click(request, ALLOW)).content
    assert "not a player" in (await chat.click(request, ALLOW, chat.member("carl"))).content
    assert (fenced(game), (await stored(services, game)).has_takebacks) == (moved, False)

    await chat.restart()
    second = await chat.click(game, "More", by=chat.bob)
    await chat.click(request, ALLOW, chat.bob)
    assert "request is over" in (await chat.click(second, ALLOW, chat.bob)).content
    assert "ann has taken back a move.\nYour turn, ann" in game.content
    assert (fenced(game), (await stored(services, game)).has_takebacks) == (before, True)
    assert ASK not in await offered(chat, game, chat.ann) + await offered(chat, game, chat.bob)


async def test_a_refused_or_ignored_request_cannot_be_repeated(chat, services, game):
    await chat.click(await from_more(chat, game, ASK, chat.ann), "Refuse", chat.bob)
    await run_due_work(services)
    assert "bob has refused the takeback" in game.content
    assert ASK not in await offered(chat, game, chat.ann)
    await move(chat, game, "24-20")
    ignored = await from_more(chat, game, ASK, chat.bob)
    await move(chat, game, "8-11")
    assert "request is over" in (await chat.click(ignored, ALLOW)).content
    assert ASK not in await offered(chat, game, chat.bob)
    assert "take" not in game.content


@pytest.mark.parametrize(
    ("first", "second", "left"), [(9, None, 1), (9, 2, 1), (1, 7, 3), (11, None, None)]
)
async def test_a_takeback_gains_no_time(chat, services, clock, first, second, left):
    """Ann moves after `first` hours of 10, and may then wait `second` hours on her next turn."""
    message = await challenge(chat, "checkers", style="compact", rated=False, hours=10)
    clock.seconds += first * HOUR
    await move(chat, message, "11-15")
    if left is None:
        assert ASK not in await offered(chat, message, chat.ann)
        return
    if second:
        await move(chat, message, "24-20")
        clock.seconds += second * HOUR
    running = deadline(message)
    request = await from_more(chat, message, ASK, chat.ann)
    assert (await stored(services, message)).due_at == running
    await chat.click(request, ALLOW, chat.bob)
    assert deadline(message) == clock.seconds + left * HOUR
    clock.seconds += left * HOUR
    await run_due_work(services)
    assert "ann's time is up" in chat.channel.history()[-1].content


async def test_a_request_and_a_ping_outlive_a_kill(chat, services, clock, game, monkeypatch):
    async def killed(*_):
        pass

    async def posts_after_a_restart():
        before = len(chat.channel.history())
        await chat.restart()
        for _ in range(2):
            clock.seconds += 40
            await run_due_work(services)
        return chat.channel.history()[before:]

    monkeypatch.setattr(board, "notify", killed)
    await chat.slash("settings", ping=True)
    await from_more(chat, game, ASK, chat.ann)
    (request,) = await posts_after_a_restart()
    await chat.click(request, ALLOW, chat.bob)
    (ping,) = await posts_after_a_restart()
    assert f"<@{chat.ann.id}>, it is your turn" in ping.content


async def test_the_bot_agrees_and_its_seat_can_go_to_a_person_on_the_same_terms(chat, services):
    message = await chat.slash("play", game="checkers", level="easy", style="compact", rated=False)
    start = fenced(message)
    await move(chat, message, "11-15")
    stale = await chat.click(message, "More")
    await from_more(chat, message, "Take back my move")
    assert fenced(message) == start
    await move(chat, message, "9-13")
    assert "has changed" in (await chat.click(stale, "Take back my move")).content
    await from_more(chat, message, "Take back my move")
    await chat.click(message, "Play a person")
    assert "(casual)" in message.content
    assert not (await stored(services, message)).has_takebacks


async def test_backgammon_comes_back_to_the_same_dice(chat):
    message = await challenge(chat, "backgammon", points=5, style="compact", rated=False)
    opening = fenced(message), labels(message)
    await first_play(chat, message)
    await chat.click(message, "Roll", by=chat.bob)
    rolled = re.search(r"Red to play \d\d", message.content)[0]
    assert ASK not in await offered(chat, message, chat.bob), "a roll is not a move"
    await chat.click(await from_more(chat, message, ASK, chat.ann), ALLOW, chat.bob)
    assert (fenced(message), labels(message)) == opening
    await first_play(chat, message)
    await chat.click(message, "Double to 2", by=chat.bob)
    request = await from_more(chat, message, ASK, chat.bob)
    assert len(await offered(chat, message, chat.bob)) == 5
    assert len(await offered(chat, message, chat.ann)) == 6, "more than there are rows"
    await chat.click(request, ALLOW)
    await chat.click(message, "Roll", by=chat.bob)
    assert rolled in message.content


async def test_a_game_that_has_ended_stays_ended(chat, monkeypatch):
    set_up(monkeypatch, backgammon_table(Position(length=5)))
    message = await challenge(chat, "backgammon", points=5, style="compact", rated=False)
    await chat.click(message, "Double to 2")
    await chat.click(message, "Pass", by=chat.bob)
    assert ASK not in await offered(chat, message, chat.ann) + await offered(
        chat, message, chat.bob
    )


def step(table, rng):
    """Press any of the table's buttons, but Undo and Type it."""
    choices, buttons = table.controls(lambda *fields: GameControl("", 0, *fields))
    row = rng.choice(choices) if choices else buttons[:1]
    if not isinstance(row, tuple):
        return table.act("move", rng.choice(row.choices).value)
    pressed = rng.choice(row).control
    return table.act(pressed.verb, pressed.value or "")


@pytest.mark.parametrize("name", ["backgammon", "checkers", "russian"])
def test_after_any_takeback_the_same_choices_give_the_same_game(name):
    rng, table = random.Random(name), KINDS[name].new_table(25, False)
    for _ in range(12):
        seed, presses, outcomes = rng.random(), rng.randrange(1, 9), []
        start, bookmark = table, table.bookmark()
        for _ in range(2):
            same, table = random.Random(seed), start
            for _ in range(presses):
                table = table if table.to_act is None else step(table, same)
            table = table if table.to_act is None else table.act("undo", "")
            outcomes.append((table.bookmark(), table.record("ab")))
            if table.to_act is None:
                return
            start = KINDS[name].load_table(table.back_to(bookmark).dump())
            assert start.bookmark() == bookmark
        assert outcomes[0] == outcomes[1]


NO_CUBE = Position(dice=(2, 1), length=3, cube_limit=1)


def test_an_edit_keeps_a_position_cubeless_until_it_gives_a_cube():
    details = write_details(NO_CUBE)
    assert with_details(NO_CUBE, details._replace(dice="Red")).is_cubeless
    for cube in ("1 centred", "2 White"):
        assert (
            with_details(NO_CUBE, details._replace(cube=cube)).cube_limit == Position().cube_limit
        )


@needs_engine
def test_a_cubeless_play_is_cubeless_at_every_score():
    own, best = plays_by_score(NO_CUBE)[3, 3], analyze_plays(NO_CUBE).ranked[0]
    assert own[best.play] == pytest.approx(best.equity)


def cubeless_match(seed):
    rng, match = random.Random(seed), live.start(f"{seed:032}", 4, cube=False)
    while not match.winner:
        assert match.position.dice, "nobody is asked about the cube"
        assert not re.search("Crawford|Cube", words.describe_with_warnings(match.position))
        match = live.make_play(match, rng.choice(legal_plays(match.position)))
    return replace(backgammon_table(Position(length=4)), match=match).record(["ann", "bob"]).content


def test_a_cubeless_match_and_its_file_have_no_cube_decision_and_no_crawford_game():
    turns = [turn for game in read_match(cubeless_match(1)).games for turn in game.turns]
    assert any(turn.position.at_match_point and turn.play for turn in turns)
    assert not any(turn.could_double or turn.position.crawford or turn.fault for turn in turns)


@needs_gnubg
def test_that_file_stays_cubeless_through_gnubg_with_its_cube_off(tmp_path):
    (file := tmp_path / "match.mat").write_bytes(cubeless_match(1))
    with gnubg("set cube use off") as ask:
        ask(f"import mat {file}")
        ask(f"save match {tmp_path / 'match.sgf'}")
    last = read_match((tmp_path / "match.sgf").read_bytes()).games[-1]
    assert last.turns[0].position.is_cubeless


@needs_engine
def test_the_engine_values_a_cubeless_position_without_the_cube():
    from games.backgammon.engine import sage, search

    position = Position(length=5, score=(1, 2), dice=(3, 1), cube_limit=1)
    for rated in (search.rank_at_one_ply(position)[0], search.analyze_plays(position).ranked[0]):
        assert rated.equity == pytest.approx(
            sage.cubeless_equity(position, rated.chances), abs=1e-4
        )
    with_cube = search.rank_at_one_ply(replace(position, cube_limit=1024))[0]
    assert with_cube.equity > rated.equity + 0.1


@needs_engine
async def test_the_bot_never_doubles_without_the_cube_and_the_review_misses_no_double(chat):
    message = await chat.slash("play", points=5, cube=False, level="easy", style="compact")
    for _ in range(3):
        assert not {"Roll", "Take"} & set(labels(message))
        await first_play(chat, message)
    await resign_by_menu(chat, message, "Resign the match")
    replay = await chat.slash("replay", file=("match.mat", await attached(message, -1)))
    assert "No cube" in (await chat.click(replay, "Start")).content
    review = await chat.click(message, "Review")
    assert "PR" in review.content
    assert "ouble" not in review.content


async def test_a_player_who_asks_is_pinged_on_every_turn_and_the_other_is_not(chat):
    message = await challenge(chat, "checkers", style="compact")
    menu = await from_more(chat, message, "Ping me every turn", chat.ann)
    assert "`ping`: True" in (await chat.slash("settings")).content
    for written in ("11-15", "24-20", "8-11", "28-24"):
        await move(chat, message, written)
    await chat.click(menu, "Stop pinging me every turn")
    for written in ("9-13", "22-18"):
        await move(chat, message, written)
    assert pings(chat) == [chat.bob.id, chat.ann.id, chat.ann.id]
