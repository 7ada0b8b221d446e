"""What code says to a customer, in English and Chinese."""

from typing import Any

from greenroom_contracts.chat.replies import Situation
from greenroom_text.scripts import language_of

TEXTS = {
    "hand_off": (
        "I'm passing this to a person on our team, who will reply here.",
        "已为您转接人工客服，稍后会在这里回复您。",
    ),
    "no_answer": (
        "I'm not sure about that, so I'm passing it to a person on our team, who will reply here.",
        "这个问题我没有把握，已为您转接人工客服，稍后会在这里回复您。",
    ),
    "test_chat_hand_off": (
        "(Test chat) Here the conversation would go to a person.",
        "（试聊）到这里会转给人工客服。",
    ),
    "override_attempt": (
        "I can't do that, but I'm glad to help with questions about our products and services.",
        "抱歉，这个我做不到。关于商品和服务的问题，我很乐意帮忙。",
    ),
    "abuse": (
        "I'd like to help, and I can if we keep this respectful. Please tell me what went wrong.",
        "我很想帮您解决问题，也请您文明交流。请告诉我遇到了什么情况。",
    ),
    "forbidden_topic": (
        "That's a topic I can't discuss here. I'm glad to help with anything else.",
        "抱歉，这个话题我无法在这里讨论。其他问题我很乐意帮忙。",
    ),
    "greeting": ("Hello! How can I help you?", "您好！请问有什么可以帮您？"),
    "identity": (
        "I'm an automated assistant, and you can ask for a person at any time. How can I help you?",
        "我是智能客服，您也可以随时要求转人工。请问有什么可以帮您？",
    ),
    "thanks": (
        "You're welcome! Write again if there is anything else.",
        "不客气！还有其他问题，随时告诉我。",
    ),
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


def in_chinese(situation: Situation) -> bool:
    return language_of(*situation.customer_texts) == "zh"


def say(key: str, situation: Situation, **values: Any) -> str:
    """The text, in the customer's language."""
    return TEXTS[key][in_chinese(situation)].format(**values)
