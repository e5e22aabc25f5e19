"""A checkers review's mistakes, and the boards on which they were made."""

from collections.abc import Sequence

from bot.core.replies import Button, Reply, Row
from bot.core.styles import View
from bot.features.analysis.checkers.replies import in_a_sentence
from bot.features.checker.controls import AskForMove
from bot.features.checker.packing import pack
from bot.features.checker.played import played_reply
from bot.features.checker.replies import analyze_button, caption
from bot.features.kinds.checkers.stored import load_written
from bot.features.kinds.registry import KINDS
from bot.features.replay.review.checkers.result import GameReview
from bot.features.replay.review.findings import Finding, Findings, Scene
from games.checkers.engine.review import Mistake
from games.checkers.engine.search import WIN
from games.checkers.evaluation import MAN
from games.checkers.inference import play_through
from games.checkers.line import Line
from games.checkers.notation import read_move


def findings(review: GameReview, game: int) -> Findings:
    """`game` is the reviewed game's number."""
    seats = list(review.players)
    found = [
        Finding(
            game=game,
            move=mistake.step,
            number=review.number_of(mistake),
            part="play",
            seat=seats.index(mistake.side),
            mark=mistake.mark,
            made=mistake.made,
            best=mistake.best,
            sentence=sentence(mistake),
        )
        for mistake in sorted(review.mistakes, key=lambda mistake: -mistake.cost)
    ]
    players = [name or side for side, name in review.players.items()]
    return Findings(players, found, f"Depth about {review.depth}, counting pieces only")


def sentence(mistake: Mistake) -> str:
    """What the move made does, what was better, and the cost by which mistakes are ranked."""
    made, best = f"`{mistake.made}`", f"`{mistake.best}`"
    cost = {WIN: "the game", MAN: "1 man"}.get(mistake.cost, f"{mistake.cost / MAN:g} men")
    if mistake.is_missed_shot:
        return f"{made} misses {best}, which {in_a_sentence(mistake.best_outcome)}. Cost: {cost}"
    return f"{made} {in_a_sentence(mistake.made_outcome)}. Better: {best}. Cost: {cost}"


def scenes(stored: str, found: Sequence[Finding]) -> list[Scene]:
    """For some mistakes of one stored game."""
    line = play_through(load_written(stored))
    return [_scene(line, each) for each in found]


def _scene(line: Line, finding: Finding) -> Scene:
    position, made = line.positions[finding.move - 1], line.moves[finding.move - 1]
    assert made

    def draw(text: str, view: View, rows: tuple[Row, ...]) -> Reply:
        moves = [("Played", made), ("Best", read_move(position, finding.best))]
        return played_reply(position, moves, text, view.style, rows)

    quiz = AskForMove(pack(position, None, False))
    return Scene(
        kind=next(kind.name for kind in KINDS.values() if kind.variant is position.variant),
        packed=pack(position, made, False),
        caption=caption(position, None),
        buttons=(analyze_button(position, made), Button("Quiz", quiz)),
        draw=draw,
    )
