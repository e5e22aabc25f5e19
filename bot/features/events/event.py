"""A league or a knockout, from the sign-up to its winner. Each change gives a new `Event`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from bot.core.errors import RefusalError
from bot.core.tables import shortened
from bot.features.kinds.registry import Kind
from bot.storage.schema import DAY
from games.ratings import START
from games.tournaments import Match, Pair, Record, Rounds, Winner, knockout, league, league_table

FEWEST, MOST = 3, 64
FORMER_MEMBER = "a former member"
Format = Literal["league", "knockout"]
Departure = Literal["withdrawn", "deleted"]
_NAME_COLUMNS = 16
_STARTED = "This event has started. "


def opponent(pair: Pair, seed: int) -> int:
    """Find the other player of a match."""
    return pair[1 - pair.index(seed)]


class Entrant(NamedTuple):
    """A member who has joined."""

    user_id: int
    user_name: str


@dataclass(frozen=True)
class Pairing:
    """All that is known of two players' match.

    It stays when a correction takes the match out of the bracket, and counts again if it returns.
    """

    due_at: int | None = None
    """The deadline, while the match is to be played."""
    paired_in: int = 0
    """The event's version that set the deadline. Matches that share it are announced together."""
    first_paired_at: int = 0
    winner: Winner | None = None
    is_walkover: bool = False
    decided_in: int = 0
    """The event's version in which an organiser last changed the result."""
    reported: Winner | None = None
    reporter: int | None = None
    is_disputed: bool = False

    # What was played. It outlasts a walkover or a void, which an organiser may want to undo.
    score: str | None = None
    """The first player's points and the second's, such as `3-5`."""
    replay_id: str | None = None
    game_id: str | None = None
    rated_id: str | None = None
    """Its key in `rated_games`."""

    @property
    def is_played(self) -> bool:
        """Whether it has a result that counts for the ratings."""
        return self.winner is not None and not self.is_walkover

    @property
    def final_score(self) -> list[int]:
        """The winner's points and the loser's. Empty if unknown or overruled."""
        points = list(map(int, self.score.split("-"))) if self.score else []
        in_order = points[::-1] if (self.winner or self.reported) == "second" else points
        return in_order if in_order == sorted(points, reverse=True) and not self.is_walkover else []

    def afresh(self) -> "Pairing":
        """Keep only its times, for another report or game."""
        return Pairing(
            self.due_at, self.paired_in, self.first_paired_at, decided_in=self.decided_in
        )

    def unreported(self) -> "Pairing":
        """Drop a report that waits, with its file."""
        return self.afresh() if self.reported else self


@dataclass(frozen=True)
class Event:
    """A row of `events`, with its players and matches."""

    id: str
    guild_id: int
    channel_id: int
    name: str
    format: Format
    kind: Kind
    points: int
    days: int
    organiser_id: int | None
    post_key: str
    """It is new whenever the event needs another message."""
    message_id: int | None = None
    version: int = 0
    size: int = 0
    """The number of players at the start, and 0 before."""
    round: int = 0
    """The number of a league's rounds that have begun."""
    round_ends_at: int = 0
    is_cancelled: bool = False
    announced: int | None = None
    """The `winner` at the last change. It can differ, since a player may delete their data."""
    departed: Mapping[int, Departure] = field(default_factory=dict)
    """In the order of leaving, so that nobody who leaves later changes an earlier walkover."""
    players: Mapping[int, Entrant] = field(default_factory=dict)
    """By seed, or before the start in the order of joining. One who deletes their data is gone."""
    pairings: Mapping[Pair, Pairing] = field(default_factory=dict)

    @property
    def withdrawn(self) -> set[int]:
        """The seeds that an organiser has taken out."""
        return {seed for seed, how in self.departed.items() if how == "withdrawn"}

    @property
    def _all_departed(self) -> dict[int, Departure]:
        """`departed`, and then those who have deleted their data since the last change."""
        gone = (seed for seed in range(self.size) if seed not in self.players)
        return {**self.departed} | {seed: self.departed.get(seed, "deleted") for seed in gone}

    @cached_property
    def short_names(self) -> list[str]:
        """The names by seed, cut so that two fit a line, unless that would make two alike."""
        whole = [self.name_of(seed) for seed in range(max(self.size, *self.players, 0) + 1)]
        short = [shortened(name, _NAME_COLUMNS) for name in whole]
        return [
            cut if short.count(cut) == 1 else name for cut, name in zip(short, whole, strict=True)
        ]

    @cached_property
    def all_rounds(self) -> Rounds:
        """The rounds, also a league's future ones."""
        if not self.size:
            return []
        results = {pair: each.winner for pair, each in self.pairings.items() if each.winner}
        absent = list(self._all_departed)
        return (league if self.format == "league" else knockout)(self.size, results, absent)

    @property
    def rounds(self) -> Rounds:
        """The whole bracket, or a league's rounds that have begun."""
        return self.all_rounds[: self.round] if self.format == "league" else self.all_rounds

    @cached_property
    def matches(self) -> dict[Pair, tuple[int, Match]]:
        """Each match of `rounds` that has two players, with the index of its round."""
        numbered = ((index, match) for index, own in enumerate(self.rounds) for match in own)
        return {match.pair: (index, match) for index, match in numbered if match.pair}

    @cached_property
    def to_play(self) -> list[Pair]:
        """The matches that wait for a result, the oldest first."""
        waiting = [pair for pair, (_, match) in self.matches.items() if not match.winner]
        return [] if self.is_cancelled else waiting

    @cached_property
    def table(self) -> list[Record]:
        """The players in a league's order."""
        matches = (match for _, match in self.matches.values())
        return league_table(self.size, matches, self.withdrawn)

    @property
    def winner(self) -> int | None:
        """The seed that has won, once every match has its result."""
        if self.is_cancelled or not self.size or self.to_play or self.rounds != self.all_rounds:
            return None
        return self.table[0].seed if self.format == "league" else self.rounds[-1][0].won_by

    @property
    def has_draws(self) -> bool:
        """Whether a match can end in a draw. In a knockout, a drawn game is played again."""
        return self.format == "league" and not self.kind.has_matches

    def seed_of(self, user_id: int) -> int | None:
        """Find a member among the players."""
        return next((seed for seed, own in self.players.items() if own.user_id == user_id), None)

    def name_of(self, seed: int) -> str:
        """Give a player's name, not escaped."""
        return self.players[seed].user_name if seed in self.players else FORMER_MEMBER

    def pairing(self, pair: Pair) -> Pairing:
        """Look a match up. One that nobody has had to play has nothing stored."""
        return self.pairings.get(pair) or Pairing()

    def match(self, pair: Pair) -> Match:
        """Give a match as it stands, also one that has left the bracket."""
        return (
            self.matches[pair][1]
            if pair in self.matches
            else Match(*pair, self.pairing(pair).winner)
        )

    def sitting_out(self, index: int) -> int | None:
        """Find who has the bye in a league's round, if the number of players is odd."""
        playing = {seed for match in self.rounds[index] for seed in match[:2]}
        resting = (seed for seed in range(self.size) if seed not in playing)
        return next(resting, None) if self.format == "league" else None

    def is_walkover(self, pair: Pair) -> bool:
        """Tell whether a match was given to somebody, by an organiser or because one has left."""
        return self.match(pair).winner is not None and not self.pairing(pair).is_played

    def written_score(self, points: Sequence[int]) -> str | None:
        """Write a `Pairing.score`. A single game has none."""
        return f"{points[0]}-{points[1]}" if self.points > 1 else None

    def joined(self, entrant: Entrant, handle: str) -> "Event":
        """Add a player, under their `handle` if another has their name.

        Raises `RefusalError` if the event is full or has started.
        """
        if self.seed_of(entrant.user_id) is not None:
            return self
        self._check_sign_up("You can join the next one.")
        if len(self.players) >= MOST:
            raise RefusalError(f"This event is full: it has {MOST} players.")
        if any(entrant.user_name == other.user_name for other in self.players.values()):
            entrant = entrant._replace(user_name=handle)
        return replace(self, players={**self.players, max(self.players, default=-1) + 1: entrant})

    def left(self, user_id: int) -> "Event":
        """Take a player off the list. Raises `RefusalError` after the start."""
        self._check_sign_up("To leave it, ask an organiser to withdraw you.")
        others = {seed: own for seed, own in self.players.items() if own.user_id != user_id}
        return replace(self, players=others)

    def started(self, ratings: Mapping[int, float]) -> "Event":
        """Seed the players by their ratings. Raises `RefusalError` for too few, or once started."""
        self._check_sign_up("It cannot start again.")
        if len(self.players) < FEWEST:
            raise RefusalError(
                f"An event needs {FEWEST} players, and this one has {len(self.players)}. "
                "Members sign up with Join."
            )
        in_order = (self.players[place] for place in sorted(self.players))
        seeded = sorted(in_order, key=lambda own: -ratings.get(own.user_id, START))
        return replace(self, size=len(seeded), players=dict(enumerate(seeded)))

    def with_withdrawal(self, user_id: int, *, is_out: bool) -> "Event":
        """Withdraw a player, or bring one back. Before the start, it takes them off the list."""
        if (seed := self.seed_of(user_id)) is None or not self.size:
            return self.left(user_id) if seed is not None and is_out else self
        others = {own: how for own, how in self.departed.items() if own != seed}
        return replace(self, departed={**self.departed, seed: "withdrawn"} if is_out else others)

    def cancelled(self) -> "Event":
        """End it with no winner. Raises `RefusalError` if it has one."""
        if self.winner is not None:
            raise RefusalError("This event has its winner, so it cannot be cancelled.")
        return replace(self, is_cancelled=True)

    def _check_sign_up(self, advice: str) -> None:
        if self.size:
            raise RefusalError(_STARTED + advice)

    def reported(
        self, pair: Pair, seed: int, winner: Winner, score: str | None, replay_id: str | None
    ) -> "Event":
        """Take a player's word on an open match. If the opponent has spoken, it answers them."""
        old = self.pairing(pair)
        if old.reported == winner:
            new = replace(old, score=score or old.score, replay_id=replay_id or old.replay_id)
            event = self._with(pair, new)
            return event if old.reporter == seed else event.decided(pair, winner)
        if old.reported and old.reporter != seed:
            return self._with(pair, replace(old, is_disputed=True))
        new = replace(old.afresh(), reported=winner, reporter=seed)
        return self._with(pair, replace(new, score=score, replay_id=replay_id))

    def disputed(self, pair: Pair) -> "Event":
        """Leave a report for the organiser to settle."""
        return self._with(pair, replace(self.pairing(pair), is_disputed=True))

    def unreported(self, pair: Pair) -> "Event":
        """Take a report back."""
        return self._with(pair, self.pairing(pair).unreported())

    def played(self, pair: Pair, winner: Winner, score: str | None, game_id: str) -> "Event":
        """Take the result of a game that was played here, and so is rated already."""
        new = replace(self.pairing(pair).afresh(), due_at=None)
        if winner == "draw" and not self.has_draws:
            return self._with(pair, new)  # which pairs them again
        new = replace(new, winner=winner, score=score, game_id=game_id, rated_id=game_id)
        return self._with(pair, new)

    def decided(self, pair: Pair, winner: Winner | None, *, is_walkover: bool = False) -> "Event":
        """Give a match a result in place of any other, or none, so that it is played again."""
        old = self.pairing(pair)
        if (old.winner, old.is_walkover) == (winner, is_walkover) and not old.reported:
            return self
        new = replace(old, winner=winner, is_walkover=is_walkover, due_at=None)
        return self._with(pair, replace(new, reported=None, reporter=None, is_disputed=False))

    def ruled(self, pair: Pair, winner: Winner | None, *, is_walkover: bool) -> "Event":
        """Decide a match as an organiser, of which the players are told."""
        event = self.decided(pair, winner, is_walkover=is_walkover)
        if event == self:
            return self
        return event._with(pair, replace(event.pairing(pair), decided_in=self.version + 1))

    def _with(self, pair: Pair, pairing: Pairing) -> "Event":
        return replace(self, pairings={**self.pairings, pair: pairing})

    def caught_up(self, now: int) -> "Event":
        """Begin the rounds that are due, and give a deadline to just the matches `to_play`.

        A league does not wait for a late match, which stays open.
        """
        event, due_at = self, now + self.days * DAY
        while event.has_more_rounds and (
            event.round_ends_at <= now or all(match.winner for match in event.rounds[-1])
        ):
            event = replace(event, round=event.round + 1, round_ends_at=due_at)
        pairings, to_play = dict(event.pairings), set(event.to_play)
        for pair in to_play:
            if not (old := event.pairing(pair)).due_at:
                new = replace(old, due_at=due_at, paired_in=self.version + 1)
                pairings[pair] = replace(new, first_paired_at=old.first_paired_at or now)
        for pair, old in event.pairings.items():
            if old.due_at and pair not in to_play:
                pairings[pair] = replace(old.unreported(), due_at=None)
        return replace(
            event, pairings=pairings, announced=event.winner, departed=self._all_departed
        )

    @property
    def has_more_rounds(self) -> bool:
        """Whether it is a league in which another round begins at `round_ends_at`, or sooner."""
        return len(self.rounds) < len(self.all_rounds) and not self.is_cancelled
