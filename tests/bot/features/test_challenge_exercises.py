"""A teacher's zip, from `/class add` to a student's feedback."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.pages import PAGE_LENGTH, paged
from bot.features.course import catalogue
from bot.features.course.statements import blocks_of
from classroom.challenges import BUILT_IN
from classroom.exercises.reader import read_exercise
from tests.support import solutions
from tests.support.chat import attached, labels
from tests.support.exercises import EXAMPLES, example, zipped

pytestmark = pytest.mark.usefixtures("sandbox")

CUP = (EXAMPLES / "dice-cup/solution.py").read_text()
MINE = (EXAMPLES / "mine.py").read_bytes()


async def add(chat, teacher, files):
    return await chat.slash("class add", teacher, file=("course.zip", zipped(files)))


async def submit(chat, name, source):
    return (await chat.slash("challenge submit", name=name, file=("a.py", source.encode()))).content


def program(name, statement="Print 1."):
    return {f"{name}/README.md": statement, f"{name}/1.in": "", f"{name}/1.out": "1"}


async def test_a_zip_of_exercises_from_adding_to_feedback(chat, teacher):
    broken = example("dice-cup", "broken/") | {"broken/solution.py": CUP.replace("/ len", "* len")}
    files = example("count-pips") | example("dice-cup") | example("turn-tile") | {"mine.py": MINE}
    added = await add(chat, teacher, files | broken | program("one") | program("die"))
    assert added.ephemeral
    for line in (
        "Added 5 of 7 exercises.",
        "**count-pips**: 3 cases, 1 of them hidden\n",
        "**dice-cup**: 4 tests, 1 of them hidden\n",
        "**one**: 1 case, not checked because it has no solution",
        "**broken**: Its solution fails at `test_the_average_of_two_dice` `test_cup.py, line 9`",
        "**die**: `die` is a built-in challenge",
    ):
        assert line in added.content
    for name in ("count-pips", "dice-cup", "turn-tile"):
        await chat.slash("class assign", teacher, name=name)
    await chat.restart()

    shown = (await chat.slash("challenge show", name="count-pips")).content
    assert "```\n6 6 5 1\n```\n**Expected output**\n```\nPips: 18\n```" in shown
    assert "13 13" not in shown
    spaced = await submit(chat, "count-pips", "print('Pips: ', sum(map(int, input().split())))")
    for part in ("Input:\n```\n6 6 5 1\n", "Pips:·18", "Pips:··18"):
        assert part in spaced
    shared = CUP.replace("def __init__(self):\n        self.faces", "faces")
    hidden = await submit(chat, "dice-cup", shared)
    assert "3 of 4 tests passed, including 0 of the 1 hidden ones" in hidden
    assert "```" not in hidden
    assert "Passed" in await submit(chat, "dice-cup", CUP)
    wrong = await submit(chat, "turn-tile", "def turn(tile): return list(tile[-1:] + tile[:-1])")
    for part in ("`test_the_left_edge", "turn((1, 5, 7, 9))", "[9, 1, 5, 7] != (9, 1, 5, 7)"):
        assert part in wrong
    assert "accepts only Python" in await submit(chat, "turn-tile", "[1]")
    assert "accepts only Python" in (await chat.slash("challenge inputs", name="dice-cup")).content
    assert ", replaced\n" in (await add(chat, teacher, example("dice-cup"))).content


async def test_a_long_statement_is_read_whole_in_private_pages(chat, teacher):
    words = [f"word{number}" for number in range(900)]
    statement = " ".join(words[:400]) + "\n\n```\n" + "\n".join(words[400:]) + "\n```"
    starter = "# a long starter\n" * 300
    await add(chat, teacher, program("long", statement) | {"long/starter.py": starter})
    pages = [await chat.slash("class assign", teacher, name="long", deadline="1h")]
    texts = [pages[0].content]
    while "Next" in labels(pages[-1]):
        pages.append(await chat.click(pages[-1], "Next"))
        texts.append(pages[-1].content)
    assert re.findall(r"word\d+", " ".join(texts)) == words
    assert all(text.count("```") % 2 == 0 and "Due" in text for text in texts)
    assert (pages[0].ephemeral, pages[1].ephemeral) == (False, True)
    assert await attached(pages[-1]) == starter.encode()


async def test_many_exercises_are_listed_in_pages(chat, teacher, monkeypatch):
    monkeypatch.setattr(catalogue, "MAX_OWN_CHALLENGES", 50)
    files = {}
    for number in range(51):
        files |= program(f"week-{number:02}")
    added = await add(chat, teacher, files)
    assert "**week-50**: A server can have 50" in added.content
    assert b"week-49" in await attached(added)
    await chat.slash("class assign", teacher, name="week-30")
    first = await chat.slash("challenge list", teacher)
    assert first.content.startswith("- **week-30**")
    while "Next" in labels(first):
        await chat.click(first, "Next", teacher)
    assert "week-49" in first.content
    assert len((await chat.slash("challenge status")).content) < 200


async def test_a_zip_that_takes_too_long_still_gets_its_answer(chat, teacher, monkeypatch):
    monkeypatch.setattr("bot.workers.batches.TIME_LIMIT", -1)
    assert "**one**: I had no time left" in (await add(chat, teacher, program("one"))).content


async def test_a_teachers_challenge_stays_theirs_when_a_built_in_one_takes_its_name(
    chat, teacher, monkeypatch
):
    file = ("mine.py", MINE.replace(b'"mine"', b'"tile-layout"'))
    assert "built-in" in (await chat.slash("class add", teacher, file=file)).content
    with monkeypatch.context() as earlier_release:
        earlier_release.delitem(BUILT_IN, "tile-layout")
        await chat.slash("class add", teacher, file=file)
    await chat.slash("class assign", teacher, name="tile-layout")
    assert "dice_moves" in (await chat.slash("challenge show", name="tile-layout")).content
    right = "def dice_moves(a, b): return 4 * a if a == b else a + b"
    assert "34 of 34" in await submit(chat, "tile-layout", right)
    assert "replaced" in (await chat.slash("class add", teacher, file=file)).content
    assert "hidden" in (await chat.slash("class remove", teacher, name="tile-layout")).content


async def test_a_notebook_in_the_form_replaces_the_text(chat):
    cells = [{"cell_type": "code", "source": solutions.CUBE, "outputs": ["picture" * 10**5]}]
    file = ("cube.ipynb", json.dumps({"cells": cells}).encode())
    shown = await chat.slash("challenge show", name="cube")
    assert "Passed" in (await chat.fill(shown, "Submit", code="pass", file=[file])).content
    assert "is empty" in (await chat.fill(shown, "Submit", code="")).content


async def test_inputs_as_a_program(chat):
    reply = await chat.slash("challenge inputs", name="tile-layout", language="matlab")
    assert reply.attachments[0].filename == "run_tile_layout.m"
    assert b"function answer = place_tiles(tiles, rows, columns)" in await attached(reply)


async def test_a_copied_dot_does_not_look_like_a_space(chat):
    feedback = await submit(chat, "tile", solutions.TILE.replace('f"  {n', 'f"··{n'))
    assert "· only shows a space" in feedback
    assert r"\xb7\xb7·7" in feedback


async def test_progress_does_not_ask_to_assign_what_is_assigned(chat, teacher):
    assert "/class assign" in (await chat.slash("class progress", teacher)).content
    await chat.slash("class assign", teacher, name="die")
    for options in ({}, {"name": "die"}):
        assert (
            "/class assign" not in (await chat.slash("class progress", teacher, **options)).content
        )


def test_folders_and_zips_in_the_terminal(terminal, tmp_path):
    (tmp_path / "course.zip").write_bytes(zipped(example("dice-cup") | example("count-pips")))
    for name in ("a.py", "dice_cup.py"):
        (tmp_path / name).write_text(CUP)
    assert terminal("grade", str(EXAMPLES / "dice-cup"), "a.py")[0] == 0
    status, output, _ = terminal("grade", "course.zip", "dice_cup.py")
    assert (status, output.count("✅ `test_")) == (0, 3)
    assert terminal("grade", "course.zip", "a.py", "--name", "count-pips")[0] == 1
    assert "--name: count-pips, dice-cup" in terminal("grade", "course.zip", "a.py")[2]
    status, output, _ = terminal("grade", str(EXAMPLES))
    assert (status, "Accepted 4 of 4" in output) == (0, True)


def test_a_one_file_challenge_in_the_terminal(terminal, tmp_path):
    (tmp_path / "empty.py").touch()
    (tmp_path / "MINE.PY").write_bytes(MINE)
    (tmp_path / "a.py").write_text("def dice_moves(a, b): return a + b")
    assert terminal("grade", "empty.py", "a.py")[::2] == (2, "`empty.py` is empty.\n")
    assert "dice_moves(3, 3)" in terminal("grade", "MINE.PY", "a.py")[1]


def test_markdown_that_discord_lacks():
    markdown = (
        "#### Rules\n\nSee [them][a], not `b[a][a]<!--`.<!-- 4 -->\n\n| x |\n|---|\n\n"
        f"| a | b |\n|:-|-:|\n| {'1' * 30}| 2 |\n\n<!--\n```\n4\n```\n-->\n\n    x = 2 * 3\n\n"
        f"{'word ' * 14}and\nmore\n\n"
        "~~~~exercism/note\nMind!\n~~~~\n\n[a]: https://example.com/rules"
    )
    assert blocks_of(markdown) == [
        "**Rules**",
        "See [them](<https://example.com/rules>), not `b[a][a]<!--`.",
        "```\n| x |\n|---|\n```",
        f"- a | b\n- {'1' * 30} | 2",
        "```\nx = 2 * 3\n```",
        f"{'word ' * 14}and more",
        "**Note**",
        "Mind!",
    ]


@pytest.mark.parametrize(
    ("markdown", "blocks"),
    [
        ("    html = '<!-- hi -->'\n\n    b[a][a]", ["```\nhtml = '<!-- hi -->'\n\nb[a][a]\n```"]),
        ("Use ``a`<!-- b -->``.", ["Use `` a`<!-- b --> ``."]),
        ("1.  One\n\n    More\n1.  Two\n    - Deep", ["1. One\n   More\n2. Two\n   - Deep"]),
        ("- Run\n  ```py\n  if a:\n    b\n  ```", ["- Run", "```python\nif a:\n  b\n```"]),
        ("> Mind\n>\n> ~~~\n> <!-- a -->\n> ~~~", ["> Mind", "```\n<!-- a -->\n```"]),
        ("Task\n====\n2 * 3 * 4 &lt; __x__ \\_y_", ["# Task", r"2 \* 3 \* 4 \< **x** \_y\_"]),
        ("Print <name><br>at 1:100:2\n3", ["Print \\<name>\nat 1\\:100:2\n3"]),
        ("<div>\n<!-- 42 -->\n*Hint*</div>", [r"\<div>", r"*Hint*\</div>"]),
        ("<pre>\nif a &lt; b:\n  c\n</pre>", ["```\nif a < b:\n  c\n```"]),
        ("|a|b|\n|-|-|\n|`1*2`|<!-- 2 -->|", ["```\n| a   | b |\n|-----|---|\n| 1*2 |   |\n```"]),
        ("[![ci](a.svg)](https://a.b) https://a.b/c_d", ["[ci](<https://a.b>) https://a.b/c_d"]),
        ("Open <!-- is text.\n\nSo is this.", [r"Open \<!-- is text.", "So is this."]),
    ],
)
def test_a_statement_says_what_its_markdown_says(markdown, blocks):
    assert blocks_of(markdown) == blocks


@pytest.mark.parametrize(
    ("statement", "summary"),
    [
        ("# Tags\n<!-- 42 -->\nStrip `<!-- a -->` **out**.\nMore.", "Strip <!-- a --> out."),
        ("    first = 1\n\n# Sums\n![](a.png)\n```\ncode\n```", "Sums"),
    ],
)
def test_a_summary_is_the_first_prose_and_the_statement_stays_whole(statement, summary):
    brief = read_exercise("a", example("count-pips", "") | {"README.md": statement.encode()}).brief
    assert (brief.summary, brief.statement) == (summary, statement)


@given(
    st.lists(
        st.sampled_from(
            ["```\n", "~~~\n", "\n", "# ", "| ", "a" + "`" * 900, "z " * 500, "z" * 2000]
        )
    )
)
def test_pages_fit_and_lose_no_text(pieces):
    text = "".join(pieces)
    pages = paged(blocks_of(text))
    assert max(map(len, pages)) <= PAGE_LENGTH
    assert "".join(pages).count("z") == text.count("z")
