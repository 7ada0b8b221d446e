"""The operations on each kind of test."""

from greenroom_chassis.features import handles
from greenroom_contracts.callers import Caller
from greenroom_contracts.evaluator.answer_tests import (
    AddAnswerTest,
    DeleteAnswerTest,
    GetAnswerTest,
    ListAnswerTests,
    PutAnswerTest,
    SavedAnswerTest,
)
from greenroom_contracts.evaluator.goldens import (
    AddGolden,
    DeleteGolden,
    GetGolden,
    ListGoldens,
    PutGolden,
    SavedGolden,
)
from greenroom_contracts.evaluator.scenarios import (
    AddScenario,
    DeleteScenario,
    GetScenario,
    ListScenarios,
    PutScenario,
    SavedScenario,
)
from greenroom_contracts.values import Done, Page
from greenroom_evaluator.suites.editing import Editor


class Goldens(Editor[SavedGolden]):
    kind = "golden"
    shown_as = SavedGolden

    @handles
    async def add(self, caller: Caller, request: AddGolden) -> SavedGolden:
        return await self.save(caller, request)

    @handles
    async def put(self, caller: Caller, request: PutGolden) -> SavedGolden:
        return await self.save(caller, request, request.id)

    @handles
    async def get(self, caller: Caller, request: GetGolden) -> SavedGolden:
        return await self.read(caller, request.id)

    @handles
    async def list_all(self, caller: Caller, request: ListGoldens) -> Page[SavedGolden]:
        return await self.page(caller, request)

    @handles
    async def delete(self, caller: Caller, request: DeleteGolden) -> Done:
        return await self.remove(caller, request.id, request)


class AnswerTests(Editor[SavedAnswerTest]):
    kind = "answer_test"
    shown_as = SavedAnswerTest

    @handles
    async def add(self, caller: Caller, request: AddAnswerTest) -> SavedAnswerTest:
        return await self.save(caller, request)

    @handles
    async def put(self, caller: Caller, request: PutAnswerTest) -> SavedAnswerTest:
        return await self.save(caller, request, request.id)

    @handles
    async def get(self, caller: Caller, request: GetAnswerTest) -> SavedAnswerTest:
        return await self.read(caller, request.id)

    @handles
    async def list_all(self, caller: Caller, request: ListAnswerTests) -> Page[SavedAnswerTest]:
        return await self.page(caller, request)

    @handles
    async def delete(self, caller: Caller, request: DeleteAnswerTest) -> Done:
        return await self.remove(caller, request.id, request)


class Scenarios(Editor[SavedScenario]):
    kind = "scenario"
    shown_as = SavedScenario

    @handles
    async def add(self, caller: Caller, request: AddScenario) -> SavedScenario:
        return await self.save(caller, request)

    @handles
    async def put(self, caller: Caller, request: PutScenario) -> SavedScenario:
        return await self.save(caller, request, request.id)

    @handles
    async def get(self, caller: Caller, request: GetScenario) -> SavedScenario:
        return await self.read(caller, request.id)

    @handles
    async def list_all(self, caller: Caller, request: ListScenarios) -> Page[SavedScenario]:
        return await self.page(caller, request)

    @handles
    async def delete(self, caller: Caller, request: DeleteScenario) -> Done:
        return await self.remove(caller, request.id, request)
