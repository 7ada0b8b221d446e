"""Stored keys, and the caller that a key stands for."""

import asyncio
import secrets
import time

from cachetools import LRUCache

from greenroom_chassis.clock import new_id, now
from greenroom_chassis.collections import global_index, index
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller, Principal, Role
from greenroom_contracts.errors import Invalid, Unauthorized
from greenroom_contracts.gateway.keys import KeyDetails, NewApiKey, StaffRole
from greenroom_contracts.messages import Message
from greenroom_contracts.values import digest

OPERATOR = Caller(workspace="", principal=Principal(id="operator", name="operator"), role=Role.OPERATOR)
MIN_OPERATOR_KEY_LENGTH = 24
CACHE_SECONDS = 0.5  # how long a key or an origin is accepted without reading it again
WIDGET_KEY_ID = "widget"


class StoredKey(KeyDetails):
    workspace: str
    role: Role
    digest: str
    public_key: str | None = None  # only the widget key, which is no secret
    member_id: str | None = None  # who made it, by hand or through other keys

    @property
    def principal(self) -> Principal:
        return Principal(id=self.id, name=self.name)


class KeyRepository:
    def __init__(self, service: Service) -> None:
        operator_key = service.settings.operator_key
        if operator_key and len(operator_key) < MIN_OPERATOR_KEY_LENGTH:
            raise Invalid(f"GREENROOM_OPERATOR_KEY must have at least {MIN_OPERATOR_KEY_LENGTH} characters.")
        self._operator = digest(operator_key.get_secret_value()) if operator_key else None
        self._cache: LRUCache[str, tuple[Caller, float]] = LRUCache(10_000)
        self._outbox = service.outbox
        self.stored = service.collection(
            "keys",
            StoredKey,
            global_index("digest", unique=True),
            index("id", unique=True),
            index("created_at id"),
        )

    async def caller_for(self, key: str) -> Caller:
        wanted, asked_at = digest(key), time.monotonic()
        if wanted == self._operator:
            return OPERATOR
        if (cached := self._cache.get(wanted)) and asked_at < cached[1]:
            return cached[0]
        found = await self.stored.everywhere().get({"digest": wanted})
        if found is None:
            raise Unauthorized.of("unknown_key")
        caller = Caller(workspace=found.workspace, principal=found.principal, role=found.role)
        self._cache[wanted] = caller, asked_at + CACHE_SECONDS
        return caller

    async def wait_out_caches(self) -> None:
        """After this, no gateway process accepts a key that was deleted before it."""
        await asyncio.sleep(CACHE_SECONDS)

    async def add_api_key(self, caller: Caller, name: str, role: StaffRole) -> NewApiKey:
        key = f"gr_{secrets.token_hex(24)}"
        stored = _new_key(caller, new_id("key"), name, Role(role), key)
        stored = StoredKey.of(stored, member_id=await self._member_behind(caller))
        await self.stored.of(caller.workspace).insert(stored)
        await self._outbox.audit(
            caller, "key.created", stored.id, Message("audit_holder", name=name, role=role), name=name
        )
        return NewApiKey.of(stored, key=key)

    async def set_widget_key(self, caller: Caller) -> str:
        key = f"grw_{secrets.token_hex(16)}"
        stored = _new_key(caller, WIDGET_KEY_ID, "visitor", Role.VISITOR, key)
        await self.stored.of(caller.workspace).put({"id": WIDGET_KEY_ID}, stored)
        return key

    async def _member_behind(self, caller: Caller) -> str | None:
        if caller.principal.kind == "person":
            return caller.actor_id
        key = await self.stored.of(caller.workspace).get({"id": caller.actor_id})
        return key.member_id if key else None


def _new_key(creator: Caller, key_id: str, name: str, role: Role, key: str) -> StoredKey:
    return StoredKey(
        workspace=creator.workspace,
        id=key_id,
        name=name,
        role=role,
        digest=digest(key),
        ends_with=key[-4:],
        created_by=creator.actor,
        created_by_id=creator.actor_id,
        created_at=now(),
        public_key=key if role is Role.VISITOR else None,
    )
