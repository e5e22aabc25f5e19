import csv
import io
import json
import zipfile
from contextlib import ExitStack

import pytest
import simcord

from bot.chat import timers
from bot.chat.request import Upload
from bot.features.course import marks
from bot.workers.child import Failed
from bot.workers.pool import JOBS_PER_USER, WorkerError
from classroom.challenges import BUILT_IN
from tests.support import solutions
from tests.support.chat import attached, fits_a_phone, labels, last
from tests.support.due_work import run_due_work
from tests.support.shared import ROOT

pytestmark = pytest.mark.usefixtures("sandbox")

OWN = ("mine.py", (ROOT / "docs/examples/mine.py").read_bytes())
NOW = 1_800_000_000


async def submit(chat, source, name="checkerboard", by=None, file_name="mine.py"):
    return await chat.slash("challenge submit", by, name=name, file=(file_name, source.encode()))


async def exported(chat, teacher):
    reply = await chat.slash("class export", teacher)
    sheet, archive = await attached(reply, 0), await attached(reply, 1)
    assert sheet.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"))))
    return rows, zipfile.ZipFile(io.BytesIO(archive))


async def test_every_statement_is_shown_in_full_with_a_submit_button(chat):
    for name, challenge in BUILT_IN.items():
        result = await chat.ann.slash(chat.channel, "challenge show", name=name.upper())
        messages = [result.response, *result.followups]
        brief, shown = challenge.brief, messages[0].content
        assert " ".join(brief.statement.split()) in " ".join(shown.split())
        assert brief.statement in shown or brief.shape != "function"  # others are laid out anew
        assert all(message.ephemeral and not message.attachments for message in messages)
        assert labels(messages[-1]) == ["Submit", "Try it", "Download"]


async def test_a_cut_list_of_challenges_says_how_many_more_there_are(chat):
    listed = f"**die**, **roll**, **doubles**, **best-tile** and {len(BUILT_IN) - 4} more."
    assert listed in (await chat.slash("challenge status")).content


async def test_a_lesson_from_assignment_to_export(chat, teacher, clock):
    posted = await chat.slash("class assign", teacher, name="checkerboard", deadline="2 hours")
    assert not posted.ephemeral
    assert f"<t:{NOW + 7200}:f>" in posted.content
    await chat.restart()
    sly = chat.member("=SUM(A1) 高")
    spaced = solutions.CHECKERBOARD.replace('"[r]"', '"[r] "')
    failed = await chat.fill(posted, "Submit", by=sly, code=spaced)
    assert failed.ephemeral
    for part in ("3 of", "checkerboard(2)", "row 1, column 4", "[r]·[b]↵"):
        assert part in failed.content
    assert "Passed" in (await submit(chat, solutions.CHECKERBOARD)).content
    clock.seconds += 7201
    assert "marked late" in (await submit(chat, solutions.CHECKERBOARD, by=chat.bob)).content

    progress = (await chat.slash("class progress", teacher, name="checkerboard")).content
    assert "2 of 3 passed. Students made 3 attempts." in progress
    assert "Most common mistake: wrong spaces (1 student)" in progress
    assert "bob: passed (late), 1 attempt" in progress
    assert "**checkerboard**: passed, 1 attempt" in (await chat.slash("challenge status")).content
    rows, archive = await exported(chat, teacher)
    assert [(row["student"], row["passed"], row["late"]) for row in rows] == [
        ("'=SUM(A1) 高", "no", "no"),
        ("ann", "yes", "no"),
        ("bob", "yes", "yes"),
    ]
    assert archive.read(f"checkerboard/SUM-A1-高-{sly.id}.py").decode() == spaced


async def test_feedback_stays_text_and_within_a_message(chat):
    source = "def draw_board(b):\n print('``` @everyone' * 500)\n return '```\\ud800\\0\\n' * 900"
    reply = await submit(chat, source, "backgammon")
    assert reply.content.count("```") == 8
    assert "draw_board(" in reply.content
    assert reply.attachments[0].filename == "feedback.txt"


async def test_another_language_hands_in_json(chat, teacher):
    mine, bobs = [
        await chat.slash("challenge inputs", by, name="pips") for by in (chat.ann, chat.bob)
    ]
    assert await attached(mine) != await attached(bobs)
    cases = json.loads(await attached(mine))["cases"]
    answers = json.dumps({"answers": [BUILT_IN["pips"].solve(**case) for case in cases]})
    assert "Passed" in (await submit(chat, answers, "pips", file_name="a.json")).content
    assert "Not passed yet" in (await submit(chat, answers, "pips", chat.bob, "a.json")).content
    rows, _ = await exported(chat, teacher)
    assert rows[0]["handed in as"] == "json"


async def test_the_leaderboard_ranks_by_cost(chat, teacher, clock):
    await chat.slash("class assign", teacher, name="tile-layout", deadline="1 hour")
    few = solutions.TILE_LAYOUT.replace("range(len(tiles))", "range(2)")
    assert "\n#   Cost Name\n" in (await submit(chat, few, "tile-layout")).content
    clock.seconds += 3601
    late = chat.member("Bartholomew ``` Featherstonehaugh")
    reply = await submit(chat, solutions.TILE_LAYOUT, "tile-layout", late)
    _, layout, _, board, _ = reply.content.split("```")
    assert "+------+" in layout
    assert [line.split()[2:4] for line in board.strip().splitlines()] == [
        ["Late", "Name"],
        ["yes", "Bartholomew"],
        ["no", "ann"],
    ]
    assert fits_a_phone(board.replace("\u200b", ""))


async def test_a_reminder_comes_with_the_first_attempt_and_with_a_pass(chat):
    sources = ("x = 1", "x = 2", solutions.CHECKERBOARD)
    replies = [(await submit(chat, source)).content for source in sources]
    assert ["not assigned here" in reply for reply in replies] == [True, False, True]


async def test_a_statement_gives_only_the_limit_and_the_signs_that_it_needs(chat):
    doubles, tile, layout = [
        (await chat.slash("challenge show", name=name)).content
        for name in ("doubles", "tile", "tile-layout")
    ]
    assert "-#" not in doubles
    assert "· shows a space" in tile
    assert "Time limit: 10 seconds" in layout


async def test_a_teachers_own_challenge_stays_in_its_server(chat, teacher):
    assert "is added" in (await chat.slash("class add", teacher, file=OWN)).content
    await chat.slash("class assign", teacher, name="mine")
    assert await chat.ann.autocomplete(chat.channel, "challenge show", "name", "mi")
    shown = await chat.slash("challenge show", name="mine")
    assert "dice_moves(3, 3)\ngives 12" in shown.content
    right = "def dice_moves(a, b): return 4 * a if a == b else a + b"
    assert "Passed" in (await submit(chat, right, "mine")).content

    guild = chat.env.create_guild()
    channel, stranger = guild.create_text_channel("x"), chat.member("x", guild, manage_guild=True)
    assert "mine" not in last(await stranger.slash(channel, "challenge list")).content
    assert "Nobody" in last(await stranger.slash(channel, "class export")).content

    await chat.slash("class remove", teacher, name="mine")
    assert "no challenge `mine`" in (await chat.slash("challenge show", name="mine")).content
    assert (await exported(chat, teacher))[0][0]["challenge"] == "mine"


async def test_students_cannot_see_class(chat):
    with pytest.raises(simcord.SetupError, match="not visible"):
        await chat.slash("class export")


async def test_typed_code_comes_back_when_it_is_refused(chat, monkeypatch):
    monkeypatch.setattr(marks, "SUBMISSIONS_PER_DAY", 1)
    await submit(chat, "x = 1")
    reply = await chat.fill(
        await chat.slash("challenge show", name="tile"), "Submit", code="y = 2\nz = 3"
    )
    assert "in 24 hours" in reply.content
    assert await attached(reply) == b"y = 2\nz = 3"


async def test_privacy_exports_and_deletes_only_the_callers_data(chat, tmp_path):
    await submit(chat, "anns = 1")
    await submit(chat, "bobs = 1", by=chat.bob)
    summary = await chat.slash("privacy")
    data = json.loads(await attached(await chat.click(summary, "Export")))
    assert [row["code"] for row in data["submissions"]] == ["anns = 1"]
    asked = await chat.click(summary, "Delete")
    assert "1 submission" in (await chat.slash("privacy")).content
    await chat.click(asked, "Delete everything")
    assert not any(b"anns = 1" in file.read_bytes() for file in tmp_path.iterdir())
    assert "I keep nothing" in (await chat.slash("privacy")).content
    assert "1 submission" in (await chat.slash("privacy", chat.bob)).content


def test_grading_in_the_terminal(terminal, tmp_path):
    (tmp_path / "mine.py").write_text(solutions.TILE, encoding="utf-16")
    assert terminal("grade", "tile", "mine.py")[0] == 0
    status, output, _ = terminal("grade", "pips", "mine.py")
    assert status == 1
    assert "must be named `pip_counts`" in output
    assert terminal("grade", "tile", "absent.py")[0] == 2


async def test_a_reminder_keeps_the_deadline_and_the_result_on_time(chat, teacher, clock):
    await chat.slash("class assign", teacher, name="checkerboard", deadline="1h")
    await submit(chat, "def checkerboard(size): return ''")
    clock.seconds += 3601
    await submit(chat, solutions.CHECKERBOARD)
    for options, late, on_time in (({}, "yes", "3 of"), ({"deadline": "none"}, "no", "passed")):
        reply = await chat.slash("class assign", teacher, name="checkerboard", **options)
        if options:
            await chat.click(reply, "Move it", teacher)
        ((row,), _) = await exported(chat, teacher)
        assert row["late"] == late
        assert row["best on time"].startswith(on_time)


async def test_submit_again_starts_from_the_students_own_code(chat):
    feedback = await submit(chat, "def checkerboard(size): return 'mine'\nprint('at the top')")
    assert "at the top" in feedback.content
    assert "return 'mine'" in str((await chat.ann.click(feedback, label="Submit again")).modal)


async def test_work_left_ungraded_gets_its_mark_later_and_stays_on_time(
    chat, teacher, services, clock, monkeypatch
):
    await chat.slash("class assign", teacher, name="pips", deadline="1 minute")
    inputs = json.loads(await attached(await chat.slash("challenge inputs", chat.bob, name="pips")))
    answers = json.dumps([BUILT_IN["pips"].solve(**case) for case in inputs["cases"]])
    grade, broken = services.sandbox.grade, {teacher.id, chat.ann.id, chat.bob.id}

    tries = []

    async def faulty(user_id, *arguments):
        tries.append(user_id)
        if user_id in broken:
            raise WorkerError(Failed("A worker died."))
        return await grade(user_id, *arguments)

    async def results():
        await run_due_work(services)
        return [row["best on time"] for row in (await exported(chat, teacher))[0]]

    monkeypatch.setattr(services.sandbox, "grade", faulty)
    assert "no grade yet" in (await submit(chat, "x = 1", "pips", teacher)).content
    await submit(chat, solutions.PIPS, "pips")
    await submit(chat, answers, "pips", chat.bob, "a.json")
    broken = {teacher.id}
    assert await results() == ["not graded"] * 3
    clock.seconds += marks.GRADING_SECONDS
    assert await results() == ["passed", "passed", "not graded"]
    tries.clear()
    for _ in range(7):
        clock.seconds += timers.FIRST_WAIT
        await run_due_work(services)
    assert len(tries) == 3, "after waits of 30, 60 and 120 seconds"
    broken = set()
    clock.seconds += timers.LONGEST_WAIT
    assert (await results())[2].startswith("0 of")


async def test_a_slow_download_makes_nobody_late(chat, teacher, clock, monkeypatch):
    await chat.slash("class assign", teacher, name="checkerboard", deadline="1 minute")
    read = Upload.read

    async def slowly(*arguments):
        clock.seconds += 90
        return await read(*arguments)

    monkeypatch.setattr(Upload, "read", slowly)
    assert "late" not in (await submit(chat, solutions.CHECKERBOARD)).content
    assert (await exported(chat, teacher))[0][0]["late"] == "no"


async def test_a_busy_grader_refuses_no_submission(chat, services):
    with ExitStack() as busy:
        for _ in range(JOBS_PER_USER):
            busy.enter_context(services.pools[0].limit.counting(chat.ann.id))
        assert "Your work is saved" in (await submit(chat, solutions.CHECKERBOARD)).content
    assert "not graded, 1 attempt" in (await chat.slash("challenge status")).content


async def test_without_the_sandbox_no_grade_is_promised(chat, terminal, monkeypatch):
    monkeypatch.setattr("bot.workers.machine._HAS_SANDBOX", False)
    assert "The grader cannot run on this" in (await submit(chat, "x = 1")).content
    status, _, errors = terminal("grade", "tile", "mine.py")
    assert (status, "The sandbox is not installed" in errors) == (1, True)
