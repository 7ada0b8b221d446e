"""Asking a model for a typed reply."""

from __future__ import annotations

import asyncio
import itertools
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from cachetools import LRUCache
from pydantic import ValidationError
from pydantic_core import to_json

from greenroom_chassis.models.cache import ReplyCache
from greenroom_chassis.models.errors import ModelError, UnknownModel
from greenroom_chassis.models.prompts import ChatMessage, Completion, Prompt, Tool, ToolCall, User, schema_of
from greenroom_chassis.models.reading import T, read
from greenroom_chassis.models.retries import CircuitBreaker
from greenroom_chassis.models.slots import Claim, Lane, Slot, Slots
from greenroom_chassis.models.workload import Workload
from greenroom_chassis.service import Service
from greenroom_chassis.settings import Settings
from greenroom_chassis.telemetry import count, span
from greenroom_chassis.usage import UsageCounter
from greenroom_contracts.config.usage import ModelUsage
from greenroom_contracts.errors import Invalid
from greenroom_contracts.messages import Message, reason_of
from greenroom_contracts.values import digest

if TYPE_CHECKING:
    from greenroom_chassis.models.server import ModelServer

Use = Literal["customer", "test_chat", "test"]

TRIES_FOR_A_USABLE_REPLY = 2
TOKEN_LIMIT_GROWTH = 8  # after a truncation
TIMEOUTS_OF_REFUSALS = 3  # a server that is busy for longer counts as down


def open_models(service: Service) -> Models | None:
    """Call it once for a service, in its wiring. None: no model is set."""
    return Models(service, service.settings.model) if service.settings.model else None


class Models:
    def __init__(self, service: Service, model: str) -> None:
        self.settings = service.settings
        self.model = model
        self.judge_model = service.settings.judge_model or model
        self._servers = service.shared(open_servers)
        self.workload = service.shared(Workload)
        self.cache, self.meter = ReplyCache(service), service.meter
        self._breakers: LRUCache[tuple[str, str], CircuitBreaker] = LRUCache(10_000)
        self.test_numbers = itertools.count()
        service.process.on_stop.push_async_callback(self._close)

    def session(
        self,
        workspace: str,
        use: Use = "test",
        reuse_since: float | None = None,
        model: str | None = None,
        rerun: int = 0,
    ) -> Calls:
        """Replies stored after the Unix time `reuse_since` may be reused. None: every call is made anew.

        `model` replaces the answering model only: a draft does not choose its own judge.
        A `rerun` writes its number into each prompt, since at temperature 0 equal prompts get one reply.
        """
        return Calls(self, workspace, use, None if rerun else reuse_since, model or self.model, rerun)

    def server(self, judging: bool = False) -> ModelServer:
        return self._servers[judging]

    def breaker(self, workspace: str, model: str) -> CircuitBreaker:
        """One for each workspace, so that one whose prompts are refused does not shut out the others."""
        return self._breakers.setdefault((workspace, model), CircuitBreaker())

    async def _close(self) -> None:
        for server in self._servers:
            await server.client.close()


@dataclass
class Calls:
    """The calls of one reply, or of one judge."""

    _models: Models
    _workspace: str
    _use: Use
    _reuse_since: float | None
    model: str
    _rerun: int
    _usage: UsageCounter = field(default_factory=UsageCounter)
    _under_way: bool = False
    _test_number: int | None = None
    waiting_since: float = field(default_factory=time.time)
    """The customer who has waited longest goes first."""
    on_step: Callable[[str], Awaitable[object]] | None = None
    """Is told each call's purpose as it is sent, and `waiting` if it has to queue for long."""
    before_each_call: Callable[[], None] | None = None
    """It may raise to stop the call, as a spend cap does."""
    saves_usage: bool = True
    """After each call. A caller that turns this off saves it once, before it uses their replies."""

    @property
    def judge_model(self) -> str:
        return self._models.judge_model

    @property
    def usage(self) -> list[ModelUsage]:
        return self._usage.lines

    async def tell(self, step: str) -> None:
        if self.on_step:
            await self.on_step(step)

    async def ask(
        self,
        purpose: str,
        instructions: str,
        prompt_input: Mapping[str, Any],
        reply: type[T],
        *,
        judging: bool = False,
        validate: Callable[[T], object] | None = None,
        most_tokens: int = 512,
        note: str = "",
        shortcut: Callable[[], Awaitable[T | None]] | None = None,
    ) -> T:
        """`validate` raises ValueError with what is wrong, which the model is told. Raises ModelError.

        A `shortcut` is tried before a call is made. Its reply is remembered as if the call had given it.
        """
        if self._rerun:
            instructions += f"\n({self._rerun})"
            prompt_input = {"sample": self._rerun, **prompt_input}
        schema = schema_of(reply)
        # The schema is also spelled out, for servers that cannot enforce it.
        instructions += f"\n\nReply with one JSON object that fits this schema:\n{to_json(schema).decode()}"
        model, messages = self.judge_model if judging else self.model, [User(to_json(prompt_input).decode())]
        prompt = Prompt(model, instructions, messages, most_tokens, schema)
        accept = partial(_accept, reply, validate)
        if shortcut and (found := await self._reused_or_taken(purpose, prompt, judging, accept, shortcut)):
            return found
        return await self._reused_or_called(purpose, prompt, judging, accept, note)

    async def choose(
        self,
        purpose: str,
        instructions: str,
        messages: Sequence[ChatMessage],
        tools: Sequence[Tool],
        *,
        validate: Callable[[ToolCall], object] | None = None,
        most_tokens: int = 1024,
        note: str = "",
    ) -> ToolCall:
        """Has the model call one of the tools, whether or not its server has native ones. See `ask`."""

        def check(call: ToolCall) -> None:
            if all(tool.name != call.name for tool in tools):
                raise ValueError(Message("model_unknown_tool", name=call.name[:100]))
            if validate:
                validate(call)

        if self._rerun:
            instructions += f"\n({self._rerun})"
        prompt = Prompt(self.model, instructions, messages, most_tokens, tools=tools)
        return await self._reused_or_called(purpose, prompt, False, partial(_accept, ToolCall, check), note)

    async def complete(self, purpose: str, prompt: Prompt, *, judging: bool = False) -> Completion:
        """One completion, as it was written. The time that it waits for its turn is not in its deadline."""
        endpoint, server = self._models.settings.endpoint(judging), self._models.server(judging)
        if not (judging or self._models.settings.allows(prompt.model)):
            raise UnknownModel.of("model_not_allowed", model=prompt.model)
        breaker = self._models.breaker(self._workspace, prompt.model)
        request = partial(
            server.complete, prompt, endpoint.params, partial(self._meter, prompt.model, purpose)
        )
        seconds, clock = self._models.settings.model_timeout, asyncio.get_running_loop().time

        async def send(slot: Slot) -> Completion:
            if self._use == "test":
                await self._models.workload.before_test_step()
            if self.before_each_call:
                self.before_each_call()
            await self.tell(purpose)
            slot.taken_at = slot.moved_at = clock()
            with span(f"model.{purpose}", kind="model"):
                return await breaker.call(request, lambda: slot.moved_at + seconds - clock())

        claim = Claim(
            Lane(self._workspace, test=self._use == "test"),
            self._rank(server.slots.limit.value),
            kind=(prompt.model, purpose, prompt.most_tokens.bit_length()),
            under_way=self._under_way,
            on_long_wait=partial(self.tell, "waiting"),
        )
        self._under_way = True
        with self._models.workload.waiting():
            completion = await server.slots.run(claim, send, TIMEOUTS_OF_REFUSALS * seconds)
        if self.saves_usage:
            await self._models.meter.save()
        return completion

    def _rank(self, limit: int) -> float:
        """A test's later calls let a few new tests pass: cases end steadily, and the end idles no slot."""
        if self._use != "test":
            return self.waiting_since
        if self._test_number is None:
            self._test_number = next(self._models.test_numbers)
            return self._test_number
        return self._test_number + 2 * limit

    async def _reused_or_called(
        self, purpose: str, prompt: Prompt, judging: bool, accept: Callable[[str], T], note: str
    ) -> T:
        """The note, such as today's date, ends the instructions. A call is reused whatever its note was."""
        sent = replace(prompt, instructions=f"{prompt.instructions}\n\n{note}") if note else prompt
        if self._reuse_since is None:
            return (await self._call(purpose, sent, judging, accept))[0]
        cache, key = self._models.cache, self._key(prompt, judging)
        async with cache.lock(self._workspace, key):
            if (value := await self._reused(purpose, prompt.model, key, accept)) is None:
                value, content = await self._call(purpose, sent, judging, accept)
                await cache.put(self._workspace, key, content)
            return value

    async def _reused_or_taken(
        self,
        purpose: str,
        prompt: Prompt,
        judging: bool,
        accept: Callable[[str], T],
        shortcut: Callable[[], Awaitable[T | None]],
    ) -> T | None:
        """It takes no lock, since a shortcut may wait for others with the same prompt."""
        if self._reuse_since is None:
            return await shortcut()
        key = self._key(prompt, judging)
        value = await self._reused(purpose, prompt.model, key, accept)
        if value is None and (value := await shortcut()):
            await self._models.cache.put(self._workspace, key, value.model_dump_json())
        return value

    def _key(self, prompt: Prompt, judging: bool) -> str:
        endpoint = self._models.settings.endpoint(judging)
        return digest(to_json([endpoint.url, endpoint.params, prompt]).decode())

    async def _reused(self, purpose: str, model: str, key: str, accept: Callable[[str], T]) -> T | None:
        if cached := await self._models.cache.get(self._workspace, key, self._reuse_since or 0):
            with suppress(ValueError):
                value = accept(cached)
                self._count(model, purpose, reused=1)
                return value
        return None

    async def _call(
        self, purpose: str, prompt: Prompt, judging: bool, accept: Callable[[str], T]
    ) -> tuple[T, str]:
        for _ in range(TRIES_FOR_A_USABLE_REPLY):
            completion = await self.complete(purpose, prompt, judging=judging)
            if completion.truncated:
                fault: str = Message("model_reply_truncated", limit=str(prompt.most_tokens))
                prompt = replace(prompt, most_tokens=prompt.most_tokens * TOKEN_LIMIT_GROWTH)
            else:
                try:
                    return accept(completion.content), completion.content
                except ValueError as error:
                    fault = (
                        Invalid.because(error).detail
                        if isinstance(error, ValidationError)
                        else reason_of(error)
                    )
            wanted = "Call one tool." if prompt.tools else "Write only the JSON object."
            correction = f"Your last reply could not be used: {fault}. {wanted}"
            prompt = replace(prompt, instructions=f"{prompt.instructions}\n\n{correction}")
        raise ModelError.of("model_reply_unusable", model=prompt.model, fault=fault)

    def _meter(self, model: str, purpose: str, read: int, written: int) -> None:
        tokens = {"input_tokens": read, "output_tokens": written}
        for direction, amount in tokens.items():
            count(f"model.{direction}", amount, purpose=f"{self._use}.{purpose}")
        self._count(model, purpose, calls=1, **tokens)

    def _count(self, model: str, purpose: str, **counts: int) -> None:
        line = ModelUsage(model=model, purpose=f"{self._use}.{purpose}", **counts)
        self._usage.add(line)
        self._models.meter.add(self._workspace, line)


def _accept(reply: type[T], validate: Callable[[T], object] | None, content: str) -> T:
    value = read(content, reply)
    if validate:
        validate(value)
    return value


def open_servers(settings: Settings) -> tuple[ModelServer, ModelServer]:
    """For answers, and for the judge."""
    from greenroom_chassis.models.server import ModelServer

    answering = ModelServer(settings.endpoint(), Slots(settings.model_concurrency, settings.model_rate))
    if not settings.judge_model_url:
        return answering, answering
    return answering, ModelServer(settings.endpoint(judging=True), Slots(settings.model_concurrency))
