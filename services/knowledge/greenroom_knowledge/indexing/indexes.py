"""Gives the index of the draft or of a snapshot.

When the stored vectors are another embedder's, it searches by keywords alone until the new ones are made.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Coroutine, Hashable
from contextvars import Context
from typing import Any

from greenroom_contracts.knowledge.snapshots import DRAFT
from greenroom_knowledge.entries.draft import Draft
from greenroom_knowledge.entries.revisions import Manifest
from greenroom_knowledge.indexing.shelves import Built, Shelf, drop_least_used
from greenroom_knowledge.indexing.vectors import VectorsMissing, VectorStore, without_vectors
from greenroom_knowledge.search.entries import IndexedEntry
from greenroom_knowledge.search.index import Index
from greenroom_knowledge.snapshots.manifests import Manifests

EMBEDDED_WHILE_SEARCHING = 16

log = logging.getLogger(__name__)


class Indexes:
    def __init__(self, draft: Draft, manifests: Manifests, vectors: VectorStore) -> None:
        self._draft = draft
        self._manifests = manifests
        self._vectors = vectors
        self._shelves: defaultdict[str, Shelf] = defaultdict(Shelf)
        self._tasks: dict[Hashable, asyncio.Task[object]] = {}

    async def get(self, workspace: str, snapshot: str) -> Built:
        built = self._shelves[workspace].built.get(snapshot)
        if not built or (snapshot == DRAFT and built.manifest is not await self._manifest(workspace, DRAFT)):
            built = await self._build(workspace, snapshot)
        if built.keywords_only:
            self._completion(workspace, snapshot)
        built.used_at = time.monotonic()
        return built

    async def complete(self, workspace: str, snapshot: str) -> None:
        """Returns once the index has its vectors."""
        if (await self.get(workspace, snapshot)).keywords_only:
            await asyncio.shield(self._completion(workspace, snapshot))

    def follow_draft(self, workspace: str) -> None:
        """Keep up with an import, so that the first search after it does not have to."""
        self._in_background(("follow", workspace), lambda: self.get(workspace, DRAFT))

    async def embed(self, workspace: str, snapshot: str) -> None:
        async for texts in self._draft.revisions.parts(workspace, await self._manifest(workspace, snapshot)):
            await self._vectors.ensure(workspace, texts)

    def tidy(self) -> None:
        drop_least_used(self._shelves)

    async def close(self) -> None:
        for task in (tasks := list(self._tasks.values())):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _manifest(self, workspace: str, snapshot: str) -> Manifest:
        if snapshot == DRAFT:
            return (await self._draft.view(workspace)).searchable
        return await self._manifests.get(workspace, snapshot)

    async def _build(self, workspace: str, snapshot: str, *, upgrade: bool = False) -> Built:
        shelf = self._shelves[workspace]
        async with shelf.building:
            manifest = await self._manifest(workspace, snapshot)
            known = shelf.built.get(snapshot)
            if known and not upgrade and (snapshot != DRAFT or known.manifest is manifest):
                return known
            try:
                base = known if known and not upgrade else shelf.nearest(manifest, keywords_only=False)
                built = await self._derive(workspace, base, manifest)
            except VectorsMissing:
                built = await self._derive(workspace, shelf.nearest(manifest, keywords_only=True), manifest)
            shelf.built[snapshot] = built
            if not known:
                shelf.pinned = await self._manifests.lately_live(workspace, 2)
                self.tidy()
            return built

    async def _derive(self, workspace: str, base: Built, manifest: Manifest) -> Built:
        put: list[IndexedEntry] = []
        changed = {id_: name for id_, name in manifest.items() if base.manifest.get(id_) != name}
        async for texts in self._draft.revisions.parts(workspace, changed):
            if base.keywords_only:
                put += await without_vectors(texts)
            else:
                put += await self._vectors.indexed(workspace, texts, embed_at_most=EMBEDDED_WHILE_SEARCHING)
        index: Index = base.index
        if (removed := base.manifest.keys() - manifest.keys()) or put:
            index = await asyncio.to_thread(index.updated, put, removed)
        return Built(manifest, index, base.keywords_only)

    def _completion(self, workspace: str, snapshot: str) -> asyncio.Task[object]:
        async def complete() -> None:
            await self.embed(workspace, snapshot)
            await self._build(workspace, snapshot, upgrade=True)

        return self._in_background(("complete", workspace, snapshot), complete)

    def _in_background(
        self, key: Hashable, work: Callable[[], Coroutine[Any, Any, object]]
    ) -> asyncio.Task[object]:
        """Unless the same work is running already."""

        def forget(task: asyncio.Task[object]) -> None:
            del self._tasks[key]
            if not task.cancelled() and task.exception():
                log.info("An index could not be built ahead of its use: %r", task.exception())

        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(work(), context=Context())
            self._tasks[key].add_done_callback(forget)
        return self._tasks[key]
