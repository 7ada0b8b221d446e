"""Runs a service's event consumers: each is a FastStream subscriber on a durable that its processes share."""

import asyncio
import logging
from contextlib import suppress

import nats.errors
from faststream import AckPolicy
from faststream.nats import ConsumerConfig, JStream, NatsBroker
from faststream.nats.message import NatsMessage
from pydantic import ValidationError

from greenroom_chassis.dead_letters import DeadLetterQueue, EventHandler
from greenroom_chassis.jobs.timing import backoff_seconds, heartbeat, logging_failure, stop
from greenroom_chassis.outages import is_outage
from greenroom_chassis.streams import Streams, stream_and_durable
from greenroom_chassis.telemetry import span
from greenroom_contracts.events import CloudEvent

ACK_WAIT_SECONDS = 9  # how soon the work of a dead process goes to another
MAX_ATTEMPTS = 12

log = logging.getLogger(__name__)


class Consumers:
    def __init__(
        self, service: str, broker: NatsBroker, streams: Streams, dead_letters: DeadLetterQueue
    ) -> None:
        self._service = service
        self._broker = broker
        self._streams = streams
        self._dead_letters = dead_letters

    async def consume(self, subjects: str, handler: EventHandler, workers: int) -> None:
        """Until cancelled. The events that are then unfinished go straight to another process."""
        stream, durable = stream_and_durable(self._service, subjects)
        # FastStream leaves a durable that exists as it is.
        config = ConsumerConfig(durable_name=durable, filter_subject=subjects, ack_wait=ACK_WAIT_SECONDS)
        await self._streams.jetstream.add_consumer(stream, config)
        connection = await self._broker.connect()
        subscriber = self._broker.subscriber(
            subjects,
            stream=JStream(stream, declare=False),
            durable=durable,
            pull_sub=True,
            ack_policy=AckPolicy.MANUAL,
            inbox_prefix=f"{connection.new_inbox()}.".encode(),
            persistent=False,
        )
        running: set[asyncio.Task[None]] = set()
        # The subscriber's own loop would prefetch a message that gets no heartbeat. It also freezes the
        # process once the connection is closed. So a message is asked for only when a worker is free.
        try:
            async with subscriber:
                while not connection.is_closed:
                    if len(running) >= workers:
                        await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
                        continue
                    message = None
                    with logging_failure(f"Fetching from {subjects}"):
                        message = await subscriber.get_one()
                    if message:
                        running.add(task := asyncio.create_task(self._deliver(message, subjects, handler)))
                        task.add_done_callback(running.discard)
                    else:
                        await asyncio.sleep(0.1)
        finally:
            await stop(*running)

    async def _deliver(self, message: NatsMessage, subjects: str, handler: EventHandler) -> None:
        subject = message.raw_message.subject
        # If NATS or MongoDB is away, the message stays unacknowledged and comes again.
        with logging_failure(f"Acknowledging an event on {subject}"):
            try:
                async with heartbeat(message.in_progress, ACK_WAIT_SECONDS / 3):
                    event = CloudEvent.model_validate_json(message.body)
                    with span(subject, {"traceparent": event.traceparent or ""}, "event"):
                        await handler(event)
            except asyncio.CancelledError:
                with suppress(nats.errors.Error):
                    await message.nack()
                raise
            except Exception as error:
                await self._retry_or_give_up(message, subjects, error)
            else:
                await message.ack()

    async def _retry_or_give_up(self, message: NatsMessage, subjects: str, error: Exception) -> None:
        subject, attempts = message.raw_message.subject, message.raw_message.metadata.num_delivered
        if isinstance(error, ValidationError) or (attempts >= MAX_ATTEMPTS and not is_outage(error)):
            log.error("An event on %s is now a dead letter", subject, exc_info=error)
            await self._dead_letters.add(subjects, subject, message.body, error)
            await message.reject()
        else:
            log.log(
                logging.INFO if is_outage(error) else logging.WARNING, "Retrying %s", subject, exc_info=error
            )
            await message.nack(delay=backoff_seconds(attempts))
