"""Reveals the quizzes whose time is up."""

from bot.chat.posting import Post
from bot.chat.services import Services
from bot.features.quiz import store
from bot.features.quiz.replies import revealed_reply
from bot.features.quiz.showing import drawn


async def post_due_answers(services: Services, post: Post) -> None:
    """An answer stays due until it has been shown. Its quiz's key is the post's nonce."""
    due_by = services.now()
    async with services.one_at_a_time("quiz answers"):  # a daily position waits for these
        while not services.under_way.is_stopping and (
            quiz := await store.claim_due(services.database, due_by, services.now())
        ):
            reply = await drawn(services, revealed_reply, quiz)
            since = quiz.closes_at if quiz.day else None  # a daily answer is looked for first
            if await post(quiz.channel_id, quiz.message_id or 0, reply, quiz.id, since):
                await store.note_announced(services.database, quiz.id)
