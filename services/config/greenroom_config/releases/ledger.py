"""The two writes that decide what customers get. Each runs inside its caller's transaction."""

from greenroom_chassis.clock import now
from greenroom_config.base import ConfigFeature
from greenroom_config.records import ReleaseRecord, VerdictRecord, WorkspaceRecord
from greenroom_contracts.callers import Principal
from greenroom_contracts.config.releases import Release, ReleaseStatus, ReleaseSummary
from greenroom_contracts.config.verdicts import Verdict
from greenroom_contracts.events import ReleaseFailed

STATUS_AFTER: dict[str, ReleaseStatus] = {"passed": "published", "blocked": "blocked", "failed": "failed"}


def summary_of(release: ReleaseRecord, state: WorkspaceRecord) -> ReleaseSummary:
    return ReleaseSummary.of(release, live=release.version == state.live_version, forced=bool(release.force))


class Ledger(ConfigFeature):
    async def move_live_pointer(self, state: WorkspaceRecord, version: int) -> WorkspaceRecord:
        return await self.records.change_workspace(
            state.id,
            live_version=version,
            live_move=state.live_move + 1,
            first_published_version=state.first_published_version or version,
        )

    async def settle(self, state: WorkspaceRecord, verdict: Verdict, *, by_evaluator: bool) -> None:
        """End the running evaluation with its one verdict."""
        version = state.evaluating_version
        assert version is not None
        if verdict.outcome == "passed":
            state = await self.move_live_pointer(state, version)
        await self.records.change_workspace(state.id, evaluating_version=None)
        settled = {"status": STATUS_AFTER[verdict.outcome], "summary": verdict.summary, "settled_at": now()}
        await self.records.releases.of(state.id).update_all(
            {"version": version}, {"$set": {**settled, "progress.step": "done"}}
        )
        await self.records.verdicts.of(state.id).insert(
            VerdictRecord(
                version=version, verdict=verdict, by_evaluator=by_evaluator, live_move=state.live_move
            )
        )

    async def fail_running_evaluation(self, state: WorkspaceRecord, actor: Principal, summary: str) -> None:
        if (version := state.evaluating_version) is not None:
            await self.settle(state, Verdict(outcome="failed", summary=summary), by_evaluator=False)
            await self.outbox.emit(
                ReleaseFailed(
                    workspace=state.id,
                    version=version,
                    actor=actor.name,
                    actor_id=actor.id,
                    summary=summary,
                    live_move=state.live_move,
                )
            )

    async def shown(self, workspace: str, version: int) -> Release:
        # In this order, a release that reads as settled has its verdict and its move of the pointer too.
        release = await self.records.release(workspace, version)
        state = await self.records.workspace(workspace)
        stored = (
            await self.records.verdicts.of(workspace).get({"version": version})
            if release.settled_at
            else None
        )
        verdict = stored.verdict if stored else None
        return Release.of(release, **dict(summary_of(release, state)), verdict=verdict, regressions=[])
