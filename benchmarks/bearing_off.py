"""What the automatic bear-off loses against perfect play, in rolls."""

import random
from functools import cache
from itertools import combinations_with_replacement

from benchmarks.report import report
from games.backgammon import Position
from games.backgammon.bearoff import bear_off
from games.backgammon.board import BAR, HOME, Board
from games.backgammon.position import ways_to_roll
from games.backgammon.rules import apply_play, dice_to_play

ROLLS = [(high, low) for low, high in combinations_with_replacement(range(1, 7), 2)]


@cache
def stepped(home, die):
    """`home` has the number of checkers on each point, from the 1-point up."""
    highest = max((point for point in range(1, HOME + 1) if home[point - 1]), default=0)
    results = set()
    for point in range(min(die, highest), highest + 1):
        if point and home[point - 1]:
            after = list(home)
            after[point - 1] -= 1
            if point > die:
                after[point - die - 1] += 1
            results.add(tuple(after))
    return results or {home}


def reachable(home, dice):
    results = set()
    for order in {dice_to_play(dice), dice_to_play(dice)[::-1]}:
        homes = {home}
        for die in order:
            homes = {after for before in homes for after in stepped(before, die)}
        results |= homes
    return results


def mean_rolls(home, after_roll):
    return 1 + sum(ways_to_roll(dice) * after_roll(dice) for dice in ROLLS) / 36 if any(home) else 0


@cache
def perfect(home):
    return mean_rolls(home, lambda dice: min(map(perfect, reachable(home, dice))))


@cache
def automatic(home):
    def after_roll(dice):
        board = Board.with_rest_off([*home, *[0] * (BAR - HOME)], [1, *[0] * (BAR - 1)])
        position = Position(board=board, dice=dice)
        return automatic(tuple(apply_play(position, bear_off(position)).board.white[1 : HOME + 1]))

    return mean_rolls(home, after_roll)


def main():
    rng = random.Random(1)
    draws = (rng.choices(range(HOME), weights=(1, 1, 2, 3, 4, 5), k=15) for _ in range(100))
    homes = [tuple(map(points.count, range(HOME))) for points in draws]
    losses = [automatic(home) - perfect(home) for home in homes]
    report("rolls lost in a bear-off of 15 checkers, mean of 100", sum(losses) / len(losses))
    report("  at worst", max(losses))


if __name__ == "__main__":
    main()
