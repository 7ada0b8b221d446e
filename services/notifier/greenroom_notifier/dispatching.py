"""From the stream to the endpoints. Each endpoint has a lane of its own, so a slow one delays no other."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress

from greenroom_chassis.clock import now
from greenroom_chassis.features import Feature, every
from greenroom_chassis.service import Service
from greenroom_contracts.events import PUBLIC_SUBJECTS, CloudEvent
from greenroom_notifier.records import Endpoint, Records, StoredDelivery
from greenroom_notifier.sending import Sender

LOOK_SECONDS = 1

log = logging.getLogger(__name__)


class Dispatcher(Feature):
    def __init__(self, service: Service, records: Records, sender: Sender) -> None:
        super().__init__(service)
        self._records, self._sender = records, sender
        self._news = asyncio.Event()
        for subjects in PUBLIC_SUBJECTS:
            service.consume_all(subjects, self._fan_out)

    def wake(self) -> None:
        self._news.set()

    async def queue(self, event: CloudEvent, endpoints: Iterable[Endpoint]) -> None:
        """Queueing an event twice for an endpoint changes nothing."""
        workspace = event.data["workspace"]
        deliveries = (
            StoredDelivery.of(
                event, workspace=workspace, webhook_id=each.id, event=event, created_at=now(), due_at=now()
            )
            for each in endpoints
        )
        await self._records.deliveries.of(workspace).update_each(
            (
                ({"webhook_id": each.webhook_id, "id": each.id}, {"$setOnInsert": each.model_dump()})
                for each in deliveries
            ),
            upsert=True,
        )
        self.wake()

    @every(seconds=1)
    async def keep_lanes_moving(self) -> None:
        busy: set[tuple[str, str]] = set()
        async with asyncio.TaskGroup() as lanes:
            while True:
                self._news.clear()
                for lane in await self._lanes_with_work() - busy:
                    busy.add(lane)
                    lanes.create_task(self._empty(lane, busy))
                with suppress(TimeoutError):
                    async with asyncio.timeout(LOOK_SECONDS):
                        await self._news.wait()

    async def _fan_out(self, event: CloudEvent) -> None:
        # A switched-off endpoint gets its delivery too, which fails at once and can be resent later.
        wanting = {"events": event.type, "created_at": {"$lte": event.time}}
        if endpoints := await self._records.endpoints.of(event.data["workspace"]).find(wanting):
            await self.queue(event, endpoints)

    async def _lanes_with_work(self) -> set[tuple[str, str]]:
        due = {"status": "pending", "due_at": {"$lte": now()}}
        found = await self._records.deliveries.everywhere().aggregate(
            due, {"$group": {"_id": ["$workspace", "$webhook_id"]}}
        )
        return {tuple(each["_id"]) for each in found}

    async def _empty(self, lane: tuple[str, str], busy: set[tuple[str, str]]) -> None:
        try:
            while await self._sender.send_next(*lane):
                pass
        except Exception:  # it must not take the other lanes down; its lease brings the delivery back
            log.exception("A delivery to the webhook %s broke off", lane[1])
        finally:
            busy.discard(lane)
