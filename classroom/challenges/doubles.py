"""A first function, with an `if`."""

from itertools import product

from classroom.challenge import Challenge

PLACE = 3
CHALLENGE = Challenge(
    name="doubles",
    function="moves",
    parameters=["first", "second"],
    statement="""\
List the moves in a backgammon roll.
`first` and `second` are two dice, each from 1 to 6. Return a list of both numbers, with the \
higher one first. If they are the same, the roll is a double. Then the list has that number four \
times.
In this challenge you write a function. It gets its values as arguments, not from `input`. It \
gives its answer with `return`, not `print`.""",
    solve=lambda *dice: sorted(dice, reverse=True) * (2 if dice[0] == dice[1] else 1),
    examples=[[2, 5], [3, 3]],
    edge_cases=[list(dice) for dice in product(range(1, 7), repeat=2)],
    random_case=None,
)
