"""A practice card's messages and controls."""

from bot.core.controls import Control
from bot.core.replies import Button, Reply, Row
from bot.core.styles import View
from bot.features.kinds.questions import Card
from bot.features.kinds.registry import Kind, board_of
from bot.workers.engine import Engine
from games.errors import InputError


class NextCard(Control):
    """Start, Next or Resume."""

    NAME = "practice.next"
    kind: str | None = None


class AnswerCard(Control):
    """A choice. `answers` is how often the card had been answered, so that one press counts."""

    NAME = "practice.answer"
    key: str
    answers: int
    choice: int
    kind: str | None = None


async def mistakes_card(
    engine: Engine, user_id: int, kind: Kind, packed: str, files: Card | None = None
) -> Card:
    """Make a card on a `Scene`. The engine offers more choices, but never overrules `files`.

    Raises `InputError` if neither can rate it, and whatever `Engine.run` does.
    """
    try:
        card = await kind.mistake_card(engine, user_id, packed)
    except InputError:  # XG rates scores that our engine cannot
        if not files:
            raise
        return files
    return files if files and not card.agrees_with(files) else card


def card_reply(card: Card, origin: str, view: View, rows: tuple[Row, ...] = ()) -> Reply:
    """Show the position, and a line on where it comes from. Nothing hints at the answer."""
    board = board_of(card.question, view)
    return board.draw(f"{board.asks}\n-# {origin}", rows)


def verdict_reply(card: Card, choice: int, outlook: str, view: View, *buttons: Button) -> Reply:
    """Show right or wrong, the cost, and the best play on the board. `outlook` may be empty."""
    question, board = card.question, board_of(card.question, view)
    lines = [_verdict(card, choice), board.table({}), outlook, board.caption]
    text = "\n".join(filter(None, [*lines, *question.small_print]))
    return board.draw_answer(text, ((*buttons, *board.buttons),))


def _verdict(card: Card, choice: int) -> str:
    """Write the verdict, such as `❌ **Wrong.**`, with the choice's cost and the best one."""
    question = card.question
    chosen = question.choices[choice]
    if chosen == question.answer:
        return f"✅ **Right.** `{chosen}` is best."
    says = f"{card.about(choice)} `{question.answer}` is best."
    return f"✅ **Also good.** {says}" if choice in question.right else f"❌ **Wrong.** {says}"
