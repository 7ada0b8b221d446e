"""How a feature says which of its methods answer operations, consume events and run in the background."""

import functools
import inspect
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar, get_args, get_type_hints

from greenroom_chassis.service import Service

P = ParamSpec("P")
T = TypeVar("T")
F = TypeVar("F", bound="Feature")
AnyMethod = Callable[..., Awaitable[Any]]
Method = TypeVar("Method", bound=AnyMethod)


@dataclass(eq=False)
class Feature:
    """A feature that is a dataclass too can list what else it needs as fields."""

    service: Service

    def __post_init__(self) -> None:
        self.bus = self.service.bus
        self.outbox = self.service.outbox
        self.jobs = self.service.jobs

    def register(self, service: Service) -> None:
        for name, method in inspect.getmembers(type(self), inspect.isfunction):
            if spec := getattr(method, "spec", None):
                spec.register(service, getattr(self, name))


class HandlerSpec(ABC):
    """A decorator that marks a method, to be registered when its feature is mounted."""

    def __call__(self, method: Method) -> Method:
        vars(method)["spec"] = self
        return method

    @abstractmethod
    def register(self, service: Service, method: AnyMethod) -> None: ...


class OperationSpec(HandlerSpec):
    """For `(self, caller: Caller, request: SomeOperation) -> ItsReply`. Both may be unions."""

    def register(self, service: Service, method: AnyMethod) -> None:
        hints = get_type_hints(method)
        operations, replies = (get_args(hints[name]) or [hints[name]] for name in ("request", "return"))
        if {operation.reply_type() for operation in operations} != set(replies):
            raise TypeError(f"{method.__qualname__} must return the reply that its request declares")
        for operation in operations:
            service.answer(operation, method)


@dataclass(kw_only=True)
class ConsumerSpec(HandlerSpec):
    """For `(self, event: SomeEvent, event_id: str) -> None`. It may get an event twice, and is retried."""

    workers: int = 1

    def register(self, service: Service, method: AnyMethod) -> None:
        service.consume(get_type_hints(method)["event"], method, self.workers)


@dataclass
class JobSpec(HandlerSpec):
    """For `(self, job: Job) -> datetime | None`: see `jobs`. A process runs up to `workers` at once."""

    kind: str
    workers: int = 1

    def register(self, service: Service, method: AnyMethod) -> None:
        service.every(1, functools.partial(service.jobs.work, self.kind, method, self.workers))


@dataclass(kw_only=True)
class TimerSpec(HandlerSpec):
    """For `(self) -> None`. It runs at start and then repeatedly, in each process of the service."""

    seconds: float

    def register(self, service: Service, method: AnyMethod) -> None:
        service.every(self.seconds, method)


handles, consumes, job, every = OperationSpec(), ConsumerSpec, JobSpec, TimerSpec


def atomic(
    method: Callable[Concatenate[F, P], Awaitable[T]],
) -> Callable[Concatenate[F, P], Coroutine[Any, Any, T]]:
    """Make the method one transaction: see `Store.atomically`."""

    @functools.wraps(method)
    async def in_transaction(feature: F, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await feature.service.store.atomically(lambda: method(feature, *args, **kwargs))

    return in_transaction
