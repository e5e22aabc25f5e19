"""An assignment's points, attempts, penalty, held results and tolerance."""

import asyncio
import io
import json
import zipfile
from contextlib import ExitStack
from dataclasses import replace

import pytest

from bot.core.errors import RefusalError
from bot.features.course import catalogue, grading, marks
from bot.storage.schema import DAY
from bot.workers.pool import JOBS_PER_USER
from classroom.brief import Brief
from classroom.exercises.exercise import Suite
from classroom.results import HIDDEN_FAILURE, Failure, Grade, Points, Verdict
from tests.support import wire
from tests.support.chat import attached, labels, last
from tests.support.classes import (
    confirm,
    delete_data,
    enrol,
    join,
    set_mark,
    sheet,
    stored_text,
    submit,
)
from tests.support.due_work import run_due_work
from tests.support.exercises import zipped
from tests.support.importers import Canvas, Moodle

HOUR = 3600
WEIGHTS = (1, 1, 6, 2)
"""Of the four tests of `quiz`. The last is hidden."""
BRIEF = Brief(name="quiz", shape="tests", summary="Do it.", statement="Do it.")
SUITE = Suite(module="quiz", files={}, visible_files=[], visible=3, hidden=1)
SUITE = replace(SUITE, visible_points=8, hidden_points=2)


def grade_of(code):
    """The code `1011` passes every test but the second."""
    passes = [digit == "1" for digit in code]
    points = [Points(weight * ok, weight) for weight, ok in zip(WEIGHTS, passes, strict=True)]
    failure = Failure("wrong answer") if "0" in code[:3] else None if passes[3] else HIDDEN_FAILURE
    return Grade(
        *(sum(passes), 4, failure),
        hidden_passed=int(passes[3]),
        hidden_total=1,
        verdicts=[Verdict(f"test_{n}", passes[n], points[n]) for n in range(3)],
        points=Points(sum(each.earned for each in points), 10),
        hidden_points=points[3],
    )


class Quiz:
    """A teacher's exercise, whose grader reads the result from the code."""

    def __init__(self, chat, teacher):
        self.chat, self.teacher, self.is_broken = chat, teacher, False

    async def grade(self, user_id, name, own, submission, *_):
        if self.is_broken:
            raise RefusalError("I am busy.")
        return grade_of(submission.text.strip())

    async def assign(self, **options):
        return await self.chat.slash("class assign", self.teacher, name="quiz", **options)

    async def extend(self, member, **options):
        options |= {"member": member, "name": "quiz"}
        return (await self.chat.slash("class extend", self.teacher, **options)).content

    async def submit(self, code, by=None):
        return (await submit(self.chat, by or self.chat.ann, code, "quiz")).content

    async def status(self, by=None):
        return (await self.chat.slash("challenge status", by)).content

    async def rows(self, *columns):
        return [tuple(map(row.get, columns)) for row in await sheet(self.chat, self.teacher)]


@pytest.fixture
async def quiz(chat, teacher, services, monkeypatch):
    quiz, source = Quiz(chat, teacher), catalogue.write_source(SUITE)
    monkeypatch.setattr(grading, "check_sandbox_installed", lambda: None)
    monkeypatch.setattr(services.sandbox, "grade", quiz.grade)
    await catalogue.add(services.database, chat.guild.id, BRIEF, source, 0, may_replace=False)
    return quiz


async def test_points_are_the_mark_unless_each_test_is_to_count_the_same(chat, teacher, quiz):
    await quiz.assign()
    assert "3 of 4 tests passed" in await quiz.submit("1101")
    feedback = await quiz.submit("0010")
    assert "**6 of 10 points**.\n❌ `test_0` 0/1\n❌ `test_1` 0/1\n✅ `test_2` 6/6" in feedback
    for page in (
        await chat.slash("challenge status"),
        await chat.slash("class student", teacher, member=chat.ann),
        await chat.slash("class progress", teacher, name="quiz"),
    ):
        assert "1 of 4 correct, 6 of 10 points, 2 attempts" in page.content
    columns = ("cases passed", "mark", "points", "points possible")
    assert await quiz.rows(*columns) == [("1", "60", "6", "10")]

    question = await quiz.assign(points=False)
    assert "1 mark would change: ann." in question.content
    assert await quiz.rows("mark") == [("60",)]
    assert "Each test counts the same" in (await chat.click(question, "Change it", teacher)).content
    assert "3 of 4 correct, 2 attempts" in await quiz.status()
    assert "point" not in await quiz.submit("0011")
    await enrol(chat, teacher)
    assert await quiz.rows(*columns) == [("3", "75", None, None)]


async def test_rules_stay_until_they_are_removed_and_hold_for_every_section(chat, teacher, quiz):
    await enrol(chat, teacher)
    rules = {"attempts": 3, "penalty": 12.5, "hold_hidden": True}
    await quiz.assign(deadline="1 day", section="Lab A", **rules)
    await chat.restart()
    post = await quiz.assign(deadline="2 days", section="Lab B")
    for text in (post.content, (await chat.slash("challenge show", name="quiz")).content):
        for rule in ("limit is 3 attempts", "costs 12.5%", "hidden tests after your deadline"):
            assert rule in text
    question = await quiz.assign(section="Lab B", attempts=0, penalty=0, hold_hidden=False)
    assert "would apply to every section" in question.content
    await chat.click(question, "Change it", teacher)
    assert (await chat.slash("challenge show", name="quiz")).content.endswith(":R>).")


async def test_rules_alone_give_a_challenge_to_no_other_section(chat, teacher, quiz):
    await enrol(chat, teacher)
    await quiz.assign(section="Lab A", deadline="1 day")
    for rule in ({"attempts": 5}, {"hold_hidden": True}, {"answers": False}):
        reply = await quiz.assign(**rule)
        assert (reply.ephemeral, "still assigned only to Lab A" in reply.content) == (True, True)
    assert "not open to you" in await quiz.submit("1111", chat.bob)
    feedback = await quiz.submit("1111")
    assert ("3 of 3 visible" in feedback, "4 attempts left" in feedback) == (True, True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"hold_hidden": True}, "needs a deadline"),
        ({"penalty": 10}, "needs a deadline"),
        ({"tolerance": "0.1"}, "not graded by what a program prints"),
        ({"name": "roll", "points": True}, "give no points"),
        ({"name": "pips", "hold_hidden": True, "deadline": "1h"}, "has no hidden tests"),
        *(({"name": "roll", "tolerance": t}, "as a tolerance") for t in ("none", "-1", "nan")),
    ],
)
async def test_a_rule_that_cannot_work_is_refused(chat, teacher, quiz, options, cause):
    reply = await chat.slash("class assign", teacher, **{"name": "quiz"} | options)
    assert (reply.ephemeral, cause in reply.content) == (True, True)
    assert "Due" not in await quiz.status()


async def test_attempts_run_out_and_the_teacher_gives_more(chat, teacher, quiz):
    post = await quiz.assign(attempts=2)
    assert "is empty" in await quiz.submit(" ")
    assert "You have 1 attempt left" in await quiz.submit("0000")
    assert "You have 1 attempt left" in await quiz.status()
    opened = await chat.ann.click(post, label="Submit")
    assert "You have no attempts left" in await quiz.submit("1000")
    refusal = last(await chat.ann.submit_modal(opened, {"code": "1111"}))
    assert "no attempts left for **quiz**" in refusal.content
    assert await attached(refusal) == b"1111"
    assert "no attempts left for" in (await chat.click(post, "Submit")).content
    for _ in range(3):
        assert "Passed" in await quiz.submit("1111", teacher)

    assert "ann now has 1 attempt left" in await quiz.extend(chat.ann, attempts=1)
    assert "ann now has 2 attempts left" in await quiz.extend(chat.ann, attempts=1)
    assert "Passed" in await quiz.submit("1111")
    assert "0 attempts left" in await quiz.extend(chat.ann, attempts=0)
    assert "Add the option" in await quiz.extend(chat.ann)
    assert "has no deadline" in await quiz.extend(chat.bob, attempts=5, deadline="1 day")
    assert "You have 2 attempts left" in await quiz.status(chat.bob)


async def test_a_limit_that_comes_late_asks_first(chat, teacher, quiz):
    await quiz.assign()
    assert "has no limit" in await quiz.extend(chat.ann, attempts=1)
    for code in ("0000", "0001", "0010"):
        await quiz.submit(code)
    question = await quiz.assign(attempts=1)
    assert "would have no attempts left: ann." in question.content
    await chat.click(question, "Change it", teacher)
    assert "now has 1 attempt left" in await quiz.extend(chat.ann, attempts=1)


@pytest.mark.usefixtures("sandbox")
async def test_two_at_once_cannot_both_take_the_last_attempt(loopback, running_bot):
    async with running_bot():
        manager = {"may_manage": True}
        assigned = await loopback.slash("class assign", 1, manager, name="die", attempts=1)
        await assigned.message("limit is 1 attempt")
        form = {"type": 4, "custom_id": "code", "value": "print(1)"}
        data = {"custom_id": "challenge.code|die", "components": [{"type": 18, "component": form}]}
        sent = await asyncio.gather(
            *(loopback.send(wire.interaction(5, data, 7)) for _ in range(3))
        )
        replies = [(await each.message("no attempts left"))["content"] for each in sent]
    assert sorted("cannot accept" in reply for reply in replies) == [False, True, True]


async def test_work_that_the_grader_fails_at_uses_no_attempt_until_it_is_graded(
    chat, quiz, services, clock
):
    await quiz.assign(attempts=1)
    quiz.is_broken = True
    for member in (chat.ann, chat.bob):
        assert "uses an attempt only when it gets its grade" in await quiz.submit("1111", member)
    quiz.is_broken = False
    assert "1 of 4" in await quiz.submit("1000")
    clock.seconds += marks.GRADING_SECONDS
    await run_due_work(services)
    assert await quiz.rows("student", "mark") == [("ann", "10"), ("bob", "100")]
    assert "no attempts left for" in await quiz.submit("1111", chat.bob)


async def test_deleting_data_buys_no_attempt_and_changes_no_mark(
    chat, teacher, quiz, services, clock
):
    await enrol(chat, teacher)
    await quiz.assign(attempts=3, deadline="1 hour", penalty=10)
    clock.seconds += 2 * HOUR
    for left in ("2 attempts", "1 attempt"):
        assert f"You have {left} left" in await quiz.submit("1110")
        await delete_data(chat, chat.ann)
    assert str(chat.ann.id) not in await stored_text(services)
    assert await quiz.rows("name", "mark") == [("Arden, Ann", "70")]
    await join(chat, teacher, chat.ann, "451")
    assert "You have no attempts left" in await quiz.submit("0000")
    await delete_data(chat, chat.ann)
    await join(chat, teacher, other := chat.member("ann_again"), "451")
    assert "You have 1 attempt left" in await quiz.status(other)  # unlinked work is not the row's
    assert "no attempts left for" in await quiz.submit("1111")


async def test_the_penalty_counts_begun_days_from_each_students_own_deadline(
    chat, teacher, quiz, clock
):
    await enrol(chat, teacher)
    await join(chat, teacher, cy := chat.member("cy"), "453")
    await quiz.assign(deadline="1 hour", penalty=15)
    await quiz.submit("1110")
    clock.seconds += HOUR + DAY
    assert "1 day late, so it loses 15%" in await quiz.submit("1011", chat.bob)
    clock.seconds += 1
    assert "2 days late, so it loses 30%" in await quiz.submit("1111")
    await quiz.submit("1000", cy)
    assert "8 of 10 points, 2 attempts, passed too late to raise the mark" in await quiz.status()
    assert "(1 day late, 15% off), mark 75 of 100" in await quiz.status(chat.bob)
    columns = ("mark", "late", "days late", "mark before penalty", "penalty")
    assert await quiz.rows(*columns) == [
        ("80", "no", "0", "80", "0"),
        ("75", "yes", "1", "90", "15"),
        ("0", "yes", "2", "10", "30"),
    ]
    await quiz.extend(chat.ann, deadline="in 1 hour")
    await set_mark(chat, teacher, cy, "quiz", mark="50")
    ann, _, by_hand = await quiz.rows(*columns)
    assert (ann, by_hand) == (("100", "no", "0", "100", "0"), ("50", "yes", "2", "", ""))


async def test_every_export_applies_and_shows_the_penalty(chat, teacher, quiz, clock):
    await enrol(chat, teacher)
    await quiz.assign(deadline="1 hour", penalty=10)
    await quiz.submit("1110")
    clock.seconds += 3 * DAY
    await quiz.submit("1111")
    await quiz.submit("1111", chat.bob)
    shown = "quiz: Bröst, Bob: 3 days late, 30% off. The mark is 70 instead of 100.\n".encode()
    canvas = Canvas({"11": ("Ann", "", "", ""), "12": ("Bob", "", "", "")}, {"quiz (1)": 10})
    moodle = Moodle({"Ann": ("", "ann@example.org"), "Bob": ("", "bob@example.org")}, {})
    for wanted, take in (
        ("canvas", canvas.take),
        ("moodle", lambda content: moodle.take(content, "Email address")),
    ):
        reply = await chat.slash("class export", teacher, format=wanted)
        if "No, export" in labels(reply):
            await chat.click(reply, "No, export", teacher)
        take(await attached(reply))
        assert "late penalty, as `late-penalties.txt` shows: Bröst, Bob." in reply.content
        assert await attached(reply, 1) == shown
    assert canvas.grades == {("11", "quiz (1)"): 8, ("12", "quiz (1)"): 7}
    assert moodle.grades == {("Ann", "quiz"): 80, ("Bob", "quiz"): 70}
    code = zipfile.ZipFile(io.BytesIO(await attached(await chat.slash("class export", teacher), 1)))
    assert code.read("late-penalties.txt") == shown
    assert code.read(f"quiz/Arden-Ann-{chat.ann.id}-marked.py") == b"1110"


async def all_that_is_seen(chat, quiz, member, codes):
    seen = [await submit(chat, member, code, "quiz") for code in codes]
    seen += [await chat.slash(f"challenge {each}", member) for each in ("status", "list")]
    seen += [await chat.slash("challenge show", member, name="quiz")]
    seen += [summary := await chat.slash("privacy", member)]
    rows = json.loads(await attached(await chat.click(summary, "Export", member)))["submissions"]
    own = dict.fromkeys(("id", "user_id", "user_name", "code"))
    return [(each.content, labels(each)) for each in seen], [row | own for row in rows]


async def test_nothing_that_a_student_sees_depends_on_held_results(chat, teacher, quiz, clock):
    await enrol(chat, teacher)
    await quiz.assign(deadline="1 day", hold_hidden=True, attempts=9)
    lucky, unlucky = chat.member("lucky"), chat.member("unlucky")
    for visible in (["100", "110"], ["111", "111"]):
        seen = [
            await all_that_is_seen(chat, quiz, member, map(str.__add__, visible, hidden))
            for member, hidden in ((lucky, "10"), (unlucky, "00"))
        ]
        assert seen[0] == seen[1]
    feedback, _, status, *_ = (text for text, _ in seen[0][0])
    assert "Submitted.** 3 of 3 visible tests passed. That is **8 of 8 points**." in feedback
    assert "3 of 3 visible tests passed, 8 of 8 points, 4 attempts. Due" in status
    assert "including 1 of the 1 hidden" in await quiz.submit("1111", teacher)
    assert "passed, 10 of" in (await chat.slash("class student", teacher, member=lucky)).content
    clock.seconds += DAY + 1
    assert "passed, 10 of 10 points" in await quiz.status(lucky)
    assert "3 of 4 correct" in await quiz.status(unlucky)


async def test_results_are_held_until_each_students_own_deadline(chat, teacher, quiz, clock):
    await enrol(chat, teacher)
    await join(chat, teacher, cy := chat.member("cy"), "453")
    await quiz.assign(section="Lab A", deadline="1 hour", hold_hidden=True)
    assert "needs a deadline for Lab B" in (await quiz.assign(section="Lab B")).content
    await quiz.assign(section="Lab B", deadline="3 hours")
    await quiz.extend(cy, deadline="2 hours")
    members = (chat.ann, chat.bob, chat.member("unconfirmed"), cy)
    for member in members:
        await quiz.submit("1111", member)
    for seeing in (1, 3, 4):
        clock.seconds += 2 * HOUR
        sees = ["**quiz**: passed" in await quiz.status(member) for member in members]
        assert sees == [index < seeing for index in range(4)]


async def test_deleting_data_shows_no_held_result_before_an_extension_ends(
    chat, teacher, quiz, clock
):
    await enrol(chat, teacher)
    await quiz.assign(deadline="1 hour", hold_hidden=True)
    await quiz.extend(chat.ann, deadline="5 days")
    clock.seconds += 2 * HOUR
    await delete_data(chat, chat.ann)
    assert "3 of 3 visible tests passed" in await quiz.submit("1110")
    assert "3 of 4" in await quiz.submit("1110", chat.bob)
    clock.seconds += 5 * DAY
    assert "3 of 4 correct" in await quiz.status()


async def test_removing_a_challenge_before_its_deadline_ends_the_holding(chat, teacher, quiz):
    await quiz.assign(deadline="1 day", hold_hidden=True)
    await quiz.submit("1110")
    removed = await chat.slash("class remove", teacher, name="quiz")
    assert "students now see the hidden tests' results" in removed.content
    status = await quiz.status()
    assert ("3 of 4 correct" in status, "hidden tests" in status) == (True, False)


@pytest.mark.usefixtures("sandbox")
async def test_a_tolerance_reaches_old_new_and_delayed_work(chat, teacher, services, clock):
    files = {"third/README.md": "A third.", "third/1.in": "", "third/1.out": "0.333"}
    await chat.slash("class add", teacher, file=("course.zip", zipped(files)))
    await chat.slash("class assign", teacher, name="third")
    assert "Not passed" in (await submit(chat, chat.ann, "print(1 / 3)", "third")).content
    question = await chat.slash("class assign", teacher, name="third", tolerance="1e-3")
    assert "I would regrade the work of 1 student." in question.content
    report = await chat.click(question, "Change it", teacher)
    assert report.content.endswith("- ann: changed from 0 of 1 to passed")
    assert "tolerance of 0.001" in (await chat.slash("challenge show", name="third")).content
    assert "Passed" in (await submit(chat, chat.bob, "print(.3331)", "third")).content
    cy = chat.member("cy")
    with ExitStack() as busy:
        for _ in range(JOBS_PER_USER):
            busy.enter_context(services.pools[0].limit.counting(cy.id))
        assert "no grade yet" in (await submit(chat, cy, "print(.3332)", "third")).content
    clock.seconds += marks.GRADING_SECONDS
    await run_due_work(services)
    assert [row["passed"] for row in await sheet(chat, teacher)] == ["yes"] * 3
    question = await chat.slash("class assign", teacher, name="third", tolerance="default")
    assert "3 results changed" in (await chat.click(question, "Change it", teacher)).content


async def test_progress_lists_a_student_who_waits_once(chat, teacher, quiz):
    await enrol(chat, teacher)
    await quiz.assign()
    await chat.slash("challenge join", cy := chat.member("cy"), id="453")
    await quiz.submit("1111", cy)
    page = (await chat.slash("class progress", teacher, name="quiz")).content
    assert ("1 of 3 passed" in page, page.count("Cole, Cy")) == (True, 1)
    assert "- cy (waits to be confirmed as Cole, Cy): passed" in page
    await confirm(chat, teacher)
    assert "1 of 3 passed" in (await chat.slash("class progress", teacher, name="quiz")).content


TESTS = """\
import pytest
from solution import half

@pytest.mark.points(3)
def test_even():
    assert half(4) == 2

@pytest.mark.points(2)
def test_odd():
    assert half(3) == 1.5
"""
HIDDEN = "from solution import half\ndef test_zero():\n    assert half(0) == 0"


PAST_A_LIMIT = ["print('a' * 10**6)", "bytes(10**9)", "max(iter(int, 1))"]


@pytest.mark.usefixtures("sandbox")
@pytest.mark.parametrize("wrong", [["1 / 0"], pytest.param(PAST_A_LIMIT, marks=pytest.mark.slow)])
async def test_real_tests_give_points_and_no_sign_of_hidden_ones(chat, teacher, wrong):
    files = {"README.md": "Halve it.", "solution.py": "def half(n): return n / 2"}
    files |= {"test_half.py": TESTS, "hidden/test_more.py": HIDDEN}
    await chat.slash("class add", teacher, file=("half.zip", zipped(files)))
    await chat.slash("class assign", teacher, name="half", deadline="1h", hold_hidden=True)
    seen = set()
    for at_zero in ("0", *wrong):
        code = f"def half(n): return n // 2 if n else {at_zero}"
        seen.add((await submit(chat, chat.ann, code, "half")).content)
    (feedback,) = seen
    assert "1 of 2 visible tests passed. That is **3 of 5 points**." in feedback
    assert "✅ `test_even` 3/3\n❌ `test_odd` 0/2" in feedback
    assert "assert 1 == 1.5" in feedback.partition("pytest says:\n```")[2]
    (row,) = await sheet(chat, teacher)
    assert (row["points"], row["points possible"], row["mark"]) == ("4", "6", "66.67")
