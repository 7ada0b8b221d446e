"""Customers go before tests on the processor, as they do at the model server.

A reply takes dozens of turns of the event loop. With a publish at full speed, each would be a long one.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from greenroom_chassis.settings import Settings

# Seconds to give way for: about four times what each step takes.
BEFORE_A_BRIEFING, BEFORE_AN_ANSWER = 0.004, 0.015


class RightOfWay:
    """One for a process: `service.shared(RightOfWay)`."""

    def __init__(self, settings: Settings) -> None:
        self.replies = 0
        self._single_file = asyncio.Lock()

    @contextmanager
    def for_a_reply(self) -> Iterator[None]:
        self.replies += 1
        try:
            yield
        finally:
            self.replies -= 1

    async def give(self, seconds: float) -> None:
        """Call it before a step of a test. Tests slow down, but go on."""
        async with self._single_file:
            await asyncio.sleep(seconds if self.replies else 0)
