"""eXtreme Gammon's `.xg` and `.xgp`. They are one format, and an `.xgp` has a single decision."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from games.backgammon.analysis import CubeAnalysis
from games.backgammon.board import BAR, Board, Side
from games.backgammon.files.saved import HYPERGAMMON, SavedPosition
from games.backgammon.files.xg_archive import DAMAGED, unpack
from games.backgammon.files.xg_comments import Comments
from games.backgammon.files.xg_records import (
    CubeRecord,
    Decision,
    GameEnd,
    GameStart,
    MatchStart,
    MoveRecord,
    Record,
    board_of,
    read_records,
)
from games.backgammon.match.written import (
    ILLEGAL_PLAY,
    SET_UP,
    Cell,
    SetUp,
    WrittenGame,
    WrittenMatch,
    named,
)
from games.backgammon.pasted import PastedPlay
from games.backgammon.position import MAX_POINTS, Offer, Position
from games.backgammon.rules import dice_to_play, plays_by_result
from games.errors import InputError

_HYPERGAMMON = 2
_MOST_DOUBLINGS = 15
_ANSWERS = {0: "drops", 1: "takes", 2: "beavers"}
_LEVELS = {100: "Rollout", 998: "Book", 999: "Book"}
_LEVELS |= {1000: "XG Roller", 1001: "XG Roller+", 1002: "XG Roller++"}


def read_xg(content: bytes) -> WrittenMatch | SavedPosition:
    """Read a match or a saved position.

    Raises `InputError` if the file is cut short, damaged, too large, or of Hypergammon.
    """
    data, comments = unpack(content)
    match read_records(data):
        case [MatchStart(variant=variant), *_] if variant == _HYPERGAMMON:
            raise InputError(HYPERGAMMON)
        case [MatchStart() as start, GameStart() as game, CubeRecord() as cube]:
            return _position(start, game, cube, None, Comments(comments))
        case [
            MatchStart() as start,
            GameStart() as game,
            CubeRecord() as cube,
            MoveRecord() as move,
        ]:
            return _position(start, game, cube, move, Comments(comments))
        case [MatchStart() as start, GameStart() as game, *rest]:
            return _match(start, game, rest, Comments(comments))
        case [MatchStart()]:
            raise InputError("That XG file holds no game and no position.")
    raise InputError(DAMAGED)


def _opening(start: MatchStart) -> Position:
    if start.length:
        return Position(length=start.length)
    money = Position(jacoby=start.jacoby, beavers=start.beavers)
    has_limit = 0 < start.limit_doublings <= _MOST_DOUBLINGS
    return replace(money, cube_limit=2**start.limit_doublings) if has_limit else money


def _set_up(game: GameStart, record: Decision) -> SetUp:
    doublings = abs(record.cube_code) + max(game.automatic_doubles, 0)
    if doublings > _MOST_DOUBLINGS or not any(record.cells):
        raise InputError(DAMAGED)
    owner = Side.WHITE if record.cube_code > 0 else Side.RED
    return SetUp(
        board=board_of(record.cells),
        turn=record.side,
        cube=2**doublings,
        cube_owner=owner if record.cube_code else None,
    )


def _match(
    start: MatchStart, game: GameStart, records: Sequence[Record], comments: Comments
) -> WrittenMatch:
    games = [_new_game(game, comments.cells(start.opening_comment, game.opening_comment))]
    for record in records:
        cells = games[-1].cells
        match record:
            case GameStart():
                cells += comments.cells(game.closing_comment)
                game = record
                games.append(_new_game(game, comments.cells(game.opening_comment)))
            case CubeRecord():
                cells += [*comments.cells(record.comment), *_cube_cells(game, record)]
            case MoveRecord():
                cells += [*comments.cells(record.comment), *_move_cells(game, record)]
            case GameEnd() if record.winner:
                cells.append(Cell(record.winner, "wins", str(record.points)))
    games[-1].cells += comments.cells(game.closing_comment, start.closing_comment)
    players, day = named(*start.players), start.played_on
    return WrittenMatch(players, _opening(start), games, start.crawford_rule, played_on=day)


def _new_game(game: GameStart, cells: list[Cell]) -> WrittenGame:
    is_score = all(0 <= points <= MAX_POINTS for points in game.score)
    return WrittenGame(score=game.score if is_score else None, crawford=game.crawford, cells=cells)


def _cube_cells(game: GameStart, record: CubeRecord) -> Iterator[Cell]:
    if not record.doubled:
        return
    yield Cell(record.side, SET_UP, set_up=_set_up(game, record))
    yield Cell(record.side, "doubles")
    if answer := _ANSWERS.get(record.answer):
        yield Cell(record.side.other, answer)
    if answer == "beavers" and record.raccoons:
        yield Cell(record.side, "raccoons")


def _move_cells(game: GameStart, record: MoveRecord) -> Iterator[Cell]:
    """Yield a move's cells, with the record's own board in case the game was set up or edited."""
    yield Cell(record.side, SET_UP, set_up=_set_up(game, record))
    roll = "{}{}:".format(*record.dice)
    if record.is_illegal:
        yield Cell(record.side, roll, ILLEGAL_PLAY, after=board_of(record.after, record.side))
    elif record.hops is None:
        yield Cell(record.side, roll, "?")
    else:
        hops = " ".join(f"{start}/{end}" for start, end in record.hops)
        yield Cell(record.side, roll, hops, after=_board_after(record))


def _board_after(record: MoveRecord) -> Board | None:
    with suppress(InputError):  # the hops will do
        return board_of(record.after, record.side)
    return None


def _position(
    start: MatchStart,
    game: GameStart,
    cube: CubeRecord,
    move: MoveRecord | None,
    comments: Comments,
) -> SavedPosition:
    numbers = (start.opening_comment, game.opening_comment, cube.comment)
    comment = "\n\n".join(comments.take(*numbers, move.comment if move else -1))
    position = replace(_opening(start), score=game.score)
    position = replace(position, crawford=game.crawford and position.at_match_point)
    if move and all(move.dice):
        position = replace(position, dice=move.dice, **_set_up(game, move)).for_roller()
        return SavedPosition(position, plays=_ranking(position, move), comment=comment)
    offer = Offer.DOUBLE if cube.doubled else None
    position = replace(position, offer=offer, **_set_up(game, cube)).for_roller()
    no_double, take, drop = cube.equities
    if cube.level is None or not math.isclose(drop, 1, abs_tol=0.001):
        return SavedPosition(position, comment=comment)
    analysis = CubeAnalysis(no_double, take, 1, beaver=position.beavers and take < 0)
    return SavedPosition(position, cube=analysis, cube_depth=_depth(cube.level), comment=comment)


def _ranking(position: Position, move: MoveRecord) -> tuple[PastedPlay, ...]:
    """Read the ranked plays, up to the first with an illegal board. Real files have a few."""
    assert position.dice
    results = plays_by_result(position.board, dice_to_play(position.dice))
    legal = {(-board.red[BAR], *board.vector[:BAR]): play for board, play in results.items()}
    ranked = []
    for after, level, equity, _ in move.candidates:
        if after not in legal:
            break
        ranked.append(PastedPlay(legal[after], equity, _depth(level)))
    return tuple(ranked)


def _depth(level: int) -> str:
    return _LEVELS.get(level) or (f"{level + 1}-ply" if 0 <= level < 10 else "")
