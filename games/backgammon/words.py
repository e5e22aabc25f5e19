"""A position in a club player's words."""

from games.backgammon.board import CHECKERS, OFF, Side
from games.backgammon.position import WINS, Assumed, Offer, Position, Result, write_dice
from games.backgammon.rules import Play
from games.counts import counted

_ASSUMPTIONS = {
    Assumed.DIRECTION: "X bears off at the bottom",
    Assumed.TURN: "the bottom side was on roll",
    Assumed.CUBE: "the cube is centred",
    Assumed.MONEY: "this is a money game",
    Assumed.NO_JACOBY: "the Jacoby rule is off",
    Assumed.CRAWFORD: "this is the Crawford game",
    Assumed.O_BELOW: "O bears off at the bottom",
}


def describe(position: Position, *, with_pips: bool = True) -> str:
    """Describe the decision, the cube, the score and the pips."""
    parts = [decision(position), cube(position), score(position), pips(position) * with_pips]
    return " · ".join(filter(None, parts))


def describe_with_warnings(position: Position, *, with_pips: bool = True) -> str:
    """Describe a position that somebody has typed or pasted, with a line for each warning."""
    return "\n⚠ ".join([describe(position, with_pips=with_pips), *warnings_for(position)])


def decision(position: Position) -> str:
    """Say what is to be done next, such as `White to play 63`, or how the game ended."""
    side, other = position.turn, position.turn.other
    if position.result:
        return outcome(position.result)
    if position.resignation:
        return f"{side} offers to resign {WINS[position.resignation]}"
    doubles = f"{side} {'redoubles' if position.cube_owner else 'doubles'}"
    match position.offer:
        case Offer.DOUBLE:
            return f"{doubles} to {position.offered_cube}, {other} to take or pass"
        case Offer.BEAVER:
            return f"{doubles}, {other} beavers to {position.offered_cube}"
        case Offer.RACCOON:
            return f"{doubles}, {other} beavers, {side} raccoons to {position.offered_cube}"
    return f"{side} to play {write_dice(position.dice)}" if position.dice else f"{side} on roll"


def played(side: Side, play: Play) -> str:
    """Describe a play, such as ``White played `8/5 6/5` `` or `White could not move`."""
    return f"{side} played `{play}`" if play.steps else f"{side} could not move"


def outcome(result: Result) -> str:
    """Describe a result, such as `Red wins a gammon, 4 points`."""
    return f"{result.winner} wins {WINS[result.kind]}, {counted(result.points, 'point')}"


def cube(position: Position) -> str:
    """Describe the cube's value and owner, except during a double and in the Crawford game."""
    if position.offer or (position.crawford and position.cube == 1):
        return ""
    if position.is_cubeless:
        return "No cube"
    if position.cube_owner:
        return f"{position.cube_owner} owns the {position.cube}-cube"
    return "Cube centred" + (f" at {position.cube}" if position.cube > 1 else "")


def score(position: Position) -> str:
    """Return the score with the length and Crawford, or a money game with its rules."""
    points = ", ".join(f"{side} {position.points(side)}" for side in Side)
    if position.length:
        stage = "post-Crawford" if position.at_match_point and not position.is_cubeless else ""
        stage = "Crawford game" if position.crawford else stage
        return f"{points} in a match to {position.length}" + (f", {stage}" if stage else "")
    return ", ".join(["Money game", *money_rules(position)]) + (
        f" ({points})" if any(position.score) else ""
    )


def money_rules(position: Position) -> list[str]:
    """Return the names of the optional rules that are on."""
    return [name for name, on in (("Jacoby", position.jacoby), ("beavers", position.beavers)) if on]


def pips(position: Position) -> str:
    """Write the pip counts, such as `Pips: White 167, Red 167`."""
    return "Pips: " + ", ".join(f"{side} {position.board.pips(side)}" for side in Side)


def warnings_for(position: Position) -> list[str]:
    """List the warnings for a reader: what was assumed, and what no real game can reach."""
    remarks = [f"I read {'; '.join(position.readings)}."] if position.readings else []
    if position.is_first_of_several:
        remarks.append("I found more than one position, and took the first.")
    if position.assumed:
        *others, last = (f"that {_ASSUMPTIONS[each]}" for each in position.assumed)
        assumed = f"{', '.join(others)} and {last}" if others else last
        remarks.append(f"The diagram does not give every detail. I assumed {assumed}.")
    counts = {side: sum(position.board.checkers(side)) for side in Side}
    if any(counts.values()) and not position.board.is_complete:
        short = (f"{side} has only {n} of 15" for side, n in counts.items() if n < CHECKERS)
        remarks.append(f"Checkers are missing: {' and '.join(short)}.")
    if position.may_be_miscounted:
        for side in filter(position.board.is_off_too_soon, Side):
            off = counted(position.board.checkers(side)[OFF], "checker")
            remarks.append(f"{side} has {off} borne off before all are home. Check the count.")
    if 1 < position.cube_limit < min(max(map(position.away, Side)), Position().cube_limit):
        limit = position.cube_limit
        remarks.append(f"A match has no cube limit, so I ignore the ID's limit of {limit}.")
    if position.match_is_over:
        remarks.append("At that score the match is already over.")
    elif position.offer and (reason := position.why_no_double()):
        remarks.append(f"The ID may be wrong. {position.turn} cannot double: {reason}.")
    return remarks
