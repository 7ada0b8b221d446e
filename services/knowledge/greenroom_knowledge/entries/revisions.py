"""Every text that an entry has had, under the hash of its content. None is ever changed or removed."""

from collections.abc import AsyncIterator, Iterable, Mapping
from typing import Any

from greenroom_chassis.batching import batches
from greenroom_chassis.collections import index
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Principal
from greenroom_contracts.config.configurations import policy_keys
from greenroom_contracts.knowledge.entries import EntryText
from greenroom_contracts.values import content_hash

Manifest = Mapping[str, str]  # each entry's id, with the hash of its text

BATCH = 250
_WRITES_A_POLICY = {"policy_keys": {"$gt": ""}}


class Revision(EntryText):
    hash: str
    policy_keys: list[str]
    author: str  # the first to write it
    author_id: str | None = None


def hash_of(text: EntryText) -> str:
    return content_hash(text.title, text.body, text.source_url)


def text_of(text: EntryText) -> dict[str, Any]:
    return {"title": text.title, "body": text.body, "source_url": text.source_url}


class Revisions:
    def __init__(self, service: Service) -> None:
        indexes = index("hash", unique=True), index("policy_keys", only=_WRITES_A_POLICY)
        self._stored = service.collection("revisions", Revision, *indexes)

    async def add(self, workspace: str, texts: Mapping[str, EntryText], author: Principal) -> None:
        def fields(text: EntryText) -> dict[str, Any]:
            keys = sorted(policy_keys(f"{text.title}\n{text.body}"))
            return {**text_of(text), "policy_keys": keys, "author": author.name, "author_id": author.id}

        writes = (({"hash": name}, {"$setOnInsert": fields(text)}) for name, text in texts.items())
        await self._stored.of(workspace).update_each(writes, upsert=True)

    async def read(self, workspace: str, manifest: Manifest) -> dict[str, Revision]:
        """By entry id."""
        return {id_: text async for part in self.parts(workspace, manifest) for id_, text in part.items()}

    async def parts(self, workspace: str, manifest: Manifest) -> AsyncIterator[dict[str, Revision]]:
        """By entry id, a few at a time."""
        for part in batches(manifest.items(), BATCH):
            found = await self._stored.of(workspace).find({"hash": {"$in": [name for _, name in part]}})
            by_hash = {revision.hash: revision for revision in found}
            yield {entry_id: by_hash[name] for entry_id, name in part}

    async def headings(self, workspace: str, hashes: Iterable[str]) -> dict[str, tuple[str, Principal]]:
        """The title and the author of each, by hash."""
        where = {"hash": {"$in": list(hashes)}}
        found = await self._stored.of(workspace).fields(where, "hash title author author_id")
        return {
            each["hash"]: (each["title"], Principal(id=each.get("author_id"), name=each["author"]))
            for each in found
        }

    async def matching(self, workspace: str, condition: Mapping[str, str]) -> list[str]:
        """The hashes of those whose title or body meets it."""
        where = {"$or": [{"title": condition}, {"body": condition}]}
        return [each["hash"] for each in await self._stored.of(workspace).fields(where, "hash")]

    async def writers(self, workspace: str, manifest: Manifest) -> dict[str, list[str]]:
        """Each policy key that is written, with its entries."""
        found = await self._stored.of(workspace).fields(_WRITES_A_POLICY, "hash policy_keys")
        keys = {each["hash"]: each["policy_keys"] for each in found}
        writers: dict[str, list[str]] = {}
        for entry_id, name in manifest.items():
            for key in keys.get(name, ()):
                writers.setdefault(key, []).append(entry_id)
        return writers
