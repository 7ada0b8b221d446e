"""Rehearsals: the reply pipeline, run for the evaluator. Nothing is sent, and no conversation is kept."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from dataclasses import replace

from greenroom_chassis.features import Feature, handles
from greenroom_chassis.right_of_way import BEFORE_AN_ANSWER, RightOfWay
from greenroom_chassis.service import Service
from greenroom_chat.actions.toolbox import Toolboxes
from greenroom_chat.replies.briefing import Briefing
from greenroom_chat.replies.pipeline import Answered, Pipeline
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


class Rehearser(Feature):
    def __init__(self, service: Service, pipeline: Pipeline, toolboxes: Toolboxes) -> None:
        super().__init__(service)
        self._pipeline = pipeline
        self._toolboxes = toolboxes
        self._right_of_way = service.shared(RightOfWay)
        self._built_in_turns = asyncio.Semaphore(2)

    @handles
    async def gather_inputs(self, caller: Caller, request: GatherInputs) -> GatheredInputs:
        configuration = await self._pipeline.configuration(caller, request.setup.configuration)
        # Equal within a run, these matter when a fingerprint is held against that of an earlier one.
        operator = self.service.settings
        machinery = operator.judge_model or operator.model, operator.embedder
        inputs = [
            Inputs(
                fingerprint=content_hash(machinery, each.fingerprint),
                passages=each.passages,
                items=each.items,
            )
            for each in await self._brief(caller, request)
        ]
        return GatheredInputs(responder=self._pipeline.briefer.model_of(configuration), inputs=inputs)

    @handles
    async def rehearse(self, caller: Caller, request: Rehearse) -> Rehearsals:
        async def one(briefing: Briefing) -> Rehearsal:
            async with self._turn_of_the_built_in() if briefing.model == BUILT_IN else nullcontext():
                answered = await self._pipeline.respond(
                    caller, _varied(briefing, request.rerun), "test", request.reuse_since, request.rerun
                )
            error = _outage_of(answered)
            return Rehearsal(reply=None if error else answered.reply, error=error, usage=answered.usage)

        return Rehearsals(rehearsals=await asyncio.gather(*map(one, await self._brief(caller, request))))

    @asynccontextmanager
    async def _turn_of_the_built_in(self) -> AsyncIterator[None]:
        """It has no model's slots to wait for, and would fill the embedder's queue ahead of customers."""
        async with self._built_in_turns:
            await self._right_of_way.give(BEFORE_AN_ANSWER)
            yield

    async def _brief(self, caller: Caller, request: GatherInputs | Rehearse) -> list[Briefing]:
        setup = request.setup
        configuration = await self._pipeline.configuration(caller, setup.configuration)
        cases = [
            (each, await self._toolboxes.open(caller, each, setup.settings, configuration, setup.run))
            for each in request.situations
        ]
        return await self._pipeline.briefer.brief(caller, configuration, setup.settings, cases)


def _varied(briefing: Briefing, rerun: int) -> Briefing:
    """The order of the passages after the first should not matter."""
    best, others = briefing.passages[:1], deque(briefing.passages[1:])
    others.rotate(rerun)
    return replace(briefing, passages=[*best, *others])


def _outage_of(answered: Answered) -> str | None:
    """A model server or a shop's endpoint that is down says nothing about the version."""
    if failed := next((call for call in answered.reply.actions if call.outage), None):
        return f"The action {failed.name} failed. {failed.result}"
    return answered.outage.detail if answered.outage else None
