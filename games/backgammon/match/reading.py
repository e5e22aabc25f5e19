"""Plays through a match file, and keeps what real records hold: illegal plays included."""

import re
from collections.abc import Sequence
from dataclasses import replace

from games.backgammon.board import OFF, OPENING, Board, Side, opposite
from games.backgammon.illegal import Hop
from games.backgammon.match.record import Act, Game, Match, Turn
from games.backgammon.match.scanning import Cell, WrittenGame, scan
from games.backgammon.notation import read_hops, read_play
from games.backgammon.position import Offer, Position, double_taken, read_dice, with_dice
from games.backgammon.reading import STARTS_AS_TYPED
from games.backgammon.rules import Play, Step, apply_play, is_blocked, moved
from games.errors import InputError
from games.typed import read_number

_ENDINGS = ("wins", "resigns")
_SNOWIE_FIELDS = 40


def read_match(text: str) -> Match:
    written = scan(text)
    tags, money = written.tags, not written.length
    games: list[Game] = []
    crawford_is_due = tags.get("crawford") != "off"
    for game, following in zip(written.games, [*written.games[1:], None], strict=True):
        try:
            start = Position(
                board=STARTS_AS_TYPED.get(tags.get("variation", ""), OPENING),
                score=game.score,
                length=written.length,
                jacoby=money and tags.get("jacoby") == "on",
                beavers=money and tags.get("beaver") == "on",
            )
        except InputError as error:
            raise InputError(f"Line {game.line}: {error}") from None
        if crawford_is_due and start.at_match_point:
            start, crawford_is_due = replace(start, crawford=True), False
        turns = _turns(start, [cell for cell in game.cells if cell.word not in _ENDINGS])
        games.append(Game(tuple(turns), *_outcome(turns, game, following)))
    return Match(written.games[0].players or ("", ""), written.length, tuple(games))


def _turns(position: Position, cells: Sequence[Cell]) -> list[Turn]:
    turns: list[Turn] = []
    for cell in cells:
        try:
            if not cell.word.endswith(":"):
                turn, position = _cube_turn(position, cell)
            else:
                may_have_doubled = bool(turns) and turns[-1].act is Act.PLAY
                rolled = with_dice(position, read_dice(cell.word[:2]))
                turn, position = _play_turn(
                    replace(rolled, turn=cell.side), cell, cell is cells[-1]
                )
                if may_have_doubled and not turn.position.why_no_double():
                    turn = replace(turn, could_double=True)
        except InputError as error:
            raise InputError(f"Line {cell.line}: {error}") from None
        turns.append(turn)
        if turn.act is Act.END:
            return turns
    return [*turns, Turn(position, Act.END)]


def _cube_turn(position: Position, cell: Cell) -> tuple[Turn, Position]:
    if cell.word == "doubles":
        before = replace(position, turn=cell.side)
        return Turn(before, Act.DOUBLE), replace(before, offer=Offer.DOUBLE)
    if not position.offer:
        raise InputError(f"somebody {cell.word}, but nobody has doubled.")
    if cell.word == "drops":
        return Turn(position, Act.PASS), position
    if cell.word == "takes":
        return Turn(position, Act.TAKE), double_taken(position)
    # gnubg writes a raccoon as a second beaver.
    offer = Offer.BEAVER if position.offer is Offer.DOUBLE else Offer.RACCOON
    return Turn(position, Act.BEAVER), replace(position, offer=offer)


def _play_turn(position: Position, cell: Cell, is_last: bool) -> tuple[Turn, Position]:
    text = cell.rest
    if text.lower().startswith("illegal play"):
        after = replace(apply_play(position, Play()), board=_snowie_board(text, cell.side))
        return Turn(position, Act.PLAY, fault="The record marks this play as illegal."), after
    if text and not text.strip("?"):  # rolled, and never played
        if is_last:
            return Turn(position, Act.END), position
        text = ""
    hops = read_hops(text)
    try:
        play, fault = read_play(position, text), ""
    except InputError as error:
        if is_last and not hops:
            return Turn(position, Act.END), position
        forced = _as_written(position.for_roller().board, hops)
        if forced is None:
            fault = f"Line {cell.line}: {error} The game cannot be followed from here."
            return Turn(position, Act.END, fault=fault), position
        play, fault = forced, str(error)
    return Turn(position, Act.PLAY, play, fault), apply_play(position, play)


def _as_written(board: Board, hops: Sequence[Hop]) -> Play | None:
    """An illegal play as it was made, unless no real board could have shown it."""
    steps, waiting = [], list(hops)
    while waiting:
        hop = next((hop for hop in waiting if board.white[hop[0]]), None)
        if hop is None or is_blocked(board, hop[1]):
            return None
        waiting.remove(hop)
        start, end = hop
        steps.append(Step(start, end, OFF < end < 25 and board.red[opposite(end)] == 1))
        board = moved(board, steps[-1:])
    return Play(tuple(steps))


def _snowie_board(text: str, mover: Side) -> Board:
    """Snowie writes the board after an illegal play, from the side of its own first player."""
    fields = text.partition("(")[2].split(";")
    if len(fields) < _SNOWIE_FIELDS:
        raise InputError("the position after the illegal play is cut short.")
    second_bar, *points, first_bar = (read_number(f.strip(), "A count") for f in fields[12:38])
    board = Board.from_signed(points, first_bar, second_bar)
    first = mover.other if fields[4] == "0" else mover  # field 4 says who rolls next
    return board if first is Side.WHITE else board.flipped()


def _outcome(
    turns: Sequence[Turn], game: WrittenGame, following: WrittenGame | None
) -> tuple[Side | None, int]:
    """The next score line is the best witness, then the board, and only then `Wins n`."""
    end = turns[-1].position
    if following:
        white, red = (
            after - before for before, after in zip(game.score, following.score, strict=True)
        )
        if min(white, red) == 0 < max(white, red):
            return (Side.WHITE, white) if white else (Side.RED, red)
    if passed := next((turn for turn in turns if turn.act is Act.PASS), None):
        return passed.actor.other, end.offered_cube // 2
    if end.result:
        return end.result.winner, end.result.points
    endings = [cell for cell in game.cells if cell.word in _ENDINGS]
    if not endings:
        return None, 0
    winner = endings[0].side if endings[0].word == "wins" else endings[0].side.other
    stated = re.match(r"\d{1,9}", endings[-1].rest)
    points = int(stated[0]) if stated else 0
    if "match" in endings[-1].rest.lower() and end.length:
        return winner, max(end.away(winner), 1)
    return winner, points if 0 < points <= 3 * end.cube else end.cube
