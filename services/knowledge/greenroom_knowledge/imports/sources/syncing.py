"""One sync: reads a source, and decides what of it can be believed."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from greenroom_chassis.outbound import origin_of
from greenroom_contracts.errors import Invalid, Problem
from greenroom_contracts.knowledge.sources import ReadSource, SyncReport
from greenroom_contracts.messages import Message
from greenroom_knowledge.entries.heads import Origin
from greenroom_knowledge.imports.formats.documents import Reading
from greenroom_knowledge.imports.sources.help_desks import intercom_articles, zendesk_articles
from greenroom_knowledge.imports.sources.impostors import made_up_addresses, without_impostors
from greenroom_knowledge.imports.sources.writing import LISTED, SyncWriter
from greenroom_knowledge.imports.uploads import Fetch
from greenroom_knowledge.imports.web import WebFetcher

# A source that shrinks by more than both at once is taken to be broken.
LOSS_IN_ARTICLES, LOSS_AS_SHARE = 1, 0.25
_GONE = (404, 410)


@dataclass
class Sync:
    _request: ReadSource
    _fetcher: WebFetcher
    _read: Callable[[list[Fetch]], Awaitable[list[Reading]]]
    _writer: SyncWriter

    async def run(self) -> SyncReport:
        readings = await self._read(await self._files())
        origins, earlier = await self._writer.earlier()
        if self._request.access.kind == "sitemap":
            addresses = made_up_addresses(readings, earlier)
            made_up = await self._read([partial(self._fetcher.page, each) for each in addresses])
            readings = await asyncio.to_thread(
                without_impostors, readings, made_up, earlier, self._request.remove_missing
            )
        problems = [
            Message("labelled", label=it.name, text=problem)
            for it in readings
            for problem in it.problems
            if not it.skipped
        ]
        if not (given := {document.id for reading in readings for document in reading.documents}):
            raise Invalid(problems[0] if problems else Message("source_empty"))
        absent = {id_: origin for id_, origin in origins.items() if id_ not in given}
        if self._request.remove_missing:
            gone = list(absent)
        elif len(origins) - len(given) > max(LOSS_IN_ARTICLES, LOSS_AS_SHARE * len(origins)):
            gone = []
        else:
            gone = await self._surely_gone(absent, readings)
        report = await self._writer.write(readings, gone)
        return SyncReport.of(report, missing=len(absent) - len(gone), problems=problems[:LISTED])

    async def _files(self) -> list[Fetch]:
        access = self._request.access
        if access.kind == "sitemap":
            return await self._fetcher.pages_of_sitemap(await self._fetcher.get(access.url))
        articles = zendesk_articles if access.kind == "zendesk" else intercom_articles
        return await articles(self._fetcher, origin_of(access.url))

    async def _surely_gone(self, absent: Mapping[str, Origin], readings: Sequence[Reading]) -> list[str]:
        by_file = {reading.name: reading for reading in readings}
        articles = {document.source_url for reading in readings for document in reading.documents}

        async def is_gone(file: str) -> bool:
            if file in by_file:
                return not by_file[file].problems
            return await self._is_offline(file, articles)

        return [id_ for id_, origin in absent.items() if await is_gone(origin.file)]

    async def _is_offline(self, url: str, articles: Collection[str | None]) -> bool:
        """A list can be cut short and still be valid, so an article that it has dropped is asked for.

        It must say that it is gone, or lead to another article. Any other answer may be an outage.
        """
        try:
            return (await self._fetcher.get(url)).url in articles
        except Problem as problem:
            status = problem.facts.get("http_status")
            # A help desk that has just given its list asks for a sign-in only for a restricted article.
            return status in _GONE or (status == 401 and self._request.access.kind != "sitemap")
