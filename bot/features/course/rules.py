"""The rules of an assignment: its points, attempts, late penalty, hidden tests and tolerance."""

import math
from dataclasses import dataclass

from classroom.exercises.exercise import Checks, Program, Suite
from classroom.results import Points
from games.counts import counted
from games.errors import InputError, quote
from games.typed import plain

MOST_ATTEMPTS = 1000
_MOST_TOLERANCE = 1


@dataclass(frozen=True)
class Rules:
    """How a challenge is graded and marked, in every section. Each field is a column."""

    counts_points: bool = True
    """Whether the mark is the share of points, where the tests give any."""
    attempts: int = 0
    """0 for no limit."""
    penalty: float = 0
    """What each late day takes from a mark out of 100."""
    holds_hidden: bool = False
    """Whether students learn the results of hidden tests only after their deadline."""
    tolerance: float | None = None
    """For numbers in a program's output. `None` forgives only floating-point noise."""


def read_tolerance(typed: str) -> float | None:
    """Read the option `tolerance`. Raises `InputError` unless it is a small number or `default`."""
    text = plain(typed).strip().lower()
    if text == "default":
        return None
    try:
        tolerance = float(text.replace(",", "."))
    except ValueError:
        tolerance = math.nan
    if not 0 <= tolerance < _MOST_TOLERANCE:
        raise InputError(
            f"I cannot use {quote(typed)} as a tolerance. Give a number below {_MOST_TOLERANCE} "
            "such as `0.001`, or `0` for exact text. `default` forgives only floating-point noise."
        )
    return abs(tolerance)


def check_rules_fit(name: str, asked: Rules, checks: Checks | None, *, wants_points: bool) -> None:
    """Raise `InputError` for a rule that would have no effect on a challenge with these checks."""
    if isinstance(checks, Program):
        has_hidden, has_points = any(pair.is_hidden for pair in checks.pairs), False
    elif isinstance(checks, Suite):
        has_hidden, has_points = checks.hidden > 0, checks.visible_points + checks.hidden_points > 0
    else:
        has_hidden = has_points = False
    if asked.holds_hidden and not has_hidden:
        raise InputError(f"**{name}** has no hidden tests. Leave out the option `hold_hidden`.")
    if wants_points and not has_points:
        raise InputError(f"The tests of **{name}** give no points. Leave out the option `points`.")
    if asked.tolerance is not None and not isinstance(checks, Program):
        raise InputError(
            f"**{name}** is not graded by what a program prints. Leave out the option `tolerance`."
        )


def rule_lines(rules: Rules) -> list[str]:
    """Write a sentence for each rule that is not the usual one."""
    lines = []
    if rules.attempts:
        lines.append(f"The limit is {counted(rules.attempts, 'attempt')}. **Try it** uses none.")
    if rules.penalty:
        lines.append(f"Each late day, or part of one, costs {rules.penalty:g}% of the full mark.")
    if rules.holds_hidden:
        lines.append("You see the results of the hidden tests after your deadline.")
    if not rules.counts_points:
        lines.append("Each test counts the same.")
    if rules.tolerance:
        lines.append(f"Decimal numbers match within a tolerance of {rules.tolerance:g}.")
    elif rules.tolerance == 0:
        lines.append("Numbers must match exactly as they are written.")
    return lines


def points_text(points: Points) -> str:
    """Write points, such as `7.5 of 10 points`."""
    return f"{points.earned:g} of {points.most:g} point{'' if points.most == 1 else 's'}"
