"""Events that a service could not handle, and has set aside for the operator."""

from datetime import datetime
from typing import Any, NamedTuple

from pydantic import Field

from greenroom_contracts.callers import Role
from greenroom_contracts.health import SERVICES
from greenroom_contracts.operations import ById, Operation, route
from greenroom_contracts.values import Done, Id, Model, Page

RETRY_SECONDS = 600  # it may be a whole evaluation


class DeadLetter(Model):
    id: str
    service: str
    subject: str
    body: str
    error: str = Field(description="Its kind. The log has the stack.")
    at: datetime


class DeadLetters(Page[DeadLetter]):
    unreachable: list[str] = Field([], description="Services that did not answer, and may have more.")


@route("GET", "/dead-letters", Role.OPERATOR)
class ListDeadLetters(Operation[DeadLetters]):
    """List the events that were set aside: the oldest 100 of each service."""

    subject = "gateway.list_dead_letters"


@route("POST", "/dead-letters/{id}/retry", Role.OPERATOR)
class RetryDeadLetter(Operation[Done], ById):
    """Have its service, and no other, handle it again. If that fails it stays, and the reply is a 409."""

    subject = "gateway.retry_dead_letter"
    timeout_seconds = RETRY_SECONDS


@route("DELETE", "/dead-letters/{id}", Role.OPERATOR)
class DiscardDeadLetter(Operation[Done], ById):
    """Give it up."""

    subject = "gateway.discard_dead_letter"


class OwnLetters(NamedTuple):
    """The same three, as the gateway asks them of one service."""

    read: type[Operation[DeadLetters]]
    retry: type[Operation[Any]]
    discard: type[Operation[Any]]


def _own_letters(service: str) -> OwnLetters:
    class Read(Operation[DeadLetters]):
        subject = f"{service}.read_own_letters"

    class Retry(Operation[Done]):
        subject = f"{service}.retry_own_letter"
        timeout_seconds = RETRY_SECONDS

        id: Id

    class Discard(Operation[Done]):
        subject = f"{service}.discard_own_letter"

        id: Id

    return OwnLetters(Read, Retry, Discard)


LETTERS_OF = {service: _own_letters(service) for service in SERVICES}
