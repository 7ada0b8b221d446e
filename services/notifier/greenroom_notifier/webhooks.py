"""Managing webhooks."""

from datetime import timedelta

from greenroom_chassis.clock import new_id, now
from greenroom_chassis.features import Feature, atomic, handles
from greenroom_chassis.outbound import Outbound
from greenroom_chassis.service import Service
from greenroom_chassis.signing import new_secret
from greenroom_contracts.callers import Caller
from greenroom_contracts.errors import LimitReached
from greenroom_contracts.notifier import (
    MAX_WEBHOOKS,
    AddWebhook,
    ChangeWebhook,
    DeleteWebhook,
    GetWebhook,
    ListWebhooks,
    RotateWebhookSecret,
    SignedWebhook,
    Webhook,
)
from greenroom_contracts.values import Done, Page
from greenroom_notifier.records import Endpoint, OldSecret, Records

MOST_OLD_SECRETS = 5


class Webhooks(Feature):
    def __init__(self, service: Service, records: Records, outbound: Outbound) -> None:
        super().__init__(service)
        self._records, self._outbound = records, outbound

    @handles
    async def add(self, caller: Caller, request: AddWebhook) -> SignedWebhook:
        await self._outbound.refuse_if_private(request.url)
        endpoint = Endpoint.of(request, id=new_id("wh"), secret=new_secret(), created_at=now())
        await self._add(caller, endpoint)
        return SignedWebhook.of(endpoint)

    @handles
    async def list_all(self, caller: Caller, request: ListWebhooks) -> Page[Webhook]:
        endpoints = await self._records.endpoints.of(caller.workspace).find(sort="created_at")
        return Page(items=[Webhook.of(endpoint) for endpoint in endpoints])

    @handles
    async def get(self, caller: Caller, request: GetWebhook) -> Webhook:
        return Webhook.of(await self._records.endpoint(caller.workspace, request.id))

    @handles
    async def change(self, caller: Caller, request: ChangeWebhook) -> Webhook:
        if request.url:
            await self._outbound.refuse_if_private(request.url)
        return Webhook.of(await self._change(caller, request))

    @handles
    @atomic
    async def rotate_secret(self, caller: Caller, request: RotateWebhookSecret) -> SignedWebhook:
        endpoint = await self._records.endpoint(caller.workspace, request.id)
        retired = OldSecret(secret=endpoint.secret, until=now() + timedelta(hours=request.overlap_hours))
        old = [retired, *endpoint.old_secrets][:MOST_OLD_SECRETS] if request.overlap_hours else []
        rotated = Endpoint.of(endpoint, secret=new_secret(), old_secrets=old)
        return SignedWebhook.of(await self._save(caller, rotated, "webhook.secret_rotated"))

    @handles
    @atomic
    async def delete(self, caller: Caller, request: DeleteWebhook) -> Done:
        endpoint = await self._records.endpoint(caller.workspace, request.id)
        request.require_unchanged("the webhook", Webhook.of(endpoint))
        await self._records.endpoints.of(caller.workspace).delete({"id": endpoint.id})
        await self._records.deliveries.of(caller.workspace).delete({"webhook_id": endpoint.id})
        await self.outbox.audit(caller, "webhook.deleted", endpoint.id)
        return Done()

    @atomic
    async def _add(self, caller: Caller, endpoint: Endpoint) -> None:
        endpoints = self._records.endpoints.of(caller.workspace)
        # Counting by a write makes two additions at once conflict, so that one of them counts again.
        if await endpoints.update_all({}, {"$set": {"counted_for": endpoint.id}}) >= MAX_WEBHOOKS:
            raise LimitReached(f"A workspace may have {MAX_WEBHOOKS} webhooks at most.")
        await endpoints.insert(endpoint)
        await self.outbox.audit(caller, "webhook.added", endpoint.id)

    @atomic
    async def _change(self, caller: Caller, request: ChangeWebhook) -> Endpoint:
        endpoint = await self._records.endpoint(caller.workspace, request.id)
        request.require_unchanged("the webhook", Webhook.of(endpoint))
        changes = request.model_dump(exclude_none=True, exclude={"if_revision"})
        if request.enabled and not endpoint.enabled:
            changes |= {"disabled_because": None, "failing_since": None}
        if request.url not in (None, endpoint.url):
            changes["failing_since"] = None
        return await self._save(caller, Endpoint.of(endpoint, **changes), "webhook.changed")

    async def _save(self, caller: Caller, endpoint: Endpoint, act: str) -> Endpoint:
        saved = Endpoint.of(endpoint, revision=endpoint.revision + 1)
        await self._records.endpoints.of(caller.workspace).put({"id": saved.id}, saved)
        await self.outbox.audit(caller, act, saved.id)
        return saved
