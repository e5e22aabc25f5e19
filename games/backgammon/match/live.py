"""A match in progress. Each step gives the match as it stands at the next real decision."""

from dataclasses import dataclass, replace
from enum import StrEnum

from games.backgammon import words
from games.backgammon.bearoff import bear_off, is_bearing_off
from games.backgammon.board import Side
from games.backgammon.match.dice import roll
from games.backgammon.match.score_sheet import NOT_PLAYED, Entry, EntryKind, Sheet, play_cell
from games.backgammon.position import (
    WINS,
    Offer,
    Position,
    Result,
    double_taken,
    possible_losses,
    with_dice,
    write_dice,
)
from games.backgammon.rules import Play, apply_play, legal_plays
from games.counts import counted
from games.errors import InputError

_NEWS = 9


class Automatic(StrEnum):
    """An action that a player can leave to the bot."""

    ROLL = "roll"
    BEAR_OFF = "bear-off"


@dataclass(frozen=True)
class LiveMatch:
    """A match in progress. `seed` and `rolls` give the next dice, and `news` the latest events."""

    seed: str
    position: Position
    rolls: int = 0
    sheets: tuple[Sheet, ...] = ()
    last: Play | None = None
    """The latest play that moved something. `last_by` made it."""
    last_by: Side = Side.WHITE
    news: tuple[str, ...] = ()
    automatic: frozenset[tuple[Side, Automatic]] = frozenset()
    lost_on_time: Side | None = None
    gave_up: Side | None = None
    """The side that has resigned the match, in a game that could not have ended it."""
    offered_by: Side | None = None
    """The side that offers `position.resignation`, if that is the waiting one."""
    refused: int = 0
    """The greatest resignation that the waiting side has had refused in this turn."""
    set_up: Position | None = None
    """The position that is played out. Then the first game's end is the end."""
    won_by: Side | None = None
    """The winner of that game."""

    @property
    def winner(self) -> Side | None:
        """The winner of the whole match, or `None` while it goes on."""
        if loser := self.lost_on_time or self.gave_up:
            return loser.other
        if self.set_up:
            return self.won_by
        return next((side for side in Side if self.position.away(side) <= 0), None)

    @property
    def final_score(self) -> tuple[int, int]:
        """The score at the end.

        The winner has exactly the match length, also after a win on time or by resignation.
        """
        position = self.position
        white, red = (position.length if s is self.winner else position.points(s) for s in Side)
        return white, red

    @property
    def resigner(self) -> Side | None:
        """The side whose offer to resign awaits an answer."""
        return (self.offered_by or self.position.turn) if self.position.resignation else None

    @property
    def to_act(self) -> Side:
        """The player on roll, or the one who must answer a double or a resignation."""
        return self.resigner.other if self.resigner else self.position.to_act

    def has_moved(self, side: Side) -> bool:
        """Tell whether a side has made a play or used the cube, in any game so far."""
        return any(
            entry.side is side and entry.kind in (EntryKind.PLAY, EntryKind.CUBE)
            for sheet in self.sheets
            for entry in sheet.entries
        )


def start(seed: str, length: int, *, cube: bool = True) -> LiveMatch:
    """Start a match to `length` points, with or without the cube, and throw its opening roll."""
    opening = Position(length=length) if cube else Position(length=length, cube_limit=1)
    return _new_game(LiveMatch(seed, opening))


def play_out(seed: str, position: Position) -> LiveMatch:
    """Start one game from a position, at its score. Nobody can beaver in it.

    Raises `InputError` for a cube that no match file could record.
    """
    if position.cube > 1 and not position.cube_owner:
        raise InputError(f"I cannot play with a centred {position.cube}-cube. Give it an owner.")
    set_up = replace(position, offer=None, resignation=0, beavers=False)
    match = LiveMatch(seed, set_up, sheets=(Sheet(position.score),), set_up=set_up)
    return double(match) if position.offer else _advance(match)


def roll_dice(match: LiveMatch) -> LiveMatch:
    """Roll for the player on roll, who does not double."""
    return _advance(_rolled(match))


def make_play(match: LiveMatch, play: Play) -> LiveMatch:
    """Make one of the legal plays for the player on roll."""
    return _advance(_played(match, play))


def double(match: LiveMatch) -> LiveMatch:
    """Offer a double for the player on roll, who must be free to turn the cube."""
    position = replace(match.position, offer=Offer.DOUBLE)
    entry = Entry(position.turn, EntryKind.CUBE, f"Doubles => {position.offered_cube}")
    return _with_entry(replace(match, position=position), entry)


def take(match: LiveMatch) -> LiveMatch:
    """Take the pending double. The doubler then rolls."""
    taker = match.to_act
    news = f"{taker} takes the {match.position.offered_cube}-cube."
    match = _with_entry(match, Entry(taker, EntryKind.CUBE, "Takes"), news)
    return _advance(replace(match, position=double_taken(match.position)))


def drop(match: LiveMatch) -> LiveMatch:
    """Pass the pending double, which ends the game."""
    position = match.position
    match = _with_entry(
        match, Entry(match.to_act, EntryKind.CUBE, "Drops"), f"{match.to_act} passes."
    )
    return _won(match, Result(position.turn, 1, position.cube))


def possible_resignations(match: LiveMatch, side: Side) -> list[int]:
    """Return the kinds of `WINS` that a side can offer now, and still go on with the match.

    The waiting side must offer more each time, or it could keep the other from moving.
    """
    position = match.position
    if position.offer or position.resignation or match.set_up:
        return []
    refused = 0 if side is position.turn else match.refused
    kinds = possible_losses(position.board, side)
    return [kind for kind in kinds if kind > refused and not loses_match(position, side, kind)]


def loses_match(position: Position, side: Side, kind: int) -> bool:
    """Tell whether that kind of loss by `side` gives the other the match."""
    return kind * position.cube >= position.away(side.other)


def resign(match: LiveMatch, kind: int, side: Side | None = None) -> LiveMatch:
    """Offer that kind of loss for `side`, which by default is the player on roll."""
    waiting = None if side is match.position.turn else side
    return replace(match, position=replace(match.position, resignation=kind), offered_by=waiting)


def accept_resignation(match: LiveMatch) -> LiveMatch:
    """End the game, for the kind of win that was offered times the cube."""
    position, kind, loser = match.position, match.position.resignation, match.resigner
    assert loser
    match = _with_a_roll(_with_news(replace(match, offered_by=None), f"{loser} resigns."))
    return _won(match, Result(loser.other, kind, kind * position.cube))


def refuse_resignation(match: LiveMatch) -> LiveMatch:
    """Refuse the resignation, so that the game goes on where it was offered."""
    if match.offered_by:
        match = replace(match, refused=match.position.resignation)
    return _advance(resign(_with_news(match, f"{match.to_act} refuses the resignation."), 0))


def resign_match(match: LiveMatch, side: Side) -> LiveMatch:
    """Make `side` lose the match at any moment, by the smallest loss that is enough, if one is."""
    if match.set_up:
        return accept_resignation(resign(match, 1, side))
    position, told = match.position, _with_news(match, f"{side} resigns the match.")
    for kind in possible_losses(position.board, side):
        if loses_match(position, side, kind):
            ended = accept_resignation(resign(match, kind, side))
            # The file may need a gammon to end the match, but nobody has played or offered one.
            return ended if kind == 1 else replace(ended, news=told.news)
    return replace(told, gave_up=side)


def set_automatic(match: LiveMatch, side: Side, what: Automatic, *, is_on: bool) -> LiveMatch:
    """Switch an automatic action for the rest of the match, and do it now if it is due."""
    others = match.automatic - {(side, what)}
    match = replace(match, automatic=others | {(side, what)} if is_on else others)
    verb = "rolls" if what is Automatic.ROLL else "bears off"
    match = _with_news(match, f"{side} {'now' if is_on else 'no longer'} {verb} automatically.")
    return match if match.position.offer or match.position.resignation else _advance(match)


def rewound(match: LiveMatch, position: Position, rolls: int, entries: int) -> LiveMatch:
    """Go back to a decision in the present game. The same dice will follow it again."""
    *earlier, sheet = match.sheets
    sheets = (*earlier, sheet._replace(entries=sheet.entries[:entries]))
    return LiveMatch(
        match.seed, position, rolls, sheets, automatic=match.automatic, set_up=match.set_up
    )


def time_out(match: LiveMatch) -> LiveMatch:
    """Make the side that must act lose the match. The score and the sheet stay as they are."""
    late = match.to_act
    return replace(match, lost_on_time=late, news=(f"{late} has run out of time.",))


def written_sheets(match: LiveMatch) -> tuple[Sheet, ...]:
    """Return the score sheets for a file. If the match was cut short, the last one ends it."""
    if not (loser := match.lost_on_time or match.gave_up):
        return match.sheets
    winner = loser.other
    cell = f"Wins {counted(match.position.away(winner), 'point')} and the match"
    return _with_entry(_with_a_roll(match), Entry(winner, EntryKind.WIN, cell)).sheets


def _with_a_roll(match: LiveMatch) -> LiveMatch:
    """Note the roll of a game that ends before its first play. gnubg skips a game with none."""
    position = match.position
    if match.sheets[-1].entries or not position.dice:
        return match
    cell = f"{write_dice(position.dice)}: {NOT_PLAYED}"
    return _with_entry(match, Entry(position.turn, EntryKind.ROLL, cell))


def _advance(match: LiveMatch) -> LiveMatch:
    """Make every roll and play that is forced or automatic, up to the next real decision."""
    while True:
        position = match.position
        if position.result:
            return _won(match, position.result)
        if not position.dice:
            is_automatic = (position.turn, Automatic.ROLL) in match.automatic
            if not (is_automatic or position.why_no_double()):
                return match
            match = _rolled(match)
        elif len(plays := legal_plays(position)) == 1:
            match = _played(match, plays[0], " (forced)" if plays[0].steps else "")
        elif (position.turn, Automatic.BEAR_OFF) in match.automatic and is_bearing_off(position):
            match = _played(match, bear_off(position), " (automatic)")
        else:
            return match


def _rolled(match: LiveMatch) -> LiveMatch:
    dice = roll(match.seed, match.rolls + 1)
    return replace(match, position=with_dice(match.position, dice), rolls=match.rolls + 1)


def _played(match: LiveMatch, play: Play, note: str = "") -> LiveMatch:
    mover, dice = match.position.turn, match.position.dice
    assert dice
    match = replace(match, position=apply_play(match.position, play))
    if play.steps:
        match = replace(match, last=play, last_by=mover)
    news = f"{write_dice(dice)}: {words.played(mover, play)}{note}."
    return _with_entry(match, Entry(mover, EntryKind.PLAY, play_cell(dice, play)), news)


def _won(match: LiveMatch, result: Result) -> LiveMatch:
    position, winner = match.position, result.winner
    white, red = (position.points(side) + result.points * (side is winner) for side in Side)
    match = replace(
        match, position=replace(position, score=(white, red), offer=None, resignation=0)
    )
    cell = (
        f"Wins {counted(result.points, 'point')}" + " and the match" * match.position.match_is_over
    )
    news = words.outcome(result)
    if result.points > position.away(winner) > 0:  # the final score will not show them all
        news = f"{winner} wins {WINS[result.kind]} and the match"
    match = _with_entry(match, Entry(winner, EntryKind.WIN, cell), f"**{news}.**")
    if match.set_up:
        match = replace(match, won_by=winner)
    if match.winner:
        return replace(match, position=replace(match.position, dice=None))
    crawford = match.position.at_match_point and not position.at_match_point
    return _new_game(match, crawford=crawford and not position.is_cubeless)


def _new_game(match: LiveMatch, *, crawford: bool = False) -> LiveMatch:
    """Start the next game. Each side rolls one die, White first, and a tie is rolled again."""
    rolls, white, red = match.rolls, 0, 0
    while white == red:
        rolls += 1
        white, red = roll(match.seed, rolls)
    position = Position(
        turn=Side.WHITE if white > red else Side.RED,
        dice=(white, red),
        score=match.position.score,
        length=match.position.length,
        crawford=crawford,
        cube_limit=match.position.cube_limit,
    )
    sheets = (*match.sheets, Sheet(position.score))
    match = replace(match, position=position, rolls=rolls, sheets=sheets, last=None)
    return _with_news(match, f"Game {len(sheets)}: White rolls {white}, Red rolls {red}.")


def _with_entry(match: LiveMatch, entry: Entry, news: str = "") -> LiveMatch:
    *earlier, (score, entries) = match.sheets
    match = replace(match, sheets=(*earlier, Sheet(score, (*entries, entry))), refused=0)
    return _with_news(match, news) if news else match


def _with_news(match: LiveMatch, news: str) -> LiveMatch:
    """Add a line of news. In a long run of forced plays, the first stays and the middle goes."""
    lines = (*match.news, news)
    return replace(match, news=lines if len(lines) <= _NEWS else (lines[0], "…", *lines[3:]))
