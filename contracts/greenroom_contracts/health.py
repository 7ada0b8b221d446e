"""A round trip to each service and its store."""

from greenroom_contracts.operations import Operation
from greenroom_contracts.values import Done


def _ping(service: str) -> type[Operation[Done]]:
    class Ping(Operation[Done]):
        subject = f"{service}.ping"
        timeout_seconds = 3

    return Ping


SERVICES = ("knowledge", "config", "chat", "evaluator", "notifier", "gateway")
PINGS = {service: _ping(service) for service in SERVICES}
