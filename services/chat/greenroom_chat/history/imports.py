"""An import of past questions is kept whole in one transaction, and then joins the pool part by part.

So an outage leaves nothing of it, or parts that any process carries on with.
"""

import asyncio
import zlib
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial

from pydantic import TypeAdapter

from greenroom_chassis.clock import new_id, now
from greenroom_chassis.collections import index, sweep_index
from greenroom_chassis.service import Service
from greenroom_chat.history.questions import StoredQuestion
from greenroom_chat.history.repository import BLOCK, QuestionRepository
from greenroom_contracts.callers import Caller
from greenroom_contracts.values import Model

PATIENCE = timedelta(seconds=30)  # for the process that took the import, before another steps in
PATIENCE_A_PART = timedelta(seconds=2)
_QUESTIONS = TypeAdapter(list[StoredQuestion])


class Part(Model):
    id: str
    due: datetime
    questions: bytes  # JSON, deflated


class QuestionImports:
    def __init__(self, service: Service, questions: QuestionRepository) -> None:
        self._parts = service.collection("question_imports", Part, index("id"), sweep_index("due"))
        self._questions = questions
        self._service = service

    async def add(self, caller: Caller, questions: list[StoredQuestion], file: str, rows: int) -> int:
        """Gives the number that the history lacked."""
        blocks = [questions[at : at + BLOCK] for at in range(0, len(questions), BLOCK)]
        parts = await asyncio.to_thread(lambda: [_part(*each) for each in enumerate(blocks)])

        async def keep() -> None:
            await self._parts.of(caller.workspace).insert(*parts)
            await self._service.outbox.audit(caller, "questions.imported", file, f"{rows} rows")

        await self._service.store.atomically(keep)
        await self._questions.fold(caller.workspace)
        added = 0
        for part, block in zip(parts, blocks, strict=True):
            added += await self._service.store.atomically(partial(self._join, caller.workspace, part, block))
        return added

    async def finish_abandoned(self) -> None:
        overdue = await self._parts.everywhere().fields({"due": {"$lt": now()}}, "workspace")
        for workspace in {each["workspace"] for each in overdue}:
            while part := await self._parts.of(workspace).get(sort="due"):
                block = _QUESTIONS.validate_json(zlib.decompress(part.questions))
                await self._service.store.atomically(partial(self._join, workspace, part, block))

    async def _join(self, workspace: str, part: Part, questions: Sequence[StoredQuestion]) -> int:
        ours = await self._parts.of(workspace).delete({"id": part.id})
        return await self._questions.add_new(questions, workspace) if ours else 0


def _part(number: int, questions: list[StoredQuestion]) -> Part:
    packed = zlib.compress(_QUESTIONS.dump_json(questions), 1)
    return Part(id=new_id("part"), due=now() + PATIENCE + number * PATIENCE_A_PART, questions=packed)
