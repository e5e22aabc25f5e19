"""A teacher's own challenge. Change it, then attach it to /class add."""

import random

NAME = "mine"
FUNCTION = "dice_moves"

STATEMENT = """Count the pips in a roll.
`first` and `second` are two dice, each from 1 to 6. Return their sum. A double is played twice,
so it counts twice."""

# Each case lists the arguments. Students see the first two as examples.
CASES = [[6, 5], [3, 3], [1, 1], [1, 2]]


def solution(first, second):
    return (first + second) * (2 if first == second else 1)


# Optional: called 30 times for each submission, so that answers cannot be hard-coded.
def random_case():
    return [random.randint(1, 6), random.randint(1, 6)]
