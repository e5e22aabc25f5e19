"""Each game's rules and notation, as a screen of `/help`."""

from bot.core.topics import Topic
from bot.features.kinds.registry import KINDS
from games.checkers.draws import LIMITS
from games.checkers.variants import Variant

_BACKGAMMON = (
    "Bring your 15 checkers home to your points 6 to 1. A die then bears one off from its point, "
    "or a larger die your last. The first with all off wins.",
    "- Each die moves one checker, and doubles count four times. Use both dice if you can, or "
    "else the higher.",
    "- Two or more checkers block a point. A lone one can be hit, and must enter from the bar "
    "before any other moves.",
    "- Before you roll you may double the stake. The other takes and owns the cube, or passes and "
    "loses. The first game at match point (Crawford) has no cube.",
    "- A gammon (none borne off) counts twice. A backgammon (and one on the bar or in the "
    "winner's home) counts three times.",
    "**Notation**: `24/18 13/11`, `bar/22`, `6/off`. `8/5*` hits, and `8/5(2)` moves two.",
)


def _checkers(variant: Variant) -> tuple[str, ...]:
    """From the variant's own data, so that the page cannot differ from the game."""
    men = "forwards or backwards" if variant.men_capture_backwards else "forwards only"
    choice = "the most pieces that you can" if variant.must_take_most else "any you like"
    kings = "go any distance" if variant.flying_kings else "move one square"
    crowning = "A man that ends its move on the far row becomes a king."
    if variant.crowns_in_passing:
        crowning = "A man becomes a king on the far row, even during a capture."
    return (
        f"{variant.first} starts. You win when the other side cannot move.",
        f"- Men step diagonally forwards, and capture {men}.",
        f"- You must capture, and keep jumping if you can. Take {choice}.",
        f"- {crowning} Kings {kings}, also backwards.",
        "**Draw**: the same position 3 times, or these moves by each side:",
        *(f"- {limit.moves} {limit.words}" for limit in LIMITS[variant]),
        f"**Notation**: {_notation(variant)}",
    )


def _notation(variant: Variant) -> str:
    if variant.is_algebraic:
        return f"`a1` is at White's left. `c3-d4` moves, `d4{variant.capture_sign}f6` captures."
    move, capture = ("32-28", "28x19") if variant.size == 10 else ("11-15", "15x24")
    return (
        f"squares run from 1 on Black's side to {variant.squares[-1]}. `{move}` moves, "
        f"`{capture}` captures."
    )


TOPICS = tuple(
    Topic(
        f"rules-{kind.name}",
        f"Rules: {kind.title}",
        summary="",
        note="\n".join(_checkers(kind.variant) if kind.variant else _BACKGAMMON),
    )
    for kind in KINDS.values()
)
