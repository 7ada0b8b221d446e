"""One request's way: the key, the role, the rate, the body, the service, the reply."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from functools import partial

from fastapi import Request, Response

from greenroom_chassis.service import Service
from greenroom_chassis.telemetry import span
from greenroom_contracts.callers import Caller, Role
from greenroom_contracts.errors import Forbidden, Invalid, Unauthorized
from greenroom_contracts.values import Feed
from greenroom_gateway.access.keyring import Keyring
from greenroom_gateway.access.rates import RateLimit, StreamLimit
from greenroom_gateway.http.decoding import decode
from greenroom_gateway.http.endpoints import Endpoint
from greenroom_gateway.http.feeds import EventStream
from greenroom_gateway.http.idempotency import Idempotency
from greenroom_gateway.http.problems import refuse
from greenroom_gateway.http.replies import encode

MAX_HEADER_CHARACTERS = 255


class Api:
    def __init__(self, service: Service, keyring: Keyring) -> None:
        self.bus = service.bus
        self.keyring = keyring
        self.closing = asyncio.Event()
        self._visitors = RateLimit(service.settings.visitor_rate)
        self._streams = StreamLimit(service.settings.visitor_rate)
        self._idempotency = Idempotency(service)

    async def answer(self, endpoint: Endpoint, request: Request) -> Response:
        try:
            with span(f"{endpoint.route.method} {endpoint.path}", request.headers):
                return await self._answer(endpoint, request)
        except Exception as error:
            return await refuse(request, error)

    async def _answer(self, endpoint: Endpoint, request: Request) -> Response:
        key = _bearer_key(request)
        caller = await self._admit(endpoint, request, key)
        operation = await decode(endpoint, request, caller.role)
        ask = partial(self.bus.ask, caller, operation)
        if caller.idempotency_key:
            reply, replayed = await self._idempotency.once(caller, key, operation, ask)
        else:
            reply, replayed = await ask(), False
        if isinstance(reply, Feed):
            check_key = partial(self.keyring.holder_of, key)
            return EventStream(self._listen(reply, caller, request), check_key, self.closing)
        response = encode(endpoint, reply)
        if replayed:
            response.headers["Idempotent-Replayed"] = "true"
        return response

    async def _admit(self, endpoint: Endpoint, request: Request, key: str) -> Caller:
        holder, least = await self.keyring.holder_of(key), endpoint.route.role
        if not holder.role.covers(least):
            raise Forbidden(f"This needs a key with the role {least}; this key's role is {holder.role}.")
        if holder.role is Role.VISITOR:
            self._visitors.admit(_visitor(holder, request))
        sent = {"visitor_token": _header(request, "Greenroom-Visitor")}
        if endpoint.route.method == "POST":
            sent["idempotency_key"] = _header(request, "Idempotency-Key")
        return holder.model_copy(update=sent)

    @asynccontextmanager
    async def _listen(
        self, feed: Feed, caller: Caller, request: Request
    ) -> AsyncIterator[AsyncIterator[bytes]]:
        counted = caller.role is Role.VISITOR
        with self._streams.held_by(_visitor(caller, request)) if counted else nullcontext():
            async with self.bus.listen(feed.subject) as news:
                yield news


def _visitor(caller: Caller, request: Request) -> tuple[str, str | None]:
    return caller.workspace, request.client.host if request.client else None


def _bearer_key(request: Request) -> str:
    scheme, _, key = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not key.strip():
        raise Unauthorized("Send a key, in the header `Authorization: Bearer KEY`.")
    return key.strip()


def _header(request: Request, name: str) -> str | None:
    value = request.headers.get(name)
    if value and len(value) > MAX_HEADER_CHARACTERS:
        raise Invalid(f"{name}: may have {MAX_HEADER_CHARACTERS} characters at most")
    return value or None
