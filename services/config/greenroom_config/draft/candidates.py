"""Candidates: the draft, or chosen changes of it, frozen for an evaluation."""

from datetime import timedelta

from greenroom_chassis.clock import now
from greenroom_chassis.features import handles
from greenroom_config.change_sets.following import ChangeSetFeature
from greenroom_config.comparing import compare, digest_of, draft_token
from greenroom_config.documents import DraftHold
from greenroom_config.draft.rules import (
    being_pushed,
    left_out,
    require_known_policy_keys,
    require_no_batch,
    require_no_conflicts,
    require_policies_of_settings,
    valid_intents,
)
from greenroom_config.parts import parts_as_in, require_room, swapped, with_parts
from greenroom_config.stored_change_set import StoredChangeSet
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.change_sets import Plan
from greenroom_contracts.config.changes import (
    Candidate,
    Changes,
    DraftMoved,
    FreezeDraft,
    ListChanges,
    Selection,
    UndoInConfiguration,
    Withdrawal,
)
from greenroom_contracts.config.configurations import Configuration, Content
from greenroom_contracts.config.draft import HoldDraft
from greenroom_contracts.config.releases import GetCandidate
from greenroom_contracts.knowledge.snapshots import MixSnapshots, TakeSnapshot
from greenroom_contracts.values import Done, Item

RETRIES = 5  # after an edit that came between the reads of a selection


class CandidateHandlers(ChangeSetFeature):
    @handles
    async def freeze_draft(self, caller: Caller, request: FreezeDraft) -> Candidate:
        return await self.freeze(caller, request, whole=request.whole)

    @handles
    async def hold(self, caller: Caller, request: HoldDraft) -> Done:
        until = now() + timedelta(seconds=request.seconds)
        hold = DraftHold(id=request.id, change_set=caller.change_set, actor=caller.actor, until=until)
        await self.repo.holds.of(caller.workspace).put({"id": hold.id}, hold)
        return Done()

    @handles
    async def get_candidate(self, caller: Caller, request: GetCandidate) -> Candidate:
        release = await self.repo.release(caller.workspace, request.version)
        base = release.base_version
        live = await self.repo.configuration_id_of(caller.workspace, base) if base else None
        return Candidate.of(release, live_version=base, live_configuration=live)

    @handles
    async def list_changes(self, caller: Caller, request: ListChanges) -> Changes:
        workspace, live_id = caller.workspace, request.live_configuration
        source = await (
            self.repo.release(workspace, request.version)
            if request.version
            else self.repo.change_sets.of(workspace).get({"id": request.change_set})
        )
        edits, caller = source.last_edits if source else [], caller.working_in(request.change_set)
        live = await (
            self.repo.configuration(workspace, live_id) if live_id else self.repo.content_of(workspace, None)
        )
        frozen = await self.repo.configuration(workspace, request.configuration)
        comparison = await compare(self.bus, caller, live, frozen, edits)
        earlier = [each for edit in edits if Item.of(edit) in comparison.contents for each in edit.earlier]
        found = await self.repo.withdrawals.of(workspace).find(
            {"id": {"$in": [it.id for it in comparison.changes]}}
        )
        withdrawals = list(map(Withdrawal.of, found))
        return Changes(items=comparison.changes, earlier_policies=earlier, withdrawals=withdrawals)

    @handles
    async def undo_in(self, caller: Caller, request: UndoInConfiguration) -> Configuration:
        frozen = await self.repo.configuration(caller.workspace, request.configuration)
        live = await self.repo.configuration(caller.workspace, request.live_configuration)
        undone = with_parts(frozen, parts_as_in(live, request.items))
        if entry_ids := [item.id for item in request.items if item.kind == "entry"]:
            mix = MixSnapshots(snapshot=frozen.snapshot, other=live.snapshot, ids=entry_ids)
            undone = Content.of(undone, snapshot=(await self.bus.ask(caller, mix)).id)
        return await self.repo.save_configuration(caller.workspace, undone)

    async def freeze(self, caller: Caller, selection: Selection, *, whole: bool = False) -> Candidate:
        retries = 0 if selection.draft else RETRIES  # a caller with no token takes the draft as it is
        while True:  # starts again if a batch or a move of the live version came between its reads
            change_set = await self.open(caller)
            try:
                candidate = await self._freeze(caller, change_set, selection, whole)
            except DraftMoved:
                if not retries:
                    raise
                retries -= 1
                continue
            since = await self.open(caller)
            if (since.base_move, since.revision, since.batch) == (
                change_set.base_move,
                change_set.revision,
                None,
            ):
                return candidate

    async def _freeze(
        self, caller: Caller, change_set: StoredChangeSet, selection: Selection, whole: bool
    ) -> Candidate:
        state, base = await self.repo.workspace(caller.workspace), change_set.base_version
        require_no_batch(change_set)
        hold = await self.repo.holds.of(state.id).get({"until": {"$gt": now()}, "change_set": change_set.id})
        if hold and not selection.accept_omissions:
            raise being_pushed(hold.actor)
        plan = Plan() if whole else change_set.plan_for(caller)
        live, draft = await self.repo.content_of(state.id, base), await self.repo.draft(state.id, change_set)
        seen = {selection.draft} if selection.draft else set()
        excluded: set[Item] = set()
        if selection.leave_out or selection.only or plan.held_back:
            everything = await compare(self.bus, caller, live, draft)
            seen.add(draft_token(draft, everything.knowledge_fingerprint, base))
            _require_one_draft(seen)
            excluded = left_out(everything.changes, selection, plan.held_back)

        request = TakeSnapshot(
            live=live.snapshot or None,
            leave_out=[item.id for item in excluded if item.kind == "entry"],
            accept_omissions=selection.accept_omissions,
        )
        snapshot = await self.bus.ask(caller, request)
        _require_one_draft(seen | {draft_token(draft, snapshot.draft, base)})
        frozen = Content.of(swapped(draft, parts_as_in(live, excluded)), snapshot=snapshot.id)
        require_room(frozen, live)
        require_known_policy_keys(frozen, snapshot.policy_keys)
        require_policies_of_settings(await self.repo.served(state.id, base), frozen, state.settings)

        taken = await compare(self.bus, caller, live, frozen, conflicts=map(Item.of, change_set.conflicts))
        require_no_conflicts([] if whole else taken.conflicts)
        intents = {Item.of(each): each for each in valid_intents(taken.changes, plan.intended)}
        intents |= {Item.of(each): each for each in valid_intents(taken.changes, selection.intended)}
        return Candidate(
            configuration=(await self.repo.save_configuration(state.id, frozen)).id,
            live_version=base,
            live_configuration=live.id if isinstance(live, Configuration) else None,
            change_set=change_set.id,
            change_count=len(taken.changes),
            digest=digest_of(taken.changes),
            intended=list(intents.values()),
            confirmed=selection.confirmed,
            confirmers={each.fact: each.principal for each in plan.confirmations},
            omitted=snapshot.omitted,
        )


def _require_one_draft(tokens: set[str]) -> None:
    if len(tokens) > 1:
        raise DraftMoved.of("draft_moved")
