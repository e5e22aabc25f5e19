"""Exercises as courses lay them out: the students' file, data files and doctests."""

import doctest
import sys
import textwrap
from types import ModuleType

import pytest

from classroom import limits
from classroom.exercises.discovery import find_exercises
from classroom.guest import gradescope

TESTS = "from solution import f"
LIBRARY = {
    "kit/__init__.py": "",
    "kit/marks.py": "",
    "kit/load.py": "import importlib",
}


def found_in(files):
    contents = {p: t if isinstance(t, bytes) else t.encode() for p, t in files.items()}
    return find_exercises(contents, "top")


def read(files):
    (found,) = found_in({"README.md": "Do it.", **files})
    assert found.problem == ""
    return found.content


@pytest.mark.parametrize(
    ("tests", "others", "module", "path"),
    [
        ("from kit import marks, load\nname = 'src.dice'", {"src/dice.py": "S"}, "src.dice", None),
        ("from kit.load import run\nrun('dice')", {"dice.py": "S"}, "dice", None),
        ("from kit import marks\nname = 'src.dice'", {"solution.py": "S"}, "src.dice", None),
        ("program = './dice.py'", {"solution2.py": "T", "solution1_a.py": "S"}, "dice", None),
        ("'python3 -u dice.py'.split()", {"solution/dice.py": "S", "a/dice.py": ""}, "dice", None),
        ("run('python -m dice')", {"dice.py": "S"}, "dice", None),
        ("run_path(HERE / 'src' / 'dice.py')", {"solution.py": "S"}, "src.dice", None),
        ("runpy.run_module('dice')", {"src/dice.py": "S"}, "dice", "src/dice.py"),
        ("import cards\nrun('dice.py')", {"cards.py": "", "solution.py": "S"}, "dice", None),
        ("import dice\nwrite('sample.py')", {"dice.py": "S"}, "dice", None),
        ("import dice, node", {"dice.py": "S", "tests/node.py": ""}, "dice", None),
        ("def test(dice): ...", {"conftest.py": "import dice", "dice.py": "S"}, "dice", None),
    ],
)
def test_the_students_file_is_found(tests, others, module, path):
    exercise = read({"tests/test_it.py": tests, **LIBRARY, **others})
    suite = exercise.checks
    assert (suite.module, suite.path) == (module, path or module.replace(".", "/") + ".py")
    assert exercise.solution == "S"
    assert not {"S", "T"} & {*suite.files.values()}
    assert not suite.data


def test_a_test_files_name_decides_unless_the_statement_names_the_other_module():
    files = {"test_dice.py": "import dice, cards", "dice.py": "S", "cards.py": ""}
    assert read(files).solution == "S"
    assert "which module" in found_in({"README.md": "Use `cards`.", **files})[0].problem


@pytest.mark.parametrize("tests", ["from kit.load import run\nrun(NAME)", "run('a.py', 'b.py')"])
def test_an_unclear_file_is_not_guessed(tests):
    (found,) = found_in({"README.md": "a", "test.py": tests, "dice.py": "", **LIBRARY})
    assert "which module" in found.problem


def test_a_script_that_runs_the_tests_is_no_test():
    files = {"dice_tests.py": TESTS, "run_tests.py": "import runner\nloader.discover('.')"}
    assert read(files).checks.visible_files == ["dice_tests.py"]


def test_python_3_is_chosen_over_python_2():
    files = {"data/1.in": "", "data/1.ans": "1", "submissions/accepted/a.py": "print 1"}
    assert read(files | {"submissions/accepted/b.py": "print(1)"}).solution == "print(1)"


def test_the_only_markdown_file_is_the_statement():
    files = {"README.md": "A course", "c/solution.md": "S", "c/test_c.py": TESTS}
    for name in "ab":
        files |= {f"{name}/{name}.md": f"Task {name}", f"{name}/test/test_it.py": TESTS}
    statements = {each.name: each.content.brief.statement for each in found_in(files)}
    assert statements == {"a": "Task a", "b": "Task b", "top": "A course"}
    assert "no `README.md`" in found_in({"solution.md": "S", "test_c.py": TESTS})[0].problem
    assert read({"more/about.md": "b", "more/test_it.py": TESTS}).brief.statement == "Do it."


def test_long_names_that_differ_at_the_end_stay_apart():
    start = "introduction_to_programming_exercise"
    files = {f"{start}_{n}/{path}": TESTS for n in "12" for path in ("README.md", "test.py")}
    assert [(each.name, each.problem) for each in found_in(files)] == [
        ("introduction-to-programming-exer", ""),
        ("introduction-to-mming-exercise-2", ""),
    ]


def test_data_is_kept_unchanged_without_any_solution():
    data = {"1.in": b"\xef\xbb\xbf1\r\n", "1.out": b"1", "tests/a.bin": b"\0\xff", "b.png": b"\0"}
    unwanted = [".gitignore", "all.zip", "a.ipynb", "a.pyc", "f.py.bak", "Solution.java", "c.png"]
    unwanted += ["solution/notes.txt", "model_solutions/f.txt"]
    files = {"test.py": f"{TESTS}\nopen('b.png')", "tox.ini": "[pytest]", **data}
    suite = read(files | dict.fromkeys(unwanted, "")).checks
    assert suite.data == data
    assert [*suite.files] == ["test.py", "tox.ini"]


def test_large_data_is_refused_only_if_the_tests_name_it():
    files = {"big.csv": bytes(limits.DATA_BYTES + 1), "small.csv": "1"}
    assert [*read(files | {"test.py": TESTS}).checks.data] == ["small.csv"]
    (found,) = found_in(files | {"README.md": "a", "test.py": f"{TESTS}\nopen('big.csv')"})
    assert "With `big.csv`, its data files are over 5 MB" in found.problem


def test_files_beside_the_folder_are_taken_where_tests_name_them():
    tests = f"{TESTS}\nos.path.join('..', 'inputs', name)\nopen('../more/a.txt')"
    files = dict.fromkeys(["inputs/a.txt", "inputs2/a.txt", "more/a.txt", "more/b.txt"], "")
    (found,) = found_in(files | {"ex/README.md": "a", "ex/test.py": tests})
    assert [*found.content.checks.data] == ["../inputs/a.txt", "../more/a.txt"]


def test_only_data_that_students_are_told_of_is_handed_out():
    names = ["words.txt", "expected.txt", "1.out", "hidden/b.txt", "tests/words.txt", "data"]
    files = dict.fromkeys([*names, "other.txt"], "a\r\n") | {"start.bin": b"\0", "test.py": TESTS}
    files |= {"README.md": "Read the data: words.txt, expected.txt, 1.out and b.txt."}
    exercise = read(files | {"starter.py": "open('start.bin')"})
    assert exercise.checks.handed_out == ["start.bin", "words.txt"]
    assert exercise.brief.files == {"words.txt": "a\n"}


DICE = textwrap.dedent('''
    import math, os

    def add(a, b):
        """Add them.

        >>> for n in (1, 2):
        ...     print(add(n, _one()), end="\\\\n\\\\n")
        2
        <BLANKLINE>
        3
        <BLANKLINE>
        >>> add(math.pi, 0)  # doctest: +ELLIPSIS
        3.14...
        """
        return a + b

    def _one():
        """
        >>> _one()  # doctest: +SKIP
        """
        return 1

    class Cup:
        def size(self):
            """
            >>> Cup().size()
            2
            """
            return 2

    def hidden_cases():
        """
        >>> add(2, 2)
        4
        """
''')


def test_the_teachers_doctests_become_test_files(monkeypatch):
    exercise = read({"dice.py": DICE})
    suite = exercise.checks
    assert (suite.module, exercise.solution) == ("dice", DICE)
    assert suite.visible_files == ["doctests/test_add.txt", "doctests/test_cup_size.txt"]
    assert suite.hidden_files == ["doctests/test_hidden_cases.txt"]
    assert "Add them" not in suite.files["doctests/test_add.txt"]

    def failures(source):
        monkeypatch.setitem(sys.modules, "dice", module := ModuleType("dice"))
        exec(source.replace("import math, os", ""), vars(module))
        parser, runner = doctest.DocTestParser(), doctest.DocTestRunner(verbose=False)
        tests = [parser.get_doctest(text, {}, path, path, 0) for path, text in suite.files.items()]
        return [runner.run(test, out=len).failed for test in tests]

    assert failures(DICE) == [0, 0, 0]
    assert failures(DICE.replace("a + b", "a - b")) == [1, 0, 1]


def test_with_a_starter_only_its_names_are_tested():
    suite = read({"solution.py": DICE, "starter.py": "def add(a, b): ..."}).checks
    assert [*suite.files] == ["doctests/test_add.txt", "doctests/test_hidden_cases.txt"]


@pytest.mark.parametrize(
    ("files", "count"),
    [
        ({"test.py": TESTS}, 1),
        ({"test.py": f"{TESTS}\nimport doctest"}, 3),
        ({"test.py": TESTS, "pytest.ini": "[pytest]\naddopts = --doctest-modules"}, 3),
        ({"test_cup.txt": f">>> {TESTS}", "test_data.txt": "1 2"}, 1),
    ],
)
def test_doctests_beside_other_tests_count_where_those_ask_for_them(files, count):
    assert len(read({"solution.py": DICE, **files}).checks.visible_files) == count


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.py": DICE, "b.py": DICE + "\n"}, "which file students write"),
        ({"a.py": DICE + "def"}, "not valid in Python"),
        ({"a.py": '"""\n  >>> 1\n1\n"""'}, "inconsistent leading whitespace"),
    ],
)
def test_doctests_that_cannot_be_used(files, cause):
    assert cause in found_in({"README.md": "a", **files})[0].problem


def test_gradescopes_decorators_set_its_attributes(tmp_path, monkeypatch):
    @gradescope.number(1.2)
    @gradescope.visibility("hidden")
    @gradescope.leaderboard("speed")
    @gradescope.partial_credit(4)
    def check(set_score=None, set_leaderboard_value=None):
        set_score(3)
        set_leaderboard_value(9)

    check()
    assert (check.__number__, check.__visibility__, check.__weight__) == ("1.2", "hidden", 4)
    assert (check.__score__, check.__leaderboard_value__) == (3, 9)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.py").touch()
    assert gradescope.check_submitted_files(["a.py", "b.py"]) == ["b.py"]
