"""The back end that keeps indexes in this process. Any that it drops is built again when it is asked for."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from greenroom_contracts.knowledge.search import Passage
from greenroom_contracts.knowledge.snapshots import DRAFT
from greenroom_knowledge.entries.revisions import Manifest
from greenroom_knowledge.indexing.backend import PINNED_SNAPSHOTS, Corpus, surplus
from greenroom_knowledge.search.index import Index
from greenroom_knowledge.search.queries import Probe
from greenroom_knowledge.snapshots.manifests import Manifests

ENTRIES_IN_MEMORY = 50_000
SEARCHED_ON_THE_LOOP = 1000  # entries times queries: below it, a thread costs more than the search


@dataclass
class Built:
    manifest: Manifest = field(default_factory=dict)
    index: Index = field(default_factory=Index)
    edition: int = 0
    used_at: float = field(default_factory=time.monotonic)

    async def search(self, probes: Sequence[Probe], limit: int) -> list[list[Passage]]:
        def run() -> list[list[Passage]]:
            return [self.index.search(probe, limit) for probe in probes]

        small = len(self.manifest) * len(probes) < SEARCHED_ON_THE_LOOP
        return run() if small else await asyncio.to_thread(run)

    async def derive(self, corpus: Corpus) -> "Built":
        put = [entry async for part in corpus.read(corpus.changed_since(self.manifest)) for entry in part]
        removed = self.manifest.keys() - corpus.manifest.keys()
        index = await asyncio.to_thread(self.index.updated, put, removed) if put or removed else self.index
        return Built(corpus.manifest, index, corpus.edition)


@dataclass
class Shelf:
    """One workspace's indexes, by snapshot and space. Each shares the memory of its nearest neighbour."""

    built: dict[tuple[str, str], Built] = field(default_factory=dict)
    pinned: Collection[str] = ()
    building: asyncio.Lock = field(default_factory=asyncio.Lock)

    def current(self, corpus: Corpus) -> Built | None:
        known = self.built.get((corpus.snapshot, corpus.space))
        return known if known and known.edition >= corpus.edition else None

    def nearest(self, corpus: Corpus) -> Built:
        alike = [Built(), *(each for (_, space), each in self.built.items() if space == corpus.space)]
        return min(alike, key=lambda each: len(each.manifest.items() ^ corpus.manifest.items()))

    def drop_spares(self) -> None:
        spares = [key for key in self.built if key[0] != DRAFT and key[0] not in self.pinned]
        for key in surplus({key: time.monotonic() - self.built[key].used_at for key in spares}):
            del self.built[key]


class InProcess:
    def __init__(self, manifests: Manifests) -> None:
        self._manifests = manifests
        self._shelves: defaultdict[str, Shelf] = defaultdict(Shelf)

    async def open(self, corpus: Corpus) -> Built:
        shelf = self._shelves[corpus.workspace]
        if not (built := shelf.current(corpus)):
            async with shelf.building:
                built = shelf.current(corpus) or await self._build(shelf, corpus)
        built.used_at = time.monotonic()
        return built

    async def tidy(self) -> None:
        """Also empties the shelves of the workspaces that have waited longest, until the rest fit."""
        room = ENTRIES_IN_MEMORY
        filled = [shelf for shelf in self._shelves.values() if shelf.built]
        for shelf in sorted(filled, key=lambda shelf: -max(each.used_at for each in shelf.built.values())):
            if room <= 0:
                shelf.built.clear()
            else:
                shelf.drop_spares()
                room -= max(len(each.manifest) for each in shelf.built.values())

    async def close(self) -> None:
        self._shelves.clear()

    async def _build(self, shelf: Shelf, corpus: Corpus) -> Built:
        earlier = shelf.built.get((corpus.snapshot, corpus.space))
        built = await (earlier or shelf.nearest(corpus)).derive(corpus)
        if not corpus.stands_in:
            shelf.built = {key: each for key, each in shelf.built.items() if key[0] != corpus.snapshot}
        shelf.built[corpus.snapshot, corpus.space] = built
        if not earlier:
            shelf.pinned = await self._manifests.lately_live(corpus.workspace, PINNED_SNAPSHOTS)
            await self.tidy()
        return built
