"""Every call to a model server is counted by purpose, stored at once, and reported to config in batches."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from pydantic import AliasChoices, Field
from pymongo import ReplaceOne, WriteConcern

from greenroom_chassis.clock import new_id
from greenroom_chassis.collections import Collection
from greenroom_chassis.jobs.timing import logging_failure
from greenroom_chassis.outbox import Outbox
from greenroom_chassis.store import Store
from greenroom_contracts.config.usage import ModelsUsed, ModelUsage
from greenroom_contracts.values import Model

COLLECTION = "unreported_usage"
REPORT_SECONDS = 0.5
IDLE_REPORT_SECONDS = 3600  # with no model, for what an earlier process left
BATCH = 1000
_UNFLUSHED = WriteConcern(w=1)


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
        self._unsaved: list[UnreportedUsage] = []
        self._saving = asyncio.Lock()

    @contextmanager
    def billing(self, workspace: str) -> Iterator[None]:
        """For embeddings, whose callers share one embedder and name no workspace."""
        token = _billed.set((self, workspace))
        try:
            yield
        finally:
            _billed.reset(token)

    def add(self, workspace: str, line: ModelUsage) -> None:
        self._unsaved.append(UnreportedUsage(id=new_id("use"), workspace=workspace, line=line))

    async def save(self) -> None:
        """Call it before a reply is used. It waits for no disk, since storing that reply flushes this too."""
        if self._unsaved:
            await asyncio.shield(self._save())  # a write that is cancelled might be made twice

    async def _save(self) -> None:
        async with self._saving:
            if writes := [ReplaceOne({"_id": it.id}, it.model_dump(), upsert=True) for it in self._unsaved]:
                with logging_failure("Saving usage"):
                    stored = self._store.raw(COLLECTION).with_options(write_concern=_UNFLUSHED)
                    await stored.bulk_write(writes)
                    del self._unsaved[: len(writes)]

    async def report(self) -> None:
        """Also what a process that died had saved."""
        await self.save()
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


_billed: ContextVar[tuple[UsageMeter, str] | None] = ContextVar("billed", default=None)


async def bill(line: ModelUsage) -> None:
    if billed := _billed.get():
        meter, workspace = billed
        meter.add(workspace, line)
        await meter.save()
