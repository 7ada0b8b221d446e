"""Services in processes of their own, on new servers, for a benchmark that talks to them over the bus."""

import asyncio
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from greenroom_chassis.bus import Bus
from greenroom_chassis.runtime import running
from greenroom_chassis.settings import Settings
from greenroom_cli.stack.servers import local_servers
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.workspaces import OpenWorkspace
from greenroom_contracts.errors import Unavailable
from greenroom_contracts.health import PINGS
from greenroom_contracts.knowledge.entries import GetKnowledgeStatus
from greenroom_contracts.operations import Operation, ReplyT


@dataclass(frozen=True)
class Served:
    settings: Settings
    bus: Bus
    pids: dict[str, int]

    async def ask(self, request: Operation[ReplyT], workspace: str = "benchmark") -> ReplyT:
        return await self.bus.ask(Caller.system(workspace), request)

    async def indexed(self, workspace: str = "benchmark") -> None:
        while (await self.ask(GetKnowledgeStatus(), workspace)).indexing:  # noqa: ASYNC110
            await asyncio.sleep(0.05)

    def peak_megabytes(self, service: str) -> int:
        """On Linux."""
        return (
            int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.pids[service]}/status").read_text())[0])
            // 1024
        )


async def seconds(work: Awaitable[object]) -> float:
    start = time.perf_counter()
    await work
    return time.perf_counter() - start


@asynccontextmanager
async def served() -> AsyncIterator[Served]:
    """Knowledge, config, chat and the evaluator, with the built-in responder."""
    with ExitStack() as stack:
        servers = stack.enter_context(local_servers(Path(stack.enter_context(tempfile.TemporaryDirectory()))))
        environment = {name: value for name, value in os.environ.items() if "GREENROOM_MODEL" not in name}
        environment |= {"GREENROOM_NATS_URL": servers.nats_url, "GREENROOM_MONGO_URL": servers.mongo_url}
        pids = {
            name: _start(name, environment, stack) for name in ("knowledge", "config", "chat", "evaluator")
        }
        settings = Settings(nats_url=servers.nats_url, mongo_url=servers.mongo_url)
        async with running(settings, {}) as bus:
            services = Served(settings, bus, pids)
            for name in pids:
                await asyncio.wait_for(_answering(services, name), 120)
            await services.ask(OpenWorkspace(name="Benchmark"))
            yield services


def _start(name: str, environment: dict[str, str], stack: ExitStack) -> int:
    command = [str(Path(sys.executable).with_name("greenroom")), "serve", name]
    process = stack.enter_context(subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL))
    stack.callback(process.terminate)
    return process.pid


async def _answering(services: Served, name: str) -> None:
    while True:
        with suppress(Unavailable):
            await services.ask(PINGS[name]())
            return
        await asyncio.sleep(0.2)
