"""Writes what an import has read into the draft, and reports on it. Running it again does no harm."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

from greenroom_contracts.callers import Caller, Principal, Role
from greenroom_contracts.errors import LimitReached
from greenroom_contracts.knowledge.entries import MAX_ENTRIES
from greenroom_contracts.knowledge.imports import ImportAction, ImportedEntry, ImportedFile
from greenroom_knowledge.entries.draft import Draft
from greenroom_knowledge.entries.heads import Origin
from greenroom_knowledge.entries.revisions import batches, hash_of
from greenroom_knowledge.imports.formats.documents import Document, Reading
from greenroom_knowledge.imports.jobs import Job, Jobs
from greenroom_knowledge.imports.rules import action_for, takes_from_a_failed_file

WRITTEN_AT_ONCE = 100
PROBLEMS_LISTED = 100
ENTRIES_LISTED = 1000
_MOST_NOTABLE_FIRST = ["conflict", "edited", "added", "unchanged"]


class Application:
    def __init__(self, draft: Draft, jobs: Jobs, job: Job) -> None:
        self._draft = draft
        self._jobs = jobs
        self._job = job
        author = Principal(id=job.author_id, name=job.author)
        self._caller = Caller(workspace=job.workspace, principal=author, role=Role.ADMIN)
        self._doubtful: set[str] = set()  # the files with a problem, which may still hold their entries

    async def run(self, readings: Sequence[Reading]) -> dict[str, Any]:
        """The job's totals."""
        job = self._job
        self._doubtful = {reading.name for reading in readings if reading.problems}
        documents = [(reading.name, document) for reading in readings for document in reading.documents]
        present = (await self._draft.view(job.workspace)).written.keys()
        if (total := len(present | {document.id for _, document in documents})) > MAX_ENTRIES:
            raise LimitReached(
                f"That would make {total:,} entries. A workspace holds {MAX_ENTRIES:,} at most."
            )

        actions: dict[str, ImportAction] = {}
        for turn, batch in enumerate(batches(documents, WRITTEN_AT_ONCE), 1):
            actions |= await self._draft.changing(job.workspace, partial(self._write, batch, turn))
        vanished = await self._vanished(readings, actions)
        removed = 0
        for ids in batches(vanished if job.remove_vanished else [], WRITTEN_AT_ONCE):
            removed += await self._draft.changing(job.workspace, partial(self._remove, ids))

        for numbered in batches(enumerate(readings, 1)):
            await self._jobs.report(job, [_report(number, reading, actions) for number, reading in numbered])
        counts = Counter(actions.values())
        problems = [
            f"{each.name}: {problem}" for each in readings if not each.skipped for problem in each.problems
        ]
        return {
            **{action: counts[action] for action in ("added", "edited", "unchanged")},
            "conflicts": counts["conflict"],
            "removed": removed,
            "vanished": vanished,
            "problem_count": len(problems),
            "problems": problems[:PROBLEMS_LISTED],
        }

    async def _write(self, batch: Sequence[tuple[str, Document]], turn: int) -> dict[str, ImportAction]:
        job = self._job
        heads = await self._draft.find(job.workspace, [document.id for _, document in batch])
        actions: dict[str, ImportAction] = {}
        origins: dict[str, Origin] = {}
        for file, document in batch:
            head = heads.get(document.id)
            if head and head.origin and head.origin.job == job.id:  # written before a restart
                actions[document.id] = head.origin.action
                continue
            action = action_for(document, head, job.source, overwrite=job.overwrite)
            if not document.named and takes_from_a_failed_file(file, head, job.source, self._doubtful):
                action = "conflict"
                self._doubtful.add(file)  # or its entry under the longer id would count as vanished
            actions[document.id] = action
            if action != "conflict":
                origins[document.id] = Origin(
                    job=job.id, source=job.source, file=file, hash=hash_of(document), action=action
                )
        if not job.preview:
            await self._draft.write(self._caller, {d.id: d for _, d in batch if d.id in origins}, heads, turn)
            marks = (
                ({"id": id_}, {"$set": {"origin": origin.model_dump()}}) for id_, origin in origins.items()
            )
            await self._draft.heads.of(job.workspace).update_each(marks)
        return actions

    async def _vanished(self, readings: Sequence[Reading], given: dict[str, ImportAction]) -> list[str]:
        doubtful = self._doubtful
        if not given or (len(readings) == 1 and doubtful):
            return []
        heads = self._draft.heads.of(self._job.workspace)
        earlier = await heads.fields({"origin.source": self._job.source}, "id origin.file")
        return sorted(
            h["id"] for h in earlier if h["id"] not in given and h["origin"]["file"] not in doubtful
        )

    async def _remove(self, ids: Sequence[str]) -> int:
        heads = await self._draft.find(self._job.workspace, ids)
        going = [
            h.id for h in heads.values() if h.origin and (self._job.overwrite or h.origin.hash == h.hash)
        ]
        if not self._job.preview:
            await self._draft.write(self._caller, dict.fromkeys(going), heads)
        return len(going)


def _report(number: int, reading: Reading, actions: dict[str, ImportAction]) -> ImportedFile:
    listed = sorted(reading.documents, key=lambda document: _MOST_NOTABLE_FIRST.index(actions[document.id]))
    return ImportedFile(
        number=number,
        name=reading.name,
        status=reading.status,
        entry_count=len(listed),
        entries=[
            ImportedEntry(id=each.id, title=each.title, action=actions[each.id], start=each.body[:120])
            for each in listed[:ENTRIES_LISTED]
        ],
        problems=reading.problems[:PROBLEMS_LISTED],
        notes=reading.notes[:PROBLEMS_LISTED],
    )
