"""The operator lets people into workspaces."""

from greenroom_chassis.clock import new_id
from greenroom_chassis.features import Feature, atomic, handles
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller, Role
from greenroom_contracts.config.workspaces import GetWorkspace, OpenWorkspace, Workspace
from greenroom_contracts.gateway.keys import CreateWorkspace, IssueOwnerKey, NewApiKey, NewWorkspace
from greenroom_gateway.access.keyring import Keyring


class Workspaces(Feature):
    def __init__(self, service: Service, keyring: Keyring) -> None:
        super().__init__(service)
        self._keyring = keyring

    @handles
    async def create(self, caller: Caller, request: CreateWorkspace) -> NewWorkspace:
        inside = Caller(workspace=new_id("ws"), principal=caller.principal, role=Role.OWNER)
        workspace = await self.bus.ask(inside, OpenWorkspace(name=request.name, plan=request.plan))
        return await self._with_first_keys(inside, workspace)

    @handles
    async def issue_owner_key(self, caller: Caller, request: IssueOwnerKey) -> NewApiKey:
        inside = Caller(workspace=request.id, principal=caller.principal, role=Role.OWNER)
        await self.bus.ask(inside, GetWorkspace())  # refuses an unknown id
        return await self.service.store.atomically(
            lambda: self._keyring.add_api_key(inside, request.name, "owner")
        )

    @atomic
    async def _with_first_keys(self, inside: Caller, workspace: Workspace) -> NewWorkspace:
        owner = await self._keyring.add_api_key(inside, "owner", "owner")
        widget_key = await self._keyring.set_widget_key(inside)
        return NewWorkspace(**workspace.model_dump(), api_key=owner.key, widget_key=widget_key)
