"""Runs and their results in the store. A run begins with one pending result for each of its tests."""

import asyncio
from collections.abc import Sequence

from greenroom_chassis.clock import now
from greenroom_chassis.collections import Filter, expiry_index, index, sweep_index
from greenroom_chassis.features import Feature, atomic, every
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.settings import WorkspaceSettings
from greenroom_contracts.errors import NotFound
from greenroom_contracts.evaluator.results import Observation, Result
from greenroom_contracts.evaluator.runs import Counts, Run, RunProgress, RunRequested
from greenroom_contracts.events import RegressionFound
from greenroom_evaluator.runs.totals import concluded, under_way
from greenroom_evaluator.suites.storage import StoredTest, Suites

KEEP_SECONDS = 90 * 24 * 3600
RUNNING = {"status": "running"}


class StoredRun(Run):
    workspace: str
    settings: WorkspaceSettings
    on_live: bool  # its configuration was what customers got

    @property
    def shown(self) -> Run:
        return Run.of(self)

    @property
    def channel(self) -> str:
        return f"runs.{self.id}"


class StoredResult(Result):
    position: int
    test: StoredTest  # as it was when the run began
    test_hash: str
    configuration: str | None = None
    on_live: bool = False

    @property
    def shown(self) -> Result:
        return Result.of(self)


class Runs(Feature):
    def __init__(self, service: Service, suites: Suites) -> None:
        super().__init__(service)
        self.suites = suites
        self.runs = service.collection(
            "runs",
            StoredRun,
            index("id", unique=True),
            index("-started_at id"),
            index("daily -started_at id"),
            index("status", only=RUNNING),
            sweep_index("deadline", only=RUNNING),
            expiry_index("started_at", KEEP_SECONDS),
        )
        self.results = service.collection(
            "run_results",
            StoredResult,
            index("run_id position", unique=True),
            index("run_id status position"),
            index("test.number -at run_id"),
            expiry_index("at", KEEP_SECONDS + 3600),  # so that no run outlives its results
        )

    async def get(self, workspace: str, run_id: str) -> StoredRun:
        if run := await self.runs.of(workspace).get({"id": run_id}):
            return run
        raise NotFound(f"There is no run with the id {run_id}.")

    async def begin(self, run: StoredRun, tests: list[StoredTest]) -> None:
        """Call it in a transaction."""
        await self.runs.of(run.workspace).insert(run)
        await self.results.of(run.workspace).insert(
            *(_pending(run, position, test) for position, test in enumerate(tests))
        )
        if run.status == "running":
            await self.outbox.emit(RunRequested(workspace=run.workspace, run_id=run.id))

    async def record(self, run: StoredRun, result: StoredResult) -> None:
        """A result that comes twice, or after its run has ended, is dropped."""
        if result.regressed:
            await self._record_with_alert(run, result)
        else:
            await self._record(run, result)

    async def keep(self, run: StoredRun, observed: Sequence[tuple[StoredTest, Observation]]) -> None:
        """A run that was carried out elsewhere, with all of its results at once."""
        results = [
            _pending(run, position, test).model_copy(
                update=dict(seen) | {"at": run.ended_at, "configuration": run.configuration}
            )
            for position, (test, seen) in enumerate(observed)
        ]
        await asyncio.gather(
            self.runs.of(run.workspace).insert(run),
            self.results.of(run.workspace).insert(*results),
            self.suites.last_results.of(run.workspace).update_each(map(_as_last, results)),
        )

    async def report_progress(self, run: StoredRun) -> bool:
        """Whether the run is to go on."""
        progress = under_way(await self._counts(run))
        stored = await self.runs.of(run.workspace).update(
            {"id": run.id, **RUNNING}, {"$set": progress.model_dump()}
        )
        if stored:
            await self.bus.notify(run.channel, progress)
        return stored is not None

    async def end(
        self, run: StoredRun, interruption: str = "", cancelled_by: Caller | None = None
    ) -> StoredRun | None:
        """None if it had ended already."""
        ended = await self._end(run, interruption, cancelled_by)
        if ended:
            await self.bus.notify(run.channel, RunProgress.of(ended))
        return ended

    @every(seconds=2)
    async def enforce_deadlines(self) -> None:
        for run in await self.runs.everywhere().find({**RUNNING, "deadline": {"$lte": now()}}):
            await self.end(run, "The run passed its deadline (the setting gate.deadline_seconds).")

    @atomic
    async def _end(self, run: StoredRun, interruption: str, cancelled_by: Caller | None) -> StoredRun | None:
        totals = concluded(await self._counts(run), interruption, cancelled=cancelled_by is not None)
        ending = totals.model_dump() | {"ended_at": now()}
        ended = await self.runs.of(run.workspace).update({"id": run.id, **RUNNING}, {"$set": ending})
        if ended:
            await self.results.of(run.workspace).update_all(
                {"run_id": run.id, "status": "pending"}, {"$set": {"status": "error", "reason": interruption}}
            )
            if cancelled_by:
                await self.outbox.audit(cancelled_by, "run.cancelled", run.id)
        return ended

    @atomic
    async def _record_with_alert(self, run: StoredRun, result: StoredResult) -> None:
        if await self._record(run, result):
            await self.outbox.emit(
                RegressionFound(
                    workspace=run.workspace, test_id=result.test_id, run_id=run.id, version=run.version
                )
            )

    async def _record(self, run: StoredRun, result: StoredResult) -> bool:
        where = {"run_id": run.id, "position": result.position, "status": "pending"}
        if not await self.results.of(run.workspace).update_all(where, {"$set": result.model_dump()}):
            return False
        await self.suites.last_results.of(run.workspace).update_all(*_as_last(result))
        return True

    async def _counts(self, run: StoredRun) -> Counts:
        by_status = {"$group": {"_id": "$status", "count": {"$sum": 1}}}
        groups = await self.results.of(run.workspace).aggregate({"run_id": run.id}, by_status)
        counted = {group["_id"]: group["count"] for group in groups}
        passed, failed, errors = (counted.get(status, 0) for status in ("passed", "failed", "error"))
        return Counts(total=run.counts.total, passed=passed, failed=failed, errors=errors)


def _as_last(result: StoredResult) -> tuple[Filter, Filter]:
    return {"number": result.test.number}, {"$set": {"result": result.shown.model_dump()}}


def _pending(run: StoredRun, position: int, test: StoredTest) -> StoredResult:
    return StoredResult(
        status="pending",
        run_id=run.id,
        kind=test.kind,
        test_id=test.id,
        test_revision=test.edits,
        title=test.question,
        version=run.version,
        at=run.started_at,
        position=position,
        test=test,
        test_hash=test.revision,
    )
