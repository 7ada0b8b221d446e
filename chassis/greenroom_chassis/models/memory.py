"""Validated replies, remembered under the hash of all that was sent. Reads and writes go in batches."""

import asyncio
from contextvars import Context
from datetime import datetime
from weakref import WeakValueDictionary

from greenroom_chassis.clock import now
from greenroom_chassis.collections import expiry_index, index
from greenroom_chassis.features import Feature, every
from greenroom_chassis.service import Service
from greenroom_contracts.values import Model

KEEP_SECONDS = 7 * 24 * 3600
SAVED_EVERY_SECONDS = 0.5
COLLECTION = "model_replies"


class Remembered(Model):
    key: str
    reply: str
    at: datetime


async def forget_calls(service: Service, workspace: str) -> None:
    """All of them: a hash does not tell whose words went into it."""
    await service.collection(COLLECTION, Remembered).of(workspace).delete({})


class Memory(Feature):
    def __init__(self, service: Service) -> None:
        super().__init__(service)
        self._stored = service.collection(
            COLLECTION, Remembered, index("key", unique=True), expiry_index("at", KEEP_SECONDS)
        )
        self._unsaved: dict[tuple[str, str], Remembered] = {}
        self._reads: dict[str, tuple[list[str], asyncio.Task[dict[str, Remembered]]]] = {}
        self._locks: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    def lock(self, workspace: str, key: str) -> asyncio.Lock:
        """Held from `recall` to `remember`, it makes equal prompts in flight share one call."""
        return self._locks.setdefault((workspace, key), asyncio.Lock())

    async def recall(self, workspace: str, key: str, since: float) -> str | None:
        found = self._unsaved.get((workspace, key)) or await self._read(workspace, key)
        # MongoDB's sweep of expired documents can lag.
        if found and found.at.timestamp() >= max(since, now().timestamp() - KEEP_SECONDS):
            return found.reply
        return None

    def remember(self, workspace: str, key: str, reply: str) -> None:
        self._unsaved[workspace, key] = Remembered(key=key, reply=reply, at=now())

    @every(seconds=SAVED_EVERY_SECONDS)
    async def save(self) -> None:
        saving = dict(self._unsaved)
        updates = (
            ({"workspace": workspace, "key": key}, {"$set": remembered.model_dump()})
            for (workspace, key), remembered in saving.items()
        )
        await self._stored.everywhere().update_each(updates, upsert=True)
        self._unsaved = {
            place: each for place, each in self._unsaved.items() if saving.get(place) is not each
        }

    async def _read(self, workspace: str, key: str) -> Remembered | None:
        if workspace not in self._reads:
            self._reads[workspace] = [], asyncio.create_task(self._read_batch(workspace), context=Context())
        keys, batch = self._reads[workspace]
        keys.append(key)
        return (await asyncio.shield(batch)).get(key)

    async def _read_batch(self, workspace: str) -> dict[str, Remembered]:
        await asyncio.sleep(0.002)  # lets the other cases of a run join
        keys, _ = self._reads.pop(workspace)
        return {each.key: each for each in await self._stored.of(workspace).find({"key": {"$in": keys}})}
