"""Answers small talk with fixed texts, requests about orders with an action, and the rest by quoting."""

from greenroom_chassis.embedding import Embedder
from greenroom_chat.builtin.orders import order_reply
from greenroom_chat.builtin.quoting import quote
from greenroom_chat.messages.small_talk import small_talk
from greenroom_chat.messages.texts import say
from greenroom_chat.replies.context import ReplyContext
from greenroom_chat.replies.responder import UncheckedReply
from greenroom_contracts.chat.replies import Reply
from greenroom_text.scripts import same_script


class BuiltInResponder:
    def __init__(self, embedder: Embedder | None) -> None:
        self._embedder = embedder

    async def respond(self, context: ReplyContext) -> UncheckedReply:
        situation = context.situation
        if kind := small_talk(situation.question):
            outcome = "answered" if kind == "thanks" else "asked_back"
            return UncheckedReply(Reply(outcome=outcome, text=say(kind, situation)), fixed_text=True)
        if about_an_order := order_reply(context.toolbox.scope):
            return UncheckedReply(about_an_order, fixed_text=True)
        quoted = await quote(situation.question, situation.history, context.passages, self._embedder)
        if quoted is None or not same_script(situation.question, quoted.text):
            return UncheckedReply(Reply.hand_off("no_answer"))
        return UncheckedReply(Reply(outcome="answered", text=quoted.text, sources=quoted.passages))
