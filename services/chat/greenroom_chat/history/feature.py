"""The question history: recording, listing, importing and picking."""

import asyncio

from greenroom_chassis.clock import now
from greenroom_chassis.features import Feature, atomic, every, handles
from greenroom_chassis.service import Service
from greenroom_chat.customers.records import Records
from greenroom_chat.history import importing
from greenroom_chat.history.arrivals import Arrivals
from greenroom_chat.history.picking import Picker
from greenroom_chat.history.pool import IN_USE, LATEST_FIRST, MOST_ASKED_FIRST, Pool
from greenroom_chat.history.questions import asked, reached_answering
from greenroom_chat.history.traces import traces_of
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
from greenroom_contracts.chat.replies import Reply, Situation
from greenroom_contracts.config.configurations import GetConfiguration
from greenroom_contracts.errors import NotFound
from greenroom_contracts.values import Page


class QuestionHistory(Feature):
    def __init__(self, service: Service) -> None:
        super().__init__(service)
        self._pool = Pool(service)
        self._arrivals = Arrivals(service, self._pool)
        self._customers = Records(service).customers
        self._searches = Searches(service.bus)

    async def record(self, workspace: str, conversation_id: str, situation: Situation, reply: Reply) -> None:
        """For a customer's turn, with the reply as the pipeline gave it. Never for a test chat."""
        if reached_answering(situation, reply):
            question = asked(situation, now(), answerable=reply.reason != "needs_person", reply=reply)
            await self._pool.note(workspace, question.model_copy(update={"conversation_id": conversation_id}))

    @every(seconds=2)
    async def fold(self) -> None:
        await self._pool.fold_everywhere()

    @every(seconds=2)
    async def finish_imports(self) -> None:
        await self._arrivals.finish_abandoned()

    @handles
    async def pick(self, caller: Caller, request: PickQuestions) -> PickedQuestions:
        await self._pool.fold(caller.workspace)
        latest = await self._pool.questions.of(caller.workspace).find(
            IN_USE, sort=LATEST_FIRST, limit=request.recent + 1
        )
        recent: list[PastQuestion] = [*latest[: request.recent]]
        if len(latest) == len(recent) or not (request.changes and request.affected):
            return PickedQuestions(recent=recent, affected=[])

        candidate = await self.bus.ask(caller, GetConfiguration(id=request.configuration))
        live_id = request.live_configuration
        live = await self.bus.ask(caller, GetConfiguration(id=live_id)) if live_id else None
        picker = Picker(
            self._pool,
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
        await self._pool.fold(caller.workspace)
        where = {"excluded": request.excluded}
        page = await self._pool.questions.of(caller.workspace).page(request, where, sort=LATEST_FIRST)
        return Page[PastQuestion](items=[*page.items], next=page.next)

    @handles
    async def list_frequent(self, caller: Caller, request: ListFrequentQuestions) -> Page[PastQuestion]:
        await self._pool.fold(caller.workspace)
        page = await self._pool.questions.of(caller.workspace).page(request, IN_USE, sort=MOST_ASKED_FIRST)
        return Page[PastQuestion](items=[*page.items], next=page.next)

    @handles
    async def exclude(self, caller: Caller, request: ExcludeQuestion) -> PastQuestion:
        return await self._set_excluded(caller, request.id, excluded=True)

    @handles
    async def include(self, caller: Caller, request: IncludeQuestion) -> PastQuestion:
        return await self._set_excluded(caller, request.id, excluded=False)

    @handles
    async def import_questions(self, caller: Caller, request: ImportQuestions) -> ImportedQuestions:
        rows = await asyncio.to_thread(importing.read_rows, request.file)
        named = list({row.customer_id for row in rows if row.customer_id})
        known = await self._customers.of(caller.workspace).fields({"id": {"$in": named}}, "id")
        questions = await asyncio.to_thread(
            importing.distinct_questions, rows, {each["id"] for each in known}
        )
        return ImportedQuestions(
            rows=len(rows),
            added=await self._arrivals.add(caller, questions, request.file.name, len(rows)),
            not_answerable=sum(not question.answerable for question in questions),
        )

    @atomic
    async def _set_excluded(self, caller: Caller, question_id: str, *, excluded: bool) -> PastQuestion:
        questions = self._pool.questions.of(caller.workspace)
        question = await questions.update({"id": question_id}, {"$set": {"excluded": excluded}})
        if not question:
            raise NotFound(f"There is no past question {question_id!r}.")
        await self.outbox.audit(caller, "question.excluded" if excluded else "question.included", question_id)
        return PastQuestion.of(question)
