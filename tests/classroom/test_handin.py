"""Files and notebooks as students save them."""

import json

import pytest

from classroom.handin import read_hand_in
from games.errors import InputError
from tests.support import solutions
from tests.support.grading import graded

pytestmark = pytest.mark.usefixtures("sandbox")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("wrapping", ["{}", "```python\n{}```", "```py{}\n```\n"])
def test_code_as_people_save_it(encoding, wrapping):
    text = (
        wrapping.format(solutions.CHECKERBOARD).replace("\n", "\r\n").replace("    ", "\xa0 " * 2)
    )
    assert read_hand_in(text.encode(encoding)).text.strip() == solutions.CHECKERBOARD.strip()


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (b"#" * 50_001, "a.py", "limit is 50 KB"),
        (b"function y = f(x)", "f.m", "/challenge inputs"),
        (b"[1, 2", "a.json", "line 1, column 6"),
        (b"[" * 5000, "a.json", "JSON"),
        (b" ", "a.py", "nothing"),
        (b'{"cells": [', "a.ipynb", "damaged"),
        (b'{"cells": []}', "a.ipynb", "no code cells"),
        (b'{"cells": [], "metadata": {"kernelspec": {"language": "R"}}}', "a.ipynb", "in `R`"),
    ],
    ids=range(8),
)
def test_unusable_files_are_named(content, name, cause):
    with pytest.raises(InputError, match=cause):
        read_hand_in(content, name)


@pytest.mark.parametrize(("text", "way"), [('["print(1)"]', "json"), ("[print(1)]", "python")])
def test_answers_are_told_from_a_program(text, way):
    assert read_hand_in(text.encode()).way == way


def notebook(*cells):
    listed = [{"cell_type": kind, "source": text.splitlines(True)} for kind, text in cells]
    return json.dumps({"cells": listed, "metadata": {"kernelspec": {"language": "python"}}})


def test_a_notebooks_code_cells_are_read():
    content = notebook(
        ("markdown", "# My answer"),
        ("code", "!pip install numpy\n%matplotlib inline\nlen?"),
        ("code", "%%bash\nls -l"),
        ("code", "%%time\nNOTE = '''\n!kept\n'''\nassert NOTE.strip() == '!kept'"),
        ("code", "pip install x\n?len\nfiles = !ls\n%time odd = (3\n  %len('ab'))\ndisplay(odd)"),
        ("code", "%%writefile solution.py" + solutions.CHECKERBOARD),
    )
    assert graded(read_hand_in(content.encode(), "Untitled.IPYNB").text).failure is None
