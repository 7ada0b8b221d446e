"""The plan's monthly AI conversations."""

from greenroom_chassis.clock import now
from greenroom_chassis.collections import index
from greenroom_chassis.service import Service
from greenroom_chat.conversations.state import StoredConversation
from greenroom_contracts.config.usage import MONTHLY_CONVERSATIONS, Plan
from greenroom_contracts.values import Model


class QuotaMonth(Model):
    month: str
    conversations: list[str]


class Quota:
    def __init__(self, service: Service) -> None:
        self._months = service.collection("quota", QuotaMonth, index("month", unique=True))

    async def admits(self, conversation: StoredConversation, plan: Plan) -> bool:
        """Takes a place if there is one. It keeps ids and not a count, so asking twice takes only one."""
        if (limit := MONTHLY_CONVERSATIONS[plan]) is None:
            return True
        admitted = {"$ifNull": ["$conversations", []]}
        has_room = {"$lt": [{"$size": admitted}, limit]}
        joined = {"$cond": [has_room, {"$setUnion": [admitted, [conversation.id]]}, admitted]}
        month = await self._months.of(conversation.workspace).update(
            {"month": f"{now():%Y-%m}"}, [{"$set": {"conversations": joined}}], upsert=True
        )
        return month is not None and conversation.id in month.conversations
