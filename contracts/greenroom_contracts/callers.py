"""Who is asking. The gateway alone decides this; services pass it on."""

from enum import StrEnum
from typing import Self

from greenroom_contracts.values import Model


class Role(StrEnum):
    ANYONE = "anyone"  # needs no key: signing in, and the like
    VISITOR = "visitor"
    AGENT = "agent"
    ADMIN = "admin"
    OWNER = "owner"
    OPERATOR = "operator"  # runs the installation, and has no rank inside a workspace

    def covers(self, least: "Role") -> bool:
        if Role.OPERATOR in (self, least):
            return self is least
        ranks = list(Role)
        return ranks.index(self) >= ranks.index(least)


class Caller(Model):
    workspace: str
    actor: str
    role: Role
    idempotency_key: str | None = None
    repeat_secret: str | None = None  # the same for each try of one request with an Idempotency-Key
    visitor_token: str | None = None
    session_token: str | None = None  # only on routes for anyone, which the gateway itself answers

    @classmethod
    def system(cls, workspace: str) -> Self:
        """Greenroom acting by itself, in a job or on an event."""
        return cls(workspace=workspace, actor="greenroom", role=Role.OWNER)
