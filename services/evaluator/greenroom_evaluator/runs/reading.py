"""Reading runs, their results and reports, and each test's history."""

import asyncio

from greenroom_chassis.features import Feature, handles
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller
from greenroom_contracts.errors import Conflict
from greenroom_contracts.evaluator.answer_tests import ListAnswerTestResults
from greenroom_contracts.evaluator.definitions import Kind
from greenroom_contracts.evaluator.goldens import ListGoldenResults
from greenroom_contracts.evaluator.results import Result
from greenroom_contracts.evaluator.runs import GetRun, GetRunReport, ListRunResults, ListRuns, Run, WatchRun
from greenroom_contracts.evaluator.scenarios import ListScenarioResults
from greenroom_contracts.values import Feed, File, Page, Paged
from greenroom_evaluator.runs.report import report
from greenroom_evaluator.runs.storage import Runs


class RunReader(Feature):
    def __init__(self, service: Service, runs: Runs) -> None:
        super().__init__(service)
        self._runs = runs

    @handles
    async def get(self, caller: Caller, request: GetRun) -> Run:
        return (await self._runs.get(caller.workspace, request.id)).shown

    @handles
    async def watch(self, caller: Caller, request: WatchRun) -> Feed:
        return Feed(subject=(await self._runs.get(caller.workspace, request.id)).channel)

    @handles
    async def list_runs(self, caller: Caller, request: ListRuns) -> Page[Run]:
        where = {} if request.daily is None else {"daily": request.daily}
        page = await self._runs.runs.of(caller.workspace).page(request, where, sort="-started_at id")
        return Page(items=[run.shown for run in page.items], next=page.next)

    @handles
    async def list_results(self, caller: Caller, request: ListRunResults) -> Page[Result]:
        run = await self._runs.get(caller.workspace, request.id)
        where = {"run_id": run.id} | ({"status": request.status} if request.status else {})
        page = await self._runs.results.of(caller.workspace).page(request, where, sort="position")
        return Page(items=[result.shown for result in page.items], next=page.next)

    @handles
    async def get_report(self, caller: Caller, request: GetRunReport) -> File:
        run = await self._runs.get(caller.workspace, request.id)
        if run.status == "running":
            raise Conflict("The run has not ended, so it has no report yet.")
        stored = self._runs.results.of(caller.workspace).stream({"run_id": run.id}, sort="position")
        results = [result.shown async for result in stored]
        return await asyncio.to_thread(report, run.shown, results, request.format)

    @handles
    async def golden_history(self, caller: Caller, request: ListGoldenResults) -> Page[Result]:
        return await self._history(caller, "golden", request.id, request)

    @handles
    async def answer_test_history(self, caller: Caller, request: ListAnswerTestResults) -> Page[Result]:
        return await self._history(caller, "answer_test", request.id, request)

    @handles
    async def scenario_history(self, caller: Caller, request: ListScenarioResults) -> Page[Result]:
        return await self._history(caller, "scenario", request.id, request)

    async def _history(self, caller: Caller, kind: Kind, test_id: str, paged: Paged) -> Page[Result]:
        test = await self._runs.suites.get(caller.workspace, kind, test_id)
        where = {"test.number": test.number, "status": {"$ne": "pending"}}
        page = await self._runs.results.of(caller.workspace).page(paged, where, sort="-at run_id")
        return Page(items=[result.shown for result in page.items], next=page.next)
