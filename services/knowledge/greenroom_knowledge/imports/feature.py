"""Starting and watching imports, and exporting."""

import asyncio

from greenroom_chassis.clock import new_id, now
from greenroom_chassis.features import Feature, atomic, handles
from greenroom_chassis.service import Service
from greenroom_chassis.store import after_commit
from greenroom_contracts.callers import Caller
from greenroom_contracts.errors import LimitReached, NotFound
from greenroom_contracts.knowledge.imports import (
    ApplyImport,
    ExportKnowledge,
    GetImport,
    Import,
    ImportChoices,
    ImportedFile,
    ListImportedFiles,
    ListImports,
    StartImport,
)
from greenroom_contracts.values import File, Page
from greenroom_knowledge.entries.draft import Draft
from greenroom_knowledge.imports.export import export
from greenroom_knowledge.imports.jobs import Job, Jobs
from greenroom_knowledge.imports.uploads import files_in

MAX_WAITING = 1000


class Imports(Feature):
    def __init__(self, service: Service, draft: Draft, jobs: Jobs) -> None:
        super().__init__(service)
        self._draft = draft
        self._jobs = jobs

    @handles
    async def start(self, caller: Caller, request: StartImport) -> Import:
        if await self._jobs.under_way(caller.workspace) >= MAX_WAITING:
            raise LimitReached(f"{MAX_WAITING:,} imports are waiting already. Send many files as one zip.")
        upload, name = None, request.url or ""
        if request.file:
            await asyncio.to_thread(files_in, request.file)
            upload, name = await self._jobs.keep_upload(caller.workspace, request.file), request.file.name
        return await self._queue(
            caller, request, request.source or name, request.url, upload, request.preview
        )

    @handles
    async def apply(self, caller: Caller, request: ApplyImport) -> Import:
        job = await self._job(caller, request.id)
        # A choice that is not given stays as it was previewed.
        choices = job.model_copy(update=request.model_dump(exclude_unset=True))
        return await self._queue(caller, choices, job.source, job.url, job.upload, False)

    @handles
    async def get(self, caller: Caller, request: GetImport) -> Import:
        return await self._shown(await self._job(caller, request.id))

    @handles
    async def list_imports(self, caller: Caller, request: ListImports) -> Page[Import]:
        page = await self._jobs.stored.of(caller.workspace).page(request, sort="-created_at id")
        return Page[Import](items=[await self._shown(job) for job in page.items], next=page.next)

    @handles
    async def list_files(self, caller: Caller, request: ListImportedFiles) -> Page[ImportedFile]:
        job = await self._job(caller, request.id)
        page = await self._jobs.reports.of(caller.workspace).page(request, {"job": job.id}, sort="number")
        return Page[ImportedFile](items=[*page.items], next=page.next)

    @handles
    async def export(self, caller: Caller, request: ExportKnowledge) -> File:
        written = (await self._draft.view(caller.workspace)).written
        entries = await self._draft.revisions.read(caller.workspace, written)
        return await asyncio.to_thread(export, entries, request.format)

    @atomic
    async def _queue(
        self,
        caller: Caller,
        choices: ImportChoices,
        source: str,
        url: str | None,
        upload: str | None,
        preview: bool,
    ) -> Import:
        job = Job(
            id=new_id("import"),
            workspace=caller.workspace,
            author=caller.actor,
            author_id=caller.actor_id,
            source=source,
            url=url,
            upload=upload,
            preview=preview,
            overwrite=choices.overwrite,
            remove_vanished=choices.remove_vanished,
            created_at=now(),
            due=now(),
        )
        await self._jobs.stored.of(caller.workspace).insert(job)
        if not preview:
            await self.outbox.audit(caller, "knowledge.imported", job.id, source)
        after_commit(self._jobs.work_waits.ring)
        return Import.of(job)

    async def _job(self, caller: Caller, job_id: str) -> Job:
        if job := await self._jobs.stored.of(caller.workspace).get({"id": job_id}):
            return job
        raise NotFound(f"There is no import {job_id!r}.")

    async def _shown(self, job: Job) -> Import:
        indexing = await self._draft.heads.of(job.workspace).count(
            {"origin.job": job.id, "status": "indexing"}
        )
        status = "indexing" if job.status == "done" and indexing else job.status
        return Import.of(job, indexing=indexing, status=status)
