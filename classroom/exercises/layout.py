"""What a file is to an exercise, going by its path. Letter case does not count."""

import re

EXERCISM_CONFIG = ".meta/config.json"
SOLUTION, STARTER = "solution.py", "starter.py"
INPUT, OUTPUTS = ".in", (".out", ".ans")


def is_statement(name: str) -> bool:
    """Such as `README.md`. Notepad may have added `.txt`."""
    return bool(re.fullmatch(r"(?i)readme(\.md)?(\.txt)?", name))


def is_test_file(path: str) -> bool:
    """`test_*.py`, `*_test.py` or `tests.py`."""
    return bool(re.search(r"(?i)(^|/)(test_[^/]*|[^/]*_tests?|tests?)\.py$", path))


def is_half_of_a_pair(path: str) -> bool:
    """An input or an output. A `MANIFEST.in` is neither."""
    path = path.lower()
    return path.endswith((INPUT, *OUTPUTS)) and not path.endswith(
        ("manifest.in", "requirements.in")
    )


def is_hidden(path: str) -> bool:
    """Whether `hidden` is a word of it, or it lies in a folder `secret`, as Kattis has it."""
    return bool(re.search(r"(?i)(?<![a-z])hidden(?![a-z])|(^|/)secret/", path))


def in_counting_order(path: str) -> list[str]:
    """A key that sorts `2.in` before `10.in`."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path)]
