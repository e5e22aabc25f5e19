"""XG's own verdicts on a match, from a file that was analyzed before it was saved."""

from collections.abc import Iterator
from contextlib import suppress

from games.backgammon.analysis import CubeAnalysis
from games.backgammon.board import Board, Side
from games.backgammon.files.xg_archive import unpack
from games.backgammon.files.xg_records import (
    CubeRecord,
    GameStart,
    MoveRecord,
    board_of,
    read_records,
)
from games.backgammon.match.record import Act, Match, Turn
from games.backgammon.match.review import NO_CHOICE, Verdict, cube_verdict, for_white
from games.backgammon.position import Dice
from games.backgammon.rules import legal_plays, play_to
from games.errors import InputError

_MOST_UNRATED = 0.02  # of the plays. Analyzed files do lack one now and then.

_Place = tuple[int, Board, Side, Dice | None]
"""The game, and in it the board, the roller and the dice."""


def xg_verdicts(content: bytes, match: Match) -> list[Verdict]:
    """Read XG's verdicts on `match`, which came from this file.

    There are none unless XG has rated it all, for both sides.
    """
    records = dict(_records(content))
    verdicts, unrated = [], 0
    for game, move, turn in _turns(match):
        cube, play = (records.get(_place(game, turn, dice)) for dice in (None, turn.position.dice))
        if isinstance(cube, CubeRecord) and (turn.could_double or turn.act is not Act.PLAY):
            verdicts += _cube(game, move, turn, cube)
        if turn.act is Act.PLAY:
            rated = _play(game, move, turn, play) if isinstance(play, MoveRecord) else None
            verdicts += [rated] if rated else []
            unrated += rated is None
            if unrated > _MOST_UNRATED * len(records) / 2:  # a play has two records
                return []
    return verdicts if any(verdict.loss is not None for verdict in verdicts) else []


def _turns(match: Match) -> Iterator[tuple[int, int, Turn]]:
    for number, game in enumerate(match.games, 1):
        for move, turn in enumerate(game.turns, 1):
            if not turn.fault and turn.act not in (Act.BEAVER, Act.END):
                yield number, move, turn


def _records(content: bytes) -> Iterator[tuple[_Place, CubeRecord | MoveRecord]]:
    game = 0
    for record in read_records(unpack(content)[0]):
        game += isinstance(record, GameStart)
        if isinstance(record, CubeRecord | MoveRecord):
            dice = (max(record.dice), min(record.dice)) if isinstance(record, MoveRecord) else None
            with suppress(InputError):  # the match itself has done without this board
                yield (game, board_of(record.cells), record.side, dice), record


def _place(game: int, turn: Turn, dice: Dice | None) -> _Place:
    return game, turn.position.board, turn.position.turn, dice


def _cube(game: int, move: int, turn: Turn, record: CubeRecord) -> list[Verdict]:
    if record.level is None or not _are_sound(record.win, *record.equities):
        return []
    return [cube_verdict(game, move, turn, CubeAnalysis(*record.equities), record.win)]


def _play(game: int, move: int, turn: Turn, record: MoveRecord) -> Verdict | None:
    position, made, candidates = turn.position, str(turn.play), record.candidates
    luck = record.luck if _are_sound(0, record.luck) else None
    played = next((each for each in candidates if each.after == record.after), None)
    equities = [each.equity for each in candidates]
    if played is None or not _are_sound(played.win, record.error, *equities):
        is_forced = len(legal_plays(position)) == 1
        return (
            Verdict(game, move, position.turn, None, made, made, luck=luck) if is_forced else None
        )
    try:
        best = play_to(position, board_of(candidates[0].after, record.side))
    except InputError:
        return None
    loss = max(0, -record.error) if max(equities) - min(equities) >= NO_CHOICE else None
    chance = for_white(turn, played.win)
    verdict = Verdict(game, move, position.turn, loss, made, str(best), chance, played.equity, luck)
    return verdict if best else None


def _are_sound(chance: float, *equities: float) -> bool:
    """Tell whether the figures are real. XG writes -1000 for one that it lacks."""
    return 0 <= chance <= 1 and all(abs(equity) < 100 for equity in equities)
