"""A workspace's tests in the store, and the limits on how many there are."""

import asyncio
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Self
from weakref import WeakValueDictionary

from greenroom_chassis.clock import now
from greenroom_chassis.collections import expiry_index, index
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller, Principal, WithAuthor
from greenroom_contracts.chat.customers import CustomerOrders, ReadOrders
from greenroom_contracts.chat.history import PastQuestion
from greenroom_contracts.config.usage import Plan
from greenroom_contracts.config.workspaces import GetWorkspace
from greenroom_contracts.errors import LimitReached, NotFound
from greenroom_contracts.evaluator.checks import TestEdits
from greenroom_contracts.evaluator.definitions import DEFINITIONS, MAX_TESTS, AnyDefinition, Kind
from greenroom_contracts.evaluator.goldens import PlanTooLow
from greenroom_contracts.evaluator.results import Result
from greenroom_contracts.messages import Message
from greenroom_contracts.values import Model, content_hash
from greenroom_evaluator.suites.cases import Test, is_active, title_of
from greenroom_text.sentences import wording

UNSAVED = -1  # in place of a number, so that no saved test gets the result


class Origin(Model):
    """The past question behind a suggestion. Erasing it erases the test that it became."""

    suggestion: str
    question_id: str
    customer_id: str | None  # if nobody else had asked it

    @classmethod
    def of_question(cls, suggestion: str, past: PastQuestion) -> Self:
        asker = past.situation.customer_id if past.times_asked == 1 else None
        return cls(suggestion=suggestion, question_id=past.id, customer_id=asker)


class StoredTest(WithAuthor, Test):
    number: int  # orders a workspace's tests as they were added, and unlike an id is never used again
    edits: int  # the API's `revision`
    active: bool
    origin: Origin | None = None
    conversation_id: str | None = None  # that it was saved from, and is erased with

    @property
    def sources(self) -> dict[str, object]:
        """The fields by which an erasure finds it, which every edit keeps."""
        return {"origin": self.origin, "conversation_id": self.conversation_id}


class ProposedTest(Model):
    """An edit that the gate faces as if it had been saved."""

    scope: str  # the id of a check, or of a change set
    kind: Kind
    id: str
    definition: AnyDefinition | None  # None deletes it
    principal: Principal
    proposed_at: datetime
    expires_at: datetime

    def is_outdated_by(self, saved: StoredTest | None) -> bool:
        """A test that has been edited since stays as it is."""
        return bool(saved and saved.edited_at > self.proposed_at)


class LastResult(Model):
    """Kept apart from its test, so that a run never contends with an edit."""

    number: int
    result: Result | None = None


class NumberCounter(Model):
    numbered: int


class Suites:
    def __init__(self, service: Service) -> None:
        self._bus = service.bus
        self.tests = service.collection(
            "tests", StoredTest, index("kind id", unique=True), index("kind number"), index("number")
        )
        self.last_results = service.collection("last_results", LastResult, index("number", unique=True))
        self.proposed = service.collection(
            "proposed_tests", ProposedTest, index("scope"), expiry_index("expires_at")
        )
        self.origins = service.collection("suggestion_origins", Origin, index("suggestion", unique=True))
        self._counters = service.collection("test_tallies", NumberCounter, index("", unique=True))
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def write_lock(self, workspace: str) -> asyncio.Lock:
        """Queues this process's writers, which would otherwise keep aborting each other's transactions."""
        return self._locks.setdefault(workspace, asyncio.Lock())

    async def propose(self, caller: Caller, scope: str, edits: TestEdits, until: datetime) -> None:
        skipped = (name.partition(":") for name in edits.skip_tests)
        new: dict[tuple[str, str], object] = {
            (kind, id_): None for kind, _, id_ in skipped if kind in DEFINITIONS
        }
        new |= {(each.kind, each.id): DEFINITIONS[each.kind].of(each) for each in edits.saved}
        common = {"scope": scope, "principal": caller.principal, "proposed_at": now(), "expires_at": until}
        await self.proposed.of(caller.workspace).insert(
            *(ProposedTest(kind=kind, id=id_, definition=it, **common) for (kind, id_), it in new.items())
        )

    async def gating(self, caller: Caller, plan: Plan, *scopes: str) -> list[StoredTest]:
        """With the edits that were proposed for these."""
        tests = {(test.kind, test.id): test for test in await self.all(caller.workspace)}
        where = {"scope": {"$in": scopes}}
        found = await self.proposed.of(caller.workspace).find(where, sort="proposed_at")
        proposed = [each for each in found if not each.is_outdated_by(tests.get((each.kind, each.id)))]
        today = await self._orders_of(caller, [each.definition for each in proposed if each.definition])
        for each in proposed:
            if not (new := each.definition):
                tests.pop((each.kind, each.id), None)
                continue
            old = tests.get((each.kind, each.id))
            kept = {"orders": _orders_for(new, old, today), **(old.sources if old else {})}
            tests[each.kind, each.id] = _stored(caller, each.id, new, number=UNSAVED, edits=0, **kept)
        return [test for test in tests.values() if test.active and runs_on(plan, test.kind)]

    async def all(self, workspace: str, kind: Kind | None = None) -> list[StoredTest]:
        tests = await self.tests.of(workspace).find({"kind": kind} if kind else {}, sort="number")
        return sorted(tests, key=lambda test: list(MAX_TESTS).index(test.kind))

    async def find(self, workspace: str, kind: Kind, test_id: str) -> StoredTest | None:
        return await self.tests.of(workspace).get({"kind": kind, "id": test_id})

    async def get(self, workspace: str, kind: Kind, test_id: str) -> StoredTest:
        if test := await self.find(workspace, kind, test_id):
            return test
        raise NotFound.of("no_test", kind=kind, id=test_id)

    async def plan_of(self, caller: Caller) -> Plan:
        return (await self._bus.ask(caller, GetWorkspace())).plan

    async def reserve_numbers(self, workspace: str, count: int = 1) -> int:
        """Gives the first. Two transactions that call it conflict, so a count made after it stays true."""
        counter = await self._counters.of(workspace).update({}, {"$inc": {"numbered": count}}, upsert=True)
        assert counter
        return counter.numbered - count

    async def add(
        self,
        caller: Caller,
        plan: Plan,
        kind: Kind,
        new: Sequence[tuple[str, AnyDefinition]],
        conversation_id: str | None = None,
    ) -> list[StoredTest]:
        """Call it in a transaction."""
        tests = self.tests.of(caller.workspace)
        first_number = await self.reserve_numbers(caller.workspace, len(new))
        require_room(plan, kind, await tests.count({"kind": kind}) + len(new))
        orders = await self._orders_of(caller, [definition for _, definition in new], conversation_id)
        origins = {each.suggestion: each for each in await self.origins.of(caller.workspace).find()}
        added = [
            _stored(
                caller,
                test_id,
                definition,
                number=number,
                edits=1,
                conversation_id=conversation_id,
                orders=orders.get(definition.customer_id or ""),
                origin=origins.get(test_id) or origins.get(suggestion_id(title_of(definition))),
            )
            for number, (test_id, definition) in enumerate(new, first_number)
        ]
        await tests.insert(*added)
        await self.last_results.of(caller.workspace).insert(
            *(LastResult(number=test.number) for test in added)
        )
        return added

    async def replace(
        self, caller: Caller, edits: Sequence[tuple[StoredTest, AnyDefinition]]
    ) -> list[StoredTest]:
        today = await self._orders_of(caller, [new for _, new in edits])
        edited = []
        for old, new in edits:
            kept = {"number": old.number, "orders": _orders_for(new, old, today), **old.sources}
            edited.append(_stored(caller, old.id, new, **kept, edits=old.edits + 1))
        await self.tests.of(caller.workspace).update_each(
            ({"kind": test.kind, "id": test.id}, {"$set": test.model_dump()}) for test in edited
        )
        return edited

    async def remove(self, workspace: str, tests: Sequence[StoredTest]) -> None:
        where = {"number": {"$in": [test.number for test in tests]}}
        await self.tests.of(workspace).delete(where)
        await self.last_results.of(workspace).delete(where)

    async def _orders_of(
        self, caller: Caller, definitions: list[AnyDefinition], conversation_id: str | None = None
    ) -> dict[str, CustomerOrders]:
        if not (named := list({each.customer_id for each in definitions if each.customer_id})):
            return {}
        return (
            await self._bus.ask(caller, ReadOrders(customer_ids=named, conversation_id=conversation_id))
        ).found


def suggestion_id(question: str) -> str:
    return content_hash(wording(question))


def runs_on(plan: Plan, kind: Kind) -> bool:
    return plan != "free" or kind != "golden"


def require_room(plan: Plan, kind: Kind, total: int) -> None:
    if not runs_on(plan, kind):
        raise PlanTooLow.of("goldens_need_plan")
    if total > (limit := MAX_TESTS[kind]):
        raise LimitReached(Message("too_many_tests", limit=limit, kind=kind, count=total), limit=limit)


def _orders_for(
    new: AnyDefinition, old: StoredTest | None, today: Mapping[str, CustomerOrders]
) -> CustomerOrders | None:
    kept = old.orders if old and old.definition.customer_id == new.customer_id else None
    return kept or today.get(new.customer_id or "")


def _stored(caller: Caller, test_id: str, definition: AnyDefinition, **fields: object) -> StoredTest:
    return StoredTest(
        kind=definition.kind,
        id=test_id,
        definition=definition,
        edited_at=now(),
        author=caller.actor,
        author_id=caller.actor_id,
        active=is_active(definition),
        **fields,
    )
