"""/healthz and /readyz for one process, on a port of their own. Other services' troubles do not count."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from http import HTTPStatus

from pymongo.errors import PyMongoError

from greenroom_chassis.service import Service
from greenroom_contracts.errors import Unavailable

ANSWER_SECONDS = 2


@asynccontextmanager
async def answering_probes(service: Service) -> AsyncIterator[None]:
    host, port = service.settings.host, service.settings.health_port

    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError, EOFError, ValueError, asyncio.LimitOverrunError):
            request = await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), ANSWER_SECONDS)
            _, path, _ = request.split(maxsplit=2)
            status, says = await _probe(service, path)
            writer.write(f"HTTP/1.0 {status.value} {status.phrase}\r\n\r\n{says}\n".encode())

    if port is None:
        yield
        return
    try:
        server = await asyncio.start_server(answer, host, port)
    except OSError as error:
        raise Unavailable(f"Cannot listen on port {port} ({error}): see GREENROOM_HEALTH_PORT.") from None
    with closing(server):
        yield


async def _probe(service: Service, path: bytes) -> tuple[HTTPStatus, str]:
    match path:
        case b"/healthz":  # a restart helps only where the client has stopped reconnecting
            fault = "The connection to NATS is closed for good." if service.bus.closed else None
        case b"/readyz":
            fault = await _unreachable(service)
        case _:
            return HTTPStatus.NOT_FOUND, "Ask for /healthz or /readyz."
    return (HTTPStatus.SERVICE_UNAVAILABLE, fault) if fault else (HTTPStatus.OK, "ok")


async def _unreachable(service: Service) -> str | None:
    for server, ping in {"NATS": service.bus.ping, "MongoDB": service.store.ping}.items():
        try:
            await asyncio.wait_for(ping(), ANSWER_SECONDS)
        except (Unavailable, PyMongoError, TimeoutError):
            return f"{server} does not answer."
    return None
