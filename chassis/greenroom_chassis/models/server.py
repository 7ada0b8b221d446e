"""One call to an OpenAI-compatible server. It is imported late, since `openai` takes a second."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl

import openai
from openai.types.chat import ChatCompletion
from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming
from pydantic_core import to_json

from greenroom_chassis.models.cut_prompts import OLLAMA, Body, WholePrompts, require_most_of
from greenroom_chassis.models.dialect import Dialect, Dialects
from greenroom_chassis.models.errors import ContentFiltered, RequestFailed
from greenroom_chassis.models.prompts import Completion, Prompt
from greenroom_chassis.models.requests import request_for
from greenroom_chassis.models.responses import (
    Refusal,
    completion_of,
    error_in,
    tokens_of,
    tokens_read,
)
from greenroom_chassis.models.slots import Slots
from greenroom_chassis.settings import ModelEndpoint
from greenroom_contracts.messages import Message
from greenroom_contracts.values import digest

CONNECT_SECONDS = 5
THINKING_TOKENS = 4096
# The client does not validate a reply, and returns one that is not JSON as a string. Reading it raises these.
MALFORMED = (AttributeError, LookupError, TypeError, ValueError, OverflowError, RecursionError)

Meter = Callable[[int, int], None]
"""Is given the tokens read and written by each request that was billed."""


class ModelServer:
    def __init__(self, endpoint: ModelEndpoint, slots: Slots) -> None:
        self.slots = slots
        self.dialects = Dialects(1000)
        self.thinking_models: set[str] = set()
        self.whole_prompts = WholePrompts()
        self.client = client_of(
            endpoint,
            http_client=openai.DefaultAioHttpClient(),  # a third less CPU than the default transport
            max_retries=0,
            timeout=openai.Timeout(None, connect=CONNECT_SECONDS),  # its other timeouts are per read
        )

    async def model_names(self) -> list[str]:
        try:
            return [str(model.id) for model in (await self.client.models.list()).data]
        except (openai.NotFoundError, *MALFORMED):
            return []
        except openai.APIError as error:
            raise refusal_of(error).error from None

    async def complete(self, prompt: Prompt, params: dict[str, Any], meter: Meter) -> Completion:
        """`params` are the operator's. They replace ours, and a null removes one."""
        if prompt.model in self.thinking_models:
            prompt = replace(prompt, most_tokens=prompt.most_tokens + THINKING_TOKENS)
        schemas = (
            digest(to_json([prompt.schema, prompt.tools]).decode()) if prompt.schema or prompt.tools else ""
        )
        learnt = self.dialects.of(prompt.model, schemas, tools=bool(prompt.tools))
        dialect, answered = learnt.first, False
        try:
            while True:
                outcome = await self._request(_with(params, request_for(prompt, dialect)), params, meter)
                if isinstance(outcome, Refusal):
                    dialect = _step_down(dialect, outcome)
                    continue
                answered = True
                if outcome.thought:
                    self.thinking_models.add(prompt.model)
                if not (dialect.tool_choice and outcome.ignored_tools):
                    return outcome
                dialect = replace(dialect, tool_choice=None)
        finally:
            if answered:  # even if a slow server then took too long over the JSON form
                learnt.record(dialect)

    async def _request(
        self, request: CompletionCreateParamsNonStreaming, params: dict[str, Any], meter: Meter
    ) -> Completion | Refusal:
        body = {**request, **{name: value for name, value in params.items() if value is not None}}

        async def count(longer: Body) -> int:
            meter(read := tokens_read(await self._post(longer)), 1)
            return read

        try:
            reply = await self._post(body)
            if error := error_in(reply):
                return Refusal.read(200, error, {})
            completion = completion_of(reply)
            meter(*tokens_of(request, reply, completion.content if completion else ""))
            require_most_of(body, read := tokens_read(reply))
            if read and reply.system_fingerprint == OLLAMA:
                await self.whole_prompts.require_all_of(body, read, count)
        except openai.APIError as error:
            return refusal_of(error)
        except MALFORMED:
            raise RequestFailed(Message("model_no_completion"), transient=True) from None
        if completion is None:
            raise ContentFiltered.of("model_content_filtered")
        return completion

    async def _post(self, body: Body) -> ChatCompletion:
        """Named arguments are walked in Python, which takes a quarter of a call's processor time."""
        return await self.client.chat.completions.create(model="", messages=[], extra_body=body)


def client_of(endpoint: ModelEndpoint, **options: Any) -> openai.AsyncOpenAI:
    """Azure's portal shows the whole address of a deployment, with its `api-version`."""
    address, _, query = endpoint.url.partition("?")
    key, parameters = endpoint.key.get_secret_value() if endpoint.key else "none", dict(parse_qsl(query))
    return openai.AsyncOpenAI(
        base_url=address.removesuffix("/chat/completions"),
        api_key=key,
        default_query=parameters,
        default_headers={"api-key": key} if "api-version" in parameters else None,
        **options,
    )


def refusal_of(error: openai.APIError) -> Refusal:
    if not isinstance(error, openai.APIStatusError):
        raise RequestFailed(Message("model_unreachable"), transient=True) from None
    return Refusal.read(error.status_code, error.body, error.response.headers)


def _with(params: dict[str, Any], request: Any) -> Any:
    replaced = {*params, "max_tokens"} if "max_completion_tokens" in params else params
    return {name: value for name, value in request.items() if name not in replaced}


def _step_down(dialect: Dialect, refusal: Refusal) -> Dialect:
    error = refusal.error
    if isinstance(error, RequestFailed) and (
        simpler := dialect.after_refusal(refusal.status, refusal.message)
    ):
        return simpler
    raise error
