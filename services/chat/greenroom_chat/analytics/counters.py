"""Running counts by day, version and question type, so that a report never reads a conversation.

A reply only leaves a note, in its own transaction. Notes are added up later, so replies never collide.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import datetime

from greenroom_chassis import telemetry
from greenroom_chassis.clock import new_id, now
from greenroom_chassis.collections import expiry_index, index, sweep_index
from greenroom_chassis.features import Feature, atomic, every
from greenroom_chassis.service import Service
from greenroom_chassis.store import after_commit
from greenroom_contracts.chat.conversations import Conversation
from greenroom_contracts.chat.replies import UNANSWERED, Reply
from greenroom_contracts.values import Model, content_hash

KEPT_SECONDS = 400 * 24 * 3600
SHOWN_CHARACTERS = 300
FOLDED_AT_ONCE = 1000
CELL = ("day", "version", "question_type")


class DailyCounts(Model):
    day: datetime
    version: int  # 0: the draft
    question_type: str  # empty: not classified
    counts: dict[str, float]


class CountsEntry(DailyCounts):
    id: str
    conversation_id: str
    unanswered: str | None


class StoredUnanswered(Model):
    question: str
    times: int
    conversation_id: str


def today() -> datetime:
    return now().replace(hour=0, minute=0, second=0, microsecond=0)


class Counters(Feature):
    def __init__(self, service: Service) -> None:
        super().__init__(service)
        self.daily = service.collection(
            "tallies", DailyCounts, index("day version question_type", unique=True)
        )
        self.unanswered = service.collection(
            "unanswered",
            StoredUnanswered,
            index("key day version question_type", unique=True),
            index("day version question_type key times"),  # ranks them without reading a document
            sweep_index("conversation_id"),
            expiry_index("day", KEPT_SECONDS),
        )
        self._notes = service.collection("tally_notes", CountsEntry, index("day"))

    async def add(
        self,
        workspace: str,
        conversation: Conversation,
        reply: Reply,
        counts: Mapping[str, float],
        unanswered: str | None = None,
    ) -> None:
        if counts := {name: amount for name, amount in counts.items() if amount}:
            note = CountsEntry(
                id=new_id("note"),
                day=today(),
                version=conversation.version or 0,
                question_type=reply.question_type or "",
                counts=counts,
                conversation_id=conversation.id,
                unanswered=unanswered,
            )
            await self._notes.of(workspace).insert(note)

    async def add_turn(
        self,
        workspace: str,
        conversation: Conversation,
        question: str,
        made: Reply,
        shown: Reply,
        more: Mapping[str, float],
    ) -> None:
        counts = {
            shown.outcome: 1,
            "checked": int(made.check is not None),
            "check_failures": int(made.check is not None and not made.check.passed),
            f"reason:{shown.reason}": int(shown.reason is not None),
            **more,
        }
        after_commit(lambda: telemetry.count("replies", outcome=shown.outcome, reason=shown.reason or ""))
        await self.add(workspace, conversation, made, counts, question if made.reason in UNANSWERED else None)

    async def forget(self, workspace: str, conversation_ids: list[str]) -> None:
        """Their words go, and their counts stay."""
        theirs = {"conversation_id": {"$in": conversation_ids}}
        await self._notes.of(workspace).update_all(theirs, {"$set": {"unanswered": None}})
        await self.unanswered.of(workspace).delete(theirs)

    @every(seconds=2)
    async def fold_everywhere(self) -> None:
        for each in await self._notes.everywhere().aggregate({}, {"$group": {"_id": "$workspace"}}):
            await self.fold(each["_id"])

    async def fold(self, workspace: str) -> None:
        while await self._fold_some(workspace) == FOLDED_AT_ONCE:
            pass

    @atomic
    async def _fold_some(self, workspace: str) -> int:
        if not (notes := await self._notes.of(workspace).find(limit=FOLDED_AT_ONCE)):
            return 0
        await self._notes.of(workspace).delete({"id": {"$in": [note.id for note in notes]}})
        sums: dict[tuple[object, ...], Counter[str]] = defaultdict(Counter)
        for note in notes:
            sums[tuple(_cell(note).values())].update({f"counts.{name}": n for name, n in note.counts.items()})
        await self.daily.of(workspace).update_each(
            ((dict(zip(CELL, cell, strict=True)), {"$inc": added}) for cell, added in sums.items()),
            upsert=True,
        )
        await self.unanswered.of(workspace).update_each(
            (_asked_again(note, note.unanswered) for note in notes if note.unanswered), upsert=True
        )
        return len(notes)


def _cell(note: CountsEntry) -> dict[str, object]:
    return {name: getattr(note, name) for name in CELL}


def _asked_again(note: CountsEntry, question: str) -> tuple[dict[str, object], dict[str, object]]:
    key = content_hash(re.sub(r"[\W_]+", "", question.casefold()))
    latest = {"question": question[:SHOWN_CHARACTERS], "conversation_id": note.conversation_id}
    return _cell(note) | {"key": key}, {"$inc": {"times": 1}, "$set": latest}
