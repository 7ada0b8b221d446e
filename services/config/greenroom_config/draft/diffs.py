"""The diff that a person reads."""

from greenroom_chassis.features import handles
from greenroom_config.change_sets.following import ChangeSetFeature
from greenroom_config.comparing import compare, digest_of, draft_token, position
from greenroom_config.parts import parts_of, text_of
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.changes import Change, Diff, GetDiff, ShownChange
from greenroom_contracts.config.configurations import Content
from greenroom_contracts.knowledge.snapshots import ReadEntries
from greenroom_contracts.values import Item


class DiffHandlers(ChangeSetFeature):
    @handles
    async def get(self, caller: Caller, request: GetDiff) -> Diff:
        workspace, change_set = caller.workspace, await self.open(caller)
        base = change_set.base_version if request.base is None else request.base or None
        frozen = (await self.repo.check(workspace, request.check)).candidate if request.check else None
        base = frozen.live_version if frozen else base
        before = await self.repo.content_of(workspace, base)
        if frozen:
            after, edits = (
                await self.repo.configuration(workspace, frozen.configuration),
                change_set.last_edits,
            )
        elif request.target:
            release = await self.repo.release(workspace, request.target)
            after, edits = await self.repo.configuration(workspace, release.configuration), release.last_edits
        else:
            after, edits = await self.repo.draft(workspace, change_set), change_set.last_edits
        comparison = await compare(self.bus, caller, before, after, edits, map(Item.of, change_set.conflicts))
        to_publish = not (request.target or frozen) and base == change_set.base_version
        conflicts = comparison.conflicts if to_publish else set()
        held_back = comparison.contents.keys() & set(change_set.held_back if to_publish else [])

        rest = [change for change in comparison.changes if position(change) > (request.after or "")]
        if request.conflicts:
            rest = [change for change in rest if change.item in conflicts]
        if ids := set(request.ids.split()):
            rest = [change for change in rest if change.id in ids]
        page = rest[: request.limit]
        old, new = await self._texts(caller, before, page), await self._texts(caller, after, page)
        withdrawn = await self.repo.withdrawn(workspace, {c.item: comparison.contents[c.item] for c in page})
        return Diff(
            items=[
                ShownChange.of(
                    change,
                    before=old.get(change.item),
                    after=new.get(change.item),
                    once_withdrawn=change.item in withdrawn,
                    withdrawn_version=withdrawn.get(change.item),
                    conflict=change.item in conflicts,
                    held_back=change.item in held_back,
                )
                for change in page
            ],
            next=position(page[-1]) if len(rest) > len(page) else None,
            base=base,
            total=len(comparison.changes),
            draft=None
            if request.target or frozen
            else draft_token(after, comparison.knowledge_fingerprint, base),
            conflict_count=len(conflicts),
            held_back_count=len(held_back),
            digest=digest_of(change for change in comparison.changes if change.item not in held_back),
        )

    async def _texts(self, caller: Caller, side: Content, changes: list[Change]) -> dict[Item, str]:
        texts = {item: text_of(part) for item, part in parts_of(side).items()}
        entry_ids = [change.id for change in changes if change.kind == "entry"]
        if side.snapshot and entry_ids:
            request = ReadEntries(snapshot=side.snapshot, ids=entry_ids, as_written=True)
            found = await self.bus.ask(caller, request)
            texts |= {Item(kind="entry", id=id_): text_of(entry) for id_, entry in found.entries.items()}
        return texts
