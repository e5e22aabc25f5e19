"""What a file or a folder is to an exercise, going by its name. Letter case does not count."""

import re
from collections.abc import Iterable

EXERCISM_CONFIG = ".meta/config.json"
INPUT, OUTPUTS = ".in", (".out", ".ans")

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


def version_among(paths: Iterable[str], version: str, module: str = "") -> str | None:
    """Find the `solution` or the `starter`: a file of that name, or the module in such a folder."""
    names = (f"{version}.py", f"{module.rpartition('.')[2]}.py".lower())

    def is_it(path: str) -> bool:
        file = path.lower().rpartition("/")[2]
        if folder := version_folder(path):
            return folder == version and (file in names if module else file.endswith(".py"))
        return file == names[0]

    return min(filter(is_it, paths), key=lambda path: path.count("/"), default=None)


def version_folder(path: str) -> str | None:
    """Give `solution` or `starter` if the path lies in such a folder."""
    return next((version for version, folder in _FOLDERS.items() if folder.search(path)), None)


def tests_among(paths: Iterable[str]) -> list[str]:
    """List the test files, but not their copies in the folder of the solution or the starter."""
    tests = list(filter(is_test_file, paths))
    return [path for path in tests if is_hidden(path) or not version_folder(path)] or tests


def is_test_file(path: str) -> bool:
    """Check for `test_*.py`, `*_test.py` or `tests.py`."""
    return bool(_TEST_FILE.search(path))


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
