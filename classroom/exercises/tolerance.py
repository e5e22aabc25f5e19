"""When a number in a program's output counts as the expected one, though its text differs."""

import math
import re
from decimal import Decimal

_NUMBER = re.compile(
    r"""
    (?<! \d ) (?<! \d\. )                       # no part of a version, such as 1.2.3
    ( [-+]? (?: \d+ (?: \.\d+ )? | \.\d+ )      # -12, 0.30 or .5
      (?: [eE] [-+]? \d{1,3} )? )               # 1e-05
    (?! \.? \d )
    """,
    re.VERBOSE | re.ASCII,
)
_FULL_DIGITS = range(15, 18)  # of a float that nobody has rounded
_NOISE = 1e-12


def with_forgiven_numbers(expected: str, actual: str, tolerance: float | None) -> str:
    """Rewrite an expected line with those of the actual line's numbers that are close enough.

    With no `tolerance`, only floating-point noise is forgiven, and with 0 nothing.
    """
    if expected == actual or tolerance == 0:
        return expected
    parts, given = _NUMBER.split(expected), _NUMBER.split(actual)
    for index in range(1, min(len(parts), len(given)), 2):
        wanted, number = parts[index], given[index]
        if wanted != number and (
            _is_noise(wanted, number) or (tolerance and _is_within(wanted, number, tolerance))
        ):
            parts[index] = number
    return "".join(parts)


def _is_within(expected: str, actual: str, tolerance: float) -> bool:
    wanted, given = Decimal(expected), Decimal(actual)
    if all(text.lstrip("+-").isdigit() for text in (expected, actual)):
        return wanted == given  # a count of 1001 is not "nearly" 1000
    last_digit = max(abs(wanted), abs(given)) * Decimal("1e-15")  # of a float
    return abs(given - wanted) <= Decimal(repr(tolerance)) + last_digit


def _is_noise(expected: str, actual: str) -> bool:
    """Check for two plainly printed floats that differ only as the order of sums can make them."""
    if not (_is_plain_float(expected) and _is_plain_float(actual)):
        return False
    wanted, given = float(expected), float(actual)
    if wanted == 0:  # 0.1 + 0.2 - 0.3, or -0.0
        return given == 0 or (abs(given) < _NOISE and _digits(actual) in _FULL_DIGITS)
    if not math.isclose(wanted, given, rel_tol=_NOISE):
        return False
    shorter = min(expected, actual, key=_digits)
    if _digits(shorter) in _FULL_DIGITS:
        return not (expected.endswith(".0") and actual.endswith(".0"))
    # Rounding, which may be the task, changes a number just after its last place.
    last_place = 10.0 ** int(Decimal(shorter).as_tuple().exponent)
    return abs(wanted - given) <= last_place / 1000


def _is_plain_float(text: str) -> bool:
    """Check whether `print`, or C's `%.17g`, writes a float like this."""
    number = float(text)
    return text == repr(number) or ("." in text and text == f"{number:.17g}")


def _digits(text: str) -> int:
    return len(Decimal(text).as_tuple().digits)
