"""The last check of a confirmed write, and its way to the shop."""

import asyncio

from greenroom_chassis.outbound import AddressRefused
from greenroom_chassis.service import Service
from greenroom_chat.actions.accounts import Accounts
from greenroom_chat.actions.endpoint import ShopEndpoints
from greenroom_chat.actions.ledger import StoredWrite
from greenroom_chat.actions.refunds import RefundTerms, exact, obstacle_to
from greenroom_contracts.chat.actions import WriteStatus
from greenroom_contracts.config.configurations import Configuration
from greenroom_contracts.config.settings import Actions, HttpAction, RefundAction
from greenroom_contracts.errors import Unavailable

Action = RefundAction | HttpAction

PAUSES_SECONDS = (0, 0.1, 0.5)
WORTH_REPEATING = (408, 409, 425, 429)  # with every 5xx; 409 is a shop still busy with the same key


class Sender:
    def __init__(self, service: Service) -> None:
        self._accounts = Accounts(service)
        self._endpoints = ShopEndpoints(service)

    async def vet(self, write: StoredWrite, actions: Actions, configuration: Configuration) -> Action | None:
        """Its action, if the settings and the order, as they are now, still allow it."""
        if write.name != "refund":
            return next((each for each in actions.custom if each.name == write.name and each.enabled), None)
        if not actions.refund.enabled or not write.customer_id:
            return None
        account = await self._accounts.of(write.workspace, write.customer_id)
        order = account.order(write.arguments["order_id"])
        if order is None or order.currency != write.arguments["currency"]:
            return None
        # Other refunds by the AI are left to the ledger, which rules them out in a transaction.
        account = account.model_copy(update={"refunded_by_ai": []})
        terms = RefundTerms.of(actions.refund, configuration)
        obstacle = obstacle_to(exact(write.arguments["amount"]), order, account, terms, write.confirmed_at)
        return None if obstacle else actions.refund

    async def send(self, write: StoredWrite, *, maybe_sent: bool) -> tuple[WriteStatus, str]:
        """`failed` only if the shop surely did nothing. Every attempt has the same key and the same body."""
        fields = {
            "action": write.name,
            "arguments": write.arguments,
            "customer_id": write.customer_id,
            "conversation_id": write.conversation_id,
        }
        for pause in PAUSES_SECONDS:
            await asyncio.sleep(pause)
            try:
                reply = await self._endpoints.post(write.workspace, write.url, write.id, fields)
            except AddressRefused as refusal:
                return "unknown" if maybe_sent else "failed", refusal.detail
            except Unavailable as outage:
                detail = outage.detail
            else:
                if reply.ok:
                    return "done", ""
                detail = (
                    f"The shop answered {reply.status}. {reply.body.decode(errors='replace')[:300]}".strip()
                )
                if reply.status < 500 and reply.status not in WORTH_REPEATING:
                    refused = reply.status >= 400 and not maybe_sent
                    return "failed" if refused else "unknown", detail
            maybe_sent = True
        return "unknown", detail
