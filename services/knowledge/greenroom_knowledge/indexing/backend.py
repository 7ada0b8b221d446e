"""What the service asks of a place that keeps indexes: this process, or Weaviate."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from greenroom_contracts.knowledge.search import Passage
from greenroom_knowledge.entries.revisions import Manifest
from greenroom_knowledge.search.entries import IndexedEntry
from greenroom_knowledge.search.queries import PreparedQuery

K = TypeVar("K")

NO_VECTORS = "none"
PINNED_SNAPSHOTS = 2  # the last to have been live
SPARE_INDEXES = 4  # for each workspace, beside the draft and the pinned snapshots
SPARE_SECONDS = 3600


@dataclass(frozen=True)
class Corpus:
    """What one index is to hold."""

    workspace: str
    snapshot: str
    edition: int  # rises with each change of the draft; a snapshot's is 0
    space: str  # the embedder, or NO_VECTORS
    provisional: bool  # until the embedder in use has made its vectors
    manifest: Manifest
    read: Callable[[Manifest], AsyncIterator[list[IndexedEntry]]]  # some of its entries, a few at a time

    def changed_since(self, held: Manifest) -> Manifest:
        return {entry_id: name for entry_id, name in self.manifest.items() if held.get(entry_id) != name}


class Searchable(Protocol):
    async def search(self, prepared: Sequence[PreparedQuery], limit: int) -> list[list[Passage]]:
        """For each query the best entries, one passage each."""


class Backend(Protocol):
    async def open(self, corpus: Corpus) -> Searchable:
        """The index of this edition or a later one, built first if need be."""

    async def evict_unused(self) -> None:
        """Drop the indexes that nobody uses."""

    async def close(self) -> None: ...


def to_evict(idle_seconds: Mapping[K, float]) -> list[K]:
    """Of a workspace's spare indexes, those to drop. The one last used stays: it may just have gone live."""
    by_use = sorted(idle_seconds, key=lambda key: idle_seconds[key])
    return [
        key
        for rank, key in enumerate(by_use[1:], 1)
        if rank >= SPARE_INDEXES or idle_seconds[key] > SPARE_SECONDS
    ]
