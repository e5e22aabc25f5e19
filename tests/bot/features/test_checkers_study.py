"""Analysis, quizzes and reviews of checkers."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.analysis.checkers import (
    Result,
    ShowStep,
    move_table,
    moves_reply,
)
from bot.features.analysis.options import read_moves_question
from bot.features.boards.packing import pack_checkers, pack_line, unpack_line
from bot.features.kinds.checkers_replay import GameReview
from bot.features.kinds.checkers_table import on_move
from bot.features.kinds.registry import KINDS
from bot.features.practice.replies import mistakes_card
from games.checkers.engine.analysis import Outcome, analyze
from games.checkers.engine.review import Mistake
from games.checkers.rules import apply_move, legal_moves
from games.checkers.variants import Colour
from games.errors import InputError
from tests.support.chat import choices, fenced, fits_a_phone, labels, save_mistakes
from tests.support.records import BEFORE_A_SHOT, case
from tests.support.strategies import checkers_positions

SHOT, KEY, BLUNDER = "W:W17,22,23:B11,13", "23-19", "22-18"
LINE = "23-19 11-15 19x10"
LATE_SLIP = f'[White "Ann"] [FEN "{SHOT}"] 63. {BLUNDER} {{Too eager}} 13x22 *'.encode()


async def test_analyze_ranks_rates_and_steps_through(chat):
    reply = await chat.slash("analyze", position=SHOT, moves=BLUNDER)
    assert fenced(reply).startswith(f"   Move  Result\n1. {KEY} wins the game\n2. ")
    assert f"**White can force a win.**\nBest play for both: `{LINE}`" in reply.content
    assert f"**Your move is a mistake.** `{BLUNDER}`" in reply.content
    assert "half-moves ahead." in reply.content
    await chat.restart()
    step = await chat.click(reply, "Step through", by=chat.bob)
    assert step.ephemeral
    assert step.attachments
    for label in ("Next", "Text", "Next"):
        step = await chat.click(step, label, by=chat.bob)
    assert "White wins: Black cannot move" in step.content
    assert labels(step) == ["Back", "Picture", "Share"]
    assert f"White played {BLUNDER}" in (await chat.choose(reply, BLUNDER)).content


async def test_the_analyze_button_answers_privately_and_shares(chat):
    private = await chat.click(await chat.slash("checker", position=SHOT), "Analyze")
    assert private.ephemeral
    shared = await chat.click(private, "Share")
    assert (shared.ephemeral, fenced(shared)) == (False, fenced(private))


def test_analyze_in_the_terminal(terminal):
    status, output, _ = terminal("analyze", "-", "--variant", "american", stdin=SHOT.encode())
    assert status == 0
    assert f"1. {KEY} wins the game" in output


@pytest.mark.parametrize(
    ("options", "variant"),
    [
        ((None, None, None, "russian"), "russian"),
        ((None, "11-15", None, None), "american"),
        (("start", "1. 32-28 19-23", None, None), "international"),
        ((None, "c3-d4", None, None), "russian"),
        ((None, "24-20 13-11", None, None), None),
        ((None, "11-15", "31", None), None),
        (("start", None, None, None), None),
    ],
)
def test_which_game_is_meant(options, variant):
    question = read_moves_question(*options)
    assert (question and question.position.variant.name) == variant


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("W:W21:B1", None, "31", None), "no dice"),
        (("W:W:B1", None, None, None), "Black wins"),
        ((None, "11-15 22-15", None, None), "Move 1 .White."),
    ],
)
def test_mistakes_are_told_in_checkers_terms(options, cause):
    with pytest.raises(InputError, match=cause):
        read_moves_question(*options)


@pytest.mark.parametrize(
    ("position", "moves", "says"),
    [
        (
            "start",
            "11-15",
            ["I found no clear gain", "I found nothing better than your move"],
        ),
        (BEFORE_A_SHOT, "h2-g3", ["mistake.** `h2-g3` loses 2 pieces"]),
        (BEFORE_A_SHOT, "h2-g3 h6-g5", ["**`h6-g5` wins 2 pieces.**"]),
        ("start", "c3-d4 f6-e5 d4:f6 g7:e5", ["After that, I found no way to win more"]),
        ("start", "11-15 22-18 15x22", ["`15x22` is the only legal move"]),
    ],
)
def test_the_reply_claims_what_the_search_has_shown(position, moves, says):
    question = read_moves_question(position, moves, None, None)
    analysis = analyze(question.position, question.asked, nodes=5000)
    text = moves_reply(analysis).text
    assert [words for words in says if words not in text] == []
    assert "wins the game" not in text
    assert fits_a_phone(text.split("```")[1])


def test_a_result_names_its_units_and_its_doubt_in_words():
    results = [Result(Outcome(-1, 2, 0), False), Result(Outcome(2, -1, 0), True)]
    assert move_table(["41-37", "a1:c3:e5"], results, {"Votes": [12, 0]}).split("\n") == [
        "Move  Result            Votes",
        "41-37 may lose 1 piece,",
        "      may gain 2 kings     12",
        "a1:c3:e5",
        "      wins 2 pieces,",
        "      costs 1 king          0",
    ]


async def test_black_sits_at_the_bottom_of_its_own_quiz(chat):
    await chat.slash("settings", style="classic")
    quiz = await chat.slash("quiz", position="B:W20,22:B10,11,16")
    boards = [fenced(quiz), fenced(await chat.click(quiz, "Reveal"))]
    boards.append(fenced(await chat.click(quiz, "Step through")))
    assert [board.split("\n")[1].split()[0] for board in boards] == ["32"] * 3
    assert boards[0] != boards[1] == boards[2]


@given(checkers_positions(most=16), st.randoms(use_true_random=False))
def test_a_line_fits_into_its_buttons(start, rng):
    position, line = start, []
    while len(line) < 40 and (moves := legal_moves(position)):
        line.append(rng.choice(moves))
        position = apply_move(position, line[-1])
    packed = pack_line(start, line)
    assert unpack_line(start, packed) == line[: len(packed)]
    assert len(ShowStep("picture", pack_checkers(start, None, True), packed, len(packed)).id) <= 100


async def test_a_quiz_from_a_fen(chat):
    quiz = await chat.slash("quiz", position=SHOT)
    assert "**What's your move?** American checkers · White to move" in quiz.content
    await chat.click(quiz, KEY, by=chat.bob)
    await chat.click(quiz, BLUNDER)
    revealed = await chat.click(quiz, "Reveal")
    assert f"**The answer: `{KEY}`**" in revealed.content
    assert f"Answered correctly: bob\nBest play for both: `{LINE}`" in revealed.content
    assert "Step 1 of 3" in (await chat.click(revealed, "Step through")).content


@pytest.mark.parametrize(
    "options",
    [{"position": f'[FEN "{SHOT}"] 1. {LINE} *'}, {"file": ("shot.txt", SHOT.encode())}],
    ids=["with its solution", "as a file"],
)
async def test_a_problem_is_posted_from_a_private_draft(chat, options):
    draft = await chat.slash("quiz", **options)
    assert draft.ephemeral
    assert KEY in labels(await chat.click(draft, "Post the quiz"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"position": "W:W18:B14"}, "only legal move"),
        ({"position": SHOT, "game": "backgammon"}, "That is checkers"),
    ],
)
async def test_a_position_that_makes_no_quiz(chat, options, cause):
    reply = await chat.slash("quiz", **options)
    assert reply.ephemeral
    assert cause in reply.content


async def test_find_a_position_finds_a_shot_for_the_game(chat, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _: 3)
    quiz = await chat.click(await chat.slash("quiz", game="brazilian"), "Find a position")
    assert "Brazilian draughts" in quiz.content
    assert " wins " in fenced(await chat.click(quiz, "Reveal")).split("\n")[1]


async def test_a_playstrategy_replay_has_its_winner_and_comments(chat):
    reply = await chat.slash("replay", file=("a.pdn", case("playstrategy-american.pdn").encode()))
    assert "Bob (White) beat Ann (Black)" in reply.content
    assert "American checkers.\nThe file has 1 comment: game 1, move 4." in reply.content


async def test_a_review_has_the_files_numbers_and_is_kept(chat, monkeypatch):
    review = await chat.click(await chat.slash("replay", file=("a.pdn", LATE_SLIP)), "Review")
    entry = f"`{BLUNDER}` loses 1 piece. `{KEY}` wins the game."
    assert f"(move 63): {entry}" in review.content
    assert "Game 1, move 63: Ann's blunder" in choices(review)
    table = fenced(await chat.click(review, "Ann"))
    assert " ".join(table.split()) == f"Move Played Cost 63 {BLUNDER} the game Best: {KEY}"
    mistake = await chat.choose(review, "move 63")
    assert f"move 63 is a blunder:** {entry}" in mistake.content
    assert f"Played: {BLUNDER}. Best: {KEY}" in mistake.attachments[0].description
    in_replay = await chat.click(mistake, "Replay")
    assert "move 63 of 63" in in_replay.content
    assert f"Next move: White played {BLUNDER}" in in_replay.content
    assert fenced(in_replay) == "Too eager"
    card = await chat.click(await save_mistakes(chat, review, "Ann"), "Start")
    await chat.click(card, BLUNDER)
    assert f"**Wrong.** You chose `{BLUNDER}`. `{KEY}` is best." in card.content
    assert f"{BLUNDER} loses 1 piece" in fenced(card)
    monkeypatch.delattr("bot.features.kinds.checkers_replay.rate_move")
    assert (await chat.click(review, "Share")).content.startswith(review.content)


def test_a_review_in_the_terminal_has_the_files_numbers(terminal):
    output = terminal("replay", "-", "--review", "--game", 1, stdin=LATE_SLIP)[1]
    assert "(move 63): " in output
    assert f"63 White {BLUNDER} (comment) (blunder)" in " ".join(output.split())


async def test_a_move_has_one_verdict_everywhere(chat, services):
    """One depth less shows `10-15` as a mistake, and `11-15` as best."""
    fen = "B:W18,19,20,21,23,25,27,29,30,31,32:B3,4,6,7,8,9,10,11,12,13,14"
    analysis = await chat.slash("analyze", position=fen, moves="10-15")
    assert "\n1. 13-17 " in fenced(analysis)
    assert "may be worse, but I cannot prove it" in analysis.content
    replay = await chat.slash("replay", file=("a.pdn", f'[FEN "{fen}"] 10-15 *'.encode()))
    assert "I found no mistakes." in (await chat.click(replay, "Review")).content
    position, (move,), *_ = read_moves_question(fen, "10-15", None, None)
    assert await on_move(services.engine.pool, 0, [position], move) is None
    card = await mistakes_card(
        services.engine, 0, KINDS["checkers"], pack_checkers(position, move, False)
    )
    assert card.question.answer == "13-17"
    assert card.question.choices.index("10-15") in card.question.right


def test_a_long_review_counts_the_mistakes_and_names_the_worst():
    loss, level = Outcome(-1, 0, 0), Outcome(0, 0, 0)
    mistakes = [
        Mistake(step, Colour.BLACK, "1-5", loss, "1-6", level, False, 500 + 500 * step)
        for step in range(1, 9)
    ]
    review = GameReview({Colour.BLACK: "*Ann*", Colour.WHITE: ""}, mistakes, [*range(11, 19)], 7)
    assert GameReview.load(review.dump()) == review
    text = review.reply().text
    assert "Mistakes              8      0\n  Blunders            6      0\n" in text
    assert "**\\*Ann\\*'s worst mistake** (move 18): " in text
    costs = [each.cost for each in review.findings(1).worst_first]
    assert (costs[:2], costs[-2:]) == (["4.5 men", "4 men"], ["1.5 men", "1 man"])


async def test_only_a_quiet_position_gets_an_estimate(chat):
    quiet = await chat.slash("analyze", position="W:W22,26,30,31:B1,2,10")
    assert re.search(r"Estimate: White is (much )?better \(\+\d\.\d men\)", quiet.content)
    assert "Estimate" not in (await chat.slash("analyze", position="W:W17,22,23:B11,13")).content
