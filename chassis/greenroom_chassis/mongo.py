"""The connection to MongoDB, which outlives the server's restarts."""

import asyncio
from typing import Any, TypeAlias

from pymongo import AsyncMongoClient, monitoring
from pymongo.errors import ConfigurationError, OperationFailure

APPLICATION = "greenroom"
KEY_NOT_FOUND = 211

Document: TypeAlias = dict[str, Any]
MongoClient: TypeAlias = AsyncMongoClient[Document]


def connect(url: str, *listeners: monitoring.ServerHeartbeatListener) -> MongoClient:
    return AsyncMongoClient(
        url,
        tz_aware=True,
        w="majority",
        serverSelectionTimeoutMS=10_000,
        maxPoolSize=32,
        appname=APPLICATION,
        event_listeners=listeners,
    )


def is_starting(error: BaseException) -> bool:
    """A server that is still starting offers no sessions, and lacks the keys for the cluster's clock."""
    no_keys = isinstance(error, OperationFailure) and error.code == KEY_NOT_FOUND
    return no_keys or isinstance(error, ConfigurationError)


class Mongo:
    """Holds the client, and replaces it once a server that was starting is ready.

    With `directConnection`, the driver also connects to a server that is still starting. Such a connection
    stays without sessions, and so without transactions, and only closing its client removes it.
    """

    def __init__(self, url: str) -> None:
        self._url = url
        self._listener = _StartListener()
        self.client = connect(url, self._listener)
        self._previous: MongoClient | None = None  # stays open for the queries that are still using it

    async def replace_client_after_start(self) -> None:
        await self._listener.server_started.wait()
        self._listener = _StartListener()
        unused, self._previous, self.client = self._previous, self.client, connect(self._url, self._listener)
        if unused:
            await unused.close()

    async def close(self) -> None:
        for client in filter(None, (self.client, self._previous)):
            await client.close()


class _StartListener(monitoring.ServerHeartbeatListener):
    def __init__(self) -> None:
        self.server_started = asyncio.Event()
        self._starting: set[object] = set()

    def succeeded(self, event: monitoring.ServerHeartbeatSucceededEvent) -> None:
        if not event.reply.is_readable:
            self._starting.add(event.connection_id)
        elif event.connection_id in self._starting:
            self.server_started.set()

    def started(self, event: monitoring.ServerHeartbeatStartedEvent) -> None: ...

    def failed(self, event: monitoring.ServerHeartbeatFailedEvent) -> None: ...
