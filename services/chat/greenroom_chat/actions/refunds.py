"""How much of an order the AI may refund."""

from dataclasses import dataclass
from datetime import datetime
from decimal import ROUND_DOWN, Decimal
from typing import Literal, Self

from greenroom_chat.actions.accounts import Account
from greenroom_chat.customers.cells import exact
from greenroom_contracts.chat.customers import Order
from greenroom_contracts.config.configurations import Configuration
from greenroom_contracts.config.settings import RefundAction

CENT = Decimal("0.01")

Obstacle = Literal["already_refunded", "too_late", "over_order", "over_limit", "bad_amount"]


@dataclass(frozen=True)
class RefundTerms:
    limit: Decimal | None = None
    days: Decimal | None = None

    @classmethod
    def of(cls, action: RefundAction, configuration: Configuration) -> Self:
        values = (configuration.policy_values.get(key) for key in (action.limit_policy, action.window_policy))
        return cls(*(None if value is None else Decimal(value) for value in values))


def remainder(order: Order) -> Decimal:
    return max(exact(order.total) - exact(order.refunded), Decimal(0)).quantize(CENT, ROUND_DOWN)


def obstacle_to(
    amount: Decimal, order: Order, account: Account, terms: RefundTerms, at: datetime
) -> Obstacle | None:
    since = order.delivered_at or order.placed_at
    if order.id in account.refunded_by_ai or not remainder(order):
        return "already_refunded"
    if terms.days is not None and since and (at - since).total_seconds() > terms.days * 86_400:
        return "too_late"
    if amount > remainder(order):
        return "over_order"
    if amount <= 0 or amount != amount.quantize(CENT):
        return "bad_amount"
    if terms.limit is None or amount + exact(order.refunded) > terms.limit:
        return "over_limit"
    return None
