from enum import StrEnum
from typing import Annotated

import typer


class ServiceName(StrEnum):
    KNOWLEDGE = "knowledge"
    CONFIG = "config"
    CHAT = "chat"
    EVALUATOR = "evaluator"
    NOTIFIER = "notifier"
    GATEWAY = "gateway"


def serve(name: Annotated[ServiceName, typer.Argument(help="The service to run.")]) -> None:
    """GREENROOM_NATS_URL and GREENROOM_MONGO_URL say where they are."""
    from greenroom_cli.stack.single import run_service

    run_service(name.value)
