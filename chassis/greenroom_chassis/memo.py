"""A bounded cache for immutable things that take an await to get."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, Generic, TypeVar

from cachetools import LRUCache

from greenroom_chassis.telemetry import trace_only

T = TypeVar("T")


class Memo(Generic[T]):
    """Callers who want one key at the same time share one load. A failure is not kept."""

    def __init__(self, size: int) -> None:
        self._loads: LRUCache[Hashable, asyncio.Task[T]] = LRUCache(size)

    async def get(self, key: Hashable, load: Callable[[], Coroutine[Any, Any, T]]) -> T:
        task = self._loads.get(key)
        if task is None or (task.done() and (task.cancelled() or task.exception())):
            task = self._loads[key] = asyncio.create_task(load(), context=trace_only())
        return await asyncio.shield(task)
