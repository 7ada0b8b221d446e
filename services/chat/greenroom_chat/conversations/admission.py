"""Past capacity, a message is refused at once, so that those already taken are still answered in time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from greenroom_contracts.errors import RateLimited

MOST_AT_WORK = 150  # a second or two of one process's work


class Admission:
    def __init__(self, waiting_for_model: Callable[[], int]) -> None:
        self._waiting_for_model = waiting_for_model
        self._in_hand = 0

    @contextmanager
    def of_a_message(self) -> Iterator[None]:
        """A turn that waits for the model costs this process nothing, and the model has its own limit."""
        if self._in_hand - self._waiting_for_model() >= MOST_AT_WORK:
            raise RateLimited("Too many messages are being answered. Send this one again.", retry_after=2)
        self._in_hand += 1
        try:
            yield
        finally:
            self._in_hand -= 1
