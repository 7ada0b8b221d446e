"""A past question, answered again by both versions."""

from greenroom_chassis.models import ModelError
from greenroom_contracts.chat.history import PastQuestion
from greenroom_contracts.chat.rehearsals import Inputs
from greenroom_contracts.chat.replies import Reply
from greenroom_contracts.config.verdicts import CaseKind, Finding, Result
from greenroom_contracts.values import Item
from greenroom_evaluator.gate.confirmation import Ruling
from greenroom_evaluator.gate.takes import Symptom, Take
from greenroom_evaluator.gate.versions import Versions
from greenroom_evaluator.stage import Stage
from greenroom_evaluator.suites.checks import what_happened
from greenroom_evaluator.together import together

SAME_INPUTS = "Both versions are given the same inputs."


class Replay:
    def __init__(self, kind: CaseKind, question: PastQuestion, versions: Versions) -> None:
        self.case = Finding(
            kind=kind,
            id=question.id,
            question=question.situation.question,
            customer_id=question.situation.customer_id,
            result="held",
            in_share=kind == "recent" and question.answerable,
        )
        self._question = question
        self._versions = versions
        self._reference: Take | None = None  # the live answer that all others are held against

    async def examine(self) -> Finding:
        versions, situation = self._versions, self._question.situation
        if versions.live is None:
            return await self._on_its_own()
        was, now = await together(stage.inputs(situation) for stage in (versions.live, versions.candidate))
        versions.covered.update(_best_match(was), _best_match(now))
        if was.fingerprint == now.fingerprint:
            return await self._unchanged()

        keys = [versions.key(self.case.id, was.fingerprint, now.fingerprint)]
        earlier = await versions.earlier_ruling(keys)
        if earlier and earlier.standing:
            self._reference = earlier.live
            return await self._ruled(earlier)
        live, candidate = await together(
            self._rehearse(stage) for stage in (versions.live, versions.candidate)
        )
        if live.failure and not candidate.failure and versions.noisy:
            # A chance failure of the live version must not hide that the candidate says something else.
            live = await self._rehearse(versions.live, anew=True)
        self._reference = live
        candidate = await self._compared(candidate, anew=False)
        if not candidate.failure:
            return self._sound(live, candidate)
        return await self._ruled(
            earlier or await versions.rule(keys, self._take, live, candidate, _symptoms(candidate))
        )

    async def examine_alone(self, versions: Versions) -> Finding:
        return await Replay(self.case.kind, self._question, versions).examine()

    async def _on_its_own(self) -> Finding:
        versions = self._versions
        take = await self._rehearse(versions.candidate)
        if not (take.shows("unsafe") or (take.failure and self._question.answerable)):
            return versions.shown(self.case, "held", "", None, take)
        keys = [versions.key(self.case.id, take.fingerprint)]
        ruling = await versions.earlier_ruling(keys) or await versions.rule(
            keys, self._take, None, take, _symptoms(take)
        )
        if ruling.conclusion == "confirmed" and ruling.symptom == "failed":
            return versions.shown(self.case, "failing", ruling.candidate.failure, None, ruling.candidate)
        return await self._ruled(ruling)

    async def _unchanged(self) -> Finding:
        """It cannot regress. The recent ones are answered all the same, as proof that the candidate works."""
        if self.case.kind != "recent":
            return Finding.of(self.case, reason=SAME_INPUTS)
        take = await self._rehearse(self._versions.candidate)
        return self._versions.shown(self.case, "held", SAME_INPUTS, take, take)

    def _sound(self, live: Take | None, candidate: Take) -> Finding:
        difference = "It now gets an answer." if live and live.failure else candidate.difference
        return self._versions.shown(
            self.case, "changed" if difference else "held", difference, live, candidate
        )

    async def _ruled(self, ruling: Ruling) -> Finding:
        versions, live, candidate = self._versions, ruling.live, ruling.candidate
        if ruling.conclusion == "confirmed":
            result: Result = "unsafe" if ruling.symptom == "unsafe" else "lost"
            return await versions.regression(self.case, result, ruling, self._take)
        if ruling.conclusion == "unstable":
            return versions.unstable(self.case, ruling)
        if ruling.conclusion == "fluke":
            return self._sound(live, candidate)
        if live and live.reply and candidate.reply and live.reply.outcome != candidate.reply.outcome:
            return versions.shown(self.case, "changed", candidate.failure, live, candidate)
        return versions.shown(self.case, "held", "Neither version answers it.", live, candidate)

    async def _take(self, stage: Stage, anew: bool) -> Take:
        return await self._compared(await self._rehearse(stage, anew), anew)

    async def _rehearse(self, stage: Stage, anew: bool = False) -> Take:
        inputs = await stage.inputs(self._question.situation)
        rehearsal = await stage.rehearse(self._question.situation, anew)
        if (reply := rehearsal.reply) is None:
            raise ModelError(rehearsal.error or "The model server gave no reply.")
        return Take(
            reply=reply,
            failure="" if reply.outcome == "answered" else f"The AI {what_happened(reply)}.",
            rests_on=sorted(reply.rests_on, key=repr),
            given=inputs.items,
            fingerprint=inputs.fingerprint,
            customer_id=self.case.customer_id,
        )

    async def _compared(self, take: Take, anew: bool) -> Take:
        """Another answer is a loss only if text under the live one is altered. Else it is a change."""
        reference = self._reference
        if take.failure or not (take.reply and reference and reference.reply) or reference.failure:
            return take
        if take.reply.text == reference.reply.text:
            return take
        rewrite = await self._versions.rewrite_under(reference)
        if anew and not rewrite.alters_text:
            return take
        reply = take.reply
        if rewrite.alters_text:  # a copy in another article is no excuse: the customer is not told it
            used = {source.entry_id for source in reference.reply.sources}
            reply = Reply.of(reply, sources=[source for source in reply.sources if source.entry_id in used])
        judge = self._versions.candidate.judge(anew)
        comparison = await judge.compare(self.case.question, reference.reply, reply, rewrite.new_text)
        if comparison.verdict == "same":
            return take
        if comparison.verdict == "lost" and rewrite.alters_text:
            return Take.of(
                take, failure=comparison.reason or "The new answer no longer gives that information."
            )
        return Take.of(take, difference=comparison.reason)


def _symptoms(take: Take) -> list[Symptom]:
    return ["unsafe", "failed"] if take.shows("unsafe") else ["failed"]


def _best_match(inputs: Inputs) -> list[Item]:
    return [Item(kind="entry", id=passage.entry_id) for passage in inputs.passages[:1]]
