"""Zips and folders as teachers make them. Nothing here needs the sandbox."""

import io
import struct
import zipfile

import pytest

from classroom import limits
from classroom.exercises.discovery import find_exercises, find_in_zip
from games.errors import InputError
from tests.support.exercises import EXAMPLES, example, zipped

COURSE = example("count-pips") | example("dice-cup") | example("turn-tile")
TESTS = b"from solution import f\ndef test_f(): assert f()"


def found_in(files):
    return find_in_zip(zipped(files), "Week 1.zip")


def test_the_three_shapes_and_a_one_file_challenge_in_one_zip():
    files = COURSE | {"mine.py": (EXAMPLES / "mine.py").read_bytes(), "README.md": "A course"}
    mine, pips, cup, tile = found_in({f"course/{path}": text for path, text in files.items()})
    assert "def solution" in mine.content
    assert [(pair.name, pair.is_hidden) for pair in pips.content.checks.pairs] == [
        ("1", False),
        ("2", False),
        ("hidden/1", True),
    ]
    assert (cup.name, [*cup.content.checks.files]) == ("dice-cup", ["test_cup.py"])
    assert tile.content.checks.module == "turn_tile"
    assert tile.content.brief.summary == "Turn a tile by a quarter."
    assert "tile[-1:]" not in repr((tile.content.brief, tile.content.checks))


def from_windows(files):
    return {
        path.replace("/", "\\"): b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n")
        for path, text in files.items()
    }


def from_macos(files):
    forks = {"__MACOSX/{}/._{}".format(*path.rsplit("/", 1)): b"\0\5\x16\7" for path in files}
    return files | forks | {"dice-cup/": b"", "dice-cup/.DS_Store": b"\0", "dice-cup/Icon\r": b""}


def from_a_working_folder(files):
    return files | {"dice-cup/.venv/lib/test_x.py": b"", "dice-cup/__pycache__/test_a.py": b""}


def from_powershell(files):
    return {path: text.decode().encode("utf-16") for path, text in files.items()}


@pytest.mark.parametrize(
    "saved", [from_windows, from_macos, from_a_working_folder, from_powershell]
)
def test_zips_as_people_make_them(saved):
    assert found_in(saved(COURSE)) == found_in(COURSE)


def test_an_exercise_is_named_after_its_folder_or_else_its_zip():
    assert found_in(example("dice-cup", ""))[0].name == "week-1"
    assert found_in(example("dice-cup", "Würfel_Becher (2)/"))[0].name == "würfel-becher-2"
    unflagged = zipped(example("dice-cup", "WXXXrfel/")).replace(b"XXX", "u\u0308".encode())
    assert find_in_zip(unflagged, "a.zip")[0].name == "würfel"


@pytest.mark.parametrize("path", ["../a.py", "/a.py", "a/../../b", "C:\\a.py", "a\\..\\b", "a\nb"])
def test_an_odd_path_is_refused(path):
    with pytest.raises(InputError, match="repeated or not allowed"):
        found_in(COURSE | {path: ""})


def with_claimed_size(size):
    content = bytearray(zipped({"a/1.in": bytes(10**6)}))
    struct.pack_into("<I", content, content.index(b"PK\1\2") + 24, size)
    return bytes(content)


def with_bzip2():
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a", "a")
    return content.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: with_claimed_size(limits.UNPACKED_BYTES + 1), "unpacked files are too large"),
        (lambda: with_claimed_size(10), "damaged"),
        (lambda: zipped(dict.fromkeys(map(str, range(limits.FILES + 1)), "")), "too many files"),
        (lambda: zipped(COURSE)[:500], "damaged"),
        (with_bzip2, "unusual way"),
        (lambda: zipped({"notes.txt": "a"}), "no exercise"),
    ],
)
def test_a_zip_that_cannot_be_used(make, cause):
    with pytest.raises(InputError, match=cause):
        find_in_zip(make(), "a.zip")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"tests/test_f.py": TESTS}, "no `README.md`"),
        ({"README.md": b"a", "solution.py": b""}, "It needs tests"),
        ({"README.md": b"a", "1.in": b""}, "`1.in` has no `.out`"),
        ({"README.md": b"a", "1.out": b""}, "no `1.in`"),
        ({"README.md": b"a" * 50_001, "test_f.py": TESTS}, "50,000 characters"),
        ({"README.md": b"a", "1.in": b"1" * 10**6, "1.out": b"1"}, "over 1 MB"),
        ({"README.md": b"a", "test_f.py": b"import one, two"}, "which module"),
        (
            {"README.md": b"a", "test_f.py": TESTS, "starter.py": b"import test_f"},
            "imports the tests",
        ),
        ({".meta/config.json": b'{"files": {"solution": 3}}'}, "must be JSON"),
        ({"README.md": b"a", "test_f.py": b"import solution, starter"}, "which module"),
        ({"README.md": b"a", "test_f.py": b"import f, library", "f.py": b""}, "which module"),
        (
            {"README.md": b"a", "test_f.py": b"import f", "a/f.py": b"", "b/f.py": b""},
            "which file is the solution",
        ),
        (
            {
                "README.md": b"a",
                "test_f.py": TESTS,
                "solution.py": b"import model",
                "model.py": b"",
            },
            "imports `model.py`, which students would need",
        ),
    ],
    ids=range(13),
)
def test_a_faulty_exercise_does_not_stop_the_others(files, cause):
    mixed = {f"faulty/{path}": text for path, text in files.items()} | example("dice-cup")
    good, faulty = find_exercises(mixed, "top")
    assert (good.problem, faulty.name, faulty.content) == ("", "faulty", None)
    assert cause in faulty.problem


@pytest.mark.parametrize(
    ("files", "solution"), [({}, None), ({"dice.py": b"A"}, "A"), ({"solution.py": b"B"}, "B")]
)
def test_the_students_module_is_the_one_that_the_tests_import(files, solution):
    files = files | {"README.md": b"a", "dice_test.py": b"import os, pytest\nimport dice as d"}
    (found,) = find_exercises(files, "top")
    assert (found.content.checks.module, found.content.solution) == ("dice", solution)
    assert [*found.content.checks.files] == ["dice_test.py"]


@pytest.mark.parametrize("top", ["", "sum/", "course/sum/"])
@pytest.mark.parametrize("folder", ["hidden", "HiddenTests", "tests_hidden", "data/secret/group1"])
def test_a_hidden_folder_stays_in_its_exercise_even_with_a_readme(top, folder):
    files = {"README": b"notes", "README.md": b"Add.", "1.in": b"1", "1.out": b"1"}
    files |= {f"{folder}/README.md": b"a", f"{folder}/2.in": b"2", f"{folder}/2.ans": b"2"}
    (found,) = find_exercises({top + path: text for path, text in files.items()}, "sum")
    assert (found.name, found.content.brief.statement) == ("sum", "Add.")
    assert [pair.typed for pair in found.content.checks.pairs if pair.is_hidden] == ["2"]


@pytest.mark.parametrize(
    ("imported", "paths"),
    [
        ("from solution import f", ["src/solution.py"]),
        ("from solution import f", ["solution/solution.py"]),
        ("import calc", ["solution/calc.py", "starter/calc.py"]),
        ("from starter import f", ["solution/starter.py", "starter/starter.py"]),
        ("from solution import f", ["teacher/solution.py"]),
        ("import dice", ["dice.py", "starter.py"]),
        ("from src import calc", ["src/calc.py", "src/__init__.py"]),
    ],
)
def test_the_solution_is_found_in_a_subfolder(imported, paths):
    files = {path: path.encode() for path in paths}
    files |= {"README.md": b"a", "tests/test_f.py": imported.encode(), "tests/README.md": b"b"}
    (found,) = find_exercises(files, "top")
    assert found.content.solution == paths[0]
    assert found.content.brief.starter != paths[0]
    assert paths[0] not in found.content.checks.files


@pytest.mark.parametrize("top", [{}, {"README.md": b"A course"}])
def test_exercises_of_a_course_may_have_any_names(top):
    files = (
        top | example("dice-cup", "data/") | example("count-pips") | example("dice-cup", "src/a/")
    )
    assert [(each.name, each.problem) for each in find_exercises(files, "top")] == [
        ("count-pips", ""),
        ("data", ""),
        ("a", ""),
    ]


def test_a_comment_is_no_summary():
    files = {"README.md": b"<!-- answer: 2 -->\n# Double\n- Read n", "1.in": b"", "1.out": b"2"}
    assert find_exercises(files, "top")[0].content.brief.summary == "Double"
