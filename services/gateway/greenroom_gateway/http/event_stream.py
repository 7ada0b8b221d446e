"""Server-sent events, relayed from the bus."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager

from fastapi import Response
from starlette.types import Receive, Scope, Send

from greenroom_gateway.http.replies import HEADERS

KEEP_ALIVE_SECONDS = 15


class EventStream(Response):
    """Subscribes before it answers, so that a client which has the headers misses nothing after them."""

    media_type = "text/event-stream"

    def __init__(
        self,
        subscription: AbstractAsyncContextManager[AsyncIterator[bytes]],
        reauthenticate: Callable[[], Awaitable[object]],
        closing: asyncio.Event,
    ) -> None:
        self.init_headers(HEADERS | {"X-Accel-Buffering": "no"})
        self._subscription = subscription
        self._reauthenticate = reauthenticate
        self._closing = closing

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def write(chunk: bytes) -> None:
            await self._reauthenticate()  # revoking a key ends its streams
            await send({"type": "http.response.body", "body": chunk, "more_body": True})

        async def relay(events: AsyncIterator[bytes]) -> None:
            async for each in events:
                await write(b"data: %b\n\n" % each)

        async def keep_alive() -> None:
            while True:
                await write(b": open\n\n")
                await asyncio.sleep(KEEP_ALIVE_SECONDS)

        async def wait_for_disconnect() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass

        async with self._subscription as events:
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            await _until_one_ends(relay(events), keep_alive(), wait_for_disconnect(), self._closing.wait())
        await send({"type": "http.response.body"})


async def _until_one_ends(*work: Awaitable[object]) -> None:
    tasks = [asyncio.ensure_future(each) for each in work]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
