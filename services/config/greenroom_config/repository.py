"""The config service's collections, and the reads and writes that several features share."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from greenroom_chassis.clock import now
from greenroom_chassis.collections import expiry_index, index
from greenroom_chassis.features import Feature
from greenroom_chassis.memo import Memo
from greenroom_chassis.service import Service
from greenroom_config.documents import (
    DraftHold,
    LastEdit,
    StoredCheck,
    StoredConfiguration,
    StoredDefaultModel,
    StoredRelease,
    StoredVerdict,
    StoredWorkspace,
    WithdrawnChange,
)
from greenroom_config.parts import Part, parts_as_in
from greenroom_config.stored_change_set import PartConflict, PartSave, StoredChangeSet
from greenroom_config.stored_review import USABLE, StoredReview
from greenroom_config.stored_schedule import StoredSchedule
from greenroom_contracts.callers import SHARED
from greenroom_contracts.config.changes import MODEL
from greenroom_contracts.config.configurations import BUILT_IN, Configuration, Content, Profile
from greenroom_contracts.errors import NotFound
from greenroom_contracts.knowledge.snapshots import DRAFT
from greenroom_contracts.values import Item, content_hash

ContentT = TypeVar("ContentT", bound=Content)

INSTALLATION = ""  # in place of a workspace
SUPERSEDED_DRAFT_LIFETIME = timedelta(hours=1)  # far longer than a turn that began with it


class ConfigRepository:
    def __init__(self, service: Service) -> None:
        self.workspaces = service.collection("workspaces", StoredWorkspace, index("", unique=True))
        self.change_sets = service.collection("change_sets", StoredChangeSet, index("id", unique=True))
        self.history = service.collection("part_history", PartSave, index("kind id hash", unique=True))
        self.holds = service.collection("holds", DraftHold, index("id", unique=True), expiry_index("until"))
        self.releases = service.collection("releases", StoredRelease, index("version", unique=True))
        self.verdicts = service.collection("verdicts", StoredVerdict, index("version", unique=True))
        self.checks = service.collection("checks", StoredCheck, index("id", unique=True))
        self.reviews = service.collection(
            "reviews", StoredReview, index("id", unique=True), index("digest"), index("ending")
        )
        self.schedules = service.collection(
            "schedules", StoredSchedule, index("id", unique=True), index("-created_at id")
        )
        self.withdrawals = service.collection(
            "withdrawals", WithdrawnChange, index("id kind content", unique=True)
        )
        self._configurations = service.collection(
            "configurations", StoredConfiguration, index("id", unique=True), expiry_index("expires_at")
        )
        default_model = service.collection("default_model", StoredDefaultModel, index("", unique=True))
        self._default_model = default_model.of(INSTALLATION)
        self._configuration_ids = Memo[str](10_000)

    async def workspace(self, workspace: str) -> StoredWorkspace:
        if found := await self.workspaces.of(workspace).get():
            return found
        raise NotFound.of("no_workspace", id=workspace)

    async def change_workspace(self, workspace: str, **fields: object) -> StoredWorkspace:
        if changed := await self.workspaces.of(workspace).update({}, {"$set": fields}):
            return changed
        raise NotFound.of("no_workspace", id=workspace)

    async def release(self, workspace: str, version: int) -> StoredRelease:
        if found := await self.releases.of(workspace).get({"version": version}):
            return found
        raise NotFound.of("no_version", version=str(version))

    async def change_release(self, workspace: str, version: int, fields: Mapping[str, object]) -> None:
        await self.releases.of(workspace).update_all({"version": version}, {"$set": fields})

    async def verdict_of(self, release: StoredRelease) -> StoredVerdict | None:
        """None if the release was read before it was settled."""
        verdicts = self.verdicts.of(release.workspace)
        return await verdicts.get({"version": release.version}) if release.settled_at else None

    async def check(self, workspace: str, check_id: str) -> StoredCheck:
        if found := await self.checks.of(workspace).get({"id": check_id}):
            return found
        raise NotFound.of("no_check", id=check_id)

    async def use_up_reviews(self, release: StoredRelease) -> None:
        """Once customers get it. If it is then withdrawn, publishing it again needs a new approval."""
        ours = {"digest": release.digest, "version": {"$in": [None, release.version]}, **USABLE}
        await self.reviews.of(release.workspace).update_all(ours, {"$set": {"ending": "published"}})

    async def note_withdrawn(self, workspace: str, version: int, contents: Mapping[Item, str | None]) -> None:
        changes = ({**item.model_dump(), "content": content} for item, content in contents.items())
        await self.withdrawals.of(workspace).update_each(
            ((each, {"$max": {"version": version}}) for each in changes), upsert=True
        )

    async def withdrawn(self, workspace: str, contents: Mapping[Item, str | None]) -> dict[Item, int]:
        """Those of these very changes that were taken back, each with the last version that had it."""
        found = await self.withdrawals.of(workspace).find({"id": {"$in": [item.id for item in contents]}})
        return {Item.of(it): it.version for it in found if (Item.of(it), it.content) in contents.items()}

    async def change_set(self, workspace: str, change_set: str) -> StoredChangeSet:
        if found := await self.change_sets.of(workspace).get({"id": change_set}):
            return found
        await self.workspace(workspace)
        raise NotFound.of("no_change_set", id=change_set)

    async def update_change_set(self, workspace: str, change_set: str, **fields: object) -> StoredChangeSet:
        if changed := await self.change_sets.of(workspace).update({"id": change_set}, {"$set": fields}):
            return changed
        raise NotFound.of("no_change_set", id=change_set)

    async def draft_id(self, workspace: str, change_set: str) -> str:
        """Its configuration's."""
        if found := await self.change_sets.of(workspace).fields({"id": change_set}, "configuration"):
            return str(found[0]["configuration"])
        raise NotFound.of("no_change_set", id=change_set)

    async def configuration(self, workspace: str, configuration_id: str) -> Configuration:
        if found := await self._configurations.of(workspace).get({"id": configuration_id}):
            return Configuration.of(found.configuration, id=found.id)
        raise NotFound.of("no_configuration", id=configuration_id)

    async def configuration_id_of(self, workspace: str, version: int) -> str:
        async def load() -> str:
            return (await self.release(workspace, version)).configuration

        return await self._configuration_ids.get((workspace, version), load)

    async def configuration_of(self, workspace: str, version: int) -> Configuration:
        return await self.configuration(workspace, await self.configuration_id_of(workspace, version))

    async def content_of(self, workspace: str, version: int | None) -> Content:
        """With no version, the empty content that a first one is compared with."""
        if version:
            return await self.configuration_of(workspace, version)
        return await self.with_model(
            Content(snapshot="", profile=(await self.workspace(workspace)).first_profile)
        )

    async def draft(self, workspace: str, change_set: StoredChangeSet) -> Configuration:
        """As it would be published now."""
        return await self.with_model(await self.configuration(workspace, change_set.configuration))

    async def served(self, workspace: str, live_version: int | None) -> Configuration:
        """What customers get: before the first publish, the shared draft."""
        if live_version:
            return await self.configuration_of(workspace, live_version)
        return await self.configuration(workspace, await self.draft_id(workspace, SHARED))

    async def as_drafted(self, version: Content, items: Iterable[Item]) -> dict[Item, Part | None]:
        """These parts of a version. A draft follows the operator's model by naming none."""
        parts = parts_as_in(version, items)
        if MODEL in parts and parts[MODEL] in (BUILT_IN, await self.default_model()):
            parts[MODEL] = None
        return parts

    async def with_model(self, content: ContentT) -> ContentT:
        """With the model that would answer filled in."""
        default = await self.default_model()
        model = BUILT_IN if default == BUILT_IN else content.profile.model or default
        return content.of(content, profile=Profile.of(content.profile, model=model))

    async def default_model(self) -> str | None:
        """None until chat has named it."""
        found = await self._default_model.get()
        return found.model if found else None

    async def set_default_model(self, model: str) -> None:
        await self._default_model.put({}, StoredDefaultModel(model=model))

    async def name_missing_models(self, default: str) -> None:
        """Versions that were frozen before the operator's model was known keep the one that answers now."""
        frozen = {"workspace": {"$gt": ""}, "configuration.snapshot": {"$not": {"$regex": f"^{DRAFT}"}}}
        unnamed = {} if default == BUILT_IN else {"configuration.profile.model": None}
        await self._configurations.everywhere().update_all(
            frozen | unnamed, {"$set": {"configuration.profile.model": default}}
        )

    async def save_configuration(self, workspace: str, content: Content) -> Configuration:
        content = Content.of(content)
        stored = StoredConfiguration(id=content_hash(content), configuration=content)
        await self._configurations.of(workspace).upsert({"id": stored.id}, {"$set": stored.model_dump()})
        return Configuration.of(content, id=stored.id)

    async def expire_configuration(self, workspace: str, configuration_id: str) -> None:
        expiry = {"$set": {"expires_at": now() + SUPERSEDED_DRAFT_LIFETIME}}
        await self._configurations.of(workspace).update_all({"id": configuration_id}, expiry)

    async def replace_parts(
        self,
        workspace: str,
        change_set: StoredChangeSet,
        content: Content,
        edits: Sequence[LastEdit],
        conflicts: Sequence[PartConflict],
    ) -> StoredChangeSet:
        """The edits get the change set's next revision."""
        await self.expire_configuration(workspace, change_set.configuration)
        revision, edited = change_set.revision + 1, set(map(Item.of, edits))
        last_edits = [edit for edit in change_set.last_edits if Item.of(edit) not in edited]
        last_edits += [LastEdit.of(edit, revision=revision) for edit in edits]
        return await self.update_change_set(
            workspace,
            change_set.id,
            configuration=(await self.save_configuration(workspace, content)).id,
            revision=revision,
            last_edits=[edit.model_dump() for edit in last_edits],
            conflicts=[conflict.model_dump() for conflict in conflicts],
        )


@dataclass
class ConfigFeature(Feature):
    repo: ConfigRepository
