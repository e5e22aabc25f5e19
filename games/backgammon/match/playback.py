"""The playback of a written match. It keeps what real records hold, also illegal plays."""

import math
from collections.abc import Sequence
from dataclasses import replace

from games.backgammon.board import BAR, OFF, Board, Side, opposite
from games.backgammon.formats.snowie import VALUES, snowie_board
from games.backgammon.formats.xgid import read_cells
from games.backgammon.illegal import Hop
from games.backgammon.match.outcome import settle
from games.backgammon.match.record import Act, Game, Match, Turn
from games.backgammon.match.written import (
    COMMENT,
    ENDINGS,
    ILLEGAL_PLAY,
    SET_UP,
    UNREADABLE,
    Cell,
    WrittenGame,
    WrittenMatch,
)
from games.backgammon.notation import read_hops, read_play
from games.backgammon.position import Offer, Position, double_taken, read_dice, with_dice
from games.backgammon.rules import Play, Step, apply_play, is_blocked, moved, play_to
from games.errors import InputError, quote
from games.typed import read_number


def follow(written: WrittenMatch) -> Match:
    """Play through a match. A fault within a game is kept in its turns or its remarks."""
    games: list[Game] = []
    crawford_is_due = written.has_crawford_rule and not written.opening.is_cubeless
    for game, following in zip(written.games, [*written.games[1:], None], strict=True):
        reached = games[-1].score_after if games else (0, 0)
        start = replace(written.opening, score=game.score or reached)
        if crawford_is_due and start.at_match_point:
            # A record that begins at match point may begin after the Crawford game.
            is_past = not games and any(cell.word == "doubles" for cell in game.cells)
            crawford = not is_past if game.crawford is None else game.crawford
            start, crawford_is_due = replace(start, crawford=crawford), False
        turns = _with_comments(_turns(start, game.cells), game.cells)
        settled = settle(turns, game.cells, following.score if following else None)
        remarks = _score_remarks(game, start, games[-1] if games else None)
        games.append(replace(settled, remarks=(*remarks, *settled.remarks)))
    length = written.opening.length
    return Match(written.players, length, tuple(games), written.has_variations, written.played_on)


def _with_comments(turns: list[Turn], cells: Sequence[Cell]) -> list[Turn]:
    """Give each comment to the turn after it, or else to the end of the game."""
    comments: list[list[str]] = [[] for _ in turns]
    index = 0
    for cell in cells:
        if cell.word == COMMENT:
            comments[min(index, len(turns) - 1)].append(cell.rest)
        elif cell.word not in (SET_UP, *ENDINGS):
            index += 1
    return [
        replace(turn, comment="\n\n".join(texts)) if texts else turn
        for turn, texts in zip(turns, comments, strict=True)
    ]


def _score_remarks(game: WrittenGame, start: Position, before: Game | None) -> list[str]:
    """List what is wrong with the score at which a game starts."""
    score = "{}-{}".format(*start.score)
    if game.score is None:
        where = f" under line {game.line}" if game.line else ""
        return [f"I cannot read a score{where}, so I continue from {score}."]
    if start.match_is_over:
        return [f"This game starts at {score}, but the match is already over."]
    keeps_score = start.length or any(start.score)  # some write every money game at 0-0
    if before and keeps_score and before.score_after != start.score:
        return [
            "This game starts at {}, but the last one ended at {}-{}.".format(
                score, *before.score_after
            )
        ]
    return []


def _turns(position: Position, cells: Sequence[Cell]) -> list[Turn]:
    turns: list[Turn] = []
    won_in = next((cell.line for cell in cells if cell.word == "wins"), math.inf)
    cells = [
        cell
        for cell in cells
        if cell.word not in (COMMENT, *ENDINGS)
        and not (cell.word == UNREADABLE and cell.line > won_in)
    ]
    for index, cell in enumerate(cells):
        if position.result or (turns and turns[-1].act is Act.PASS):
            # One more play is an echo of the last, and a bare roll was never played.
            extra = [later for later in cells[index:] if "/" in later.rest or later.word == "takes"]
            if len(extra) > (position.result is not None):
                fault = cell.located("The game is over, but the file has more moves.")
                return [*turns, Turn(position, Act.END, fault=fault, row=cell.row)]
            break
        try:
            if set_up := _set_up(position, cell, is_first=not turns):
                position = set_up
                continue
            turn, position = _turn(position, cell, turns, is_last=cell is cells[-1])
        except InputError as error:
            fault = cell.located(f"{error} I cannot replay the rest of this game.")
            turn = Turn(position, Act.END, fault=fault)
        if turn.fault and cell is cells[-1] and 0 < cell.line == won_in and _is_echo(cells):
            turn = Turn(replace(turn.position, dice=None), Act.END)
        turns.append(replace(turn, row=cell.row))
        if turn.act is Act.END:
            return turns
    return [*turns, Turn(position, Act.END, row=turns[-1].row if turns else 0)]


def _is_echo(cells: Sequence[Cell]) -> bool:
    """Tell whether the last cell repeats the one before, as some programs do beside `Wins`."""
    return len(cells) > 1 and (cells[-2].word, cells[-2].rest) == (cells[-1].word, cells[-1].rest)


def _set_up(position: Position, cell: Cell, *, is_first: bool) -> Position | None:
    if cell.set_up:
        return replace(position, offer=None, **cell.set_up)
    if cell.word == SET_UP:
        # As gnubg reads it: the board is the left player's, and a negative cube is theirs too.
        cells, _, cube = cell.rest.partition("/")
        board, doublings = read_cells(cells), read_number(cube or "0", "The cube")
        if abs(doublings) > 15:
            raise InputError(f"The cube cannot be {quote(cube)}.")
        return replace(
            position,
            board=board if cell.side is Side.WHITE else board.flipped(),
            cube=2 ** abs(doublings),
            cube_owner=cell.side if doublings < 0 else cell.side.other,
            offer=None,
        )
    if is_first and not cell.after and cell.rest.lower().startswith(ILLEGAL_PLAY):
        # Snowie sets a game up with a made-up first play, which moves the other side's checkers.
        board, other = _snowie_board(cell.rest, cell.side), cell.side.other
        if board.checkers(other) != position.board.checkers(other):
            return replace(position, board=board, turn=other)
    return None


def _turn(
    position: Position, cell: Cell, earlier: Sequence[Turn], *, is_last: bool
) -> tuple[Turn, Position]:
    """Return one cell's turn, and the position after it."""
    if cell.word == UNREADABLE:
        raise InputError(cell.rest)
    if not cell.word.endswith(":"):
        return _cube_turn(position, cell)
    if is_last and cell.word == "00:":  # the game was resigned before the dice were shown
        return Turn(position, Act.END), position
    rolled = replace(with_dice(position, read_dice(cell.word[:2])), turn=cell.side)
    turn, after = _play_turn(rolled, cell, is_last)
    # Some programs leave out the turns of a player who cannot enter.
    skipped = position.turn if earlier and position.turn is not cell.side else None
    if skipped and not position.board.checkers(skipped)[BAR] and turn.act is not Act.END:
        raise InputError(f"{skipped}'s turn before this is missing.")
    if earlier and earlier[-1].act is Act.PLAY and not rolled.why_no_double():
        turn = replace(turn, could_double=True)
    return turn, after


def _cube_turn(position: Position, cell: Cell) -> tuple[Turn, Position]:
    if cell.word == "doubles":
        before = replace(position, turn=cell.side)
        is_barred = before.crawford or before.cube_owner is cell.side.other  # a dead cube is not
        fault = f"{cell.side} cannot double: {before.why_no_double()}." if is_barred else ""
        return Turn(before, Act.DOUBLE, fault=fault), replace(before, offer=Offer.DOUBLE)
    if not position.offer:
        raise InputError(f"A player {cell.word}, but nobody has doubled.")
    if cell.word == "drops":
        return Turn(position, Act.PASS), position
    if cell.word == "takes":
        return Turn(position, Act.TAKE), double_taken(position)
    # gnubg writes a raccoon as a second beaver.
    offer = Offer.BEAVER if position.offer is Offer.DOUBLE else Offer.RACCOON
    return Turn(position, Act.BEAVER), replace(position, offer=offer)


def _play_turn(position: Position, cell: Cell, is_last: bool) -> tuple[Turn, Position]:
    text = cell.rest
    if text.lower().startswith(ILLEGAL_PLAY):
        board = cell.after or _snowie_board(text, cell.side)
        after = replace(apply_play(position, Play()), board=board)
        return Turn(position, Act.PLAY, fault="The file marks this play as illegal."), after
    if is_hidden := bool(text) and not text.strip("? "):
        if is_last:  # rolled, and never played
            return Turn(position, Act.END), position
        text = ""
    if cell.after and (legal := play_to(position, cell.after)):  # it shows each hit on the way
        return Turn(position, Act.PLAY, legal), apply_play(position, legal)
    hops = read_hops(text)
    try:
        play, fault = read_play(position, text), ""
    except InputError as error:
        if is_last and not hops:
            return Turn(position, Act.END), position
        # A player on the bar may overlook an entry, but nobody else passes with a play to make.
        if is_hidden or not (text or cell.after or position.board.checkers(cell.side)[BAR]):
            roll = cell.word[:2]
            raise InputError(f"The file does not show how {cell.side} played {roll}.") from None
        forced = _as_written(position.rollers_board, hops)
        if forced is None:
            raise
        play, fault = forced, str(error)
    return Turn(position, Act.PLAY, play, fault), apply_play(position, play)


def _as_written(board: Board, hops: Sequence[Hop]) -> Play | None:
    """Return an illegal play as it was made, unless no real board could have shown it."""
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
    """Read the board after an illegal play, which Snowie writes for the side that rolls next."""
    values = text.partition("(")[2].split(";")
    if len(values) < VALUES:
        raise InputError("The file marks a play as illegal, but does not show the next board.")
    board = snowie_board(values)
    return board if mover is Side.RED else board.flipped()
