"""What a run's counts come to."""

from greenroom_contracts.evaluator.runs import Counts, RunProgress, RunStatus


def under_way(counts: Counts) -> RunProgress:
    return RunProgress(status="running", counts=counts, summary=f"{counts.done} of {counts.total} done.")


def concluded(counts: Counts, interruption: str = "", cancelled: bool = False) -> RunProgress:
    """Whatever has neither passed nor failed is an error, and one error makes the run one."""
    counts = counts.model_copy(update={"errors": counts.total - counts.passed - counts.failed})
    if not counts.total:
        return RunProgress(
            status="empty", counts=counts, summary="Nothing was tested: there is no test to run."
        )
    status: RunStatus = "error" if counts.errors else "failed" if counts.failed else "passed"
    parts = [f"{counts.passed} of {counts.total} {'test' if counts.total == 1 else 'tests'} passed"]
    if counts.failed:
        parts.append(f"{counts.failed} failed")
    if counts.errors:
        parts.append(f"{counts.errors} could not be measured")
    summary = f"{', '.join(parts)}. {interruption}".strip()
    return RunProgress(status="cancelled" if cancelled else status, counts=counts, summary=summary)
