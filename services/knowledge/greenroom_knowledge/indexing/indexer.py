"""Takes entries from Indexing to Ready, or to Failed with the reason.

The queue is the heads that have a `due` time. Doing one twice is harmless, so a claim only has to expire.
"""

import logging
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from greenroom_chassis.clock import new_id, now
from greenroom_chassis.collections import Filter
from greenroom_chassis.embedding import EmbeddingFailed
from greenroom_chassis.features import Feature, every
from greenroom_chassis.service import Service
from greenroom_knowledge.entries.draft import WAITING, Draft
from greenroom_knowledge.entries.heads import Head
from greenroom_knowledge.indexing.embedders import Embedders
from greenroom_knowledge.indexing.indexes import Indexes

BATCH = 32
LEASE = timedelta(seconds=10)
ATTEMPTS = 3
BETWEEN_ATTEMPTS = timedelta(seconds=0.5)
AFTER_FAILING = timedelta(minutes=5)

log = logging.getLogger(__name__)


class Indexer(Feature):
    def __init__(self, service: Service, draft: Draft, embedders: Embedders, indexes: Indexes) -> None:
        super().__init__(service)
        self._draft = draft
        self._embedders = embedders
        self._vectors = embedders.current
        self._indexes = indexes
        self._in_hand: set[str] = set()

    @every(seconds=1)
    async def index_edits(self) -> None:
        """A lane of their own, so that an edit never waits for an import."""
        await self._draft.work_waits.answer(lambda: self._index_next({"turn": 0}))

    @every(seconds=1)
    async def index_imports(self) -> None:
        await self._draft.work_waits.answer(lambda: self._index_next({"turn": {"$gt": 0}}))

    @every(seconds=1)
    async def index_imports_too(self) -> None:
        """Keeps the embedder busy while the other lane talks to the store."""
        await self.index_imports()

    async def _index_next(self, lane: Filter) -> bool:
        due = {**lane, "due": {**WAITING["due"], "$lte": now()}, "claim": {"$nin": list(self._in_hand)}}
        waiting = await self._draft.heads.everywhere().fields(
            due, "workspace id", sort="turn due", limit=BATCH
        )
        if not waiting:
            return False
        workspace, claim = waiting[0]["workspace"], new_id("claim")
        heads = self._draft.heads.of(workspace)
        ids = {"id": {"$in": [each["id"] for each in waiting if each["workspace"] == workspace]}}
        self._in_hand.add(claim)
        try:
            await heads.update_all(due | ids, {"$set": {"claim": claim, "due": now() + LEASE}})
            if claimed := await heads.find(ids | {"claim": claim}):
                await self._index(workspace, claimed)
        finally:
            self._in_hand.discard(claim)
        return True

    async def _index(self, workspace: str, heads: Sequence[Head]) -> None:
        texts = await self._draft.revisions.read(
            workspace, {head.id: head.hash for head in heads if head.hash}
        )
        await self._embedders.note_use(workspace)
        try:
            await self._vectors.ensure(workspace, texts)
        except EmbeddingFailed as failure:
            if not await self._embedder_works():
                # Trying each entry in turn would take a large import days to fail.
                await self._fail(workspace, WAITING, failure.detail)
                return
            reason = failure.detail
        except (ValueError, RecursionError, RuntimeError):
            log.exception("An entry could not be indexed")
            reason = "Its text could not be indexed. The operator's log has the cause."
        else:
            await self._settle(workspace, _unchanged(heads), _READY)
            return
        if len(heads) == 1:
            await self._fail(workspace, _unchanged(heads), reason)
        else:
            for head in heads:
                await self._index(workspace, [head])

    async def _embedder_works(self) -> bool:
        try:
            if self._vectors.embedder:
                await self._vectors.embedder.embed_for_index(["Is anybody there?"])
        except EmbeddingFailed:
            return False
        return True

    async def _fail(self, workspace: str, where: Filter, reason: str) -> None:
        def finally_(value: object, otherwise: object) -> dict[str, Any]:
            return {"$cond": [{"$gte": ["$attempts", ATTEMPTS - 1]}, {"$literal": value}, otherwise]}

        outcome = {
            "attempts": {"$add": ["$attempts", 1]},
            "status": finally_("failed", "$status"),
            "failure": finally_(reason, None),
            "searchable": finally_(None, "$searchable"),
            "due": finally_(now() + AFTER_FAILING, now() + BETWEEN_ATTEMPTS),
        }
        await self._settle(workspace, where, outcome)

    async def _settle(self, workspace: str, where: Filter, outcome: Filter) -> None:
        async def write() -> None:
            fields = {**outcome, "claim": None, "sequence": await self._draft.advance(workspace)}
            await self._draft.heads.of(workspace).update_all(where, [{"$set": fields}])

        await self._draft.changing(workspace, write)
        self._indexes.follow_draft(workspace)


_READY = {"status": "ready", "searchable": "$hash", "failure": None, "due": "$$REMOVE"}


def _unchanged(heads: Sequence[Head]) -> Filter:
    """Not those edited meanwhile, which are in the queue again."""
    texts = [{"id": head.id, "hash": head.hash} for head in heads]
    return {"id": {"$in": [head.id for head in heads]}, "$or": texts, **WAITING}
