"""Wakes this process's workers when it has stored work for them."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

POLL_SECONDS = 1  # for work that another process left behind


class Bell:
    def __init__(self) -> None:
        self._next = asyncio.Event()

    def ring(self) -> None:
        self._next.set()
        self._next = asyncio.Event()

    async def answer(self, work: Callable[[], Awaitable[bool]]) -> None:
        """Repeat the work until cancelled, resting whenever it found nothing to do."""
        while True:
            rung = self._next
            if not await work():
                with suppress(TimeoutError):
                    async with asyncio.timeout(POLL_SECONDS):
                        await rung.wait()
