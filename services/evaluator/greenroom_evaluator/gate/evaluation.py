"""One evaluation, from a frozen draft to its verdict."""

import asyncio
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from greenroom_chassis.clock import new_id
from greenroom_chassis.collections import Scope
from greenroom_chassis.models import ModelError
from greenroom_contracts.chat.history import PickQuestions
from greenroom_contracts.config.changes import Candidate, Change
from greenroom_contracts.config.releases import GetRelease, Release
from greenroom_contracts.config.verdicts import Case, Finding, Progress, Record, Verdict
from greenroom_contracts.evaluator.results import Observation
from greenroom_contracts.knowledge.snapshots import WarmSnapshot
from greenroom_evaluator.gate.confirmation import StoredRuling
from greenroom_evaluator.gate.replays import Replay
from greenroom_evaluator.gate.results import Results
from greenroom_evaluator.gate.retired_model import MODEL, Successor, retired_model
from greenroom_evaluator.gate.rules import breaches
from greenroom_evaluator.gate.stale_values import find_stale_values
from greenroom_evaluator.gate.trials import Trial
from greenroom_evaluator.gate.verdict import decide
from greenroom_evaluator.gate.versions import Versions
from greenroom_evaluator.stage import Stage, Theatre
from greenroom_evaluator.suites.storage import StoredTest
from greenroom_evaluator.together import together


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    cases: Sequence[Case] = ()
    observed: Sequence[tuple[StoredTest, Observation]] = ()


class Evaluation:
    """Each case goes its own way, with no waiting for the others, so the model server is never idle."""

    def __init__(
        self, theatre: Theatre, frozen: Candidate, rulings: Scope[StoredRuling], results: Results
    ) -> None:
        self._theatre = theatre
        self._frozen = frozen
        self._rulings = rulings
        self._results = results
        self._successor: Successor | None = None
        self._limits = theatre.settings.gate
        self._versions: Versions | None = None
        self._total = 0
        self._open: set[Replay | Trial] = set()

    @property
    def progress(self) -> Progress:
        if self._versions is None:
            return Progress(step="indexing")
        counts = {"done": self._total - len(self._open), "total": self._total}
        if self._open and self._versions.confirmation.under_way >= len(self._open):
            return Progress(step="confirming", **counts)
        replaying = not self._total or any(isinstance(each, Replay) for each in self._open)
        return Progress(step="replaying" if replaying else "testing", **counts)

    async def run(self, tests: Sequence[StoredTest]) -> Decision:
        began, frozen = time.monotonic(), self._frozen
        candidate, *others = await together(
            map(self._warm_stage, filter(None, [frozen.configuration, frozen.live_configuration]))
        )
        live = others[0] if others else None
        retired = await retired_model(live, candidate) if live else None
        if live and retired:
            versions = self._versions = await self._both_on_the_new_model(live, candidate)
        else:
            versions = self._versions = Versions(live, candidate, frozen, self._rulings)
        replays, trials = await asyncio.gather(self._replays(versions), self._trials(versions, tests))
        self._open = {*replays, *trials}
        self._total = len(self._open)

        findings = await (
            self._examine([*replays, *trials]) if live else self._first(versions, replays, trials)
        )
        verdict, cases = decide(
            findings,
            self._limits,
            first_publish=live is None,
            retired_model=retired,
            uncovered=self._uncovered(versions),
            stale_values=await find_stale_values(live.configuration, candidate) if live else [],
        )
        observed = list(map(Trial.observed, trials, findings[len(replays) :]))
        return Decision(Verdict.of(verdict, record=self._record(candidate, cases, began)), cases, observed)

    async def _both_on_the_new_model(self, live: Stage, candidate: Stage) -> Versions:
        frozen, release = self._frozen, await self._live_release()
        held = await self._results.held(self._theatre.caller.workspace, release.verdict if release else None)
        self._successor = Successor(candidate, frozen, self._rulings, held)
        rest = Candidate.of(frozen, changes=[change for change in frozen.changes if change.item != MODEL])
        return Versions(await live.with_parts_of(candidate, MODEL), candidate, rest, self._rulings)

    async def _live_release(self) -> Release | None:
        if (version := self._frozen.live_version) is None:
            return None
        return await self._theatre.bus.ask(self._theatre.caller, GetRelease(version=version))

    async def _warm_stage(self, configuration: str) -> Stage:
        stage = await self._theatre.stage(configuration)
        await self._theatre.bus.ask(self._theatre.caller, WarmSnapshot(snapshot=stage.configuration.snapshot))
        return stage

    async def _replays(self, versions: Versions) -> list[Replay]:
        request = PickQuestions(
            live_configuration=self._frozen.live_configuration,
            configuration=self._frozen.configuration,
            changes=[change.item for change in self._frozen.changes],
            recent=self._limits.recent_questions,
            affected=self._limits.affected_questions,
        )
        picked = await self._theatre.bus.ask(self._theatre.caller, request)
        return [
            *(Replay("recent", question, versions) for question in picked.recent),
            *(Replay("affected", each.question, versions) for each in picked.affected),
        ]

    async def _trials(self, versions: Versions, tests: Sequence[StoredTest]) -> list[Trial]:
        release = await self._live_release() if tests else None
        return [Trial(test, versions, release.requested_at if release else None) for test in tests]

    async def _first(self, versions: Versions, replays: list[Replay], trials: list[Trial]) -> list[Finding]:
        """With no live version every unanswered question is suspect. They are confirmed only to block."""
        versions.confirms = False
        findings = await self._examine([*replays, *trials])
        versions.confirms = self._limits.confirm
        if versions.noisy and breaches(findings, self._limits, first_publish=True):
            doubted = [
                at
                for at, each in enumerate(findings)
                if each.result in ("failing", "unsafe") and not each.is_test
            ]
            for at, finding in zip(
                doubted, await self._examine([replays[at] for at in doubted]), strict=True
            ):
                findings[at] = finding
        return findings

    async def _examine(self, cases: Sequence[Replay | Trial]) -> list[Finding]:
        self._open.update(cases)
        return await together(map(self._finding, cases))

    async def _finding(self, each: Replay | Trial) -> Finding:
        """A case gets a second try, on top of the model client's own."""
        try:
            with suppress(ModelError):
                return await self._measure(each)
            return await self._measure(each)
        except ModelError as error:
            return Finding.of(each.case, result="error", reason=error.detail)
        finally:
            self._open.discard(each)

    async def _measure(self, each: Replay | Trial) -> Finding:
        finding = await each.examine()
        return await self._successor.second_look(each, finding) if self._successor else finding

    def _uncovered(self, versions: Versions) -> list[Change]:
        """Every reply is written under the profile."""
        return [
            change
            for change in self._frozen.changes
            if not (self._total if change.kind == "profile" else change.item in versions.covered)
        ]

    def _record(self, candidate: Stage, cases: Sequence[Case], began: float) -> Record:
        usage = self._theatre.usage
        return Record(
            run=new_id("run"),
            configuration=candidate.configuration.id,
            responder=candidate.responder or "none",
            judge=candidate.judge().name,
            cases=Counter(case.kind for case in cases),
            results=Counter(case.result for case in cases),
            limits=self._limits,
            calls_made=sum(line.calls for line in usage),
            calls_reused=sum(line.reused for line in usage),
            cost=self._theatre.cost,
            seconds=round(time.monotonic() - began, 3),
        )
