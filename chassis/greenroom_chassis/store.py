"""MongoDB: a database for each service, and transactions."""

from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

from motor.motor_asyncio import AsyncIOMotorClient, AsyncIOMotorClientSession, AsyncIOMotorCollection
from pymongo.errors import AutoReconnect
from pymongo.read_concern import ReadConcern
from pymongo.synchronous.pool import Connection, Pool

APPLICATION = "greenroom"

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
    """A direct connection to a server that is still starting would stay without transactions for life."""

    def connect(self, handler: Any = None) -> Connection:
        connection = super().connect(handler)
        if not (self.is_sdam or connection.supports_sessions):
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

    async def ping(self) -> None:
        await self._database.command("ping")

    async def atomically(self, work: Callable[[], Awaitable[T]]) -> T:
        """Run the work in a transaction, or in the one already open.

        After a write conflict it runs again from the top, so it should only read and write the store,
        one query at a time.
        """
        if _transaction.get():
            return await work()

        async def attempt(current: AsyncIOMotorClientSession) -> tuple[T, _Transaction]:
            transaction = _Transaction(current)
            token = _transaction.set(transaction)
            try:
                return await work(), transaction
            finally:
                _transaction.reset(token)

        async with await self._client.start_session() as opened:
            outcome: tuple[T, _Transaction] = await opened.with_transaction(attempt, ReadConcern("snapshot"))
        result, committed = outcome
        for callback in committed.after_commit:
            callback()
        return result
