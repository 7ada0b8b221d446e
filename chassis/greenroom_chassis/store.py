"""MongoDB: a database for each service, and transactions."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

from motor.motor_asyncio import AsyncIOMotorClient, AsyncIOMotorClientSession, AsyncIOMotorCollection
from pymongo import IndexModel
from pymongo.errors import AutoReconnect, CollectionInvalid, PyMongoError
from pymongo.read_concern import ReadConcern
from pymongo.synchronous.pool import Connection, Pool

from greenroom_contracts.errors import Unavailable

APPLICATION = "greenroom"
RETRY_SECONDS = 60

T = TypeVar("T")
Document: TypeAlias = dict[str, Any]
Client: TypeAlias = AsyncIOMotorClient[Document]
RawCollection: TypeAlias = AsyncIOMotorCollection[Document]


@dataclass
class _Transaction:
    session: AsyncIOMotorClientSession
    after_commit: list[Callable[[], None]] = field(default_factory=list)


_transaction: ContextVar[_Transaction | None] = ContextVar("transaction", default=None)


class _PatientPool(Pool):
    """Makes a server that is still starting an outage like any other.

    A connection made too early would stay without transactions for life. A moment later the server
    still lacks the keys for the clock that each command carries.
    """

    def connect(self, handler: Any = None) -> Connection:
        connection = super().connect(handler)
        if self.is_sdam:  # the driver's own monitor
            return connection
        clock = connection.command("admin", {"ping": 1}, client=handler and handler.client, check=False)
        if not (connection.supports_sessions and clock["ok"]):
            connection.close_conn(None)
            raise AutoReconnect("MongoDB is still starting.")
        return connection


def connect(url: str) -> Client:
    return AsyncIOMotorClient(
        url,
        tz_aware=True,
        w="majority",
        serverSelectionTimeoutMS=10_000,
        appname=APPLICATION,
        _pool_class=_PatientPool,
    )


def session() -> AsyncIOMotorClientSession | None:
    """The transaction that the running code is in, if any."""
    transaction = _transaction.get()
    return transaction.session if transaction else None


def after_commit(callback: Callable[[], None]) -> None:
    """Call it once the current transaction has committed; at once outside any."""
    if transaction := _transaction.get():
        transaction.after_commit.append(callback)
    else:
        callback()


class Store:
    def __init__(self, client: Client, service: str) -> None:
        self._client = client
        self._database = client[f"greenroom_{service}"]

    def raw(self, name: str) -> RawCollection:
        return self._database[name]

    async def prepare(self, name: str, indexes: list[IndexModel]) -> None:
        """Transactions that each had to create the collection would collide."""
        if indexes:
            await self.raw(name).create_indexes(indexes)
        else:
            with suppress(CollectionInvalid):
                await self._database.create_collection(name)

    async def ping(self) -> None:
        await self._database.command("ping")

    async def atomically(self, work: Callable[[], Awaitable[T]]) -> T:
        """Run the work in a transaction, or in the one already open.

        After a write conflict it runs again from the top, so it should only read and write the store,
        one query at a time.
        """
        if _transaction.get():
            return await work()

        # Motor's own with_transaction never retries a commit, and never pauses between tries.
        deadline, pause = time.monotonic() + RETRY_SECONDS, 0.002
        async with await self._client.start_session() as opened:
            while True:
                transaction = _Transaction(opened)
                try:
                    result = await _attempt(transaction, work, deadline)
                    break
                except PyMongoError as error:
                    if not error.has_error_label("TransientTransactionError"):
                        raise
                    if time.monotonic() > deadline:
                        raise Unavailable("MongoDB is away, or too busy to finish a write.") from error
                await asyncio.sleep(random.uniform(0, pause := min(pause * 1.5, 0.5)))
        for callback in transaction.after_commit:
            callback()
        return result


async def _attempt(transaction: _Transaction, work: Callable[[], Awaitable[T]], deadline: float) -> T:
    opened = transaction.session
    opened.start_transaction(ReadConcern("snapshot"))
    token = _transaction.set(transaction)
    try:
        result = await work()
    except Exception:
        await opened.abort_transaction()
        raise
    finally:
        _transaction.reset(token)
    while True:
        try:
            await opened.commit_transaction()
        except PyMongoError as error:
            if not error.has_error_label("UnknownTransactionCommitResult") or time.monotonic() > deadline:
                raise
            await asyncio.sleep(0.2)
        else:
            return result
