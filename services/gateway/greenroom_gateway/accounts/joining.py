"""Using a one-time link."""

from contextlib import suppress

from greenroom_chassis.clock import new_id, now
from greenroom_chassis.features import Feature, atomic, handles
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.workspaces import GetWorkspace
from greenroom_contracts.errors import Invalid, RateLimited
from greenroom_contracts.gateway.accounts import (
    AlreadyMember,
    Join,
    LinkExpired,
    LinkPreview,
    PreviewLink,
    Session,
)
from greenroom_gateway.access.keyring import digest
from greenroom_gateway.accounts import passwords
from greenroom_gateway.accounts.guesses import Guesses
from greenroom_gateway.accounts.roster import Roster, StoredLink, StoredMember
from greenroom_gateway.accounts.sessions import Sessions


class Joining(Feature):
    def __init__(self, service: Service, roster: Roster, guesses: Guesses, sessions: Sessions) -> None:
        super().__init__(service)
        self._roster = roster
        self._guesses = guesses
        self._sessions = sessions

    @handles
    async def preview(self, caller: Caller, request: PreviewLink) -> LinkPreview:
        link = await self._link(request.token)
        workspace = await self.bus.ask(Caller.system(link.workspace), GetWorkspace())
        return LinkPreview.of(link, workspace_name=workspace.name, resets_password=bool(link.member_id))

    @handles
    async def join(self, caller: Caller, request: Join) -> Session:
        link = await self._link(request.token)
        if not (email := link.email or request.email):
            raise Invalid("email: Field required", errors=[{"field": "email", "message": "Field required"}])
        elsewhere = await self._fitting_elsewhere(caller, link, email, request.password)
        # A reset always gets a new hash, since that is what ends the member's sessions.
        shared = elsewhere and not link.member_id
        password_hash = min(elsewhere) if shared else await passwords.hashed(request.password)
        return await self._sessions.describe(
            *await self._use_up(caller, request, email, password_hash, elsewhere)
        )

    async def _link(self, token: str) -> StoredLink:
        link = await self._roster.links.everywhere().get(
            {"digest": digest(token), "expires_at": {"$gt": now()}}
        )
        if link is None:
            raise LinkExpired(
                "This link has been used, withdrawn or has expired. Ask an owner for a new one."
            )
        return link

    async def _fitting_elsewhere(
        self, caller: Caller, link: StoredLink, email: str, password: str
    ) -> set[str]:
        """A link proves nothing about other workspaces. There, its password is a guess like any other."""
        others = [
            each for each in await self._roster.memberships_of(email) if each.workspace != link.workspace
        ]
        with suppress(RateLimited):
            if others:
                return await self._guesses.fitting(caller, email, password, others)
        return set()

    @atomic
    async def _use_up(
        self, caller: Caller, request: Join, email: str, password_hash: str, elsewhere: set[str]
    ) -> tuple[list[StoredMember], str]:
        link = await self._link(request.token)
        await self._roster.links.of(link.workspace).delete({"id": link.id})
        members = self._roster.members.of(link.workspace)
        if link.member_id:
            member = await self._roster.member(link.workspace, link.member_id)
            await members.update({"id": member.id}, {"$set": {"password_hash": password_hash}})
        elif await members.get({"email": email}):
            raise AlreadyMember(f"{email} is a member already. Sign in, or ask an owner for a password link.")
        else:
            member = StoredMember(
                workspace=link.workspace,
                id=new_id("mem"),
                email=email,
                name=request.name or email.partition("@")[0],
                role=link.role,
                joined_at=now(),
                password_hash=password_hash,
            )
            await members.insert(member)
        action = "member.password_reset" if link.member_id else "member.joined"
        await self.outbox.audit(
            member.caller, action, email, f"{member.role}, by a link from {link.created_by}"
        )
        return await self._sessions.begin(caller, email, elsewhere | {password_hash})
