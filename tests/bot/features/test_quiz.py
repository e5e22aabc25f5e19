from collections import Counter

import pytest

from bot.core.styles import View
from bot.features.kinds.backgammon_questions import board, from_cube, from_pasted
from bot.features.quiz import store
from games.backgammon import read_position
from games.backgammon.analysis import CubeAnalysis
from games.backgammon.pasted import read_analysis
from tests.support.chat import controls, fenced, labels
from tests.support.due_work import run_due_work
from tests.support.records import ANALYSIS, needs_engine


@pytest.fixture
async def quiz(chat):
    return await chat.fill(
        await chat.slash("quiz", hours=2), "Paste an analysis", analysis=ANALYSIS
    )


async def test_votes_are_secret_changeable_and_survive_a_restart(chat, quiz):
    asked = quiz.content
    assert not quiz.ephemeral
    assert sorted(labels(quiz)) == ["13/8", "13/9 6/5", "24/23 13/9", "Reveal"]
    assert "0.006" not in asked + str(quiz.components)
    assert (await chat.click(quiz, "13/8", by=chat.bob)).ephemeral
    await chat.click(quiz, "24/23 13/9", by=chat.bob)
    await chat.click(quiz, "13/8")
    await chat.restart()
    assert "Only ann can" in (await chat.click(quiz, "Reveal", by=chat.bob)).content
    assert quiz.content == asked

    await chat.click(quiz, "Reveal")
    assert fenced(quiz).split("\n") == [
        "Play       Equity   Loss Votes",
        "24/23 13/9 -0.006  0.000     1",
        "13/9 6/5   -0.004 -0.002     0",
        "13/8       -0.036  0.030     1",
    ]
    for part in ("answer: `24/23 13/9`", "4-ply: 13/9 6/5, 13/8.", "50% of the time"):
        assert part in quiz.content.replace("\\", "")
    assert "Answered correctly: bob\n" in quiz.content
    assert labels(quiz) == ["Analyze"]
    assert quiz.attachments[0].description.endswith("Best: 24/23 13/9")


async def test_the_first_press_after_the_time_reveals_and_does_not_count(chat, quiz, clock):
    clock.seconds += 2 * 3600
    await chat.click(quiz, "13/8", by=chat.bob)
    assert [line[-2:] for line in fenced(quiz).split("\n")[1:]] == [" 0"] * 3


async def test_the_bot_reveals_by_itself_once_and_forgets_later(chat, quiz, clock, services):
    for seconds, messages in ((2 * 3600 - 1, 1), (1, 2), (60, 2)):
        clock.seconds += seconds
        await run_due_work(services)
        assert len(chat.channel.history()) == messages
    assert "The answer" in chat.channel.last_message.content
    clock.seconds += 30 * 24 * 3600
    await run_due_work(services)
    assert "expired" in (await chat.click(quiz, "13/8")).content


@pytest.mark.parametrize("fails", [True, False])
@pytest.mark.usefixtures("no_thinking")
async def test_a_reveal_that_could_not_be_shown_is_posted_later(chat, quiz, clock, services, fails):
    if fails:
        chat.env.inject_error("POST", "/interactions/*/callback", status=400, code=50035)
    await chat.click(quiz, "Reveal")
    for _ in range(2):
        clock.seconds += 60
        await run_due_work(services)
    answers = [m for m in chat.channel.history(viewer=chat.bob) if "The answer" in m.content]
    assert [answer.id == quiz.id for answer in answers] == [not fails]


async def test_a_quiz_whose_post_seemed_to_fail_is_revealed_if_it_has_votes(
    chat, quiz, clock, services
):
    key = controls(quiz)[0]["custom_id"].split("|")[1]
    await store.note_message(services.database, key, None)
    await chat.click(quiz, "13/8")
    clock.seconds += 2 * 3600
    await run_due_work(services)
    assert "The answer" in chat.channel.last_message.content


@pytest.mark.usefixtures("no_thinking")
async def test_an_analysis_in_the_option_is_never_answered_in_public(chat):
    draft = await chat.slash("quiz", position=" ".join(ANALYSIS.split()))
    assert draft.ephemeral
    assert chat.channel.history(viewer=chat.bob) == []
    chat.env.inject_error("POST", "/interactions/*/callback", status=400, code=50035)
    assert "did not take" in (await chat.click(draft, "Post the quiz")).content
    assert "What's your play?" in (await chat.click(draft, "Post the quiz")).content
    assert "already" in (await chat.click(draft, "Post the quiz")).content


def test_the_right_answer_can_be_anywhere():
    pasted = read_analysis(ANALYSIS)
    places = Counter(from_pasted(pasted).choices.index("24/23 13/9") for _ in range(600))
    assert min(places[place] for place in range(3)) > 120


@needs_engine
async def test_quizzes_from_the_engine(chat):
    cube = await chat.slash("quiz", position="XGID=-A-Bb-DBB---bBa---bcbbaA-A:0:0:-1:00:4:0:0:0:8")
    await chat.click(cube, "Too good, pass", by=chat.bob)
    await chat.click(cube, "Reveal")
    assert "Answered correctly: bob" in cube.content

    close = await chat.slash("quiz", position="XGID=-b----E-C---eE---c-e----B-:0:0:1:43:0:0:0:0:10")
    await chat.click(close, "24/21 24/20", by=chat.bob)
    await chat.click(close, "13/9 8/5")
    await chat.click(close, "Reveal")
    assert "Answered correctly: bob\n" in close.content
    assert "close enough to count too" in close.content

    found = await chat.click(await chat.slash("quiz"), "Find a position")
    assert not found.ephemeral
    assert len(labels(found)) >= 5
    forced = await chat.slash(
        "quiz", position="XGID=-A-----------------o------:0:0:1:21:0:0:0:0:10"
    )
    assert "nothing to ask" in forced.content


async def test_the_player_who_is_doubled_sits_at_the_bottom(chat):
    await chat.slash("settings", style="compact")
    doubled = (
        "XGID=-----AA--------------aa---:0:0:1:D:0:0:0:0:10\n"
        "No double: +0.600  Double/Take: +0.800 (+0.200)  Double/Pass: +1.000 (+0.400)"
    )
    quiz = await chat.fill(await chat.slash("quiz"), "Paste an analysis", analysis=doubled)
    asked = fenced(quiz)
    *_, checkers, _, _, numbers, name = asked.split("\n")
    assert name.startswith("Red (X)")
    assert [numbers[at] for at, mark in enumerate(checkers) if mark == "X"] == ["4", "3"]
    await chat.click(quiz, "Reveal")
    assert fenced(quiz) == asked
    assert "White's equity is +0.600 with no double, +0.800 after a take" in quiz.content


def right_choices(question):
    return {question.choices[index] for index in question.right}


@pytest.mark.parametrize(("equity", "is_right"), [("-0,026", True), ("-0,027", False)])
def test_a_play_within_two_hundredths_is_right_too(equity, is_right):
    right = right_choices(from_pasted(read_analysis(ANALYSIS.replace("-0,036", equity))))
    assert right == {"24/23 13/9", "13/9 6/5"} | ({"13/8"} if is_right else set())


@pytest.mark.parametrize(
    ("dice", "equities", "right", "answer"),
    [
        ("00", (0.3871, 0.387, 1), ["Double, take", "No double"], "Optional double, take"),
        ("00", (1.0000007, 2, 0.9999998), ["Double, pass"], "Double, pass"),
        ("00", (0.5, 1, 1), ["Double, take", "Double, pass"], "Double, take"),
        ("00", (0.4, 0.39, 1), ["No double"], "No double, take"),
        ("00", (1.01, 2, 1), ["Too good, pass"], "Too good to double, pass"),
        ("D", (0.5, 1, 1), ["Take", "Pass"], "Take or Pass"),
        ("D", (0.5, 1.01, 1), ["Pass"], "Pass"),
    ],
)
def test_cube_actions_that_tie_are_all_right(dice, equities, right, answer):
    position = read_position(f"-b----E-C---eE---c-e----B-:0:0:1:{dice}:0:0:0:0:10")
    question = from_cube(position, CubeAnalysis(*equities))
    assert (right_choices(question), question.answer) == (set(right), answer)


def test_a_beaver_that_only_gnubgs_verdict_names():
    question = from_pasted(
        read_analysis(
            "4HPwATDgc/ABMA:cBEAAAAAAAAA\n1. No double -0.099\n2. Double, pass -1.000 (-0.901)\n"
            "3. Double, take +0.171 (+0.270)\nProper cube action: No double, beaver (23.0%)"
        )
    )
    assert (right_choices(question), question.answer) == ({"Take"}, "Take, and beaver")
    assert "-0.342 after a beaver" in board(question, View("compact")).table({"Votes": [0, 0]})
