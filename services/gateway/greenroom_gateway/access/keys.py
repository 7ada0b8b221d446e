"""Creating, listing and revoking a workspace's keys."""

from dataclasses import dataclass

from greenroom_chassis.collections import by_principal
from greenroom_chassis.features import Feature, atomic, handles
from greenroom_contracts.callers import Caller, Principal, Role
from greenroom_contracts.errors import NotFound
from greenroom_contracts.gateway.accounts import AccessEnded
from greenroom_contracts.gateway.keys import (
    ApiKey,
    CheckWidget,
    CreateKey,
    GetIdentity,
    GetWidgetKey,
    Identity,
    LastOwnerKey,
    ListKeys,
    NewApiKey,
    RenewWidgetKey,
    RevokeKey,
    WidgetKey,
)
from greenroom_contracts.messages import Message
from greenroom_contracts.values import Done, Page
from greenroom_gateway.access.key_repository import WIDGET_KEY_ID, KeyRepository, StoredKey
from greenroom_gateway.accounts.member_repository import MemberRepository

API_KEYS = {"role": {"$ne": Role.VISITOR}}


@dataclass
class KeyHandlers(Feature):
    _keys: KeyRepository
    _members: MemberRepository

    @handles
    async def identity(self, caller: Caller, request: GetIdentity) -> Identity:
        return Identity.of(
            caller, actor=caller.actor, actor_id=caller.actor_id, actor_kind=caller.principal.kind
        )

    @handles
    @atomic
    async def create(self, caller: Caller, request: CreateKey) -> NewApiKey:
        return await self._keys.add_api_key(caller, request.name, request.role)

    @handles
    async def list(self, caller: Caller, request: ListKeys) -> Page[ApiKey]:
        page = await self._keys.stored.of(caller.workspace).page(request, API_KEYS, sort="created_at id")
        return page.map(ApiKey.of)

    @handles
    async def revoke(self, caller: Caller, request: RevokeKey) -> Done:
        await self._delete(caller, request.id)
        await self._keys.wait_out_caches()
        return Done()

    @handles
    @atomic
    async def widget_key(self, caller: Caller, request: GetWidgetKey) -> WidgetKey:
        stored = await self._keys.stored.of(caller.workspace).get({"id": WIDGET_KEY_ID})
        return WidgetKey(key=(stored and stored.public_key) or await self._keys.set_widget_key(caller))

    @handles
    async def check_widget(self, caller: Caller, request: CheckWidget) -> Done:
        return Done()  # the authenticator has checked the key and the origin

    @handles
    async def renew_widget_key(self, caller: Caller, request: RenewWidgetKey) -> WidgetKey:
        key = await self._replace_widget_key(caller)
        await self._keys.wait_out_caches()
        return WidgetKey(key=key)

    async def revoke_made_by(self, caller: Caller, member: Principal) -> None:
        """The last owner key too, since another owner can make one. Call it in a transaction."""
        theirs = {"$or": [{"member_id": member.id}, by_principal("created_by", member)], **API_KEYS}
        for key in await self._keys.stored.of(caller.workspace).find(theirs):
            await self._remove(caller, key)

    @atomic
    async def _delete(self, caller: Caller, key_id: str) -> None:
        keys = self._keys.stored.of(caller.workspace)
        key = await keys.get({"id": key_id, **API_KEYS})
        if key is None:
            raise NotFound.of("no_api_key", id=key_id)
        # Writing to all owner keys makes two owners who revoke each other conflict, so one key stays.
        if key.role is Role.OWNER and await keys.update_all({"role": key.role}, {"$inc": {"lock": 1}}) == 1:
            raise LastOwnerKey.of("last_owner_key")
        await self._remove(caller, key)

    async def _remove(self, caller: Caller, key: StoredKey) -> None:
        await self._keys.stored.of(caller.workspace).delete({"id": key.id})
        # If the key has leaked, a link made with it would still give access.
        await self._members.links.of(caller.workspace).delete(by_principal("created_by", key.principal))
        await self.outbox.emit(AccessEnded(workspace=caller.workspace, principal=key.principal))
        holder = Message("audit_holder", name=key.name, role=key.role)
        await self.outbox.audit(caller, "key.revoked", key.id, holder, name=key.name)

    @atomic
    async def _replace_widget_key(self, caller: Caller) -> str:
        await self.outbox.audit(caller, "widget_key.renewed", WIDGET_KEY_ID)
        return await self._keys.set_widget_key(caller)
