"""Finds the facts of an edit, sentence by sentence."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal

from greenroom_chassis.language.numbers import mentions, spellings
from greenroom_chassis.language.sentences import sentences, wording
from greenroom_chassis.models import Calls
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.configurations import PLACEHOLDER, Configuration, policy_keys
from greenroom_contracts.config.facts import Consistency, Fact, StaleValue
from greenroom_contracts.knowledge.snapshots import FindEntries, ListPolicyWriters, ReadEntries
from greenroom_contracts.values import Item, TitledItem, content_hash
from greenroom_evaluator.facts.report import AlteredStatement, FactReport, FactRequest

Texts = Mapping[Item, str]


class FactFinder:
    def __init__(self, service: Service) -> None:
        self._bus = service.bus

    async def find(self, caller: Caller, request: FactRequest, calls: Calls | None) -> FactReport:
        if not (baseline := request.baseline):
            return FactReport()
        ids = {change.id for change in request.changes if change.kind == "entry"}
        writers = (await self._bus.ask(caller, ListPolicyWriters(snapshot=baseline.snapshot))).entries
        ids.update(*(writers.get(change.id, []) for change in request.changes if change.kind == "policy"))
        before, after = [
            await self._read(caller, each, sorted(ids)) for each in (baseline, request.candidate)
        ]
        stale = await self._stale_values(caller, baseline, request)
        return await asyncio.to_thread(_report, baseline, request, before, after, stale)

    async def _read(self, caller: Caller, version: Configuration, ids: list[str]) -> Texts:
        texts = {Item(kind="skill", id=each.id): each.instructions for each in version.skills if each.enabled}
        for at in range(0, len(ids), 200):
            found = await self._bus.ask(
                caller, ReadEntries(snapshot=version.snapshot, ids=ids[at : at + 200])
            )
            texts |= {Item(kind="entry", id=name): entry.body for name, entry in found.entries.items()}
        return texts

    async def _stale_values(
        self, caller: Caller, baseline: Configuration, request: FactRequest
    ) -> list[StaleValue]:
        now, stale = request.candidate.policy_values, []
        for old in [*baseline.policies, *request.earlier_policies]:
            if now.get(old.key, old.value) != old.value:
                find = FindEntries(
                    snapshot=request.candidate.snapshot, phrases=spellings(old.value, old.unit)
                )
                stale += [
                    StaleValue(
                        policy=old.key, item=Item(kind="entry", id=name), title=entry.title, excerpt=text
                    )
                    for name, entry in (await self._bus.ask(caller, find)).entries.items()
                    for text in sentences(PLACEHOLDER.sub("…", entry.body))
                    if mentions(text, old.value, old.unit)
                ]
        return stale


def _report(
    baseline: Configuration, request: FactRequest, before: Texts, after: Texts, stale: list[StaleValue]
) -> FactReport:
    candidate = request.candidate
    facts: list[Fact] = []
    altered: dict[Item, list[AlteredStatement]] = defaultdict(list)
    stated = {wording(each) for text in after.values() for each in sentences(candidate.fill(text))}
    for change in request.changes:
        old, new = (
            {wording(each): each for each in sentences(candidate.fill(side.get(change.item, "")))}
            for side in (before, after)
        )
        lost = [text for words, text in old.items() if words not in stated]
        was, now = "\n".join(lost), "\n".join(text for words, text in new.items() if words not in old)
        fields: dict[str, object] = {"kind": "reworded", "difference": "rewritten"}
        if change.kind == "policy" and change.action == "edited":
            was, now = baseline.policy_values[change.id], candidate.policy_values[change.id]
            low, high = sorted(abs(Decimal(each)) for each in (was, now))
            fields = {
                "kind": "changed",
                "difference": "value",
                "risk": "implausible" if high >= 10 * low else None,
            }
        elif not now:
            fields = {"kind": "gone", "difference": "statement_removed" if new else "item_removed"}
        elif re.sub(r"\d+", "", was) == re.sub(r"\d+", "", now):
            fields = {"kind": "changed", "difference": "value"}
        if was and was != now:
            name = content_hash(change.item, was, now)[:12]
            facts.append(Fact(id=name, before=was, after=now, cause=TitledItem.of(change), **fields))
            for each in lost:
                altered[change.item].append(AlteredStatement(each, name))
            for item, text in before.items() if change.kind == "policy" else ():
                for each in sentences(text):
                    if change.id in policy_keys(each):
                        altered[item].append(AlteredStatement(baseline.fill(each), name))
    causes = {fact.id: [fact.cause.item] for fact in facts}
    return FactReport(facts, Consistency(stale_values=stale), dict(altered), causes)
