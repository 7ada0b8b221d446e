"""What to search for, and which of the passages found are shown to the judge."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, zip_longest
from typing import TypeVar

from greenroom_contracts.knowledge.search import Passage
from greenroom_contracts.values import TitledItem
from greenroom_evaluator.facts.claims import numbers_in
from greenroom_evaluator.facts.conflicts import Conflict
from greenroom_evaluator.facts.documents import Document
from greenroom_evaluator.facts.findings import olds
from greenroom_evaluator.facts.sections import Section
from greenroom_evaluator.facts.statements import Statement
from greenroom_evaluator.facts.surroundings import Surroundings

T = TypeVar("T")

LONGEST_QUERY = 600
RELATED_BYTES, NEAREST_BYTES = 7000, 2200
WHOLE_PASSAGES = 2  # of the others, a few statements are shown
FEW = 3
MOST_LOOKED_UP = 50


def queries(section: Section, most: int) -> list[str]:
    """What it says finds what it may contradict. What it said, and its numbers, find what was left behind."""
    old = olds(section.findings)
    texts = [
        f"{section.item.title}\n{text}"
        for text in [*_in_parts(section.claims, most), *_in_parts(old, (most + 1) // 2)]
    ]
    if any(each.new and numbers_in(each.old[0].topic - each.new[0].topic) for each in section.findings):
        texts.append(
            " ".join(sorted(numbers_in(term for each in [*old, *section.before] for term in each.topic)))
        )
    return [text[:LONGEST_QUERY] for text in texts if text]


def related_statements(
    section: Section,
    suspected: Sequence[Conflict],
    found: Iterable[Sequence[Passage]],
    entries: Mapping[str, Document],
    surroundings: Surroundings,
) -> list[Statement]:
    """The search finds passages by meaning. Shared terms add statements, of skills and policies too."""
    asked = [*section.claims, *olds(section.findings)][:MOST_LOOKED_UP]
    topic, shown = frozenset().union(*(each.topic for each in asked)), set(section.after)
    chosen: dict[Statement, None] = dict.fromkeys(each.other for each in suspected)
    nearest = [*chosen, *_in_turns(surroundings.nearest(each, FEW) for each in asked)]
    _fill(chosen, (surroundings.in_context(each) for each in nearest), NEAREST_BYTES)
    passages = [
        statements
        for passage in _in_turns(found)
        if (statements := [each for each in _statements_of(passage, entries) if each not in shown])
    ]
    whole = [each for each in passages if each[0].item != section.item][:WHOLE_PASSAGES]
    best = (sorted(each, key=lambda one: -surroundings.weight(one.topic & topic))[:FEW] for each in passages)
    excerpts = ([one for statement in each for one in surroundings.in_context(statement)] for each in best)
    _fill(chosen, chain(whole, excerpts), RELATED_BYTES)
    by_item: dict[TitledItem, list[Statement]] = {}
    for each in chosen:
        by_item.setdefault(each.item, []).append(each)
    return [each for text in by_item.values() for each in sorted(text, key=lambda each: each.position)]


def _in_parts(statements: Sequence[Statement], most: int) -> list[str]:
    size = -(-len(statements) // most) or 1
    return [
        " ".join(each.text for each in statements[at : at + size]) for at in range(0, len(statements), size)
    ]


def _in_turns(rankings: Iterable[Sequence[T]]) -> list[T]:
    return [each for each in chain.from_iterable(zip_longest(*rankings)) if each is not None]


def _statements_of(passage: Passage, entries: Mapping[str, Document]) -> list[Statement]:
    text = " ".join(passage.text.split())
    statements = entries[passage.entry_id].statements[1:]
    return [
        each for each in statements if each.role != "navigation" and " ".join(each.written.split()) in text
    ]


def _fill(chosen: dict[Statement, None], groups: Iterable[list[Statement]], most: int) -> None:
    room = most - sum(len(each.text.encode()) for each in chosen)
    for group in groups:
        if (size := sum(len(each.text.encode()) for each in set(group) if each not in chosen)) <= room:
            chosen |= dict.fromkeys(group)
            room -= size
