"""The two versions of one evaluation, and what every case needs to compare them."""

from collections.abc import Sequence

from greenroom_chassis.collections import Scope
from greenroom_contracts.config.changes import Candidate
from greenroom_contracts.config.verdicts import Finding, Result
from greenroom_contracts.values import Item, content_hash
from greenroom_evaluator.gate.causes import Causes
from greenroom_evaluator.gate.confirmation import Confirmation, Ruling, StoredRuling, at_first_sight
from greenroom_evaluator.gate.edits import Edits, Rewrite
from greenroom_evaluator.gate.takes import Symptom, Take, Taker
from greenroom_evaluator.stage import Stage

BUILT_IN = "built-in"
MOST_CAUSES = 10


class Versions:
    def __init__(
        self, live: Stage | None, candidate: Stage, frozen: Candidate, rulings: Scope[StoredRuling]
    ) -> None:
        self.live, self.candidate = live, candidate
        self.confirms = candidate.settings.gate.confirm
        self.confirmation = Confirmation(live, candidate, rulings)
        self.covered: set[Item] = set()
        self._edits = Edits(live, candidate, frozen.changes) if live else None
        self._causes = Causes(live, candidate, frozen.changes)
        self._intended = {Item.of(intent) for intent in frozen.intended}

    @property
    def noisy(self) -> bool:
        """Whether a second run may differ from the first. It is known once the case's inputs are."""
        return self.confirms and self.candidate.responder != BUILT_IN

    def key(self, case_id: str, *inputs: object) -> str:
        """It begins with the case, so that an erasure can find its rulings."""
        return f"{case_id} {content_hash(self.candidate.judge().name, *inputs)}"

    async def rewrite_under(self, live: Take | None) -> Rewrite:
        return await self._edits.under(live.reply) if self._edits and live else Rewrite()

    async def earlier_ruling(self, keys: Sequence[str]) -> Ruling | None:
        return await self.confirmation.earlier(keys) if self.noisy else None

    async def rule(
        self,
        keys: Sequence[str],
        take: Taker,
        live: Take | None,
        candidate: Take,
        symptoms: Sequence[Symptom],
    ) -> Ruling:
        if self.noisy:
            return await self.confirmation.rule(keys, take, candidate, symptoms)
        return at_first_sight(live, candidate, symptoms)

    def shown(
        self, case: Finding, result: Result, reason: str, live: Take | None, candidate: Take
    ) -> Finding:
        self.covered.update(candidate.rests_on, live.rests_on if live else [])
        return Finding.of(
            case, result=result, reason=reason, live=live and live.answer, candidate=candidate.answer
        )

    def unstable(self, case: Finding, ruling: Ruling) -> Finding:
        reason = (
            f"It fails at times, and the fresh runs do not lay that on a change. {ruling.candidate.failure}"
        )
        return Finding.of(
            self.shown(case, "unstable", reason, ruling.live, ruling.candidate), runs=ruling.runs
        )

    async def regression(self, case: Finding, result: Result, ruling: Ruling, take: Taker) -> Finding:
        rewrite = await self.rewrite_under(ruling.live)
        text_removed = result == "lost" and rewrite.takes_text_away
        causes = await self._causes.of(ruling, rewrite.removed, None if text_removed else take)
        all_intended = bool(causes) and all(cause.item in self._intended for cause in causes)
        return Finding.of(
            self.shown(case, result, ruling.candidate.failure, ruling.live, ruling.candidate),
            causes=causes[:MOST_CAUSES],
            intended=all_intended and result != "unsafe",
            text_removed=text_removed,
            runs=ruling.runs,
            standing=ruling.standing,
        )
