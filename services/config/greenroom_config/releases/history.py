"""Reading releases."""

from greenroom_chassis.features import handles
from greenroom_config.releases.ledger import Ledger, summary_of
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.releases import (
    GetLiveRelease,
    GetRelease,
    ListReleases,
    Release,
    ReleaseSummary,
)
from greenroom_contracts.errors import NotFound
from greenroom_contracts.values import Page


class History(Ledger):
    @handles
    async def list_all(self, caller: Caller, request: ListReleases) -> Page[ReleaseSummary]:
        page = await self.records.releases.of(caller.workspace).page(request, sort="-version")
        state = await self.records.workspace(caller.workspace)
        return Page(items=[summary_of(release, state) for release in page.items], next=page.next)

    @handles
    async def get(self, caller: Caller, request: GetRelease) -> Release:
        return await self.shown(caller.workspace, request.version)

    @handles
    async def get_live(self, caller: Caller, request: GetLiveRelease) -> Release:
        state = await self.records.workspace(caller.workspace)
        if state.live_version is None:
            raise NotFound("Nothing has been published yet, so customers get the draft, edit by edit.")
        return await self.shown(state.id, state.live_version)
