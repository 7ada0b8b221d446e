"""Workspaces and their plans."""

from greenroom_chassis.clock import now
from greenroom_chassis.features import atomic, handles
from greenroom_config.base import ConfigFeature
from greenroom_config.records import WorkspaceRecord
from greenroom_config.settings import new_secrets
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.configurations import Content
from greenroom_contracts.config.settings import WorkspaceSettings
from greenroom_contracts.config.workspaces import (
    GetWorkspace,
    ListWorkspaces,
    OpenWorkspace,
    SetPlan,
    Workspace,
)
from greenroom_contracts.knowledge.snapshots import DRAFT
from greenroom_contracts.values import Page


class Workspaces(ConfigFeature):
    @handles
    @atomic
    async def open(self, caller: Caller, request: OpenWorkspace) -> Workspace:
        workspaces = self.records.workspaces.of(caller.workspace)
        if existing := await workspaces.get():
            return Workspace.of(existing)
        draft = await self.records.keep(caller.workspace, Content(snapshot=DRAFT))
        record = WorkspaceRecord(
            id=caller.workspace,
            name=request.name,
            plan=request.plan,
            live_version=None,
            created_at=now(),
            settings_json=WorkspaceSettings().model_dump_json(),
            secrets=new_secrets(),
            draft_configuration=draft.id,
        )
        await workspaces.insert(record)
        await self.outbox.audit(caller, "workspace.created", record.id)
        return Workspace.of(record)

    @handles
    async def get(self, caller: Caller, request: GetWorkspace) -> Workspace:
        return Workspace.of(await self.records.workspace(caller.workspace))

    @handles
    async def list_all(self, caller: Caller, request: ListWorkspaces) -> Page[Workspace]:
        page = await self.records.workspaces.everywhere().page(request, sort="workspace")
        return Page(items=[Workspace.of(record) for record in page.items], next=page.next)

    @handles
    @atomic
    async def set_plan(self, caller: Caller, request: SetPlan) -> Workspace:
        record = await self.records.change_workspace(request.id, plan=request.plan)
        inside = caller.model_copy(update={"workspace": record.id})
        await self.outbox.audit(inside, "plan.changed", record.id, request.plan)
        return Workspace.of(record)
