"""What has happened, told on JetStream as CloudEvents 1.0. Public events carry no customer's text."""

from datetime import datetime
from typing import Any, ClassVar, Literal

from pydantic import Field

from greenroom_contracts.values import Model

PUBLIC_STREAM, INTERNAL_STREAM = "GREENROOM_EVENTS", "GREENROOM_INTERNAL"
RELEASE_SUBJECTS = "release.*"
RELEASE_READER = "release-reader"  # a NATS user for other teams, and its durable consumer
PUBLIC_SUBJECTS = [RELEASE_SUBJECTS, "test.*", "conversation.*", "usage.*"]
INTERNAL_SUBJECTS = ["internal.>"]


class Event(Model):
    subject: ClassVar[str]

    workspace: str


class CloudEvent(Model):
    specversion: Literal["1.0"] = "1.0"
    id: str
    source: str
    type: str
    time: datetime
    datacontenttype: Literal["application/json"] = "application/json"
    traceparent: str | None = None
    data: dict[str, Any]


class ReleaseEvent(Event):
    version: int
    actor: str
    summary: str
    live_move: int = Field(description="How often the live version had moved, this event included.")


class ReleaseRequested(ReleaseEvent):
    subject = "release.requested"


class ReleasePublished(ReleaseEvent):
    subject = "release.published"

    forced: bool = False


class ReleaseBlocked(ReleaseEvent):
    subject = "release.blocked"


class ReleaseFailed(ReleaseEvent):
    subject = "release.failed"


class ReleaseRolledBack(ReleaseEvent):
    subject = "release.rolled_back"

    withdrawn_version: int
    hand_off_conversations: bool = False


class RegressionFound(Event):
    subject = "test.regressed"

    test_id: str
    run_id: str
    version: int | None = Field(description="None: the draft, in a workspace that has never published.")


class ConversationHandedOff(Event):
    subject = "conversation.handed_off"

    conversation_id: str
    version: int | None
    reason: str


class CapReached(Event):
    subject = "usage.cap_reached"

    month: str
    cap: float
