"""Tells config which model the operator has set, so that a new one shows as a change in each draft."""

from dataclasses import dataclass

from greenroom_chassis.features import Feature, every
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.releases import SetDefaultModel


@dataclass
class DefaultModelAnnouncer(Feature):
    _model: str

    @every(seconds=5)
    async def announce(self) -> None:
        await self.bus.ask(Caller.system(""), SetDefaultModel(model=self._model))
