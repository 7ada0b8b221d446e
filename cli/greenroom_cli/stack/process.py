"""What `up` and `serve` share: settings, wiring, signals, and one clear message on failure."""

import asyncio
import gc
import importlib
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from greenroom_chassis.settings import Settings
from greenroom_cli.stack.errors import CannotStart
from greenroom_contracts.errors import Problem

if TYPE_CHECKING:
    from greenroom_chassis.runtime import Wire

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
ALLOCATIONS_BETWEEN_COLLECTIONS = 10_000


@contextmanager
def failing_clearly() -> Iterator[None]:
    try:
        yield
    except (CannotStart, Problem) as error:
        print(f"Error: {error}", file=sys.stderr)
        raise SystemExit(1) from None


def read_settings(**given: Any) -> Settings:
    _refuse_misspellings()
    try:
        return Settings(**given)
    except ValidationError as error:
        # A value is never repeated: it may be a password.
        raise CannotStart("\n".join(_explain(fault) for fault in error.errors())) from None


def _refuse_misspellings() -> None:
    """Only near misses: clients, and Kubernetes for a Service of that name, set GREENROOM_* too."""
    known = [name.upper() for name in Settings.model_fields]
    for variable in os.environ:
        name = variable.removeprefix("GREENROOM_")
        if name != variable and name not in known and (meant := get_close_matches(name, known, 1, 0.8)):
            raise CannotStart(f"{variable} is not a setting. Did you mean GREENROOM_{meant[0]}?")


def _explain(fault: Any) -> str:
    message: str = fault["msg"].removeprefix("Value error, ")
    if not fault["loc"]:
        return f"{message}."
    variable = f"GREENROOM_{fault['loc'][0]}".upper()
    return f"{variable} must be set." if fault["type"] == "missing" else f"{variable} is wrong: {message}."


def wire_of(service: str) -> "Wire":
    wire: Wire = importlib.import_module(f"greenroom_{service}.wiring").wire
    return wire


def spare_the_collector() -> None:
    """Call it once all is loaded. A full collection would stop every reply to walk the modules again."""
    gc.freeze()
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)


def stop_requested() -> asyncio.Future[None]:
    """Done at the first Ctrl-C or SIGTERM. A second one ends the process at once."""
    loop = asyncio.get_running_loop()
    requested: asyncio.Future[None] = loop.create_future()

    def request() -> None:
        requested.set_result(None)
        for number in STOP_SIGNALS:
            loop.remove_signal_handler(number)
            signal.signal(number, signal.SIG_DFL)

    for number in STOP_SIGNALS:
        loop.add_signal_handler(number, request)
    return requested
