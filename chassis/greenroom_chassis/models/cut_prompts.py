"""Noticing that a server has cut a prompt to fit its context, as Ollama does without saying so."""

from collections.abc import Awaitable, Callable
from typing import Any

from pydantic_core import to_json

from greenroom_chassis.models.errors import RequestFailed
from greenroom_chassis.models.tokens import fewest_tokens_in, tokens_in

SMALLEST_CUT_PROMPT = 1000  # a lower count is a server that leaves out cached tokens
OLLAMA = "fp_ollama"  # its `system_fingerprint`
PADDING = " and so on"

Body = dict[str, Any]


def require_most_of(body: Body, read: int) -> None:
    """Costs no call, and notices a cut of a third or more."""
    if read >= SMALLEST_CUT_PROMPT:
        sent = " ".join(str(each.get("content") or "") for each in body["messages"])
        if read < tokens_in(sent) and read < fewest_tokens_in(sent):  # the first is quicker
            raise RequestFailed.of("model_prompt_cut", read=read)


class WholePrompts:
    """The largest prompt that each model was seen to read whole, in bytes and in tokens."""

    def __init__(self) -> None:
        self._largest: dict[str, tuple[int, int]] = {}

    async def require_all_of(self, body: Body, read: int, count: Callable[[Body], Awaitable[int]]) -> None:
        """A larger one is sent again, a little longer where a cut would begin. Its count must then grow."""
        size, (most_bytes, most_read) = len(to_json(body)), self._largest.get(body["model"], (0, 0))
        if size <= most_bytes and read <= most_read:
            return
        messages = list(body["messages"])
        first = next(at for at, each in enumerate(messages) if each["role"] != "system")
        messages[first] = messages[first] | {"content": f"{messages[first]['content'] or ''}{PADDING}"}
        if await count(body | {"messages": messages, "max_tokens": 1}) <= read:
            raise RequestFailed.of("model_prompt_cut", read=read)
        self._largest[body["model"]] = max(size, most_bytes), max(read, most_read)
