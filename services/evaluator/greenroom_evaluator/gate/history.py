"""The candidate's tests as a run, so that they show in each test's history and as its last result."""

from collections import Counter
from collections.abc import Sequence

from greenroom_chassis.clock import now
from greenroom_contracts.config.releases import Release
from greenroom_contracts.config.verdicts import Record
from greenroom_contracts.evaluator.checks import DraftCheck
from greenroom_contracts.evaluator.results import Observation
from greenroom_contracts.evaluator.runs import Counts
from greenroom_evaluator.runs.storage import StoredRun
from greenroom_evaluator.runs.totals import concluded
from greenroom_evaluator.stage import Theatre


def run_of(
    request: Release | DraftCheck, theatre: Theatre, record: Record, seen: Sequence[Observation]
) -> StoredRun:
    version = request.version if isinstance(request, Release) else None
    occasion = f"version {version}" if version else "a check of the draft"
    statuses = Counter(each.status for each in seen)
    return StoredRun.of(
        record,
        **dict(concluded(Counts(total=len(seen), passed=statuses["passed"], failed=statuses["failed"]))),
        id=record.run,
        workspace=theatre.caller.workspace,
        settings=theatre.settings,
        daily=False,
        on_live=False,
        actor=request.actor,
        version=version,
        fresh=request.fresh,
        notes=[f"Run by the gate, for {occasion}. The calls and the cost include its replays."],
        started_at=request.requested_at,
        deadline=request.deadline,
        ended_at=now(),
        estimated_cost=None,
    )
