"""The audit log, which every service writes through its outbox."""

from greenroom_chassis.collections import index
from greenroom_chassis.features import Feature, consumes, handles
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.audit import AuditEntry, AuditEntryAdded, ListActs
from greenroom_contracts.values import Page


class AuditLog(Feature):
    def __init__(self, service: Service) -> None:
        super().__init__(service)
        self._acts = service.collection("audit", AuditEntry, index("-at -id", unique=True))

    @consumes(workers=4)
    async def write(self, event: AuditEntryAdded, event_id: str) -> None:
        await self._acts.of(event.workspace).put({"at": event.act.at, "id": event.act.id}, event.act)

    @handles
    async def read(self, caller: Caller, request: ListActs) -> Page[AuditEntry]:
        return await self._acts.of(caller.workspace).page(request, sort="-at -id")
