"""Saves entries. A workspace's transactions run one at a time, so saves that wait together share one."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from weakref import WeakValueDictionary

from greenroom_chassis.outbox import Outbox
from greenroom_contracts.callers import Caller, Principal
from greenroom_contracts.errors import Problem
from greenroom_contracts.knowledge.entries import DeleteEntry, Entry, PutEntry
from greenroom_knowledge.entries.draft import Draft
from greenroom_knowledge.entries.heads import Head
from greenroom_knowledge.entries.revisions import hash_of, text_of

SAVED_AT_ONCE = 100


@dataclass(eq=False)
class _Save:
    request: PutEntry
    saved: Entry | None = None
    alone: bool = False  # it was among some of which one was refused


@dataclass
class _Queue:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: list[_Save] = field(default_factory=list)

    def group_of(self, first: _Save) -> list[_Save]:
        """One save for each entry: the earliest."""
        group = {first.request.id: first}
        for other in [] if first.alone else self.waiting[:SAVED_AT_ONCE]:
            if not (other.saved or other.alone):
                group.setdefault(other.request.id, other)
        return list(group.values())


class Saving:
    def __init__(self, draft: Draft, outbox: Outbox) -> None:
        self._draft = draft
        self._outbox = outbox
        self._queues: WeakValueDictionary[tuple[str, Principal], _Queue] = WeakValueDictionary()

    async def save(self, caller: Caller, request: PutEntry) -> Entry:
        queue = self._queues.setdefault((caller.workspace, caller.principal), _Queue())
        queue.waiting.append(own := _Save(request))
        try:
            async with queue.turn:
                while not own.saved:
                    await self._save_group(caller, queue.group_of(own))
        finally:
            queue.waiting.remove(own)
        return own.saved

    async def refuse_if_stale(
        self, caller: Caller, request: PutEntry | DeleteEntry, head: Head | None
    ) -> None:
        if request.if_revision is not None:
            current = await self._draft.entries(caller.workspace, [head] if head else [])
            request.require_unchanged(f"the entry {request.id}", next(iter(current), None))

    async def _save_group(self, caller: Caller, group: Sequence[_Save]) -> None:
        write = partial(self._write, caller, {each.request.id: each.request for each in group})
        try:
            heads = await self._draft.changing(caller.workspace, write)
        except Problem:
            if len(group) == 1:
                raise
            for each in group:
                each.alone = True
        else:
            for each in group:
                each.saved = Entry.of(heads[each.request.id], **text_of(each.request))

    async def _write(self, caller: Caller, requests: dict[str, PutEntry]) -> dict[str, Head]:
        heads = await self._draft.find(caller.workspace, requests)
        for request in requests.values():
            head = heads.get(request.id)
            if not head or head.hash != hash_of(request):
                await self.refuse_if_stale(caller, request, head)
                await self._outbox.audit(caller, "entry.saved", request.id, request.title)
        await self._draft.write(caller, requests, heads)
        return await self._draft.find(caller.workspace, requests)
