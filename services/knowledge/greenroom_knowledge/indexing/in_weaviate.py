"""Indexes kept in Weaviate: a tenant for each snapshot, written once, and one for the draft.

A tenant is sealed when it is whole, and the seal is read before every search. So one that was dropped, lost
or left half built is never searched, but built again from MongoDB.
"""

import asyncio
import inspect
import re
from collections import defaultdict
from collections.abc import Sequence

from greenroom_chassis.clock import now
from greenroom_chassis.language import blocks, synonyms, terms
from greenroom_chassis.service import Service
from greenroom_contracts.errors import Unavailable
from greenroom_contracts.knowledge.snapshots import DRAFT
from greenroom_contracts.values import content_hash
from greenroom_knowledge.entries.revisions import batches
from greenroom_knowledge.indexing.backend import PINNED_SNAPSHOTS, SPARE_SECONDS, Corpus, surplus
from greenroom_knowledge.indexing.ledger import Ledger, Listing, Record
from greenroom_knowledge.indexing.vectors import VectorStore
from greenroom_knowledge.search import chunks, entries
from greenroom_knowledge.search.weaviate import objects
from greenroom_knowledge.search.weaviate.server import Server
from greenroom_knowledge.search.weaviate.tenant import Tenant
from greenroom_knowledge.snapshots.manifests import Manifests, unpacked

IN_USE_SECONDS = 300

# A tenant outlives the code that filled it. Keywords that were cut another way would match nothing.
_CODE = content_hash(*map(inspect.getsource, (blocks, chunks, synonyms, terms, entries, objects)))


class InWeaviate:
    def __init__(self, service: Service, manifests: Manifests, vectors: VectorStore) -> None:
        self._server = Server(service.settings)
        self._ledger = Ledger(service)
        self._manifests = manifests
        self._vectors = vectors

    async def open(self, corpus: Corpus) -> Tenant:
        listing = listing_of(corpus.workspace, corpus.snapshot, corpus.space)
        tenant = Tenant(self._server, listing.name)
        await self._ledger.note_use(listing)
        if await tenant.sealed() != corpus.edition:
            async with self._ledger.holding(listing) as record:
                if record.edition is None or await tenant.sealed() != record.edition:
                    await self._fill(tenant, record, corpus)
                elif record.edition < corpus.edition:
                    await self._catch_up(tenant, record, corpus)
        return tenant

    async def tidy(self) -> None:
        by_workspace = defaultdict(list)
        for record in await self._ledger.everything():
            by_workspace[record.workspace].append(record)
        for workspace, records in by_workspace.items():
            for unused in await self._unused(workspace, records):
                async with self._ledger.holding(unused) as record:
                    await Tenant(self._server, record.name).drop()
                    await self._ledger.forget(record)

    async def close(self) -> None:
        await self._server.close()

    async def _fill(self, tenant: Tenant, record: Record, corpus: Corpus) -> None:
        """Never on top of what is there: replaced objects would leave traces in the BM25 statistics."""
        await self._ledger.save(record, None, {})
        await tenant.start_afresh()
        written = sum([await tenant.put(part, corpus.edition) async for part in corpus.read(corpus.manifest)])
        if (held := await tenant.count()) != written:
            raise Unavailable(f"Weaviate holds {held:,} of the {written:,} chunks that it was given.")
        await self._seal(tenant, record, corpus)

    async def _catch_up(self, tenant: Tenant, record: Record, corpus: Corpus) -> None:
        held = await asyncio.to_thread(unpacked, record.manifest)
        changed = corpus.changed_since(held)
        stale = held.keys() - corpus.manifest.keys() | held.keys() & changed.keys()
        # If this process dies, the next one must write these again, even if their edits were undone.
        await self._ledger.save(record, record.edition, {**held, **dict.fromkeys([*changed, *stale], "")})
        async for part in corpus.read(changed):
            await tenant.put(part, corpus.edition)
        for ids in batches(stale):
            await tenant.prune(ids, corpus.edition)
        await self._seal(tenant, record, corpus)

    async def _seal(self, tenant: Tenant, record: Record, corpus: Corpus) -> None:
        await self._ledger.save(record, corpus.edition, corpus.manifest if corpus.snapshot == DRAFT else {})
        await tenant.seal(corpus.edition)

    async def _unused(self, workspace: str, records: Sequence[Record]) -> list[Record]:
        idle = {each.name: (now() - each.used_at).total_seconds() for each in records}
        recipe = _recipe(await self._vectors.space())
        outdated = [
            each.name for each in records if each.recipe != recipe and idle[each.name] > SPARE_SECONDS
        ]
        spares = [each for each in records if each.recipe == recipe and each.snapshot != DRAFT]
        pinned = await self._manifests.lately_live(workspace, PINNED_SNAPSHOTS) if spares[1:] else []
        extra = surplus({each.name: idle[each.name] for each in spares if each.snapshot not in pinned})
        return [
            each for each in records if each.name in (*outdated, *extra) and idle[each.name] > IN_USE_SECONDS
        ]


def listing_of(workspace: str, snapshot: str, space: str) -> Listing:
    """A tenant's name has room for 64 characters, so the hash at its end is what keeps it apart."""
    recipe = _recipe(space)
    readable = re.sub(r"[^A-Za-z0-9_]", "_", workspace)[:24]
    name = f"{readable}-{recipe[:6]}-{snapshot[:6]}-{content_hash(workspace, recipe, snapshot)[:24]}"
    return Listing(workspace=workspace, name=name, snapshot=snapshot, recipe=recipe)


def _recipe(space: str) -> str:
    return content_hash(space, _CODE)
