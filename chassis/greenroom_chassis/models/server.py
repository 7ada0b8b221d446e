"""One request to an OpenAI-compatible server. Only this module imports `openai`, which takes a second."""

import re
from typing import Any

import openai
from pydantic import BaseModel, Field, ValidationError
from pydantic_core import to_json

from greenroom_chassis.models.dialect import Completion, Dialect, Prompt
from greenroom_chassis.models.errors import Failure, UnknownModel
from greenroom_chassis.retry_after import retry_after
from greenroom_chassis.settings import Settings

CONNECT_SECONDS = 5
BYTES_PER_TOKEN = 4  # for servers that report no usage, so that the spend cap still holds
# Most servers answer 404 for a model that they lack. Some answer 400, and say why.
_NO_SUCH_MODEL = re.compile(
    r"model\b.{0,100}(not exist|not found|decommissioned|retired)|(invalid|unknown|not a valid) model", re.I
)


class _Message(BaseModel):
    content: str | list[dict[str, Any]] | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = Field(None, ge=0)
    completion_tokens: int | None = Field(None, ge=0)


class _Body(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


class _Listed(BaseModel):
    id: str


class _Listing(BaseModel):
    data: list[_Listed]


class ModelServer:
    def __init__(self, settings: Settings) -> None:
        self._client = openai.AsyncOpenAI(
            base_url=settings.model_url,
            api_key=settings.model_key.get_secret_value() if settings.model_key else "none",
            http_client=openai.DefaultAioHttpClient(),  # a third less CPU than the default transport
            max_retries=0,
            timeout=openai.Timeout(None, connect=CONNECT_SECONDS),  # its other timeouts are per read
        )
        self.dialects: dict[str, Dialect] = {}

    async def close(self) -> None:
        await self._client.close()

    async def model_names(self) -> list[str]:
        try:
            listing = await self._client.get("/models", cast_to=bytes)
            return [model.id for model in _Listing.model_validate_json(listing).data]
        except (openai.NotFoundError, ValidationError):
            return []
        except openai.APIError as error:
            raise _failure(error) from None

    async def complete(self, prompt: Prompt) -> Completion:
        dialect = self.dialects.get(prompt.model, Dialect())
        while True:
            request = to_json(dialect.request(prompt))
            try:
                # The typed methods walk every request and reply, which doubles the CPU of a call.
                body = await self._client.post("/chat/completions", cast_to=bytes, content=request)
            except openai.APIStatusError as error:
                if not (simpler := dialect.after_refusal(error.status_code, _said(error))):
                    raise _failure(error) from None
                dialect = simpler
            except openai.APIError as error:
                raise _failure(error) from None
            else:
                completion = _completion(request, body)
                self.dialects[prompt.model] = dialect  # only a success proves the guess
                return completion


def _completion(request: bytes, body: bytes) -> Completion:
    try:
        reply = _Body.model_validate_json(body)
    except ValidationError:
        raise Failure(
            "The model server's reply is not a chat completion. GREENROOM_MODEL_URL usually ends in /v1.",
            passing=True,
        ) from None
    choice, usage = reply.choices[0], reply.usage or _Usage()
    content = choice.message.content or ""
    if isinstance(content, list):
        content = "".join(str(part.get("text", "")) for part in content if part.get("type") == "text")
    return Completion(
        content=content,
        truncated=choice.finish_reason == "length",
        input_tokens=usage.prompt_tokens or len(request) // BYTES_PER_TOKEN,
        output_tokens=usage.completion_tokens or len(content.encode()) // BYTES_PER_TOKEN,
    )


def _failure(error: openai.APIError) -> Failure:
    if not isinstance(error, openai.APIStatusError):
        return Failure("The model server cannot be reached: see GREENROOM_MODEL_URL.", passing=True)
    status = error.status_code
    if status in (401, 403):  # these messages tend to quote the key
        return Failure(f"The model server refused the key ({status}): see GREENROOM_MODEL_KEY.")
    detail = f"The model server answered {status}: {_said(error)[:200]}"
    if status in (404, 410) or (status == 400 and _NO_SUCH_MODEL.search(detail)):
        return UnknownModel(detail)
    return Failure(
        detail,
        passing=(status in (408, 409, 429) or status >= 500) and error.code != "insufficient_quota",
        retry_after=retry_after(error.response.headers.get("retry-after", "")),
    )


def _said(error: openai.APIStatusError) -> str:
    message = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
    return " ".join(str(message).split())
