"""Listing and removing a workspace's members, and changing their roles."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from greenroom_chassis.collections import by_principal
from greenroom_chassis.features import Feature, atomic, handles
from greenroom_contracts.callers import Caller, Principal
from greenroom_contracts.gateway.accounts import (
    AccessEnded,
    ChangeRole,
    LastOwner,
    ListMembers,
    Member,
    RemoveMember,
    RoleChanged,
)
from greenroom_contracts.messages import Message
from greenroom_contracts.values import Done, Page
from greenroom_gateway.accounts.member_repository import MemberRepository, RemovedMember, StoredMember


@dataclass
class MemberHandlers(Feature):
    _members: MemberRepository
    _revoke_keys_of: Callable[[Caller, Principal], Awaitable[None]]

    @handles
    async def list(self, caller: Caller, request: ListMembers) -> Page[Member]:
        page = await self._members.stored.of(caller.workspace).page(request, sort="joined_at id")
        return page.map(lambda member: member.public)

    @handles
    @atomic
    async def change_role(self, caller: Caller, request: ChangeRole) -> Member:
        member = await self._members.get(caller.workspace, request.id)
        if member.role != request.role:
            await self._give_up_role(caller, member, request.keep_keys)
            changed = {"$set": {"role": request.role}}
            await self._members.stored.of(caller.workspace).update({"id": member.id}, changed)
            await self.outbox.emit(RoleChanged.of(member.caller, role=request.role))
            before, after = (Message("role", role=each.role) for each in (member, request))
            detail = Message("audit_role_changed", before=before, after=after)
            await self.outbox.audit(caller, "member.role_changed", member.email, detail)
        return Member.of(member.public, role=request.role)

    @handles
    @atomic
    async def remove(self, caller: Caller, request: RemoveMember) -> Done:
        member = await self._members.get(caller.workspace, request.id)
        await self._give_up_role(caller, member, request.keep_keys)
        await self._members.stored.of(caller.workspace).delete({"id": member.id})
        await self._members.removed.of(caller.workspace).put(
            {"email": member.email}, RemovedMember.of(member)
        )
        await self.outbox.emit(AccessEnded(workspace=caller.workspace, principal=member.caller.principal))
        await self.outbox.audit(caller, "member.removed", member.email, Message("role", role=member.role))
        return Done()

    async def _give_up_role(self, caller: Caller, member: StoredMember, keep_keys: bool) -> None:
        members, owners = self._members.stored.of(member.workspace), {"role": "owner"}
        # Writing to all owners makes two who remove each other conflict, so one stays.
        if member.role == "owner" and await members.update_all(owners, {"$inc": {"lock": 1}}) == 1:
            raise LastOwner.of("last_owner")
        # A link that they made, or that was made for them, would restore the old role.
        theirs = [by_principal("created_by", member.caller.principal), {"member_id": member.id}]
        await self._members.links.of(member.workspace).delete({"$or": theirs})
        if member.role == "owner" and not keep_keys:  # only owners make keys, and they have seen them
            await self._revoke_keys_of(caller, member.caller.principal)
