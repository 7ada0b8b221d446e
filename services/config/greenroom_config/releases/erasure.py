"""The one change that a stored verdict allows: losing a customer's words."""

from greenroom_chassis.blanking import blank_findings
from greenroom_chassis.features import handles
from greenroom_config.base import ConfigFeature
from greenroom_contracts.callers import Caller
from greenroom_contracts.chat.erasure import BlankVerdicts
from greenroom_contracts.values import Done


class Blanker(ConfigFeature):
    @handles
    async def blank(self, caller: Caller, request: BlankVerdicts) -> Done:
        for findings in ("verdict.regressions", "verdict.notices"):
            await blank_findings(self.records.verdicts.of(caller.workspace), findings, request)
        await self.service.receipts.forget_replies(caller.workspace)
        return Done()
