"""One index in Weaviate. A tenant has a shard of its own, and so its own BM25 statistics."""

import asyncio
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from weaviate.classes.data import DataObject
from weaviate.classes.query import Filter
from weaviate.exceptions import WeaviateBatchError, WeaviateQueryError

from greenroom_chassis.batching import batches
from greenroom_contracts.knowledge.search import Passage
from greenroom_knowledge.search.entries import IndexedEntry
from greenroom_knowledge.search.queries import PreparedQuery
from greenroom_knowledge.search.weaviate.connection import (
    READ_SECONDS,
    WRITE_SECONDS,
    Chunks,
    WeaviateConnection,
)
from greenroom_knowledge.search.weaviate.lookup import look_up
from greenroom_knowledge.search.weaviate.objects import id_of, objects_of

WRITTEN_AT_ONCE = 100  # the client encodes them on the event loop
SEARCHED_AT_ONCE = 4
_SEAL = id_of("", 0)


class Tenant:
    def __init__(self, server: WeaviateConnection, name: str) -> None:
        self._server = server
        self.name = name

    async def search(self, prepared: Sequence[PreparedQuery], limit: int) -> list[list[Passage]]:
        found: list[list[Passage]] = []
        for batch in batches(prepared, SEARCHED_AT_ONCE):
            async with self._chunks() as chunks:
                found += await asyncio.gather(*(look_up(chunks, query, limit) for query in batch))
        return found

    async def sealed(self) -> int | None:
        """The edition that it was last sealed with. None: it is missing, or was never whole."""
        async with self._chunks() as chunks:
            read = partial(chunks.query.fetch_object_by_id, _SEAL, return_properties=["edition"])
            try:
                seal = await read()
            except WeaviateQueryError:
                if not await self._exists(chunks):
                    return None
                seal = await read()  # another writer has just created it
        return int(seal.properties["edition"]) if seal else None

    async def seal(self, edition: int) -> None:
        await self._write([DataObject({"edition": edition}, _SEAL)])

    async def start_afresh(self) -> None:
        await self._server.create_collection()
        await self.drop()
        async with self._server.chunks(WRITE_SECONDS) as chunks:
            await chunks.tenants.create(self.name)

    async def drop(self) -> None:
        async with self._server.chunks(WRITE_SECONDS) as chunks:
            if await self._exists(chunks):
                await chunks.tenants.remove(self.name)

    async def put(self, entries: Sequence[IndexedEntry], edition: int) -> int:
        """Gives the number of objects written."""
        objects = await asyncio.to_thread(lambda: [each for e in entries for each in objects_of(e, edition)])
        for batch in batches(objects, WRITTEN_AT_ONCE):
            await self._write(batch)
        return len(objects)

    async def prune(self, entry_ids: Collection[str], edition: int) -> None:
        """Remove what these entries have from other editions."""
        of_entries = Filter.by_property("entry").contains_any(list(entry_ids))
        stale = of_entries & Filter.by_property("edition").not_equal(edition)
        async with self._chunks(WRITE_SECONDS) as chunks:
            while (removal := await chunks.data.delete_many(stale)).matches:  # one call removes only so many
                if removal.failed:
                    raise WeaviateBatchError(f"{removal.failed} objects could not be removed")

    async def count(self) -> int:
        async with self._chunks() as chunks:
            return (await chunks.aggregate.over_all(total_count=True)).total_count or 0

    async def _write(self, objects: Sequence[DataObject[dict[str, Any], None]]) -> None:
        async with self._chunks(WRITE_SECONDS) as chunks:
            if errors := (await chunks.data.insert_many(objects)).errors:  # it raises only if all fail
                raise WeaviateBatchError(next(iter(errors.values())).message)

    async def _exists(self, chunks: Chunks) -> bool:
        return await chunks.exists() and await chunks.tenants.exists(self.name)

    @asynccontextmanager
    async def _chunks(self, seconds: float = READ_SECONDS) -> AsyncIterator[Chunks]:
        async with self._server.chunks(seconds) as chunks:
            yield chunks.with_tenant(self.name)
