"""GNU Backgammon's SGF: a tree for each game. A saved position is a set-up and one decision."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from games.backgammon.board import BAR, OPENING, Board, Side
from games.backgammon.files.saved import HYPERGAMMON, SavedPosition
from games.backgammon.files.sgf_analysis import cube_analysis, ranking
from games.backgammon.files.sgf_nodes import Node, points, read_games, value, written_play
from games.backgammon.match.written import (
    COMMENT,
    LONGEST_NAME,
    SET_UP,
    UNREADABLE,
    Cell,
    SetUp,
    WrittenGame,
    WrittenMatch,
    named,
    read_date,
)
from games.backgammon.position import MAX_POINTS, Offer, Position, read_dice
from games.backgammon.reader import STARTS
from games.errors import InputError, quote
from games.typed import read_number

Seats = Mapping[str, Side]
"""The sides of the colours `W` and `B`."""

_SEATS = {"W": Side.WHITE, "B": Side.RED}  # W has the left column of a Jellyfish file
_SWAPPED = {"W": Side.RED, "B": Side.WHITE}
_CUBE_WORDS = {"double": "doubles", "take": "takes", "drop": "drops"}
_PLAY = re.compile(r"(?P<dice> [1-6]{2} ) (?P<letters> [a-z]* )  # 41lpab", re.VERBOSE)
_RESULT = re.compile(r"(?P<colour> [WB] ) \+ (?P<points> \d{0,9} )  # W+2R", re.VERBOSE)


def read_sgf(text: str) -> WrittenMatch | SavedPosition:
    """Read a match or a saved position.

    Raises `InputError` if the file is cut short, damaged or too large, or is not one match.
    """
    trees, has_variations = read_games(text)
    first = trees[0]
    opening, players = _opening(first[0]), _players(first[0])
    decisions = [node for nodes in trees for node in nodes if _mover(node)]
    is_set_up = any("AE" in node for node in first)
    is_one_decision = len(decisions) <= 1 or (len(decisions) == 2 and _is_hint(*decisions))
    if len(trees) == 1 and is_set_up and is_one_decision and "RE" not in first[0]:
        return _position(opening, first)
    if not decisions and not any("DI" in node for node in first):
        raise InputError("That SGF file holds no moves and no position.")
    games = []
    for number, nodes in enumerate(trees, 1):
        pair, length = _players(nodes[0]), _numbers(nodes[0]).get("length", opening.length)
        if length != opening.length or (any(pair) and set(pair) != set(players)):
            raise InputError(f"Game {number} starts a second match. Send one match at a time.")
        games.append(_game(nodes, _SWAPPED if pair == players[::-1] != players else _SEATS))
    has_crawford_rule = "RU" not in first[0] or "Crawford" in value(first[0], "RU")
    day = read_date(value(first[0], "DT"))
    return WrittenMatch(named(*players), opening, games, has_crawford_rule, has_variations, day)


def _players(root: Node) -> tuple[str, str]:
    white, black = (" ".join(value(root, name).split())[:LONGEST_NAME] for name in ("PW", "PB"))
    return white, black


def _numbers(root: Node) -> dict[str, int]:
    """Read the numbers in `MI[length:7][game:0][ws:0][bs:0]`."""
    found = (re.fullmatch(r"(\w+):([0-9]{1,9})", text.strip()) for text in root.get("MI", []))
    return {pair[1]: int(pair[2]) for pair in found if pair}


def _opening(root: Node) -> Position:
    rules, length = value(root, "RU"), _numbers(root).get("length", 0)
    if "Hypergammon" in rules:
        raise InputError(HYPERGAMMON)
    return Position(
        board=STARTS["Nackgammon"] if "Nackgammon" in rules else OPENING,
        length=length,
        jacoby=not length and "Jacoby" in rules,
        cube_limit=1 if "NoCube" in rules else Position().cube_limit,
    )


def _score(root: Node, seats: Seats) -> tuple[int, int] | None:
    numbers = _numbers(root)
    if not all(numbers.get(name, MAX_POINTS + 1) <= MAX_POINTS for name in ("ws", "bs")):
        return None
    score = numbers["ws"], numbers["bs"]
    return score if seats["W"] is Side.WHITE else score[::-1]


def _mover(node: Node) -> str:
    return next((colour for colour in "WB" if colour in node), "")


def _is_hint(before: Node, node: Node) -> bool:
    """Tell whether a node is gnubg's advice on a double: an answer in the doubler's own colour."""
    colour = _mover(before)
    return value(before, colour) == "double" and value(node, colour) in ("take", "drop")


def _set_up(node: Node, seats: Seats) -> SetUp:
    """Read what one node sets. The board, the cube and its owner each have their own node."""
    set_up = SetUp()
    if node.keys() & {"AE", "AW", "AB"}:  # `AE` always clears the whole board
        places = {seats[colour]: points(node.get(f"A{colour}", []), colour) for colour in seats}
        counts = ([places[side].count(point) for point in range(1, BAR + 1)] for side in Side)
        set_up["board"] = Board.with_rest_off(*counts)
    if turn := seats.get(value(node, "PL").upper()):
        set_up["turn"] = turn
    if "CV" in node:
        set_up["cube"] = read_number(value(node, "CV"), "The cube")
    if "CP" in node:
        set_up["cube_owner"] = seats.get(value(node, "CP").upper())
    return set_up


def _game(nodes: Sequence[Node], seats: Seats) -> WrittenGame:
    root, cells = nodes[0], []
    set_up, unplayed, last_word = SetUp(), "", ""
    for before, node in pairwise([Node(), *nodes]):
        if comment := value(node, "C"):
            cells.append(Cell(Side.WHITE, COMMENT, comment))
        try:
            set_up |= _set_up(node, seats)
            action = None if _is_hint(before, node) else _action(node, seats, last_word)
        except InputError as error:
            action = Cell(Side.WHITE, UNREADABLE, str(error))
        if action is None:
            unplayed = value(node, "DI") or unplayed
            continue
        if set_up:
            cells.append(Cell(action.side, SET_UP, set_up=set_up))
        # A score sheet has no cell for the take of a beaver: the next roll shows it.
        if (last_word, action.word) != ("beavers", "takes"):
            cells.append(action)
        set_up, unplayed, last_word = SetUp(), "", action.word
    if set_up:
        cells.append(Cell(Side.WHITE, SET_UP, set_up=set_up))
    if unplayed and "turn" in set_up:  # rolled, and then resigned
        cells.append(Cell(set_up["turn"], f"{unplayed[:2]}:", "?"))
    if result := _RESULT.match(value(root, "RE")):
        cells.append(Cell(seats[result["colour"]], "wins", result["points"]))
    crawford = "CrawfordGame" in value(root, "RU") if "RU" in root else None
    return WrittenGame(score=_score(root, seats), crawford=crawford, cells=cells)


def _action(node: Node, seats: Seats, last_word: str) -> Cell | None:
    if not (colour := _mover(node)):
        return None
    text = value(node, colour)
    if text == "double" and last_word in ("doubles", "beavers"):
        return Cell(seats[colour], "beavers")
    if text in _CUBE_WORDS:
        return Cell(seats[colour], _CUBE_WORDS[text])
    if play := _PLAY.fullmatch(text):
        return Cell(seats[colour], f"{play['dice']}:", written_play(play["letters"], colour))
    raise InputError(f"I cannot read {quote(text)} as a turn.")


def _position(opening: Position, nodes: Sequence[Node]) -> SavedPosition:
    """Read a saved position. The decision's node may say `double` although nobody has doubled."""
    set_up, dice = SetUp(), ""
    for node in nodes:
        set_up |= _set_up(node, _SEATS)
        dice = value(node, "DI") or dice
    decision = next(filter(_mover, reversed(nodes)), nodes[-1])
    colour, action = _mover(decision), _action(decision, _SEATS, "")
    is_answer = action is not None and action.word in ("takes", "drops")
    if action and is_answer:  # gnubg may give it either colour, so the set-up names the doubler
        set_up.setdefault("turn", action.side.other)
    elif action:
        set_up["turn"] = action.side
    if action:
        dice = action.word[:2] if action.word.endswith(":") else ""
    position = replace(
        opening,
        score=_score(nodes[0], _SEATS) or (0, 0),
        dice=read_dice(dice) if dice.strip("0") else None,
        offer=Offer.DOUBLE if is_answer else None,
        **set_up,
    )
    crawford = position.at_match_point and "CrawfordGame" in value(nodes[0], "RU")
    position = replace(position, crawford=crawford).for_roller()
    comment = "\n\n".join(filter(None, (value(node, "C") for node in nodes)))
    if position.dice:
        return SavedPosition(position, plays=ranking(position, decision, colour), comment=comment)
    cube, depth = cube_analysis(position, decision)
    return SavedPosition(position, cube=cube, cube_depth=depth, comment=comment)
