"""What a conversation becomes, and what its customer is told, as a write goes its way."""

from greenroom_chat.actions.ledger import StoredWrite
from greenroom_chat.actions.wording import in_chinese, say, say_of_action
from greenroom_chat.conversations.delivery import hand_off, with_hours
from greenroom_chat.conversations.state import StoredConversation
from greenroom_contracts.chat.conversations import Approval
from greenroom_contracts.chat.replies import ActionCall, Reply
from greenroom_contracts.config.settings import WorkingHours


def confirmed(
    conversation: StoredConversation, write: StoredWrite, hours: WorkingHours
) -> StoredConversation:
    if write.status == "sending":
        return conversation.settling().but(acting_for=conversation.acting_for + conversation.owed)
    assert conversation.offer
    situation, offered = conversation.situation(), conversation.offer.call
    reply = Reply(
        outcome="handed_off",
        reason="approval",
        text=say("awaiting_approval", in_chinese(situation)),
        actions=[offered.model_copy(update={"status": "awaiting_approval"})],
    )
    approval = Approval(
        id=write.id,
        name=write.name,
        arguments=write.arguments,
        summary=offered.result,
        expires_at=write.due_at,
    )
    return conversation.replying(with_hours(reply, situation, hours)).but(approval=approval)


def finished(conversation: StoredConversation, write: StoredWrite, hours: WorkingHours) -> StoredConversation:
    situation = conversation.situation()
    chinese, done = in_chinese(situation), write.status == "done"
    text = say_of_action("done", write.name, write.arguments, chinese) if done else say(write.status, chinese)
    if done or conversation.with_people:
        reply = Reply(
            outcome="answered" if done else "handed_off", reason=None if done else "action_failed", text=text
        )
    else:
        reply = with_hours(hand_off("action_failed", situation, text), situation, hours)
    call = ActionCall(
        name=write.name,
        arguments=write.arguments,
        status="done" if done else "failed",
        result=write.detail or text,
    )
    told = conversation.saying(reply.model_copy(update={"actions": [call]}), conversation.acting_for)
    told = told.but(acting_for=[], approval=None)
    if conversation.status != "waiting" or conversation.reason != "approval":
        return told
    # It waited only for the approval. It stays with people if that went wrong, or the customer wrote again.
    if done and conversation.messages[-1].author != "customer" and not conversation.withdrawn:
        return told.settling().but(status="ai", reason=None)
    return told.but(reason="needs_person" if done else "action_failed")
