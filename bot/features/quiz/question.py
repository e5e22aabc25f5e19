"""A quiz's choices and its answer, from the engine or from somebody's own analysis."""

import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Literal

from bot.features.analysis.backgammon.replies import CREDIT, SHOWN, cube_table, ranking
from bot.features.analysis.checkers.replies import move_ranking, reach
from bot.features.backgammon.packing import pack
from bot.features.checker import packing as checker
from bot.storage.json_format import Fields, JsonFormat
from games.backgammon.analysis import CLOSE, CubeAction, CubeAnalysis, PlayAnalysis, Rated
from games.backgammon.answers import (
    action_loss,
    response_worth,
    responses,
    right_pasted_plays,
    right_plays,
    right_responses,
)
from games.backgammon.cube_words import cube_action, proper_cube_action
from games.backgammon.pasted import PastedAnalysis, PastedPlay
from games.backgammon.position import Position
from games.backgammon.rules import Play
from games.checkers.engine.puzzles import Puzzle
from games.checkers.notation import write_legal

FULL_POINTS = 10
_PASTED = "From the pasted analysis"


def _number_the_right_choices(old: Fields) -> Fields:
    """In format 1 `right` repeats their labels."""
    return old | {"right": [i for i, label in enumerate(old["choices"]) if label in old["right"]]}


def _name_the_game(old: Fields) -> Fields:
    return old | {"game": "backgammon", "line": ""}


def _without_losses(old: Fields) -> Fields:
    return old | {"losses": []}


_FORMAT = JsonFormat(upgrades=(_number_the_right_choices, _name_the_game, _without_losses))


@dataclass(frozen=True)
class Question:
    """A packed position, the labels of its buttons, and all that the reveal shows."""

    position: str
    choices: Sequence[str]
    right: Sequence[int]
    """Indexes into `choices`, as votes are."""
    answer: str
    equities: str
    source: str
    note: str = ""
    game: Literal["backgammon", "checkers"] = "backgammon"
    """Whose `packing` has packed the position."""
    line: str = ""
    """For checkers, the answer's line from `pack_line`."""
    losses: Sequence[float] = ()
    """For backgammon, the equity that each choice gives away."""

    def points(self, choice: int) -> int:
        """A wrong choice earns one less for each `CLOSE` that it loses, but beats no answer."""
        if choice in self.right:
            return FULL_POINTS
        if not self.losses:
            return 1
        steps = (round(1000 * self.losses[choice]) - 1) // round(1000 * CLOSE)
        return max(1, FULL_POINTS - max(1, steps))

    def dump(self) -> str:
        """The JSON that is stored."""
        return _FORMAT.write(asdict(self))

    @classmethod
    def load(cls, stored: str) -> "Question":
        """From what `dump` gave, in any release so far."""
        return cls(**_FORMAT.read(stored))


def from_plays(position: Position, analysis: PlayAnalysis, note: str = "") -> Question:
    """The engine's best plays, shuffled. Raises `InputError` if there is only one."""
    ranked = analysis.ranked[:SHOWN]
    return _about_plays(position, ranked, right_plays(ranked), CREDIT, note)


def from_cube(
    position: Position, cube: CubeAnalysis, source: str = CREDIT, note: str = ""
) -> Question:
    """The choices are always the same and in the same order, whatever the answer."""
    choices: Sequence[str]
    if position.offer:
        choices, best = responses(position), right_responses(position, cube)
        right, answer = [choices.index(response) for response in best], " or ".join(best)
        worth = [response_worth(cube)[response] for response in responses(position)]
        losses = [max(worth) - equity for equity in worth]
        if cube.beaver and not position.beavers:  # a GNU ID cannot say that beavers are allowed
            answer = "Take, and beaver"
    else:
        choices = [cube_action(position, action) for action in CubeAction]
        right = [i for i, action in enumerate(CubeAction) if action in cube.right_actions]
        answer = proper_cube_action(position, cube)
        losses = [action_loss(cube, action) for action in CubeAction]
    table = cube_table(position, cube)
    return Question(pack(position), choices, right, answer, table, source, note, losses=losses)


def from_pasted(pasted: PastedAnalysis, extra_note: str = "") -> Question:
    """The export's own ranking is the answer. Its note, and `extra_note`, come with the reveal."""
    note = f"{pasted.note}\n{extra_note}".strip()
    if pasted.cube:
        return from_cube(pasted.position, pasted.cube, _PASTED, note)
    return from_ranking(pasted.position, pasted.plays, _PASTED, note)


def from_ranking(
    position: Position, plays: Sequence[PastedPlay], source: str, note: str
) -> Question:
    """Another program's first plays, shuffled. The source gains their depths."""
    first = {str(entry.play): entry for entry in reversed(plays)}
    ranked = sorted(first.values(), key=plays.index)[:SHOWN]
    depths = [entry.depth for entry in ranked]
    if len(set(depths)) > 1:  # figures of different depths must not pass for equals
        depths = [f"{rank}. {depth}" for rank, depth in enumerate(depths, 1)]
    source = ", ".join([source, *filter(None, dict.fromkeys(depths))])
    return _about_plays(position, ranked, right_pasted_plays(ranked), source, note)


def from_puzzle(puzzle: Puzzle) -> Question:
    """The choices are in the order of their squares, which gives nothing away."""
    position, best = puzzle.position, puzzle.choices[0]
    moves = sorted(rated.move for rated in puzzle.choices)
    return Question(
        position=checker.pack(position, None, False),
        choices=[write_legal(position, move) for move in moves],
        right=[moves.index(best.move)],
        answer=write_legal(position, best.move),
        equities=move_ranking(position, puzzle.choices),
        source=reach(puzzle.depth, puzzle.choices),
        game="checkers",
        line=checker.pack_line(position, best.line),
    )


def _about_plays(
    position: Position,
    ranked: Sequence[Rated | PastedPlay],
    right: Sequence[Play],
    source: str,
    note: str = "",
) -> Question:
    shuffled = random.SystemRandom().sample([entry.play for entry in ranked], len(ranked))
    losses = {entry.play: ranked[0].equity - entry.equity for entry in ranked}
    return Question(
        position=pack(position),
        choices=[str(play) for play in shuffled],
        right=[shuffled.index(play) for play in right],
        answer=str(right[0]),
        equities=ranking([(str(entry.play), entry.equity) for entry in ranked]),
        source=source,
        note=note,
        losses=[losses[play] for play in shuffled],
    )
