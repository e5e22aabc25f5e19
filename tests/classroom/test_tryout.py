"""A student runs their code on their own input or call."""

import pytest

from classroom.exercises.exercise import Suite
from classroom.tryout import Tried, try_code

pytestmark = pytest.mark.usefixtures("sandbox")


def tried(source, typed="", call="", checks=None):
    return try_code(source, typed=typed, call=call, checks=checks, seconds=3)


def test_a_program_shows_its_input_as_a_terminal_would():
    source = "if __name__ == '__main__': print('Hi', input('Name? '))"
    assert tried(source, typed="Ann") == Tried("Name? Ann\nHi Ann\n")


def test_a_call_runs_as_in_pythons_shell():
    source = "def f(n): return [n]\nif __name__ == '__main__': print('main')"
    assert tried(source, call=">>> x = f('a')\n>>> x\nprint(f(2))") == Tried("['a']\n[2]\n")


def test_a_crash_keeps_what_was_printed():
    result = tried("def f():\n    print('so far')\n    1 / 0", call="f()")
    assert (result.printed, result.failure.label) == ("so far\n", "ZeroDivisionError")
    assert result.failure.trace.startswith("line 3, in f")


def test_it_has_the_files_that_are_handed_out_and_no_others():
    files = {"cards.py": "ACE = 1", "test_f.py": "SECRET"}
    data = {"words.txt": b"die", "expected.txt": b"SECRET"}
    suite = Suite(
        module="solution",
        files=files,
        data=data,
        visible_files=["test_f.py"],
        helpers=["cards.py"],
        handed_out=["words.txt"],
    )
    call = "cards.ACE, os.listdir(), open('words.txt').read()"
    assert (
        tried("import cards, os", call=call, checks=suite).printed == "(1, ['words.txt'], 'die')\n"
    )
