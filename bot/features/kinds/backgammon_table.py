"""A backgammon match at the table: its controls and its message."""

import secrets
from asyncio import to_thread
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from msgspec import Struct, structs

from bot.core.replies import MAX_CHOICES, Button, Choice, File, Menu, Reply, Row
from bot.core.styles import View
from bot.features.boards.backgammon import board_reply
from bot.features.boards.packing import pack_backgammon, pack_play, unpack_backgammon, unpack_play
from bot.features.kinds.backgammon_tutor import on_cube, on_play
from bot.features.kinds.table import (
    NOT_A_CHOICE,
    Advice,
    Controls,
    Press,
    Seating,
    Verb,
    move_buttons,
    move_rows,
)
from bot.storage.serializer import from_json, to_json
from bot.workers.engine import (
    ACCEPTS_OR_DOUBLES,
    CHOOSE_PLAY,
    Engine,
)
from games.backgammon import words
from games.backgammon.board import Side
from games.backgammon.choices import completions, next_steps
from games.backgammon.match import live
from games.backgammon.match.dice import new_seed, seed_hash
from games.backgammon.match.live import Automatic, LiveMatch, loses_match, possible_resignations
from games.backgammon.match.score_sheet import Sheet, write_match
from games.backgammon.match.written import BY_RESIGNATION, ON_TIME
from games.backgammon.notation import read_play, read_turns
from games.backgammon.position import WINS, Position
from games.backgammon.rules import Play, apply_play
from games.counts import counted
from games.errors import InputError
from games.levels import Level

RULES = (
    "Move your 15 checkers home (points 6 to 1), and bear them all off to win.",
    "- Each die moves one checker, and a pair moves four. Use both dice if you can, or else the "
    "higher.",
    "- Two checkers block a point. A single one can be hit. It must enter from the bar before "
    "others move.",
    "- A 4 bears off from point 4. If that and all higher points are empty, use your highest "
    "checker.",
    "- You may double before you roll. The other takes the cube, or passes and loses. The first "
    "game at match point (Crawford) has no cube.",
    "- A loss with no checker off (gammon) counts twice. With one on the bar or in the winner's "
    "home (backgammon), it counts three times.",
    "**Notation**: `24/18`, `bar/22` and `6/off`. `8/5*` hits, and `8/5(2)` moves two.",
)
_SEATS = list(Side)
SWITCHES = {
    "roll": (Automatic.ROLL, True),
    "no-roll": (Automatic.ROLL, False),
    "bear-off": (Automatic.BEAR_OFF, True),
    "no-bear-off": (Automatic.BEAR_OFF, False),
}
"""The setting that each button's value switches, and whether it turns it on."""
_OPTIONS = (
    Choice("Roll for me (no doubling)", "roll", "I now roll for you, so you cannot double."),
    Choice("Stop rolling for me", "no-roll", "I have stopped rolling for you."),
    Choice("Bear off for me", "bear-off", "I will bear off for you when there is no contact."),
    Choice("Stop bearing off for me", "no-bear-off", "I will not bear off for you."),
)
_WHOLE_MATCH = "match"


class _StoredMatch(Struct, kw_only=True):
    seed: str
    position: str
    rolls: int
    sheets: tuple[Sheet, ...]
    last_by: Side
    news: tuple[str, ...]
    automatic: frozenset[tuple[Side, Automatic]]
    lost_on_time: Side | None
    gave_up: Side | None = None
    offered_by: Side | None = None
    refused: int = 0
    set_up: str = ""
    won_by: Side | None = None
    begun: str


@dataclass(frozen=True)
class BackgammonTable:
    """A `Table`. White has seat 0, and `begun` is the play as far as it is chosen."""

    match: LiveMatch
    begun: Play = Play()  # noqa: RUF009 - it is frozen

    colours = _SEATS

    @classmethod
    def new(cls, points: int, cube: bool) -> "BackgammonTable":
        """Start a match to this many points, with a fresh seed for its dice."""
        return cls(live.start(new_seed(), points, cube=cube))

    @classmethod
    def set_up(cls, packed: str) -> tuple["BackgammonTable", int]:
        """Start from a position, and give the seat that must decide. Raises as `play_out` does."""
        position = unpack_backgammon(packed)[0]
        return cls(live.play_out(new_seed(), position)), _SEATS.index(position.to_act)

    @classmethod
    def load(cls, text: str) -> "BackgammonTable":
        """Read what `dump` wrote."""
        fields = structs.asdict(from_json(text, _StoredMatch))
        position, last = unpack_backgammon(fields.pop("position"))
        begun = unpack_play(fields.pop("begun"))
        fields["set_up"] = unpack_backgammon(fields["set_up"])[0] if fields["set_up"] else None
        return cls(LiveMatch(position=position, last=last, **fields), begun)

    def dump(self) -> str:
        """Write it as JSON. That holds the seed, so it is secret until the match is over."""
        fields = dict(vars(self.match))
        fields["position"] = pack_backgammon(fields["position"], fields.pop("last"))
        fields["set_up"] = pack_backgammon(fields["set_up"]) if fields["set_up"] else ""
        return to_json(_StoredMatch(begun=pack_play(self.begun), **fields))

    @property
    def to_act(self) -> int | None:
        """The roller's seat, or the one that must answer a double or a resignation."""
        return None if self.match.winner else _SEATS.index(self.match.to_act)

    @property
    def winner(self) -> int | None:
        """The seat that has won the match."""
        return _SEATS.index(self.match.winner) if self.match.winner else None

    @property
    def final_score(self) -> tuple[int, int]:
        """The match's score at its end."""
        return self.match.final_score

    @property
    def progress(self) -> str:
        """The move, and in a longer match the game."""
        sheets = self.match.sheets
        move = f"move {len(sheets[-1].entries) // 2 + 1}"
        return move if _is_one_game(self.match) else f"game {len(sheets)}, {move}"

    @property
    def turns(self) -> int:
        """The entries on all its score sheets."""
        return sum(len(sheet.entries) for sheet in self.match.sheets)

    @property
    def awaits_confirmation(self) -> bool:
        """Whether `begun` is a whole play."""
        begun = self.begun
        return bool(begun.steps) and whole_plays(self.match.position, begun) == (begun,)

    @property
    def acts_quickly(self) -> bool:
        """Whether nobody bears off automatically, which takes a search."""
        return all(what is not Automatic.BEAR_OFF for _, what in self.match.automatic)

    @property
    def proof(self) -> str:
        """The seed's hash, which commits the bot to every roll, and after the match the seed."""
        match = self.match
        promise = f"Hash of the dice seed: `{seed_hash(match.seed)}`"
        if not match.winner:
            return f"{promise}\n-# After the end, More shows the seed, so you can check every roll."
        return (
            f"{promise}\nThe dice seed: `{match.seed}`\n"
            "To check the dice, run this command in a terminal. It prints the hash and every "
            f"roll.\n`boardbot dice {match.seed} --rolls {match.rolls}`"
        )

    def has_moved(self, seat: int) -> bool:
        """Count a cube action as a move, but not a roll that was never played."""
        return self.match.has_moved(_SEATS[seat])

    def controls(self, press: Press) -> Controls:
        """Offer the answers to an offer, or Roll and Double, or the ways to play the roll."""
        position, begun = self.match.position, self.begun
        if position.resignation:
            answers = Button("Accept", press("yes"), "primary"), Button("Refuse", press("no"))
        elif position.offer:
            answers = Button("Take", press("yes"), "primary"), Button("Pass", press("no"), "danger")
        elif not position.dice:
            double = Button(f"Double to {2 * position.cube}", press("yes"))
            answers = Button("Roll", press("no"), "primary"), double
        else:
            is_whole = whole_plays(position, begun) == (begun,)
            buttons = move_buttons(press, is_begun=bool(begun.steps), is_whole=is_whole)
            return Controls(() if is_whole else _play_rows(press, position, begun), buttons)
        return Controls((answers,))

    def options(self, seat: int) -> Sequence[Choice]:
        """List the automatic rolls and bear-offs that a seat can turn on or off."""

        def is_useful(what: Automatic, turns_on: bool) -> bool:
            position = self.match.position
            if what is Automatic.ROLL and (position.length == 1 or position.is_cubeless):
                return False  # with no cube, the dice roll themselves anyway
            return turns_on != ((_SEATS[seat], what) in self.match.automatic)

        return [option for option in _OPTIONS if is_useful(*SWITCHES[option.value])]

    def act(self, verb: Verb, value: str) -> "BackgammonTable":
        """Apply a control. Before the roll, yes doubles and no rolls. Raises `InputError`."""
        match, position = self.match, self.match.position
        is_asked = bool(position.offer or position.resignation)
        if verb in ("yes", "no") and (is_asked or not position.dice):
            return self._answered(verb == "yes")
        if position.dice and not is_asked:
            if verb == "move" and (chosen := self._offered(value)):
                wholes = whole_plays(position, chosen)
                return replace(self, begun=wholes[0] if len(wholes) == 1 else chosen)
            if verb == "typed":
                return replace(self, begun=self._typed(value))
            if verb == "undo":
                return BackgammonTable(match)
            if verb == "confirm" and self.awaits_confirmation:
                return BackgammonTable(live.make_play(replace(match, news=()), self.begun))
        raise InputError(NOT_A_CHOICE)

    def _offered(self, packed: str) -> Play | None:
        """Find the whole play, or the play one step further, that a control holds."""
        position = self.match.position
        further = chain(*_one_step_further(position, self.begun).values())
        plays = chain(further, whole_plays(position, self.begun))
        return next((play for play in plays if pack_play(play) == packed), None)

    def apply_option(self, seat: int, value: str) -> "BackgammonTable":
        """Apply a key of `SWITCHES`. Raises `InputError` for any other value."""
        if value not in SWITCHES:
            raise InputError(NOT_A_CHOICE)
        what, is_on = SWITCHES[value]
        match = live.set_automatic(self.match, _SEATS[seat], what, is_on=is_on)
        has_gone_on = match.position != self.match.position
        return BackgammonTable(match, Play() if has_gone_on else self.begun)

    def bookmark(self) -> str:
        """Give the game's number, the entries on its sheet, the rolls so far and the position."""
        match = self.match
        counts = len(match.sheets), len(match.sheets[-1].entries), match.rolls
        return " ".join([*map(str, counts), pack_backgammon(match.position)])

    def back_to(self, bookmark: str) -> "BackgammonTable | None":
        """Go back within a game. To undo its end would move the dice of the next one."""
        *counts, packed = bookmark.split()
        game, entries, rolls = map(int, counts)
        if game != len(self.match.sheets):
            return None
        return BackgammonTable(
            live.rewound(self.match, unpack_backgammon(packed)[0], rolls, entries)
        )

    def time_out(self) -> "BackgammonTable":
        """Lose the whole match, whatever its score."""
        return BackgammonTable(live.time_out(self.match))

    async def advice(self, engine: Engine, user_id: int, verb: Verb) -> Advice | None:
        """Rate a play, a roll, a double or its answer. Raises as `Engine.run` does."""
        position = self.match.position
        if verb == "confirm" and self.awaits_confirmation:
            return await on_play(engine, user_id, position, self.begun)
        if verb in ("yes", "no") and not (position.dice or position.resignation):
            return await on_cube(engine, user_id, position, yes=verb == "yes")
        return None

    def resignations(self, seat: int) -> Sequence[Choice]:
        """List the offers to lose this game, whose values start with a key of `WINS`, then all."""
        match, cube = self.match, self.match.position.cube
        offers = [
            Choice(
                f"Resign {WINS[kind]}",
                f"{kind}-{cube}-{len(match.sheets)}",
                f"You lose {counted(kind * cube, 'point')}, if your opponent accepts.",
            )
            for kind in possible_resignations(match, _SEATS[seat])
        ]
        whole = "the game" if _is_one_game(match) else "the match"
        return [*offers, Choice(f"Resign {whole}", _WHOLE_MATCH, f"You lose {whole} at once.")]

    def resign(self, seat: int, value: str) -> "BackgammonTable":
        """Offer that loss, which is final if it ends the match. Raises `InputError` if not now."""
        match, side = self.match, _SEATS[seat]
        kind = next((kind for kind in WINS if value.startswith(str(kind))), 0)
        if kind in possible_resignations(match, side):
            kept = Play() if side is match.position.turn else self.begun  # the other's play
            return BackgammonTable(live.resign(match, kind, side), kept)
        if value == _WHOLE_MATCH or loses_match(match.position, side, kind):
            return BackgammonTable(live.resign_match(match, side))
        raise InputError(NOT_A_CHOICE)

    def _typed(self, text: str) -> Play:
        """Read a whole play, or else the rest of one that is begun."""
        position = self.match.position
        try:
            (_, play), *more = read_turns(position, text)
        except InputError:
            if not self.begun.steps or self.awaits_confirmation or ":" in text:
                raise
            try:
                return read_play(position, f"{self.begun} {text}")
            except InputError as error:
                raise InputError(f"{error} Press Undo to take back `{self.begun}`.") from None
        if more:
            raise InputError("Type only your own play, such as `24/18 13/11`.")
        return play

    async def bots_turn(self, engine: Engine, user_id: int, level: Level) -> "BackgammonTable":
        """Answer an offer, decide on the cube, or make a play."""
        position = self.match.position
        if position.resignation or not position.dice:
            call = ACCEPTS_OR_DOUBLES(position, level, self.match.resigner)
            yes = await engine.run(call, user_id)
            return await to_thread(self._answered, yes)
        play = await engine.run(CHOOSE_PLAY(position, level, secrets.randbits(32)), user_id)
        return BackgammonTable(await to_thread(live.make_play, self.match, play))

    def _answered(self, yes: bool) -> "BackgammonTable":
        position = self.match.position
        if position.resignation and not yes:
            return replace(self, match=live.refuse_resignation(self.match))
        if position.resignation:
            answer = live.accept_resignation
        elif position.offer:
            answer = live.take if yes else live.drop
        else:
            answer = live.double if yes else live.roll_dice
        return BackgammonTable(answer(self.match))

    def show(
        self, heading: str, call: str, view: View, rows: tuple[Row, ...], seating: Seating
    ) -> Reply:
        """Draw the board with any begun play made, and the news."""
        match, position = self.match, self.match.position
        last, mover, lines = match.last, match.last_by, [heading, *match.news]
        briefly = fully = result = ""
        if match.won_by:
            position = replace(position, score=position.capped_score)
            result = f"{match.won_by} wins the game"
        elif match.winner:
            score = match.final_score
            position = replace(position, score=score, dice=None, offer=None, resignation=0)
            final = "Final score: {}-{}".format(*score)
            result = (
                f"{match.winner} wins the match{' on time' * bool(match.lost_on_time)}. {final}"
            )
            call += f" {final}."
        else:
            if match.offered_by:  # a position knows only of a resignation by the player on roll
                call = (
                    f"**{match.offered_by} offers to resign {WINS[position.resignation]}.**\n{call}"
                )
                position = replace(position, resignation=0)
            told = position  # a winning play is not the end until it is confirmed
            if self.begun.steps:
                last, mover = self.begun, position.turn
                position = replace(position, board=apply_play(position, last).board)
                call = f"Chosen: `{last}`\n{call}"
            told = told if position.result else position
            briefly, fully = words.decision(told), words.describe(told)
        bottom = _SEATS[seating.bottom]
        return board_reply(
            position,
            "\n".join(filter(None, [*lines, fully, call])),
            view,
            # A picture shows the cube, the score and the pips, and a phone has no lines to spare.
            picture_caption="\n".join(filter(None, [*lines, briefly, call])),
            status=result,
            last=last,
            mover=mover,
            numbers=bottom,
            bottom=bottom,
            names=dict(zip(_SEATS, seating.names, strict=True)),
            rows=rows,
        )

    def record(self, names: Sequence[str]) -> File:
        """Write the match as a `.mat` file."""
        match = self.match
        sheets, position = live.written_sheets(match), match.position
        text = write_match(
            names, position.length, sheets, match.set_up, is_cubeless=position.is_cubeless
        )
        if loser := match.lost_on_time or match.gave_up:
            how = ON_TIME if match.lost_on_time else BY_RESIGNATION
            text = f"; Player {_SEATS.index(loser) + 1} lost {how}\n{text}"
        return File("match.mat", text.encode())


def _is_one_game(match: LiveMatch) -> bool:
    """Tell what is played for. Nobody calls a game to one point a match."""
    return match.position.length == 1 or match.set_up is not None


def whole_plays(position: Position, begun: Play) -> tuple[Play, ...]:
    """List the legal plays that continue `begun`. Before the roll there are none."""
    board, dice = position.rollers_board, position.dice
    return completions(board, dice, begun) if dice else ()


def _one_step_further(position: Position, begun: Play) -> dict[int, list[Play]]:
    """Extend `begun` by each step that is possible now, grouped by die."""
    assert position.dice
    by_die = next_steps(position.rollers_board, position.dice, begun)
    return {
        die: [Play((*begun.steps, step)) for step in steps]
        for die, steps in by_die.items()
        if steps
    }


def _play_rows(press: Press, position: Position, begun: Play) -> tuple[Row, ...]:
    """Offer the quickest controls that fit: whole plays, single steps, or menus."""

    def choices(plays: Iterable[Play]) -> tuple[Choice, ...]:
        return tuple(Choice(str(Play(p.steps[len(begun.steps) :])), pack_play(p)) for p in plays)

    plays = whole_plays(position, begun)
    wholes: tuple[Choice, ...] = ()
    if len(plays) <= MAX_CHOICES:
        wholes = choices(sorted(plays, key=lambda p: [way.points for way in p.paths], reverse=True))
    if rows := move_rows(press, wholes):
        return rows
    by_die = {die: choices(further) for die, further in _one_step_further(position, begun).items()}
    first, *other = by_die.values()
    # Either die may bear the same checker off, and two buttons cannot share an id.
    second = [step for steps in other for step in steps if step not in first]
    if rows := move_rows(press, first, second) or move_rows(press, [*first, *second]):
        return rows
    if wholes:
        return (Menu("Choose your play", press("move", "0"), wholes),)
    return tuple(
        Menu(f"Move a checker with the {die}", press("move", str(number)), steps)
        for number, (die, steps) in enumerate(by_die.items())
    )
