"""A backgammon review's mistakes, and the boards on which they were made."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.replies import Button, Reply, Row
from bot.core.styles import View
from bot.features.analysis.backgammon.replies import CREDIT
from bot.features.backgammon.controls import Analyze, AskChannel
from bot.features.backgammon.packing import pack
from bot.features.backgammon.played import played_reply
from bot.features.backgammon.replies import board_reply, caption
from bot.features.kinds.backgammon.stored import load_game
from bot.features.replay.review.backgammon.result import Review
from bot.features.replay.review.findings import Finding, Findings, Scene
from games.backgammon.board import Side
from games.backgammon.match.record import Turn
from games.backgammon.match.review import DOUBLES, Verdict
from games.backgammon.notation import read_play

_XG = "eXtreme Gammon, from the file"


def findings(review: Review) -> Findings:
    """Every verdict that has a mark."""
    marked = sorted((v for v in review.verdicts if v.mark), key=lambda v: -(v.loss or 0))
    credit = _XG if review.source == "xg" else CREDIT
    return Findings(review.players, [_finding(review, verdict) for verdict in marked], credit)


def _finding(review: Review, verdict: Verdict) -> Finding:
    return Finding(
        game=verdict.game,
        move=verdict.move,
        number=review.numbers[verdict.game - 1][verdict.move - 1],
        part="cube" if verdict.is_cube else "play",
        seat=list(Side).index(verdict.side),
        mark=verdict.mark,
        made=verdict.made,
        best=verdict.best,
        sentence=f"`{verdict.made}` costs {verdict.loss:.3f}. Best: `{verdict.best}`",
        is_omission=verdict.made == DOUBLES[False],
        files_loss=verdict.loss if review.source == "xg" else None,
    )


def scenes(stored: str, found: Sequence[Finding]) -> list[Scene]:
    """For some mistakes of one stored game."""
    game, players = load_game(stored)
    return [_scene(game.turns[each.move - 1], players, each) for each in found]


def _scene(turn: Turn, players: dict[Side, str], finding: Finding) -> Scene:
    is_play = finding.part == "play"
    position, made = (
        (turn.position, turn.play) if is_play else (replace(turn.position, dice=None), None)
    )

    def draw(text: str, view: View, rows: tuple[Row, ...]) -> Reply:
        if not made:
            return board_reply(
                position, text, view, numbers=position.turn, names=players, rows=rows
            )
        plays = [("Played", made), ("Best", read_play(position, finding.best))]
        return played_reply(position, plays, text, view, rows)

    packed = pack(position, made)
    quiz = AskChannel(pack(position.for_roller()))
    buttons = (Button("Analyze", Analyze(packed)), Button("Quiz", quiz))
    return Scene("backgammon", packed, caption(position, with_pips=not made), buttons, draw)
