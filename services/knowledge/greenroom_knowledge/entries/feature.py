"""Reading and editing entries, one at a time."""

from collections.abc import Sequence

from greenroom_chassis.features import Feature, handles
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller
from greenroom_contracts.errors import NotFound
from greenroom_contracts.knowledge.entries import (
    DeleteEntry,
    Entry,
    GetEntry,
    GetKnowledgeStatus,
    KnowledgeStatus,
    ListEntries,
    PutEntry,
    RetryFailedEntries,
)
from greenroom_contracts.values import Done, Page
from greenroom_knowledge.entries.draft import Draft
from greenroom_knowledge.entries.heads import Head
from greenroom_knowledge.entries.revisions import hash_of, text_of
from greenroom_knowledge.imports.jobs import Jobs


class Entries(Feature):
    def __init__(self, service: Service, draft: Draft, imports: Jobs) -> None:
        super().__init__(service)
        self._draft = draft
        self._imports = imports

    @handles
    async def put(self, caller: Caller, request: PutEntry) -> Entry:
        async def save() -> Entry:
            heads = await self._draft.find(caller.workspace, [request.id])
            head = heads.get(request.id)
            if not head or head.hash != hash_of(request):
                await self._refuse_if_stale(caller, request, head)
                await self.outbox.audit(caller, "entry.saved", request.id, request.title)
            await self._draft.write(caller, {request.id: request}, heads)
            return Entry.of(await self._head(caller, request.id), **text_of(request))

        return await self._draft.changing(caller.workspace, save)

    @handles
    async def delete(self, caller: Caller, request: DeleteEntry) -> Done:
        async def remove() -> None:
            head = await self._head(caller, request.id)
            await self._refuse_if_stale(caller, request, head)
            await self._draft.write(caller, {head.id: None}, {head.id: head})
            await self.outbox.audit(caller, "entry.deleted", head.id)

        await self._draft.changing(caller.workspace, remove)
        return Done()

    @handles
    async def get(self, caller: Caller, request: GetEntry) -> Entry:
        [entry] = await self._entries(caller, [await self._head(caller, request.id)])
        return entry

    @handles
    async def list_entries(self, caller: Caller, request: ListEntries) -> Page[Entry]:
        where = {"status": request.status or {"$in": ["failed", "indexing", "ready"]}}
        page = await self._draft.heads.of(caller.workspace).page(request, where, sort="id")
        return Page(items=await self._entries(caller, page.items), next=page.next)

    @handles
    async def status(self, caller: Caller, request: GetKnowledgeStatus) -> KnowledgeStatus:
        # Imports first: one that ends in between has left its entries to be counted.
        importing = await self._imports.under_way(caller.workspace)
        statuses = [state.status for state in (await self._draft.view(caller.workspace)).states.values()]
        return KnowledgeStatus(
            ready=statuses.count("ready"),
            indexing=statuses.count("indexing") + importing,
            failed=statuses.count("failed"),
        )

    @handles
    async def retry(self, caller: Caller, request: RetryFailedEntries) -> KnowledgeStatus:
        await self._draft.changing(caller.workspace, lambda: self._draft.retry(caller.workspace, {}))
        return await self.status(caller, GetKnowledgeStatus())

    async def _head(self, caller: Caller, entry_id: str) -> Head:
        head = await self._draft.heads.of(caller.workspace).get({"id": entry_id})
        if not head or not head.hash:
            raise NotFound(f"The draft has no entry {entry_id!r}.")
        return head

    async def _entries(self, caller: Caller, heads: Sequence[Head]) -> list[Entry]:
        texts = await self._draft.revisions.read(caller.workspace, {h.id: h.hash for h in heads if h.hash})
        return [Entry.of(head, **text_of(texts[head.id])) for head in heads if head.hash]

    async def _refuse_if_stale(
        self, caller: Caller, request: PutEntry | DeleteEntry, head: Head | None
    ) -> None:
        if request.if_revision is not None:
            current = await self._entries(caller, [head] if head else [])
            request.require_unchanged(f"the entry {request.id}", next(iter(current), None))
