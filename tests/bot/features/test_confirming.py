"""From a screenshot's reading to what was asked for. The readings are made by hand."""

import asyncio
from dataclasses import replace

import pytest

from bot.chat import respond
from bot.workers.job import Job
from games.backgammon import Position, Side, read_position, write_xgid
from games.backgammon.board import BAR, OFF
from games.backgammon.position import Offer
from screenshots.reading import Cube, Doubt, Lies
from tests.support import wire
from tests.support.chat import labels, last
from tests.support.due_work import run_due_work
from tests.support.records import needs_engine
from tests.support.screenshots import NO_BOARD, read_as, read_back

BOARD = read_position("XGID=-b---BD-B---dE-a-c-e---AA-:0:0:1:00:0:0:0:0:10").board
ROLLED = Position(board=BOARD, dice=(6, 2))
CENTRED = Cube(1, Lies.MIDDLE)
ALL_READ = {"dice": (6, 2), "dice_colour": Side.WHITE, "cube": CENTRED}
SHOT = read_as(BOARD, **ALL_READ)
RIGHT = "That's right"


@pytest.fixture(autouse=True)
def _readings_by_hand(monkeypatch):
    monkeypatch.setattr("bot.features.boards.screenshots.READ_SCREENSHOT", Job(read_back, 60))
    monkeypatch.setattr("bot.terminal.screenshot.read_screenshot", read_back)


def public(chat):
    return [message.content for message in chat.channel.history(viewer=chat.bob)]


def checks(text):
    return [line for line in text.splitlines() if line.startswith("Check: ")]


async def form_of(chat, message, label=RIGHT):
    modal = (await chat.ann.click(message, label=label)).modal
    boxes = (row["component"] for row in modal["components"])
    return {box["custom_id"]: box.get("value") for box in boxes}


async def edit(chat, message, **fields):
    form = await form_of(chat, message, "Edit")
    filled_in = {name: text for name, text in form.items() if text}
    return await chat.fill(message, "Edit", **filled_in | fields)


async def show_position(chat, text, *files):
    message = await chat.bob.send(chat.channel, text, attachments=files)
    return await chat.ann.context_menu(chat.channel, "Show position", message)


async def test_a_board_is_posted_once_with_its_options_after_a_restart(chat):
    asking = await chat.slash("backgammon", file=SHOT, style="picture", moves="24/22 13/7")
    assert (asking.ephemeral, public(chat)) == (True, [])
    assert labels(asking) == [RIGHT, "Edit", "Swap sides", "Mirror"]
    assert "White to play 62 · Cube centred\n" in asking.content
    await chat.restart()
    posted = await chat.fill(asking, RIGHT, score="4-2 to 7")
    assert posted.attachments
    assert "White played `24/22 13/7`" in posted.content
    assert "White 4, Red 2 in a match to 7" in posted.content
    assert "already confirmed" in (await chat.fill(asking, RIGHT, score="4-2 to 7")).content
    assert public(chat) == [posted.content]


async def test_two_presses_at_once_post_once_and_nothing_shows_before(loopback, running_bot):
    image = loopback.upload(*SHOT) | {"content_type": "image/png"}
    async with running_bot():
        sent = await loopback.slash("backgammon", file=image)
        asking = await sent.message("Is this")
        assert sent.callback["data"]["flags"] & wire.EPHEMERAL
        form = await loopback.click(asking, "Edit")
        asking = await (await loopback.submit(form, match="money")).message("Money game")
        presses = await asyncio.gather(*(loopback.click(asking, RIGHT) for _ in range(2)))
        answers = [await press.message("Shared by|already") for press in presses]
    assert sorted("already" in answer["content"] for answer in answers) == [False, True]


@pytest.mark.parametrize(
    ("read", "options", "asked"),
    [
        (ALL_READ, {}, ["score"]),
        ({}, {}, ["turn", "dice", "cube", "score"]),
        ({}, {"dice": "62"}, ["turn", "cube", "score"]),
        ({"cube": CENTRED}, {"moves": "24/22 13/7"}, ["turn", "score"]),
        (ALL_READ | {"dice_colour": None}, {}, ["turn", "score"]),
        ({"cube": Cube(4, Lies.OFFERED)}, {}, ["turn", "score"]),
        ({"cube": Cube(4, Lies.OFFERED)}, {"dice": "62"}, ["turn", "cube", "score"]),
    ],
)
async def test_only_what_is_missing_is_asked(chat, read, options, asked):
    asking = await chat.slash("backgammon", file=read_as(BOARD, **read), **options)
    assert await form_of(chat, asking) == dict.fromkeys(asked)
    said = asking.content.splitlines()[1] + asking.attachments[0].description
    assert "Money" not in said
    assert ("White to play" in said or "on roll" in said) == ("turn" not in asked)
    assert ("ube" in said) <= ("cube" not in asked)


@pytest.mark.parametrize(
    ("read", "answers", "position"),
    [
        (
            {},
            {"turn": "White", "dice": "", "cube": "2 Red"},
            Position(board=BOARD, cube=2, cube_owner=Side.RED),
        ),
        (
            {"bottom": Side.RED, "home_left": True, "cube": Cube(2, Lies.BOTTOM)},
            {"turn": "White", "dice": "2-6"},
            replace(ROLLED, cube=2, cube_owner=Side.RED),
        ),
        (
            {"cube": Cube(4, Lies.OFFERED)},
            {"turn": "Red"},
            Position(board=BOARD.flipped(), cube=2, cube_owner=Side.WHITE, offer=Offer.DOUBLE),
        ),
    ],
)
async def test_the_answers_complete_the_position(chat, read, answers, position):
    asking = await chat.slash("backgammon", file=read_as(BOARD, **read))
    posted = await chat.fill(asking, RIGHT, score="money", **answers)
    assert write_xgid(position) in posted.content


async def test_a_change_of_colours_is_said_before_and_after(chat):
    read = ALL_READ | {"bottom": Side.RED, "dice_colour": Side.RED}
    asking = await chat.slash("backgammon", file=read_as(BOARD, **read))
    assert "Red bears off at the bottom right · Red to play 62" in asking.content
    assert "the side on roll is White" in asking.content
    posted = await chat.fill(asking, RIGHT, score="4-2 to 7")
    assert (
        write_xgid(replace(ROLLED, board=BOARD.flipped(), score=(2, 4), length=7)) in posted.content
    )
    assert "darker checkers as White" in posted.content


@pytest.mark.parametrize(
    ("score", "advice"),
    [
        (" ", "I still need the score"),
        ("match", "How long is the match?"),
        ("4-2", "a match or a money game?"),
        ("6-2 to 7", "`6-2 to 7 post-Crawford`"),
    ],
)
async def test_a_score_that_leaves_something_open_is_asked_again(chat, score, advice):
    asking = await chat.slash("backgammon", file=SHOT)
    await chat.fill(asking, RIGHT, score=score)
    assert advice in asking.content
    assert public(chat) == []
    assert (
        "post-Crawford" in (await chat.fill(asking, RIGHT, score="6-2 to 7 post-Crawford")).content
    )


async def test_a_slip_in_one_answer_keeps_the_others(chat):
    asking = await chat.slash("backgammon", file=read_as(BOARD))
    await chat.fill(asking, RIGHT, turn="White", dice="none", cube="Red", score="DMP")
    assert ("Give the cube's value too" in asking.content, public(chat)) == (True, [])
    assert await form_of(chat, asking) == {"cube": None}
    posted = await chat.fill(asking, RIGHT, cube="none")
    assert write_xgid(Position(board=BOARD, length=1)) in posted.content


async def test_a_redouble_needs_no_turn_and_does_not_block_a_swap(chat):
    asking = await chat.slash("backgammon", file=read_as(BOARD, cube=Cube(2, Lies.TOP)))
    await edit(chat, asking, dice="double")
    assert "A double to 4 is offered" in asking.content
    await edit(chat, asking, dice="Red double")
    await chat.click(asking, "Swap sides")
    assert "Red bears off at the bottom right · White owns the 2-cube" in asking.content
    assert list(await form_of(chat, asking)) == ["turn", "dice", "score"]


async def test_swap_and_mirror_renumber_the_same_checkers(chat):
    shot = read_as(BOARD, cube=Cube(2, Lies.BOTTOM), doubts=(Doubt(6),))
    asking = await chat.slash("backgammon", file=shot)
    assert "White bears off at the bottom right · White owns the 2-cube" in asking.content
    assert checks(asking.content) == ["Check: the 6-point, which I read as 4 white."]
    await chat.click(asking, "Mirror")
    await chat.click(asking, "Swap sides")
    assert "Red bears off at the bottom left · Red owns the 2-cube" in asking.content
    assert checks(asking.content) == ["Check: the 7-point, which I read as 4 white."]
    assert (await form_of(chat, asking, "Edit"))["white"].startswith("20(2) 18(4) 17(2)")


async def test_edit_comes_back_to_the_reading_and_still_leads_on(chat):
    doubts = (Doubt(6), Doubt(13))
    shot = read_as(BOARD, bottom=Side.RED, home_left=True, dice=(5, 2), doubts=doubts)
    asking = await chat.slash("backgammon", file=shot, style="compact")
    form = await form_of(chat, asking, "Edit")
    assert (form["dice"], form["cube"], form["match"]) == ("52", None, None)
    white = form["white"].replace("13(5)", "13(4) 9")
    await edit(chat, asking, white=white, dice="White 62", cube="1", match="money")
    assert (asking.ephemeral, public(chat)) == (True, [])
    assert "bottom left · White to play 62 · Cube centred · Money game" in asking.content
    posted = await chat.click(asking, RIGHT)
    assert "XGID=-b---BD-BA--dD-a-c-e---AA-:0:0:1:62:0:0:0:0:10" in posted.content
    assert "bar 0" in posted.content


async def test_edit_ends_the_doubts_that_it_corrects_and_notices_a_lost_checker(chat):
    asking = await chat.slash("backgammon", file=read_as(BOARD, doubts=(Doubt(6), Doubt(13))))
    await edit(chat, asking, white="24 23 13(4) 8(2) 6(4) 5(2)")
    assert checks(asking.content) == [
        "Check: the 6-point, which I read as 4 white.",
        "Check: White has 14 on the board, so I took 1 as borne off.",
    ]
    assert "at most 15" in (await edit(chat, asking, white="6(16)")).content


async def test_a_box_that_is_emptied_is_asked_for(chat):
    asking = await chat.slash("backgammon", file=SHOT)
    await edit(chat, asking, dice="", cube="", match="to 5")
    assert list(await form_of(chat, asking)) == ["turn", "dice", "cube"]


async def test_moves_that_do_not_fit_the_reading_are_no_dead_end(chat):
    asking = await chat.slash("backgammon", file=SHOT, moves="13/8 13/10")
    assert (await chat.fill(asking, RIGHT, score="money")).ephemeral
    await edit(chat, asking, dice="White 53", match="money")
    assert not (await chat.click(asking, RIGHT)).ephemeral


async def test_many_doubts_fit_a_phone(chat):
    doubts = (*map(Doubt, range(1, 8)), Doubt(BAR), Doubt(OFF, Side.RED))
    shot = read_as(BOARD, doubts=doubts, is_grid_doubtful=True, is_direction_doubtful=True)
    lines = checks((await chat.slash("backgammon", file=shot)).content)
    assert len(lines) == 4
    assert all(part in "".join(lines) for part in ("whole board", "direction", "8 more places"))


async def test_the_reading_is_kept_for_a_day(chat, services, clock):
    asking = await chat.slash("backgammon", file=SHOT)
    clock.seconds += 25 * 3600
    await run_due_work(services)
    for label in labels(asking):
        assert "has expired" in (await chat.click(asking, label)).content


@needs_engine
async def test_an_analysis_follows_in_public(chat):
    asking = await chat.slash("analyze", file=SHOT, dice="31", moves="24/20")
    assert (asking.ephemeral, public(chat)) == (True, [])
    analysis = await chat.fill(asking, RIGHT, score="money")
    assert public(chat) == [analysis.content]
    assert all(part in analysis.content for part in ("White to play 31", "24/20", "Shared by ann"))


@needs_engine
async def test_a_quiz_follows_once_with_its_hours(chat, clock):
    asking = await chat.slash("quiz", file=SHOT, hours=2)
    assert public(chat) == []
    quiz = await chat.fill(asking, RIGHT, score="money")
    assert f"<t:{clock.seconds + 7200}" in quiz.content
    await chat.fill(asking, RIGHT, score="money")
    assert public(chat) == [quiz.content]


@needs_engine
async def test_practice_takes_a_screenshot_as_an_option_and_in_its_form(chat):
    totals = await chat.fill(await chat.slash("practice", file=SHOT), RIGHT, score="money")
    assert "Added 1 position." in totals.content
    asking = await chat.fill(totals, "Add positions", positions="W:W17,22,23:B11,13", file=[SHOT])
    assert "You had 1 of them" in (await chat.fill(asking, RIGHT, score="money")).content
    assert "You have 2 positions" in (await chat.slash("practice")).content
    assert public(chat) == []


@needs_engine
async def test_the_queue_takes_a_screenshot_once_and_only_from_an_organiser(
    chat, teacher, monkeypatch
):
    asking = await chat.slash("club queue", teacher, file=SHOT)
    form = await teacher.click(asking, label=RIGHT)
    with monkeypatch.context() as patch:
        read = respond.read_request
        patch.setattr(respond, "read_request", lambda *a: replace(read(*a), may_manage=False))
        assert "Manage Server" in last(await teacher.submit_modal(form, {"score": "money"})).content
    assert "Added 1 position" in (await chat.fill(asking, RIGHT, teacher, score="money")).content
    assert "already" in (await chat.fill(asking, RIGHT, teacher, score="money")).content


@pytest.mark.parametrize(
    ("command", "option"), [("analyze", "variant"), ("quiz", "game"), ("practice", "game")]
)
async def test_checkers_is_not_read_from_an_image(chat, command, option):
    reply = await chat.slash(command, file=NO_BOARD, **{option: "russian"})
    assert (reply.ephemeral, "give a FEN" in reply.content) == (True, True)


async def test_show_position_stays_private_until_it_is_shared(chat):
    asking = last(await show_position(chat, "", SHOT))
    board = await chat.fill(asking, RIGHT, score="money")
    assert not any(public(chat))
    assert write_xgid(ROLLED) in (await chat.click(board, "Share")).content


@pytest.mark.parametrize(
    ("text", "file", "shown"),
    [
        (write_xgid(ROLLED), SHOT, write_xgid(ROLLED)),
        ("XGID=-b--", SHOT, "Is this the position?"),
        ("62 to play", SHOT, "Is this the position?"),
        ("62: 24/18 13/11?", SHOT, "Is this the position?"),
        ("62: 24/18 13/11?", NO_BOARD, "White played `24/18 13/11`"),
        ("Look!", NO_BOARD, "I found no board"),
    ],
    ids=range(6),
)
async def test_an_id_goes_before_an_image_and_talk_after_it(chat, text, file, shown):
    assert shown in last(await show_position(chat, text, file)).content


async def test_a_forwarded_screenshot_is_read(loopback, running_bot):
    image = loopback.upload(*SHOT) | {"content_type": "image/png"}
    forwarded = wire.message({}) | {"attachments": [image], "embeds": [], "edited_timestamp": None}
    reference = {"type": 1, "channel_id": forwarded["channel_id"], "message_id": forwarded["id"]}
    more = {"message_snapshots": [{"message": forwarded}], "message_reference": reference}
    async with running_bot():
        asking = await (await loopback.show_position("", **more)).message("Is this the position")
    assert asking["flags"] & wire.EPHEMERAL


async def test_a_lost_image_does_not_hide_the_texts_board(loopback, running_bot):
    image = loopback.upload(*SHOT, lost=True) | {"content_type": "image/png"}
    async with running_bot():
        shown = await loopback.show_position("31: 8/5 6/5", attachments=[image])
        assert "8/5 6/5" in (await shown.message("XGID"))["content"]


async def test_each_board_of_a_message_gets_its_own_reply(chat):
    result = await show_position(chat, "", SHOT, NO_BOARD, SHOT, NO_BOARD, SHOT)
    first, second = result.response, *result.followups
    assert (first.ephemeral, second.ephemeral) == (True, True)
    assert "in image 1?" in first.content
    assert all(part in second.content for part in ("in image 3?", "in image 2.", "the first 4"))


def test_the_terminal_says_each_doubt_and_what_was_not_read(terminal):
    image = read_as(BOARD, dice=(6, 2), doubts=tuple(map(Doubt, range(1, 8))))[1]
    status, output, _ = terminal("backgammon", "--file", "-", stdin=image)
    assert (status, len(checks(output))) == (0, 7)
    assert write_xgid(ROLLED) in output
    not_read = [line.partition(".")[0] for line in output.splitlines() if "Not read" in line]
    assert not_read == [f"Not read: the {detail}" for detail in ("turn", "cube", "score")]


def test_the_terminals_flags_stand_for_the_buttons_and_the_form(terminal, tmp_path):
    reading = read_back(SHOT[1]).swapped().mirrored()
    (tmp_path / "a.webp").write_bytes(read_as(reading.board, bottom=Side.RED, home_left=True)[1])
    flags = (
        "--swap",
        "--mirror",
        "--turn",
        "red",
        "--dice",
        31,
        "--cube",
        "2 red",
        "--score",
        "to 5",
    )
    _, output, _ = terminal("backgammon", "a.webp", *flags, "--output", "b.png")
    cube = {"cube": 2, "cube_owner": Side.RED}
    assert write_xgid(Position(board=BOARD, turn=Side.RED, dice=(3, 1), length=5, **cube)) in output
    assert "Not read" not in output
    assert (tmp_path / "b.png").read_bytes().startswith(b"\x89PNG")
    played = terminal("backgammon", "-", "--moves", "24/22 13/7", stdin=SHOT[1])[1]
    assert "White played `24/22 13/7`" in played
    assert "only for a screenshot" in terminal("backgammon", "31", "--turn", "red")[2]


def test_the_terminal_analyzes_no_screenshot(terminal):
    status, output, error = terminal("analyze", "-", "--moves", "24/22 13/7", stdin=SHOT[1])
    assert (status, "Red (X)" in output, "Loss" in output) == (2, True, False)
    assert f"boardbot analyze {write_xgid(ROLLED)} --moves '24/22 13/7'" in error
    error = terminal("analyze", "-", "--dice", "double", "--rollout", stdin=SHOT[1])[2]
    assert f"{write_xgid(Position(board=BOARD, offer=Offer.DOUBLE))} --rollout" in error
    assert "boardbot backgammon" in terminal("replay", "-", stdin=SHOT[1])[2]
