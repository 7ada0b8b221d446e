"""Rehearsals: the reply pipeline, run for the evaluator. Nothing is sent, and no conversation is kept."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from dataclasses import replace

from greenroom_chassis.features import Feature, handles
from greenroom_chassis.right_of_way import BEFORE_AN_ANSWER, RightOfWay
from greenroom_chassis.service import Service
from greenroom_chat.replies.configurations import Configurations
from greenroom_chat.replies.context import ReplyContext
from greenroom_chat.replies.context_builder import ContextBuilder
from greenroom_chat.replies.pipeline import Pipeline, PipelineResult
from greenroom_contracts.callers import Caller
from greenroom_contracts.chat.rehearsals import (
    GatheredInputs,
    GatherInputs,
    Inputs,
    Rehearsal,
    Rehearsals,
    Rehearse,
)
from greenroom_contracts.config.configurations import BUILT_IN
from greenroom_contracts.values import content_hash


class RehearsalHandlers(Feature):
    def __init__(
        self, service: Service, configurations: Configurations, contexts: ContextBuilder, pipeline: Pipeline
    ) -> None:
        super().__init__(service)
        self._configurations = configurations
        self._contexts = contexts
        self._pipeline = pipeline
        self._right_of_way = service.shared(RightOfWay)
        self._built_in_turns = asyncio.Semaphore(2)

    @handles
    async def gather_inputs(self, caller: Caller, request: GatherInputs) -> GatheredInputs:
        configuration = await self._configurations.get(caller, request.setup.configuration)
        # Equal within a run, these matter when a fingerprint is compared with that of an earlier one.
        operator = self.service.settings
        models = operator.judge_model or operator.model, operator.embedder
        inputs = [
            Inputs(
                fingerprint=content_hash(models, each.fingerprint), passages=each.passages, items=each.items
            )
            for each in await self._build(caller, request)
        ]
        return GatheredInputs(responder=self._configurations.model_of(configuration), inputs=inputs)

    @handles
    async def rehearse(self, caller: Caller, request: Rehearse) -> Rehearsals:
        async def one(context: ReplyContext) -> Rehearsal:
            async with self._turn_of_the_built_in() if context.model == BUILT_IN else nullcontext():
                result = await self._pipeline.run(
                    caller, _varied(context, request.rerun), "test", request.reuse_since, request.rerun
                )
            error = _outage_of(result)
            return Rehearsal(reply=None if error else result.reply, error=error, usage=result.usage)

        return Rehearsals(rehearsals=await asyncio.gather(*map(one, await self._build(caller, request))))

    @asynccontextmanager
    async def _turn_of_the_built_in(self) -> AsyncIterator[None]:
        """It has no model's slots to wait for, and would fill the embedder's queue ahead of customers."""
        async with self._built_in_turns:
            await self._right_of_way.give(BEFORE_AN_ANSWER)
            yield

    async def _build(self, caller: Caller, request: GatherInputs | Rehearse) -> list[ReplyContext]:
        setup = request.setup
        return await self._contexts.build(
            caller, setup.configuration, setup.settings, request.situations, "test", setup.run
        )


def _varied(context: ReplyContext, rerun: int) -> ReplyContext:
    """The order of the passages after the first should not matter."""
    best, others = context.passages[:1], deque(context.passages[1:])
    others.rotate(rerun)
    return replace(context, passages=[*best, *others])


def _outage_of(result: PipelineResult) -> str | None:
    """A model server or a shop's endpoint that is down says nothing about the version."""
    if failed := next((call for call in result.reply.actions if call.outage), None):
        return f"The action {failed.name} failed. {failed.result}"
    return result.outage.detail if result.outage else None
