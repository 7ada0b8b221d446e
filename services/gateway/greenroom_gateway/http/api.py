"""One request's way: the door, the body, the service, the reply."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress
from functools import partial

from fastapi import Request, Response

from greenroom_chassis.service import Service
from greenroom_chassis.telemetry import span
from greenroom_contracts.callers import Caller, Role
from greenroom_contracts.errors import Unavailable
from greenroom_contracts.gateway.accounts import SetsCookie
from greenroom_contracts.values import Feed
from greenroom_gateway.access.keyring import Keyring
from greenroom_gateway.access.rates import StreamLimit
from greenroom_gateway.accounts.roster import Roster
from greenroom_gateway.http.browsers import OPEN_TO_SITES, set_session_cookie
from greenroom_gateway.http.decoding import decode
from greenroom_gateway.http.door import Door, address_of, secret_of
from greenroom_gateway.http.endpoints import Endpoint
from greenroom_gateway.http.feeds import EventStream
from greenroom_gateway.http.idempotency import Idempotency
from greenroom_gateway.http.problems import refuse
from greenroom_gateway.http.replies import encode
from greenroom_gateway.http.verdicts import with_details


class Api:
    def __init__(self, service: Service, keyring: Keyring, roster: Roster) -> None:
        self.bus = service.bus
        self.keyring = keyring
        self.closing = asyncio.Event()
        self._door = Door(service, keyring, roster)
        self._streams = StreamLimit(service.settings.visitor_rate)
        self._idempotency = Idempotency(service)
        service.mount(self._idempotency)

    async def answer(self, endpoint: Endpoint, request: Request) -> Response:
        try:
            with span(f"{endpoint.route.method} {endpoint.path}", request.headers, "http"):
                response = await self._answer(endpoint, request)
        except Exception as error:
            response = await refuse(request, error)
        except asyncio.CancelledError:  # left alone, uvicorn would answer with a bare 500
            if not self.closing.is_set():
                raise
            response = await refuse(request, Unavailable("The gateway stopped before the reply came."))
        if endpoint.route.role is Role.VISITOR:
            response.headers.update(OPEN_TO_SITES)
        return response

    async def _answer(self, endpoint: Endpoint, request: Request) -> Response:
        caller = await self._door.admit(endpoint.route, request)
        operation = await decode(endpoint, request, caller.role)
        if caller.idempotency_key:
            reply, replayed = await self._idempotency.once(caller, secret_of(request), operation)
        else:
            reply, replayed = await self.bus.ask(caller, operation), False
        if isinstance(reply, Feed):
            check_key = partial(self._door.holder, endpoint.route, request)
            return EventStream(self._listen(reply, caller, request), check_key, self.closing)
        # A rollback that has happened is not reported as failed because the evaluator is away.
        with nullcontext() if endpoint.route.method == "GET" else suppress(Unavailable):
            reply = await with_details(self.bus, caller, reply)
        response = encode(endpoint, reply)
        if isinstance(reply, SetsCookie) and reply.cookie is not None:
            set_session_cookie(request, response, reply.cookie)
        if replayed:
            response.headers["Idempotent-Replayed"] = "true"
        return response

    @asynccontextmanager
    async def _listen(
        self, feed: Feed, caller: Caller, request: Request
    ) -> AsyncIterator[AsyncIterator[bytes]]:
        counted = caller.role is Role.VISITOR
        with self._streams.held_by((caller.workspace, address_of(request))) if counted else nullcontext():
            async with self.bus.listen(feed.subject) as news:
                yield news
