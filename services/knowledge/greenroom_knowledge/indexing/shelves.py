"""Which indexes a process keeps in memory. Any that it drops is built again when it is asked for."""

import asyncio
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from greenroom_contracts.knowledge.snapshots import DRAFT
from greenroom_knowledge.entries.revisions import Manifest
from greenroom_knowledge.search.index import Index

SPARE_INDEXES = 4  # for each workspace, beside the draft and the last two live snapshots
SPARE_SECONDS = 3600
ENTRIES_IN_MEMORY = 50_000


@dataclass
class Built:
    manifest: Manifest
    index: Index
    keywords_only: bool
    used_at: float = field(default_factory=time.monotonic)


@dataclass
class Shelf:
    """One workspace's indexes. Each is derived from its nearest neighbour, and shares its memory."""

    built: dict[str, Built] = field(default_factory=dict)
    pinned: Collection[str] = ()
    building: asyncio.Lock = field(default_factory=asyncio.Lock)

    def nearest(self, manifest: Manifest, *, keywords_only: bool) -> Built:
        alike = [each for each in self.built.values() if each.keywords_only == keywords_only]
        candidates = [Built({}, Index(), keywords_only), *alike]
        return min(candidates, key=lambda each: len(each.manifest.items() ^ manifest.items()))

    def drop_spares(self) -> None:
        spare = [name for name in self.built if name != DRAFT and name not in self.pinned]
        spare.sort(key=lambda name: -self.built[name].used_at)
        # The one last used is kept however old: it may have gone live since the pins were read.
        for rank, name in enumerate(spare[1:], 1):
            if rank >= SPARE_INDEXES or time.monotonic() - self.built[name].used_at > SPARE_SECONDS:
                del self.built[name]


def drop_least_used(shelves: Mapping[str, Shelf]) -> None:
    """Empty the shelves of the workspaces that have waited longest, until the rest fit."""
    room = ENTRIES_IN_MEMORY
    filled = [shelf for shelf in shelves.values() if shelf.built]
    for shelf in sorted(filled, key=lambda shelf: -max(each.used_at for each in shelf.built.values())):
        if room <= 0:
            shelf.built.clear()
        else:
            shelf.drop_spares()
            room -= max(len(each.manifest) for each in shelf.built.values())
