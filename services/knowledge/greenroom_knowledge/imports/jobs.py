"""Imports as stored: the job, its upload and its report. A job outlives the process that began it."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from greenroom_chassis.clock import new_id, now
from greenroom_chassis.collections import expiry_index, index, sweep_index
from greenroom_chassis.service import Service
from greenroom_contracts.errors import NotFound
from greenroom_contracts.knowledge.imports import Import, ImportedFile
from greenroom_contracts.values import File, Model
from greenroom_knowledge.bell import Bell

LEASE = timedelta(seconds=8)
UPLOAD_KEPT = timedelta(days=2)
REPORT_KEPT = timedelta(days=30)
PART_BYTES = 4 * 2**20
_RUNNING = {"status": "running"}


class Job(Import):
    workspace: str
    url: str | None
    upload: str | None
    due: datetime
    attempts: int = 0


class UploadPart(Model):
    upload: str
    number: int
    name: str
    content: bytes
    created_at: datetime


class FileReport(ImportedFile):
    job: str
    created_at: datetime


class Jobs:
    def __init__(self, service: Service) -> None:
        kept = expiry_index("created_at", int(REPORT_KEPT.total_seconds()))
        lookups = index("id", unique=True), index("-created_at id"), index("status")
        self.stored = service.collection(
            "imports", Job, *lookups, sweep_index("created_at id", only=_RUNNING), kept
        )
        self.reports = service.collection(
            "import_reports", FileReport, index("job number", unique=True), kept
        )
        self._parts = service.collection(
            "uploads",
            UploadPart,
            index("upload number"),
            expiry_index("created_at", int(UPLOAD_KEPT.total_seconds())),
        )
        self.work_waits = Bell()

    async def under_way(self, workspace: str) -> int:
        return await self.stored.of(workspace).count({**_RUNNING, "preview": False})

    async def keep_upload(self, workspace: str, file: File) -> str:
        upload = new_id("upload")
        for number, at in enumerate(range(0, len(file.content) or 1, PART_BYTES)):
            content = file.content[at : at + PART_BYTES]
            part = UploadPart(upload=upload, number=number, name=file.name, content=content, created_at=now())
            await self._parts.of(workspace).insert(part)
        return upload

    async def upload_of(self, job: Job) -> File:
        parts = await self._parts.of(job.workspace).find({"upload": job.upload}, sort="number")
        if not parts or parts[0].number:
            raise NotFound(f"An upload is kept for {UPLOAD_KEPT.days} days. Send the file again.")
        return File(name=parts[0].name, content=b"".join(part.content for part in parts))

    async def claim(self) -> Job | None:
        """A job that nobody works on. Those of one workspace run in the order in which they came."""
        waiting = await self.stored.everywhere().fields(_RUNNING, "workspace id due", sort="created_at id")
        for first in reversed({job["workspace"]: job for job in reversed(waiting)}.values()):
            if first["due"] <= now():
                lease = {"$set": {"due": now() + LEASE}, "$inc": {"attempts": 1}}
                if job := await self.stored.everywhere().update({**first, **_RUNNING}, lease):
                    return job
        return None

    async def update(self, job: Job, **fields: Any) -> bool:
        """Also renews the lease. False if another process has taken the job over."""
        mine = {"id": job.id, "attempts": job.attempts, **_RUNNING}
        return bool(
            await self.stored.of(job.workspace).update_all(mine, {"$set": {**fields, "due": now() + LEASE}})
        )

    async def report(self, job: Job, files: Iterable[ImportedFile]) -> None:
        writes = (
            (
                {"job": job.id, "number": file.number},
                {"$set": {**file.model_dump(), "created_at": job.created_at}},
            )
            for file in files
        )
        await self.reports.of(job.workspace).update_each(writes, upsert=True)
