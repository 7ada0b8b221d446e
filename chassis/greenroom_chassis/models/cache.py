"""Validated replies, stored under the hash of all that was sent. Reads and writes go in batches."""

import asyncio
from datetime import datetime
from weakref import WeakValueDictionary

from greenroom_chassis.batching import Batcher
from greenroom_chassis.clock import now
from greenroom_chassis.collections import expiry_index, index
from greenroom_chassis.service import Service
from greenroom_contracts.values import Model

KEEP_SECONDS = 7 * 24 * 3600
BATCH = 200
COLLECTION = "model_replies"


class CachedReply(Model):
    workspace: str
    key: str
    reply: str
    at: datetime


async def forget_calls(service: Service, workspace: str) -> None:
    """All of them: a hash does not tell whose words went into it."""
    await service.collection(COLLECTION, CachedReply).of(workspace).delete({})


class ReplyCache:
    def __init__(self, service: Service) -> None:
        indexes = index("key", unique=True), expiry_index("at", KEEP_SECONDS)
        self._stored = service.collection(COLLECTION, CachedReply, *indexes).everywhere()
        self._reads = Batcher(self._read, BATCH, asyncio.Semaphore(1))
        self._writes = Batcher(self._write, BATCH, asyncio.Semaphore(1))
        self._locks: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    def lock(self, workspace: str, key: str) -> asyncio.Lock:
        """Held from `get` to `put`, it makes equal prompts in flight share one call."""
        return self._locks.setdefault((workspace, key), asyncio.Lock())

    async def get(self, workspace: str, key: str, since: float) -> str | None:
        found = await self._reads.submit((workspace, key))
        # MongoDB's sweep of expired documents can lag.
        if found and found.at.timestamp() >= max(since, now().timestamp() - KEEP_SECONDS):
            return found.reply
        return None

    async def put(self, workspace: str, key: str, reply: str) -> None:
        await self._writes.submit(CachedReply(workspace=workspace, key=key, reply=reply, at=now()))

    async def _read(self, wanted: list[tuple[str, str]]) -> list[CachedReply | None]:
        workspaces, keys = ({"$in": list(set(column))} for column in zip(*wanted, strict=True))
        found = await self._stored.find({"workspace": workspaces, "key": keys})
        by_key = {(each.workspace, each.key): each for each in found}
        return [by_key.get(each) for each in wanted]

    async def _write(self, replies: list[CachedReply]) -> list[None]:
        updates = (
            ({"workspace": each.workspace, "key": each.key}, {"$set": each.model_dump()}) for each in replies
        )
        await self._stored.update_each(updates, upsert=True)
        return [None] * len(replies)
