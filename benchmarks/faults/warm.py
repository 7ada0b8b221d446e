"""Imported once by the process that services are forked from, so that a restart costs little CPU."""

import gc
import os
import signal
import threading
from contextlib import suppress
from multiprocessing import parent_process
from pathlib import Path

import greenroom_chassis.models.server  # noqa: F401
from greenroom_cli.stack.process import wire_of
from greenroom_cli.stack.single import run_service
from greenroom_contracts.health import SERVICES
from greenroom_contracts.values import Model


def serve(name: str, environment: dict[str, str], log: Path) -> None:
    """`greenroom serve NAME`, ending with the campaign."""
    os.environ.clear()
    os.environ.update(environment)
    with log.open("wb") as output:
        for descriptor in (1, 2):
            os.dup2(output.fileno(), descriptor)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    run_service(name)


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGKILL)


def _build_validators(model: type[Model]) -> None:
    with suppress(Exception):  # it is then built when it is first used
        model.model_rebuild()
    for subclass in model.__subclasses__():
        _build_validators(subclass)


for _name in SERVICES:
    wire_of(_name)
_build_validators(Model)
gc.freeze()
