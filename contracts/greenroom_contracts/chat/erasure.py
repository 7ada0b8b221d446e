"""Erasing what a customer said: on request, or once it has been kept long enough."""

from datetime import datetime

from pydantic import Field

from greenroom_contracts.callers import Role
from greenroom_contracts.events import Event
from greenroom_contracts.operations import Operation, Route
from greenroom_contracts.values import Done, Id, Model

ERASED = "(erased)"


class Erasure(Model):
    """What is gone already. Its copies in verdicts and caches follow within seconds."""

    conversations: int
    orders: int
    questions: int


class Erased(Event):
    """Says whose cases to blank: those of one customer, and those of some past questions."""

    subject = "internal.erased"

    customer_id: str | None = None
    question_ids: list[str] = []
    at: datetime
    on_request: bool = Field(description="Then caches are emptied too. Otherwise they are left to expire.")


class EraseCustomer(Operation[Erasure]):
    """Erase a customer for good: their record, orders, conversations and tests, and all copies."""

    subject = "chat.erase_customer"
    route = Route("POST", "/customers/{id}/erase", Role.ADMIN)
    timeout_seconds = 120

    id: Id


class EraseConversation(Operation[Erasure]):
    """Erase one conversation for good, with every copy of its words: for a visitor who never signed in."""

    subject = "chat.erase_conversation"
    route = Route("POST", "/conversations/{id}/erase", Role.ADMIN)
    timeout_seconds = 120

    id: Id


class ForgetRehearsals(Operation[Done]):
    """Drop the remembered model calls, and the results of read actions."""

    subject = "chat.forget_rehearsals"
