"""Sends a source's own changes through the gate, and says what is left for a person."""

from collections.abc import Collection
from dataclasses import dataclass, field

from greenroom_config.change_sets.following import ChangeSetFeature
from greenroom_config.comparing import ConfigurationDiff, digest_of, draft_token
from greenroom_config.documents import StoredRelease
from greenroom_config.releases.publishing import Publisher
from greenroom_config.sources.stored import StoredSource
from greenroom_contracts.callers import SHARED
from greenroom_contracts.config.changes import DraftMoved
from greenroom_contracts.config.releases import EvaluationRunning, LiveVersionMoved, Publish
from greenroom_contracts.config.rollouts import RolloutRunning
from greenroom_contracts.errors import Conflict, Forbidden, Invalid
from greenroom_contracts.knowledge.entries import GetKnowledgeStatus
from greenroom_contracts.messages import Message, code_of
from greenroom_contracts.values import Item

_DELAYS = (EvaluationRunning, RolloutRunning, LiveVersionMoved, DraftMoved)


@dataclass(frozen=True)
class Standing:
    """Where a source's changes are. While they are `publishing`, more reasons to wait may follow."""

    publishing: bool = False
    waiting: list[str] = field(default_factory=list)
    version: int | None = None


@dataclass
class SourcePublisher(ChangeSetFeature):
    _publisher: Publisher

    async def advance(self, source: StoredSource) -> Standing:
        caller = source.caller
        releases = self.repo.releases.of(source.workspace)
        latest = await releases.get({"change_set": source.change_set}, sort="-version")
        version = latest.version if latest else None
        if latest and latest.status in ("evaluating", "rolling_out"):
            return Standing(publishing=True, version=version)
        change_set = await self.open(caller)
        draft = await self.repo.draft(source.workspace, change_set)
        diff = await self.changes_of(caller, change_set)
        by_hand = set(change_set.held_back) - set(map(Item.of, change_set.aborted))
        withheld, waiting = await self._withheld(source, diff, by_hand)
        others = withheld | by_hand
        ready = [it for it in diff.changes if it.author_id == caller.actor_id and it.item not in others]
        if not ready:
            return Standing(waiting=waiting, version=version)

        indexing = await self.bus.ask(caller, GetKnowledgeStatus())
        reason: str
        if indexing.indexing:
            return Standing(publishing=True, version=version)
        if indexing.failed:
            reason = Message("source_not_indexed", count=indexing.failed)
        elif latest and latest.digest == digest_of(ready) and _still_stands(latest, source):
            reason = Message("source_not_published", version=str(latest.version), summary=latest.summary)
        elif not source.auto_publish:
            reason = Message("source_has_changes", count=len(ready))
        elif not change_set.base_version and await self._serves_a_draft(source.workspace):
            reason = Message("source_needs_first_version")
        else:
            request = Publish(draft=draft_token(draft, diff.knowledge_fingerprint, change_set.base_version))
            leave_out = list(diff.contents.keys() - {change.item for change in ready})
            try:  # the copy is not validated, as there may be more than a request can list
                release = await self._publisher.publish(
                    caller, request.model_copy(update={"leave_out": leave_out})
                )
                return Standing(publishing=True, version=release.version)
            except _DELAYS:
                return Standing(publishing=True, version=version)
            except (Conflict, Forbidden, Invalid) as refusal:
                reason = Message("source_refused", reason=refusal.detail)
        return Standing(waiting=[*waiting, reason], version=version)

    async def _serves_a_draft(self, workspace: str) -> bool:
        """Customers get the shared draft until the first publish, which would take it from them."""
        [shared] = await self.counted(workspace, [await self.repo.change_set(workspace, SHARED)])
        return shared.change_count > 0

    async def _withheld(
        self, source: StoredSource, diff: ConfigurationDiff, held_back: Collection[Item]
    ) -> tuple[set[Item], list[str]]:
        """The changes that only a person may publish, and why."""
        changes = [change for change in diff.changes if change.item not in held_back]
        contents = {it.item: diff.contents[it.item] for it in changes}
        ours = (None, source.caller.actor_id)  # a change of the operator's model has no author
        in_conflict = {it.item for it in changes if it.item in diff.conflicts}
        by_people = {it.item for it in changes if it.author_id not in ours}
        taken_back = set(await self.repo.withdrawn(source.workspace, contents))
        reasons = [
            (in_conflict, Message("source_has_conflicts", count=len(in_conflict))),
            (by_people, Message("source_was_edited", count=len(by_people))),
            (taken_back, Message("source_was_withdrawn", count=len(taken_back))),
        ]
        return in_conflict | by_people | taken_back, [why for items, why in reasons if items]


def _still_stands(release: StoredRelease, source: StoredSource) -> bool:
    """Its verdict on the same changes. One that could not be measured is tried again at the next sync."""
    if release.status != "failed":
        return release.status in ("blocked", "aborted")
    is_recent = bool(source.read_at and source.read_at <= release.requested_at)
    return is_recent or code_of(release.summary) == "release_cancelled"
