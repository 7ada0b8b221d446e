"""The shops' own endpoints, while the fixture is made."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

from tests.receiver import Receiver

# Not 127.0.0.1, so that a test can allow its own receiver and still never call a stored address.
ADDRESS = "127.0.0.2"
COME_BACK_LATER = b"HTTP/1.1 503 X\r\nRetry-After: 43200\r\nContent-Length: 0\r\n\r\n"


@asynccontextmanager
async def endpoints():
    """Yields their URLs, by how they answer."""
    receivers = {
        "ok": Receiver(body=b'{"in_stock": true}'),
        "later": Receiver(replies=[COME_BACK_LATER] * 1000),
        "gone": Receiver(replies=[410] * 1000),
    }
    async with AsyncExitStack() as servers:
        urls = {}
        for name, receiver in receivers.items():
            server = await servers.enter_async_context(await asyncio.start_server(receiver.serve, ADDRESS, 0))
            urls[name] = f"http://{ADDRESS}:{server.sockets[0].getsockname()[1]}/{name}"
        yield urls
