"""Stored keys, and who holds a given one."""

import asyncio
import hashlib
import secrets
import time
from datetime import datetime

from cachetools import LRUCache

from greenroom_chassis.clock import new_id, now
from greenroom_chassis.collections import index, sweep_index
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller, Principal, Role
from greenroom_contracts.errors import Invalid, Unauthorized
from greenroom_contracts.gateway.keys import NewApiKey, StaffRole
from greenroom_contracts.values import Model

OPERATOR = Caller(workspace="", principal=Principal(id="operator", name="operator"), role=Role.OPERATOR)
SHORTEST_OPERATOR_KEY = 24
TRUST_SECONDS = 0.5  # how long a key that was found is believed without looking again
WIDGET_KEY_ID = "widget"


class StoredKey(Model):
    workspace: str
    id: str
    name: str
    role: Role
    digest: str
    ends_with: str
    created_by: str
    created_by_id: str | None = None
    created_at: datetime
    public_key: str | None = None  # only the widget key, which is no secret

    @property
    def principal(self) -> Principal:
        return Principal(id=self.id, name=self.name)


def digest(key: str) -> str:
    # Keys are long and random, so a fast hash is as safe as a slow one.
    return hashlib.sha256(key.encode()).hexdigest()


class Keyring:
    def __init__(self, service: Service) -> None:
        operator_key = service.settings.operator_key
        if operator_key and len(operator_key) < SHORTEST_OPERATOR_KEY:
            raise Invalid(f"GREENROOM_OPERATOR_KEY must have at least {SHORTEST_OPERATOR_KEY} characters.")
        self._operator = digest(operator_key.get_secret_value()) if operator_key else None
        self._trusted: LRUCache[str, tuple[Caller, float]] = LRUCache(10_000)
        self._outbox = service.outbox
        self.stored = service.collection(
            "keys",
            StoredKey,
            sweep_index("digest", unique=True),
            index("id", unique=True),
            index("created_at id"),
        )

    async def holder_of(self, key: str) -> Caller:
        wanted, asked_at = digest(key), time.monotonic()
        if wanted == self._operator:
            return OPERATOR
        if (trusted := self._trusted.get(wanted)) and asked_at < trusted[1]:
            return trusted[0]
        found = await self.stored.everywhere().get({"digest": wanted})
        if found is None:
            raise Unauthorized("This key is unknown, or has been revoked.")
        holder = Caller(workspace=found.workspace, principal=found.principal, role=found.role)
        self._trusted[wanted] = holder, asked_at + TRUST_SECONDS
        return holder

    async def outlast_trust(self) -> None:
        """After this, no gateway process accepts a key that was deleted before it."""
        await asyncio.sleep(TRUST_SECONDS)

    async def add_api_key(self, caller: Caller, name: str, role: StaffRole) -> NewApiKey:
        key = f"gr_{secrets.token_hex(24)}"
        stored = _stored(caller, new_id("key"), name, Role(role), key)
        await self.stored.of(caller.workspace).insert(stored)
        await self._outbox.audit(caller, "key.created", stored.id, f"{name} ({role})")
        return NewApiKey(**stored.model_dump(), key=key)

    async def set_widget_key(self, caller: Caller) -> str:
        key = f"grw_{secrets.token_hex(16)}"
        stored = _stored(caller, WIDGET_KEY_ID, "visitor", Role.VISITOR, key)
        await self.stored.of(caller.workspace).put({"id": WIDGET_KEY_ID}, stored)
        return key


def _stored(creator: Caller, key_id: str, name: str, role: Role, key: str) -> StoredKey:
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
