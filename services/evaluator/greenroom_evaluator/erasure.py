"""Follows an erasure into all that evaluations have made of a customer's words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from greenroom_chassis.collections import Collection, Filter
from greenroom_chassis.features import Feature, atomic, consumes, handles
from greenroom_chassis.models.cache import forget_calls
from greenroom_contracts.callers import Caller
from greenroom_contracts.chat.erasure import Erased, ErasureReach, ForgetRehearsals, MeasureErasure
from greenroom_contracts.errors import Unavailable
from greenroom_contracts.evaluator.erasure import (
    ErasurePreview,
    PreviewConversationErasure,
    PreviewCustomerErasure,
)
from greenroom_contracts.messages import Message, with_codes
from greenroom_evaluator.gate.retests import StoredRetest
from greenroom_evaluator.storage.records import RUNNING
from greenroom_evaluator.storage.store import EvaluationStore
from greenroom_evaluator.suites import Suites


@dataclass
class Eraser(Feature):
    _store: EvaluationStore
    _suites: Suites
    _retests: Collection[StoredRetest]

    @handles
    async def preview(
        self, caller: Caller, request: PreviewCustomerErasure | PreviewConversationErasure
    ) -> ErasurePreview:
        customer_id = request.id if isinstance(request, PreviewCustomerErasure) else None
        reach = await self.bus.ask(
            caller, MeasureErasure(customer_id=customer_id, conversation_id=request.id)
        )
        tests = await self._suites.tests.of(caller.workspace).find(_their_tests(customer_id, reach))
        return ErasurePreview.of(reach, tests=[test.question for test in tests])

    @consumes(workers=4)
    async def erase(self, event: Erased, event_id: str) -> None:
        caller = Caller.system(event.workspace)
        running = await self._store.evaluations.of(event.workspace).find(RUNNING)
        if event.on_request:
            await self._drop_tests(caller, event, [each.run for each in running if each.run])
        await self._blank_cases(event)
        if event.on_request:
            await forget_calls(self.service, event.workspace)
            await self.bus.ask(caller, ForgetRehearsals())
            await self.service.receipts.forget_replies(event.workspace)
        if any(each.requested_at <= event.at for each in running):
            raise Unavailable("An earlier evaluation has yet to store its cases, so this must be done again.")

    @atomic
    async def _drop_tests(self, caller: Caller, event: Erased, running: list[str]) -> None:
        workspace, where = caller.workspace, partial(_their_tests, event.customer_id, event)
        tests = await self._suites.tests.of(workspace).find(where())
        await self._suites.remove(workspace, tests)
        await self._suites.proposed.of(workspace).delete(
            {"$or": [where(), {"id": {"$in": [test.id for test in tests]}}]}
        )
        await self._suites.origins.of(workspace).delete({"question_id": {"$in": event.question_ids}})
        for test in tests:
            await self.outbox.audit(caller, f"{test.kind}.deleted", test.id, Message("audit_customer_erased"))
        cases = self._store.cases.of(workspace)
        # A case of stored format 1 does not know its test's origin.
        results = {
            "$or": [where("result.test."), {"result.test.number": {"$in": [it.number for it in tests]}}]
        }
        findings = [{"finding.kind": test.kind, "finding.id": test.id} for test in tests]
        found = await cases.fields(results, "result.test.id")
        await self._drop_retests(
            workspace, {*(test.id for test in tests), *(each["result"]["test"]["id"] for each in found)}
        )
        await cases.update_all({"$or": [results, *findings], "finding": {"$ne": None}}, _blanked())
        theirs = {**results, "run": {"$nin": running}}
        # A test that has since been given to somebody else may still show such a result as its last.
        for each in await cases.fields(theirs, "run result.test.number"):
            last = {"number": each["result"]["test"]["number"], "result.run_id": each["run"]}
            await self._suites.last_results.of(workspace).update_all(last, {"$set": {"result": None}})
        await cases.update_all(theirs, {"$set": {"result": None}})

    async def _blank_cases(self, event: Erased) -> None:
        """Outcomes and counts stay."""
        retests = self._retests.of(event.workspace)
        await self._drop_retests(event.workspace, event.question_ids)
        replayed = {
            "finding.kind": {"$in": ["recent", "affected"]},
            "finding.id": {"$in": event.question_ids},
        }
        theirs: list[Filter] = [replayed]
        if event.customer_id:
            await retests.delete({"retest.candidate.customer_id": event.customer_id})
            theirs.append({"finding.customer_id": event.customer_id})
        await self._store.cases.of(event.workspace).update_all({"$or": theirs}, _blanked())

    async def _drop_retests(self, workspace: str, case_ids: Iterable[str]) -> None:
        keys = [re.compile(f"^{re.escape(case_id)} ") for case_id in case_ids]
        await self._retests.of(workspace).delete({"keys": {"$in": keys}})


def _their_tests(customer_id: str | None, erased: Erased | ErasureReach, within: str = "") -> Filter:
    """Those that ask as the customer, and those that were made of the questions or conversations."""
    named = ("definition", "origin") if customer_id else ()
    theirs: list[Filter] = [{f"{within}{part}.customer_id": customer_id} for part in named]
    made_of = {"origin.question_id": erased.question_ids, "conversation_id": erased.conversation_ids}
    return {"$or": [*theirs, *({f"{within}{name}": {"$in": ids}} for name, ids in made_of.items())]}


def _blanked() -> Filter:
    fields = with_codes(question=Message("erased"), reason="") | dict.fromkeys(
        ["live", "candidate", "customer_id"]
    )
    return {"$set": {f"finding.{name}": value for name, value in fields.items()}}
