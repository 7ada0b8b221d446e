"""People: signing in, members, and the one-time links that let somebody in.

A password belongs to a membership, and signing in opens each workspace in which it fits. Whatever an owner
does to a member therefore reaches no other workspace.
"""

from datetime import datetime
from typing import Annotated

from pydantic import Field, StringConstraints
from pydantic.json_schema import SkipJsonSchema

from greenroom_contracts.callers import Principal, Role
from greenroom_contracts.errors import Conflict, Forbidden, NotFound, Unauthorized
from greenroom_contracts.events import Event
from greenroom_contracts.gateway.keys import StaffRole
from greenroom_contracts.operations import ById, Operation, route
from greenroom_contracts.validation import PATTERNS
from greenroom_contracts.values import Done, Model, Name, Page, Paged

Email = Annotated[
    str,
    StringConstraints(strip_whitespace=True, to_lower=True, max_length=254, pattern=PATTERNS["email"]),
]
Secret = Annotated[str, StringConstraints(max_length=200)]
NewPassword = Annotated[str, StringConstraints(min_length=10, max_length=200)]


class RoleChanged(Event):
    subject = "internal.role_changed"

    principal: Principal
    role: Role


class AccessEnded(Event):
    """A member was removed, or an API key revoked."""

    subject = "internal.access_ended"

    principal: Principal


class WrongCredentials(Unauthorized):
    code = "wrong_credentials"


class WrongPassword(Forbidden):
    code = "wrong_password"


class CrossSite(Forbidden):
    code = "cross_site"


class LinkExpired(NotFound):
    """Or used, or withdrawn."""

    code = "link_expired"


class AlreadyMember(Conflict):
    code = "already_member"


class LastOwner(Conflict):
    code = "last_owner"


class Membership(Model):
    workspace: str = Field(description="Send it in the Greenroom-Workspace header.")
    workspace_name: str
    member_id: str
    role: StaffRole
    has_password: bool = True
    sso_connected: bool = False


class SetsCookie(Model):
    """As a reply: the gateway moves `cookie` out of the body, into the session cookie. Empty removes it."""

    cookie: SkipJsonSchema[str | None] = Field(None, repr=False)


class Session(SetsCookie):
    email: str | None = Field(description="None: nobody is signed in.")
    name: str | None
    workspaces: list[Membership] = Field(description="The one joined last comes first.")


class Member(Model):
    id: str
    email: str = Field(description="The actor that releases and the audit log name.")
    name: str
    role: StaffRole
    joined_at: datetime
    sso_connected: bool = False


class Invitation(Model):
    id: str
    email: str | None = Field(description="None: whoever opens the link gives theirs.")
    role: StaffRole
    member_id: str | None = Field(description="Set if the link resets this member's password.")
    created_by: str
    created_by_id: str | None = None
    expires_at: datetime


class Link(Invitation):
    path: str = Field(repr=False, description="`/join#TOKEN`, after the console's address. Shown only now.")
    mailed: bool = Field(False, description="It is also on its way to `email`.")


class Recovery(Model):
    by_mail: bool


class LinkPreview(Model):
    workspace: str
    workspace_name: str
    email: str | None
    role: StaffRole
    resets_password: bool
    first_member: bool = Field(False, description="Nobody has joined the workspace yet.")


@route("GET", "/session", Role.ANYONE)
class GetSession(Operation[Session]):
    """Say who is signed in, if anybody, and to which workspaces."""


@route("POST", "/session", Role.ANYONE)
class SignIn(Operation[Session]):
    """Sign in, and get the session cookie."""

    email: Email
    password: Secret = Field(repr=False)


@route("DELETE", "/session", Role.ANYONE)
class SignOut(Operation[Session]):
    """End this session."""


@route("POST", "/session/password", Role.ANYONE)
class ChangePassword(Operation[Session]):
    """Change the password in all of this session's workspaces, and end the other sessions."""

    current_password: Secret = Field(repr=False)
    password: NewPassword = Field(repr=False)


@route("GET", "/session/recovery", Role.ANYONE)
class GetRecovery(Operation[Recovery]):
    """Say whether a forgotten password can be reset by mail."""


@route("POST", "/session/recovery", Role.ANYONE, status=202)
class RequestPasswordLink(Operation[Done]):
    """Mail a password link for each membership of this email. The reply is the same if there is none."""

    email: Email


@route("POST", "/join/preview", Role.ANYONE)
class PreviewLink(Operation[LinkPreview]):
    """Say what a one-time link is for, without using it up."""

    token: Secret = Field(repr=False)


@route("POST", "/join", Role.ANYONE)
class Join(Operation[Session]):
    """Use a one-time link: become a member, or reset a password, and be signed in."""

    token: Secret = Field(repr=False)
    password: NewPassword = Field(repr=False, description="The same as elsewhere gives one sign-in for all.")
    email: Email | None = Field(None, description="Needed if the link names none.")
    name: Name | None = None


@route("GET", "/members", Role.OWNER)
class ListMembers(Operation[Page[Member]], Paged):
    """List the members, the earliest first."""


class _LeavingRole(ById):
    keep_keys: bool = Field(False, description="Otherwise the API keys that an owner has made are revoked.")


@route("PATCH", "/members/{id}", Role.OWNER)
class ChangeRole(Operation[Member], _LeavingRole):
    """Give a member another role, unless that leaves no owner."""

    role: StaffRole


@route("DELETE", "/members/{id}", Role.OWNER)
class RemoveMember(Operation[Done], _LeavingRole):
    """Remove a member, with effect at once, unless that leaves no owner."""


@route("POST", "/members/{id}/password-link", Role.OWNER, status=201)
class ResetPassword(Operation[Link], ById):
    """Make a link with which a member sets a new password for this workspace."""


@route("POST", "/invitations", Role.OWNER, status=201)
class Invite(Operation[Link]):
    """Make a link with which one person joins. It is mailed too, if mail is set up and it names an email."""

    role: StaffRole
    email: Email | None = None


@route("GET", "/invitations", Role.OWNER)
class ListInvitations(Operation[Page[Invitation]], Paged):
    """List the links that can still be used, password links included."""


@route("DELETE", "/invitations/{id}", Role.OWNER)
class WithdrawInvitation(Operation[Done], ById):
    """Make a link useless."""


@route("POST", "/workspaces/{id}/invitations", Role.OPERATOR, status=201)
class IssueOwnerLink(Operation[Link], ById):
    """Make a link for a workspace's new owner or, given a member's email, one to reset their password."""

    email: Email | None = None
