"""Carries imports out. Everything is read before anything is written, so a refusal changes nothing."""

import asyncio
import logging
from collections import defaultdict
from contextlib import aclosing
from datetime import datetime
from functools import partial
from typing import Any

from greenroom_chassis.batching import batches
from greenroom_chassis.clock import now
from greenroom_chassis.credentials import Cipher
from greenroom_chassis.features import Feature, job
from greenroom_chassis.jobs import Job
from greenroom_chassis.jobs.timing import heartbeat
from greenroom_chassis.outages import is_store_outage
from greenroom_chassis.outbound import Outbound, origin_of
from greenroom_chassis.service import Service
from greenroom_contracts.errors import Problem, TooLarge
from greenroom_contracts.knowledge.sources import ReadSource
from greenroom_contracts.messages import Message, with_codes
from greenroom_knowledge.entries.draft import DraftEntries
from greenroom_knowledge.imports.formats.documents import Reading
from greenroom_knowledge.imports.parser import Parser
from greenroom_knowledge.imports.repository import RUN_IMPORTS, ImportRepository, StoredImport
from greenroom_knowledge.imports.rules import without_repeated_ids
from greenroom_knowledge.imports.sources.access import headers_for
from greenroom_knowledge.imports.sources.syncing import Sync
from greenroom_knowledge.imports.sources.writing import SyncWriter
from greenroom_knowledge.imports.translations import with_translations
from greenroom_knowledge.imports.uploads import Fetch, files_in
from greenroom_knowledge.imports.web import WebFetcher
from greenroom_knowledge.imports.writing import ImportWriter

ATTEMPTS = 3
DEADLINE_SECONDS = 3600
PROGRESS_SECONDS = 0.5
FETCHED_AT_ONCE = 4
MAX_CHARACTERS = 200_000_000

log = logging.getLogger(__name__)


class ImportRunner(Feature):
    def __init__(self, service: Service, draft: DraftEntries, imports: ImportRepository) -> None:
        super().__init__(service)
        self._draft = draft
        self._imports = imports
        self._outbound = Outbound(service.settings.outbound_allow)

    @job(RUN_IMPORTS, workers=3)
    async def run_next(self, job: Job) -> datetime | None:
        if not (stored := await self._imports.start_next(job.workspace)):
            return None
        progress: dict[str, int] = defaultdict(int)
        async with heartbeat(lambda: self._imports.update(stored, dict(progress)), PROGRESS_SECONDS):
            outcome = await self._outcome(stored, progress)
        await self._imports.update(stored, progress | outcome | {"sync": None})
        return now()

    async def _outcome(self, stored: StoredImport, progress: dict[str, int]) -> dict[str, Any]:
        if stored.attempts > ATTEMPTS:
            return _failed(Message("import_interrupted", count=ATTEMPTS))
        try:
            if stored.sync:
                return await self._sync(stored, stored.sync, progress)
            shown = await self._imports.shown_by(stored.workspace, stored.applies) if stored.applies else None
            only_removes = shown and not (shown.was_preview or stored.overwrite)
            async with asyncio.timeout(DEADLINE_SECONDS):
                readings = (
                    [] if only_removes else await self._read(stored, progress, await self._files(stored))
                )
            totals = await ImportWriter(self._draft, self._imports, stored, shown).run(readings)
        except Problem as problem:
            return _failed(problem.detail)
        except TimeoutError:
            return _failed(Message("import_too_slow"))
        except Exception as error:
            if is_store_outage(error):
                raise  # it runs again once the store is back
            log.exception("An import failed")
            return _failed(Message("import_crashed"))
        if only_removes or totals["vanished"] or any(reading.documents for reading in readings):
            return {**totals, "status": "done"}
        first = next((each for each in readings if each.problems and not each.skipped), readings[0])
        reason = [*first.problems, *first.notes][0]
        return totals | _failed(Message("import_took_nothing", file=first.name, problem=reason))

    async def _sync(
        self, stored: StoredImport, request: ReadSource, progress: dict[str, int]
    ) -> dict[str, Any]:
        access = request.access
        secret = access.secret and self.service.shared(Cipher).decrypt(stored.workspace, access.secret)
        async with asyncio.timeout(DEADLINE_SECONDS):
            headers = {origin_of(access.url): await headers_for(access, secret, self._outbound)}
            fetcher = WebFetcher(self._outbound, DEADLINE_SECONDS, headers)
            read, writer = partial(self._read, stored, progress), SyncWriter(self._draft, stored)
            report = await Sync(request, fetcher, read, writer).run()
        totals = report.model_dump(include={"added", "edited", "removed", "unchanged"})
        return {**totals, "sync_report": report.model_dump(), "status": "done"}

    async def _files(self, stored: StoredImport) -> list[Fetch]:
        if stored.url:
            return await WebFetcher(self._outbound, DEADLINE_SECONDS).pages_at(stored.url)
        return await asyncio.to_thread(files_in, await self._imports.upload_of(stored))

    async def _read(
        self, stored: StoredImport, progress: dict[str, int], files: list[Fetch]
    ) -> list[Reading]:
        readings: list[Reading] = []
        characters = 0
        progress["files"] += len(files)
        async with aclosing(Parser()) as parser:
            for batch in batches(files, FETCHED_AT_ONCE):
                for got in await asyncio.gather(*(fetch() for fetch in batch)):
                    if isinstance(got, Reading):
                        readings.append(got)
                    else:
                        readings.append(await parser.read(got.model_copy(update={"columns": stored.columns})))
                    characters += sum(len(document.body) for document in readings[-1].documents)
                    if characters > MAX_CHARACTERS:
                        raise TooLarge.of("import_too_large", limit=MAX_CHARACTERS)
                    progress["files_read"] += 1
        return await asyncio.to_thread(with_translations, without_repeated_ids(readings))


def _failed(reason: str) -> dict[str, Any]:
    return {"status": "failed", **with_codes(failure=reason)}
