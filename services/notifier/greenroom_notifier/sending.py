"""One attempt at one delivery, and what follows from it."""

import random
import time
from datetime import timedelta

from greenroom_chassis.clock import now
from greenroom_chassis.features import Feature, atomic
from greenroom_chassis.outbound import Outbound
from greenroom_chassis.retry_after import retry_after
from greenroom_chassis.service import Service
from greenroom_chassis.signing import signed_headers
from greenroom_chassis.telemetry import note_failure, span, trace_headers
from greenroom_contracts.callers import Caller
from greenroom_contracts.errors import Problem
from greenroom_contracts.notifier import Attempt
from greenroom_notifier.formats import SAMPLE, body_for, failure_of
from greenroom_notifier.records import Endpoint, Records, StoredDelivery
from greenroom_notifier.schedule import pause_for_all, wait_after, why_dead

REPLY_SECONDS = 15
LEASE = timedelta(seconds=REPLY_SECONDS + 5)  # if its process dies, a delivery is due again after this
KEPT_ATTEMPTS = 30


class Sender(Feature):
    def __init__(self, service: Service, records: Records, outbound: Outbound) -> None:
        super().__init__(service)
        self._records, self._outbound = records, outbound

    async def send_next(self, workspace: str, webhook_id: str) -> bool:
        """False if nothing is due."""
        deliveries = self._records.deliveries.of(workspace)
        due = {"webhook_id": webhook_id, "status": "pending", "due_at": {"$lte": now()}}
        delivery = await deliveries.update(due, {"$set": {"due_at": now() + LEASE}}, sort="due_at")
        if delivery is None:
            return False
        endpoint = await self._records.endpoints.of(workspace).get({"id": webhook_id})
        if endpoint and (endpoint.enabled or delivery.type == SAMPLE):
            with span("webhook", {"traceparent": delivery.event.traceparent or ""}, "webhook"):
                attempt, left_alone = await self._attempt(endpoint, delivery)
                if attempt.failure:
                    note_failure("not_delivered")
                await self._record(delivery, attempt, left_alone)
        else:  # switched off: it stays in the log, to be resent
            given_up = {"$set": {"status": "failed", "due_at": None}}
            await deliveries.update_all({"webhook_id": webhook_id, "id": delivery.id}, given_up)
        return True

    async def _attempt(self, endpoint: Endpoint, delivery: StoredDelivery) -> tuple[Attempt, float]:
        """The attempt, and the seconds for which the receiver asks to be left alone."""
        at, began = now(), time.monotonic()
        body = body_for(endpoint, delivery.event, at)
        headers = signed_headers(endpoint.secrets_at(at), delivery.id, body) | trace_headers()
        try:
            response = await self._outbound.request(
                "POST",
                endpoint.url,
                headers=headers,
                body=body,
                seconds=REPLY_SECONDS,
                max_bytes=4096,
                cut=True,
            )
        except Problem as refusal:
            return Attempt(
                at=at, seconds=time.monotonic() - began, http_status=None, failure=refusal.detail
            ), 0
        failure = failure_of(endpoint, response)
        attempt = Attempt(
            at=at, seconds=time.monotonic() - began, http_status=response.status, failure=failure
        )
        return attempt, retry_after(response.headers.get("retry-after", ""))

    @atomic
    async def _record(self, delivery: StoredDelivery, attempt: Attempt, left_alone: float) -> None:
        failures = delivery.failures + bool(attempt.failure)
        retried = attempt.failure and delivery.type != SAMPLE
        wait = wait_after(failures, left_alone, random.random()) if retried else None
        status = "pending" if wait else "failed" if attempt.failure else "delivered"
        await self._records.deliveries.of(delivery.workspace).update_all(
            {"webhook_id": delivery.webhook_id, "id": delivery.id},
            {
                "$set": {"status": status, "failures": failures, "due_at": now() + wait if wait else None},
                "$push": {"attempts": {"$each": [attempt.model_dump()], "$slice": -KEPT_ATTEMPTS}},
            },
        )
        if retried and (pause := pause_for_all(attempt.http_status, left_alone)):
            await self._records.deliveries.of(delivery.workspace).update_all(
                {"webhook_id": delivery.webhook_id, "status": "pending", "due_at": {"$lte": now()}},
                {"$set": {"due_at": now() + pause}},
            )
        if retried or not attempt.failure:
            await self._note_health(delivery, attempt, given_up=status == "failed")

    async def _note_health(self, delivery: StoredDelivery, attempt: Attempt, given_up: bool) -> None:
        endpoints, this = self._records.endpoints.of(delivery.workspace), {"id": delivery.webhook_id}
        since = {"$ifNull": ["$failing_since", attempt.at]} if attempt.failure else None
        endpoint = await endpoints.update(this | {"enabled": True}, [{"$set": {"failing_since": since}}])
        if not endpoint or not endpoint.failing_since:
            return
        if reason := why_dead(attempt.http_status, attempt.at - endpoint.failing_since, given_up):
            await endpoints.update(
                this, {"$set": {"enabled": False, "disabled_because": reason}, "$inc": {"revision": 1}}
            )
            await self.outbox.audit(
                Caller.system(delivery.workspace), "webhook.disabled", endpoint.id, reason
            )
