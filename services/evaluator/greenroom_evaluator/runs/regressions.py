"""When a failure in the daily run is worth an alert: the test used to pass, and the failure is confirmed."""

from greenroom_chassis.collections import Scope
from greenroom_evaluator.runs.storage import StoredResult
from greenroom_evaluator.stage import Stage

# Of at most four runs. At 2% random failure, fewer than 3 in 100,000 healthy tests raise an alert.
FAILURES_THAT_CONFIRM, PASSES_THAT_CLEAR = 3, 2


async def watch_for_regression(
    history: Scope[StoredResult], result: StoredResult, stage: Stage
) -> StoredResult:
    if result.status != "failed" or not await _passed_since_its_last_alert(history, result):
        return result
    failures, passes = 1, 0
    while True:
        seen = await result.test.observe(stage, anew=True)
        failures += seen.status == "failed"
        passes += seen.status == "passed"
        regressed, unstable = failures == FAILURES_THAT_CONFIRM, passes == PASSES_THAT_CLEAR
        if regressed or unstable or seen.status == "error":
            return result.model_copy(update=dict(seen) | {"regressed": regressed, "unstable": unstable})


async def _passed_since_its_last_alert(history: Scope[StoredResult], result: StoredResult) -> bool:
    """A pass on a draft that customers never got does not count, nor one before the test was edited."""
    telling = [
        {"regressed": True},
        {"status": "passed", "on_live": True},
        {"status": "passed", "configuration": result.configuration},
    ]
    same_test = {"test.number": result.test.number, "test_hash": result.test_hash}
    latest = await history.get({**same_test, "$or": telling}, sort="-at")
    return latest is not None and not latest.regressed
