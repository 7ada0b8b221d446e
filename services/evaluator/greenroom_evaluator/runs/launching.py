"""Starting and cancelling runs."""

from dataclasses import dataclass
from datetime import timedelta

from greenroom_chassis.clock import new_id, now
from greenroom_chassis.features import Feature, atomic, handles
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.configurations import GetConfiguration
from greenroom_contracts.config.usage import BudgetKeptForCustomers
from greenroom_contracts.config.workspaces import GetUsage, Serving
from greenroom_contracts.errors import Conflict, LimitReached
from greenroom_contracts.evaluator.runs import (
    MAX_RUNNING,
    CancelRun,
    Choice,
    Counts,
    Estimate,
    EstimateRun,
    Run,
    StartRun,
)
from greenroom_evaluator.runs.choosing import choose
from greenroom_evaluator.runs.estimates import estimate, expected_usage
from greenroom_evaluator.runs.storage import RUNNING, Runs, StoredRun
from greenroom_evaluator.runs.targets import Target, serving_of, target_of
from greenroom_evaluator.runs.totals import concluded, under_way
from greenroom_evaluator.suites.storage import StoredTest


@dataclass(frozen=True)
class Proposal:
    """A run that has not begun."""

    caller: Caller
    choice: Choice
    serving: Serving
    tests: list[StoredTest]
    notes: list[str]
    estimate: Estimate

    def run_on(self, target: Target, daily: bool = False) -> StoredRun:
        counts, started = Counts(total=len(self.tests)), now()
        return StoredRun(
            **dict(under_way(counts) if self.tests else concluded(counts)),
            id=new_id("run"),
            workspace=self.caller.workspace,
            daily=daily,
            actor=self.caller.actor,
            version=target.version,
            configuration=target.configuration,
            on_live=target.on_live,
            settings=self.serving.settings,
            fresh=self.choice.fresh,
            notes=self.notes + target.notes,
            started_at=started,
            deadline=started + timedelta(seconds=self.serving.settings.gate.deadline_seconds),
            ended_at=None if self.tests else started,
            estimated_cost=self.estimate.cost,
        )


class Launcher(Feature):
    def __init__(self, service: Service, runs: Runs) -> None:
        super().__init__(service)
        self._runs = runs

    @handles
    async def estimate_run(self, caller: Caller, request: EstimateRun) -> Estimate:
        return (await self.propose(caller, request, await serving_of(self.bus, caller, request))).estimate

    @handles
    async def start(self, caller: Caller, request: StartRun) -> Run:
        proposal = await self.propose(caller, request, await serving_of(self.bus, caller, request))
        if proposal.estimate.refusal:
            raise BudgetKeptForCustomers(proposal.estimate.refusal, estimated_cost=proposal.estimate.cost)
        run = proposal.run_on(await target_of(self.bus, caller, proposal.serving))
        async with self._runs.suites.turn_of(caller.workspace):
            await self._begin(caller, run, proposal.tests)
        return run.shown

    @handles
    async def cancel(self, caller: Caller, request: CancelRun) -> Run:
        run = await self._runs.get(caller.workspace, request.id)
        ended = await self._runs.end(run, f"The run was cancelled by {caller.actor}.", cancelled_by=caller)
        if ended is None:
            raise Conflict("The run has ended already.")
        return ended.shown

    async def propose(self, caller: Caller, choice: Choice, serving: Serving) -> Proposal:
        tests, notes = await choose(self._runs.suites, caller.workspace, serving.plan, choice)
        usage, operator = [], self.service.settings
        if operator.model:
            profile = (await self.bus.ask(caller, GetConfiguration(id=serving.configuration))).profile
            usage = expected_usage(
                [test.definition for test in tests],
                model=profile.model or operator.model,
                judge_model=operator.judge_model or operator.model,
                this_month=(await self.bus.ask(caller, GetUsage())).lines,
            )
        return Proposal(caller, choice, serving, tests, notes, estimate(len(tests), usage, serving))

    @atomic
    async def _begin(self, caller: Caller, run: StoredRun, tests: list[StoredTest]) -> None:
        await self._runs.suites.claim(caller.workspace)
        if await self._runs.runs.of(caller.workspace).count(RUNNING) >= MAX_RUNNING:
            raise LimitReached(
                f"A workspace has at most {MAX_RUNNING} runs at a time. Wait for one, or cancel it.",
                limit=MAX_RUNNING,
            )
        await self._runs.begin(run, tests)
        await self.outbox.audit(caller, "run.started", run.id, f"{len(tests)} tests")
