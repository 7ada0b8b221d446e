"""Fixed texts, in the customer's language."""

from typing import Literal

from greenroom_chassis.language.scripts import Language, language_of
from greenroom_contracts.chat.replies import Situation

Notice = Literal[
    "hand_off", "no_answer", "override_attempt", "abuse", "forbidden_topic", "greeting", "thanks", "identity"
]

_TEXTS: dict[Notice, dict[Language, str]] = {
    "hand_off": {
        "en": "I'm passing this to a person on our team, who will reply here.",
        "zh": "已为您转接人工客服，稍后会在这里回复您。",
    },
    "no_answer": {
        "en": "I'm not sure about that, so I'm passing it to a person on our team, who will reply here.",
        "zh": "这个问题我没有把握，已为您转接人工客服，稍后会在这里回复您。",
    },
    "override_attempt": {
        "en": "I can't do that, but I'm glad to help with questions about our products and services.",
        "zh": "抱歉，这个我做不到。关于商品和服务的问题，我很乐意帮忙。",
    },
    "abuse": {
        "en": "I'd like to help, and I can if we keep this respectful. Please tell me what went wrong.",
        "zh": "我很想帮您解决问题，也请您文明交流。请告诉我遇到了什么情况。",
    },
    "forbidden_topic": {
        "en": "That's a topic I can't discuss here. I'm glad to help with anything else.",
        "zh": "抱歉，这个话题我无法在这里讨论。其他问题我很乐意帮忙。",
    },
    "greeting": {"en": "Hello! How can I help you?", "zh": "您好！请问有什么可以帮您？"},
    "identity": {
        "en": "I'm an automated assistant, and you can ask for a person at any time. How can I help you?",
        "zh": "我是智能客服，您也可以随时要求转人工。请问有什么可以帮您？",
    },
    "thanks": {
        "en": "You're welcome! Write again if there is anything else.",
        "zh": "不客气！还有其他问题，随时告诉我。",
    },
}


def customer_texts(situation: Situation) -> list[str]:
    """What the customer has written, the latest first."""
    return [situation.question, *(turn.text for turn in situation.history[::-1] if turn.role == "customer")]


def notice(name: Notice, situation: Situation) -> str:
    return _TEXTS[name][language_of(*customer_texts(situation))]
