"""Where a service puts an event that it cannot handle, so that the event blocks nothing and is not lost."""

import logging
from typing import Any

from pymongo.errors import ConnectionFailure

from greenroom_chassis.bus import Handler
from greenroom_chassis.clock import now
from greenroom_chassis.store import Store
from greenroom_chassis.streams import React
from greenroom_contracts.callers import Caller
from greenroom_contracts.dead_letters import LETTERS_OF, DeadLetter, DeadLetters
from greenroom_contracts.errors import Conflict, NotFound, Unavailable
from greenroom_contracts.events import CloudEvent
from greenroom_contracts.operations import Operation
from greenroom_contracts.values import Done, content_hash

LISTED = 100
SHOWN_CHARACTERS = 4000

log = logging.getLogger(__name__)


class Siding:
    def __init__(self, service: str, store: Store) -> None:
        self.reactions: dict[str, React] = {}  # by the subjects that each follows
        self._service = service
        self._letters = store.raw("dead_letters")

    @property
    def handlers(self) -> dict[type[Operation[Any]], Handler]:
        own = LETTERS_OF[self._service]
        return {own.read: self._read, own.retry: self._retry, own.discard: self._discard}

    async def set_aside(self, followed: str, subject: str, body: bytes, error: Exception) -> None:
        text = body.decode(errors="replace")
        letter = {"followed": followed, "subject": subject, "body": text, "error": type(error).__name__}
        named = {"_id": f"{self._service}_{content_hash(followed, text)}"}
        await self._letters.replace_one(named, {**letter, "at": now()}, upsert=True)

    async def count(self) -> int:
        return await self._letters.count_documents({})

    async def _read(self, caller: Caller, request: Any) -> DeadLetters:
        found = await self._letters.find(sort=[("at", 1)], limit=LISTED).to_list(None)
        shown = (each | {"id": each["_id"], "body": each["body"][:SHOWN_CHARACTERS]} for each in found)
        return DeadLetters(items=[DeadLetter(service=self._service, **each) for each in shown])

    async def _retry(self, caller: Caller, request: Any) -> Done:
        if not (letter := await self._letters.find_one({"_id": request.id})):
            raise NotFound(f"There is no dead letter {request.id}.")
        try:
            await self.reactions[letter["followed"]](CloudEvent.model_validate_json(letter["body"]))
        except (Unavailable, ConnectionFailure):
            raise
        except Exception as error:
            log.exception("The dead letter %s failed again", request.id)
            raise Conflict(f"It failed again, with {type(error).__name__}. The log has the stack.") from None
        await self._letters.delete_one({"_id": request.id})
        return Done()

    async def _discard(self, caller: Caller, request: Any) -> Done:
        if not (await self._letters.delete_one({"_id": request.id})).deleted_count:
            raise NotFound(f"There is no dead letter {request.id}.")
        return Done()
