"""A backgammon match at the table: its controls and its message."""

import secrets
from asyncio import to_thread
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bot.core.replies import MAX_CHOICES, Button, Choice, File, Menu, Reply, Row
from bot.core.styles import View
from bot.features.backgammon.packing import pack_play
from bot.features.backgammon.replies import board_reply
from bot.features.kinds.backgammon.stored import dump_match, load_match
from bot.features.kinds.table import NOT_A_CHOICE, Press, Seating, Verb, move_buttons
from bot.workers.engine import CHOOSE_PLAY, SAYS_YES, Engine
from games.backgammon import words
from games.backgammon.board import Side
from games.backgammon.choices import completions, next_steps
from games.backgammon.match import live
from games.backgammon.match.dice import new_seed, seed_hash
from games.backgammon.match.live import LiveMatch
from games.backgammon.match.writing import write_match
from games.backgammon.notation import read_play, read_turns
from games.backgammon.position import WINS
from games.backgammon.rules import Play, apply_play
from games.errors import InputError
from games.levels import Level

_SEATS = list(Side)


@dataclass(frozen=True)
class BackgammonTable:
    """A `Table`. White has seat 0, and `begun` is the play as far as it is chosen."""

    match: LiveMatch
    begun: Play = Play()  # noqa: RUF009 - it is frozen

    colours = _SEATS

    @classmethod
    def new(cls, points: int) -> "BackgammonTable":
        """A match to this many points, with a fresh seed for its dice."""
        return cls(live.start(new_seed(), points))

    @classmethod
    def load(cls, stored: str) -> "BackgammonTable":
        """From what `dump` gave."""
        return cls(*load_match(stored))

    def dump(self) -> str:
        """The JSON holds the seed, so it is secret until the match is over."""
        return dump_match(self.match, self.begun)

    @property
    def to_act(self) -> int | None:
        """The roller's seat, or the other while a double or a resignation is on offer."""
        return None if self.match.winner else _SEATS.index(self.match.to_act)

    @property
    def winner(self) -> int | None:
        """The seat that has won the match."""
        return _SEATS.index(self.match.winner) if self.match.winner else None

    @property
    def progress(self) -> str:
        """The score of a longer match, and the move."""
        (white, red), entries = self.match.sheets[-1]
        move = f"move {len(entries) // 2 + 1}"
        return f"{white}-{red}, {move}" if self.match.position.length > 1 else move

    def has_moved(self, seat: int) -> bool:
        """A cube action counts, and a roll that was never played does not."""
        return self.match.has_moved(_SEATS[seat])

    @cached_property
    def _completions(self) -> tuple[Play, ...]:
        position = self.match.position.for_roller()
        return completions(position.board, position.dice, self.begun) if position.dice else ()

    @cached_property
    def _menus(self) -> dict[str, list[Play]]:
        """By prompt, the plays so far that a choice leads to."""
        position = self.match.position.for_roller()
        if not position.dice or self._completions == (self.begun,):
            return {}
        if len(self._completions) <= MAX_CHOICES:
            ordered = sorted(
                self._completions, key=lambda p: [path.points for path in p.paths], reverse=True
            )
            return {"Finish your play" if self.begun.steps else "Choose your play": ordered}
        return {
            f"Move a checker {die}": [Play((*self.begun.steps, step)) for step in steps]
            for die, steps in next_steps(position.board, position.dice, self.begun).items()
            if steps
        }

    def controls(self, press: Press) -> tuple[Row, ...]:
        """An answer to an offer, or Roll and Double, or the menus of the roll's plays."""
        position = self.match.position
        if position.resignation:
            return ((Button("Accept", press("yes"), "primary"), Button("Play on", press("no"))),)
        if position.offer:
            return (
                (Button("Take", press("yes"), "primary"), Button("Pass", press("no"), "danger")),
            )
        kinds = live.possible_resignations(position)
        resign = Menu(
            "Resign…", press("resign"), tuple(Choice(f"Resign {WINS[k]}", str(k)) for k in kinds)
        )
        if not position.dice:
            double = Button(f"Double to {2 * position.cube}", press("yes"))
            return ((Button("Roll", press("no"), "primary"), double), resign)
        done = len(self.begun.steps)
        menus = (
            Menu(
                prompt,
                press("move", str(n)),
                tuple(Choice(str(Play(p.steps[done:])), pack_play(p)) for p in plays),
            )
            for n, (prompt, plays) in enumerate(self._menus.items())
        )
        buttons = move_buttons(press, is_begun=done > 0, is_whole=not self._menus)
        return (*menus, buttons, resign)

    def act(self, verb: Verb, value: str) -> "BackgammonTable":
        """Before the roll, yes doubles and no rolls. Raises `InputError` if it is not on offer."""
        match, position = self.match, self.match.position
        is_asked = bool(position.offer or position.resignation)
        if verb in ("yes", "no") and (is_asked or not position.dice):
            return self._answered(verb == "yes")
        if position.dice and not is_asked:
            offered = {pack_play(play): play for plays in self._menus.values() for play in plays}
            if verb == "move" and value in offered:
                chosen = replace(self, begun=offered[value])
                is_settled = len(chosen._completions) == 1
                return replace(self, begun=chosen._completions[0]) if is_settled else chosen
            if verb == "typed":
                return replace(self, begun=self._typed(value))
            if verb == "undo":
                return BackgammonTable(match)
            if verb == "confirm" and not self._menus:
                return BackgammonTable(live.make_play(replace(match, news=()), self.begun))
        raise InputError(NOT_A_CHOICE)

    def resignation(self, verb: Verb, value: str) -> str | None:
        """`value` is a kind of `WINS`."""
        kinds = {str(kind): kind for kind in live.possible_resignations(self.match.position)}
        return f"Resign {WINS[kinds[value]]}" if verb == "resign" and value in kinds else None

    def resign(self, value: str) -> "BackgammonTable":
        """Offer to lose that kind of game. Raises `InputError` if that is not possible now."""
        position = self.match.position
        if position.offer or position.resignation or not self.resignation("resign", value):
            raise InputError(NOT_A_CHOICE)
        return BackgammonTable(live.resign(self.match, int(value)))

    def _typed(self, text: str) -> Play:
        """The whole play, or else the rest of one that is begun."""
        position = self.match.position
        try:
            (_, play), *more = read_turns(position, text)
        except InputError:
            if not (self.begun.steps and self._menus) or ":" in text:
                raise
            try:
                return read_play(position, f"{self.begun} {text}")
            except InputError as error:
                raise InputError(f"{error} Undo takes back `{self.begun}`.") from None
        if more:
            raise InputError("Type only your own play, such as `24/18 13/11`.")
        return play

    async def bots_turn(self, engine: Engine, user_id: int, level: Level) -> "BackgammonTable":
        """Answer an offer, decide on the cube, or make a play."""
        position = self.match.position
        if position.resignation or not position.dice:
            yes = await engine.run(SAYS_YES(position, level), user_id)
            return await to_thread(self._answered, yes)
        play = await engine.run(CHOOSE_PLAY(position, level, secrets.randbits(32)), user_id)
        return BackgammonTable(await to_thread(live.make_play, self.match, play))

    def _answered(self, yes: bool) -> "BackgammonTable":
        position = self.match.position
        if position.resignation:
            answer = live.accept_resignation if yes else live.refuse_resignation
        elif position.offer:
            answer = live.take if yes else live.drop
        else:
            answer = live.double if yes else live.roll_dice
        return BackgammonTable(answer(self.match))

    def show(
        self, heading: str, call: str, view: View, rows: tuple[Row, ...], seating: Seating
    ) -> Reply:
        """The board with any begun play made, the news, and what lets players check the dice."""
        match, position = self.match, self.match.position
        last, mover, lines = match.last, match.last_by, [heading, *match.news]
        if match.winner:
            position = replace(position, score=position.capped_score)
            lines += [
                f"{call} Final score: {position.score[0]}-{position.score[1]}.",
                f"-# Check the dice: `boardbot dice {match.seed} --rolls {match.rolls}`",
            ]
        else:
            if self.begun.steps:
                last, mover = self.begun, position.turn
                position = replace(position, board=apply_play(position, last).board)
                call += f" Chosen: `{last}`"
            # A winning play is not the end until it is confirmed.
            lines += [words.describe(match.position if position.result else position), call]
        lines.append(f"-# Hash of the dice seed: `{seed_hash(match.seed)}`")
        numbers = match.to_act if seating.bottom is None else _SEATS[seating.bottom]
        names = dict(zip(_SEATS, seating.names, strict=True))
        text = "\n".join(lines)
        return board_reply(
            position, text, view, last=last, mover=mover, numbers=numbers, names=names, rows=rows
        )

    def record(self, names: Sequence[str]) -> File:
        """The match as a `.mat` file."""
        text = write_match(names, self.match.position.length, self.match.sheets)
        return File("match.mat", text.encode())
