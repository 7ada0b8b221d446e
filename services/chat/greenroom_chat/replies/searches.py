"""Passages for questions: a batch in one request, and those of an immutable snapshot only once."""

from collections.abc import Sequence

from cachetools import TTLCache

from greenroom_chassis.bus import Bus
from greenroom_contracts.callers import Caller
from greenroom_contracts.chat.replies import Situation
from greenroom_contracts.knowledge.search import Passage, Query, Search
from greenroom_contracts.knowledge.snapshots import DRAFT
from greenroom_contracts.values import content_hash

PASSAGES = 5
KEPT_SEARCHES = 4000
KEEP_SECONDS = 600  # the knowledge service may restart with another embedder


class Searches:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._kept: TTLCache[str, list[Passage]] = TTLCache(KEPT_SEARCHES, KEEP_SECONDS)

    async def find(
        self, caller: Caller, snapshot: str, situations: Sequence[Situation]
    ) -> list[list[Passage]]:
        queries = [Query(text=each.question, history=each.history) for each in situations]
        keys = [content_hash(caller.workspace, snapshot, query) for query in queries]
        found = {key: kept for key in keys if (kept := self._kept.get(key)) is not None}
        if missing := {key: query for key, query in zip(keys, queries, strict=True) if key not in found}:
            request = Search(snapshot=snapshot, queries=list(missing.values()), limit=PASSAGES)
            results = await self._bus.ask(caller, request)
            searched = dict(zip(missing, results.passages, strict=True))
            if snapshot != DRAFT and not results.provisional:
                self._kept.update(searched)
            found |= searched
        return [found[key] for key in keys]
