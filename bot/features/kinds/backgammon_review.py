"""The review of a backgammon match."""

from asyncio import to_thread
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from bot.core.errors import RefusalError
from bot.core.markdown import escape
from bot.core.replies import Button, File, Reply, Row
from bot.core.styles import View
from bot.features.analysis.backgammon import CREDIT
from bot.features.boards.backgammon import Analyze, AskChannel, board_reply, caption, played_reply
from bot.features.boards.packing import pack_backgammon
from bot.features.kinds.backgammon_questions import files_card
from bot.features.kinds.backgammon_stored import load_game
from bot.features.kinds.recording import (
    Finding,
    Findings,
    Reviewer,
    ReviewPlan,
    Scene,
    comparison,
)
from bot.storage.serializer import Stored
from bot.workers.engine import JUDGE, MATCH_CHANCES, Engine
from bot.workers.pool import Priority
from games.backgammon.analysis import CLOSE, MAX_AWAY, PLIES
from games.backgammon.board import Side
from games.backgammon.match.performance import MatchFigures, match_figures
from games.backgammon.match.record import Turn
from games.backgammon.match.review import (
    ANSWERS,
    BLUNDER,
    DOUBLES,
    Verdict,
    can_be_judged,
    pr,
    write_pr,
)
from games.backgammon.notation import read_play
from games.counts import counted
from games.errors import InputError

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


def _luck(own: Sequence[Verdict]) -> float | None:
    rolls = [verdict.luck for verdict in own if verdict.luck is not None]
    return sum(rolls) if rolls else None


def _figures(review: MatchReview, found: Findings) -> dict[str, list[str]]:
    both = [review.of(side) for side in Side]
    figures = {
        "Error rate (PR)": [write_pr(pr(own)) for own in both],
        "  Checker play": [write_pr(pr([v for v in own if not v.is_cube])) for own in both],
        "  Cube": [write_pr(pr([v for v in own if v.is_cube])) for own in both],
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
