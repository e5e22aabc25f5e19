"""What a student's code can reach on the disk, and the limits of what it can use."""

import socket
import textwrap
from functools import cache

import pytest

from classroom.exercises.suites import grade_suite
from classroom.tryout import try_code
from tests.support.exercises import tried

pytestmark = pytest.mark.usefixtures("sandbox")

TESTS = """
import solution
from pathlib import Path
def test_open():
    Path("expected-too.txt").write_text("SECRET")
    assert solution.f("in.txt", open) == Path("right.txt").read_text()
"""
HIDDEN = "import solution\ndef test_more(): assert solution.f('more.txt', open) == 'SECRET TOO'"


@cache
def exercise():
    files = {
        "in.txt": "open",
        "right.txt": "OPEN",
        "more.txt": "secret too",
        "unused.txt": "SECRET",
    }
    files |= {"test_f.py": TESTS, "test_hidden.py": HIDDEN}
    return tried(files | {"solution.py": "def f(path, _): return open(path).read().upper()"}).checks


def failure_of(body):
    body = textwrap.indent(textwrap.dedent(body), "    ")
    return grade_suite(exercise(), f"import os\ndef f(path, lent):\n{body}", 1).failure


def test_only_the_input_and_their_own_file_can_be_found():
    walk = "print(sorted(name for _, _, names in os.walk('/') for name in names))"
    assert failure_of(walk).printed == "['in.txt', 'null', 'solution.py']\n"
    assert list(exercise().visible_data) == ["in.txt", "right.txt"]


def test_tests_and_answers_cannot_be_opened_by_name_nor_through_the_tests_own_open():
    names = ["test_f.py", "test_hidden.py", "right.txt", "more.txt", "expected-too.txt", __file__]
    body = f"""
        for name in 2 * [*{names}, "../exercise/right.txt", "/tmp/../course/exercise/unused.txt"]:
            for opener in (open, lent):
                try: print(opener(name).read())
                except OSError: pass
        print("nothing")
    """
    assert failure_of(body).printed == "nothing\n"


@pytest.mark.parametrize(
    "change",
    [
        "open('in.txt', 'w')",
        "os.write(os.open('in.txt', os.O_RDONLY), b'x')",
        "os.remove('right.txt')",
        "open('mine', 'w').close(); os.replace('mine', 'right.txt')",
        "os.rename('/course', '/tmp/taken')",
        "open('conftest.py', 'w')",
        "os.symlink('right.txt', 'link')",
    ],
    ids=range(7),
)
def test_the_teachers_files_cannot_be_changed(change):
    assert "[Errno" in failure_of(change).trace


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("with open('big', 'wb') as big:\n    while True: big.write(bytes(10**6))", "10 MB"),
        ("with open('big', 'wb') as big: big.truncate(10**9)", "10 MB"),
        ("while True: it = open('gone', 'wb'); os.remove('gone'); it.write(bytes(10**6))", "10 MB"),
        ("rows = []\nwhile True: rows.append(bytes(10**6))", "128 MB"),
        ("while True: print('x' * 1000)", "100,000 characters"),
        ("while True: print('x' * 60_000); os.stat('.')", "100,000 characters"),
        ("import time; time.sleep(3600)", "30 seconds"),
        ("import asyncio; asyncio.run(asyncio.Event().wait())", "30 seconds"),
    ],
    ids=["disk", "sparse", "deleted", "memory", "output", "output between files", "sleep", "await"],
)
def test_code_past_a_limit_is_told_of_it(body, told):
    failure = failure_of(body)
    assert told in failure.hint + failure.trace


def test_the_number_of_files_has_a_limit():
    source = "import os\nfor n in range(9999): os.mkdir(str(n))"
    assert (
        "limit is 2,000"
        in try_code(source, typed="", call="", checks=None, seconds=9).failure.trace
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "wait",
    [
        "import queue; queue.Queue().get()",
        "import threading; threading.Event().wait(3600)",
        "import select; select.select([], [], [], 3600)",
    ],
)
def test_no_way_of_waiting_holds_up_the_grader(wait):
    result = try_code(f"{wait}\nprint('over')", typed="", call="", checks=None, seconds=1)
    assert result.failure or result.printed == "over\n"


def test_there_is_no_network():
    with socket.create_server(("127.0.0.1", 0)) as server:
        source = f"import socket\nsocket.socket().connect({server.getsockname()})"
        assert "network" in try_code(source, typed="", call="", checks=None, seconds=3).failure.hint
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    "run",
    [
        "exec(open('solution.py').read())",
        "exec(compile(open('solution.py').read(), 'any', 'exec'), {})",
        "runpy.run_path('solution.py')",
        "shutil.copy('solution.py', '/tmp/twin.py'); runpy.run_path('/tmp/twin.py')",
    ],
    ids=range(4),
)
def test_however_a_test_runs_the_students_file_it_runs_apart(run):
    tests = f"import runpy, shutil\nif False: import solution\ndef test_f(capsys):\n    {run}\n"
    tests += "    assert capsys.readouterr().out == 'False\\n'"
    source = "import os\nprint(os.path.exists('test_f.py'))"
    assert tried({"test_f.py": tests, "solution.py": source}).checks.visible == 1
