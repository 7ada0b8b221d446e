"""Running counts by day, version and question type, so that a report never reads a conversation."""

import asyncio
import re
from dataclasses import replace
from datetime import datetime

from pymongo import WriteConcern

from greenroom_chassis.clock import now
from greenroom_chassis.collections import expiry_index, index
from greenroom_chassis.service import Service
from greenroom_chat.conversations.state import StoredConversation
from greenroom_contracts.chat.replies import Reply, Situation
from greenroom_contracts.values import Model, content_hash

UNANSWERED_REASONS = ("no_answer", "check_stopped")
KEPT_SECONDS = 400 * 24 * 3600
SHOWN_CHARACTERS = 300


class Tally(Model):
    day: datetime
    version: int  # 0: the draft
    question_type: str  # empty: never sorted
    counts: dict[str, float]


class Unanswered(Model):
    question: str
    times: int
    conversation_id: str


def today() -> datetime:
    return now().replace(hour=0, minute=0, second=0, microsecond=0)


class Tallies:
    def __init__(self, service: Service) -> None:
        tallies = service.collection("tallies", Tally, index("day version question_type", unique=True))
        # A customer should not wait for a count to reach the disk.
        self.tallies = replace(tallies, raw=tallies.raw.with_options(write_concern=WriteConcern(w=1)))
        self.unanswered = service.collection(
            "unanswered",
            Unanswered,
            index("key day version question_type", unique=True),
            index("day version question_type key times"),  # ranks them without reading a document
            expiry_index("day", KEPT_SECONDS),
        )

    async def count(self, conversation: StoredConversation, reply: Reply, counts: dict[str, float]) -> None:
        increments = {f"counts.{name}": amount for name, amount in counts.items() if amount}
        if increments:
            update = (_cell(conversation, reply), {"$inc": increments})
            await self.tallies.of(conversation.workspace).update_each([update], upsert=True)

    async def count_turn(
        self, before: StoredConversation, situation: Situation, made: Reply, shown: Reply | None, cost: float
    ) -> None:
        """A reply that was never shown counts for its cost alone."""
        if shown is None:
            return await self.count(before, made, {"cost": cost})
        counts = {
            shown.outcome: 1,
            "cost": cost,
            "conversations": not any(message.reply for message in before.messages),
            "checked": made.check is not None,
            "check_failures": made.check is not None and not made.check.passed,
            f"reason:{shown.reason}": shown.reason is not None,
        }
        writes = [self.count(before, made, {name: amount + 0 for name, amount in counts.items()})]
        if made.reason in UNANSWERED_REASONS:
            writes.append(self._count_unanswered(before, made, situation.question))
        await asyncio.gather(*writes)
        return None

    async def _count_unanswered(self, conversation: StoredConversation, reply: Reply, question: str) -> None:
        key = content_hash(re.sub(r"[\W_]+", "", question.casefold()))
        latest = {"question": question[:SHOWN_CHARACTERS], "conversation_id": conversation.id}
        update = (_cell(conversation, reply) | {"key": key}, {"$inc": {"times": 1}, "$set": latest})
        await self.unanswered.of(conversation.workspace).update_each([update], upsert=True)


def _cell(conversation: StoredConversation, reply: Reply) -> dict[str, object]:
    return {"day": today(), "version": conversation.version or 0, "question_type": reply.question_type or ""}
