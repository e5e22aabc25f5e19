"""A first `input`."""

from classroom.brief import Brief, Example
from classroom.exercises.exercise import Exercise, Pair, Program


def _pair(first: int, second: int) -> Pair:
    output = f"You rolled {first} and {second}.\nMove {first + second} squares.\n"
    return Pair(f"{first} and {second}", f"{first}\n{second}\n", output)


_PAIRS = [_pair(*dice) for dice in ((3, 4), (1, 1), (6, 2), (2, 5), (4, 1), (5, 6), (6, 6), (1, 2))]

PLACE = 2
CHALLENGE = Exercise(
    Brief(
        name="roll",
        shape="program",
        summary="Read two dice, and add them up.",
        statement="""\
Write a program that reads two dice, each on a separate line. It prints what was rolled, and how \
far to move, as in the example.
`input()` reads one line as text, and `int(...)` turns text into a number. In \
`print(f"Die: {first}")`, the value of `first` takes the place of `{first}`.""",
        starter="first = int(input())\n# Read the second die, then print two lines.\n",
        examples=[Example(_PAIRS[0].typed, _PAIRS[0].expected)],
    ),
    Program(_PAIRS),
)
