"""The review of a backgammon match."""

import asyncio
import time
from asyncio import to_thread
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from bot.core.errors import RefusalError
from bot.core.markdown import escape
from bot.core.replies import Button, File, Progress, Reply, Row
from bot.core.styles import View
from bot.features.analysis.backgammon import CREDIT
from bot.features.boards.backgammon import Analyze, AskChannel, board_reply, caption, played_reply
from bot.features.boards.packing import pack_backgammon
from bot.features.kinds.backgammon_replay import load_game
from bot.features.replay.replies import Finding, Findings, Scene
from bot.storage.serializer import Stored
from bot.workers.batches import REPORT_EVERY, TIME_LIMIT, progress_bar, side_by_side
from bot.workers.engine import JUDGE, MATCH_CHANCES, Engine
from bot.workers.pool import Priority, WorkerError
from games.backgammon.analysis import CLOSE, MAX_AWAY
from games.backgammon.board import Side
from games.backgammon.files.reader import read_match
from games.backgammon.files.xg_archive import XG_MARK
from games.backgammon.files.xg_review import xg_verdicts
from games.backgammon.match.record import Turn
from games.backgammon.match.review import BLUNDER, DOUBLES, Verdict, can_be_judged, pr
from games.backgammon.notation import read_play
from games.counts import counted
from games.errors import InputError

Source = Literal["engine", "xg", "outdated"]
"""An outdated review has searched less, has counted other decisions, and knows no luck."""

_BATCH = 4  # turns a job, and so the longest that a single analysis has to wait
_MOST_FAILURES = 5
_XG = "eXtreme Gammon, from the file"
_WORST = 3
_OUTDATED = "An earlier release made this review. It searched less, so each PR may be too low."


@dataclass(frozen=True)
class Review(Stored):
    """The verdicts so far, and the players' names with White's first."""

    players: Sequence[str]
    verdicts: Sequence[Verdict]
    numbers: Sequence[Sequence[int]]
    """Each game's `Game.numbers`, by which readers know its turns."""
    remark: str = ""
    pending: Sequence[tuple[int, int]] = ()
    """The game and the move of each turn that is still to be rated."""
    source: Source = "engine"

    @property
    def is_whole(self) -> bool:
        """Whether every turn that the engine can rate has been rated."""
        return not self.pending

    @property
    def has_match_chances(self) -> bool:
        """If not, only the chances in each game are known."""
        return any(verdict.match_chance is not None for verdict in self.verdicts)

    def of(self, side: Side) -> list[Verdict]:
        """One side's verdicts, in the order of the match."""
        return [verdict for verdict in self.verdicts if verdict.side is side]


async def _forget(_: Review) -> None:
    """For the terminal, which stores nothing."""


async def review_match(
    engine: Engine,
    user_id: int,
    stored_games: Sequence[str],
    progress: Progress,
    *,
    earlier: Review | None = None,
    save: Callable[[Review], Awaitable[None]] = _forget,
    waited: float = 0,
) -> Review:
    """Goes on from an `earlier` review that was cut short, and has `save` keep what it finds.

    `waited` is the seconds of the time limit that are used up. Raises `InputError` if no turn can
    be rated.
    """
    started = reported = time.monotonic()
    await engine.check(user_id)
    games = await asyncio.to_thread(lambda: [load_game(game) for game in stored_games])
    turns = [
        (number, move, turn)
        for number, (game, _) in enumerate(games, 1)
        for move, turn in enumerate(game.turns, 1)
        if can_be_judged(turn)
    ]
    if not turns:
        raise InputError(
            f"The engine can rate nothing here: it needs a score within {MAX_AWAY} points."
        )
    is_far = turns[0][0] > 1 and games[0][0].turns[0].position.length > MAX_AWAY
    remark = f"Games with a side over {MAX_AWAY} points away are left out." if is_far else ""
    verdicts = list(earlier.verdicts) if earlier else []
    pending = set(earlier.pending) if earlier else {turn[:2] for turn in turns}
    left = [turn for turn in turns if turn[:2] in pending]
    batches = (left[start : start + _BATCH] for start in range(0, len(left), _BATCH))
    players, numbers = list(games[0][1].values()), [game.numbers for game, _ in games]
    failures = 0

    def so_far() -> Review:
        ordered = sorted(verdicts, key=lambda verdict: (verdict.game, verdict.move))
        source = earlier.source if earlier else "engine"
        return Review(players, ordered, numbers, remark, sorted(pending), source)

    async def work() -> None:
        nonlocal reported, failures
        for batch in batches:
            if time.monotonic() - started + waited >= TIME_LIMIT or failures >= _MOST_FAILURES:
                return
            try:
                verdicts.extend(
                    await engine.run(JUDGE(batch), user_id, priority=Priority.BACKGROUND)
                )
                pending.difference_update(turn[:2] for turn in batch)
            except WorkerError:  # it is in the log, and costs only these turns
                failures += 1
            if time.monotonic() - reported > REPORT_EVERY:
                reported = time.monotonic()
                await save(so_far())
                await progress(progress_bar("Reviewing", 1 - len(pending) / len(turns)))

    await progress(progress_bar("Reviewing", 1 - len(pending) / len(turns)))
    await side_by_side(work)
    review = await with_match_chances(engine, user_id, so_far(), stored_games)
    await save(review)
    if review.is_whole:
        return review
    why = "The engine failed on some moves" if failures else "Time ran out"
    gap = f"⚠ {why}: {len(pending)} of {counted(len(turns), 'turn')} are not rated yet."
    return replace(review, remark=f"{remark} {gap} Review it again for the rest.".strip())


async def with_match_chances(
    engine: Engine, user_id: int, review: Review, stored_games: Sequence[str]
) -> Review:
    """Unchanged for a money session, or if the engine cannot help. The chart is then by game."""
    if review.source == "outdated" or not (rated := await to_thread(_rated, review, stored_games)):
        return review
    with suppress(RefusalError):
        chances = await engine.run(MATCH_CHANCES(list(rated.values())), user_id)
        found = dict(zip(rated, chances, strict=True))
        verdicts = [replace(each, match_chance=found.get(each)) for each in review.verdicts]
        return replace(review, verdicts=verdicts)
    return review


def _rated(review: Review, stored_games: Sequence[str]) -> dict[Verdict, tuple[Turn, float]]:
    games = [load_game(game)[0] for game in stored_games]
    rated = {
        verdict: (games[verdict.game - 1].turns[verdict.move - 1], verdict.equity)
        for verdict in review.verdicts
        if verdict.equity is not None
    }
    in_reach = all(turn.position.length and can_be_judged(turn) for turn, _ in rated.values())
    return rated if in_reach else {}


def files_review(content: bytes) -> Review | None:
    """`None` unless XG has rated the whole match. Raises `InputError` as `read_match` does."""
    if not content.startswith(XG_MARK):
        return None
    match = read_match(content)
    verdicts = xg_verdicts(content, match)
    numbers = [game.numbers for game in match.games]
    return Review(match.players, verdicts, numbers, source="xg") if verdicts else None


def announcement(review: Review) -> str:
    """A line for the summary of the replay."""
    players = zip(Side, review.players, strict=True)
    ratings = (f"{escape(name)} **PR {written_pr(review.of(side))}**" for side, name in players)
    return (
        f"By eXtreme Gammon's analysis in the file: {', '.join(ratings)}. **Review** has the rest."
    )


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

    packed = pack_backgammon(position, made)
    quiz = AskChannel(pack_backgammon(position.for_roller()))
    buttons = (Button("Analyze", Analyze(packed)), Button("Quiz", quiz))
    return Scene("backgammon", packed, caption(position, with_pips=not made), buttons, draw)


def review_reply(review: Review) -> Reply:
    """Each player's PR, luck and worst mistakes, and a chart of the chances."""
    found, lines = findings(review), []
    for seat, side in enumerate(Side):
        own = review.of(side)
        lines += [
            f"**{escape(review.players[seat])}** ({side}): **PR {written_pr(own)}**",
            _split(own),
            _counts(own),
            *(f"- {finding.entry}" for finding in found.of(seat)[:_WORST]),
        ]
    lines += filter(None, [review.remark, _OUTDATED * (review.source == "outdated")])
    lines.append(
        f"-# PR is 500 times the equity lost per decision, so lower is better. An error (?) costs "
        f"over {CLOSE}, a blunder (??) {BLUNDER} or more. Luck is the equity that the dice gave. "
        f"Analysis: {found.credit}."
    )
    return Reply("\n".join(lines), _charts(review))


def written_pr(verdicts: Sequence[Verdict]) -> str:
    """Such as `7.8`, or `none` without a decision."""
    rating = pr(verdicts)
    return "none" if rating is None else f"{rating:.1f}"


def _split(own: Sequence[Verdict]) -> str:
    plays, cubes = [v for v in own if not v.is_cube], [v for v in own if v.is_cube]
    parts = [f"Checker play {written_pr(plays)}", f"cube {written_pr(cubes)}"]
    if rolls := [verdict.luck for verdict in own if verdict.luck is not None]:
        parts.append(f"luck {sum(rolls):+z.2f}")
    return " · ".join(parts)


def _counts(own: Sequence[Verdict]) -> str:
    marks = [verdict.mark for verdict in own if verdict.loss is not None]
    errors, blunders = counted(marks.count("?"), "error"), counted(marks.count("??"), "blunder")
    return f"{blunders} and {errors} in {counted(len(marks), 'decision')}"


def _charts(review: Review) -> tuple[File, ...]:
    from renderers.chart import Moment, chances_chart  # text must not wait for Pillow

    of_match = review.has_match_chances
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
