"""What the config service stores."""

from datetime import datetime, timedelta
from functools import lru_cache, partial
from typing import TypeVar

from greenroom_chassis.clock import now
from greenroom_chassis.collections import expiry_index, index, sweep_index
from greenroom_chassis.compatibility import parse
from greenroom_chassis.memo import Memo
from greenroom_chassis.service import Service
from greenroom_contracts.callers import WithActor, WithAuthor
from greenroom_contracts.config.changes import Intent
from greenroom_contracts.config.configurations import BUILT_IN, Configuration, Content, Policy, Profile
from greenroom_contracts.config.releases import Force, ReleaseStatus
from greenroom_contracts.config.settings import WorkspaceSettings
from greenroom_contracts.config.verdicts import Progress, Verdict
from greenroom_contracts.config.workspaces import Secrets, Workspace
from greenroom_contracts.errors import NotFound
from greenroom_contracts.knowledge.snapshots import DRAFT
from greenroom_contracts.values import Item, Model, content_hash

ContentT = TypeVar("ContentT", bound=Content)

INSTALLATION = ""  # in place of a workspace
SUPERSEDED_DRAFT_LIFE = timedelta(hours=1)  # far longer than a turn that began with it

_parse_settings = lru_cache(1024)(partial(parse, WorkspaceSettings))


class WorkspaceRecord(Workspace):
    """Every move of the live pointer writes this document, which puts such moves in order."""

    settings_json: str  # text, since an action's JSON Schema has keys that MongoDB reserves
    settings_revision: int = 1
    secrets: Secrets
    draft_configuration: str
    draft_revision: int = 1
    last_version: int = 0
    evaluating_version: int | None = None
    first_published_version: int | None = None
    live_move: int = 0

    @property
    def settings(self) -> WorkspaceSettings:
        return _parse_settings(self.settings_json)


class ConfigurationRecord(Model):
    id: str
    configuration: Content
    expires_at: datetime | None = None


class Stamp(WithAuthor, Item):
    """The last edit of a part of the draft. It outlives the part, so a removal has an author too."""

    revision: int
    earlier: list[Policy] = []  # of a policy number: what it was before its latest edits


class DefaultModelRecord(Model):
    model: str


class Hold(Model):
    id: str
    actor: str
    until: datetime


class ReleaseRecord(WithActor):
    workspace: str
    version: int
    status: ReleaseStatus
    summary: str
    note: str
    configuration: str
    fresh: bool
    intended: list[Intent]
    confirmed: list[str] = []
    omitted: list[str]
    change_count: int
    stamps: list[Stamp]
    base_version: int | None
    base_move: int
    requested_at: datetime
    deadline: datetime
    progress: Progress = Progress()
    settled_at: datetime | None = None
    force: Force | None = None
    replaces_model: str | None = None


class VerdictRecord(Model):
    version: int
    verdict: Verdict
    by_evaluator: bool
    live_move: int


class Withdrawal(Item):
    """A change that a rollback took back, by the hash of what it made of the part."""

    content: str | None


class Records:
    def __init__(self, service: Service) -> None:
        self.workspaces = service.collection("workspaces", WorkspaceRecord, index("", unique=True))
        self.stamps = service.collection("stamps", Stamp, index("kind id", unique=True))
        self.holds = service.collection("holds", Hold, index("id", unique=True), expiry_index("until"))
        self.releases = service.collection(
            "releases",
            ReleaseRecord,
            index("version", unique=True),
            sweep_index("deadline", only={"status": "evaluating"}),
        )
        self.verdicts = service.collection("verdicts", VerdictRecord, index("version", unique=True))
        self.withdrawals = service.collection(
            "withdrawals", Withdrawal, index("id kind content", unique=True)
        )
        self._configurations = service.collection(
            "configurations", ConfigurationRecord, index("id", unique=True), expiry_index("expires_at")
        )
        default_model = service.collection("default_model", DefaultModelRecord, index("", unique=True))
        self._default_model = default_model.of(INSTALLATION)
        self._configuration_ids = Memo[str](10_000)

    async def workspace(self, workspace: str) -> WorkspaceRecord:
        if found := await self.workspaces.of(workspace).get():
            return found
        raise NotFound(f"There is no workspace {workspace}.")

    async def change_workspace(self, workspace: str, **fields: object) -> WorkspaceRecord:
        if changed := await self.workspaces.of(workspace).update({}, {"$set": fields}):
            return changed
        raise NotFound(f"There is no workspace {workspace}.")

    async def release(self, workspace: str, version: int) -> ReleaseRecord:
        if found := await self.releases.of(workspace).get({"version": version}):
            return found
        raise NotFound(f"There is no version {version}.")

    async def configuration(self, workspace: str, configuration_id: str) -> Configuration:
        if found := await self._configurations.of(workspace).get({"id": configuration_id}):
            return Configuration.of(found.configuration, id=found.id)
        raise NotFound(f"There is no configuration {configuration_id}.")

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
        return await self.with_model(Content(snapshot=""))

    async def draft(self, state: WorkspaceRecord) -> Configuration:
        """As it would be published now."""
        return await self.with_model(await self.configuration(state.id, state.draft_configuration))

    async def with_model(self, content: ContentT) -> ContentT:
        """Names the model that would answer."""
        default = await self.default_model()
        model = BUILT_IN if default == BUILT_IN else content.profile.model or default
        return content.of(content, profile=Profile.of(content.profile, model=model))

    async def default_model(self) -> str | None:
        """None until chat has named it."""
        found = await self._default_model.get()
        return found.model if found else None

    async def set_default_model(self, model: str) -> None:
        await self._default_model.put({}, DefaultModelRecord(model=model))

    async def name_missing_models(self, default: str) -> None:
        """Versions that were frozen before the operator's model was known keep the one that answers now."""
        frozen = {"workspace": {"$gt": ""}, "configuration.snapshot": {"$ne": DRAFT}}
        unnamed = {} if default == BUILT_IN else {"configuration.profile.model": None}
        await self._configurations.everywhere().update_all(
            frozen | unnamed, {"$set": {"configuration.profile.model": default}}
        )

    async def keep(self, workspace: str, content: Content) -> Configuration:
        content = Content.of(content)
        record = ConfigurationRecord(id=content_hash(content), configuration=content)
        await self._configurations.of(workspace).update(
            {"id": record.id}, {"$set": record.model_dump()}, upsert=True
        )
        return Configuration.of(content, id=record.id)

    async def replace_draft(self, state: WorkspaceRecord, content: Content) -> None:
        expiry = {"$set": {"expires_at": now() + SUPERSEDED_DRAFT_LIFE}}
        await self._configurations.of(state.id).update_all({"id": state.draft_configuration}, expiry)
        draft = await self.keep(state.id, content)
        await self.change_workspace(
            state.id, draft_configuration=draft.id, draft_revision=state.draft_revision + 1
        )
