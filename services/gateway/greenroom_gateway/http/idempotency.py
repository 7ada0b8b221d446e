"""A POST that is repeated with its Idempotency-Key gets the first reply, and acts only once."""

import asyncio
import base64
import hashlib
import time
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from typing import Any

from cryptography.fernet import Fernet
from pymongo.errors import DuplicateKeyError

from greenroom_chassis.clock import new_id, now
from greenroom_chassis.collections import Scope, expiry_index, index
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller, Role
from greenroom_contracts.errors import Invalid, Problem
from greenroom_contracts.gateway import IdempotencyKeyReused, RequestInProgress
from greenroom_contracts.operations import Operation
from greenroom_contracts.values import Model

KEEP = timedelta(hours=24)
LONGEST_WAIT_SECONDS = 60
LEASE_MARGIN_SECONDS = 10
SHORTEST_ANONYMOUS_KEY = 32
MAX_KEPT_BYTES = 10 * 2**20  # sealed, it still fits a MongoDB document


class Attempt(Model):
    id: str
    holder: str
    fingerprint: str
    expires_at: datetime  # while it runs, the end of its lease
    sealed_reply: bytes | None = None


class Idempotency:
    def __init__(self, service: Service) -> None:
        self._attempts = service.collection(
            "attempts", Attempt, index("id", unique=True), expiry_index("expires_at")
        )

    async def once(
        self, caller: Caller, key: str, request: Operation[Any], act: Callable[[], Awaitable[Model]]
    ) -> tuple[Model, bool]:
        """The reply, and whether it is an earlier one. A refusal is not kept, so a repeat tries again."""
        attempt_id, seal = _name_and_seal(caller, key)
        attempts = self._attempts.of(caller.workspace)
        attempt = await _claim_or_await(attempts, attempt_id, request)
        if attempt.sealed_reply:
            return request.reply_type().model_validate_json(seal.decrypt(attempt.sealed_reply)), True
        ours = {"id": attempt.id, "holder": attempt.holder}
        try:
            reply = await act()
        except Problem:
            await attempts.delete(ours)
            raise
        if len(text := reply.model_dump_json().encode()) > MAX_KEPT_BYTES:
            await attempts.delete(ours)
        else:
            kept = {"sealed_reply": seal.encrypt(text), "expires_at": now() + KEEP}
            await attempts.update_all(ours, {"$set": kept})
        return reply, False


def _name_and_seal(caller: Caller, key: str) -> tuple[str, Fernet]:
    """A reply may hold a new secret, so it is kept under a cipher that only the same sender can make."""
    chosen = caller.idempotency_key or ""
    # Visitors share one key. Until one has a token, nothing else tells their requests apart.
    if caller.role is Role.VISITOR and not caller.visitor_token and len(chosen) < SHORTEST_ANONYMOUS_KEY:
        raise Invalid("Idempotency-Key: with the widget key it must be unguessable, such as a random UUID")
    material = hashlib.sha512(f"{key}\n{caller.visitor_token}\n{chosen}".encode()).digest()
    return material[:16].hex(), Fernet(base64.urlsafe_b64encode(material[32:]))


async def _claim_or_await(attempts: Scope[Attempt], attempt_id: str, request: Operation[Any]) -> Attempt:
    """A new attempt that is ours to make, or an earlier one that has its reply."""
    fingerprint = hashlib.sha256(
        f"{request.subject} {request.model_dump_json(exclude_unset=True)}".encode()
    ).hexdigest()
    lease = timedelta(seconds=request.timeout_seconds + LEASE_MARGIN_SECONDS)
    deadline, pause = time.monotonic() + LONGEST_WAIT_SECONDS, 0.01
    while time.monotonic() < deadline:
        ours = Attempt(id=attempt_id, holder=new_id("try"), fingerprint=fingerprint, expires_at=now() + lease)
        try:
            await attempts.put({"id": attempt_id, "expires_at": {"$lt": now()}}, ours)
        except DuplicateKeyError:
            earlier = await attempts.get({"id": attempt_id})
        else:
            return ours
        if earlier and earlier.fingerprint != fingerprint:
            raise IdempotencyKeyReused("This Idempotency-Key was used for a different request.")
        if earlier and earlier.sealed_reply:
            return earlier
        await asyncio.sleep(pause := min(pause * 1.5, 0.5))
    raise RequestInProgress("The first request with this Idempotency-Key is still running.", retry_after=5)
