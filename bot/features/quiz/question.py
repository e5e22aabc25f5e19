"""A quiz's choices and its answer, from the engine or from a pasted analysis."""

import json
import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from bot.features.analysis.replies import (
    CREDIT,
    SHOWN,
    action_name,
    cube_table,
    proper_action,
    ranking,
)
from bot.features.backgammon.packing import pack
from games.backgammon.analysis import TIE, CubeAction, CubeAnalysis, PlayAnalysis
from games.backgammon.pasted import PastedAnalysis
from games.backgammon.position import Position
from games.errors import InputError

_PASTED = "From the pasted analysis"


@dataclass(frozen=True)
class Question:
    """Stored as JSON, so a new field needs a default."""

    position: str
    choices: Sequence[str]
    right: Sequence[str]
    answer: str
    equities: str
    source: str
    note: str = ""

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> "Question":
        return cls(**json.loads(text))


def from_plays(position: Position, analysis: PlayAnalysis) -> Question:
    plays = [(str(rated.play), rated.equity) for rated in analysis.ranked[:SHOWN]]
    if len(plays) < 2:
        raise InputError("There is at most one way to play that roll, so there is nothing to ask.")
    right = [name for name, equity in plays if plays[0][1] - equity < TIE]
    return Question(pack(position), _shuffled(plays), right, right[0], ranking(plays), CREDIT)


def from_cube(
    position: Position, cube: CubeAnalysis, source: str = CREDIT, note: str = ""
) -> Question:
    """The choices are always the same and in the same order, whatever the answer."""
    if position.offer:
        choices = ["Take", "Pass", "Beaver"] if position.beavers else ["Take", "Pass"]
        right = ["Take" if choice is CubeAction.TAKE else "Pass" for choice in cube.right_answers]
        answer = " or ".join(right)
        if cube.beaver and position.beavers:
            right, answer = ["Beaver"], "Beaver"
        elif cube.beaver:  # a GNU ID cannot say that beavers are allowed
            answer = "Take, and beaver"
    else:
        choices = [action_name(position, choice) for choice in CubeAction]
        right = [action_name(position, choice) for choice in cube.right_actions]
        answer = proper_action(position, cube)
    return Question(
        pack(position), choices, right, answer, cube_table(position, cube), source, note
    )


def from_pasted(pasted: PastedAnalysis, extra_note: str = "") -> Question:
    note = f"{pasted.note}\n{extra_note}".strip()
    if pasted.cube:
        return from_cube(pasted.position, pasted.cube, _PASTED, note)
    first = {str(entry.play): entry for entry in reversed(pasted.plays)}
    entries = sorted(first.values(), key=pasted.plays.index)[:SHOWN]
    plays = [(str(entry.play), entry.equity) for entry in entries]
    depths = [entry.depth for entry in entries]
    if len(set(depths)) > 1:  # figures of different depths must not pass for equals
        depths = [f"{rank}. {depth}" for rank, depth in enumerate(depths, 1)]
    source = ", ".join([_PASTED, *filter(None, dict.fromkeys(depths))])
    best = entries[0]
    right = [str(e.play) for e in entries if (e.equity, e.depth) == (best.equity, best.depth)]
    return Question(
        pack(pasted.position), _shuffled(plays), right, right[0], ranking(plays), source, note
    )


def _shuffled(plays: Sequence[tuple[str, float]]) -> list[str]:
    return random.SystemRandom().sample([name for name, _ in plays], len(plays))
