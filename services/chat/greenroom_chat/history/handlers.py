"""The question history: listing, importing and picking."""

import asyncio

from greenroom_chassis.features import Feature, atomic, every, handles
from greenroom_chassis.service import Service
from greenroom_chat.customers.repository import CustomerRepository
from greenroom_chat.history import files
from greenroom_chat.history.changes import traces_of
from greenroom_chat.history.imports import QuestionImports
from greenroom_chat.history.picking import Picker
from greenroom_chat.history.repository import IN_USE, LATEST_FIRST, MOST_ASKED_FIRST, QuestionRepository
from greenroom_chat.replies.searches import Searches
from greenroom_contracts.callers import Caller
from greenroom_contracts.chat.history import (
    ExcludeQuestion,
    ImportedQuestions,
    ImportQuestions,
    IncludeQuestion,
    ListFrequentQuestions,
    ListQuestions,
    PastQuestion,
    PickedQuestions,
    PickQuestions,
)
from greenroom_contracts.config.configurations import GetConfiguration
from greenroom_contracts.errors import NotFound
from greenroom_contracts.values import Page


class HistoryHandlers(Feature):
    def __init__(
        self,
        service: Service,
        questions: QuestionRepository,
        customers: CustomerRepository,
        searches: Searches,
    ) -> None:
        super().__init__(service)
        self._questions = questions
        self._imports = QuestionImports(service, self._questions)
        self._customers = customers.customers
        self._searches = searches

    @every(seconds=2)
    async def fold(self) -> None:
        await self._questions.fold_everywhere()

    @every(seconds=2)
    async def finish_imports(self) -> None:
        await self._imports.finish_abandoned()

    @handles
    async def pick(self, caller: Caller, request: PickQuestions) -> PickedQuestions:
        await self._questions.fold(caller.workspace)
        latest = await self._questions.stored.of(caller.workspace).find(
            IN_USE, sort=LATEST_FIRST, limit=request.recent + 1
        )
        recent: list[PastQuestion] = [*latest[: request.recent]]
        if len(latest) == len(recent) or not (request.changes and request.affected):
            return PickedQuestions(recent=recent, affected=[])

        candidate = await self.bus.ask(caller, GetConfiguration(id=request.configuration))
        live_id = request.live_configuration
        live = await self.bus.ask(caller, GetConfiguration(id=live_id)) if live_id else None
        picker = Picker(
            self._questions,
            self._searches,
            caller,
            live_snapshot=live.snapshot if live else None,
            snapshot=candidate.snapshot,
            places=request.affected,
            passed_over={question.id for question in recent},
        )
        traces = await traces_of(self.bus, caller, live, candidate, request.changes)
        return PickedQuestions(recent=recent, affected=await picker.pick(traces))

    @handles
    async def list_latest(self, caller: Caller, request: ListQuestions) -> Page[PastQuestion]:
        await self._questions.fold(caller.workspace)
        where = {"excluded": request.excluded}
        page = await self._questions.stored.of(caller.workspace).page(request, where, sort=LATEST_FIRST)
        return Page[PastQuestion](items=[*page.items], next=page.next)

    @handles
    async def list_frequent(self, caller: Caller, request: ListFrequentQuestions) -> Page[PastQuestion]:
        await self._questions.fold(caller.workspace)
        page = await self._questions.stored.of(caller.workspace).page(request, IN_USE, sort=MOST_ASKED_FIRST)
        return Page[PastQuestion](items=[*page.items], next=page.next)

    @handles
    async def exclude(self, caller: Caller, request: ExcludeQuestion) -> PastQuestion:
        return await self._set_excluded(caller, request.id, excluded=True)

    @handles
    async def include(self, caller: Caller, request: IncludeQuestion) -> PastQuestion:
        return await self._set_excluded(caller, request.id, excluded=False)

    @handles
    async def import_questions(self, caller: Caller, request: ImportQuestions) -> ImportedQuestions:
        rows = await asyncio.to_thread(files.read_rows, request.file)
        named = list({row.customer_id for row in rows if row.customer_id})
        known = await self._customers.of(caller.workspace).fields({"id": {"$in": named}}, "id")
        questions = await asyncio.to_thread(files.distinct_questions, rows, {each["id"] for each in known})
        return ImportedQuestions(
            rows=len(rows),
            added=await self._imports.add(caller, questions, request.file.name, len(rows)),
            not_answerable=sum(not question.answerable for question in questions),
        )

    @atomic
    async def _set_excluded(self, caller: Caller, question_id: str, *, excluded: bool) -> PastQuestion:
        questions = self._questions.stored.of(caller.workspace)
        question = await questions.update({"id": question_id}, {"$set": {"excluded": excluded}})
        if not question:
            raise NotFound(f"There is no past question {question_id!r}.")
        await self.outbox.audit(caller, "question.excluded" if excluded else "question.included", question_id)
        return PastQuestion.of(question)
