"""Findings as facts. One decision is one fact, whose id does not depend on what the judge said of it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from greenroom_contracts.config.facts import Difference, Fact, FactKind, Risk
from greenroom_contracts.values import TitledItem
from greenroom_evaluator.facts.conflicts import Conflict
from greenroom_evaluator.facts.excerpts import excerpt
from greenroom_evaluator.facts.findings import Finding, news, olds, signature_of
from greenroom_evaluator.facts.judge import Judgement
from greenroom_evaluator.facts.report import fact_id
from greenroom_evaluator.facts.sections import Section
from greenroom_evaluator.facts.statements import Statement

MOST_ALSO_IN = 20
EXAMPLES = 3  # of one replacement
REPLACED_SHARE = 0.25  # a section that gains less than this, of what it drops, was cut and not rewritten


@dataclass(frozen=True)
class Decision:
    fact: Fact
    items: Sequence[TitledItem]
    altered: Sequence[Statement] = ()


def exact_decisions(sections: Sequence[Section], is_known: Callable[[str], bool]) -> Iterator[Decision]:
    """`is_known` says whether the baseline links to a host."""
    groups: dict[Hashable, list[Finding]] = defaultdict(list)
    for finding in (each for section in sections for each in section.findings if each.exact):
        groups[finding.signature].append(finding)
    for findings in groups.values():
        first, items = findings[0], [each.new[0].item for each in findings]
        shown = [each for each in findings if each.new[0].item == items[0]][:EXAMPLES]
        name = fact_id(sorted((_exactly(each.old), _exactly(each.new)) for each in findings))
        fact = _fact(name, replace(first, old=olds(shown), new=news(shown)), items, first.new[0].heading)
        yield Decision(Fact.of(fact, risk=_risk(first, is_known)), items, olds(findings))


def section_decisions(
    sections: Sequence[Section], judgements: Mapping[Section, Judgement | None]
) -> Iterator[Decision]:
    """What is gone or reworded in a section is one decision. A judgement of None was due, and not given."""
    groups: dict[Hashable, list[Section]] = defaultdict(list)
    for section in sections:
        groups[signature_of(section.doubts) if section.doubts and not section.removed else section].append(
            section
        )
    for group in groups.values():
        held = {each: found for each in group if (found := _held(each, judgements.get(each, Judgement())))}
        if not held:
            continue
        section, finding = next(iter(held.items()))
        if len(group) > 1 and finding.difference == "term":
            finding = replace(finding, old=finding.old[:EXAMPLES], new=finding.new[:EXAMPLES])
        name = fact_id(sorted((_exactly(each.before), _exactly(each.after)) for each in group))
        items, judgement = [each.item for each in held], judgements.get(section)
        fact = _fact(name, finding, items, section.heading)
        yield Decision(Fact.of(fact, note=judgement.note if judgement else ""), items, olds(held.values()))


def conflict_decisions(conflicts: Iterable[Conflict]) -> Iterator[Decision]:
    """A text that is at odds with several edits is one decision, and so are two that are with each other."""
    groups: dict[Statement, list[Conflict]] = defaultdict(list)
    seen: set[frozenset[Statement]] = set()
    for each in conflicts:
        if (pair := frozenset((each.statement, each.other))) not in seen:
            seen.add(pair)
            groups[each.other].append(each)
    for other, group in groups.items():
        first, items = group[0], [each.statement.item for each in group]
        name = fact_id("conflict", _exactly([other]), sorted(_exactly(each.statement for each in group)))
        finding = Finding([other], [first.statement], "conflict", first.difference)
        fact = _fact(name, finding, items, first.statement.heading)
        yield Decision(Fact.of(fact, other=other.item, note=first.note), items)


def _held(section: Section, judgement: Judgement | None) -> Finding | None:
    """All that the section's doubts come to, once the judge has been heard."""
    said = judgement or Judgement()
    doubts = [each for each in section.doubts if not said.kept.issuperset(each.old)]
    revoked = (said.changed | said.gone).difference(olds(section.findings))
    old = sorted({*olds(doubts), *revoked} - said.kept, key=lambda each: each.position)
    successors = {
        *news(doubts),
        *(new for new, replaced in section.fresh.items() if revoked.intersection(replaced)),
    }
    added = {each for each in section.claims if not section.fresh[each]}
    if revoked or not all(each.new for each in doubts):  # any new statement may be what took its place
        successors |= added
    new = [each for each in section.after if each in successors]
    if judgement is None:
        return Finding(old, new or section.claims or list(section.fresh), "reworded", "not_judged")
    if not old:
        return None
    replaced = (
        sum(len(each.topic) for each in added & successors)
        >= REPLACED_SHARE * sum(len(each.topic) for each in old)
        > 0
    )
    if said.changed.intersection(old):
        named = doubts and doubts[0].kind != "gone"
        return Finding(old, new, "changed", doubts[0].difference if named else "rewritten")
    return Finding(
        old, new, *_label(section, doubts, gone=bool(said.gone.intersection(old)), replaced=replaced)
    )


def _label(
    section: Section, doubts: Sequence[Finding], *, gone: bool, replaced: bool
) -> tuple[FactKind, Difference]:
    labels = {(each.kind, each.difference) for each in doubts}
    if gone or (not replaced and all(each.kind == "gone" for each in doubts)):
        if section.removed:
            return "gone", "item_removed"
        return "gone", "condition" if labels == {("gone", "condition")} else "statement_removed"
    return labels.pop() if len(labels) == 1 and doubts[0].kind != "gone" else ("reworded", "rewritten")


def _fact(name: str, finding: Finding, items: Sequence[TitledItem], heading: str) -> Fact:
    cause, *others = dict.fromkeys(items)
    return Fact(
        id=name,
        kind=finding.kind,
        difference=finding.difference,
        before=excerpt(finding.old, finding.new),
        after=excerpt(finding.new, finding.old),
        cause=cause,
        heading=heading,
        also_in=others[:MOST_ALSO_IN],
        item_count=1 + len(others),
    )


def _risk(finding: Finding, is_known: Callable[[str], bool]) -> Risk | None:
    if any(new.axis == "host" and not is_known(new.key) for _, new in finding.swapped):
        return "new_host"
    return "implausible" if any(each.is_implausible for each in finding.swapped) else None


def _exactly(statements: Iterable[Statement]) -> list[tuple[str, ...]]:
    return [(each.item.kind, each.item.id, each.heading, each.lead_in, each.filled) for each in statements]
