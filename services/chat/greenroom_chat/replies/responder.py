"""The interface of a responder: the step of the pipeline that writes the reply."""

from dataclasses import dataclass
from typing import Protocol

from greenroom_chat.replies.context import ReplyContext
from greenroom_contracts.chat.replies import Reply


@dataclass(frozen=True)
class UncheckedReply:
    """If it hands off, the pipeline adds the notice."""

    reply: Reply
    fixed_text: bool = False
    """Greenroom's own wording, which needs no check."""


class Responder(Protocol):
    async def respond(self, context: ReplyContext) -> UncheckedReply: ...
