"""Orders and actions, as a customer reads of them."""

from typing import Any

from greenroom_chat.messages.texts import in_chinese, say
from greenroom_contracts.chat.customers import Order, OrderItem
from greenroom_contracts.chat.replies import Situation

ORDER_LABELS = {
    "Order": "订单",
    "Status": "状态",
    "Items": "商品",
    "Paid": "实付",
    "Refunded": "已退款",
    "Placed": "下单日期",
    "Delivered": "送达日期",
    "Tracking": "物流单号",
}
STATUSES = {
    "pending": "待处理",
    "paid": "已付款",
    "processing": "处理中",
    "processed": "已处理",
    "shipped": "已发货",
    "delivered": "已送达",
    "cancelled": "已取消",
    "returned": "已退货",
    "refunded": "已退款",
}


def say_of_action(
    step: str, situation: Situation, name: str, arguments: dict[str, Any], what: str = ""
) -> str:
    """For the steps `offered` and `done`. An offer shows every argument, so the customer confirms just it."""
    if name == "refund":
        amount = _money(arguments["amount"], arguments["currency"])
        return say(f"refund_{step}", situation, order_id=arguments["order_id"], money=amount)
    details = ", ".join(f"{key.replace('_', ' ')}: {value}" for key, value in arguments.items())
    return say(step, situation, what=what.rstrip(".。") + (f" ({details})" if details else ""))


def describe(order: Order, situation: Situation) -> str:
    chinese = in_chinese(situation)
    facts = {
        "Order": order.id,
        "Status": _status(order, chinese),
        "Items": ", ".join(map(_item, order.items)),
        "Paid": _money(order.total, order.currency),
        "Refunded": order.refunded and _money(order.refunded, order.currency),
        "Placed": order.placed_at and order.placed_at.date(),
        "Delivered": order.delivered_at and order.delivered_at.date(),
        "Tracking": ", ".join(order.tracking),
    }
    lines = (
        f"{ORDER_LABELS[key]}：{fact}" if chinese else f"{key}: {fact}" for key, fact in facts.items() if fact
    )
    return "\n".join(f"- {line}" for line in lines)


def outline(order: Order, situation: Situation) -> str:
    items = ", ".join(item.name for item in order.items[:3]) + (" …" if order.items[3:] else "")
    return "- " + " · ".join(filter(None, [order.id, _status(order, in_chinese(situation)), items]))


def _money(amount: float, currency: str) -> str:
    return f"{amount:.2f} {currency}".strip()


def _status(order: Order, chinese: bool) -> str:
    return STATUSES.get(order.status.casefold(), order.status) if chinese else order.status


def _item(item: OrderItem) -> str:
    details = "; ".join(filter(None, [item.options, "" if item.price is None else _money(item.price, "")]))
    count = f"{item.quantity} × " if item.quantity > 1 else ""
    return count + item.name + (f" ({details})" if details else "")
