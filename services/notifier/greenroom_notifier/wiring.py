from greenroom_chassis.outbound import Outbound
from greenroom_chassis.service import Service
from greenroom_notifier.deliveries import Deliveries
from greenroom_notifier.dispatching import Dispatcher
from greenroom_notifier.records import Records
from greenroom_notifier.sending import Sender
from greenroom_notifier.webhooks import Webhooks


async def wire(service: Service) -> None:
    await service.streams.create_release_reader_consumer()
    records, outbound = Records(service), Outbound(service.settings.outbound_allow)
    dispatcher = Dispatcher(service, records, Sender(service, records, outbound))
    service.mount(dispatcher, Webhooks(service, records, outbound), Deliveries(service, records, dispatcher))
