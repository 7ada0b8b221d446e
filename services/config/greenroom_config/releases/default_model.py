"""The operator's model. A new one reaches customers only through the gate."""

from greenroom_chassis.features import atomic, handles
from greenroom_config.base import ConfigFeature
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.releases import ModelCheckRequested, SetDefaultModel
from greenroom_contracts.values import Done


class DefaultModel(ConfigFeature):
    @handles
    async def set(self, caller: Caller, request: SetDefaultModel) -> Done:
        known = await self.records.default_model()
        if known is None:
            await self.records.name_missing_models(request.model)
        if known != request.model:
            await self._change(request.model)
        return Done()

    @atomic
    async def _change(self, model: str) -> None:
        await self.records.set_default_model(model)
        for workspace in await self.records.workspaces.everywhere().fields(
            {}, "id live_version", sort="workspace"
        ):
            if workspace["live_version"]:
                await self.outbox.emit(ModelCheckRequested(workspace=workspace["id"]))
