"""Carrying a run out. If its process dies, another takes up the results that are still pending."""

import asyncio
import time

from greenroom_chassis.clock import now
from greenroom_chassis.features import Feature, consumes
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.workspaces import GetServing
from greenroom_contracts.errors import Problem, Unavailable
from greenroom_contracts.evaluator.runs import RunRequested
from greenroom_contracts.knowledge.snapshots import WarmSnapshot
from greenroom_evaluator.judge import Judges
from greenroom_evaluator.runs.regressions import watch_for_regression
from greenroom_evaluator.runs.storage import Runs, StoredResult, StoredRun
from greenroom_evaluator.runs.targets import frozen_draft
from greenroom_evaluator.stage import MESSAGES_IN_FLIGHT, REHEARSALS_A_MESSAGE, Stage, Theatre
from greenroom_evaluator.together import together

SIDE_BY_SIDE = REHEARSALS_A_MESSAGE * MESSAGES_IN_FLIGHT
TICK_SECONDS = 0.25


class Runner(Feature):
    def __init__(self, service: Service, runs: Runs, judges: Judges) -> None:
        super().__init__(service)
        self._runs = runs
        self._judges = judges

    @consumes(workers=32)
    async def carry_out(self, event: RunRequested, event_id: str) -> None:
        run = await self._runs.runs.of(event.workspace).get({"id": event.run_id, "status": "running"})
        if run is None:
            return
        caller = Caller.system(run.workspace)
        serving = (await self.bus.ask(caller, GetServing())).model_copy(update={"settings": run.settings})
        reuse_since = run.started_at.timestamp() if run.fresh else 0
        job = Job(self._runs, run, Theatre(self.bus, self._judges, caller, run.id, serving, reuse_since))
        try:
            await job.work_until_ended()
        except Unavailable:
            raise  # the event comes again, until the deadline
        except Problem as refusal:
            await self._runs.end(run, refusal.detail)
        else:
            await self._runs.end(run)


class Job:
    def __init__(self, runs: Runs, run: StoredRun, theatre: Theatre) -> None:
        self._runs = runs
        self._run = run
        self._theatre = theatre
        self._places = asyncio.Semaphore(SIDE_BY_SIDE)
        self._booked: dict[str, float] = {}

    async def work_until_ended(self) -> None:
        """Returns when every test has its result, or when somebody has ended the run."""
        work = asyncio.create_task(self._work())
        try:
            while True:
                await asyncio.wait([work], timeout=TICK_SECONDS)
                finished = work.done()
                await self._book_usage()
                if finished:
                    return work.result()
                if not await self._runs.report_progress(self._run):
                    return None
        finally:
            work.cancel()

    async def _work(self) -> None:
        theatre, run = self._theatre, self._run
        stage = await theatre.stage(run.configuration or await self._draft_once_indexed())
        await theatre.bus.ask(theatre.caller, WarmSnapshot(snapshot=stage.configuration.snapshot))
        pending = {"run_id": run.id, "status": "pending"}
        results = await self._runs.results.of(run.workspace).find(pending, sort="position")
        await together(self._measure(result, stage) for result in results)

    async def _draft_once_indexed(self) -> str:
        while not (draft := await frozen_draft(self._theatre.bus, self._theatre.caller)).configuration:  # noqa: ASYNC110
            await asyncio.sleep(TICK_SECONDS)
        fixed = {
            "configuration": draft.configuration,
            "on_live": draft.on_live,
            "notes": self._run.notes + draft.notes,
        }
        self._run = (
            await self._runs.runs.of(self._run.workspace).update({"id": self._run.id}, {"$set": fixed})
            or self._run
        )
        return draft.configuration

    async def _measure(self, pending: StoredResult, stage: Stage) -> None:
        async with self._places:
            began = time.monotonic()
            seen = await pending.test.observe(stage)
            result = pending.model_copy(
                update=dict(seen) | {"configuration": stage.configuration.id, "on_live": self._run.on_live}
            )
            if self._run.daily:
                result = await watch_for_regression(self._runs.results.of(self._run.workspace), result, stage)
        timing = {"at": now(), "seconds": round(time.monotonic() - began, 3)}
        await self._runs.record(self._run, result.model_copy(update=timing))

    async def _book_usage(self) -> None:
        """By increments, since an earlier process may have spent some of it."""
        usage = self._theatre.usage
        used = {
            "cost": self._theatre.cost,
            "calls_made": sum(line.calls for line in usage),
            "calls_reused": sum(line.reused for line in usage),
        }
        increments = {name: amount - self._booked.get(name, 0) for name, amount in used.items()}
        update = {"$inc": increments, "$set": {"judge": self._theatre.judges[False].name}}
        await self._runs.runs.of(self._run.workspace).update_all({"id": self._run.id}, update)
        self._booked = used
