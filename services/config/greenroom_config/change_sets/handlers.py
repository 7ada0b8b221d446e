"""Opening, listing and discarding change sets."""

from datetime import datetime, timedelta

from greenroom_chassis.clock import new_id, now
from greenroom_chassis.features import atomic, handles, job
from greenroom_chassis.jobs import Job
from greenroom_config.change_sets.following import FOLLOW_JOB, ChangeSetFeature
from greenroom_config.documents import LastEdit
from greenroom_config.parts import parts_of, swapped
from greenroom_config.stored_change_set import StoredChangeSet
from greenroom_config.stored_review import OPEN
from greenroom_config.stored_schedule import UNPUBLISHED
from greenroom_contracts.callers import SHARED, SYSTEM, Caller
from greenroom_contracts.config.change_sets import (
    MAX_CHANGE_SETS,
    ChangeSet,
    CountedChangeSet,
    CreateChangeSet,
    DiscardChangeSet,
    GetChangeSet,
    ListChangeSets,
)
from greenroom_contracts.config.configurations import Content
from greenroom_contracts.errors import Conflict, LimitReached, NotFound
from greenroom_contracts.events import ChangeSetConflicted, ChangeSetCreated, ChangeSetDiscarded
from greenroom_contracts.knowledge.drafts import DropDraft, OpenDraft
from greenroom_contracts.knowledge.snapshots import draft_of
from greenroom_contracts.values import Done, Page, content_hash

DISCARD_JOB = "discard_change_set"
IN_USE = ["evaluating", "rolling_out"]
WHILE_IN_USE = timedelta(minutes=10)


class ChangeSetHandlers(ChangeSetFeature):
    @handles
    async def create(self, caller: Caller, request: CreateChangeSet) -> ChangeSet:
        await self.catch_up(caller.workspace)
        await self._require_room(caller)
        opening = OpenDraft(id=new_id("set"), temporary=bool(request.expires_in))
        await self.bus.ask(caller, opening)
        return await self._create(caller.working_in(opening.id), request)

    @handles
    async def list_all(self, caller: Caller, request: ListChangeSets) -> Page[CountedChangeSet]:
        await self.catch_up(caller.workspace)
        found = await self.repo.change_sets.of(caller.workspace).find(sort="created_at id")
        return Page(items=await self.counted(caller.workspace, found))

    @handles
    async def get(self, caller: Caller, request: GetChangeSet) -> CountedChangeSet:
        return (await self.counted(caller.workspace, [await self.open(caller.working_in(request.id))]))[0]

    @handles
    async def discard(self, caller: Caller, request: DiscardChangeSet) -> Done:
        if request.id == SHARED:
            raise Conflict.of("shared_draft_stays")
        await self.catch_up(caller.workspace)  # what it has just published may still be needed
        await self._discard(caller.working_in(request.id))
        await self.bus.ask(caller, DropDraft(id=request.id))
        return Done()

    @job(DISCARD_JOB)
    async def discard_later(self, job: Job) -> datetime | None:
        """When it expires; and after any discarding, in case its entries were left behind."""
        caller = Caller.system(job.workspace)
        try:
            await self.discard(caller, DiscardChangeSet(id=job.key))
        except NotFound:
            await self.bus.ask(caller, DropDraft(id=job.key))
        except Conflict:
            return now() + WHILE_IN_USE
        return None

    @job(FOLLOW_JOB)
    async def follow(self, job: Job) -> None:
        state = await self.catch_up(job.workspace)
        for each in (await self.list_all(Caller.system(state.id), ListChangeSets())).items:
            if each.conflict_count and each.base_version:
                fields = {"workspace": state.id, "change_set": each.id, "version": each.base_version}
                event_id = f"evt_{content_hash(state.id, each.id, state.live_move)}"
                await self.outbox.emit(ChangeSetConflicted.of(each, **fields), event_id)

    async def _require_room(self, caller: Caller) -> None:
        """Greenroom's own, such as a source's, have other limits, and must not wait for people's."""
        count = await self.repo.change_sets.of(caller.workspace).count({"id": {"$ne": SHARED}})
        if count >= MAX_CHANGE_SETS and not str(caller.actor_id).startswith(f"{SYSTEM.id}_"):
            raise LimitReached.of("too_many_change_sets", limit=MAX_CHANGE_SETS)

    @atomic
    async def _create(self, caller: Caller, request: CreateChangeSet) -> ChangeSet:
        workspace, change_sets = caller.workspace, self.repo.change_sets.of(caller.workspace)
        # Writing the shared draft orders this with following, and with other openings.
        shared = await change_sets.update({"id": SHARED}, {"$inc": {"opened": 1}})
        assert shared
        await self._require_room(caller)
        live = await self.repo.content_of(workspace, shared.base_version)
        content = swapped(
            Content(snapshot=draft_of(caller.change_set)), await self.repo.as_drafted(live, parts_of(live))
        )
        edits = (
            (await self.repo.release(workspace, shared.base_version)).last_edits
            if shared.base_version
            else []
        )
        stored = StoredChangeSet(
            id=caller.change_set,
            name=request.name,
            author=caller.actor,
            author_id=caller.actor_id,
            created_at=now(),
            expires_at=now() + timedelta(seconds=request.expires_in) if request.expires_in else None,
            base_version=shared.base_version,
            base_move=shared.base_move,
            configuration=(await self.repo.save_configuration(workspace, content)).id,
            last_edits=[LastEdit.of(edit, revision=1, earlier=[]) for edit in edits],
        )
        await change_sets.insert(stored)
        if stored.expires_at:
            await self.jobs.schedule(DISCARD_JOB, workspace, stored.id, at=stored.expires_at)
        await self._announce(ChangeSetCreated, caller, stored)
        return ChangeSet.of(stored)

    @atomic
    async def _discard(self, caller: Caller) -> None:
        stored = await self.repo.change_set(caller.workspace, caller.change_set)
        latest = await self.repo.releases.of(caller.workspace).get(sort="-version")
        if latest and latest.change_set == stored.id and latest.status in IN_USE:
            raise Conflict.of("change_set_in_use", version=str(latest.version))
        if await self.repo.schedules.of(caller.workspace).count({"change_set": stored.id, **UNPUBLISHED}):
            raise Conflict.of("change_set_scheduled")
        its_review = {"change_set": stored.id, "version": None, **OPEN}
        await self.repo.reviews.of(caller.workspace).update_all(its_review, {"$set": {"ending": "withdrawn"}})
        await self.repo.change_sets.of(caller.workspace).delete({"id": stored.id})
        await self.repo.expire_configuration(caller.workspace, stored.configuration)
        await self.jobs.schedule(DISCARD_JOB, caller.workspace, stored.id)
        await self._announce(ChangeSetDiscarded, caller, stored)

    async def _announce(
        self, kind: type[ChangeSetCreated | ChangeSetDiscarded], caller: Caller, stored: StoredChangeSet
    ) -> None:
        await self.outbox.emit(
            kind.of(caller, name=stored.name, actor=caller.actor, actor_id=caller.actor_id)
        )
        await self.outbox.audit(caller, kind.subject, stored.id, name=stored.name)
