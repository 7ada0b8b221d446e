"""Stored members, sessions and links, and whom a session stands for."""

import secrets
from datetime import datetime, timedelta

from pydantic import Field

from greenroom_chassis.clock import now
from greenroom_chassis.collections import expiry_index, index, sweep_index
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller, Principal, Role
from greenroom_contracts.errors import NotFound, Unauthorized
from greenroom_contracts.gateway.accounts import Invitation, Member
from greenroom_contracts.values import Model
from greenroom_gateway.access.keyring import digest

SESSION_LIFE = timedelta(days=14)


class StoredMember(Member):
    workspace: str
    password_hash: str = Field(repr=False)  # a person's memberships with one password share one hash

    @property
    def caller(self) -> Caller:
        principal = Principal(id=self.id, name=self.email)
        return Caller(workspace=self.workspace, principal=principal, role=Role(self.role))


class StoredSession(Model):
    """It opens the memberships that still have a password which it has proved. So a new one ends it."""

    digest: str
    email: str
    proved: list[str]  # digests of password hashes
    expires_at: datetime


class StoredLink(Invitation):
    workspace: str
    digest: str


class Roster:
    def __init__(self, service: Service) -> None:
        self.members = service.collection(
            "members",
            StoredMember,
            sweep_index("email workspace", unique=True),
            index("id", unique=True),
            index("joined_at id"),
        )
        self.links = service.collection(
            "links",
            StoredLink,
            sweep_index("digest", unique=True),
            index("expires_at id"),
            expiry_index("expires_at"),
        )
        self._sessions = service.collection(
            "sessions", StoredSession, sweep_index("digest", unique=True), expiry_index("expires_at")
        ).everywhere()

    async def member(self, workspace: str, member_id: str) -> StoredMember:
        if (member := await self.members.of(workspace).get({"id": member_id})) is None:
            raise NotFound(f"There is no member {member_id}.")
        return member

    async def memberships_of(self, email: str) -> list[StoredMember]:
        return await self.members.everywhere().find({"email": email}, sort="-joined_at")

    async def begin_session(self, email: str, password_hashes: set[str]) -> str:
        token, proved = secrets.token_urlsafe(32), [digest(each) for each in password_hashes]
        await self._sessions.insert(
            StoredSession(digest=digest(token), email=email, proved=proved, expires_at=now() + SESSION_LIFE)
        )
        return token

    async def end_session(self, token: str | None) -> None:
        if token:
            await self._sessions.delete({"digest": digest(token)})

    async def opened_by(self, token: str | None) -> list[StoredMember]:
        """Never cached, so that a removal or a new role holds from the next request."""
        session = token and await self._sessions.get({"digest": digest(token), "expires_at": {"$gt": now()}})
        if not session:
            return []
        members = await self.memberships_of(session.email)
        return [member for member in members if digest(member.password_hash) in session.proved]

    async def holder_of(self, token: str, workspace: str) -> Caller:
        for member in await self.opened_by(token):
            if member.workspace == workspace:
                return member.caller
        raise Unauthorized("You are not signed in to this workspace.")
