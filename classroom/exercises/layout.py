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
_TEST_FILE = re.compile(r"(?i)(^|/)(test_[^/]*|[^/]*_tests?|tests?)\.py$")
_FOLDERS = {"solution": "solutions?|accepted", "starter": "starter"}
_PART = re.compile(
    r"""
    (?: hidden | secret | public | visible | sample )? [-_ ]?       # hidden_tests
    (?: tests? | (?: test [-_ ]? )? (?: cases | data ) )?
    | samples | src | solutions? | starter | submissions
    """,
    re.VERBOSE | re.IGNORECASE,
)


def statement_among(names: Iterable[str]) -> str | None:
    """`README.md`, or else what comes closest."""
    by_lower_case = {name.lower(): name for name in names}
    return next((by_lower_case[name] for name in _STATEMENTS if name in by_lower_case), None)


def version_among(paths: Iterable[str], version: str, module: str = "") -> str | None:
    """The `solution` or the `starter`: a file of that name, or the module in a folder of it."""
    stem = re.escape(module.rpartition(".")[2]) or "[^/]+"
    pattern = re.compile(rf"(?i)(^|/)({version}|({_FOLDERS[version]})/{stem})\.py$")
    return min(filter(pattern.search, paths), key=lambda path: path.count("/"), default=None)


def tests_among(paths: Iterable[str]) -> list[str]:
    """The test files, but not their copies in the folder of the solution or the starter."""
    tests = list(filter(is_test_file, paths))
    return [path for path in tests if not re.match(r"(?i)(solutions?|starter)/", path)] or tests


def is_test_file(path: str) -> bool:
    """`test_*.py`, `*_test.py` or `tests.py`."""
    return bool(_TEST_FILE.search(path))


def is_half_of_a_pair(path: str) -> bool:
    """An input or an output. A `MANIFEST.in` is neither."""
    path = path.lower()
    return path.endswith((INPUT, *OUTPUTS)) and not path.endswith(
        ("manifest.in", "requirements.in")
    )


def is_part(folder: str) -> bool:
    """Whether a folder of this name lies within an exercise, and is none itself."""
    return bool(folder and _PART.fullmatch(folder))


def is_hidden(path: str) -> bool:
    """Whether it says `hidden` anywhere, or lies in a folder `secret`, as Kattis has it."""
    return bool(re.search(r"(?i)hidden|(^|/)secret([^/]*/|[\d_-]*$)", path))


def in_counting_order(path: str) -> list[str]:
    """A key that sorts `2.in` before `10.in`."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path)]
