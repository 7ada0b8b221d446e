"""Checks: the gate, run on the draft, publishing nothing."""

from datetime import timedelta

from greenroom_chassis.clock import new_id, now
from greenroom_chassis.collections import Filter, expiry_index, index, sweep_index
from greenroom_chassis.features import Feature, atomic, consumes, every, handles
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.changes import Candidate, FreezeDraft
from greenroom_contracts.config.verdicts import Case, Progress, Verdict
from greenroom_contracts.config.workspaces import GetSettings
from greenroom_contracts.errors import Conflict, LimitReached, NotFound
from greenroom_contracts.evaluator.checks import CancelCheck, CheckRequested, DraftCheck, GetCheck, StartCheck
from greenroom_contracts.evaluator.reports import GetCheckReport, ListCheckCases
from greenroom_contracts.values import File, Page
from greenroom_evaluator.gate.gate import EVALUATIONS_AT_ONCE, Gate
from greenroom_evaluator.gate.results import Results
from greenroom_evaluator.gate.verdict import not_measured

KEPT_FOR = timedelta(days=30)
MOST_RUNNING = 3  # in one workspace
RUNNING = {"status": "evaluating"}


class StoredCheck(DraftCheck):
    candidate: Candidate


class Checks(Feature):
    def __init__(self, service: Service, gate: Gate, results: Results) -> None:
        super().__init__(service)
        self._gate = gate
        self._results = results
        indexes = [
            index("id", unique=True),
            index("status"),
            sweep_index("deadline", only=RUNNING),
            expiry_index("requested_at", int(KEPT_FOR.total_seconds())),
        ]
        self._stored = service.collection("checks", StoredCheck, *indexes)
        self._checks = service.collection("checks", DraftCheck)

    @handles
    async def start(self, caller: Caller, request: StartCheck) -> DraftCheck:
        if await self._checks.of(caller.workspace).count(RUNNING) >= MOST_RUNNING:
            raise LimitReached(f"{MOST_RUNNING} checks are running already. Wait for one, or cancel it.")
        candidate = await self.bus.ask(caller, FreezeDraft.of(request))
        limits = (await self.bus.ask(caller, GetSettings())).gate
        check = DraftCheck(
            id=new_id("check"),
            status="evaluating",
            summary="The draft is being checked.",
            actor=caller.actor,
            requested_at=now(),
            deadline=now() + timedelta(seconds=limits.deadline_seconds),
            base_version=candidate.live_version,
            change_count=len(candidate.changes),
            omitted=candidate.omitted,
            fresh=request.fresh,
        )
        await self._request(caller, StoredCheck.of(check, candidate=candidate))
        return check

    @handles
    async def get(self, caller: Caller, request: GetCheck) -> DraftCheck:
        return await self._find(caller, request.id)

    @handles
    @atomic
    async def cancel(self, caller: Caller, request: CancelCheck) -> DraftCheck:
        check = await self._find(caller, request.id)
        if check.status != "evaluating":
            raise Conflict(f"This check has already ended as {check.status}.")
        await self._end(caller, check.id, not_measured("The check was cancelled."))
        await self.outbox.audit(caller, "check.cancelled", check.id)
        return await self._find(caller, request.id)

    @handles
    async def list_cases(self, caller: Caller, request: ListCheckCases) -> Page[Case]:
        check = await self._find(caller, request.id)
        return await self._results.page(caller.workspace, check.verdict, request.result, request)

    @handles
    async def get_report(self, caller: Caller, request: GetCheckReport) -> File:
        check = await self._find(caller, request.id)
        return await self._results.report(
            caller.workspace, check.verdict, "Check of the draft", request.format
        )

    @consumes(workers=EVALUATIONS_AT_ONCE)
    async def evaluate(self, event: CheckRequested, event_id: str) -> None:
        caller, checks = Caller.system(event.workspace), self._checks.of(event.workspace)
        running = {"id": event.id, **RUNNING}

        async def go_on(progress: Progress) -> bool:
            return await checks.update_all(running, {"$set": {"progress": progress.model_dump()}}) > 0

        check = await self._stored.of(event.workspace).get(running)
        if check and (decision := await self._gate.evaluate(caller, check, check.candidate, go_on)):
            expires_at = check.requested_at + KEPT_FOR
            await self._results.save(caller.workspace, decision.verdict, decision.cases, expires_at)
            await self._end(caller, check.id, decision.verdict)

    @every(seconds=2)
    async def end_overdue(self) -> None:
        overdue = {**RUNNING, "deadline": {"$lte": now()}}
        await self._checks.everywhere().update_all(
            overdue, _ending(not_measured("The check passed its deadline."))
        )

    @atomic
    async def _request(self, caller: Caller, check: StoredCheck) -> None:
        await self._stored.of(caller.workspace).insert(check)
        await self.outbox.emit(CheckRequested(workspace=caller.workspace, id=check.id))
        await self.outbox.audit(caller, "check.started", check.id)

    async def _end(self, caller: Caller, check_id: str, verdict: Verdict) -> None:
        await self._checks.of(caller.workspace).update_all({"id": check_id, **RUNNING}, _ending(verdict))

    async def _find(self, caller: Caller, check_id: str) -> DraftCheck:
        if check := await self._checks.of(caller.workspace).get({"id": check_id}):
            return check
        raise NotFound(f"There is no check {check_id}.")


def _ending(verdict: Verdict) -> Filter:
    stored = verdict.model_dump()
    shown = {"status": verdict.outcome, "summary": verdict.summary, "regressions": stored["regressions"]}
    return {"$set": {**shown, "verdict": stored, "progress.step": "done"}}
