"""The two ways in which a person moves the live pointer without a pass: force and rollback."""

from greenroom_chassis.clock import now
from greenroom_chassis.features import atomic, handles
from greenroom_config.draft.comparing import Comparison, compare
from greenroom_config.draft.selecting import require_policies_of_settings
from greenroom_config.records import ReleaseRecord, WorkspaceRecord
from greenroom_config.releases.ledger import Ledger
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.releases import (
    Force,
    ForceRelease,
    LiveVersionMoved,
    Release,
    RollBack,
    RolledBack,
)
from greenroom_contracts.errors import Conflict
from greenroom_contracts.events import ReleasePublished, ReleaseRolledBack
from greenroom_contracts.knowledge.snapshots import WarmSnapshot
from greenroom_contracts.values import TitledItem


def require_forceable(release: ReleaseRecord, state: WorkspaceRecord) -> None:
    if release.status != "blocked":
        raise Conflict(
            f"Version {release.version} is {release.status}. Only a blocked version can be forced."
        )
    if release.base_move != state.live_move:
        raise LiveVersionMoved(
            f"The live version has moved since version {release.version} was evaluated, "
            "so its verdict no longer says what forcing it would do. Publish to evaluate again."
        )


def version_withdrawn_by(release: ReleaseRecord, state: WorkspaceRecord) -> int:
    if release.status != "published" or state.live_version is None:
        raise Conflict(f"Version {release.version} is {release.status}, and was never published.")
    if release.version == state.live_version:
        raise Conflict(f"Version {release.version} is live already.")
    return state.live_version


class Overrides(Ledger):
    @handles
    async def force(self, caller: Caller, request: ForceRelease) -> Release:
        release = await self.records.release(caller.workspace, request.version)
        state = await self.records.workspace(caller.workspace)
        require_forceable(release, state)
        forced = await self.records.configuration(state.id, release.configuration)
        require_policies_of_settings(
            await self.records.content_of(state.id, state.live_version), forced, state.settings
        )
        await self.bus.ask(caller, WarmSnapshot(snapshot=forced.snapshot, going_live=True))
        return await self._force(caller, request)

    @handles
    async def roll_back(self, caller: Caller, request: RollBack) -> RolledBack:
        release = await self.records.release(caller.workspace, request.version)
        restored = await self.records.configuration(caller.workspace, release.configuration)
        while True:  # a publish that lands meanwhile must not defeat a rollback
            state = await self.records.workspace(caller.workspace)
            live = await self.records.configuration_of(state.id, version_withdrawn_by(release, state))
            await self.bus.ask(caller, WarmSnapshot(snapshot=restored.snapshot, going_live=True))
            withdrawn = await compare(self.bus, caller, restored, live)
            drafted = await compare(self.bus, caller, restored, await self.records.draft(state))
            if await self._roll_back(caller, request, state, withdrawn):
                # A part that was edited again since is somebody's newer work, and is not offered for undo.
                still_drafted = [
                    TitledItem.of(change)
                    for change in withdrawn.changes
                    if drafted.contents.get(change.item, "") == withdrawn.contents[change.item]
                ]
                return RolledBack.of(await self.shown(state.id, release.version), withdrawn=still_drafted)

    @atomic
    async def _force(self, caller: Caller, request: ForceRelease) -> Release:
        state = await self.records.workspace(caller.workspace)
        release = await self.records.release(state.id, request.version)
        require_forceable(release, state)
        state = await self._take_over(caller, state, release.version, "forced")
        force = Force(actor=caller.actor, actor_id=caller.actor_id, reason=request.reason, at=now())
        summary = f"Forced by {caller.actor}. The gate had said: {release.summary}"
        published = {"status": "published", "force": force.model_dump(), "summary": summary}
        await self.records.releases.of(state.id).update_all({"version": release.version}, {"$set": published})
        await self.outbox.emit(
            ReleasePublished.of(
                release,
                actor=caller.actor,
                actor_id=caller.actor_id,
                summary=summary,
                live_move=state.live_move,
                forced=True,
            )
        )
        await self.outbox.audit(caller, "release.forced", str(release.version), request.reason)
        return await self.shown(state.id, release.version)

    @atomic
    async def _roll_back(
        self, caller: Caller, request: RollBack, seen: WorkspaceRecord, withdrawn: Comparison
    ) -> bool:
        state = await self.records.workspace(seen.id)
        if state.live_move != seen.live_move:
            return False
        state = await self._take_over(caller, state, request.version, "restored")
        marks = ({**item.model_dump(), "content": content} for item, content in withdrawn.contents.items())
        await self.records.withdrawals.of(state.id).update_each(
            ((mark, {"$set": mark}) for mark in marks), upsert=True
        )
        await self.outbox.emit(
            ReleaseRolledBack.of(
                request,
                workspace=state.id,
                actor=caller.actor,
                actor_id=caller.actor_id,
                summary=f"Rolled back from version {seen.live_version} to version {request.version}.",
                live_move=state.live_move,
                withdrawn_version=seen.live_version,
            )
        )
        await self.outbox.audit(caller, "release.rolled_back", str(request.version), request.reason)
        return True

    async def _take_over(
        self, caller: Caller, state: WorkspaceRecord, version: int, how: str
    ) -> WorkspaceRecord:
        why = f"{caller.actor} {how} version {version} meanwhile, so the comparison no longer holds."
        await self.fail_running_evaluation(state, caller.principal, why)
        return await self.move_live_pointer(state, version)
