"""Uvicorn inside a service's event loop."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import uvicorn
from starlette.routing import BaseRoute

from greenroom_gateway.http.api import Api
from greenroom_gateway.http.app import create_app
from greenroom_gateway.http.endpoints import public_endpoints

GRACE_SECONDS = 15
# Longer than the 60 s of common proxies, which would otherwise reuse a connection as it closes.
KEEP_ALIVE_SECONDS = 75


class _EmbeddedServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # the process decides when to stop


@asynccontextmanager
async def listening(api: Api, listener: socket.socket, *more: BaseRoute) -> AsyncIterator[None]:
    """On leaving, event streams end and open requests are finished."""
    app = create_app(api, public_endpoints())
    app.router.routes.extend(more)
    config = uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=GRACE_SECONDS,
    )
    server = _EmbeddedServer(config)
    serving = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        api.closing.set()
        server.should_exit = True
        await serving
