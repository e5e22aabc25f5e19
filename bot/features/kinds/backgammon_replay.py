"""A backgammon match as a replay."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.core.markdown import escape
from bot.core.replies import Button, Reply, Row, with_note
from bot.core.styles import View
from bot.features.boards.backgammon import Analyze, AskChannel, board_reply, caption
from bot.features.boards.packing import pack_backgammon
from bot.features.kinds.backgammon_review import MatchReview
from bot.features.kinds.backgammon_stored import dump_game, load_game
from bot.features.kinds.recording import (
    FinalScore,
    Frame,
    Recording,
    StoredGame,
)
from bot.workers.job import Report
from games.backgammon import words
from games.backgammon.board import Board, Side
from games.backgammon.files.reader import read_match
from games.backgammon.files.xg_archive import XG_MARK
from games.backgammon.files.xg_review import xg_verdicts
from games.backgammon.match.performance import identity
from games.backgammon.match.record import Act, Game, Turn
from games.backgammon.match.review import pr, write_pr
from games.backgammon.position import write_dice
from games.backgammon.rules import apply_play
from games.counts import counted, some

_WARNINGS = 3  # as many as fit a phone's screen
_VERBS = {Act.DOUBLE: "doubles", Act.TAKE: "takes", Act.PASS: "passes", Act.BEAVER: "beavers"}


def read_file(_: Report, content: bytes) -> Recording:
    """Read a match, with any review by XG. Raises `InputError` if the file holds no match."""
    match = read_match(content)
    white, red = map(escape, match.players)
    score = match.games[-1].score_after
    is_unfinished = max(score) < match.length or match.games[-1].winner is None
    lines = [
        f"**{white}** (White) played **{red}** (Red) "
        + (f"in a match to {counted(match.length, 'point')}." if match.length else "for money."),
        f"The file has {counted(len(match.games), 'game')}. "
        f"{'It stops at' if is_unfinished else 'The final score is'} {score[0]}-{score[1]}.",
    ]
    if faults := _places(match.games, lambda turn: bool(turn.fault) and turn.act is not Act.END):
        lines.append(f"It has {counted(len(faults), 'illegal play')}: {some(faults, '; ')}.")
    if comments := _places(match.games, lambda turn: bool(turn.comment)):
        lines.append(f"It has {counted(len(comments), 'comment')}: {some(comments, '; ')}.")
    if match.has_variations:
        lines.append("It has variations, but I show only the main lines.")
    lines += _warnings(match.games)
    games = [
        StoredGame(_title(game, match.players), dump_game(game, match.players))
        for game in match.games
    ]
    review = None
    if content.startswith(XG_MARK) and (verdicts := xg_verdicts(content, match)):
        numbers = [game.numbers for game in match.games]
        review = MatchReview(match.players, verdicts, numbers, source="xg")
        first, second = (write_pr(pr(review.of(side))) for side in Side)
        lines.append(
            f"eXtreme Gammon has analyzed it. The error rate (PR) is **{first}** for {white} and "
            f"**{second}** for {red}. Lower is better. Press **Review** to see more."
        )
    final = None if is_unfinished else FinalScore("backgammon", match.length, match.players, score)
    stored = review.dump() if review else None
    known_by = identity(match.games)
    return Recording(
        "backgammon", "\n".join(lines), games, stored, final, known_by, match.played_on
    )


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
        lines[_WARNINGS:] = [
            f"⚠ More games have a warning at their end: {some(list(map(str, rest)), ', ')}."
        ]
    return lines


def frames(stored: str) -> list[Frame]:
    """Make a frame for each turn of a stored game, and one for its end."""
    game, players = load_game(stored)
    numbers = game.numbers
    return [
        Frame(
            numbers[index],
            turn.actor,
            _deed(game, turn, players) + " (comment)" * bool(turn.comment),
            partial(_draw, game, players, index),
            partial(_buttons, turn),
            "" if turn.act is Act.END else players[turn.actor],
        )
        for index, turn in enumerate(game.turns)
    ]


def _title(game: Game, players: Sequence[str]) -> str:
    white, red = game.turns[-1].position.score
    return f"At {white}-{red}: {_ending(game, dict(zip(Side, players, strict=True)))}"


def _ending(game: Game, players: dict[Side, str]) -> str:
    if game.winner is None:
        return "The file gives no result for this game"
    return f"{players[game.winner]} wins {counted(game.points, 'point')}"


def _deed(game: Game, turn: Turn, players: dict[Side, str]) -> str:
    if turn.act is Act.END:
        return f"End: {_ending(game, players)}"
    if turn.act is not Act.PLAY:
        return _VERBS[turn.act]
    roll = write_dice(turn.position.dice or (0, 0))
    return f"{roll}: {turn.play or ''}{' (illegal)' if turn.fault else ''}"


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
        lines.append(f"**Next move: {words.played(turn.actor, turn.play)}{cube}.**")
    if is_set_up:
        lines.append("The file sets up a new position here.")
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
    """Return the board after a turn, or `None` if an illegal play is not recorded."""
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
