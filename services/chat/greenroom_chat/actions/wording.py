"""What code says to a customer about orders and actions, in English and Chinese."""

from decimal import Decimal
from typing import Any

from greenroom_chassis.language.scripts import language_of
from greenroom_chat.replies.notices import customer_texts
from greenroom_contracts.chat.customers import Order, OrderItem
from greenroom_contracts.chat.replies import Situation

TEXTS = {
    "not_found": ("I can't find that order on your account.", "您的账户下没有找到这个订单。"),
    "no_orders": ("I can't find any orders on your account.", "您的账户下没有找到订单。"),
    "anonymous": ("I can only see your orders when you are signed in.", "您登录后我才能查看您的订单。"),
    "which_to_look_up": ("Which order do you mean?", "请问您要查询哪个订单？"),
    "which_to_refund": ("Which order would you like refunded?", "请问您要为哪个订单退款？"),
    "already_refunded": ("Order {order_id} has already had a refund.", "订单 {order_id} 已经退过款了。"),
    "too_late": ("Order {order_id} is past its refund period.", "订单 {order_id} 已超过退款期限。"),
    "over_order": (
        "That is more than is left of order {order_id}.",
        "该金额超过了订单 {order_id} 的剩余金额。",
    ),
    "over_limit": ("That amount is more than I may handle myself.", "该金额超出了我能处理的范围。"),
    "bad_amount": ("That is not an amount that can be paid.", "该金额无效。"),
    "refund_offered": (
        "I can refund {money} for order {order_id}. Shall I go ahead?",
        "我可以为订单 {order_id} 退款 {money}。确认退款吗？",
    ),
    "refund_done": (
        "Your refund of {money} for order {order_id} has been issued.",
        "订单 {order_id} 的退款 {money} 已提交。",
    ),
    "offered": ("I can do this for you: {what}. Shall I go ahead?", "我可以为您办理：{what}。确认办理吗？"),
    "done": ("That is done.", "已为您办理。"),
    "simulated": ("(Test: nothing was sent.)", "（试聊：未实际执行。）"),
    "declined": ("All right, I won't do that.", "好的，已为您取消。"),
    "awaiting_approval": (
        "Thank you. A colleague has to approve this, and you will hear back here.",
        "谢谢确认。这需要人工客服审批，结果会在这里告诉您。",
    ),
    "rejected": ("Sorry, your request was not approved.", "抱歉，您的申请未通过审批。"),
    "expired": ("Sorry, your request was not approved in time.", "抱歉，您的申请未能及时审批，已过期。"),
    "failed": ("Sorry, I could not complete that.", "抱歉，这次没能办理成功。"),
    "unknown": ("Sorry, I could not confirm that this went through.", "抱歉，暂时无法确认是否办理成功。"),
    "yes": ("Confirm", "确认"),
    "no": ("Cancel", "取消"),
}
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


def in_chinese(situation: Situation) -> bool:
    return language_of(*customer_texts(situation)) == "zh"


def say(key: str, chinese: bool, **values: Any) -> str:
    return TEXTS[key][chinese].format(**values)


def money(amount: float | Decimal, currency: str) -> str:
    return f"{amount:.2f} {currency}".strip()


def say_of_action(step: str, name: str, arguments: dict[str, Any], chinese: bool, what: str = "") -> str:
    """For the steps `offered` and `done`. An offer shows every argument, so the customer confirms just it."""
    if name == "refund":
        amount = money(arguments.get("amount", 0), arguments.get("currency", ""))
        return say(f"refund_{step}", chinese, order_id=arguments.get("order_id"), money=amount)
    details = ", ".join(f"{key.replace('_', ' ')}: {value}" for key, value in arguments.items())
    return say(step, chinese, what=what.rstrip(".。") + (f" ({details})" if details else ""))


def describe(order: Order, chinese: bool) -> str:
    facts = {
        "Order": order.id,
        "Status": _status(order, chinese),
        "Items": ", ".join(map(_item, order.items)),
        "Paid": money(order.total, order.currency),
        "Refunded": order.refunded and money(order.refunded, order.currency),
        "Placed": order.placed_at and order.placed_at.date(),
        "Delivered": order.delivered_at and order.delivered_at.date(),
        "Tracking": ", ".join(order.tracking),
    }
    lines = (
        f"{ORDER_LABELS[key]}：{fact}" if chinese else f"{key}: {fact}" for key, fact in facts.items() if fact
    )
    return "\n".join(f"- {line}" for line in lines)


def outline(order: Order, chinese: bool) -> str:
    items = ", ".join(item.name for item in order.items[:3]) + (" …" if order.items[3:] else "")
    return "- " + " · ".join(filter(None, [order.id, _status(order, chinese), items]))


def _status(order: Order, chinese: bool) -> str:
    return STATUSES.get(order.status.casefold(), order.status) if chinese else order.status


def _item(item: OrderItem) -> str:
    details = "; ".join(filter(None, [item.options, "" if item.price is None else money(item.price, "")]))
    count = f"{item.quantity} × " if item.quantity > 1 else ""
    return count + item.name + (f" ({details})" if details else "")
