"""The text that GNU Backgammon, XG and FIBS print round a board.

The first two are translated, so their figures are read by where they stand.
"""

import re
from collections import Counter

from games.backgammon.board import Side
from games.backgammon.diagrams.frame import MIDDLE, Frame
from games.backgammon.diagrams.rows import Stack
from games.backgammon.diagrams.stated import Names, Stated, doubled_to
from games.backgammon.position import Offer

_TRAY = re.compile(r"\b (?: X{1,3} | O{1,3} ) \b (?! : )  # XXX, but not `X: Ann`", re.VERBOSE)
_PIPS = re.compile(
    r"""                                    # Pip counts: O 177, X 151   or   X: 111  O: 52 X-O:
    \b O \ (?P<o> \d{1,3} ) , \ X \ (?P<x> \d{1,3} ) \b
    | \b X: \ * (?P<xg_x> \d{1,3} ) \ + O: \ * (?P<xg_o> \d{1,3} ) \ + X-O:
    """,
    re.VERBOSE,
)

_GNUBG_POINTS = re.compile(r"\b (\d{1,5}) \ [^\W\d]  # 4 points", re.VERBOSE)
_GNUBG_CUBE = re.compile(r"[^\W\d] \ ?: \ (\d{1,5}) \b  # Cube: 2", re.VERBOSE)
_GNUBG_OWNER = re.compile(
    r"""                                    # +     X: Ann (Cube: 2)
    \+ \ + [XO]: [^\n]{0,40} \( [^\n():]{1,20} : \ (\d{1,5}) \)
    """,
    re.VERBOSE,
)

_XG_SCORE = re.compile(
    r"""                                    # Score is X:3 O:6 7 pt.(s) match.
    \b X:(?P<X> \d{1,5} ) \ O:(?P<O> \d{1,5} )
    (?: [^\n\d+]{1,20} (?P<length> \d{1,5} ) \ )?
    (?P<rules> [^\n+]{0,60} )               # . Unlimited Game, Jacoby Beaver
    """,
    re.VERBOSE,
)
_XG_FOOTER = re.compile(
    r"""                                    # X-O: 3-6/7 Crawford
    X-O: \ (?P<X> \d{1,5} ) - (?P<O> \d{1,5} ) (?: / (?P<length> \d{1,5} ) )?
    (?P<crawford> \ + Crawford )?
    """,
    re.VERBOSE,
)
_XG_CUBE = re.compile(
    r"""
    (?: X-O: \ [\d/-]+ (?: \ + [\w-]*Crawford )? \W+ \w{1,20} | \b Cube )
    \ ?: \ (?P<cube> \d{1,5} )
    (?: ,\ (?P<owner> [XO] ) \ [^\d\n]{1,40}? )?         # Cube: 2, O own cube
    (?: [\s>]+ (?P<turn> [XO] ) :? \ [^\d\n:]{1,20}         # X to play 21
        (?: (?P<high> [1-6] ) (?P<low> [1-6] ) (?! [\w.,%] ) )?
      | (?= \ * (?: \n | \Z ) ) | (?(owner) (?!) )
    )
    """,
    re.VERBOSE,
)
_XG_CUBE_BOX = re.compile(r"\| \ * (\d{1,5}) \ * \|  # | 2 |", re.VERBOSE)

_FIBS_PLAYER = re.compile(
    r"""                                    # + O: Ann - score: 2
    \+ \ + [XOxo]: \ ? (?P<name> \S{1,40} ) (?: \ -\ score: \ (?P<points> \d{1,5} ) )?
    """,
    re.VERBOSE,
)
_FIBS_LENGTH = re.compile(r"(\d{1,5})-point match|unlimited match")
_FIBS_FOOTER = re.compile(
    r"""
    BAR: \ O[-:](?P<bar_O> \d\d? ) \ X[-:](?P<bar_X> \d\d? ) \ +    # BAR: O-0 X-1
    OFF: \ O[-:](?P<off_O> \d\d? ) \ X[-:](?P<off_X> \d\d? )        # OFF: O-3 X-0
    (?: \ + Cube: \ (?P<cube> \d{1,5} ) )?                          # Cube: 2 (owned by Ann)
    (?: \ \(owned\ by\ (?P<owner> [^\s)]{1,40} ) \) )?
    (?: \ + turn: \ (?P<on_turn> \S{1,40} )                         # turn: Ann
      | \ + (?P<actor> \S{1,40} ) \ (?:                             # Ann rolled 6 3.
            rolled \ (?P<high> [1-6] ) (?: \ and )? \ (?P<low> [1-6] ) | double[sd]
        )
    )?
    """,
    re.VERBOSE,
)


def printed_pips(frame: Frame) -> dict[str, int]:
    """Read the pip counts of `X` and `O`. The result is empty if they are not printed."""
    if not (pips := _PIPS.search(frame.after)):
        return {}
    return {"X": int(pips["x"] or pips["xg_x"]), "O": int(pips["o"] or pips["xg_o"])}


def printed_bar(frame: Frame) -> Stack | None:
    """Read the count of the bar that FIBS prints under the board."""
    footer = _FIBS_FOOTER.search(frame.after)
    return Counter({mark: int(footer[f"bar_{mark}"]) for mark in "XO"}) if footer else None


def printed_off(frame: Frame) -> Stack:
    """Read the checkers borne off, from gnubg's trays or FIBS's count. XG shows neither."""
    if footer := _FIBS_FOOTER.search(frame.after):
        return Counter({mark: int(footer[f"off_{mark}"]) for mark in "XO"})
    # With the home boards on the left, a tray comes before its row.
    first_tray = frame.head[-4:] if frame.head.endswith(("X ", "O ")) else ""
    return Counter("".join(_TRAY.findall(" ".join([first_tray, *frame.margins]))))


def gnubg_details(frame: Frame) -> Stated:
    """Read gnubg's turn, dice, cube and score. The numbers or an arrow show who is on roll."""
    margins = [_TRAY.sub("", margin) for margin in frame.margins]
    top, bottom = (_GNUBG_POINTS.search(margins[row]) for row in (0, -1))
    if not (top and bottom):
        return Stated(turn=Side.RED) if "^" in margins[MIDDLE - 1] + margins[MIDDLE] else Stated()
    turn = Side.WHITE if frame.is_numbered_for_bottom else Side.RED
    stated = Stated(turn=turn, score=(int(bottom[1]), int(top[1])))
    status = {Side.RED: margins[1], Side.WHITE: margins[-2]}
    if offered := re.search(r"\d{1,5}", status[turn.other]):  # the length is then left out
        return stated | doubled_to(int(offered[0]), turn)
    if roll := re.search(r"\b([1-6])([1-6])\b", status[turn]):
        stated["dice"] = (int(roll[1]), int(roll[2]))
    cubes = {
        Side.RED: _GNUBG_OWNER.search(frame.head),
        Side.WHITE: _GNUBG_OWNER.search(frame.after),
        None: _GNUBG_CUBE.search(margins[MIDDLE]),  # last, since a name could pass for the others
    }
    for owner, cube in cubes.items():
        if cube:
            stated |= Stated(cube=int(cube[1]), cube_owner=owner)
    length = re.search(r"\d{1,5}", _GNUBG_CUBE.sub("", margins[MIDDLE]))
    crawford = "(" in margins[MIDDLE] and not cubes[None]  # its name stands in the cube's place
    return stated | Stated(length=int(length[0]) if length else 0, crawford=crawford)


def xg_details(frame: Frame, names: Names) -> Stated:
    """Read XG's score line above the board, the cube beside it, and the three lines below."""
    stated = Stated()
    above, below = _XG_SCORE.search(frame.before), _XG_FOOTER.search(frame.after)
    if score := below or above:
        points = {side: int(score[mark]) for mark, side in names.items()}
        stated["score"] = (points[Side.WHITE], points[Side.RED])
        stated["length"] = int(score["length"] or 0)
    if above and not stated["length"]:
        stated |= Stated(jacoby="Jacoby" in above["rules"], beavers="Beaver" in above["rules"])
    if below:
        stated["crawford"] = bool(below["crawford"])
    for row, owner in ((1, Side.RED), (MIDDLE, None), (-2, Side.WHITE)):
        if box := _XG_CUBE_BOX.search(frame.margins[row]):
            stated |= Stated(cube=int(box[1]), cube_owner=owner)
    if lines := _XG_CUBE.search(frame.after):
        stated["cube"] = int(lines["cube"])
        if lines["owner"]:
            stated["cube_owner"] = names[lines["owner"]]
        if lines["turn"]:
            stated["turn"] = names[lines["turn"]]
        if lines["high"]:
            stated["dice"] = (int(lines["high"]), int(lines["low"]))
    return stated


def fibs_details(frame: Frame) -> Stated:
    """Read FIBS's score and footer, which calls the players by name and the reader `You`."""
    stated, sides = Stated(), {"You": Side.WHITE, "you": Side.WHITE}
    top, bottom = _FIBS_PLAYER.search(frame.head), _FIBS_PLAYER.search(frame.after)
    if top and bottom:
        sides |= {bottom["name"]: Side.WHITE, top["name"]: Side.RED}
        if top["points"] and bottom["points"]:
            stated["score"] = (int(bottom["points"]), int(top["points"]))
    if length := _FIBS_LENGTH.search(frame.margins[MIDDLE]):
        stated["length"] = int(length[1] or 0)
    if not (footer := _FIBS_FOOTER.search(frame.after)):
        return stated
    if footer["cube"]:
        stated |= Stated(cube=int(footer["cube"]), cube_owner=sides.get(footer["owner"]))
    if turn := sides.get(footer["on_turn"] or footer["actor"]):
        stated["turn"] = turn
    if footer["high"]:
        stated["dice"] = (int(footer["high"]), int(footer["low"]))
    elif footer["actor"]:
        stated["offer"] = Offer.DOUBLE
    return stated
