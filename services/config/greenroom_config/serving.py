"""Which configuration a turn, a run or a search gets."""

from greenroom_chassis.features import handles
from greenroom_chassis.service import Service
from greenroom_config.base import ConfigFeature
from greenroom_config.records import Records, WorkspaceRecord
from greenroom_config.usage import Metering
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.configurations import Configuration, GetConfiguration
from greenroom_contracts.config.draft import SearchVersion
from greenroom_contracts.config.workspaces import GetServing, Serving
from greenroom_contracts.knowledge.search import Passage, Query, Search
from greenroom_contracts.values import Page


def version_served(state: WorkspaceRecord, request: GetServing) -> int | None:
    if request.draft:
        return None
    return request.version or (
        state.first_published_version if request.first_published else state.live_version
    )


class Server(ConfigFeature):
    def __init__(self, service: Service, records: Records, metering: Metering) -> None:
        super().__init__(service, records)
        self._metering = metering

    @handles
    async def get_serving(self, caller: Caller, request: GetServing) -> Serving:
        state = await self.records.workspace(caller.workspace)
        version = version_served(state, request)
        return Serving(
            version=version,
            configuration=await self._configuration_id(state, version),
            settings=state.settings,
            plan=state.plan,
            budget=await self._metering.budget(state),
            secrets=state.secrets,
        )

    @handles
    async def get_configuration(self, caller: Caller, request: GetConfiguration) -> Configuration:
        return await self.records.configuration(caller.workspace, request.id)

    @handles
    async def search(self, caller: Caller, request: SearchVersion) -> Page[Passage]:
        state = await self.records.workspace(caller.workspace)
        served = await self.records.configuration(
            state.id, await self._configuration_id(state, request.version)
        )
        query = Query(text=request.query, history=request.history)
        found = await self.bus.ask(
            caller, Search(snapshot=served.snapshot, queries=[query], limit=request.limit)
        )
        filled = [
            Passage.of(each, title=served.fill(each.title), text=served.fill(each.text))
            for each in found.passages[0]
        ]
        return Page(items=filled)

    async def _configuration_id(self, state: WorkspaceRecord, version: int | None) -> str:
        return (
            await self.records.configuration_id_of(state.id, version)
            if version
            else state.draft_configuration
        )
