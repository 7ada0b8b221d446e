"""Tells config which model the operator has set, so that a new one shows as a change in each draft."""

from greenroom_chassis.features import Feature, every
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.releases import SetDefaultModel


class DefaultModelAnnouncer(Feature):
    def __init__(self, service: Service, model: str) -> None:
        super().__init__(service)
        self._model = model

    @every(seconds=5)
    async def announce(self) -> None:
        await self.bus.ask(Caller.system(""), SetDefaultModel(model=self._model))
