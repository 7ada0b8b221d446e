"""Gives the index of the draft or of a snapshot.

When the stored vectors are another embedder's, it searches by keywords alone until the new ones are made.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Coroutine, Hashable
from contextvars import Context
from typing import Any

from greenroom_contracts.knowledge.snapshots import DRAFT
from greenroom_knowledge.entries.draft import Draft
from greenroom_knowledge.entries.revisions import Manifest
from greenroom_knowledge.indexing.backend import NO_VECTORS, Backend, Corpus, Searchable
from greenroom_knowledge.indexing.vectors import VectorsMissing, VectorStore, without_vectors
from greenroom_knowledge.search.entries import IndexedEntry
from greenroom_knowledge.snapshots.manifests import Manifests

EMBEDDED_WHILE_SEARCHING = 16

log = logging.getLogger(__name__)


class Indexes:
    def __init__(self, draft: Draft, manifests: Manifests, vectors: VectorStore, backend: Backend) -> None:
        self._draft = draft
        self._manifests = manifests
        self._vectors = vectors
        self._backend = backend
        self._tasks: dict[Hashable, asyncio.Task[object]] = {}

    async def get(self, workspace: str, snapshot: str) -> tuple[Searchable | None, bool]:
        """The index, unless there are no entries, and whether it only stands in for one with vectors."""
        if ("complete", workspace, snapshot) not in self._tasks:
            try:
                return await self._open(workspace, snapshot), False
            except VectorsMissing:
                self._completion(workspace, snapshot)
        return await self._open(workspace, snapshot, keywords_only=True), True

    async def complete(self, workspace: str, snapshot: str) -> None:
        """Returns once the index has its vectors."""
        if running := self._tasks.get(("complete", workspace, snapshot)):
            await asyncio.shield(running)
            return
        try:
            await self._open(workspace, snapshot)
        except VectorsMissing:
            await asyncio.shield(self._completion(workspace, snapshot))

    def follow_draft(self, workspace: str) -> None:
        """Keep up with an import, so that the first search after it does not have to."""
        self._in_background(("follow", workspace), lambda: self.get(workspace, DRAFT))

    async def embed(self, workspace: str, snapshot: str) -> None:
        _, manifest = await self._edition(workspace, snapshot)
        async for texts in self._draft.revisions.parts(workspace, manifest):
            await self._vectors.ensure(workspace, texts)

    async def tidy(self) -> None:
        await self._backend.tidy()

    async def close(self) -> None:
        for task in (tasks := list(self._tasks.values())):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._backend.close()

    async def _edition(self, workspace: str, snapshot: str) -> tuple[int, Manifest]:
        if snapshot == DRAFT:
            view = await self._draft.view(workspace)
            return view.sequence, view.searchable
        return 0, await self._manifests.get(workspace, snapshot)

    async def _open(self, workspace: str, snapshot: str, *, keywords_only: bool = False) -> Searchable | None:
        async def read(wanted: Manifest) -> AsyncIterator[list[IndexedEntry]]:
            async for texts in self._draft.revisions.parts(workspace, wanted):
                if keywords_only:
                    yield await without_vectors(texts)
                else:
                    yield await self._vectors.indexed(
                        workspace, texts, embed_at_most=EMBEDDED_WHILE_SEARCHING
                    )

        edition, manifest = await self._edition(workspace, snapshot)
        if not manifest:
            return None
        space = NO_VECTORS if keywords_only else await self._vectors.space()
        return await self._backend.open(Corpus(workspace, snapshot, edition, space, manifest, read))

    def _completion(self, workspace: str, snapshot: str) -> asyncio.Task[object]:
        async def complete() -> None:
            await self.embed(workspace, snapshot)
            await self._open(workspace, snapshot)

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
