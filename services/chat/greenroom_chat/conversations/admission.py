"""Past capacity, a message is refused at once, so that those already taken are still answered in time."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from greenroom_chassis.right_of_way import RightOfWay
from greenroom_contracts.errors import RateLimited

MOST_AT_WORK = 150  # a second or two of one process's work
LOOP_TURNS_APART = 4


class Admission:
    def __init__(self, right_of_way: RightOfWay, waiting_for_model: Callable[[], int]) -> None:
        self._right_of_way = right_of_way
        self._waiting_for_model = waiting_for_model
        self._turnstile = asyncio.Lock()

    @asynccontextmanager
    async def of_a_message(self) -> AsyncIterator[None]:
        """A turn that waits for the model costs this process nothing, and the model has its own limit."""
        if self._right_of_way.replies - self._waiting_for_model() >= MOST_AT_WORK:
            raise RateLimited("Too many messages are being answered. Send this one again.", retry_after=2)
        with self._right_of_way.for_a_reply():
            # Messages that start one by one keep the loop's turns short, and so refusals quick.
            async with self._turnstile:
                for _ in range(LOOP_TURNS_APART):
                    await asyncio.sleep(0)
            yield
