"""Puts the knowledge service together."""

from greenroom_chassis.service import Service
from greenroom_knowledge.entries.draft import Draft
from greenroom_knowledge.entries.feature import Entries
from greenroom_knowledge.entries.revisions import Revisions
from greenroom_knowledge.imports.feature import Imports
from greenroom_knowledge.imports.jobs import Jobs
from greenroom_knowledge.imports.runner import ImportRunner
from greenroom_knowledge.indexing.backend import Backend
from greenroom_knowledge.indexing.embedders import Embedders
from greenroom_knowledge.indexing.in_process import InProcess
from greenroom_knowledge.indexing.indexer import Indexer
from greenroom_knowledge.indexing.indexes import Indexes
from greenroom_knowledge.indexing.searching import Searching
from greenroom_knowledge.indexing.vectors import VectorStore
from greenroom_knowledge.snapshots.feature import Snapshots
from greenroom_knowledge.snapshots.manifests import Manifests


async def wire(service: Service) -> None:
    draft = Draft(service, Revisions(service))
    jobs = Jobs(service)
    manifests = Manifests(service, draft)
    embedders = Embedders(service)
    vectors = embedders.current
    indexes = Indexes(draft, manifests, embedders, _backend(service, manifests, vectors))
    service.on_stop.push_async_callback(indexes.close)
    service.mount(
        Entries(service, draft, jobs),
        Snapshots(service, draft, manifests, jobs),
        Imports(service, draft, jobs),
        ImportRunner(service, draft, jobs),
        Indexer(service, draft, embedders, indexes),
        Searching(service, draft, manifests, vectors, indexes),
    )


def _backend(service: Service, manifests: Manifests, vectors: VectorStore) -> Backend:
    if not service.settings.weaviate_url:
        return InProcess(manifests)
    from greenroom_knowledge.indexing.in_weaviate import (
        InWeaviate,  # its client takes over a second to import
    )

    return InWeaviate(service, manifests, vectors)
