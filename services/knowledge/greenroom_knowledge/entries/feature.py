"""Reading and editing entries, one at a time."""

from collections.abc import Sequence

from greenroom_chassis.features import Feature, handles
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller
from greenroom_contracts.errors import EditConflict, NotFound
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

_SHOWN = {"id", "status", "failure", "revision", "author", "updated_at"}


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
                await self._refuse_if_stale(caller, head, request.if_revision, text_of(request))
                await self.outbox.audit(caller, "entry.saved", request.id, request.title)
            await self._draft.write(caller, {request.id: request}, heads)
            saved = await self._head(caller, request.id)
            return Entry(**saved.model_dump(include=_SHOWN), **text_of(request))

        return await self._draft.changing(caller.workspace, save)

    @handles
    async def delete(self, caller: Caller, request: DeleteEntry) -> Done:
        async def remove() -> None:
            head = await self._head(caller, request.id)
            await self._refuse_if_stale(caller, head, request.if_revision, None)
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
        return [Entry(**h.model_dump(include=_SHOWN), **text_of(texts[h.id])) for h in heads if h.hash]

    async def _refuse_if_stale(
        self, caller: Caller, head: Head | None, seen: int | None, yours: object
    ) -> None:
        if seen in (None, head.revision if head and head.hash else 0):
            return
        current = next(iter(await self._entries(caller, [head] if head else [])), None)
        what = f"{head.author} has {'saved' if current else 'removed'} this entry" if head else "It is gone"
        raise EditConflict(f"{what} since you read it. Nothing was changed.", current=current, yours=yours)
