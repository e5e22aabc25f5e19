"""The grader. It runs code in the sandbox, so the bot calls it only in a worker process."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from classroom.answers import read_answers
from classroom.brief import Brief
from classroom.challenge import Challenge
from classroom.challenges import BUILT_IN
from classroom.exercises.exercise import Checks, Exercise, Program, Suite
from classroom.exercises.programs import grade_program
from classroom.exercises.suites import grade_suite
from classroom.functions import grade_answers, grade_code
from classroom.inputs import Language, write_inputs
from classroom.own_challenge import load_own_challenge
from classroom.results import Grade
from classroom.submission import Submission
from games.errors import InputError, quote


@dataclass(frozen=True)
class Untyped:
    """A one-file challenge whose answers are compared as JSON, as its examples show them."""

    source: str


Own = str | Untyped | Checks | None
"""A teacher's one-file challenge or the checks of their exercise, or `None` for a built-in one."""

_LONGEST_EXAMPLES = 3000
_TRIAL_DRAWS = 10
_SPARE_DRAWS = 4


def grade(name: str, own: Own, submission: Submission, seed: int) -> Grade:
    """Run or check a submission against the cases for `seed`.

    Raises `InputError` if a teacher's file fails; a student's mistake is part of the grade.
    """
    challenge = _challenge(name, own, seed)
    if isinstance(challenge, Program):
        return grade_program(challenge, submission.text)
    if isinstance(challenge, Suite):
        return grade_suite(challenge, submission.text, seed)
    if submission.way == "python":
        return grade_code(challenge, challenge.cases(seed), submission.text)
    return grade_answers(challenge, challenge.cases(seed), read_answers(submission.text))


def inputs_file(name: str, own: Own, seed: int, language: Language | None = None) -> bytes:
    """Write a function challenge's cases, as JSON or a program. Raises as `grade` does."""
    challenge = _challenge(name, own, seed)
    assert isinstance(challenge, Challenge)
    named = replace(challenge, name=name)  # it may be stored under another than its file's
    return write_inputs(named, challenge.cases(seed), language).encode(errors="replace")


def try_own_challenge(source: str) -> Brief:
    """Accept a teacher's file only if its own solution passes it in a second, separate run.

    Raises `InputError`, with what to correct, for any other file.
    """
    challenge = load_own_challenge(source, seed=1)
    if len(repr(challenge.brief.examples)) > _LONGEST_EXAMPLES:
        raise InputError("The first two of `CASES` are shown as examples, so keep them small.")
    result = grade_code(replace(challenge, function="solution"), challenge.cases(1), source)
    if failure := result.failure:
        case = f" for {quote(failure.call, 60)}" if failure.call else ""
        raise InputError(f"`solution` does not give the same answer on a second run{case}.")
    if challenge.random_case:  # a case that `solution` cannot answer may be a rare one
        for seed in range(2, _TRIAL_DRAWS + 1):
            load_own_challenge(source, seed)
    return replace(challenge.brief, has_only_fixed_cases=challenge.random_case is None)


def _challenge(name: str, own: Own, seed: int) -> Challenge | Checks:
    if own is None:
        built_in = BUILT_IN[name]
        return built_in.checks if isinstance(built_in, Exercise) else built_in
    if isinstance(own, Untyped):
        typed = _own_challenge(own.source, seed)
        return replace(typed, solve=lambda *case: _untyped(typed.solve(*case)), normalise=_untyped)
    return _own_challenge(own, seed) if isinstance(own, str) else own


def _untyped(answer: Any) -> Any:
    with suppress(TypeError):
        return json.loads(json.dumps(answer))
    return answer


def _own_challenge(source: str, seed: int) -> Challenge:
    # A random case that breaks the teacher's solution must not cost a student their grade.
    for spare in range(_SPARE_DRAWS):
        with suppress(InputError):
            return load_own_challenge(source, seed + spare)
    return load_own_challenge(source, seed + _SPARE_DRAWS)
