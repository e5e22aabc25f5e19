"""Grading. It runs code in the sandbox, so the bot calls it only in a worker process."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from classroom.challenge import Brief, Case, Challenge
from classroom.challenges import BUILT_IN
from classroom.diagnosis import crash_hint, crash_label, is_same, traceback_text, wrong_answer
from classroom.handin import HandIn, read_answers
from classroom.own_challenge import load_own_challenge
from classroom.results import Failure, Grade, Outcome
from classroom.sandbox import fresh_sandbox
from games.counting import counted
from games.errors import InputError, quote

_LONGEST_EXAMPLES = 3000
_TRIAL_DRAWS = 10
_SPARE_DRAWS = 4


def grade(name: str, own_source: str | None, hand_in: HandIn, seed: int) -> Grade:
    """Run or check a hand-in against the cases for `seed`.

    `own_source` is the file of a teacher's challenge, or `None` for a built-in one. Raises
    `InputError` if that file fails; a student's mistake is part of the grade.
    """
    challenge = _challenge(name, own_source, seed)
    cases = challenge.cases(seed)
    if hand_in.way == "python":
        return _grade_code(challenge, cases, hand_in.text)
    answers = read_answers(hand_in.text)
    if len(answers) != len(cases):
        hint = (
            f"Your file has {counted(len(answers), 'answer')}, but your inputs have {len(cases)}."
        )
        return Grade(0, len(cases), Failure("wrong number of answers", hint))
    result = _judge(challenge, cases, map(Outcome, answers), "")
    if not (failure := result.failure) or not failure.case:
        return result
    place = f"Look at answer {cases.index(failure.case) + 1} in your file."
    if challenge.cost or challenge.is_fixed(failure.case):
        return replace(result, failure=replace(failure, hint=f"{place} {failure.hint}".strip()))
    # These cases never change, so their answers could be copied from the feedback one by one.
    hint = f"{place} This case is yours alone, so I keep its answer to myself."
    return replace(result, failure=Failure(failure.label, hint, failure.case))


def inputs_file(name: str, own_source: str | None, seed: int) -> bytes:
    """The cases for `seed` as JSON, in the order of their answers. Takes and raises as `grade`."""
    challenge = _challenge(name, own_source, seed)
    cases = (
        json.dumps(dict(zip(challenge.parameters, case.arguments, strict=True)))
        for case in challenge.cases(seed)
    )
    return (f'{{"challenge": "{name}", "cases": [\n' + ",\n".join(cases) + "\n]}\n").encode()


def try_own_challenge(source: str) -> Brief:
    """Accept a teacher's file only if its own solution passes it in a second, separate run.

    Raises `InputError`, with what to mend, for any other.
    """
    challenge = load_own_challenge(source, seed=1)
    if len(repr(challenge.brief.examples)) > _LONGEST_EXAMPLES:
        raise InputError("The first two of `CASES` are shown as examples, so keep them small.")
    result = _grade_code(replace(challenge, function="solution"), challenge.cases(1), source)
    if failure := result.failure:
        case = f" for {quote(failure.case.arguments)}" if failure.case else ""
        raise InputError(f"`solution` does not give the same answer on a second run{case}.")
    if challenge.random_case:  # a case that `solution` cannot answer may be a rare one
        for seed in range(2, _TRIAL_DRAWS + 1):
            load_own_challenge(source, seed)
    return challenge.brief


def _challenge(name: str, own_source: str | None, seed: int) -> Challenge:
    if own_source is None:
        return BUILT_IN[name]
    # A random case that breaks the teacher's solution must not cost a student their grade.
    for spare in range(_SPARE_DRAWS):
        with suppress(InputError):
            return load_own_challenge(own_source, seed + spare)
    return load_own_challenge(own_source, seed + _SPARE_DRAWS)


def _grade_code(challenge: Challenge, cases: Sequence[Case], source: str) -> Grade:
    with fresh_sandbox(challenge.seconds) as sandbox:
        loaded = sandbox.load(source)
        if loaded.crash:
            return Grade(0, len(cases), _crashed(challenge, None, loaded, source))
        defined = loaded.value if isinstance(loaded.value, list) else []
        if challenge.function not in defined:
            found = ", ".join(map(quote, defined[:5])) or "no function"
            hint = f"Your function must be named `{challenge.function}`. The code defines {found}."
            return Grade(
                0, len(cases), Failure("wrong function name", hint, printed=loaded.printed)
            )
        in_time = (case for case in cases if not sandbox.is_over)
        outcomes = (sandbox.call(challenge.function, case.arguments) for case in in_time)
        result = _judge(challenge, cases, outcomes, source)
    if failure := result.failure:
        return replace(result, failure=replace(failure, printed=loaded.printed + failure.printed))
    return result


def _judge(
    challenge: Challenge, cases: Sequence[Case], outcomes: Iterable[Outcome], source: str
) -> Grade:
    ran = list(zip(cases, outcomes, strict=False))
    verdicts = [_verdict(challenge, case, outcome, source) for case, outcome in ran]
    costs = [verdict for verdict in verdicts if not isinstance(verdict, Failure)]
    failure = next((verdict for verdict in verdicts if isinstance(verdict, Failure)), None)
    if failure or not challenge.cost:
        return Grade(len(costs), len(cases), failure)
    largest, outcome = ran[-1]
    drawing = challenge.draw(outcome.value, *largest.arguments) if challenge.draw else ""
    return Grade(len(costs), len(cases), None, sum(costs), drawing)


def _verdict(challenge: Challenge, case: Case, outcome: Outcome, source: str) -> Failure | int:
    """The failure, or else the answer's cost."""
    if outcome.crash:
        return _crashed(challenge, case, outcome, source)
    actual = challenge.normalise(outcome.value)
    if challenge.cost and actual is not None:
        try:
            return challenge.cost(actual, *case.arguments)
        except InputError as error:
            label, hint = "invalid answer", str(error)
    elif is_same(case.expected, actual):
        return 0
    else:
        label, hint = wrong_answer(case.expected, actual, outcome)
    return Failure(label, hint, case, actual, answered=True, printed=outcome.printed)


def _crashed(challenge: Challenge, case: Case | None, outcome: Outcome, source: str) -> Failure:
    assert outcome.crash
    return Failure(
        crash_label(outcome.crash),
        crash_hint(outcome.crash, source, challenge.seconds),
        case,
        trace=traceback_text(outcome.crash, source),
        printed=outcome.printed,
    )
