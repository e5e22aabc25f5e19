"""A PDN file as a replay, and the review of one of its games."""

from asyncio import to_thread
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from statistics import median_low
from typing import ClassVar

from bot.core.markdown import escape
from bot.core.replies import Button, Reply, Row, with_note
from bot.core.styles import View
from bot.features.analysis.checkers import in_a_sentence, rate_move
from bot.features.boards.checkers import (
    AskForMove,
    analyze_button,
    board_reply,
    caption,
    played_reply,
)
from bot.features.boards.packing import pack_checkers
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
from bot.workers.engine import Engine
from bot.workers.job import Report
from bot.workers.pool import Priority
from games.checkers.engine.review import Mistake, decisions
from games.checkers.engine.search import WIN
from games.checkers.evaluation import MAN
from games.checkers.inference import followed, play_through, with_variants
from games.checkers.line import Line
from games.checkers.notation import read_move
from games.checkers.pdn import WrittenGame
from games.checkers.rules import Move, legal_moves
from games.checkers.tags import BY_MOVES, players, stated_variant
from games.checkers.variants import Colour
from games.checkers.words import is_drawn, title, winner
from games.counts import counted, some
from games.errors import InputError
from games.names import NAME_OF
from games.records import checkers_games

MAX_GAMES = 5000
_CAUSES = 3
_KEPT_TAGS = (
    "event",
    "white",
    "black",
    "p1",
    "p2",
    "result",
    "fen",
    "gametype",
    "variant",
    BY_MOVES,
)
_TERMS = """**How to read a review**
- A **mistake** is a move that ends at least one man worse than the best move, or misses a win.
- A **blunder** is a big mistake: it costs two men or more, or the game.
- A **missed shot** is a mistake that loses nothing, but misses a way to win pieces or the game.
- A move's **cost** is counted in men. A king counts as 1.5 men in American checkers, and as 3 in \
the other games.
- I look only a few moves ahead, and I count only pieces. So I may call a good sacrifice a \
mistake, and I may miss a move that loses slowly."""


def read_file(report: Report, content: bytes) -> Recording:
    """Read a PDN file. Raises `InputError` if it has too many games."""
    games = checkers_games(content)
    if len(games) > MAX_GAMES:
        raise InputError(f"That file has {len(games):,} games, but the limit is {MAX_GAMES:,}.")
    games = with_variants(games)
    stored, causes = [], {}
    for number, game in enumerate(games, 1):
        report(number - 1, len(games))
        line, causes[number] = followed(game)
        stored.append(StoredGame(title(game, line), dump_written(game)))
    first = f"{'. The first is' if len(games) > 1 else ':'} **{escape(stored[0].title)}**"
    lines = [f"The file has {counted(len(games), 'game')}{first}", *_variants(games)]
    if places := [place for n, game in enumerate(games, 1) for place in _comments(n, game)]:
        lines.append(f"The file has {counted(len(places), 'comment')}: {some(places, '; ')}.")
    if varied := sum(game.has_variations for game in games):
        lines.append(
            f"⚠ I show only main lines. I left out the variations in {counted(varied, 'game')}, "
            "and their comments."
        )
    lines += _warnings({number: cause for number, cause in causes.items() if cause}, len(games))
    score = _final_score(games[0]) if len(games) == 1 else None
    return Recording("checkers", "\n".join(lines), stored, score=score)


def _final_score(game: WrittenGame) -> FinalScore | None:
    line, names = followed(game)[0], players(game.tags)
    if not line or not ((won := winner(game, line)) or is_drawn(game)):
        return None
    points = [int(side is won) for side in Colour]
    return FinalScore(NAME_OF[line.variant], 1, [names.get(side, "") for side in Colour], points)


def _comments(number: int, game: WrittenGame) -> list[str]:
    """List the places of a game's comments. In a game with no moves, that is move 1."""
    numbers = (game.comments and game.numbers()) or [1]
    return [f"game {number}, move {numbers[index]}" for index in game.comments]


def _variants(games: Sequence[WrittenGame]) -> list[str]:
    """Write a line for each variant that can be played. The warnings name the others."""
    counts = Counter[tuple[str, bool]]()
    for game in games:
        with suppress(InputError):
            if variant := stated_variant(game.tags):
                counts[variant.title, BY_MOVES in game.tags] += 1
    lines = []
    for (name, is_inferred), count in counts.most_common():
        which = f" of {counted(count, 'game')}" if count < len(games) else ""
        guess = f"The file does not name the variant{which}. {name} fits best."
        lines.append(guess if is_inferred else f"The variant{which} is {name}.")
    return lines


def _warnings(causes: dict[int, str], games: int) -> list[str]:
    if not causes:
        return []
    which = "" if len(causes) == games else f" (game {some(list(map(str, causes)), ', ')})"
    share = f"{len(causes):,} of the {games:,} games" if games > 1 else "this game"
    lines = [f"⚠ I cannot replay {share} to the end{which}."]
    for cause, count in Counter(causes.values()).most_common(_CAUSES):
        lines.append(f"- {counted(count, 'game')}: {cause}" if count < len(causes) else cause)
    return lines


def frames(stored: str) -> list[Frame]:
    """Make a frame for each move of a stored game, as far as it is legal, and one for its end."""
    game = from_json(stored, WrittenGame)
    line, cause = followed(game)
    if not line:  # still a frame, so that Back and Next lead past this game
        return [Frame(1, "", "I cannot show this game", partial(_unreadable, game, cause), tuple)]
    # The end has the number of the move that is illegal, or else of the last one.
    numbers = game.numbers()[: len(line.moves) + line.is_illegal] or [1]
    deeds = [line.written(index) or "A new position" for index in range(len(line.moves))]
    movers = {index for index, move in enumerate(line.moves) if move}
    return [
        Frame(
            numbers[min(index, len(numbers) - 1)],
            line.positions[index].turn,
            deed + " (comment)" * (index in game.comments),
            partial(_draw, game, line, index),
            partial(_buttons, line, index),
            line.positions[index].turn if index in movers else "",
        )
        for index, deed in enumerate([*deeds, "The replay stops here" if line.fault else "End"])
    ]


def _draw(
    game: WrittenGame, line: Line, index: int, heading: str, view: View, rows: tuple[Row, ...]
) -> Reply:
    position, last = line.positions[index], line.moves[index - 1] if index else None
    if index == len(line.moves):
        deed = f"⚠ {line.fault}" if line.fault else "**The replay of this game ends here.**"
    elif line.moves[index]:
        deed = f"**Next move: {position.turn} played {line.written(index)}.**"
    else:
        deed = "**Next, the file sets up a new position.**"
    if remark := line.remarks.get(index):
        deed += f"\n⚠ {remark}"
    text = f"{heading} · {escape(title(game, line))}\n{deed}\n{caption(position, last)}"
    reply = board_reply(position, text, view.style, last=last, names=players(game.tags), rows=rows)
    return with_note(reply, game.comments.get(index, ""), "comment.txt")


def _unreadable(
    game: WrittenGame, fault: str, heading: str, _: View, rows: tuple[Row, ...]
) -> Reply:
    return Reply(f"{heading} · {escape(title(game, None))}\n⚠ {fault}", rows=rows)


def _buttons(line: Line, index: int) -> tuple[Button, ...]:
    position = line.positions[index]
    played = line.moves[index] if index < len(line.moves) else None
    ask = AskForMove(pack_checkers(position, None, False))
    return (
        analyze_button(position, played),
        Button("Quiz", ask, disabled=len(legal_moves(position)) < 2),
    )


def dump_written(game: WrittenGame) -> str:
    """Write a game of a PDN file as JSON, with only the tags that a replay uses."""
    tags = {name: game.tags[name] for name in _KEPT_TAGS if name in game.tags}
    # Nearly every game counts 1, 1, 2, 2, and a person's replays have a limit in bytes.
    is_usual = game.numbers() == WrittenGame(moves=game.moves).numbers()
    numbered = {} if is_usual else game.numbered
    return to_json(
        WrittenGame(tags, game.moves, game.fault, comments=game.comments, numbered=numbered)
    )


@dataclass(frozen=True)
class GameReview(Stored):
    """The mistakes in the order of the game. `players` has the first mover first."""

    players: Mapping[Colour, str]
    mistakes: Sequence[Mistake]
    numbers: Sequence[int]
    """The file's number for each move."""
    depth: int
    """The median depth of the search."""
    remark: str = ""
    is_whole: bool = True
    depths: Mapping[int, int] = field(default_factory=dict)
    """The depth of each step that is rated, while there are others still to rate."""

    is_outdated: ClassVar[bool] = False

    def findings(self, game: int) -> Findings:
        """List the mistakes. `game` is the reviewed game's number."""
        seats = list(self.players)
        found = [
            Finding(
                game=game,
                move=mistake.step,
                number=self.numbers[mistake.step - 1],
                part="play",
                seat=seats.index(mistake.side),
                is_blunder=mistake.mark == "??",
                made=mistake.made,
                best=mistake.best,
                cost=_cost(mistake),
                sentence=_sentence(mistake),
            )
            for mistake in sorted(self.mistakes, key=lambda mistake: -mistake.cost)
        ]
        names = [name or side for side, name in self.players.items()]
        return Findings(names, found, is_one_game=True)

    def reply(self) -> Reply:
        """Count each player's mistakes, and show the worst one of each."""
        found, shots = self.findings(1), Counter(m.side for m in self.mistakes if m.is_missed_shot)
        figures = found.counts() | {"  Missed shots": [str(shots[side]) for side in self.players]}
        depth = f"-# I looked about {counted(self.depth, 'half-move')} ahead, counting only pieces."
        lines = [
            *comparison(dict(self.players.items()), figures),
            *found.worst(),
            "I found no mistakes." if self.is_whole and not self.mistakes else "",
            self.remark,
            depth if self.depth else "",
        ]
        return Reply("\n".join(filter(None, lines)))

    def figures(self, games: Sequence[str]) -> None:
        """Give none, since checkers has no PR."""

    async def completed(self, engine: Engine, user_id: int, games: Sequence[str]) -> "GameReview":
        """Return the review as it is: the ratings are all that it needs."""
        return self


async def _plan_review(
    engine: Engine, user_id: int, games: Sequence[str], stored: str | None, priority: Priority
) -> ReviewPlan[tuple[int, Move]]:
    game = from_json(games[0], WrittenGame)
    line = await to_thread(play_through, game)
    if not (moves := await to_thread(decisions, line)):
        raise InputError("There is nothing to review. This game has no moves, or only forced ones.")
    numbers, first, names = (
        game.numbers()[: len(line.moves)],
        line.variant.first,
        players(game.tags),
    )
    remark = f"⚠ I cannot replay this game after move {numbers[-1]}." if line.fault else ""
    earlier = GameReview.load(stored) if stored else None
    depths = dict(earlier.depths) if earlier else {}
    mistakes = [each for each in earlier.mistakes if each.step in depths] if earlier else []

    async def rate(batch: Sequence[tuple[int, Move]]) -> None:
        ((step, move),) = batch
        depths[step], mistake = await rate_move(
            engine.pool, user_id, line.positions[:step], move, priority
        )
        if mistake:
            mistakes.append(mistake)

    def so_far() -> GameReview:
        is_whole = len(depths) == len(moves)
        return GameReview(
            players={side: names.get(side, "") for side in (first, first.other)},
            mistakes=sorted(mistakes, key=lambda mistake: mistake.step),
            numbers=numbers,
            depth=median_low(depths.values() or [0]),
            remark=remark,
            is_whole=is_whole,
            depths={} if is_whole else dict(depths),
        )

    batches = [[(step, move)] for step, _, move in moves if step not in depths]
    return ReviewPlan(len(moves), batches, rate, so_far)


def _cost(mistake: Mistake) -> str:
    return {WIN: "the game", MAN: "1 man"}.get(mistake.cost, f"{mistake.cost / MAN:g} men")


def _sentence(mistake: Mistake) -> str:
    """Say what the move does, what was better, and the cost by which mistakes are ranked."""
    made, best = f"`{mistake.made}`", f"`{mistake.best}`"
    if mistake.is_missed_shot:
        return f"{made} misses {best}, which {in_a_sentence(mistake.best_outcome)}."
    if mistake.best_outcome.game > 0:
        better = f"{best} wins the game"
    else:
        better = f"{best} is better" + ("" if mistake.cost == WIN else f" by {_cost(mistake)}")
    return f"{made} {in_a_sentence(mistake.made_outcome)}. {better}."


def _scenes(stored: str, found: Sequence[Finding]) -> list[Scene]:
    line, scenes = play_through(from_json(stored, WrittenGame)), []
    for finding in found:
        position, made = line.positions[finding.move - 1], line.moves[finding.move - 1]
        assert made
        moves = [("Played", made), ("Best", read_move(position, finding.best))]
        kind, packed = NAME_OF[position.variant], pack_checkers(position, made, False)
        buttons, draw = _buttons(line, finding.move - 1), partial(played_reply, position, moves)
        alone = pack_checkers(position, None, False)
        scenes.append(Scene(kind, packed, alone, caption(position, None), buttons, draw))
    return scenes


REVIEWER = Reviewer(
    is_by_game=True,
    terms=_TERMS,
    load=GameReview.load,
    plan=_plan_review,
    scenes_in_game=_scenes,
)
