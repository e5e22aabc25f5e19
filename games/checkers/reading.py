"""Plays through written moves, and works out which variant they belong to."""

import re
from dataclasses import dataclass, field

from games.checkers.fen import find_fen, read_fen, write_fen
from games.checkers.notation import read_move, write_move
from games.checkers.pdn import WrittenGame, read_pdn
from games.checkers.position import AMERICAN, INTERNATIONAL, VARIANTS, Position, Variant
from games.checkers.rules import Move, apply_move, legal_moves
from games.errors import InputError, quote
from games.typed import tidy


@dataclass
class Line:
    """A game as far as it is legal. There is one position more than there are moves."""

    positions: list[Position]
    moves: list[Move] = field(default_factory=list)
    fault: str = ""

    def written(self, index: int) -> str:
        return write_move(self.moves[index], legal_moves(self.positions[index]))


def read_line(
    position: str | None, moves: str | None, variant: Variant | None = None, size: int | None = None
) -> Line:
    """Read the options of `/checker`. Any fault is raised."""
    game = _typed_moves(tidy(moves or ""))
    text = tidy(position or "")
    if tag := re.search(r'(?i)\[ ?GameType ?"([^"]*)', text):
        game.tags["gametype"] = tag[1]
    if text and not re.search(r"(?i)(^|\]\s?)start$", text):
        game.tags["fen"] = find_fen(text) or text
    if re.search(r'(?i)\[ ?FEN ?"', text):  # a whole pasted game
        game.moves[:0] = next(read_pdn(text), WrittenGame()).moves
    stated = variant or _tagged_variant(game)
    if size is not None:
        sized = next((known for known in VARIANTS.values() if known.size == size), None)
        needed = stated or (INTERNATIONAL if _has_high_square(game) else sized)
        if sized is None or needed is not sized:
            board = (
                f"{needed.title} has size {needed.size}"
                if needed
                else "a position has size 8 or 10"
            )
            raise InputError(f"The size is {quote(size)}, but {board}. Leave `size` out.")
        stated = sized
    line = play_through(game, stated)
    if line.fault:
        raise InputError(line.fault)
    return line


def play_through(game: WrittenGame, variant: Variant | None = None) -> Line:
    """Raises only if there is no position to start from."""
    variant = variant or _tagged_variant(game)
    if variant or _has_high_square(game):
        return _line(game, variant or INTERNATIONAL)
    american = _line(game, AMERICAN)
    if len(american.moves) == len(game.moves):
        return american
    return max(american, _line(game, INTERNATIONAL), key=lambda line: len(line.moves))


def copyable(position: Position) -> str:
    """The FEN, with the variant wherever the squares alone would not give it."""
    fen = write_fen(position)
    if position.variant is AMERICAN or _has_high_square(WrittenGame({"fen": fen})):
        return fen
    return f'[GameType "{position.variant.game_type}"] [FEN "{fen}"]'


def _typed_moves(text: str) -> WrittenGame:
    games = list(read_pdn(re.sub(r"(?<!\S)(\d{1,3})\)", r"\1.", text)))
    if text and len(games) != 1:
        problem = "That is several games" if games else f"I cannot read {quote(text)} as moves"
        raise InputError(
            f"{problem}. Write them like `11-15 23-19 8-11`, or send a file to `/replay`."
        )
    return games[0] if games else WrittenGame()


def _line(game: WrittenGame, variant: Variant) -> Line:
    fen = game.tags.get("fen")
    line = Line([read_fen(fen, variant) if fen else variant.start], fault=game.fault)
    if fen and fen.startswith("?") and game.moves:  # the first move shows whose turn it is
        mover = line.positions[0].colour_on(int(re.split(r"\D", game.moves[0])[0]))
        line.positions[0] = line.positions[0]._replace(turn=mover or variant.first)
    for number, text in enumerate(game.moves, 1):
        position = line.positions[-1]
        try:
            move = read_move(position, text)
        except InputError as error:
            line.fault = f"Move {number} ({position.turn}): {error}"
            break
        line.moves.append(move)
        line.positions.append(apply_move(position, move))
    return line


def _tagged_variant(game: WrittenGame) -> Variant | None:
    number = game.tags.get("gametype", "").partition(",")[0].strip()
    for variant in VARIANTS.values():
        if number == str(variant.game_type):
            return variant
    if number:
        raise InputError(
            f"I know GameType 20 (International) and 21 (American), not {quote(number)}."
        )
    return None


def _has_high_square(game: WrittenGame) -> bool:
    """Only the position and the first move count: a later typing error must not change the game."""
    written = re.sub(r":[HF]\d+", "", game.tags.get("fen", "")) + " " + "".join(game.moves[:1])
    return any(int(digits) > AMERICAN.squares[-1] for digits in re.findall(r"\d{1,4}", written))
