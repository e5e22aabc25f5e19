"""A backgammon match as a replay, and its review."""

from asyncio import to_thread
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from msgspec import Struct

from bot.core.errors import RefusalError
from bot.core.markdown import escape
from bot.core.replies import Button, File, Reply, Row, with_note
from bot.core.styles import View
from bot.features.analysis.backgammon import CREDIT
from bot.features.boards.backgammon import Analyze, AskChannel, board_reply, caption, played_reply
from bot.features.boards.packing import pack_backgammon, unpack_backgammon
from bot.features.kinds.backgammon_questions import files_card
from bot.features.kinds.recording import (
    FinalScore,
    Finding,
    Findings,
    Frame,
    Recording,
    Reviewer,
    ReviewPlan,
    Scene,
    StoredGame,
    comparison,
)
from bot.storage.serializer import Stored, from_json, to_json
from bot.workers.engine import JUDGE, MATCH_CHANCES, Engine
from bot.workers.job import Report
from bot.workers.pool import Priority
from games.backgammon import words
from games.backgammon.analysis import CLOSE, MAX_AWAY, PLIES
from games.backgammon.board import Board, Side
from games.backgammon.files.reader import read_match
from games.backgammon.files.xg_archive import XG_MARK
from games.backgammon.files.xg_review import xg_verdicts
from games.backgammon.match.performance import MatchFigures, identity, match_figures
from games.backgammon.match.record import Act, Game, Turn, sheet_rows
from games.backgammon.match.review import ANSWERS, BLUNDER, DOUBLES, Verdict, can_be_judged, pr
from games.backgammon.notation import read_play
from games.backgammon.position import write_dice
from games.backgammon.rules import apply_play
from games.counts import counted, some
from games.errors import InputError

_WARNINGS = 3  # as many as fit a phone's screen
_BATCH = 4  # turns in a job, and so the longest that a single analysis has to wait
_XG = "eXtreme Gammon, from the file"
_BY_XG = "eXtreme Gammon made this analysis. I read it from the file."
_OUTDATED = "An older version of the bot made this review. The error rates may be too low."
_CUBE_ACTIONS = dict(
    zip((*DOUBLES, *ANSWERS), ("Not doubling", "Doubling", "Taking", "Passing"), strict=True)
)
_TERMS = f"""**How to read a review**
- **Equity** is what a position is worth on average. A win is +1, and a loss is -1.
- A move's **cost** is the equity that it loses, compared with the best move.
- A **mistake** costs more than {CLOSE}. A **blunder** is a big mistake: it costs {BLUNDER} or more.
- A **decision** is a move or cube action where the player had a real choice.
- The **error rate (PR)** is the average cost of a decision, times 500. Lower is better, and 0 is \
perfect. PR means performance rating.
- **Luck** is the equity that a player's rolls won or lost, compared with average rolls.
- **{PLIES}-ply** means that the engine looks at the move and the next {PLIES - 1} turns.
- In the chart, the white area is White's chance to win."""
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
        first, second = (_written_pr(review.of(side)) for side in Side)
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


@dataclass(frozen=True)
class MatchReview(Stored):
    """The verdicts so far, and the players' names with White's first."""

    players: Sequence[str]
    verdicts: Sequence[Verdict]
    numbers: Sequence[Sequence[int]]
    """Each game's `Game.numbers`, by which readers know its turns."""
    remark: str = ""
    pending: Sequence[tuple[int, int]] = ()
    """The game and the move of each turn that is still to be rated."""
    source: Literal["engine", "xg", "outdated"] = "engine"

    @property
    def is_whole(self) -> bool:
        """Whether every turn that the engine can rate has been rated."""
        return not self.pending

    @property
    def is_outdated(self) -> bool:
        """Whether it searched less, counted other decisions, and has no luck."""
        return self.source == "outdated"

    def of(self, side: Side) -> list[Verdict]:
        """List one side's verdicts, in the order of the match."""
        return [verdict for verdict in self.verdicts if verdict.side is side]

    def findings(self, game: int = 1) -> Findings:
        """List every verdict that has a mark, in all the games."""
        marked = sorted((v for v in self.verdicts if v.mark), key=lambda v: -(v.loss or 0))
        credit = _BY_XG if self.source == "xg" else ""
        found = [_finding(self, verdict) for verdict in marked]
        return Findings(self.players, found, credit, is_one_game=len(self.numbers) == 1)

    def reply(self) -> Reply:
        """Show each player's PR, luck and worst mistake, and a chart of the chances."""
        found = self.findings()
        lines = [
            *comparison(dict(zip(Side, self.players, strict=True)), _figures(self, found)),
            _conclusion(self) if self.is_whole else "",
            *found.worst(),
            self.remark,
            _OUTDATED * self.is_outdated,
            f"-# {found.credit or f'Analysis: {CREDIT}'}",
        ]
        return Reply("\n".join(filter(None, lines)), _charts(self))

    def figures(self, games: Sequence[str]) -> MatchFigures | None:
        """Sort both players' decisions by area, unless the review is partial or outdated."""
        if not self.is_whole or self.is_outdated:
            return None
        return match_figures(self.players, [load_game(game)[0] for game in games], self.verdicts)

    async def completed(self, engine: Engine, user_id: int, games: Sequence[str]) -> "MatchReview":
        """Add the chances to win the match. Without them, as for money, the chart is by game."""
        is_lacking = any(v.equity is not None and v.match_chance is None for v in self.verdicts)
        if is_lacking and not self.is_outdated and (rated := await to_thread(_rated, self, games)):
            with suppress(RefusalError):
                chances = await engine.run(MATCH_CHANCES(list(rated.values())), user_id)
                found = dict(zip(rated, chances, strict=True))
                verdicts = [replace(each, match_chance=found.get(each)) for each in self.verdicts]
                return replace(self, verdicts=verdicts)
        return self


async def _plan_review(
    engine: Engine,
    user_id: int,
    stored_games: Sequence[str],
    stored: str | None,
    priority: Priority,
) -> ReviewPlan[tuple[int, int, Turn]]:
    await engine.check(user_id)
    games = await to_thread(lambda: [load_game(game) for game in stored_games])
    turns = [
        (number, move, turn)
        for number, (game, _) in enumerate(games, 1)
        for move, turn in enumerate(game.turns, 1)
        if can_be_judged(turn)
    ]
    if not turns:
        raise InputError(
            "I cannot review this match. I need at least one legal move at a score where both "
            f"players need {MAX_AWAY} points or fewer."
        )
    is_far = turns[0][0] > 1 and games[0][0].turns[0].position.length > MAX_AWAY
    remark = f"I left out the games where a player needed over {MAX_AWAY} points." if is_far else ""
    players, numbers = list(games[0][1].values()), [game.numbers for game, _ in games]
    review = MatchReview(players, [], numbers, remark, [turn[:2] for turn in turns])
    if stored:
        review = replace(await to_thread(MatchReview.load, stored), remark=remark)
    pending = set(review.pending)
    left = [turn for turn in turns if turn[:2] in pending]

    async def rate(batch: Sequence[tuple[int, int, Turn]]) -> None:
        nonlocal review
        new = await engine.run(JUDGE(batch), user_id, priority=priority)
        pending.difference_update(turn[:2] for turn in batch)
        verdicts = sorted([*review.verdicts, *new], key=lambda each: (each.game, each.move))
        review = replace(review, verdicts=verdicts, pending=sorted(pending))

    batches = [left[start : start + _BATCH] for start in range(0, len(left), _BATCH)]
    return ReviewPlan(len(turns), batches, rate, lambda: review)


def _rated(review: MatchReview, stored_games: Sequence[str]) -> dict[Verdict, tuple[Turn, float]]:
    games = [load_game(game)[0] for game in stored_games]
    rated = {
        verdict: (games[verdict.game - 1].turns[verdict.move - 1], verdict.equity)
        for verdict in review.verdicts
        if verdict.equity is not None
    }
    in_reach = all(turn.position.length and can_be_judged(turn) for turn, _ in rated.values())
    return rated if in_reach else {}


def _finding(review: MatchReview, verdict: Verdict) -> Finding:
    return Finding(
        game=verdict.game,
        move=verdict.move,
        number=review.numbers[verdict.game - 1][verdict.move - 1],
        part="cube" if verdict.is_cube else "play",
        seat=list(Side).index(verdict.side),
        is_blunder=verdict.mark == "??",
        made=verdict.made,
        best=verdict.best,
        cost=f"{verdict.loss:.3f}",
        sentence=_sentence(verdict),
        is_omission=verdict.made == DOUBLES[False],
        files_loss=verdict.loss if review.source == "xg" else None,
    )


def _sentence(verdict: Verdict) -> str:
    costs = f"costs {verdict.loss:.3f} in equity"
    if verdict.is_cube:
        return f"{_CUBE_ACTIONS[verdict.made]} {costs}. {_CUBE_ACTIONS[verdict.best]} is better."
    return f"`{verdict.made}` {costs}. The best play is `{verdict.best}`."


def _written_pr(verdicts: Sequence[Verdict]) -> str:
    """Write a PR, such as `7.8`, or `none` if there was no decision."""
    rating = pr(verdicts)
    return "none" if rating is None else f"{rating:.1f}"


def _luck(own: Sequence[Verdict]) -> float | None:
    rolls = [verdict.luck for verdict in own if verdict.luck is not None]
    return sum(rolls) if rolls else None


def _figures(review: MatchReview, found: Findings) -> dict[str, list[str]]:
    both = [review.of(side) for side in Side]
    figures = {
        "Error rate (PR)": [_written_pr(own) for own in both],
        "  Checker play": [_written_pr([v for v in own if not v.is_cube]) for own in both],
        "  Cube": [_written_pr([v for v in own if v.is_cube]) for own in both],
        "Decisions": [str(sum(v.loss is not None for v in own)) for own in both],
        **found.counts(),
    }
    lucks = list(map(_luck, both))
    if lucks != [None, None]:
        figures["Luck"] = ["none" if luck is None else f"{luck:+z.2f}" for luck in lucks]
    return figures


def _conclusion(review: MatchReview) -> str:
    """Say who played better and who was luckier, by the figures as the table rounds them."""
    both, names, sentences = [review.of(side) for side in Side], review.players, []
    white, red = map(pr, both)
    if white is not None and red is not None:
        is_level = round(white, 1) == round(red, 1)
        better = f"{escape(names[red < white])} played better."
        sentences.append("Both played equally well." if is_level else better)
    white, red = map(_luck, both)
    if white is not None and red is not None and round(white, 2) != round(red, 2):
        sentences.append(f"{escape(names[red > white])} had luckier dice.")
    return " ".join(sentences)


def _charts(review: MatchReview) -> tuple[File, ...]:
    from renderers.chart import Moment, chances_chart  # text must not wait for Pillow

    of_match = any(verdict.match_chance is not None for verdict in review.verdicts)
    games, chance = defaultdict[int, list[Moment]](list), 0.5
    for verdict in review.verdicts:
        known = verdict.match_chance if of_match else verdict.chance
        chance = chance if known is None else known
        games[verdict.game].append(Moment(chance, verdict.side if verdict.mark == "??" else None))
    if not games:
        return ()
    png = chances_chart(games, dict(zip(Side, review.players, strict=True)), of_match=of_match)
    alt = (
        f"Chart of {review.players[0]}'s chance to win {'the match' if of_match else 'each game'}, "
        f"move by move through {counted(len(games), 'game')}, with the blunders marked."
    )
    return (File("chances.png", png, alt),)


def _scenes(stored: str, found: Sequence[Finding]) -> list[Scene]:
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

    packed = pack_backgammon(position, made)
    quiz = AskChannel(pack_backgammon(position.for_roller()))
    buttons = (Button("Analyze", Analyze(packed)), Button("Quiz", quiz))
    text, card = caption(position, with_pips=not made), files_card(finding, position, _XG)
    return Scene(
        "backgammon", packed, quiz.packed, text, buttons, draw, card, is_cube=not position.dice
    )


REVIEWER = Reviewer(
    is_by_game=False,
    terms=_TERMS,
    load=MatchReview.load,
    plan=_plan_review,
    scenes_in_game=_scenes,
)
