"""Fetches what an edit touches, and has it compared, checked and judged, off the event loop."""

from asyncio import to_thread
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from itertools import islice

from greenroom_chassis.models import Calls
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.configurations import Configuration, policy_keys
from greenroom_contracts.config.facts import Consistency, Fact, StaleValue
from greenroom_contracts.knowledge.search import Passage
from greenroom_contracts.values import Item, TitledItem
from greenroom_evaluator.facts.alignment import Edit
from greenroom_evaluator.facts.conflicts import scan
from greenroom_evaluator.facts.decisions import Decision, conflict_decisions
from greenroom_evaluator.facts.documents import Document
from greenroom_evaluator.facts.duplicates import duplicates
from greenroom_evaluator.facts.garbage import without_full_collections
from greenroom_evaluator.facts.judge import Judgement, judge
from greenroom_evaluator.facts.policies import as_document, policy_facts, statements_that_write
from greenroom_evaluator.facts.related import queries
from greenroom_evaluator.facts.report import AlteredStatement, FactReport, FactRequest
from greenroom_evaluator.facts.review import Review
from greenroom_evaluator.facts.sections import Section, changed_sections
from greenroom_evaluator.facts.stale_values import outdated, stale_values, without_policy_numbers
from greenroom_evaluator.facts.surroundings import Surroundings
from greenroom_evaluator.facts.versions import Version
from greenroom_text.numbers import spellings

MOST_LISTED = 200
MOST_SEARCHED = 200  # sections; for more, reading the whole version is quicker
QUERIES_A_SECTION = 4


class FactFinder:
    def __init__(self, service: Service) -> None:
        self._bus = service.bus

    async def find(self, caller: Caller, request: FactRequest, calls: Calls | None) -> FactReport:
        large = request.scan or len(request.changes) > MOST_SEARCHED
        with without_full_collections() if large else nullcontext():
            return await self._find(caller, request, calls)

    async def _find(self, caller: Caller, request: FactRequest, calls: Calls | None) -> FactReport:
        candidate = Version(self._bus, caller, request.candidate)
        baseline = request.baseline and Version(self._bus, caller, request.baseline)
        edits = await _edits(baseline, candidate, request) if baseline else []
        sections = await to_thread(changed_sections, edits)
        around = await _around(candidate, edits, sections, request.scan)
        review = await to_thread(Review, edits, sections, around)
        judgements = await _judged(review, candidate, calls, request.judge_seconds) if calls else None
        decisions = await to_thread(review.decisions, judgements)

        edited = [edit.after for edit in edits if edit.after.body]
        alike = await to_thread(duplicates, around if request.scan else edited, around)
        consistency = Consistency(
            conflicts=await to_thread(_scan, review.surroundings) if request.scan else [],
            duplicates=alike[:MOST_LISTED],
            duplicate_count=len(alike),
            unread_entries=candidate.unread,
            stale_values=await _stale_values(candidate, request),
        )
        policies = list(policy_facts(request.baseline, request.candidate)) if request.baseline else []
        writers = await baseline.writing(each.cause.id for each in policies) if baseline and policies else []
        return await to_thread(
            _report, request.baseline or request.candidate, decisions, policies, writers, consistency
        )


async def _edits(baseline: Version, candidate: Version, request: FactRequest) -> list[Edit]:
    changes = [each for each in request.changes if each.kind in ("entry", "skill")]
    items = [TitledItem.of(each) for each in sorted(changes, key=lambda each: (each.kind, each.id))]
    for version in (baseline, candidate):
        await version.read(each.id for each in items if each.kind == "entry")
    # A policy number that is still written has its own fact, so here it has its new value on both sides.
    written = {key for item in items for key in policy_keys(candidate.document(item).body)}
    policies = [
        *baseline.configuration.policies,
        *(each for each in request.candidate.policies if each.key in written),
    ]
    fill = Configuration.of(baseline.configuration, policies=policies).fill
    return [Edit(replace(baseline.document(each), fill=fill), candidate.document(each)) for each in items]


async def _around(
    candidate: Version, edits: Sequence[Edit], sections: Sequence[Section], scan: bool
) -> list[Document]:
    """The texts of the candidate that the edit may have to do with."""
    if scan or len(sections) > MOST_SEARCHED:
        entries = await candidate.read_all()
    else:
        found = await _search(candidate, sections, max(1, min(QUERIES_A_SECTION, 12 // (len(sections) or 1))))
        edited = [edit.after.item.id for edit in edits if edit.after.item.kind == "entry"]
        entries = await candidate.read([*edited, *_ids(found.values())])
    return [*entries, *candidate.skills.values(), *map(as_document, candidate.configuration.policies)]


async def _search(
    candidate: Version, sections: Sequence[Section], most: int
) -> dict[Section, list[list[Passage]]]:
    asked = await to_thread(lambda: {section: queries(section, most) for section in sections})
    found = await candidate.search(text for texts in asked.values() for text in texts)
    return {section: [found[text] for text in texts] for section, texts in asked.items()}


def _ids(found: Iterable[list[list[Passage]]]) -> set[str]:
    return {passage.entry_id for rankings in found for ranking in rankings for passage in ranking}


async def _judged(
    review: Review, candidate: Version, calls: Calls, seconds: float | None
) -> dict[Section, Judgement]:
    found = await _search(candidate, await to_thread(review.to_judge), QUERIES_A_SECTION)
    questions = await to_thread(review.questions, found, await candidate.read(_ids(found.values())))
    return await judge(questions, calls, seconds)


def _scan(around: Surroundings) -> list[Fact]:
    return [each.fact for each in conflict_decisions(islice(scan(around), 2 * MOST_LISTED))][:MOST_LISTED]


async def _stale_values(candidate: Version, request: FactRequest) -> list[StaleValue]:
    earlier = [*(request.baseline.policies if request.baseline else ()), *request.earlier_policies]
    if not (policies := outdated(earlier, request.candidate)):
        return []
    holding = await candidate.holding([each for old in policies for each in spellings(old.value, old.unit)])
    documents = [replace(each, fill=without_policy_numbers) for each in holding]
    return [each for old in policies for each in await to_thread(stale_values, old, documents)]


def _report(
    baseline: Configuration,
    decisions: Sequence[Decision],
    policies: Sequence[Fact],
    writers: Sequence[Document],
    consistency: Consistency,
) -> FactReport:
    altered: dict[Item, list[AlteredStatement]] = defaultdict(list)
    causes = {fact.id: [fact.cause.item] for fact in policies}
    for item, statement in (each for fact in policies for each in statements_that_write(fact, writers)):
        altered[item].append(statement)
    for decision in decisions:
        items = [*decision.items, *(each.item for each in decision.altered)]
        causes[decision.fact.id] = list(dict.fromkeys(each.item for each in items))
        for each in decision.altered:
            altered[each.item.item].append(AlteredStatement(baseline.fill(each.written), decision.fact.id))
    facts = sorted([*policies, *(each.fact for each in decisions)], key=_rank)
    return FactReport(facts, consistency, dict(altered), causes)


def _rank(fact: Fact) -> tuple[bool, int, int]:
    return fact.risk is None, ("conflict", "changed", "gone", "reworded").index(fact.kind), -fact.item_count
