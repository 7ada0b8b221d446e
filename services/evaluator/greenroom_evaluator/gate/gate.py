"""Runs an evaluation for as long as it is wanted, and tells a failure from a delay."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from pymongo.errors import ConnectionFailure

from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.changes import Candidate
from greenroom_contracts.config.releases import Release
from greenroom_contracts.config.verdicts import Progress
from greenroom_contracts.config.workspaces import GetServing
from greenroom_contracts.errors import Problem, Unavailable
from greenroom_contracts.evaluator.checks import DraftCheck
from greenroom_evaluator.gate.confirmation import stored_rulings
from greenroom_evaluator.gate.evaluation import Decision, Evaluation
from greenroom_evaluator.gate.history import run_of
from greenroom_evaluator.gate.results import Results
from greenroom_evaluator.gate.verdict import not_measured
from greenroom_evaluator.judge import Judges
from greenroom_evaluator.runs.storage import Runs
from greenroom_evaluator.stage import Theatre
from greenroom_evaluator.suites.storage import StoredTest

EVALUATIONS_AT_ONCE = 8
PROGRESS_SECONDS = 0.25

GoOn = Callable[[Progress], Awaitable[bool]]

log = logging.getLogger(__name__)


class Gate:
    def __init__(self, service: Service, judges: Judges, runs: Runs, results: Results) -> None:
        self._bus = service.bus
        self._judges = judges
        self._runs = runs
        self._results = results
        self._rulings = stored_rulings(service)

    async def evaluate(
        self, caller: Caller, request: Release | DraftCheck, candidate: Candidate, go_on: GoOn
    ) -> Decision | None:
        """None: it is no longer wanted.

        If a service or the store is away, this raises, so that the request is delivered again. The next try
        reuses the calls and the rulings of this one.
        """
        serving = await self._bus.ask(caller, GetServing())
        tests = await self._runs.suites.gating(caller, serving.plan)
        run = f"release_{request.version}" if isinstance(request, Release) else request.id
        reuse_since = request.requested_at.timestamp() if request.fresh else 0
        theatre = Theatre(self._bus, self._judges, caller, run, serving, reuse_since)
        evaluation = Evaluation(theatre, candidate, self._rulings.of(caller.workspace), self._results)
        decision = await _watched(evaluation, tests, go_on)
        if decision and decision.observed and (record := decision.verdict.record):
            as_run = run_of(request, theatre, record, [seen for _, seen in decision.observed])
            await self._runs.keep(as_run, decision.observed)
        return decision


async def _watched(evaluation: Evaluation, tests: Sequence[StoredTest], go_on: GoOn) -> Decision | None:
    running = asyncio.create_task(evaluation.run(tests))
    try:
        while not (await asyncio.wait([running], timeout=PROGRESS_SECONDS))[0]:
            with suppress(Unavailable, ConnectionFailure):
                if not await go_on(evaluation.progress):
                    return None
        return _decision_of(running)
    finally:
        running.cancel()


def _decision_of(finished: asyncio.Task[Decision]) -> Decision:
    try:
        return finished.result()
    except ConnectionFailure:
        raise
    except Problem as problem:
        if type(problem) is Unavailable:  # its subclasses are a model server's failures, which may last
            raise
        return Decision(not_measured(problem.detail))
    except Exception:
        log.exception("An evaluation crashed")
        return Decision(
            not_measured("Something went wrong inside Greenroom. The operator's log has the cause.")
        )
