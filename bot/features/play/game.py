"""A game and its players, from the challenge to the result."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from bot.core.styles import Style
from bot.features.kinds.registry import Kind
from bot.features.kinds.table import Table
from bot.features.play.takebacks import LastMove, Takebacks
from games.levels import Level
from games.ratings import RatingChange

CHALLENGE_HOURS = 24
IDLE_DAYS = 14
KEPT_DAYS = 365
DEFAULT_HOURS = 48
MAX_HOURS = 7 * 24  # which leaves a week to claim the win before the game expires

Notice = Literal["your-turn", "half-time", "time-up", "takeback"]


@dataclass(frozen=True)
class Player:
    """Somebody in a seat, and when they last pressed one of the game's controls."""

    user_id: int
    user_name: str
    pressed_at: int | None
    """A time, or `None` for somebody who has not answered a challenge yet."""
    channel_id: int | None = None
    """The channel in which they last pressed, and so look for the game."""


class Board(NamedTuple):
    """A message that shows a game."""

    channel_id: int
    message_id: int


@dataclass(frozen=True)
class Game:
    """A row of `games` with its seats. `version` goes up with every change that is stored."""

    id: str
    kind: Kind
    points: int
    style: Style
    level: Level | None
    """The bot's level, if it has the seat without a player."""
    players: tuple[Player | None, Player | None]
    table: Table | None = None
    """The position and its moves, or `None` until the challenge is accepted."""
    version: int = 0
    rematched: bool = False
    tutor: bool = False
    guild_id: int | None = None
    """The server whose standings it counts for, or 0. If it is unknown, the next press sets it."""
    hours: int | None = None
    """The time for a move, between two people. With `None` there is no limit."""
    due_at: int | None = None
    """The deadline of this turn."""
    seconds_left: int | None = None
    """The time that a player had left when offering to resign or to draw, until the answer."""
    quiet_changes: int = 0
    """The number of latest versions that have left the board's controls as they were."""
    is_aborted: bool = False
    """Whether it ended before anybody moved, so that it has no winner and counts nowhere."""
    board: Board | None = None
    """The message that showed it last. Any earlier one loses its board."""
    set_up: str | None = None
    """The packed position that it plays out against the bot. Such a game counts nowhere."""
    rated: bool = True
    """Whether it changes the ratings, if two people play it in a server. If not, it is casual."""
    cube: bool = True
    """Whether the players of a backgammon match may double. If not, it is casual."""
    takebacks: Takebacks = field(default_factory=Takebacks)
    event_id: str | None = None
    """The league or knockout whose match it is."""
    ratings: Mapping[int, RatingChange] = field(default_factory=dict)
    """By seat, once a rated game is over."""

    @property
    def stage(self) -> Literal["challenge", "playing", "over"]:
        """The part of its life that it is in, which decides how long it is kept."""
        if self.table is None:
            return "challenge"
        return "over" if self.is_aborted or self.table.to_act is None else "playing"

    @property
    def has_moves(self) -> bool:
        """Whether a person has moved. The bot may do so before anybody has seen the board."""
        table = self.table
        return bool(table and any(self.players[seat] and table.has_moved(seat) for seat in (0, 1)))

    @property
    def has_takebacks(self) -> bool:
        """Whether a move was taken back, so that the record is not all that was played."""
        return self.takebacks.count > 0

    @property
    def lifetime(self) -> int:
        """The seconds from the last press until it is deleted."""
        hours = {"challenge": CHALLENGE_HOURS, "playing": 24 * IDLE_DAYS, "over": 24 * KEPT_DAYS}
        return 3600 * hours[self.stage]

    @property
    def on_turn(self) -> Player | None:
        """The person who must decide. `None` on the bot's turn, and before and after the game."""
        seat = self.table.to_act if self.table and not self.is_aborted else None
        return None if seat is None else self.players[seat]

    @property
    def seat_on_turn(self) -> int:
        """The seat that must act, in a game that is being played."""
        assert self.table
        assert self.table.to_act is not None
        return self.table.to_act

    @property
    def is_bots_turn(self) -> bool:
        """Whether the seat to act is the one without a player."""
        return self.stage == "playing" and self.on_turn is None

    @property
    def turn(self) -> tuple[int | None, int] | None:
        """The seat to act and the turns taken so far. The clock is set whenever this changes."""
        return (self.table.to_act, self.table.turns) if self.table and not self.is_aborted else None

    @property
    def only_person(self) -> int | None:
        """The person's seat in a game against the bot."""
        return next((seat for seat in (0, 1) if self.players[seat]), None) if self.level else None

    @property
    def may_be_opened(self) -> bool:
        """Whether the person on turn can still give the bot's seat to anybody who wants it."""
        is_plain = self.level and not (self.tutor or self.set_up)
        return bool(is_plain and self.table and not self.table.has_moved(self.seat_on_turn))

    @property
    def title(self) -> str:
        """The kind and terms, such as `Backgammon to 5 points (casual)`."""
        if self.set_up:
            return f"{self.kind.title} from a position"
        title = self.kind.title_to(self.points)
        return title if self.rated else f"{title} ({'casual' if self.cube else 'casual, no cube'})"

    def seat_of(self, user_id: int) -> int | None:
        """Find somebody's seat: 0 or 1, or `None` for an onlooker."""
        return next((i for i, p in enumerate(self.players) if p and p.user_id == user_id), None)

    def result_of(self, seat: int) -> str | None:
        """Give `won`, `lost`, `drawn` or `aborted`, once the game is over."""
        if self.is_aborted:
            return "aborted"
        if not self.table or self.stage != "over":
            return None
        return {None: "drawn", seat: "won"}.get(self.table.winner, "lost")

    def is_overdue(self, now: int) -> bool:
        """Tell whether the other player may claim the win. Until then, a move still counts."""
        return self.due_at is not None and self.due_at <= now

    def is_offer_or_refusal(self, before: "Game") -> bool:
        """Tell whether an offer or its refusal has changed who must act, with no move made."""
        if not (self.table and before.table and self.stage == "playing"):
            return False
        return self.table.turns == before.table.turns and self.turn != before.turn

    def with_clock_set(self, before: "Game", now: int) -> "Game":
        """Set the deadline of a new `turn`. A refused offer or a takeback wins no time."""
        if self.stage != "playing" or self.level or not self.hours:
            return replace(self, due_at=None, seconds_left=None)
        full = replace(self, due_at=now + 3600 * self.hours, seconds_left=None)
        if move := self.taken_back_since(before):
            return replace(full, due_at=now + before._seconds_after_takeback(move, now))
        if not (self.is_offer_or_refusal(before) and before.due_at):
            return full
        if before.seconds_left is None:
            return replace(full, seconds_left=before.due_at - now)
        return replace(full, due_at=now + before.seconds_left)

    def _seconds_after_takeback(self, move: LastMove, now: int) -> int:
        """Give the time that was left at that move, or less if its player has less now."""
        assert move.seconds_left is not None
        if self.due_at and self.seat_on_turn == move.seat:
            return min(move.seconds_left, self.due_at - now)
        return move.seconds_left

    def remembering(self, before: "Game", now: int) -> "Game":
        """Keep the way back from a person's move or cube action, if the game is casual."""
        assert self.table
        assert before.table
        if self.rated or self.table.turns == before.table.turns:
            return self
        seconds_left = before.due_at and before.due_at - now
        move = LastMove(before.seat_on_turn, before.version, before.table.bookmark(), seconds_left)
        return replace(self, takebacks=self.takebacks.after(move))

    def move_to_take_back(self, seat: int) -> LastMove | None:
        """Find the move that a seat may ask to take back now. A late one has no time to return."""
        move = self.takebacks.moves.get(seat)
        awaits_answer = self.takebacks.asked or self.seconds_left is not None
        if not (move and self.table and self.stage == "playing") or awaits_answer:
            return None
        was_late = move.seconds_left is not None and move.seconds_left <= 0
        return None if was_late or not self.table.back_to(move.bookmark) else move

    def taken_back(self, move: LastMove) -> "Game":
        """Undo that move, and all that has followed it."""
        table = self.table and self.table.back_to(move.bookmark)
        assert table
        return replace(self, table=table, takebacks=self.takebacks.taking(move))

    def taken_back_since(self, before: "Game") -> LastMove | None:
        """Give the move that this change takes back, if it is such a change."""
        return self.takebacks.taken if self.takebacks.count > before.takebacks.count else None

    def remind_at(self, now: int) -> int | None:
        """Give the time of the next notice: half time, or if that is past, the deadline."""
        if not (self.due_at and self.hours):
            return None
        half_time = self.due_at - 1800 * self.hours
        return half_time if half_time > now else self.due_at

    def reader_of(self, notice: Notice) -> Player:
        """Find whom a notice is for, in a game that two people are playing."""
        player = self.players[1 - self.seat_on_turn] if notice == "time-up" else self.on_turn
        if notice == "takeback" and self.takebacks.asked:
            player = self.players[1 - self.takebacks.asked.seat]
        assert player
        return player

    def notice_key(self, notice: Notice) -> str:
        """Name a notice about the present turn, for its timer."""
        return f"{self.id} {notice} {self.version} {self.turn}"

    def is_current(self, version: int) -> bool:
        """Tell whether the controls of that version still count."""
        return self.version - self.quiet_changes <= version <= self.version

    def started(self) -> "Game":
        """Give the game a new table."""
        return replace(self, table=self.kind.new_table(self.points, self.cube))
