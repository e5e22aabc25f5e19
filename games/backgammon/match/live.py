"""A match in progress. Each step gives the match as it stands at the next real decision."""

from dataclasses import dataclass, replace

from games.backgammon import words
from games.backgammon.board import Side
from games.backgammon.match.dice import roll
from games.backgammon.match.writing import NOT_PLAYED, Sheet, play_cell
from games.backgammon.position import (
    Offer,
    Position,
    Result,
    double_taken,
    possible_losses,
    with_dice,
    write_dice,
)
from games.backgammon.rules import Play, apply_play, legal_plays
from games.counting import counted

_NEWS = 9


@dataclass(frozen=True)
class LiveMatch:
    seed: str
    position: Position
    rolls: int = 0
    sheets: tuple[Sheet, ...] = ()
    last: Play | None = None
    """The latest play that moved something. `last_by` made it."""
    last_by: Side = Side.WHITE
    news: tuple[str, ...] = ()

    @property
    def winner(self) -> Side | None:
        return next((side for side in Side if self.position.away(side) <= 0), None)

    @property
    def to_act(self) -> Side:
        position = self.position
        return position.turn.other if position.offer or position.resignation else position.turn


def start(seed: str, length: int) -> LiveMatch:
    return _new_game(LiveMatch(seed, Position(length=length)))


def roll_dice(match: LiveMatch) -> LiveMatch:
    return _carry_on(_rolled(match))


def make_play(match: LiveMatch, play: Play) -> LiveMatch:
    return _carry_on(_played(match, play))


def double(match: LiveMatch) -> LiveMatch:
    position = replace(match.position, offer=Offer.DOUBLE)
    return _noted(
        replace(match, position=position), position.turn, f"Doubles => {position.offered_cube}"
    )


def take(match: LiveMatch) -> LiveMatch:
    taker = match.to_act
    match = _noted(match, taker, "Takes", f"{taker} takes the {match.position.offered_cube}-cube.")
    return _carry_on(replace(match, position=double_taken(match.position)))


def drop(match: LiveMatch) -> LiveMatch:
    position = match.position
    match = _noted(match, match.to_act, "Drops", f"{match.to_act} passes.")
    return _won(match, Result(position.turn, 1, position.cube))


def possible_resignations(position: Position) -> list[int]:
    return possible_losses(position.board, position.turn)


def resign(match: LiveMatch, kind: int) -> LiveMatch:
    return replace(match, position=replace(match.position, resignation=kind))


def accept_resignation(match: LiveMatch) -> LiveMatch:
    position, kind = match.position, match.position.resignation
    match = _told(match, f"{position.turn} resigns.")
    if position.dice and not match.sheets[-1].cells:  # gnubg skips a game that has no roll
        match = _noted(match, position.turn, f"{write_dice(position.dice)}: {NOT_PLAYED}")
    return _won(match, Result(position.turn.other, kind, kind * position.cube))


def refuse_resignation(match: LiveMatch) -> LiveMatch:
    return resign(_told(match, f"{match.to_act} refuses the resignation."), 0)


def _carry_on(match: LiveMatch) -> LiveMatch:
    """Roll where there is no cube to turn, and play where there is no choice."""
    while True:
        position = match.position
        if position.result:
            return _won(match, position.result)
        if not position.dice:
            if not position.why_no_double():
                return match
            match = _rolled(match)
        elif len(plays := legal_plays(position)) == 1:
            match = _played(match, plays[0], forced=True)
        else:
            return match


def _rolled(match: LiveMatch) -> LiveMatch:
    dice = roll(match.seed, match.rolls + 1)
    return replace(match, position=with_dice(match.position, dice), rolls=match.rolls + 1)


def _played(match: LiveMatch, play: Play, *, forced: bool = False) -> LiveMatch:
    mover, dice = match.position.turn, match.position.dice
    assert dice
    match = replace(match, position=apply_play(match.position, play))
    if play.steps:
        match = replace(match, last=play, last_by=mover)
    note = " (forced)" if forced and play.steps else ""
    news = f"{write_dice(dice)}: {words.played(mover, play)}{note}."
    return _noted(match, mover, play_cell(dice, play), news)


def _won(match: LiveMatch, result: Result) -> LiveMatch:
    position, winner = match.position, result.winner
    white, red = (position.points(side) + result.points * (side is winner) for side in Side)
    match = replace(
        match, position=replace(position, score=(white, red), offer=None, resignation=0)
    )
    cell = f"Wins {counted(result.points, 'point')}" + (" and the match" if match.winner else "")
    match = _noted(match, winner, cell, f"**{words.outcome(result)}.**")
    if match.winner:
        return replace(match, position=replace(match.position, dice=None))
    crawford = match.position.at_match_point and not position.at_match_point
    return _new_game(match, crawford=crawford)


def _new_game(match: LiveMatch, *, crawford: bool = False) -> LiveMatch:
    """The opening roll is a die each, White's first. A tie is rolled again."""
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
    )
    sheets = (*match.sheets, Sheet(position.score))
    match = replace(match, position=position, rolls=rolls, sheets=sheets, last=None)
    return _told(match, f"Game {len(sheets)}: White rolls {white}, Red rolls {red}.")


def _noted(match: LiveMatch, side: Side, cell: str, news: str = "") -> LiveMatch:
    *earlier, (score, cells) = match.sheets
    match = replace(match, sheets=(*earlier, Sheet(score, (*cells, (side, cell)))))
    return _told(match, news) if news else match


def _told(match: LiveMatch, news: str) -> LiveMatch:
    """After a long run of forced plays, the choice that began it stays, and the middle goes."""
    lines = (*match.news, news)
    return replace(match, news=lines if len(lines) <= _NEWS else (lines[0], "…", *lines[3:]))
