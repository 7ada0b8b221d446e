"""Deletes conversations and past questions once the workspace has kept them long enough."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import get_args

from greenroom_chassis.clock import now
from greenroom_chassis.features import Feature, atomic, consumes, job
from greenroom_chassis.jobs import Job
from greenroom_chat.erasure.eraser import ConversationEraser
from greenroom_chat.history.repository import QuestionRepository
from greenroom_contracts.callers import Caller
from greenroom_contracts.chat.conversations import Status
from greenroom_contracts.config.workspaces import GetSettings, SettingsChanged

APPLY_RETENTION = "apply_retention"
SWEPT_EVERY = timedelta(hours=1)
BATCH = 500
EITHER = {"$in": [False, True]}  # with every value named, the indexes that begin with the field apply


@dataclass
class RetentionSweeper(Feature):
    _eraser: ConversationEraser
    _questions: QuestionRepository

    @consumes(workers=4)
    async def follow_settings(self, event: SettingsChanged, event_id: str) -> None:
        await self.jobs.schedule(APPLY_RETENTION, event.workspace)

    @job(APPLY_RETENTION, workers=4)
    async def sweep(self, job: Job) -> datetime | None:
        """One batch. The setting is read for each, so that taking it back stops a sweep."""
        settings = await self.bus.ask(Caller.system(job.workspace), GetSettings())
        if not (days := settings.retention.conversation_days):
            return None
        dropped = await self._drop_some(job.workspace, now() - timedelta(days=days))
        return now() if dropped else now() + SWEPT_EVERY

    @atomic
    async def _drop_some(self, workspace: str, before: datetime) -> bool:
        idle = {"test": EITHER, "status": {"$in": get_args(Status)}, "active_at": {"$lt": before}}
        done: dict[str, object] = {"approval": None, "acting_for": []}
        conversations = await self._eraser.drop_conversations(workspace, idle | done, BATCH)
        old = {"excluded": EITHER, "last_asked_at": {"$lt": before}}
        if questions := await self._questions.drop(workspace, old, BATCH):
            await self._eraser.announce(workspace, questions, None, on_request=False)
        return bool(conversations or questions)
