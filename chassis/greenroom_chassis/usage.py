"""Every call to a model server is counted by purpose, stored at once, and reported to config in batches."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from pydantic import AliasChoices, Field
from pymongo.errors import PyMongoError

from greenroom_chassis.batching import Batcher
from greenroom_chassis.clock import new_id
from greenroom_chassis.collections import Collection
from greenroom_chassis.outages import is_store_outage
from greenroom_chassis.outbox import Outbox
from greenroom_chassis.store import Store
from greenroom_contracts.config.usage import ModelsUsed, ModelUsage
from greenroom_contracts.values import Model

COLLECTION = "unreported_usage"
REPORT_SECONDS = 0.5
IDLE_REPORT_SECONDS = 3600  # with no model, for what an earlier process left
MAX_TOKENS = 10**9  # of one call; a server may report any number
BATCH = 1000


class UnreportedUsage(Model):
    id: str = Field(validation_alias=AliasChoices("id", "_id"), exclude=True)
    workspace: str
    line: ModelUsage


class UsageCounter:
    def __init__(self) -> None:
        self._counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)

    def add(self, line: ModelUsage) -> None:
        self._counts[line.model, line.purpose].update(line.model_dump(exclude={"model", "purpose"}))

    @property
    def lines(self) -> list[ModelUsage]:
        return [
            ModelUsage(model=model, purpose=purpose, **counts)
            for (model, purpose), counts in self._counts.items()
        ]


class UsageMeter:
    def __init__(self, store: Store, outbox: Outbox) -> None:
        self._store = store
        self._outbox = outbox
        self._unreported = Collection(store, COLLECTION, UnreportedUsage).everywhere()
        self._writes = Batcher(self._write, BATCH, asyncio.Semaphore(1))

    @contextmanager
    def billing(self, workspace: str) -> Iterator[None]:
        """For embeddings, whose callers share one embedder and name no workspace."""
        token = _billed.set((self, workspace))
        try:
            yield
        finally:
            _billed.reset(token)

    def record(self, workspace: str, line: ModelUsage) -> asyncio.Future[None]:
        """Done once it is stored. Wait for that before using the call's reply."""
        record = UnreportedUsage(id=new_id("use"), workspace=workspace, line=line)
        return asyncio.shield(self._writes.submit(record))

    async def report(self) -> None:
        """Also what a process that died had recorded."""
        more = bool(await self._unreported.get())
        while more:
            more = await self._store.atomically(self._report_some) == BATCH

    async def _report_some(self) -> int:
        found = await self._unreported.find(limit=BATCH)
        await self._unreported.delete({"_id": {"$in": [each.id for each in found]}})
        counters: dict[str, UsageCounter] = defaultdict(UsageCounter)
        for each in found:
            counters[each.workspace].add(each.line)
        for workspace, counter in counters.items():
            await self._outbox.emit(ModelsUsed(workspace=workspace, lines=counter.lines))
        return len(found)

    async def _write(self, records: list[UnreportedUsage]) -> list[None]:
        """Waits out an outage of the store."""
        while True:
            try:
                await self._unreported.update_each(
                    (({"_id": each.id}, {"$set": each.model_dump()}) for each in records), upsert=True
                )
                return [None] * len(records)
            except PyMongoError as error:
                if not is_store_outage(error):
                    raise
            await asyncio.sleep(REPORT_SECONDS)


_billed: ContextVar[tuple[UsageMeter, str] | None] = ContextVar("billed", default=None)


async def bill(line: ModelUsage) -> None:
    if billed := _billed.get():
        meter, workspace = billed
        await meter.record(workspace, line)
