"""The cases of finished evaluations, one document each."""

import asyncio
from collections.abc import Sequence
from datetime import datetime

from greenroom_chassis.collections import expiry_index, index
from greenroom_chassis.service import Service
from greenroom_contracts.config.verdicts import Case, Result, Verdict
from greenroom_contracts.errors import Conflict
from greenroom_contracts.evaluator.reports import Report, ReportFormat
from greenroom_contracts.values import File, Page, Paged
from greenroom_evaluator.gate.sheets import report_file


class StoredCase(Case):
    run: str
    expires_at: datetime | None


class Results:
    """Cases are filed under a run that only its verdict names, so those of an interrupted run never show."""

    def __init__(self, service: Service) -> None:
        indexes = index("run position"), index("run result position"), expiry_index("expires_at")
        self._cases = service.collection("gate_cases", StoredCase, *indexes)

    async def save(
        self, workspace: str, verdict: Verdict, cases: Sequence[Case], expires_at: datetime | None = None
    ) -> None:
        stored = (StoredCase.of(case, run=_run_of(verdict), expires_at=expires_at) for case in cases)
        await self._cases.of(workspace).insert(*stored)

    async def page(
        self, workspace: str, verdict: Verdict | None, result: Result | None, paged: Paged
    ) -> Page[Case]:
        where = {"run": _run_of(verdict)} | ({"result": result} if result else {})
        page = await self._cases.of(workspace).page(paged, where, sort="position")
        return Page[Case](items=page.items, next=page.next)

    async def held(self, workspace: str, verdict: Verdict | None) -> set[tuple[str, str]]:
        """The kind and id of each case that held. For a test, that is a pass."""
        found = await self._cases.of(workspace).fields({"run": _run_of(verdict), "result": "held"}, "kind id")
        return {(each["kind"], each["id"]) for each in found}

    async def report(self, workspace: str, verdict: Verdict | None, title: str, form: ReportFormat) -> File:
        if verdict is None:
            raise Conflict(f"{title} is still being evaluated, so it has no report yet.")
        cases = await self._cases.of(workspace).find({"run": _run_of(verdict)}, sort="position")
        report = Report(title=title, verdict=verdict, cases=cases)
        return await asyncio.to_thread(report_file, report, form, title.lower().replace(" ", "-"))


def _run_of(verdict: Verdict | None) -> str:
    return verdict.record.run if verdict and verdict.record else ""
