"""A backgammon match as a replay."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from msgspec import Struct

from bot.core.markdown import escape
from bot.core.replies import Button, Reply, Row, with_note
from bot.core.styles import View
from bot.features.boards.backgammon import Analyze, AskChannel, board_reply, caption
from bot.features.boards.packing import pack_backgammon, unpack_backgammon
from bot.features.kinds.recording import Frame, StoredGame
from bot.storage.serializer import from_json, to_json
from bot.workers.job import Report
from games.backgammon import words
from games.backgammon.board import Board, Side
from games.backgammon.files.reader import read_match
from games.backgammon.match.record import Act, Game, Turn, sheet_rows
from games.backgammon.position import write_dice
from games.backgammon.rules import apply_play
from games.counts import counted, some

_WARNINGS = 3  # as many as fit a phone's screen
_VERBS = {Act.DOUBLE: "doubles", Act.TAKE: "takes", Act.PASS: "passes", Act.BEAVER: "beavers"}


def read(content: bytes, _: Report) -> tuple[str, list[StoredGame]]:
    """A match file's summary and its games. Raises `InputError` if it holds no match."""
    match = read_match(content)
    white, red = map(escape, match.players)
    score = match.games[-1].score_after
    is_unfinished = max(score) < match.length or match.games[-1].winner is None
    lines = [
        f"**{white}** (White) against **{red}** (Red), "
        + (f"a match to {match.length}." if match.length else "for money."),
        f"{counted(len(match.games), 'game')}. "
        f"{'The record ends at' if is_unfinished else 'Final score:'} {score[0]}-{score[1]}.",
    ]
    if faults := _places(match.games, lambda turn: bool(turn.fault) and turn.act is not Act.END):
        listed = some(faults, "; ")
        lines.append(f"{counted(len(faults), 'illegal play')}, shown and marked: {listed}.")
    if comments := _places(match.games, lambda turn: bool(turn.comment)):
        lines.append(f"{counted(len(comments), 'comment')}: {some(comments, '; ')}.")
    if match.has_variations:
        lines.append("The file has variations. Only the main lines are shown.")
    lines += _warnings(match.games)
    games = [
        StoredGame(_title(game, match.players), dump_game(game, match.players))
        for game in match.games
    ]
    return "\n".join(lines), games


def _places(games: Sequence[Game], is_wanted: Callable[[Turn], bool]) -> list[str]:
    return [
        f"game {number}, move {move}"
        for number, game in enumerate(games, 1)
        for move, turn in zip(game.numbers, game.turns, strict=True)
        if is_wanted(turn)
    ]


def _warnings(games: Sequence[Game]) -> list[str]:
    by_game = {
        number: " ".join(remarks)
        for number, game in enumerate(games, 1)
        if (remarks := list(filter(None, [game.turns[-1].fault, *game.remarks])))
    }
    lines = [f"⚠ Game {number}: {text}" for number, text in by_game.items()]
    if rest := list(by_game)[_WARNINGS:]:
        lines[_WARNINGS:] = [f"⚠ See also the end of game {some(list(map(str, rest)), ', ')}."]
    return lines


def frames(stored: str) -> list[Frame]:
    """One for each turn of a stored game, and one for its end."""
    game, players = load_game(stored)
    numbers = game.numbers
    return [
        Frame(
            numbers[index],
            turn.actor,
            _deed(game, turn, players) + " (comment)" * bool(turn.comment),
            partial(_draw, game, players, index),
            partial(_buttons, turn),
        )
        for index, turn in enumerate(game.turns)
    ]


def _title(game: Game, players: Sequence[str]) -> str:
    white, red = game.turns[-1].position.score
    return f"At {white}-{red}: {_ending(game, dict(zip(Side, players, strict=True)))}"


def _ending(game: Game, players: dict[Side, str]) -> str:
    if game.winner is None:
        return "The record gives no result for this game"
    return f"{players[game.winner]} wins {counted(game.points, 'point')}"


def _deed(game: Game, turn: Turn, players: dict[Side, str]) -> str:
    if turn.act is Act.END:
        return f"End: {_ending(game, players)}"
    if turn.act is not Act.PLAY:
        return f"{players[turn.actor]} {_VERBS[turn.act]}"
    roll = write_dice(turn.position.dice or (0, 0))
    return f"{players[turn.actor]} {roll}: {turn.play or ''}{' (illegal)' if turn.fault else ''}"


def _draw(
    game: Game,
    players: dict[Side, str],
    index: int,
    heading: str,
    view: View,
    rows: tuple[Row, ...],
) -> Reply:
    turn = game.turns[index]
    before = game.turns[index - 1] if index else None
    is_set_up = before is not None and _board_after(before) not in (None, turn.position.board)
    # After a set-up or a skipped turn, the arrows would not fit this board.
    follows = before and not is_set_up and before.actor is not turn.position.turn
    last = before.play if before and follows else None
    lines = [f"{heading} · " + ", ".join(f"{side} is {escape(players[side])}" for side in Side)]
    if turn.act is Act.END:
        lines.append(f"**{escape(_ending(game, players))}.**")
    elif turn.act is not Act.PLAY:
        lines.append(f"**{turn.actor} {_VERBS[turn.act]}.**")
    elif turn.play:
        cube = ", without doubling" if turn.could_double else ""
        lines.append(f"**From here {words.played(turn.actor, turn.play)}{cube}.**")
    if is_set_up:
        lines.append("The record sets up a new position here.")
    if turn.fault:
        lines.append(f"⚠ {turn.fault}")
    if turn.act is Act.END:
        lines += [f"⚠ {remark}" for remark in game.remarks]
    text = "\n".join([*lines, caption(turn.position, last)])
    numbers = turn.position.turn
    reply = board_reply(
        turn.position, text, view, last=last, numbers=numbers, names=players, rows=rows
    )
    return with_note(reply, turn.comment, "comment.txt")


def _board_after(turn: Turn) -> Board | None:
    """`None` after an illegal play whose moves are not recorded."""
    if turn.act is not Act.PLAY:
        return turn.position.board
    return apply_play(turn.position, turn.play).board if turn.play else None


def _buttons(turn: Turn) -> tuple[Button, ...]:
    position = turn.position.for_roller()
    cube = Button("Analyze cube", Analyze(pack_backgammon(replace(turn.position, dice=None))))
    is_over = position.result is not None
    return (
        Button(
            "Analyze",
            Analyze(pack_backgammon(turn.position, None if turn.fault else turn.play)),
            disabled=is_over,
        ),
        *([cube] if turn.could_double else []),
        Button("Quiz", AskChannel(pack_backgammon(position)), disabled=is_over),
    )


class _StoredTurn(Struct, omit_defaults=True):
    """A turn, kept short since a person's replays have a limit in bytes."""

    position: str
    act: Act
    fault: str = ""
    could_double: bool = False
    comment: str = ""
    row: int = 0


class _StoredGame(Struct):
    players: Sequence[str]
    turns: list[_StoredTurn]
    winner: Side | None
    points: int
    remarks: tuple[str, ...]


def dump_game(game: Game, players: Sequence[str]) -> str:
    """Write a recorded game as JSON, with its players' names. White's comes first."""
    turns = []
    for turn, usual_row in zip(game.turns, sheet_rows(game.turns), strict=True):
        packed = pack_backgammon(turn.position, turn.play)
        row = 0 if turn.row == usual_row else turn.row
        turns.append(
            _StoredTurn(packed, turn.act, turn.fault, turn.could_double, turn.comment, row)
        )
    return to_json(_StoredGame(players, turns, game.winner, game.points, game.remarks))


def load_game(text: str) -> tuple[Game, dict[Side, str]]:
    """Read the game and the names that `dump_game` wrote."""
    stored, turns = from_json(text, _StoredGame), []
    for turn in stored.turns:
        position, play = unpack_backgammon(turn.position)
        turns.append(
            Turn(position, turn.act, play, turn.fault, turn.could_double, turn.comment, turn.row)
        )
    game = Game(tuple(turns), stored.winner, stored.points, stored.remarks)
    return game, dict(zip(Side, stored.players, strict=True))
