"""Lets a caller tell a slow reply from one that will never come, because its process has died."""

import asyncio
from collections.abc import Awaitable, Iterator, Mapping
from contextlib import contextmanager

import nats.errors
from nats.aio.client import Client
from nats.aio.msg import Msg

REQUEST_HEADER = "Greenroom-Request"
PULSE_SECONDS = 3
MOST_MISSED = 2


class Pulse:
    def __init__(self, connection: Client) -> None:
        self._connection = connection
        self._in_hand: set[str] = set()

    async def answer_for(self, service: str) -> None:
        await self._connection.subscribe(f"pulse.{service}", cb=self._answer)

    @contextmanager
    def in_hand(self, headers: Mapping[str, str]) -> Iterator[None]:
        self._in_hand.add(headers[REQUEST_HEADER])
        try:
            yield
        finally:
            self._in_hand.discard(headers[REQUEST_HEADER])

    async def wait(self, service: str, request_id: str, reply: Awaitable[Msg]) -> Msg:
        """The reply, unless no process of the service has the request in hand any more."""
        pending = asyncio.ensure_future(reply)
        missed = 0
        try:
            while not (await asyncio.wait([pending], timeout=PULSE_SECONDS))[0]:
                if missed == MOST_MISSED:
                    raise nats.errors.Error("it stopped while working on the request")
                missed = 0 if await self._beats(service, request_id) else missed + 1
            return pending.result()
        finally:
            pending.cancel()

    async def _beats(self, service: str, request_id: str) -> bool:
        try:
            await self._connection.request(f"pulse.{service}", request_id.encode(), timeout=1)
        except nats.errors.Error:
            return False
        return True

    async def _answer(self, question: Msg) -> None:
        if question.data.decode() in self._in_hand:
            await question.respond(b"")
