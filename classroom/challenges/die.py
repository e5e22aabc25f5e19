"""A first `print`."""

from classroom.brief import Brief
from classroom.exercises.exercise import Exercise, Pair, Program

_FIVE = """\
+-------+
| o   o |
|   o   |
| o   o |
+-------+
"""

PLACE = 1
CHALLENGE = Exercise(
    Brief(
        name="die",
        shape="program",
        summary="Print a die. Start here.",
        statement=f"""\
Write a program that prints a die showing five:
```
{_FIVE}```
Each `print` shows one line: the text between its quotes. Each dot on the die is a small \
letter `o`.""",
        starter='print("+-------+")\n# Print four more lines.\n',
    ),
    Program([Pair("five", "", _FIVE)]),
)
