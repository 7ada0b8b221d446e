"""Signed calls to the shop's own endpoints."""

from typing import Any

from pydantic_core import to_json

from greenroom_chassis.models import Workload
from greenroom_chassis.outbound import Outbound, Response
from greenroom_chassis.service import Service
from greenroom_chassis.signing import signed_headers
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.workspaces import GetSecrets

SECONDS = 10
RESULT_BYTES = 8000


class ShopEndpoints:
    def __init__(self, service: Service) -> None:
        self._bus = service.bus
        self._outbound = Outbound(service.settings.outbound_allow)
        self._workload = service.shared(Workload)

    async def post(self, workspace: str, url: str, call_id: str, fields: dict[str, Any]) -> Response:
        secrets = await self._bus.ask(Caller.system(workspace), GetSecrets())
        body = to_json({"id": call_id, "workspace": workspace, **fields})
        headers = signed_headers([secrets.actions], call_id, body) | {"Idempotency-Key": call_id}
        with self._workload.waiting():
            return await self._outbound.request(
                "POST", url, headers=headers, body=body, seconds=SECONDS, max_bytes=RESULT_BYTES, cut=True
            )
