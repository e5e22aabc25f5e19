"""What a file or a folder is to an exercise, going by its name. Letter case does not count."""

import re
from collections.abc import Iterable

from games.typed import decode

EXERCISM_CONFIG = ".meta/config.json"
INPUT, OUTPUTS = ".in", (".out", ".ans")

SETTINGS = ("pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")

_STATEMENTS = (
    "readme.md",
    "instructions.md",
    "problem.md",
    "readme.md.txt",
    "readme.txt",
    "readme",
)
_TEST_FILE = re.compile(  # test_cup.py, cup_test.py or tests.py
    r"(?: ^ | / ) (?: test_ [^/]* | [^/]* _tests? | tests? ) \.py $", re.VERBOSE | re.IGNORECASE
)
_HIDDEN = re.compile(  # test_hidden.py, data/secret/1 or secret-2
    r"hidden | (?: ^ | / ) secret (?: [^/]* / | [\d_-]* $ )", re.VERBOSE | re.IGNORECASE
)
_FOLDERS = {
    "solution": re.compile(r"(?i)(^|/)(solutions?|accepted|teacher)/"),
    "starter": re.compile(r"(?i)(^|/)starter[^/]*/"),
}
_SOLUTION = re.compile(  # solution2_regex.py or dice_solution.py
    r"(?: ^ | / ) (?: solution [^/]* | [^/]* [_-] solution ) \.py $", re.VERBOSE | re.IGNORECASE
)
_RUNS_TESTS = re.compile(  # loader.discover("tests"), or TextTestRunner()
    r"\.discover \( | TestRunner | pytest\.main \(", re.VERBOSE
)
_DOCTEST_FILE = re.compile(r"(?: ^ | / ) test [^/]* \.txt $", re.VERBOSE)  # test_cup.txt
_PROMPT = re.compile(r"""^ [ \t]* (?: r? ["']{3} \ * )? >>> \ """, re.VERBOSE | re.MULTILINE)
_TEST_FOLDER = re.compile(  # tests/a.txt or python_testcases/node.py
    r"(?<! [a-z] ) test (?: s | ing | cases | data )? (?! [a-z] ) [^/]* /",
    re.VERBOSE | re.IGNORECASE,
)
_NO_STATEMENT = re.compile(  # LICENSE.md
    r"licen[cs]e | changelog | contributing | conduct | notes | teacher | rubric | grading",
    re.VERBOSE | re.IGNORECASE,
)
_NO_DATA = re.compile(
    r"""
    (?: ^ | / ) \. [^./] | \r                              # .gitignore, or macOS's "Icon\r"
    | \. (?: py [cow]? | ipynb ) (?! [a-z] )               # dice.py.bak
    | \. (?: zip | tar | tgz | tar\.\w+ | 7z | rar ) $      # it may hold the solution
    | solution [^/]* /
    """,
    re.VERBOSE | re.IGNORECASE,
)
_FOR_READERS = re.compile(  # slides.pdf, or Solution.java
    r"\. (?: md | pdf | docx? | pptx? | png | jpe?g | gif | svg | webp | mp4 | mov ) $ | solution",
    re.VERBOSE | re.IGNORECASE,
)
_ANSWERS = re.compile(  # expected/1.txt, 1.ans or test-outs/fox.txt
    r"expected | answer | solution | (?<! [a-z] ) (?: out | output | ans ) s? (?! [a-z] )",
    re.VERBOSE | re.IGNORECASE,
)
_PYTEST_SECTION = re.compile(  # [pytest], [tool:pytest] or [tool.pytest.ini_options]
    r"^ \[ (?: tool [.:] )? pytest \b", re.VERBOSE | re.MULTILINE
)
_PART = re.compile(
    r"""
    (?: hidden | secret | public | visible | sample )? [-_ ]?       # hidden_tests
    (?: tests? | (?: test [-_ ]? )? (?: cases | data ) )?
    | samples | src | solutions? | starter .* | submissions | teacher
    """,
    re.VERBOSE | re.IGNORECASE,
)


def statement_among(names: Iterable[str]) -> str | None:
    """Find `README.md`, or else the closest name."""
    by_lower_case = {name.lower(): name for name in names}
    return next((by_lower_case[name] for name in _STATEMENTS if name in by_lower_case), None)


def only_markdown_among(paths: Iterable[str]) -> str | None:
    """Find the only `.md` file at the top, unless its name says that it is no statement."""
    names = [path for path in paths if "/" not in path and path.lower().endswith(".md")]
    names = [name for name in names if not (_NO_STATEMENT.search(name) or gives_answers(name))]
    return names[0] if len(names) == 1 else None


def versions_among(paths: Iterable[str], version: str, module: str = "") -> list[str]:
    """List each `solution` or `starter`: a file of that name, or the module in such a folder."""
    names = (f"{version}.py", f"{module.rpartition('.')[2]}.py".lower())

    def is_it(path: str) -> bool:
        file = path.lower().rpartition("/")[2]
        if folder := version_folder(path):
            return folder == version and (file in names if module else file.endswith(".py"))
        return file == names[0]

    return sorted(filter(is_it, paths), key=lambda path: path.count("/"))


def version_folder(path: str) -> str | None:
    """Give `solution` or `starter` if the path lies in such a folder."""
    return next((version for version, folder in _FOLDERS.items() if folder.search(path)), None)


def is_named_as_solution(path: str) -> bool:
    """Check for a name such as `solution2.py`."""
    return bool(_SOLUTION.search(path)) and not is_test_file(path)


def without_copies(tests: list[str]) -> list[str]:
    """Drop the test files' copies in the folder of the solution or the starter."""
    return [path for path in tests if is_hidden(path) or not version_folder(path)] or tests


def is_test_file(path: str) -> bool:
    """Check for `test_*.py`, `*_test.py` or `tests.py`."""
    return bool(_TEST_FILE.search(path))


def is_runner(path: str, source: str) -> bool:
    """Check for a script such as `run_tests.py`, which only starts the tests of other files."""
    return (
        path.lower().endswith("_tests.py")
        and bool(_RUNS_TESTS.search(source))
        and "def test" not in source
    )


def is_doctest_file(path: str, content: bytes) -> bool:
    """Check for a `test*.txt` with examples in it."""
    return bool(_DOCTEST_FILE.search(path)) and has_doctests(decode(content))


def has_doctests(text: str) -> bool:
    """Check for a line that starts with `>>>`."""
    return bool(_PROMPT.search(text))


def is_python(path: str) -> bool:
    """Check for a Python file that is not in a folder such as `.meta`."""
    return path.lower().endswith(".py") and not path.startswith(".")


def is_conftest(path: str) -> bool:
    """Check for pytest's `conftest.py`."""
    return path.rpartition("/")[2] == "conftest.py"


def is_settings(path: str, content: bytes) -> bool:
    """Check for a file with settings for pytest."""
    return path.rpartition("/")[2] in SETTINGS and bool(_PYTEST_SECTION.search(decode(content)))


def is_in_test_folder(path: str) -> bool:
    """Check whether a file lies in a folder such as `tests`."""
    return bool(_TEST_FOLDER.search(path))


def is_data(path: str) -> bool:
    """Check that a file is neither code nor clutter, and cannot hold a solution."""
    return not (_NO_DATA.search(path) or version_folder(path) == "solution")


def is_for_readers(path: str) -> bool:
    """Check for a document or a picture, which tests seldom open."""
    return bool(_FOR_READERS.search(path))


def gives_answers(path: str) -> bool:
    """Check whether a path says that its file is hidden, or is what the tests expect."""
    return is_hidden(path) or bool(_ANSWERS.search(path))


def is_half_of_a_pair(path: str) -> bool:
    """Check for an input or an output file. A `MANIFEST.in` is neither."""
    path = path.lower()
    return path.endswith((INPUT, *OUTPUTS)) and not path.endswith(
        ("manifest.in", "requirements.in")
    )


def is_part(folder: str) -> bool:
    """Check whether a folder of this name is a part of an exercise, and not an exercise itself."""
    return bool(folder and _PART.fullmatch(folder))


def is_hidden(path: str) -> bool:
    """Check whether a path says `hidden`, or lies in a folder `secret`, as in Kattis."""
    return bool(_HIDDEN.search(path))


def in_counting_order(path: str) -> list[str]:
    """Make a key that sorts `2.in` before `10.in`."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path)]
