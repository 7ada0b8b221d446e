"""An owner's handling of the workspace's members."""

from greenroom_chassis.collections import by_principal
from greenroom_chassis.features import Feature, atomic, handles
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller
from greenroom_contracts.gateway.accounts import ChangeRole, LastOwner, ListMembers, Member, RemoveMember
from greenroom_contracts.values import Done, Page
from greenroom_gateway.accounts.roster import Roster, StoredMember


class Members(Feature):
    def __init__(self, service: Service, roster: Roster) -> None:
        super().__init__(service)
        self._roster = roster

    @handles
    async def list(self, caller: Caller, request: ListMembers) -> Page[Member]:
        page = await self._roster.members.of(caller.workspace).page(request, sort="joined_at id")
        return Page(items=[Member.of(member) for member in page.items], next=page.next)

    @handles
    @atomic
    async def change_role(self, caller: Caller, request: ChangeRole) -> Member:
        member = await self._roster.member(caller.workspace, request.id)
        if member.role != request.role:
            await self._step_down(member)
            changed = {"$set": {"role": request.role}}
            await self._roster.members.of(caller.workspace).update({"id": member.id}, changed)
            detail = f"{member.role} → {request.role}"
            await self.outbox.audit(caller, "member.role_changed", member.email, detail)
        return Member.of(member, role=request.role)

    @handles
    @atomic
    async def remove(self, caller: Caller, request: RemoveMember) -> Done:
        member = await self._roster.member(caller.workspace, request.id)
        await self._step_down(member)
        await self._roster.members.of(caller.workspace).delete({"id": member.id})
        await self.outbox.audit(caller, "member.removed", member.email, member.role)
        return Done()

    async def _step_down(self, member: StoredMember) -> None:
        members, owners = self._roster.members.of(member.workspace), {"role": "owner"}
        # Writing to all owners makes two who remove each other conflict, so one stays.
        if member.role == "owner" and await members.update_all(owners, {"$inc": {"lock": 1}}) == 1:
            raise LastOwner("This is the workspace's last owner. Make somebody else an owner first.")
        # A link that they made, or that was made for them, would be a way back to the old role.
        theirs = [by_principal("created_by", member.caller.principal), {"member_id": member.id}]
        await self._roster.links.of(member.workspace).delete({"$or": theirs})
