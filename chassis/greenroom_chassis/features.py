"""How a feature says which of its methods answer operations, react to events and run by the clock."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

if TYPE_CHECKING:
    from greenroom_chassis.service import Service

P = ParamSpec("P")
T = TypeVar("T")
F = TypeVar("F", bound="Feature")
Method = TypeVar("Method", bound=Callable[..., Awaitable[Any]])


class Feature:
    def __init__(self, service: Service) -> None:
        self.service = service
        self.bus = service.bus
        self.outbox = service.outbox

    def duties(self) -> Iterator[tuple[Duty, Callable[..., Awaitable[Any]]]]:
        for name, method in inspect.getmembers(type(self), inspect.isfunction):
            if duty := getattr(method, "duty", None):
                yield duty, getattr(self, name)


class Duty:
    def __call__(self, method: Method) -> Method:
        vars(method)["duty"] = self
        return method


class Handles(Duty): ...


@dataclass
class Consumes(Duty):
    workers: int


@dataclass
class Every(Duty):
    seconds: float


def handles(method: Method) -> Method:
    """For `(self, caller: Caller, request: SomeOperation) -> ItsReply`."""
    return Handles()(method)


def consumes(*, workers: int = 1) -> Consumes:
    """For `(self, event: SomeEvent, event_id: str) -> None`. It may get an event twice, and is retried."""
    return Consumes(workers)


def every(*, seconds: float) -> Every:
    """For `(self) -> None`. It runs at start and then repeatedly, in each process of the service."""
    return Every(seconds)


def atomic(
    method: Callable[Concatenate[F, P], Awaitable[T]],
) -> Callable[Concatenate[F, P], Coroutine[Any, Any, T]]:
    """Make the method one transaction: see `Store.atomically`."""

    @functools.wraps(method)
    async def in_transaction(feature: F, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await feature.service.store.atomically(lambda: method(feature, *args, **kwargs))

    return in_transaction
