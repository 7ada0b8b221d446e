"""The built-in responder: it answers by quoting the passages, or not at all."""

from greenroom_chat.quoting.responder import Quote, quote

__all__ = ["Quote", "quote"]
