"""Deletes conversations and past questions once the workspace has kept them long enough."""

from datetime import datetime, timedelta
from typing import get_args

from greenroom_chassis.clock import now
from greenroom_chassis.collections import index, sweep_index
from greenroom_chassis.features import Feature, atomic, consumes, every
from greenroom_chassis.service import Service
from greenroom_chat.erasure.eraser import ConversationEraser
from greenroom_chat.history.repository import QuestionRepository
from greenroom_contracts.callers import Caller
from greenroom_contracts.chat.conversations import Status
from greenroom_contracts.config.workspaces import GetSettings, SettingsChanged
from greenroom_contracts.values import Model

SWEPT_EVERY = timedelta(hours=1)
BATCH = 500
EITHER = {"$in": [False, True]}  # with every value named, the indexes that begin with the field apply


class Sweep(Model):
    workspace: str
    due_at: datetime


class RetentionSweeper(Feature):
    def __init__(self, service: Service, eraser: ConversationEraser, questions: QuestionRepository) -> None:
        super().__init__(service)
        self._eraser = eraser
        self._questions = questions
        self._sweeps = service.collection("sweeps", Sweep, index("", unique=True), sweep_index("due_at"))

    @consumes(workers=4)
    async def follow_settings(self, event: SettingsChanged, event_id: str) -> None:
        await self._sweep(event.workspace)

    @every(seconds=60)
    async def sweep_those_due(self) -> None:
        later = {"$set": {"due_at": now() + SWEPT_EVERY}}
        while due := await self._sweeps.everywhere().update({"due_at": {"$lt": now()}}, later):
            await self._sweep(due.workspace)

    async def _sweep(self, workspace: str) -> None:
        """The setting is read before each batch, so that taking it back stops a sweep."""
        while days := await self._days_kept(workspace):
            next_sweep = {"$set": {"due_at": now() + SWEPT_EVERY}}
            await self._sweeps.of(workspace).update({}, next_sweep, upsert=True)
            if not await self._drop_some(workspace, now() - timedelta(days=days)):
                return

    async def _days_kept(self, workspace: str) -> int | None:
        return (await self.bus.ask(Caller.system(workspace), GetSettings())).retention.conversation_days

    @atomic
    async def _drop_some(self, workspace: str, before: datetime) -> bool:
        idle = {"test": EITHER, "status": {"$in": get_args(Status)}, "active_at": {"$lt": before}}
        done: dict[str, object] = {"approval": None, "acting_for": []}
        conversations = await self._eraser.drop_conversations(workspace, idle | done, BATCH)
        old = {"excluded": EITHER, "last_asked_at": {"$lt": before}}
        if questions := await self._questions.drop(workspace, old, BATCH):
            await self._eraser.announce(workspace, questions, None, on_request=False)
        return bool(conversations or questions)
