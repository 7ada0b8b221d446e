"""Conversations with customers, and test chat."""

from datetime import datetime
from typing import Any, Literal

from pydantic import Field

from greenroom_contracts.callers import Role
from greenroom_contracts.chat.replies import HandOffReason, Reply
from greenroom_contracts.errors import Conflict, Unauthorized
from greenroom_contracts.operations import Operation, Route
from greenroom_contracts.values import Feed, Id, Model, Page, Question

Status = Literal["ai", "waiting", "staff", "resolved"]
Author = Literal["customer", "ai", "staff", "notice"]


class ConversationEnded(Conflict):
    """Idle for too long, or full. Start a new one."""

    code = "conversation_ended"


class OfferLapsed(Conflict):
    code = "offer_lapsed"


class BadIdentity(Unauthorized):
    code = "bad_identity"


class Conversation(Model):
    id: str
    version: int | None = Field(description="None: the draft.")
    test: bool
    customer_id: str | None


class StartedConversation(Conversation):
    visitor_token: str = Field(description="With the widget key, send it in the Greenroom-Visitor header.")
    assistant_name: str


class Offer(Model):
    """A write action that the customer has yet to confirm."""

    id: str
    name: str
    arguments: dict[str, Any]
    summary: str


class Approval(Offer):
    """One that the customer has confirmed, and staff have yet to approve."""

    expires_at: datetime


class SentReply(Reply):
    """While a person has the conversation, `text` is empty and `reason` is `with_person`."""

    version: int | None
    number: int | None = Field(None, description="Of its message. The messages of a burst all get the same.")
    offer_id: str | None = Field(None, description="Set if it awaits the customer's confirmation.")


class Message(Model):
    number: int = Field(description="From 1.")
    author: Author
    text: str
    at: datetime
    actor: str | None = Field(None, description="Which member of staff. For staff only.")
    actor_id: str | None = None
    reply: Reply | None = Field(None, description="How the AI came to it.")


class Transcript(Conversation):
    status: Status = Field(description="Who has it. `waiting`: handed off, and nobody has taken it yet.")
    ended: bool
    messages: list[Message]
    open_offer: Offer | None
    reason: HandOffReason | None = Field(None, description="Of the hand-off. This and the rest: for staff.")
    assignee: str | None = None
    assignee_id: str | None = None
    draft: Reply | None = None
    approval: Approval | None = None


class ConversationChanged(Model):
    """What a feed says. It holds no text: read the conversation again, `after` the last message you have."""

    id: str
    status: Status
    messages: int


class SuggestedQuestion(Model):
    text: str
    about: Literal["entry", "skill", "order", "refund"]


class StartConversation(Operation[StartedConversation]):
    """Begin a conversation on the live version or, as an admin's test chat, on the draft."""

    subject = "chat.start_conversation"
    route = Route("POST", "/conversations", Role.VISITOR, status=201)

    test: bool = False
    customer_id: Id | None = Field(None, description="For admins and owners. A visitor sends `identity`.")
    identity: str | None = Field(None, max_length=4000, description="A JWT (HS256) with `sub` and `exp`.")


class SendMessage(Operation[SentReply]):
    """Say something as the customer, and get the reply."""

    subject = "chat.send_message"
    route = Route("POST", "/conversations/{id}/messages", Role.VISITOR)
    timeout_seconds = 180

    id: Id
    text: Question


class AnswerOffer(Operation[SentReply]):
    """Confirm or decline an offer, as the customer. Repeating it gives the same reply, and acts once."""

    subject = "chat.answer_offer"
    route = Route("POST", "/conversations/{id}/offers/{offer_id}", Role.VISITOR)
    timeout_seconds = 180

    id: Id
    offer_id: Id
    accept: bool


class GetTranscript(Operation[Transcript]):
    """Read a conversation."""

    subject = "chat.get_transcript"
    route = Route("GET", "/conversations/{id}", Role.VISITOR)

    id: Id
    after: int = Field(0, ge=0, description="Leave out the messages up to this number.")


class WatchConversation(Operation[Feed]):
    """Hear of each change to a conversation, as server-sent events."""

    subject = "chat.watch_conversation"
    route = Route("GET", "/conversations/{id}/events", Role.VISITOR)

    id: Id


class SuggestQuestions(Operation[Page[SuggestedQuestion]]):
    """List things to ask in test chat, drawn from the draft and the customer's orders."""

    subject = "chat.suggest_questions"
    route = Route("GET", "/test-chat/suggestions", Role.ADMIN)

    customer_id: Id | None = None
    language: Literal["en", "zh"] = Field("en", description="Of those about orders.")
