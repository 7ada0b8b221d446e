"""What the notifier stores."""

from datetime import datetime

from greenroom_chassis.collections import expiry_index, index, sweep_index
from greenroom_chassis.service import Service
from greenroom_contracts.errors import NotFound
from greenroom_contracts.events import CloudEvent
from greenroom_contracts.notifier import Delivery, Webhook
from greenroom_contracts.values import Model

LOG_SECONDS = 30 * 24 * 3600


class OldSecret(Model):
    secret: str
    until: datetime


class Endpoint(Webhook):
    secret: str
    old_secrets: list[OldSecret] = []
    feishu_secret: str | None = None

    def secrets_at(self, moment: datetime) -> list[str]:
        return [self.secret, *(old.secret for old in self.old_secrets if old.until > moment)]


class StoredDelivery(Delivery):
    workspace: str
    event: CloudEvent
    failures: int = 0  # since it was made or resent: its place in the schedule


class Records:
    def __init__(self, service: Service) -> None:
        self.endpoints = service.collection("endpoints", Endpoint, index("id", unique=True))
        self.deliveries = service.collection(
            "deliveries",
            StoredDelivery,
            index("webhook_id id", unique=True),
            index("webhook_id -created_at -id"),
            index("webhook_id due_at", only={"status": "pending"}),
            sweep_index("due_at workspace webhook_id", only={"status": "pending"}),
            expiry_index("created_at", LOG_SECONDS),
        )

    async def endpoint(self, workspace: str, webhook_id: str) -> Endpoint:
        if found := await self.endpoints.of(workspace).get({"id": webhook_id}):
            return found
        raise NotFound(f"There is no webhook {webhook_id}.")
