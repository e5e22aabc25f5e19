"""A function challenge: one function, graded by its answers to fixed and random cases."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from typing import Any

from classroom import limits
from classroom.brief import AnswerForm, Brief, Example

Arguments = Sequence[Any]
_RANDOM_CASES = 30


@dataclass(frozen=True)
class Case:
    """One call of the student's function, and the answer that `solve` gives to it."""

    arguments: Arguments
    expected: Any


def call_text(function: str, arguments: Arguments) -> str:
    """Write a case as a Python call, like `checkerboard(3)`."""
    return f"{function}({', '.join(map(repr, arguments))})"


def function_brief(
    name: str,
    function: str,
    parameters: Sequence[str],
    statement: str,
    examples: Sequence[Case],
    seconds: int,
) -> Brief:
    """Build a function challenge's brief, with starter code that returns `None`."""
    return Brief(
        name=name,
        shape="function",
        summary=statement.partition("\n")[0],
        statement=statement,
        starter=f"def {function}({', '.join(parameters)}):\n"
        "    # Return the answer.\n    return None\n",
        examples=[Example(call_text(function, case.arguments), case.expected) for case in examples],
        seconds=seconds,
    )


def as_given(answer: Any) -> Any:
    """Leave an answer as it is. This is the default `normalise`."""
    return answer


def as_drawing(answer: Any) -> Any:
    """Turn a list of rows into one string, and drop a string's last newline."""
    if isinstance(answer, list | tuple) and all(isinstance(row, str) for row in answer):
        return "\n".join(answer)
    return answer.removesuffix("\n") if isinstance(answer, str) else answer


@dataclass(frozen=True, kw_only=True)
class Challenge:
    """A function for students to write, with all that it takes to grade one."""

    name: str
    function: str
    parameters: Sequence[str]
    statement: str
    solve: Callable[..., Any]
    """The expected answer. With `cost` or `check`, any valid one."""
    examples: Sequence[Arguments]
    edge_cases: Sequence[Arguments]
    random_case: Callable[[random.Random], Arguments] | None
    normalise: Callable[[Any], Any] = as_given
    """Brings each accepted form of an answer into the form that `solve` gives."""
    form: AnswerForm = "value"
    """Says what `normalise` accepts, for the test that students run at home."""
    cost: Callable[..., int] | None = None
    """Makes it a scored challenge. Takes the answer and the arguments; may raise `InputError`."""
    check: Callable[..., object] | None = None
    """Checks one of many right answers. Takes the same as `cost`, and raises `InputError`."""
    draw: Callable[..., str] | None = None
    """Shows the student a valid answer. Takes the same as `cost`."""
    seconds: int = limits.SECONDS
    move_seconds: float = 0
    """Gives each case a limit of its own, and leaves `seconds` for loading the file."""

    @property
    def brief(self) -> Brief:
        """The part that students may see, with the examples solved."""
        examples = [Case(arguments, self.solve(*arguments)) for arguments in self.examples]
        seconds = 0 if self.move_seconds else self.seconds
        brief = function_brief(
            self.name, self.function, self.parameters, self.statement, examples, seconds
        )
        return replace(brief, answer_form="one of many" if self.cost or self.check else self.form)

    def cases(self, seed: int) -> list[Case]:
        """List the cases for a seed, the smallest first.

        Every seed gives the same number, so that all marks are out of one total.

        Where the random cases are too few to be all different, their repeats come last.
        """
        rng, generate = random.Random(seed), self.random_case
        distinct = {repr(case): case for case in (*self.examples, *self.edge_cases)}
        wanted = len(distinct) + (_RANDOM_CASES if generate else 0)
        drawn: list[Arguments] = []
        while generate and len(distinct) < wanted and len(drawn) < 10 * _RANDOM_CASES:
            drawn.append(generate(rng))
            distinct[repr(drawn[-1])] = drawn[-1]
        repeats = islice(cycle(drawn), wanted - len(distinct))
        ordered = [*sorted(distinct.values(), key=_size), *repeats]
        return [Case(case, self.solve(*case)) for case in ordered]

    def is_fixed(self, case: Case) -> bool:
        """Check whether everybody gets this case: it is an example or an edge case."""
        return case.arguments in (*self.examples, *self.edge_cases)


def _size(value: Any) -> float:
    if isinstance(value, int | float):
        return abs(value) + 1
    if isinstance(value, list | tuple | set | frozenset):
        return sum(map(_size, value)) + 1
    return len(str(value))
