"""A POST that is repeated with its Idempotency-Key gets the first reply, and acts only once."""

import asyncio
import hashlib
import time
from datetime import datetime, timedelta
from typing import Any

from pymongo.errors import DuplicateKeyError

from greenroom_chassis.clock import new_id, now
from greenroom_chassis.collections import Scope, expiry_index, index
from greenroom_chassis.compatibility import parse
from greenroom_chassis.features import Feature, consumes
from greenroom_chassis.leases import renewing
from greenroom_chassis.receipts import KEEP_SECONDS, MAX_KEPT_BYTES, name_and_seal
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller, Role
from greenroom_contracts.chat.erasure import Erased
from greenroom_contracts.errors import Invalid, Problem
from greenroom_contracts.gateway.errors import IdempotencyKeyReused, RequestInProgress
from greenroom_contracts.operations import Operation
from greenroom_contracts.values import Model

LONGEST_WAIT_SECONDS = 60
LEASE = timedelta(seconds=6)  # how soon a repeat takes over from a dead gateway
SHORTEST_ANONYMOUS_KEY = 32


class Attempt(Model):
    id: str
    holder: str
    fingerprint: str
    expires_at: datetime  # while it runs, the end of its lease
    sealed_reply: bytes | None = None


class Idempotency(Feature):
    """Keeps replies. Where a reply was lost on its way here, the service's receipt prevents a second act."""

    def __init__(self, service: Service) -> None:
        super().__init__(service)
        self._attempts = service.collection(
            "attempts", Attempt, index("id", unique=True), expiry_index("expires_at")
        )

    async def once(self, caller: Caller, key: str, request: Operation[Any]) -> tuple[Model, bool]:
        """The reply, and whether it is an earlier one. A refusal is not kept, so a repeat tries again."""
        secret = _secret_of(caller, key)
        attempt_id, seal = name_and_seal(secret)
        attempts = self._attempts.of(caller.workspace)
        attempt = await _claim_or_await(attempts, attempt_id, request)
        if attempt.sealed_reply:
            return parse(request.reply_type(), seal.decrypt(attempt.sealed_reply)), True
        ours = {"id": attempt.id, "holder": attempt.holder, "sealed_reply": None}
        repeatable = caller.model_copy(update={"repeat_secret": _digest(f"{secret} {attempt.fingerprint}")})
        try:
            async with renewing(lambda end: attempts.update_all(ours, {"$set": {"expires_at": end}}), LEASE):
                reply = await self.bus.ask(repeatable, request)
        except Problem:
            await attempts.delete(ours)
            raise
        if len(text := reply.model_dump_json().encode()) > MAX_KEPT_BYTES:
            await attempts.delete(ours)
        else:
            kept = {"sealed_reply": seal.encrypt(text), "expires_at": now() + timedelta(seconds=KEEP_SECONDS)}
            await attempts.update_all(ours, {"$set": kept})
        return reply, False

    @consumes()
    async def forget_replies(self, event: Erased, event_id: str) -> None:
        """They are sealed, so there is no telling which of them quote the customer."""
        if event.on_request:
            await self._attempts.of(event.workspace).delete({"sealed_reply": {"$ne": None}})


def _secret_of(caller: Caller, key: str) -> str:
    chosen = caller.idempotency_key or ""
    # Visitors share one key. Until one has a token, nothing else tells their requests apart.
    if caller.role is Role.VISITOR and not caller.visitor_token and len(chosen) < SHORTEST_ANONYMOUS_KEY:
        raise Invalid("Idempotency-Key: with the widget key it must be unguessable, such as a random UUID")
    return f"{key}\n{caller.visitor_token}\n{chosen}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


async def _claim_or_await(attempts: Scope[Attempt], attempt_id: str, request: Operation[Any]) -> Attempt:
    """A new attempt that is ours to make, or an earlier one that has its reply."""
    fingerprint = _digest(f"{request.subject} {request.model_dump_json(exclude_unset=True)}")
    deadline, pause = time.monotonic() + LONGEST_WAIT_SECONDS, 0.01
    while time.monotonic() < deadline:
        ours = Attempt(id=attempt_id, holder=new_id("try"), fingerprint=fingerprint, expires_at=now() + LEASE)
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
