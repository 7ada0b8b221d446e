"""An operation is declared once. The caller, the handler and the HTTP route all read that declaration."""

from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import ConfigDict

from greenroom_contracts.callers import Role
from greenroom_contracts.values import Model

ReplyT = TypeVar("ReplyT", bound=Model)


@dataclass(frozen=True)
class Route:
    """Where an operation sits under /v1. Fields not in the path come from the query or the body."""

    method: str
    path: str
    role: Role
    status: int = 200


class Operation(Model, Generic[ReplyT]):
    """A request, which names its reply, its subject and, if it is public, its route and least role."""

    model_config = ConfigDict(extra="forbid")  # from users; the bus and the store ignore unknown fields

    subject: ClassVar[str]
    route: ClassVar[Route | None] = None
    timeout_seconds: ClassVar[float] = 30

    @classmethod
    def reply_type(cls) -> type[ReplyT]:
        declared: Any = next(base for base in cls.__bases__ if issubclass(base, Operation))
        reply: type[ReplyT] = declared.__pydantic_generic_metadata__["args"][0]
        return reply
