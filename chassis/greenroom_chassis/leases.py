"""A short lease, renewed while the work lasts, so that the work of a dead process is soon taken over."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta

from pymongo.errors import PyMongoError

from greenroom_chassis.clock import now


@asynccontextmanager
async def renewing(extend: Callable[[datetime], Awaitable[object]], lease: timedelta) -> AsyncIterator[None]:
    async def renew() -> None:
        while True:
            await asyncio.sleep(lease.total_seconds() / 4)
            with suppress(PyMongoError):
                await extend(now() + lease)

    task = asyncio.create_task(renew())
    try:
        yield
    finally:
        task.cancel()
