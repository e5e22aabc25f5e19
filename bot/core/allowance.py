"""How much of one kind of work may be under way at once."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from bot.core.errors import RefusalError


class Allowance:
    """Counts work under way, against a limit for one person and perhaps one for everybody."""

    def __init__(self, noun: str, per_person: int, in_all: int | None = None) -> None:
        """`noun` is plural, and is what a refusal calls the work."""
        self._noun, self._per_person, self._in_all = noun, per_person, in_all
        self._held: Counter[int] = Counter()

    def check(self, user_id: int) -> None:
        """Raises `RefusalError` if there is no room for more of this person's work."""
        if self._held[user_id] >= self._per_person:
            raise RefusalError(
                f"I am still busy with your earlier {self._noun}. Try again after that."
            )
        if self._in_all is not None and self._held.total() >= self._in_all:
            raise RefusalError(f"I am busy with other {self._noun}. Please try again in a minute.")

    @contextmanager
    def hold(self, user_id: int) -> Iterator[None]:
        """Count one piece of work while the block runs. Raises `RefusalError` as `check` does."""
        self.check(user_id)
        self._held[user_id] += 1
        try:
            yield
        finally:
            self._held -= Counter([user_id])  # this also drops a count of zero
