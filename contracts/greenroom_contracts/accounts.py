"""People: signing in, members, and the one-time links that let somebody in.

A password belongs to a membership, and signing in opens each workspace in which it fits. Whatever an owner
does to a member therefore reaches no other workspace.
"""

from datetime import datetime
from typing import Annotated

from pydantic import Field, StringConstraints
from pydantic.json_schema import SkipJsonSchema

from greenroom_contracts.callers import Role
from greenroom_contracts.errors import Conflict, Forbidden, NotFound, Unauthorized
from greenroom_contracts.gateway import StaffRole
from greenroom_contracts.operations import Operation, Route
from greenroom_contracts.values import Done, Id, Model, Name, Page, Paged

Email = Annotated[
    str,
    StringConstraints(strip_whitespace=True, to_lower=True, max_length=254, pattern=r"^[^@\s]+@[^@\s]+$"),
]
Secret = Annotated[str, StringConstraints(max_length=200)]
NewPassword = Annotated[str, StringConstraints(min_length=10, max_length=200)]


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


class LinkPreview(Model):
    workspace: str
    workspace_name: str
    email: str | None
    role: StaffRole
    resets_password: bool


class GetSession(Operation[Session]):
    """Say who is signed in, if anybody, and to which workspaces."""

    subject = "gateway.get_session"
    route = Route("GET", "/session", Role.ANYONE)


class SignIn(Operation[Session]):
    """Sign in, and get the session cookie."""

    subject = "gateway.sign_in"
    route = Route("POST", "/session", Role.ANYONE)

    email: Email
    password: Secret = Field(repr=False)


class SignOut(Operation[Session]):
    """End this session."""

    subject = "gateway.sign_out"
    route = Route("DELETE", "/session", Role.ANYONE)


class ChangePassword(Operation[Session]):
    """Change the password in all of this session's workspaces, and end the other sessions."""

    subject = "gateway.change_password"
    route = Route("POST", "/session/password", Role.ANYONE)

    current_password: Secret = Field(repr=False)
    password: NewPassword = Field(repr=False)


class PreviewLink(Operation[LinkPreview]):
    """Say what a one-time link is for, without using it up."""

    subject = "gateway.preview_link"
    route = Route("POST", "/join/preview", Role.ANYONE)

    token: Secret = Field(repr=False)


class Join(Operation[Session]):
    """Use a one-time link: become a member, or reset a password, and be signed in."""

    subject = "gateway.join"
    route = Route("POST", "/join", Role.ANYONE)

    token: Secret = Field(repr=False)
    password: NewPassword = Field(repr=False, description="The same as elsewhere gives one sign-in for all.")
    email: Email | None = Field(None, description="Needed if the link names none.")
    name: Name | None = None


class ListMembers(Operation[Page[Member]], Paged):
    """List the members, the earliest first."""

    subject = "gateway.list_members"
    route = Route("GET", "/members", Role.OWNER)


class ChangeRole(Operation[Member]):
    """Give a member another role, unless that leaves no owner."""

    subject = "gateway.change_role"
    route = Route("PATCH", "/members/{id}", Role.OWNER)

    id: Id
    role: StaffRole


class RemoveMember(Operation[Done]):
    """Remove a member, with effect at once, unless that leaves no owner."""

    subject = "gateway.remove_member"
    route = Route("DELETE", "/members/{id}", Role.OWNER)

    id: Id


class ResetPassword(Operation[Link]):
    """Make a link with which a member sets a new password for this workspace."""

    subject = "gateway.reset_password"
    route = Route("POST", "/members/{id}/password-link", Role.OWNER, status=201)

    id: Id


class Invite(Operation[Link]):
    """Make a link with which one person joins. Greenroom sends no mail: pass it on yourself."""

    subject = "gateway.invite"
    route = Route("POST", "/invitations", Role.OWNER, status=201)

    role: StaffRole
    email: Email | None = None


class ListInvitations(Operation[Page[Invitation]], Paged):
    """List the links that can still be used, password links included."""

    subject = "gateway.list_invitations"
    route = Route("GET", "/invitations", Role.OWNER)


class WithdrawInvitation(Operation[Done]):
    """Make a link useless."""

    subject = "gateway.withdraw_invitation"
    route = Route("DELETE", "/invitations/{id}", Role.OWNER)

    id: Id


class IssueOwnerLink(Operation[Link]):
    """Make a link for a workspace's new owner or, given a member's email, one to reset their password."""

    subject = "gateway.issue_owner_link"
    route = Route("POST", "/workspaces/{id}/invitations", Role.OPERATOR, status=201)

    id: Id
    email: Email | None = None
