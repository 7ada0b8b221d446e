"""One running service: what its features are given, and what keeps them going."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol, TypeVar

from faststream.nats import NatsBroker
from pymongo import IndexModel

from greenroom_chassis import outbox, receipts, telemetry, usage
from greenroom_chassis.bus import Bus, Handler
from greenroom_chassis.collections import Collection, M
from greenroom_chassis.compatibility import parse
from greenroom_chassis.consumers import Consumers
from greenroom_chassis.dead_letters import DeadLetterQueue, EventHandler
from greenroom_chassis.jobs import Jobs, queue, timing
from greenroom_chassis.mongo import Mongo
from greenroom_chassis.settings import Settings
from greenroom_chassis.store import Store
from greenroom_chassis.stored_format import Step, bring_up_to_date
from greenroom_chassis.streams import Streams
from greenroom_contracts.callers import Caller, Role
from greenroom_contracts.events import CloudEvent, Event
from greenroom_contracts.health import PINGS
from greenroom_contracts.operations import Operation
from greenroom_contracts.values import Done

T = TypeVar("T")
TypedEventHandler = Callable[[Any, str], Awaitable[None]]


class Mountable(Protocol):
    def register(self, service: "Service") -> None: ...


@dataclass
class Process:
    """What the services of one process have in common."""

    settings: Settings
    broker: NatsBroker
    bus: Bus
    streams: Streams
    mongo: Mongo
    on_stop: AsyncExitStack  # closes once every service has stopped
    shared: dict[object, Any] = field(default_factory=dict)


class Service:
    def __init__(self, name: str, process: Process) -> None:
        self.name = name
        self.process = process
        self.settings = process.settings
        self.bus = process.bus
        self.streams = process.streams
        self.store = Store(process.mongo, name)
        self.receipts = receipts.Receipts(self.store)
        self.outbox = outbox.Outbox(name, self.store, self.streams, self.receipts)
        self.jobs = Jobs(self.store)
        self.meter = usage.UsageMeter(self.store, self.outbox)
        self.migrations: dict[int, Step] = {}  # by the format that each leads to
        self.before_stop = AsyncExitStack()  # closes while it still takes requests
        self.on_stop = AsyncExitStack()  # closes once it has answered the last
        self._indexes: dict[str, dict[str, IndexModel]] = defaultdict(dict)
        self._index(outbox.COLLECTION, *outbox.INDEXES)
        self._index(receipts.COLLECTION, *receipts.INDEXES)
        self._index(queue.COLLECTION, *queue.INDEXES)
        self._index(usage.COLLECTION)
        self._dead_letters = DeadLetterQueue(name, self.store)
        self._consumers = Consumers(name, process.broker, self.streams, self._dead_letters)
        self._handlers: dict[type[Operation[Any]], Handler] = {
            PINGS[name]: self._ping,
            **self._dead_letters.handlers,
        }
        self._background: list[tuple[Callable[[], Awaitable[object]], float]] = []
        self.every(1, self.outbox.relay)
        self.every(5, self.outbox.resend_and_drop)
        self.every(
            usage.REPORT_SECONDS if self.settings.model_url else usage.IDLE_REPORT_SECONDS, self.meter.report
        )
        if telemetry.exporting():
            self.every(15, self._measure_backlogs)
        self._tasks: list[asyncio.Task[None]] = []

    def collection(self, name: str, model: type[M], *indexes: IndexModel) -> Collection[M]:
        self._index(name, *indexes)
        return Collection(self.store, name, model)

    def shared(self, make: Callable[[Settings], T]) -> T:
        """One for the whole process, such as a loaded model."""
        if make not in self.process.shared:
            self.process.shared[make] = make(self.settings)
        made: T = self.process.shared[make]
        return made

    def mount(self, *features: Mountable) -> None:
        for feature in features:
            feature.register(self)

    def answer(self, operation: type[Operation[Any]], handler: Handler) -> None:
        """Meters the handler's model calls, and gives a staff POST a receipt.

        A visitor's needs none, since a conversation stores the idempotency key of each message.
        """

        async def billed(caller: Caller, request: Any) -> Any:
            with self.meter.billing(caller.workspace):
                return await handler(caller, request)

        route = operation.route
        by_staff = route and route.method == "POST" and route.role is not Role.VISITOR
        self._handlers[operation] = partial(self.receipts.once, billed) if by_staff else billed

    def every(self, seconds: float, work: Callable[[], Awaitable[object]]) -> None:
        self._background.append((work, seconds))

    def consume(self, kind: type[Event], handler: TypedEventHandler, workers: int) -> None:
        async def unpack(envelope: CloudEvent) -> None:
            await handler(parse(kind, envelope.data), envelope.id)

        self.consume_all(kind.subject, unpack, workers)

    def consume_all(self, subjects: str, handler: EventHandler, workers: int = 1) -> None:
        """Consume events of any kind, in their envelopes. For one kind, use `@consumes`."""
        if subjects in self._dead_letters.consumers:
            raise TypeError(f"A service has one consumer for {subjects}, since each event goes to one")
        self._dead_letters.consumers[subjects] = handler
        self.every(1, partial(self._consumers.consume, subjects, handler, workers))

    async def prepare_store(self) -> None:
        await bring_up_to_date(self.name, self.store, self.migrations)
        declared = self._indexes.items()
        await asyncio.gather(*(self.store.prepare(name, [*indexes.values()]) for name, indexes in declared))

    async def start(self) -> None:
        await self.prepare_store()
        await self.bus.serve(self.name, self._handlers)

    def start_background_work(self) -> None:
        self._tasks = [asyncio.create_task(timing.repeat(*each)) for each in self._background]

    async def stop(self) -> None:
        await self.before_stop.aclose()
        await timing.stop(*self._tasks)
        await self.bus.stop_serving(self.name)
        await self.on_stop.aclose()
        await self.meter.save()

    def _index(self, collection: str, *indexes: IndexModel) -> None:
        self._indexes[collection] |= {index.document["name"]: index for index in indexes}

    async def _measure_backlogs(self) -> None:
        telemetry.gauge("outbox.waiting", await self.outbox.backlog(), service=self.name)
        telemetry.gauge("dead_letters", await self._dead_letters.count(), service=self.name)

    async def _ping(self, caller: Caller, request: Operation[Done]) -> Done:
        await self.store.ping()
        return Done()
