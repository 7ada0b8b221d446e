"""Events on JetStream: stored before anybody hears of them, and delivered at least once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Self

import nats.errors
from nats.aio.msg import Msg
from nats.js import JetStreamContext
from nats.js.api import ConsumerConfig
from pydantic import ValidationError
from pymongo.errors import ConnectionFailure

from greenroom_chassis.clock import new_id, now
from greenroom_chassis.telemetry import span, trace_headers
from greenroom_contracts.errors import Unavailable
from greenroom_contracts.events import (
    INTERNAL_STREAM,
    INTERNAL_SUBJECTS,
    PUBLIC_STREAM,
    PUBLIC_SUBJECTS,
    RELEASE_READER,
    RELEASE_SUBJECTS,
    CloudEvent,
    Event,
)

KEEP_SECONDS = 7 * 24 * 3600
DUPLICATE_WINDOW_SECONDS = 3600
ACK_WAIT_SECONDS = 9  # how soon the work of a dead process goes to another
MOST_ATTEMPTS = 12

React = Callable[[CloudEvent], Awaitable[None]]
SetAside = Callable[[str, bytes, Exception], Awaitable[None]]

log = logging.getLogger(__name__)


def envelop(event: Event, source: str, event_id: str | None = None) -> CloudEvent:
    return CloudEvent(
        id=event_id or new_id("evt"),
        source=f"/greenroom/{source}",
        type=event.subject,
        time=now(),
        traceparent=trace_headers().get("traceparent"),
        data=event.model_dump(mode="json"),
    )


def stream_and_durable(service: str, subject: str) -> tuple[str, str]:
    stream = INTERNAL_STREAM if subject.startswith("internal.") else PUBLIC_STREAM
    return stream, f"{service}_{subject.replace('.', '_').replace('*', 'any')}"


class Streams:
    def __init__(self, jetstream: JetStreamContext) -> None:
        self._jetstream = jetstream

    @classmethod
    async def open(cls, jetstream: JetStreamContext, replicas: int = 1) -> Self:
        for name, subjects in {PUBLIC_STREAM: PUBLIC_SUBJECTS, INTERNAL_STREAM: INTERNAL_SUBJECTS}.items():
            await jetstream.add_stream(
                name=name,
                subjects=subjects,
                max_age=KEEP_SECONDS,
                duplicate_window=DUPLICATE_WINDOW_SECONDS,
                num_replicas=replicas,
            )
        return cls(jetstream)

    async def admit_release_reader(self) -> None:
        """That user may not make consumers, which could read any subject, so its own is made for it."""
        config = ConsumerConfig(durable_name=RELEASE_READER, filter_subject=RELEASE_SUBJECTS)
        await self._jetstream.add_consumer(PUBLIC_STREAM, config)

    async def publish(self, event: CloudEvent) -> None:
        """Returns once the stream has it. A repeat of an id is dropped."""
        headers = {"Content-Type": "application/cloudevents+json", "Nats-Msg-Id": event.id}
        body = event.model_dump_json(exclude_none=True).encode()
        try:
            await self._jetstream.publish(event.type, body, headers=headers)
        except nats.errors.Error as error:
            raise Unavailable(f"NATS did not store an event ({error}).") from None

    async def consume(self, service: str, subject: str, workers: int, react: React, park: SetAside) -> None:
        """Deliver the events until cancelled, through a durable shared by the service's processes."""
        stream, durable = stream_and_durable(service, subject)
        config = ConsumerConfig(durable_name=durable, filter_subject=subject, ack_wait=ACK_WAIT_SECONDS)
        await self._jetstream.add_consumer(stream, config)
        subscription = await self._jetstream.pull_subscribe_bind(durable, stream)
        # Fetching only for a free worker leaves no message waiting without a heartbeat.
        free_workers = asyncio.Semaphore(workers)
        async with asyncio.TaskGroup() as deliveries:
            try:
                while await free_workers.acquire():
                    task = deliveries.create_task(_deliver(await _next(subscription), react, park))
                    task.add_done_callback(lambda _: free_workers.release())
            finally:
                with suppress(nats.errors.Error):
                    await subscription.unsubscribe()  # or draining the connection waits for a reader


async def _next(subscription: JetStreamContext.PullSubscription) -> Msg:
    while True:
        try:
            return (await subscription.fetch(1, timeout=5))[0]
        except TimeoutError:
            continue
        except nats.errors.Error:
            await asyncio.sleep(1)  # the server is restarting


async def _deliver(message: Msg, react: React, park: SetAside) -> None:
    heartbeat = asyncio.create_task(_keep_in_hand(message))
    # If NATS or MongoDB is away, the message stays unacknowledged and comes again.
    with suppress(nats.errors.Error, ConnectionFailure):
        try:
            event = CloudEvent.model_validate_json(message.data)
            with span(message.subject, {"traceparent": event.traceparent or ""}, "event"):
                await react(event)
            await message.ack()
        except asyncio.CancelledError:
            with suppress(nats.errors.Error):
                await message.nak()
            raise
        except Exception as error:
            await _retry_or_park(message, error, park)
        finally:
            heartbeat.cancel()


async def _retry_or_park(message: Msg, error: Exception, park: SetAside) -> None:
    attempt = message.metadata.num_delivered
    outage = isinstance(error, Unavailable | ConnectionFailure)
    if isinstance(error, ValidationError) or (attempt >= MOST_ATTEMPTS and not outage):
        log.error("Setting aside a message on %s", message.subject, exc_info=error)
        await park(message.subject, message.data, error)
        await message.term()
    else:
        log.log(logging.INFO if outage else logging.WARNING, "Retrying %s", message.subject, exc_info=error)
        await message.nak(delay=min(0.25 * 2 ** min(attempt, 8), 30))


async def _keep_in_hand(message: Msg) -> None:
    while True:
        await asyncio.sleep(ACK_WAIT_SECONDS / 3)
        with suppress(nats.errors.Error):
            await message.in_progress()
