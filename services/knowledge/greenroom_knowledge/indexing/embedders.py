"""The embedder in use, and the one before it, which goes on serving until the new vectors are made."""

from datetime import datetime

from cachetools import TTLCache

from greenroom_chassis.clock import now
from greenroom_chassis.collections import index
from greenroom_chassis.embedding import open_embedder
from greenroom_chassis.service import Service
from greenroom_contracts.values import Model
from greenroom_knowledge.indexing.vectors import VectorStore

FORMER_TRIED = 2  # the last may itself have been replaced before it had caught up
FORMER_KEPT_SECONDS = 600


class EmbedderUse(Model):
    embedder: str
    started_at: datetime


class Embedders:
    def __init__(self, service: Service) -> None:
        self.current = VectorStore(service, service.shared(open_embedder))
        self._service = service
        self._uses = service.collection("embedders", EmbedderUse, index("embedder", unique=True))
        self._noted: set[str] = set()
        self._former: TTLCache[str, VectorStore] = TTLCache(FORMER_TRIED, FORMER_KEPT_SECONDS)

    async def note_use(self, workspace: str) -> None:
        if self.current.embedder and workspace not in self._noted:
            use = {"embedder": self.current.embedder.name}
            await self._uses.of(workspace).upsert(use, {"$set": {"started_at": now()}})
            self._noted.add(workspace)

    async def former(self, workspace: str) -> list[str]:
        """The latest first. With no model server set, a provider's would be asked of the client's default."""
        used = [use.embedder for use in await self._uses.of(workspace).find(sort="-started_at")]
        current = self.current.embedder and self.current.embedder.name
        reachable = [
            name for name in used if self._service.settings.model_url or not name.startswith("provider:")
        ]
        return [name for name in reachable if name != current][:FORMER_TRIED]

    def open(self, name: str) -> VectorStore:
        settings = self._service.settings.model_copy(update={"embedder": name})
        self._former[name] = store = self._former.get(name) or VectorStore(
            self._service, open_embedder(settings)
        )
        return store

    def release_unused(self) -> None:
        self._former.expire()
