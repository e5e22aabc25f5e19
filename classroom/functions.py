"""Grades a function challenge, by running Python or by checking answers from another language."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from classroom.answers import as_json, as_meant
from classroom.challenge import Case, Challenge, call_text
from classroom.diagnosis import crashed, is_same, not_loaded, wrong_answer
from classroom.results import TIME_UP, Failure, Grade, Outcome
from classroom.sandbox import fresh_sandbox
from games.counts import counted
from games.errors import InputError, quote


def grade_code(challenge: Challenge, cases: Sequence[Case], source: str) -> Grade:
    """Call the function in `source` for each case."""
    with fresh_sandbox(challenge.seconds) as sandbox:
        loaded = sandbox.load(source)
        if loaded.crash:
            stopped = not_loaded(loaded.crash, source, challenge.seconds, loaded.printed)
            return Grade(0, len(cases), stopped)
        defined = loaded.value if isinstance(loaded.value, list) else []
        if challenge.function not in defined:
            found = ", ".join(map(quote, defined[:5])) or "no function"
            hint = f"Your function must be named `{challenge.function}`. The code defines {found}."
            return Grade(
                0, len(cases), Failure("wrong function name", hint, printed=loaded.printed)
            )
        in_time = (case for case in cases if not sandbox.is_over)
        outcomes = (
            sandbox.call(challenge.function, case.arguments, challenge.move_seconds)
            for case in in_time
        )
        result, _ = _judge(challenge, cases, outcomes, source)
    if failure := result.failure:
        return replace(result, failure=replace(failure, printed=loaded.printed + failure.printed))
    return result


def grade_answers(challenge: Challenge, cases: Sequence[Case], answers: list[Any]) -> Grade:
    """Check the answers, which are in the order of the cases."""
    inputs = json.dumps(as_json([case.arguments for case in cases]), default=repr)
    key = hashlib.sha256(inputs.encode()).hexdigest()[:16]
    return replace(_check_answers(challenge, cases, answers), inputs_key=key)


def _check_answers(challenge: Challenge, cases: Sequence[Case], answers: list[Any]) -> Grade:
    asked = [repr(case.arguments) for case in cases]
    distinct = list(dict.fromkeys(asked))
    if len(cases) == 1:
        answers = as_meant(answers, [cases[0].expected])
    elif len(answers) == len(distinct):  # an inputs file of an earlier release had no repeats
        answers = [answers[distinct.index(arguments)] for arguments in asked]
    if len(answers) != len(cases):
        hint = (
            f"Your file has {counted(len(answers), 'answer')}, but you have "
            f"{counted(len(cases), 'case')}."
        )
        return Grade(0, len(cases), Failure("wrong number of answers", hint))
    meant = map(as_meant, answers, (case.expected for case in cases))
    result, index = _judge(challenge, cases, map(Outcome, meant), "")
    if not (failure := result.failure):
        return result
    place = f"Look at answer {index + 1} in your file."
    if challenge.cost or challenge.is_fixed(cases[index]):
        return replace(result, failure=replace(failure, hint=f"{place} {failure.hint}".strip()))
    # These cases never change, so their answers could be copied from the feedback one by one.
    hint = f"{place} Only you have this case, so I do not show its answer."
    return replace(result, failure=Failure(failure.label, hint, call=failure.call))


def _judge(
    challenge: Challenge, cases: Sequence[Case], outcomes: Iterable[Outcome], source: str
) -> tuple[Grade, int]:
    """Give the grade, and the index of the case that its failure shows."""
    ran = list(zip(cases, outcomes, strict=False))
    verdicts = [_verdict(challenge, case, outcome, source) for case, outcome in ran]
    costs = [verdict for verdict in verdicts if not isinstance(verdict, Failure)]
    failures = {i: verdict for i, verdict in enumerate(verdicts) if isinstance(verdict, Failure)}
    if failures:
        # The student knows an example, while the very smallest case often hides the slip.
        index = min(failures, key=lambda i: (cases[i].arguments not in challenge.examples, i))
        call = call_text(challenge.function, cases[index].arguments)
        return Grade(len(costs), len(cases), replace(failures[index], call=call)), index
    largest, outcome = ran[-1]
    drawing = challenge.draw(outcome.value, *largest.arguments) if challenge.draw else ""
    return Grade(len(costs), len(cases), None, sum(costs) if challenge.cost else None, drawing), 0


def crashed_in_call(challenge: Challenge, outcome: Outcome, source: str) -> Failure:
    """Write the feedback for a call that gave no answer."""
    assert outcome.crash
    failure = crashed(outcome.crash, source, challenge.seconds, outcome.printed)
    if challenge.move_seconds and outcome.crash.kind == TIME_UP:
        hint = (
            f"One move took more than {challenge.move_seconds} seconds. Search less deeply, or "
            "look "
        )
        return replace(failure, hint=hint + "for a loop that never ends.")
    return failure


def _verdict(challenge: Challenge, case: Case, outcome: Outcome, source: str) -> Failure | int:
    """Give the failure, or else the answer's cost."""
    if outcome.crash:
        return crashed_in_call(challenge, outcome, source)
    actual = challenge.normalise(outcome.value)
    has_one_answer = not (challenge.cost or challenge.check)
    if not has_one_answer and actual is not None:
        try:
            if challenge.check:
                challenge.check(actual, *case.arguments)
            return challenge.cost(actual, *case.arguments) if challenge.cost else 0
        except InputError as error:
            label, hint = "invalid answer", str(error)
    elif is_same(case.expected, actual):
        return 0
    else:
        label, hint = wrong_answer(case.expected, actual, outcome.printed)
    values = {"Expected": case.expected, "Yours": actual} if has_one_answer else {"Yours": actual}
    return Failure(label, hint, values=values, printed=outcome.printed)
