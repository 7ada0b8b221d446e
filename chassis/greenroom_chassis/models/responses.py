"""Reading what a server sent back. The client does not validate it, and providers differ in every part."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from openai.types.chat import ChatCompletion
from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming
from pydantic_core import to_json

from greenroom_chassis.models.errors import (
    ContentFiltered,
    ModelError,
    RequestFailed,
    Throttled,
    UnknownModel,
)
from greenroom_chassis.models.prompts import Completion
from greenroom_chassis.models.requests import THINKING_OF_A_CALL, THINKING_OF_A_MESSAGE
from greenroom_chassis.models.tokens import tokens_in, tokens_reported
from greenroom_chassis.retry_after import retry_after
from greenroom_contracts.messages import Message

# Most servers answer 404 for a model that they lack. Some answer 400, and say why.
_NO_SUCH_MODEL = re.compile(
    r"model\b.{0,100}(not exist|not found|decommissioned|retired)|(invalid|unknown|not a valid) model", re.I
)
# In the order Azure, OpenAI, OpenRouter, DashScope, DeepSeek.
_FILTERED = re.compile(
    r"content_filter|content_policy|violating our usage policy|flagged_input|was flagged"
    r"|data_?inspection_?failed|content exists risk",
    re.I,
)
# No wait helps: credit or a day's quota is used up, or one prompt is more than a minute's tokens.
_OVER_QUOTA = re.compile(r"insufficient_quota|PerDay|Request too large")
_WAIT = re.compile(r"""(?:(?:retry|try again) (?:in|after) |retryDelay\W+)(\d+(?:\.\d+)?) ?(ms|s)""", re.I)


@dataclass(frozen=True)
class Refusal:
    status: int
    message: str
    body: str
    retry_after: float

    @classmethod
    def read(cls, status: int, body: Any, headers: Mapping[str, str]) -> Self:
        error = body[0] if body and isinstance(body, list) else body  # Gemini sends a list
        error = error.get("error", error) if isinstance(error, dict) else error
        fields = error if isinstance(error, dict) else {}
        if status == 200:  # OpenRouter reports a host's failure in the body
            status = code if isinstance(code := fields.get("code"), int) else 502
        said = [fields.get("message", error), (fields.get("metadata") or {}).get("raw", "")]
        text = json.dumps(body, default=str)
        wait = retry_after(headers.get("retry-after", ""))
        if not wait and (found := _WAIT.search(text)):
            wait = float(found[1]) / (1000 if found[2] == "ms" else 1)
        return cls(status, " ".join(" ".join(map(str, said)).split()), text, wait)

    @property
    def error(self) -> ModelError:
        status = self.status
        if status in (400, 403) and _FILTERED.search(self.body):
            return ContentFiltered.of("model_content_filtered")
        if status == 401 or (status == 403 and "limit" not in self.message):  # these tend to quote the key
            return RequestFailed.of("model_key_refused", status=status)
        detail = Message("model_refused", status=status, said=self.message[:200])
        if status in (404, 410) or (status == 400 and _NO_SUCH_MODEL.search(self.message[:200])):
            return UnknownModel(detail)
        if _OVER_QUOTA.search(self.body):
            return RequestFailed(detail)
        if status in (429, 503, 529) or (status == 402 and self.retry_after):
            return Throttled(detail, self.retry_after)
        transient = status in (408, 409) or status >= 500
        return RequestFailed(detail, transient=transient, retry_after=self.retry_after)


def error_in(reply: ChatCompletion) -> Any:
    """The error of a reply whose status was 200."""
    return getattr(reply, "error", None) or (reply.choices and getattr(reply.choices[0], "error", None))


def completion_of(reply: ChatCompletion) -> Completion | None:
    """None if a content filter withheld it."""
    if reply.usage and not (reply.choices and reply.choices[0].message):
        return None
    choice = reply.choices[0]
    message, ending = choice.message, choice.finish_reason or "stop"
    if ending.startswith(("content_filter", "refusal")) or message.refusal:
        return None
    wrote = message.content is not None or message.tool_calls or _count(reply.usage, "completion_tokens")
    if not wrote and ending == "stop":
        return None
    content: Any = message.content or ""
    if isinstance(content, list):  # some servers send parts, with reasoning among them
        content = "".join(str(part.get("text", "")) for part in content if part.get("type") == "text")
    thinking = {name: value for name in THINKING_OF_A_MESSAGE if (value := getattr(message, name, None))}
    thought = bool(thinking) or "think>" in content or _thinking_tokens(reply) > 0
    if call := next((each for each in message.tool_calls or [] if each.type != "custom"), None):
        thinking |= {name: value for name in THINKING_OF_A_CALL if (value := getattr(call, name, None))}
        given = call.function.arguments or "{}"
        arguments = given if isinstance(given, str) else json.dumps(given)
        # Not parsed here: broken arguments are the model's mistake, which it is told of.
        head = json.dumps({"tool": call.function.name, "thinking": thinking}).removesuffix("}")
        content = f'{head}, "arguments": {arguments}}}'
    return Completion(content.encode().decode(), ending == "length", call is not None, thought)


def tokens_of(
    request: CompletionCreateParamsNonStreaming, reply: ChatCompletion, text: str
) -> tuple[int, int]:
    """Read and written. Where the server reports none they are estimated, so that the spend cap holds."""
    written = _count(reply.usage, "completion_tokens") + _uncounted(reply)
    return tokens_read(reply) or tokens_in(to_json(request).decode()), written or tokens_in(text)


def tokens_read(reply: ChatCompletion) -> int:
    return _count(reply.usage, "prompt_tokens")


def _thinking_tokens(reply: ChatCompletion) -> int:
    details = getattr(reply.usage, "completion_tokens_details", None)
    return _uncounted(reply) or _count(details, "reasoning_tokens")


def _uncounted(reply: ChatCompletion) -> int:
    """Gemini and xAI bill thinking as output, but report it only in the total."""
    read, written, total = (
        _count(reply.usage, f"{each}_tokens") for each in ("prompt", "completion", "total")
    )
    return max(0, total - read - written) if read else 0


def _count(usage: object, name: str) -> int:
    return tokens_reported(getattr(usage, name, 0))
