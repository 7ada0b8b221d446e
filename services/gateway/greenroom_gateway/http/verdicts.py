"""A release is kept by config, and the facts and cases of its verdict by the evaluator."""

from greenroom_chassis.bus import Bus
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.releases import Release
from greenroom_contracts.config.verdicts import Verdict
from greenroom_contracts.evaluator.reports import GetVerdictDetails
from greenroom_contracts.values import Model


async def with_details(bus: Bus, caller: Caller, reply: Model) -> Model:
    if not (isinstance(reply, Release) and reply.verdict and reply.verdict.record):
        return reply
    details = await bus.ask(caller, GetVerdictDetails(run=reply.verdict.record.run))
    verdict = Verdict.of(reply.verdict, **dict(details))
    return reply.of(reply, verdict=verdict, regressions=verdict.regressions)
