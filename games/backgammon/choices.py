"""A player's next steps, in the middle of a play."""

from functools import lru_cache

from games.backgammon.board import Board
from games.backgammon.position import Dice
from games.backgammon.rules import Play, Step, dice_to_play, moved, plays_by_result, steps_with


@lru_cache(maxsize=256)  # asked once to draw a menu, and again to check the choice from it
def completions(board: Board, dice: Dice, begun: Play) -> tuple[Play, ...]:
    """Return the whole legal plays that go on from `begun`, one for each result."""
    left = _dice_left(dice, begun)
    if not left:
        return (begun,)
    rests = plays_by_result(moved(board, begun.steps), left)
    wholes = {result: Play(begun.steps + rest.steps) for result, rest in rests.items()}
    if dice[0] == dice[1] or not begun.steps:
        return tuple(wholes.values())
    # With two different dice, a first step can make the other die unplayable, which is illegal.
    legal = plays_by_result(board, dice)
    return tuple(play for result, play in wholes.items() if result in legal)


def next_steps(board: Board, dice: Dice, begun: Play) -> dict[int, list[Step]]:
    """List for each die the single steps that lead on to a legal play: at most 15."""
    now = moved(board, begun.steps)

    def leads_on(step: Step, die: int) -> bool:
        if dice[0] == dice[1] or begun.steps:
            return True
        after, other_die = moved(board, [step]), sum(dice) - die
        return any(steps_with(after, other_die)) or after in plays_by_result(board, dice)

    return {
        die: [step for step in steps_with(now, die) if leads_on(step, die)]
        for die in dict.fromkeys(_dice_left(dice, begun))
    }


def _dice_left(dice: Dice, begun: Play) -> tuple[int, ...]:
    left = list(dice_to_play(dice))
    for step in begun.steps:
        # Where either die would bear off, it makes no difference which one is left.
        left.remove(min(die for die in left if die >= step.start - step.end))
    return tuple(left)
