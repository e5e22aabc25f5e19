"""A card's message, before and after the answer."""

from bot.core.markdown import code_block
from bot.core.replies import Button, Reply, Row
from bot.core.styles import View
from bot.features.practice.card import Card
from bot.features.quiz.boards import board_of


def card_reply(card: Card, origin: str, view: View, rows: tuple[Row, ...] = ()) -> Reply:
    """The position, above a line on where it comes from. Nothing in it hints at the answer."""
    board = board_of(card.question, view)
    return board.draw(f"{board.asks}\n-# {origin}", rows)


def verdict_reply(card: Card, choice: int, outlook: str, view: View, *buttons: Button) -> Reply:
    """Right or wrong, the cost, and the best play on the board. `outlook` may be empty."""
    question, board = card.question, board_of(card.question, view)
    lines = [verdict(card, choice), code_block(question.equities), outlook, board.caption]
    text = "\n".join(filter(None, [*lines, f"-# {question.source}"]))
    return board.draw_answer(text, ((*buttons, *board.buttons),))


def verdict(card: Card, choice: int) -> str:
    """Such as `❌ **Wrong.**`, with what the choice costs and the best one."""
    question = card.question
    chosen = question.choices[choice]
    if chosen == question.answer:
        return f"✅ **Right.** `{chosen}` is best."
    says = f"`{chosen}` {card.costs[choice]}. Best: `{question.answer}`"
    return f"✅ **Close enough.** {says}" if choice in question.right else f"❌ **Wrong.** {says}"
