"""MongoDB's record of each Weaviate tenant: what it holds, when it was used, and who is writing to it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from typing import Any
from weakref import WeakValueDictionary

from cachetools import TTLCache

from greenroom_chassis.clock import new_id, now
from greenroom_chassis.collections import index
from greenroom_chassis.service import Service
from greenroom_contracts.errors import Unavailable
from greenroom_contracts.values import Model
from greenroom_knowledge.entries.revisions import Manifest
from greenroom_knowledge.snapshots.manifests import packed

LEASE = timedelta(seconds=10)
POLL_SECONDS = 0.1
USE_NOTED_EVERY = 60  # seconds


class Listing(Model):
    workspace: str
    name: str
    snapshot: str
    recipe: str  # the embedder, and the code that cuts chunks and keywords


class Record(Listing):
    used_at: datetime
    holder: str | None = None
    edition: int | None = None
    manifest: bytes = b""


class Ledger:
    def __init__(self, service: Service) -> None:
        self._records = service.collection("tenants", Record, index("name", unique=True))
        self._noted: TTLCache[str, bool] = TTLCache(10_000, USE_NOTED_EVERY)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def note_use(self, tenant: Listing) -> None:
        if tenant.name not in self._noted:
            await self._enter(tenant)
            self._noted[tenant.name] = True

    async def everything(self) -> list[Record]:
        """Without their manifests."""
        found = await self._records.everywhere().fields({}, "workspace name snapshot recipe used_at")
        return [Record.model_validate(each) for each in found]

    @asynccontextmanager
    async def holding(self, tenant: Listing) -> AsyncIterator[Record]:
        """Waits until no other process writes to the tenant. The lease of one that died runs out."""
        async with self._locks.setdefault(tenant.name, asyncio.Lock()):
            while not (record := await self._take(tenant)):  # noqa: ASYNC110
                await asyncio.sleep(POLL_SECONDS)
            renewing = asyncio.create_task(self._renew(record))
            try:
                yield record
            finally:
                renewing.cancel()
                await asyncio.gather(renewing, return_exceptions=True)
                await self._set(record, holder=None)

    async def save(self, record: Record, edition: int | None, manifest: Manifest) -> None:
        if not await self._set(record, edition=edition, manifest=await asyncio.to_thread(packed, manifest)):
            raise Unavailable("Another process has taken over the building of this index.")

    async def forget(self, record: Record) -> None:
        self._noted.pop(record.name, None)
        await self._records.of(record.workspace).delete({"name": record.name, "holder": record.holder})

    async def _enter(self, tenant: Listing) -> None:
        fields = {"snapshot": tenant.snapshot, "recipe": tenant.recipe, "used_at": now()}
        await self._records.of(tenant.workspace).update_each(
            [({"name": tenant.name}, {"$set": fields})], upsert=True
        )

    async def _take(self, tenant: Listing) -> Record | None:
        await self._enter(tenant)
        free = {"name": tenant.name, "$or": [{"holder": None}, {"held_until": {"$lt": now()}}]}
        lease = {"$set": {"holder": new_id("holder"), "held_until": now() + LEASE}}
        return await self._records.of(tenant.workspace).update(free, lease)

    async def _renew(self, record: Record) -> None:
        while True:
            await asyncio.sleep(LEASE.total_seconds() / 5)
            await self._set(record, held_until=now() + LEASE, used_at=now())

    async def _set(self, record: Record, **fields: Any) -> int:
        mine = {"name": record.name, "holder": record.holder}
        return await self._records.of(record.workspace).update_all(mine, {"$set": fields})
