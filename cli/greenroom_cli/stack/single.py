"""`greenroom serve`: one service, on servers that somebody else runs."""

import logging

import uvloop

from greenroom_chassis.logs import log_to
from greenroom_chassis.runtime import running
from greenroom_chassis.settings import Settings
from greenroom_cli.stack.process import failing_clearly, read_settings, stop_requested, wire_of
from greenroom_cli.stack.tether import allow_more_open_files


def run_service(name: str) -> None:
    allow_more_open_files()
    with failing_clearly():
        settings = read_settings()
        log_to(logging.StreamHandler(), settings)
        uvloop.run(_serve(name, settings))


async def _serve(name: str, settings: Settings) -> None:
    async with running(settings, {name: wire_of(name)}):
        stop = stop_requested()
        print(f"The {name} service is running.", flush=True)
        await stop
