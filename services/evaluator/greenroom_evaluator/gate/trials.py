"""A test, faced by the candidate and, if it fails there, by the live version."""

from datetime import datetime

from greenroom_chassis.models import ModelError
from greenroom_contracts.config.verdicts import Finding, Result
from greenroom_contracts.evaluator.results import Observation, Status
from greenroom_contracts.values import Item
from greenroom_evaluator.gate.confirmation import Ruling
from greenroom_evaluator.gate.takes import Take
from greenroom_evaluator.gate.versions import Versions
from greenroom_evaluator.stage import Stage
from greenroom_evaluator.suites.storage import StoredTest
from greenroom_evaluator.together import together


class Trial:
    def __init__(self, test: StoredTest, versions: Versions, live_since: datetime | None) -> None:
        new = live_since is None or test.edited_at > live_since
        self.case = Finding(
            kind=test.kind,
            id=test.id,
            question=test.question,
            customer_id=test.definition.customer_id,
            result="held",
            new=new,
        )
        self._test = test
        self._versions = versions
        self._seen: dict[Status, Observation] = {}  # on the candidate, the first of each status

    async def examine(self) -> Finding:
        """An unknown policy key stops a publish: as a regression if a change removed it, else as an error."""
        finding = await self._compared()
        if finding.result != "regressed" and self._test.unknown_keys(self._versions.candidate.configuration):
            return Finding.of(finding, result="error")
        return finding

    async def examine_alone(self, versions: Versions) -> Finding:
        """For a test that the live version is known to have passed, and cannot face again."""
        candidate = await self._take(versions.candidate, False)
        keys = [versions.key(self._test.id, self._test.revision, candidate.fingerprint)]
        ruling = await versions.earlier_ruling(keys) or await versions.rule(
            keys, self._take, None, candidate, ["failed"]
        )
        return await self._ruled(ruling, versions)

    def observed(self, finding: Finding) -> tuple[StoredTest, Observation]:
        """The run on the candidate that bears the finding out, if this evaluation made one."""
        if finding.result == "error":
            return self._test, self._seen.get("error", Observation(status="error", reason=finding.reason))
        first = next(iter(self._seen.values()))
        return self._test, self._seen.get("passed" if finding.result == "held" else "failed", first)

    async def _compared(self) -> Finding:
        versions, test = self._versions, self._test
        # Asked for first, the inputs of all tests travel together, and rehearsals reuse their searches.
        await together(map(test.inputs, filter(None, [versions.live, versions.candidate])))
        candidate = await self._take(versions.candidate, False)
        if versions.live is None or test.policy_keys - versions.live.configuration.policy_values.keys():
            return Finding.of(self._shown(None, candidate), new=True)
        was = await test.inputs(versions.live)
        if was and was.fingerprint == candidate.fingerprint:
            return self._shown(candidate, candidate)

        if was:
            versions.covered.update(Item(kind="entry", id=each.entry_id) for each in was.passages[:1])
            keys = [versions.key(test.id, test.revision, was.fingerprint, candidate.fingerprint)]
        else:  # later turns see what the model said before, so their inputs can differ between two runs
            inputs = [
                candidate.fingerprint,
                (versions.candidate.configuration.id, versions.candidate.settings),
            ]
            keys = [
                versions.key(test.id, test.revision, versions.live.configuration.id, each) for each in inputs
            ]
        ruling = await versions.earlier_ruling(keys)
        if not (candidate.failure or (ruling and ruling.standing)):
            return self._shown(None, candidate)
        if ruling is None:
            # Fresh runs will tell how the live version does, unless its inputs are still to be learnt.
            live = None if was and versions.noisy else await self._take(versions.live, False)
            if live and live.fingerprint == candidate.fingerprint:
                return self._shown(live, candidate)
            ruling = await versions.rule(keys, self._take, live, candidate, ["failed"])
        return await self._ruled(ruling, versions)

    async def _ruled(self, ruling: Ruling, versions: Versions) -> Finding:
        if ruling.conclusion == "confirmed":
            return await versions.regression(self.case, "regressed", ruling, self._take)
        if ruling.conclusion == "unstable":
            return versions.unstable(self.case, ruling)
        return Finding.of(self._shown(ruling.live, ruling.candidate), runs=ruling.runs)

    def _shown(self, live: Take | None, candidate: Take) -> Finding:
        result: Result = "failing" if candidate.failure else "held"
        return self._versions.shown(self.case, result, candidate.failure, live, candidate)

    async def _take(self, stage: Stage, anew: bool) -> Take:
        attempt = await self._test.attempt(stage, anew)
        seen = attempt.seen
        if stage is self._versions.candidate:
            self._seen.setdefault(seen.status, seen)
        if seen.status == "error":
            raise ModelError(seen.reason)
        rests_on = {item for reply in attempt.replies for item in reply.rests_on}
        rests_on |= {Item(kind="policy", id=key) for key in self._test.policy_keys}
        return Take(
            reply=attempt.reply,
            failure=seen.reason if seen.status == "failed" else "",
            rests_on=sorted(rests_on, key=repr),
            given=attempt.items,
            fingerprint=attempt.fingerprint,
            customer_id=self.case.customer_id,
        )
