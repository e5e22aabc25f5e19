"""Try it, Download, and the list of tests in a student's feedback."""

import io
import zipfile

import pytest

from bot.features.course import tryout
from bot.features.course.feedback import feedback
from bot.storage.schema import DAY
from classroom import limits
from classroom.challenges import BUILT_IN
from classroom.results import Failure, Grade, Verdict
from classroom.tryout import try_code
from tests.support import solutions
from tests.support.chat import attached, fenced, labels, last
from tests.support.exercises import example, zipped

pytestmark = pytest.mark.usefixtures("sandbox")


async def form_text(chat, message, label):
    return str((await chat.ann.click(message, label=label)).modal)


async def test_trying_uses_no_attempt_and_loses_no_text(chat, teacher):
    post = await chat.slash("class assign", teacher, name="doubles", attempts=1)
    assert "def moves(first, second)" in await form_text(chat, post, "Try it")
    code = "def moves(a, b): return [a] * 4 if a == b else [a, b]"
    tried = await chat.fill(
        post, "Try it", code=code, input="```@everyone", call="moves(3, 3)\ninput()"
    )
    assert (tried.ephemeral, fenced(tried).splitlines()[0]) == (True, "[3, 3, 3, 3]")
    assert tried.content.count("```") == 2
    assert (
        "not started. Assigned. You have 1 attempt left"
        in (await chat.slash("challenge status")).content
    )
    await chat.restart()
    again = await form_text(chat, tried, "Try again")
    assert all(text in again for text in (code, "```@everyone", "moves(3, 3)"))
    assert code in await form_text(chat, tried, "Submit this code")
    graded = await chat.fill(tried, "Submit this code", code=code)
    assert labels(graded) == ["Try it"]
    assert code in await form_text(chat, graded, "Try it")


async def test_a_program_shows_its_output_and_its_error(chat):
    shown = await chat.slash("challenge show", name="roll")
    code = "for n in range(int(input())): print(n)\n1 / 0"
    tried = await chat.fill(shown, "Try it", code=code, input="500")
    assert fenced(tried).split() == ["500", *map(str, range(19))]
    assert (await attached(tried)).endswith(b"499\n")
    assert "ZeroDivisionError" in tried.content
    assert shown.content.startswith("## roll")


async def test_a_file_too_long_for_the_form_can_be_tried_again_and_submitted(chat):
    file = ("cube.py", (solutions.CUBE + "\n# a remark" * 500).encode())
    shown = await chat.slash("challenge show", name="cube")
    tried = await chat.fill(shown, "Try it", file=[file], call="Cube().value")
    assert "Leave the box empty" in await form_text(chat, tried, "Try again")
    assert fenced(await chat.fill(tried, "Try again", code="", call="Cube().value + 1")) == "2"
    assert "Passed" in (await chat.fill(tried, "Submit this code", code="")).content


async def test_a_submission_too_long_for_the_form_can_be_tried(chat):
    file = ("cube.py", (solutions.CUBE + "\n# a remark" * 500).encode())
    shown = await chat.slash("challenge show", name="cube")
    assert "still in the form" not in (await chat.fill(shown, "Try it", code="")).content
    graded = await chat.slash("challenge submit", name="cube", file=file)
    assert "Leave the box empty" in await form_text(chat, graded, "Try it")
    assert fenced(await chat.fill(graded, "Try it", code="", call="Cube().value")) == "1"


@pytest.mark.slow
def test_the_time_limit_of_a_try_speaks_of_no_cases():
    tried = try_code("while True: pass", typed="", call="", checks=None, seconds=2)
    assert tried.failure.hint.startswith("Your code took more than 2 seconds. Look")


async def test_a_refused_try_keeps_the_text(chat, clock, monkeypatch):
    monkeypatch.setattr(tryout, "TRIES_PER_DAY", 1)
    shown = await chat.slash("challenge show", name="die")
    for code, cause in (("", "no code to try"), ("[1]", "only Python"), ("x = 1", "Nothing was")):
        assert cause in (await chat.fill(shown, "Try it", code=code)).content
    refused = await chat.fill(shown, "Try it", code="print('mine')")
    assert "The limit is 1 run" in refused.content
    assert "print('mine')" in await form_text(chat, refused, "Try again")
    clock.seconds += DAY
    assert fenced(await chat.fill(refused, "Try again", code="print('mine')")) == "mine"


async def test_the_download_is_what_the_teacher_was_told_and_waits_for_the_opening(chat, teacher):
    file = ("course.zip", zipped(example("dice-cup")))
    added = await chat.slash("class add", teacher, file=file)
    post = await chat.slash("class assign", teacher, name="dice-cup")
    reply = await chat.click(post, "Download")
    archive = zipfile.ZipFile(io.BytesIO(await attached(reply)))
    assert reply.ephemeral
    assert "test_cup.py" in archive.namelist()
    assert all(f"`{name}`" in added.content for name in archive.namelist())
    opened = await chat.ann.click(post, label="Try it")
    await chat.slash("class assign", teacher, name="dice-cup", opens="2 days")
    refusals = [await chat.click(post, label) for label in ("Download", "Try it")]
    refusals.append(last(await chat.ann.submit_modal(opened, {"code": "x = 1"})))
    assert all("opens <t:" in each.content and not each.attachments for each in refusals)


async def test_both_replies_say_that_a_download_lacks_tests(chat, teacher):
    tests = "from solution import f\ndef naive(n): return n\ndef test(): assert f(1) == naive(1)"
    files = {"README.md": "Do it.", "test_f.py": tests, "solution.py": "def f(n): return n"}
    added = await chat.slash("class add", teacher, file=("same.zip", zipped(files)))
    assert "All visible tests are left out" in added.content
    reply = await chat.click(await chat.slash("class assign", teacher, name="same"), "Download")
    assert "None of its tests can run at home" in reply.content


def test_the_longest_feedback_fits_a_screen_and_its_file_has_all():
    verdicts = [Verdict(f"test_{n}", n % 2 == 0) for n in range(limits.TESTS)]
    failure = Failure("wrong answer", test="test_1", explanation="E  ```\n" * 200 + "the end")
    reply = feedback(BUILT_IN["cube"].brief, Grade(250, 500, failure, verdicts=verdicts))
    assert reply.text.count("\n") < 30
    assert (reply.text.count("❌"), reply.text.count("```")) == (3, 2)
    whole = reply.files[0].content.decode()
    assert (whole.count("✅"), whole.count("❌"), "the end" in whole) == (250, 250, True)
