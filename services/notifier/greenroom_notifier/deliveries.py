"""The delivery log, resending and the sample event."""

from greenroom_chassis.clock import new_id, now
from greenroom_chassis.features import Feature, handles
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller
from greenroom_contracts.errors import Conflict, NotFound
from greenroom_contracts.events import CloudEvent
from greenroom_contracts.notifier import Delivery, ListDeliveries, ResendDelivery, SendSampleEvent
from greenroom_contracts.values import Page
from greenroom_notifier.dispatching import Dispatcher
from greenroom_notifier.formats import SAMPLE
from greenroom_notifier.records import Records


class Deliveries(Feature):
    def __init__(self, service: Service, records: Records, dispatcher: Dispatcher) -> None:
        super().__init__(service)
        self._records, self._dispatcher = records, dispatcher

    @handles
    async def list_all(self, caller: Caller, request: ListDeliveries) -> Page[Delivery]:
        endpoint = await self._records.endpoint(caller.workspace, request.id)
        where = {"webhook_id": endpoint.id} | ({"status": request.status} if request.status else {})
        page = await self._records.deliveries.of(caller.workspace).page(
            request, where, sort="-created_at -id"
        )
        return Page(items=[Delivery.of(each) for each in page.items], next=page.next)

    @handles
    async def send_sample(self, caller: Caller, request: SendSampleEvent) -> Delivery:
        endpoint = await self._records.endpoint(caller.workspace, request.id)
        data = {"workspace": caller.workspace}
        event = CloudEvent(id=new_id("evt"), source="/greenroom/notifier", type=SAMPLE, time=now(), data=data)
        await self._dispatcher.queue(event, [endpoint])
        return Delivery.of(event, webhook_id=endpoint.id, created_at=event.time, due_at=event.time)

    @handles
    async def resend(self, caller: Caller, request: ResendDelivery) -> Delivery:
        endpoint = await self._records.endpoint(caller.workspace, request.id)
        if not endpoint.enabled:
            raise Conflict("The webhook is switched off. Switch it on first.")
        delivery = await self._records.deliveries.of(caller.workspace).update(
            {"webhook_id": endpoint.id, "id": request.delivery_id},
            {"$set": {"status": "pending", "failures": 0, "due_at": now()}},
        )
        if delivery is None:
            raise NotFound(f"The webhook has no delivery {request.delivery_id}.")
        self._dispatcher.wake()
        await self.outbox.audit(caller, "webhook.resent", endpoint.id, delivery.id)
        return Delivery.of(delivery)
