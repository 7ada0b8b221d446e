"""The steps from one stored format of the chat service to the next."""

from greenroom_chassis.jobs import Jobs
from greenroom_chassis.store import Store
from greenroom_chat.conversations.confirmations import FOLLOW_UP_WRITE
from greenroom_chat.erasure.retention import APPLY_RETENTION
from greenroom_chat.history.imports import ADD_QUESTIONS


async def to_format_2(store: Store) -> None:
    """What was found by polling for a due time becomes a job."""
    for kind, collection, due in (
        (FOLLOW_UP_WRITE, "writes", "due_at"),
        (APPLY_RETENTION, "sweeps", "due_at"),
        (ADD_QUESTIONS, "question_imports", "due"),
    ):
        async for each in store.raw(collection).find({due: {"$type": "date"}}, hint="_id_"):
            await Jobs(store).schedule(kind, each["workspace"], each.get("id", ""), at=each[due])
    await store.raw("sweeps").drop()
