"""Within one evaluation, equal reads give one result: for both versions, and in every process."""

from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import TypeVar

from greenroom_chassis.clock import now
from greenroom_chassis.collections import expiry_index, index
from greenroom_chassis.memo import Memo
from greenroom_chassis.service import Service
from greenroom_contracts.values import Model, content_hash

M = TypeVar("M", bound=Model)


class StoredRead(Model):
    key: str
    json_text: str
    at: datetime


class RunReads:
    def __init__(self, service: Service) -> None:
        self.stored = service.collection(
            "run_reads", StoredRead, index("key", unique=True), expiry_index("at", 24 * 3600)
        )
        self._recent: Memo[StoredRead | None] = Memo(500)

    async def once(
        self, workspace: str, run: str | None, what: object, kind: type[M], read: Callable[[], Awaitable[M]]
    ) -> M:
        if run is None:
            return await read()
        reads, where = self.stored.of(workspace), {"key": content_hash(workspace, run, what)}

        async def read_or_store() -> StoredRead | None:
            if found := await reads.get(where):
                return found
            first = {"json_text": (await read()).model_dump_json(), "at": now()}
            return await reads.update(where, {"$setOnInsert": first}, upsert=True)

        stored = await self._recent.get(where["key"], read_or_store)
        assert stored
        return kind.model_validate_json(stored.json_text)
