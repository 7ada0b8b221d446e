"""Confirming a failure by fresh runs of both versions, and keeping the ruling."""

import asyncio
from collections.abc import Sequence
from datetime import datetime, timedelta

from greenroom_chassis.clock import now
from greenroom_chassis.collections import Collection, Scope, expiry_index, index
from greenroom_chassis.service import Service
from greenroom_contracts.config.verdicts import Runs
from greenroom_contracts.values import Model
from greenroom_evaluator.batches import Batches
from greenroom_evaluator.gate.evidence import Conclusion, conclude, runs_needed
from greenroom_evaluator.gate.takes import Symptom, Take, Taker
from greenroom_evaluator.stage import Stage
from greenroom_evaluator.together import together

ACQUITTAL_KEPT_FOR = timedelta(days=7)  # as long as the model calls that it goes with
KEYS_A_QUERY = 500


class Ruling(Model):
    conclusion: Conclusion
    symptom: Symptom
    live: Take | None
    candidate: Take
    runs: Runs | None = None
    standing: bool = False


class StoredRuling(Model):
    keys: list[str]
    ruling: Ruling
    at: datetime
    expires_at: datetime | None


def stored_rulings(service: Service) -> Collection[StoredRuling]:
    return service.collection("gate_rulings", StoredRuling, index("keys"), expiry_index("expires_at"))


class Confirmation:
    """A ruling is kept under keys that name the case and its inputs: the same inputs, the same ruling."""

    def __init__(self, live: Stage | None, candidate: Stage, rulings: Scope[StoredRuling]) -> None:
        self.under_way = 0
        self._live, self._candidate = live, candidate
        self._rulings = rulings
        self._lookups = Batches(self._look_up, KEYS_A_QUERY, asyncio.Semaphore(1))

    async def earlier(self, keys: Sequence[str]) -> Ruling | None:
        """A confirmed regression stands. Any other ruling is reused just as a model call is."""
        return await self._lookups.ask(keys)

    async def rule(
        self, keys: Sequence[str], take: Taker, first: Take, symptoms: Sequence[Symptom]
    ) -> Ruling:
        """The gravest symptom comes first. The take that raised the suspicion is no evidence for it."""
        pairs: list[tuple[Take | None, Take]] = []
        self.under_way += 1
        try:
            for symptom in symptoms:
                while not (conclusion := conclude(runs := _count(pairs, symptom))):
                    pairs += await together(self._pair(take) for _ in range(runs_needed(runs)))
                if conclusion == "confirmed":
                    break
        finally:
            self.under_way -= 1

        # Show the takes that bear the conclusion out.
        live = min((each for each, _ in pairs if each), key=lambda each: each.shows(symptom), default=None)
        takes = [each for _, each in pairs]
        candidate = (
            takes[0] if conclusion == "fluke" else max([first, *takes], key=lambda each: each.shows(symptom))
        )
        ruling = Ruling(conclusion=conclusion, symptom=symptom, live=live, candidate=candidate, runs=runs)
        expires_at = None if conclusion == "confirmed" else now() + ACQUITTAL_KEPT_FOR
        await self._rulings.insert(StoredRuling(keys=keys, ruling=ruling, at=now(), expires_at=expires_at))
        return ruling

    async def _pair(self, take: Taker) -> tuple[Take | None, Take]:
        if self._live is None:
            return None, await take(self._candidate, True)
        live, candidate = await together([take(self._live, True), take(self._candidate, True)])
        return live, candidate

    async def _look_up(self, cases: list[Sequence[str]]) -> list[Ruling | None]:
        stored = await self._rulings.find({"keys": {"$in": [key for keys in cases for key in keys]}})
        since = self._candidate.theatre.reuse_since
        reusable = {key: each.ruling for each in stored if each.at.timestamp() >= since for key in each.keys}
        standing = {
            key: Ruling.of(each.ruling, standing=True)
            for each in stored
            if each.ruling.conclusion == "confirmed"
            for key in each.keys
        }
        return [
            next((found[key] for found in (standing, reusable) for key in keys if key in found), None)
            for keys in cases
        ]


def at_first_sight(live: Take | None, candidate: Take, symptoms: Sequence[Symptom]) -> Ruling:
    """For a responder that always says the same, or a workspace that has turned confirmation off."""
    new = next((symptom for symptom in symptoms if not (live and live.shows(symptom))), None)
    return Ruling(
        conclusion="confirmed" if new else "both_fail",
        symptom=new or "failed",
        live=live,
        candidate=candidate,
    )


def _count(pairs: Sequence[tuple[Take | None, Take]], symptom: Symptom) -> Runs:
    return Runs(
        each=len(pairs),
        live_failures=sum(live.shows(symptom) for live, _ in pairs if live),
        candidate_failures=sum(candidate.shows(symptom) for _, candidate in pairs),
    )
