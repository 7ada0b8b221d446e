"""Rehearsals: the reply pipeline, run for the evaluator. Nothing is sent, and no conversation is kept."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext

from greenroom_chassis.features import Feature, handles
from greenroom_chassis.right_of_way import BEFORE_AN_ANSWER, RightOfWay
from greenroom_chassis.service import Service
from greenroom_chat.actions.toolbox import Toolboxes
from greenroom_chat.replies.briefing import Briefing
from greenroom_chat.replies.pipeline import Pipeline
from greenroom_contracts.callers import Caller
from greenroom_contracts.chat.rehearsals import (
    GatheredInputs,
    GatherInputs,
    Inputs,
    Rehearsal,
    Rehearsals,
    Rehearse,
)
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
        configuration = await self._pipeline.configuration(caller, request.staging.configuration)
        # Equal within a run, these matter when a fingerprint is held against that of an earlier one.
        operator = self.service.settings
        machinery = operator.model, operator.judge_model, operator.embedder
        inputs = [
            Inputs(
                fingerprint=content_hash(machinery, each.fingerprint),
                passages=each.passages,
                items=each.items,
            )
            for each in await self._brief(caller, request)
        ]
        return GatheredInputs(responder=self._pipeline.responder_of(configuration), inputs=inputs)

    @handles
    async def rehearse(self, caller: Caller, request: Rehearse) -> Rehearsals:
        async def one(briefing: Briefing) -> Rehearsal:
            async with nullcontext() if self.service.settings.model else self._turn_of_the_built_in():
                answered = await self._pipeline.respond(caller, briefing, "test", request.reuse_since)
            reply = None if answered.outage else answered.reply
            return Rehearsal(reply=reply, error=answered.outage, usage=answered.usage)

        return Rehearsals(rehearsals=await asyncio.gather(*map(one, await self._brief(caller, request))))

    @asynccontextmanager
    async def _turn_of_the_built_in(self) -> AsyncIterator[None]:
        """It has no model's slots to wait for, and would fill the embedder's queue ahead of customers."""
        async with self._built_in_turns:
            await self._right_of_way.give(BEFORE_AN_ANSWER)
            yield

    async def _brief(self, caller: Caller, request: GatherInputs | Rehearse) -> list[Briefing]:
        staging = request.staging
        configuration = await self._pipeline.configuration(caller, staging.configuration)
        cases = [
            (each, await self._toolboxes.open(caller, each, staging.settings, configuration, staging.run))
            for each in request.situations
        ]
        return await self._pipeline.briefer.brief(caller, configuration, staging.settings, cases)
