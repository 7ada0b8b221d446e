"""Adding, reading, replacing and deleting tests: the same for every kind."""

from typing import ClassVar, Generic, TypeVar

from greenroom_chassis.clock import new_id
from greenroom_chassis.features import Feature, atomic
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.usage import Plan
from greenroom_contracts.evaluator.definitions import DEFINITIONS, AnyDefinition, Kind
from greenroom_contracts.evaluator.results import Result, Saved
from greenroom_contracts.values import Done, Edit, Page, Paged
from greenroom_evaluator.suites.storage import NOUNS, StoredTest, Suites

S = TypeVar("S", bound=Saved)


class Editor(Feature, Generic[S]):
    kind: ClassVar[Kind]
    shown_as: type[S]

    def __init__(self, service: Service, suites: Suites) -> None:
        super().__init__(service)
        self.suites = suites

    async def save(self, caller: Caller, written: AnyDefinition, test_id: str | None = None) -> S:
        plan = await self.suites.plan_of(caller)
        async with self.suites.turn_of(caller.workspace):
            saved = await self._write(caller, plan, test_id or new_id(self.kind), written)
        return (await self._with_results(caller, [saved]))[0]

    async def read(self, caller: Caller, test_id: str) -> S:
        test = await self.suites.get(caller.workspace, self.kind, test_id)
        return (await self._with_results(caller, [test]))[0]

    async def page(self, caller: Caller, paged: Paged) -> Page[S]:
        page = await self.suites.tests.of(caller.workspace).page(paged, {"kind": self.kind}, sort="number")
        return Page(items=await self._with_results(caller, page.items), next=page.next)

    @atomic
    async def remove(self, caller: Caller, test_id: str, edit: Edit) -> Done:
        test = await self.suites.get(caller.workspace, self.kind, test_id)
        self._require_unchanged(edit, test)
        await self.suites.remove(caller.workspace, [test])
        await self.outbox.audit(caller, f"{self.kind}.deleted", test_id)
        return Done()

    @atomic
    async def _write(self, caller: Caller, plan: Plan, test_id: str, written: AnyDefinition) -> StoredTest:
        definition = DEFINITIONS[self.kind].of(written)
        current = await self.suites.find(caller.workspace, self.kind, test_id)
        if isinstance(written, Edit):
            self._require_unchanged(written, current)
        if current is None:
            [saved] = await self.suites.add(caller, plan, self.kind, [(test_id, definition)])
        elif current.definition == definition:
            return current
        else:
            [saved] = await self.suites.replace(caller, [(current, definition)])
        await self.outbox.audit(caller, f"{self.kind}.saved", test_id)
        return saved

    def _require_unchanged(self, edit: Edit, current: StoredTest | None) -> None:
        edit.require_unchanged(f"this {NOUNS[self.kind]}", self._shown(current, None) if current else None)

    async def _with_results(self, caller: Caller, tests: list[StoredTest]) -> list[S]:
        where = {"number": {"$in": [test.number for test in tests]}}
        found = await self.suites.last_results.of(caller.workspace).find(where)
        results = {last.number: last.result for last in found}
        return [self._shown(test, results.get(test.number)) for test in tests]

    def _shown(self, test: StoredTest, last_result: Result | None) -> S:
        return self.shown_as.of(
            test.definition,
            id=test.id,
            revision=test.edits,
            author=test.author,
            author_id=test.author_id,
            edited_at=test.edited_at,
            last_result=last_result,
        )
