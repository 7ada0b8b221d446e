"""Follows an erasure into all that evaluations have made of a customer's words, in any service."""

import asyncio
import re

from greenroom_chassis.blanking import BLANK, blank_findings, findings_of
from greenroom_chassis.features import Feature, atomic, consumes
from greenroom_chassis.models.memory import SAVED_EVERY_SECONDS, forget_calls
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller
from greenroom_contracts.chat.erasure import BlankVerdicts, Erased, ForgetRehearsals
from greenroom_contracts.config.releases import ListReleases
from greenroom_contracts.errors import Unavailable
from greenroom_evaluator.gate.checks import StoredCheck
from greenroom_evaluator.gate.confirmation import stored_rulings
from greenroom_evaluator.gate.results import StoredCase
from greenroom_evaluator.runs.storage import RUNNING, Runs


class Eraser(Feature):
    def __init__(self, service: Service, runs: Runs) -> None:
        super().__init__(service)
        self._suites = runs.suites
        self._runs = runs
        self._rulings = stored_rulings(service)
        self._cases = service.collection("gate_cases", StoredCase)
        self._checks = service.collection("checks", StoredCheck)

    @consumes(workers=4)
    async def erase(self, event: Erased, event_id: str) -> None:
        caller = Caller.system(event.workspace)
        still_held = await self._still_held(caller, event)
        if event.customer_id:
            await self._drop_tests(caller, event.customer_id)
        await self._blank_cases(event)
        await self.bus.ask(caller, BlankVerdicts.of(event))
        if event.on_request:
            await asyncio.sleep(2 * SAVED_EVERY_SECONDS)  # until every process has stored what it remembers
            await forget_calls(self.service, event.workspace)
            await self.bus.ask(caller, ForgetRehearsals())
            await self.service.receipts.forget_replies(event.workspace)
        if still_held:
            raise Unavailable("An earlier evaluation has yet to store its cases, so this must be done again.")

    async def _still_held(self, caller: Caller, event: Erased) -> bool:
        """Whether work that may have read the words before they were erased is still going on."""
        earlier = {"$lte": event.at}
        releases = (await self.bus.ask(caller, ListReleases(limit=1))).items
        return bool(
            any(each.status == "evaluating" and each.requested_at <= event.at for each in releases)
            or await self._checks.of(event.workspace).count({"status": "evaluating", "requested_at": earlier})
            or await self._runs.runs.of(event.workspace).count({**RUNNING, "started_at": earlier})
        )

    @atomic
    async def _drop_tests(self, caller: Caller, customer_id: str) -> None:
        workspace = caller.workspace
        tests = await self._suites.tests.of(workspace).find({"definition.customer_id": customer_id})
        await self._suites.remove(workspace, tests)
        for test in tests:
            await self.outbox.audit(caller, f"{test.kind}.deleted", test.id, "Its customer was erased.")
        running = [run["id"] for run in await self._runs.runs.of(workspace).fields(RUNNING, "id")]
        results = self._runs.results.of(workspace)
        theirs = {"test.definition.customer_id": customer_id, "run_id": {"$nin": running}}
        # A test that has since been given to somebody else may still show such a result as its last.
        for each in await results.fields(theirs, "run_id test.number"):
            last = {"number": each["test"]["number"], "result.run_id": each["run_id"]}
            await self._suites.last_results.of(workspace).update_all(last, {"$set": {"result": None}})
        await results.delete(theirs)

    async def _blank_cases(self, event: Erased) -> None:
        cases, theirs = self._cases.of(event.workspace), {"$or": findings_of(event)}
        rulings = self._rulings.of(event.workspace)
        keys = [re.compile(f"^{re.escape(case_id)} ") for case_id in event.question_ids]
        await rulings.delete({"keys": {"$in": keys}})
        if event.customer_id:
            await rulings.delete({"ruling.candidate.customer_id": event.customer_id})
        await cases.update_all(theirs, {"$set": BLANK})
        for findings in ("regressions", "verdict.regressions", "verdict.notices"):
            await blank_findings(self._checks.of(event.workspace), findings, event)
