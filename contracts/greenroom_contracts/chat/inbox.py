"""The inbox: conversations that need a person, and what a person can do with one."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from greenroom_contracts.callers import Role
from greenroom_contracts.chat.conversations import Conversation, Status, Transcript
from greenroom_contracts.chat.replies import HandOffReason
from greenroom_contracts.operations import Operation, Route
from greenroom_contracts.values import Feed, Id, Model, Page, Paged, Question


class InboxItem(Conversation):
    status: Status
    reason: HandOffReason | None
    assignee: str | None
    assignee_id: str | None = None
    customer_name: str | None = Field(None, description="If the customer has a record with a name.")
    preview: str = Field(description="The start of the customer's last message.")
    message_count: int
    has_draft: bool
    needs_approval: bool
    started_at: datetime
    active_at: datetime


class InboxCounts(Model):
    waiting: int
    staff: int


class ListInbox(Operation[Page[InboxItem]], Paged):
    """List conversations, the latest active first. Test chats are never among them."""

    subject = "chat.list_inbox"
    route = Route("GET", "/inbox", Role.AGENT)

    status: Status | Literal["open", "all"] = Field("open", description="`open`: waiting, or with staff.")
    assignee: str | None = Field(None, max_length=300, description="A name, which several may share.")
    mine: bool = Field(False, description="Only those that the caller holds.")
    customer_id: Id | None = None


class CountInbox(Operation[InboxCounts]):
    """Count the open conversations."""

    subject = "chat.count_inbox"
    route = Route("GET", "/inbox/counts", Role.AGENT)


class WatchInbox(Operation[Feed]):
    """Hear of each conversation that enters, changes in or leaves the inbox, as server-sent events."""

    subject = "chat.watch_inbox"
    route = Route("GET", "/inbox/events", Role.AGENT)


class TakeOver(Operation[Transcript]):
    """Take a conversation, from the AI or a colleague. The AI is then silent."""

    subject = "chat.take_over"
    route = Route("POST", "/inbox/{id}/take-over", Role.AGENT)

    id: Id


class ReplyAsStaff(Operation[Transcript]):
    """Write to the customer, which takes the conversation over."""

    subject = "chat.reply_as_staff"
    route = Route("POST", "/inbox/{id}/messages", Role.AGENT)

    id: Id
    text: Question


class SendDraft(Operation[Transcript]):
    """Send the AI's draft, as it is or edited."""

    subject = "chat.send_draft"
    route = Route("POST", "/inbox/{id}/draft/send", Role.AGENT)

    id: Id
    text: Question | None = None


class RejectDraft(Operation[Transcript]):
    """Discard the AI's draft, which takes the conversation over."""

    subject = "chat.reject_draft"
    route = Route("POST", "/inbox/{id}/draft/reject", Role.AGENT)

    id: Id


class DecideApproval(Operation[Transcript]):
    """Approve an action, which carries it out, or reject it."""

    subject = "chat.decide_approval"
    route = Route("POST", "/inbox/{id}/approvals/{approval_id}", Role.AGENT)
    timeout_seconds = 60

    id: Id
    approval_id: Id
    approve: bool


class HandBack(Operation[Transcript]):
    """Let the AI answer the customer's next message."""

    subject = "chat.hand_back"
    route = Route("POST", "/inbox/{id}/hand-back", Role.AGENT)

    id: Id


class Resolve(Operation[Transcript]):
    """Close a conversation. If the customer writes again, the AI answers."""

    subject = "chat.resolve"
    route = Route("POST", "/inbox/{id}/resolve", Role.AGENT)

    id: Id
