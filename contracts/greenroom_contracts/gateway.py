"""Who may come in: new workspaces, API keys and the widget key. Also the refusals that only HTTP has."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from greenroom_contracts.callers import PrincipalKind, Role, WithActor
from greenroom_contracts.config.usage import Plan
from greenroom_contracts.config.workspaces import Workspace
from greenroom_contracts.errors import Conflict, Forbidden, Invalid, NotFound, Problem
from greenroom_contracts.operations import Operation, Route
from greenroom_contracts.values import Done, Id, Model, Name, Page, Paged

StaffRole = Literal["agent", "admin", "owner"]


class Malformed(Problem):
    status = 400
    code = "malformed"


class UnknownRoute(NotFound):
    code = "unknown_route"


class MethodNotAllowed(Problem):
    status = 405
    code = "method_not_allowed"


class OriginNotAllowed(Forbidden):
    code = "origin_not_allowed"


class LastOwnerKey(Conflict):
    code = "last_owner_key"


class RequestInProgress(Conflict):
    code = "request_in_progress"


class IdempotencyKeyReused(Invalid):
    code = "idempotency_key_reused"


class ApiKey(Model):
    id: str
    name: str = Field(description="The actor that releases and the audit log name.")
    role: StaffRole
    ends_with: str
    created_by: str
    created_by_id: str | None = None
    created_at: datetime


class NewApiKey(ApiKey):
    key: str = Field(repr=False, description="Shown only now.")


class WidgetKey(Model):
    key: str = Field(description="Public: it goes into the shop's pages, and acts only as a visitor.")


class NewWorkspace(Workspace):
    api_key: str = Field(repr=False, description="An owner's. Shown only now.")
    widget_key: str


class Identity(WithActor):
    actor_kind: PrincipalKind
    workspace: str
    role: Role


class CreateWorkspace(Operation[NewWorkspace]):
    """Create a workspace, with its first keys."""

    subject = "gateway.create_workspace"
    route = Route("POST", "/workspaces", Role.OPERATOR, status=201)

    name: Name
    plan: Plan = "unlimited"


class IssueOwnerKey(Operation[NewApiKey]):
    """Give a new owner key to a workspace that has lost its own. Its audit log shows this."""

    subject = "gateway.issue_owner_key"
    route = Route("POST", "/workspaces/{id}/keys", Role.OPERATOR, status=201)

    id: Id
    name: Name = "owner"


class GetIdentity(Operation[Identity]):
    """Say whose key this is."""

    subject = "gateway.get_identity"
    route = Route("GET", "/me", Role.AGENT)


class CreateKey(Operation[NewApiKey]):
    """Create an API key."""

    subject = "gateway.create_key"
    route = Route("POST", "/keys", Role.OWNER, status=201)

    name: Name
    role: StaffRole


class ListKeys(Operation[Page[ApiKey]], Paged):
    """List the API keys, the oldest first."""

    subject = "gateway.list_keys"
    route = Route("GET", "/keys", Role.OWNER)


class RevokeKey(Operation[Done]):
    """Revoke an API key, unless it is the last owner key."""

    subject = "gateway.revoke_key"
    route = Route("DELETE", "/keys/{id}", Role.OWNER)

    id: Id


class CheckWidget(Operation[Done]):
    """Say whether the widget may show on the page that asks."""

    subject = "gateway.check_widget"
    route = Route("GET", "/widget", Role.VISITOR)


class GetWidgetKey(Operation[WidgetKey]):
    """Read the widget key."""

    subject = "gateway.get_widget_key"
    route = Route("GET", "/widget-key", Role.ADMIN)


class RenewWidgetKey(Operation[WidgetKey]):
    """Replace the widget key. Pages that carry the old one stop working."""

    subject = "gateway.renew_widget_key"
    route = Route("POST", "/widget-key", Role.OWNER)
