"""A loopback HTTP server that stands for somebody else's endpoint."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field


@dataclass
class Received:
    line: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


@dataclass
class Receiver:
    port: int = 0
    requests: list = field(default_factory=list)
    # For the next requests: a status, raw bytes, or an event to wait for before the usual reply.
    replies: list = field(default_factory=list)
    body: bytes = b"{}"

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/hook"

    async def received(self):
        return self.requests

    async def serve(self, reader, writer):
        with suppress(ConnectionError, asyncio.IncompleteReadError):
            line, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            headers = {name.lower(): value for name, value in (each.split(": ", 1) for each in lines)}
            body = await reader.readexactly(int(headers.get("content-length", 0)))
            self.requests.append(Received(line, headers, body))
            reply = self.replies.pop(0) if self.replies else 200
            if isinstance(reply, asyncio.Event):
                await reply.wait()
                reply = 200
            if isinstance(reply, int):
                reply = b"HTTP/1.1 %d X\r\nContent-Length: %d\r\n\r\n%b" % (reply, len(self.body), self.body)
            writer.write(reply)
            await writer.drain()
        writer.close()


@asynccontextmanager
async def receiving():
    receiver = Receiver()
    server = await asyncio.start_server(receiver.serve, "127.0.0.1", 0)
    receiver.port = server.sockets[0].getsockname()[1]
    try:
        yield receiver
    finally:
        server.close()
