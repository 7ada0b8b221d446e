"""Runs an evaluation for as long as it is wanted, and tells a failure from a delay."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime

from pymongo.errors import ConnectionFailure

from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.changes import Candidate
from greenroom_contracts.config.verdicts import Progress
from greenroom_contracts.config.workspaces import GetServing
from greenroom_contracts.errors import Problem, Unavailable
from greenroom_evaluator.gate.confirmation import stored_rulings
from greenroom_evaluator.gate.evaluation import Decision, Evaluation
from greenroom_evaluator.gate.verdict import not_measured
from greenroom_evaluator.judge import Judges
from greenroom_evaluator.stage import Theatre
from greenroom_evaluator.suites import Suites

EVALUATIONS_AT_ONCE = 8
PROGRESS_SECONDS = 0.25

GoOn = Callable[[Progress], Awaitable[bool]]

log = logging.getLogger(__name__)


class Gate:
    def __init__(self, service: Service, judges: Judges, suites: Suites) -> None:
        self._bus = service.bus
        self._judges = judges
        self._suites = suites
        self._rulings = stored_rulings(service)

    async def evaluate(
        self, caller: Caller, run: str, candidate: Candidate, fresh_since: datetime | None, go_on: GoOn
    ) -> Decision | None:
        """None: it is no longer wanted.

        If a service or the store is away, this raises, so that the request is delivered again. The next try
        reuses the calls and the rulings of this one.
        """
        serving = await self._bus.ask(caller, GetServing())
        tests = await self._suites.gating(caller, serving.plan)
        reuse_since = fresh_since.timestamp() if fresh_since else 0
        theatre = Theatre(self._bus, self._judges, caller, run, serving, reuse_since)
        evaluation = Evaluation(theatre, candidate, self._rulings.of(caller.workspace))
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
