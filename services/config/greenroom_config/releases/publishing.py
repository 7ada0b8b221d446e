"""From the request to publish until its verdict."""

from contextlib import suppress
from datetime import timedelta

from greenroom_chassis.clock import now
from greenroom_chassis.features import atomic, every, handles
from greenroom_chassis.service import Service
from greenroom_config.draft.freezing import Freezer
from greenroom_config.draft.parts import with_parts
from greenroom_config.records import Records, ReleaseRecord, WorkspaceRecord
from greenroom_config.releases.ledger import Ledger
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.changes import MODEL, Candidate
from greenroom_contracts.config.releases import (
    CancelRelease,
    EvaluationRunning,
    LiveVersionMoved,
    Publish,
    Release,
    ReplaceModel,
    ReportProgress,
    Settle,
    Settlement,
)
from greenroom_contracts.errors import Conflict
from greenroom_contracts.events import ReleaseRequested
from greenroom_contracts.values import Done


class Publisher(Ledger):
    def __init__(self, service: Service, records: Records, freezer: Freezer) -> None:
        super().__init__(service, records)
        self._freezer = freezer

    @handles
    async def publish(self, caller: Caller, request: Publish) -> Release:
        state = await self.records.workspace(caller.workspace)
        _require_no_evaluation(state)
        return await self._open(caller, request, await self._freezer.freeze(caller, state, request))

    @handles
    async def replace_model(self, caller: Caller, request: ReplaceModel) -> Done:
        state = await self.records.workspace(caller.workspace)
        live = await self.records.configuration_of(state.id, request.version)
        replaced = await self.records.with_model(with_parts(live, {MODEL: None}))
        if state.live_version != request.version or replaced.profile == live.profile:
            return Done()
        candidate = Candidate(
            configuration=(await self.records.keep(state.id, replaced)).id,
            live_version=request.version,
            change_count=1,
        )
        # One that was blocked waits for a person.
        blocked = {"version": {"$gt": request.version}, "status": "blocked", "base_move": state.live_move}
        if not await self.records.releases.of(state.id).count(
            blocked | {"configuration": candidate.configuration}
        ):
            note = f'"{live.profile.model}" is gone, so "{replaced.profile.model}" is to replace it.'
            with suppress(Conflict):  # a person's publish came first
                await self._open(caller, Publish(note=note), candidate, live.profile.model)
        return Done()

    @handles
    async def report_progress(self, caller: Caller, request: ReportProgress) -> Settlement:
        running = {"version": request.version, "status": "evaluating"}
        progress = {"$set": {"progress": request.progress.model_dump()}}
        await self.records.releases.of(caller.workspace).update_all(running, progress)
        return await self._settlement(caller.workspace, request.version)

    @handles
    @atomic
    async def take_verdict(self, caller: Caller, request: Settle) -> Settlement:
        # Whatever else moves the live pointer ends the evaluation first, so this check covers both.
        state = await self.records.workspace(caller.workspace)
        if state.evaluating_version == request.version:
            await self.settle(state, request.verdict, by_evaluator=True)
        return await self._settlement(state.id, request.version)

    @handles
    @atomic
    async def cancel(self, caller: Caller, request: CancelRelease) -> Release:
        state = await self.records.workspace(caller.workspace)
        release = await self.records.release(state.id, request.version)
        if release.status != "evaluating":
            raise Conflict(f"Version {release.version} is {release.status}, so there is nothing to cancel.")
        await self.fail_running_evaluation(state, caller.principal, f"Cancelled by {caller.actor}.")
        await self.outbox.audit(caller, "release.cancelled", str(release.version))
        return await self.shown(state.id, release.version)

    @every(seconds=2)
    async def enforce_deadlines(self) -> None:
        overdue = {"status": "evaluating", "deadline": {"$lt": now()}}
        for release in await self.records.releases.everywhere().find(overdue):
            await self._time_out(release)

    @atomic
    async def _time_out(self, release: ReleaseRecord) -> None:
        state = await self.records.workspace(release.workspace)
        if state.evaluating_version == release.version:
            seconds = (release.deadline - release.requested_at).total_seconds()
            why = (
                "no evaluator took it up"
                if release.progress.step == "queued"
                else f"it was still {release.progress.step}"
            )
            summary = f"The evaluation missed its deadline of {seconds:.0f} s: {why}."
            await self.fail_running_evaluation(state, release.principal, summary)

    @atomic
    async def _open(
        self, caller: Caller, request: Publish, candidate: Candidate, replaces_model: str | None = None
    ) -> Release:
        state = await self.records.workspace(caller.workspace)
        _require_no_evaluation(state)
        if state.live_version != candidate.live_version:
            raise LiveVersionMoved(
                "The live version changed while the draft was being frozen. Publish again."
            )
        count, requested_at = candidate.change_count, now()
        release = ReleaseRecord.of(
            candidate,
            workspace=state.id,
            version=state.last_version + 1,
            status="evaluating",
            summary=request.note
            if replaces_model
            else f"Evaluating {count} {'change' if count == 1 else 'changes'}.",
            note=request.note,
            actor=caller.actor,
            actor_id=caller.actor_id,
            fresh=request.fresh,
            replaces_model=replaces_model,
            stamps=[] if replaces_model else await self.records.stamps.of(state.id).find(),
            base_version=state.live_version,
            base_move=state.live_move,
            requested_at=requested_at,
            deadline=requested_at + timedelta(seconds=state.settings.gate.deadline_seconds),
        )
        await self.records.releases.of(state.id).insert(release)
        await self.records.change_workspace(
            state.id, last_version=release.version, evaluating_version=release.version
        )
        await self.outbox.emit(ReleaseRequested.of(release, live_move=state.live_move))
        await self.outbox.audit(caller, "release.requested", str(release.version), request.note)
        return await self.shown(state.id, release.version)

    async def _settlement(self, workspace: str, version: int) -> Settlement:
        release = await self.records.release(workspace, version)
        stored = (
            await self.records.verdicts.of(workspace).get({"version": version})
            if release.settled_at
            else None
        )
        if stored is None:
            return Settlement.of(release, evaluating=True, outcome=None, live_move=release.base_move)
        return Settlement.of(
            release,
            evaluating=False,
            outcome=stored.verdict.outcome if stored.by_evaluator else None,
            summary=stored.verdict.summary,
            live_move=stored.live_move,
        )


def _require_no_evaluation(state: WorkspaceRecord) -> None:
    if version := state.evaluating_version:
        raise EvaluationRunning(
            f"Version {version} is being evaluated. Wait for it, or cancel it.", version=version
        )
