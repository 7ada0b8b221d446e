"""Waiting, repeating and backing off, within one process."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from contextvars import Context

from greenroom_chassis.outages import is_outage

MAX_BACKOFF_SECONDS = 30

log = logging.getLogger(__name__)


class Wakeup:
    """Ends one worker's wait early. If it is set while the worker is busy, the next wait ends at once."""

    def __init__(self) -> None:
        self._event = asyncio.Event()

    def set(self) -> None:
        self._event.set()

    async def wait(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._event.wait()
        self._event.clear()


def backoff_seconds(attempts: int) -> float:
    return min(0.25 * 2.0 ** min(attempts, 16), MAX_BACKOFF_SECONDS)


@contextmanager
def logging_failure(what: str) -> Iterator[None]:
    """Logs an error instead of raising it, for work that will be tried again."""
    try:
        yield
    except Exception as error:
        level = logging.INFO if is_outage(error) else logging.ERROR
        log.log(level, "%s failed, and will be tried again", what, exc_info=error)


async def repeat(work: Callable[[], Awaitable[object]], seconds: float) -> None:
    """Now, and again after each pause, until cancelled."""
    while True:
        with logging_failure("Background work"):
            await work()
        await asyncio.sleep(seconds)


@asynccontextmanager
async def heartbeat(beat: Callable[[], Awaitable[object]], seconds: float) -> AsyncIterator[None]:
    """Calls it after each pause while the block runs, outside any transaction."""

    async def run() -> None:
        await asyncio.sleep(seconds)
        await repeat(beat, seconds)

    task = asyncio.create_task(run(), context=Context())
    try:
        yield
    finally:
        await stop(task)


async def stop(*tasks: asyncio.Task[None]) -> None:
    """Cancels them and waits. nats-py can swallow a cancellation while it flushes, so one may not do."""
    try:
        while running := [task for task in tasks if task.cancel()]:
            await asyncio.wait(running, timeout=0.5)
    except asyncio.CancelledError:
        await stop(*tasks)
        raise
