"""Events that commit with the state they tell of, and reach the stream afterwards."""

import asyncio
from contextlib import suppress

from greenroom_chassis.clock import new_id, now
from greenroom_chassis.store import Store, after_commit, session
from greenroom_chassis.streams import Streams, envelop
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.audit import Act, Acted
from greenroom_contracts.events import CloudEvent, Event

SWEEP_SECONDS = 3  # for events left behind by a process that died
BATCH = 200


class Outbox:
    def __init__(self, service: str, store: Store, streams: Streams) -> None:
        self._service = service
        self._waiting = store.raw("outbox")
        self._streams = streams
        self._added = asyncio.Event()

    async def emit(self, event: Event, event_id: str | None = None) -> None:
        """Call it inside the transaction that makes the event true."""
        envelope = envelop(event, self._service, event_id)
        await self._waiting.insert_one({"event": envelope.model_dump_json()}, session=session())
        after_commit(self._added.set)

    async def audit(self, caller: Caller, action: str, target: str, detail: str = "") -> None:
        """Put an act into the audit log, as `noun.verb`: "entry.saved"."""
        act = Act(id=new_id("act"), at=now(), actor=caller.actor, action=action, target=target, detail=detail)
        await self.emit(Acted(workspace=caller.workspace, act=act))

    async def relay(self) -> None:
        """Send what is waiting, in order, until cancelled. The stream drops what two processes both send."""
        while True:
            self._added.clear()
            waiting = await self._waiting.find(sort=[("_id", 1)], limit=BATCH).to_list(None)
            for each in waiting:
                await self._streams.publish(CloudEvent.model_validate_json(each["event"]))
            if waiting:
                await self._waiting.delete_many({"_id": {"$in": [each["_id"] for each in waiting]}})
            if len(waiting) < BATCH:
                with suppress(TimeoutError):
                    async with asyncio.timeout(SWEEP_SECONDS):
                        await self._added.wait()
