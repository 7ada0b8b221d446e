"""Where rehearsals happen: a run fixes what all versions share, and gives each version a stage."""

from __future__ import annotations

import asyncio
from functools import partial
from typing import TYPE_CHECKING

from greenroom_chassis.bus import Bus
from greenroom_contracts.callers import Caller
from greenroom_contracts.chat.rehearsals import GatherInputs, Inputs, Rehearsal, Rehearse, Staging
from greenroom_contracts.chat.replies import Situation
from greenroom_contracts.config.changes import UndoInConfiguration
from greenroom_contracts.config.configurations import Configuration, GetConfiguration
from greenroom_contracts.config.usage import ModelUsage
from greenroom_contracts.config.workspaces import Serving
from greenroom_contracts.values import Item
from greenroom_evaluator.batches import Batches

if TYPE_CHECKING:
    from greenroom_evaluator.judge import Judge, Judges

# Enough in flight to keep a model server busy, and little enough that a cancelled run soon stops spending.
REHEARSALS_A_MESSAGE, MESSAGES_IN_FLIGHT = 16, 8
INPUTS_A_MESSAGE = 200
ERRORS_OF_AN_OUTAGE = 32  # in a row; after them the run no longer waits for the model server


class Theatre:
    """One run's settings, budget, judges and usage. Calls remembered before `reuse_since` are made anew."""

    def __init__(
        self, bus: Bus, judges: Judges, caller: Caller, run: str, serving: Serving, reuse_since: float = 0
    ) -> None:
        self.bus = bus
        self.caller = caller
        self.run = run
        self.settings = serving.settings
        self.reuse_since = reuse_since
        self.lanes = asyncio.Semaphore(MESSAGES_IN_FLIGHT)
        self.judges = {
            anew: judges.open(caller.workspace, None if anew else reuse_since) for anew in (False, True)
        }
        self.models = judges.models
        self._budget = serving.budget
        self._usage: list[ModelUsage] = []
        self._errors_in_a_row: list[Rehearsal] = []

    async def stage(self, configuration: str) -> Stage:
        return Stage(self, await self.bus.ask(self.caller, GetConfiguration(id=configuration)))

    @property
    def usage(self) -> list[ModelUsage]:
        return [*self._usage, *(line for judge in self.judges.values() for line in judge.usage)]

    @property
    def cost(self) -> float:
        return self.settings.spend.cost_of(self.usage)

    def book(self, usage: list[ModelUsage]) -> None:
        self._usage += usage

    async def rehearse(self, staging: Staging, anew: bool, situations: list[Situation]) -> list[Rehearsal]:
        self._budget.require_room_for_tests(self.cost)
        if len(self._errors_in_a_row) >= ERRORS_OF_AN_OUTAGE:
            return [Rehearsal(reply=None, error=self._errors_in_a_row[-1].error)] * len(situations)
        request = Rehearse(
            staging=staging, situations=situations, reuse_since=None if anew else self.reuse_since
        )
        rehearsals = (await self.bus.ask(self.caller, request)).rehearsals
        for rehearsal in rehearsals:
            self.book(rehearsal.usage)
            self._errors_in_a_row = [] if rehearsal.reply else [*self._errors_in_a_row, rehearsal]
        return rehearsals


class Stage:
    """One configuration within a run.

    A model server's failure comes back as a rehearsal's `error`. A service that is away raises `Unavailable`,
    and the spend cap `BudgetKeptForCustomers`: both end the run, not just a case.
    """

    def __init__(self, theatre: Theatre, configuration: Configuration) -> None:
        self.theatre = theatre
        self.configuration = configuration
        self.settings = theatre.settings
        self.responder = ""  # known once inputs have been gathered
        self._staging = Staging(run=theatre.run, configuration=configuration.id, settings=theatre.settings)
        self._gathered: dict[str, asyncio.Future[Inputs]] = {}
        self._inputs = Batches(self._gather, INPUTS_A_MESSAGE, asyncio.Semaphore(2))
        self._rehearsals = {
            anew: Batches(partial(theatre.rehearse, self._staging, anew), REHEARSALS_A_MESSAGE, theatre.lanes)
            for anew in (False, True)
        }

    async def inputs(self, situation: Situation) -> Inputs:
        """What the responder would be given. Asked once a run, and calls no model."""
        key = situation.model_dump_json()
        if key not in self._gathered:
            self._gathered[key] = self._inputs.ask(situation)
        return await asyncio.shield(self._gathered[key])  # other cases may be waiting for it too

    async def rehearse(self, situation: Situation, anew: bool = False) -> Rehearsal:
        return await self._rehearsals[anew].ask(situation)

    def judge(self, anew: bool = False) -> Judge:
        return self.theatre.judges[anew]

    async def with_parts_of(self, other: Stage, *items: Item) -> Stage:
        request = UndoInConfiguration(
            configuration=self.configuration.id, live_configuration=other.configuration.id, items=items
        )
        return Stage(self.theatre, await self.theatre.bus.ask(self.theatre.caller, request))

    async def _gather(self, situations: list[Situation]) -> list[Inputs]:
        request = GatherInputs(staging=self._staging, situations=situations)
        gathered = await self.theatre.bus.ask(self.theatre.caller, request)
        self.responder = gathered.responder
        return gathered.inputs
