"""Takes each requested release through the gate, settles it, and announces the verdict."""

import asyncio

from greenroom_chassis.features import Feature, consumes, handles
from greenroom_chassis.service import Service
from greenroom_chassis.streams import envelop
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.releases import GetCandidate, GetRelease, ReportProgress, Settle, Settlement
from greenroom_contracts.config.verdicts import Case, Progress
from greenroom_contracts.evaluator.reports import GetReleaseReport, ListReleaseCases
from greenroom_contracts.events import ReleaseRequested
from greenroom_contracts.values import File, Page
from greenroom_evaluator.gate.gate import EVALUATIONS_AT_ONCE, Gate
from greenroom_evaluator.gate.results import Results


class Releases(Feature):
    def __init__(self, service: Service, gate: Gate, results: Results) -> None:
        super().__init__(service)
        self._gate = gate
        self._results = results

    @consumes(workers=EVALUATIONS_AT_ONCE)
    async def evaluate(self, event: ReleaseRequested, event_id: str) -> None:
        """The request may come again after a crash, when the verdict is stored but perhaps not announced."""
        caller, version = Caller.system(event.workspace), event.version
        settlement = await self._report(caller, version, Progress(step="indexing"))
        if settlement.evaluating:
            settlement = await self._settle(caller, version)
        if announcement := settlement.announcement(event.workspace):
            await self.service.streams.publish(
                envelop(announcement, self.service.name, f"{event_id}_verdict")
            )

    @handles
    async def list_cases(self, caller: Caller, request: ListReleaseCases) -> Page[Case]:
        release = await self.bus.ask(caller, GetRelease(version=request.version))
        return await self._results.page(caller.workspace, release.verdict, request.result, request)

    @handles
    async def get_report(self, caller: Caller, request: GetReleaseReport) -> File:
        release = await self.bus.ask(caller, GetRelease(version=request.version))
        return await self._results.report(
            caller.workspace, release.verdict, f"Version {release.version}", request.format
        )

    async def _settle(self, caller: Caller, version: int) -> Settlement:
        async def go_on(progress: Progress) -> bool:
            return (await self._report(caller, version, progress)).evaluating

        release, candidate = await asyncio.gather(
            self.bus.ask(caller, GetRelease(version=version)),
            self.bus.ask(caller, GetCandidate(version=version)),
        )
        decision = await self._gate.evaluate(caller, release, candidate, go_on)
        if decision is None:
            return await self._report(caller, version, Progress(step="done"))
        await self._results.save(caller.workspace, decision.verdict, decision.cases)
        return await self.bus.ask(caller, Settle(version=version, verdict=decision.verdict))

    async def _report(self, caller: Caller, version: int, progress: Progress) -> Settlement:
        return await self.bus.ask(caller, ReportProgress(version=version, progress=progress))
