"""`greenroom serve`: one service, on servers that somebody else runs."""

import asyncio
import logging

import uvloop

from greenroom_chassis.embedding import open_embedder
from greenroom_chassis.logs import log_to
from greenroom_chassis.probes import answering_probes
from greenroom_chassis.runtime import running
from greenroom_chassis.service import Service
from greenroom_chassis.settings import Settings
from greenroom_cli.stack.embedder import load_embedder
from greenroom_cli.stack.process import (
    failing_clearly,
    read_settings,
    spare_the_collector,
    stop_requested,
    wire_of,
)
from greenroom_cli.stack.tether import allow_more_open_files

EMBEDDING_SERVICES = ("knowledge", "chat", "evaluator")


def run_service(name: str) -> None:
    allow_more_open_files()
    with failing_clearly():
        settings = read_settings()
        log_to(logging.StreamHandler(), settings)
        uvloop.run(_serve(name, settings))


async def _serve(name: str, settings: Settings) -> None:
    wired: asyncio.Future[Service] = asyncio.Future()

    async def wire(service: Service) -> None:
        await wire_of(name)(service)
        if name in EMBEDDING_SERVICES:
            # Before it takes requests that another process could answer.
            await load_embedder(service.shared(open_embedder))
        wired.set_result(service)

    stop = stop_requested()  # as a container's first process, it would otherwise not hear a signal at all
    async with running(settings, {name: wire}), answering_probes(wired.result()):
        spare_the_collector()
        print(f"The {name} service is running.", flush=True)
        await stop
