"""What the customer is shown of the pipeline's reply: autonomy, working hours and test chat decide."""

from datetime import datetime
from typing import NamedTuple

from greenroom_chassis.clock import now
from greenroom_chat.actions.wording import in_chinese
from greenroom_chat.conversations.hours import back_at
from greenroom_chat.replies.notices import notice
from greenroom_contracts.chat.replies import HandOffReason, Reply, Situation
from greenroom_contracts.config.settings import WorkingHours, WorkspaceSettings

TEST_CHAT_HAND_OFF = (
    "(Test chat) Here the conversation would go to a person.",
    "（试聊）到这里会转给人工客服。",
)
DAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


class Delivery(NamedTuple):
    shown: Reply
    draft: Reply | None = None


def hand_off(reason: HandOffReason, situation: Situation, explanation: str = "") -> Reply:
    return Reply(
        outcome="handed_off", reason=reason, text=f"{explanation} {notice('hand_off', situation)}".strip()
    )


def for_customer(reply: Reply, situation: Situation, settings: WorkspaceSettings) -> Delivery:
    draft = None
    level = settings.autonomy_of(reply.question_type or "")
    if reply.outcome in ("answered", "asked_back") and (level < "R2" or (reply.offer and level < "R3")):
        draft = None if level == "R0" else reply
        reply = hand_off("autonomy", situation).model_copy(update={"question_type": reply.question_type})
    elif reply.outcome == "handed_off" and level < "R2":  # not even a word of the AI's before the notice
        reply = reply.model_copy(update={"text": notice("hand_off", situation)})
    return Delivery(with_hours(reply, situation, settings.hours), draft)


def for_test_chat(reply: Reply, situation: Situation) -> Reply:
    if reply.outcome != "handed_off":
        return reply
    return reply.model_copy(update={"text": TEST_CHAT_HAND_OFF[in_chinese(situation)]})


def with_hours(reply: Reply, situation: Situation, hours: WorkingHours) -> Reply:
    if reply.outcome != "handed_off" or not (back := back_at(hours, now())):
        return reply
    return reply.model_copy(update={"text": f"{reply.text} {_away_until(back, in_chinese(situation))}"})


def _away_until(back: datetime, chinese: bool) -> str:
    clock = f"{back:%H:%M}"
    if chinese:
        day = f"{back.month}月{back.day}日（周{'一二三四五六日'[back.weekday()]}）"
        return f"现在是非工作时间，人工客服将于{day}{clock}（{back.tzinfo}）上线。"
    return f"Our team is away now, and back on {DAY_NAMES[back.weekday()]} at {clock} ({back.tzinfo})."
