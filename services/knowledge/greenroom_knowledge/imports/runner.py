"""Carries imports out. Everything is read before anything is written, so a refusal changes nothing."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import aclosing
from typing import Any

from pymongo.errors import ConnectionFailure

from greenroom_chassis.features import Feature, every
from greenroom_chassis.outbound import Outbound
from greenroom_chassis.service import Service
from greenroom_contracts.errors import Problem, TooLarge
from greenroom_knowledge.entries.draft import Draft
from greenroom_knowledge.entries.revisions import batches
from greenroom_knowledge.imports.applying import Application
from greenroom_knowledge.imports.formats.documents import Reading
from greenroom_knowledge.imports.jobs import Job, Jobs
from greenroom_knowledge.imports.parser import Parser
from greenroom_knowledge.imports.rules import without_repeated_ids
from greenroom_knowledge.imports.uploads import Fetch, files_in
from greenroom_knowledge.imports.web import Web

WORKERS = 3
ATTEMPTS = 3
DEADLINE_SECONDS = 3600
HEARTBEAT_SECONDS = 0.5
FETCHED_AT_ONCE = 4
MAX_CHARACTERS = 200_000_000

log = logging.getLogger(__name__)


class ImportRunner(Feature):
    def __init__(self, service: Service, draft: Draft, jobs: Jobs) -> None:
        super().__init__(service)
        self._draft = draft
        self._jobs = jobs
        self._web = Web(Outbound(service.settings.outbound_allow))

    @every(seconds=1)
    async def work(self) -> None:
        async with asyncio.TaskGroup() as workers:
            for _ in range(WORKERS):
                workers.create_task(self._jobs.work_waits.answer(self._run_next))

    async def _run_next(self) -> bool:
        if not (job := await self._jobs.claim()):
            return False
        progress: dict[str, int] = {}
        running = asyncio.create_task(self._outcome(job, progress))
        try:
            while not (await asyncio.wait([running], timeout=HEARTBEAT_SECONDS))[0]:
                if not await self._jobs.update(job, **progress):
                    return True
            await self._jobs.update(job, **progress, **running.result())
        finally:
            running.cancel()
            await asyncio.wait([running])
        return True

    async def _outcome(self, job: Job, progress: dict[str, int]) -> dict[str, Any]:
        if job.attempts > ATTEMPTS:
            return {"status": "failed", "failure": f"It was interrupted {ATTEMPTS} times. Import it again."}
        try:
            async with asyncio.timeout(DEADLINE_SECONDS):
                readings = await self._read(await self._files(job), progress)
            totals = await Application(self._draft, self._jobs, job).run(readings)
        except ConnectionFailure:
            raise  # the job is taken up again once the store is back
        except Problem as problem:
            return {"status": "failed", "failure": problem.detail}
        except TimeoutError:
            return {"status": "failed", "failure": "It could not be read within an hour. Split it."}
        except Exception:
            log.exception("An import failed")
            return {"status": "failed", "failure": "Something went wrong. The operator's log has the cause."}
        if any(reading.documents for reading in readings):
            return {**totals, "status": "done"}
        why = next(iter(totals["problems"]), f"{readings[0].name}: {readings[0].problems[0]}")
        return {**totals, "status": "failed", "failure": f"Nothing could be taken. {why}"}

    async def _files(self, job: Job) -> list[Fetch]:
        if job.url:
            return await self._web.pages_at(job.url)
        return await asyncio.to_thread(files_in, await self._jobs.upload_of(job))

    async def _read(self, files: Sequence[Fetch], progress: dict[str, int]) -> list[Reading]:
        readings: list[Reading] = []
        characters = 0
        progress["files"] = len(files)
        async with aclosing(Parser()) as parser:
            for batch in batches(files, FETCHED_AT_ONCE):
                for got in await asyncio.gather(*(fetch() for fetch in batch)):
                    readings.append(got if isinstance(got, Reading) else await parser.read(got))
                    characters += sum(len(document.body) for document in readings[-1].documents)
                    if characters > MAX_CHARACTERS:
                        raise TooLarge(f"It holds more than {MAX_CHARACTERS:,} characters of text. Split it.")
                    progress["files_read"] = len(readings)
        return without_repeated_ids(readings)
