"""One edit, checked against the texts around it. It does no I/O."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property

from greenroom_contracts.knowledge.search import Passage
from greenroom_evaluator.facts.alignment import Edit
from greenroom_evaluator.facts.conflicts import CLOSE, Conflict, contradictions
from greenroom_evaluator.facts.decisions import (
    Decision,
    conflict_decisions,
    exact_decisions,
    section_decisions,
)
from greenroom_evaluator.facts.documents import Document
from greenroom_evaluator.facts.findings import news, olds, signature_of
from greenroom_evaluator.facts.half_updates import left_behind
from greenroom_evaluator.facts.judge import MOST_CALLS, Judgement, Question
from greenroom_evaluator.facts.related import related_statements
from greenroom_evaluator.facts.sections import Section
from greenroom_evaluator.facts.surroundings import Surroundings
from greenroom_text.instructions import instructs_judge
from greenroom_text.links import LINK, host_of

FEW_STATEMENTS = 20  # of a section, that are each compared with each
MOST_CHECKED_LOOSELY = 500  # new statements
SAMPLES = 3  # sections that are judged, of those that were edited in the same way


class Review:
    def __init__(
        self, edits: Sequence[Edit], sections: Sequence[Section], around: Sequence[Document]
    ) -> None:
        """`around`: texts of the candidate, the edited ones among them."""
        self._edits, self._sections, self._around = edits, sections, around
        self.surroundings = Surroundings(around)
        self._fresh = {each for section in sections for each in section.fresh}
        self._large = len(self._fresh) > MOST_CHECKED_LOOSELY
        for section in sections:
            self._leave_out_repeats(section)
        self._suspected = {section: list(self._conflicts(section)) for section in sections}

    @cached_property
    def _alike(self) -> list[list[Section]]:
        """The sections that need a judge, those that were edited in the same way together."""
        groups: dict[Hashable, list[Section]] = defaultdict(list)
        for section in filter(_needs_a_judge, self._sections):
            groups[_signature(section)].append(section)
        return list(groups.values())

    def to_judge(self) -> list[Section]:
        return [each for group in self._alike for each in group[:SAMPLES]][:MOST_CALLS]

    def questions(
        self, found: Mapping[Section, Sequence[Sequence[Passage]]], entries: Sequence[Document]
    ) -> list[Question]:
        by_id = {each.item.id: each for each in entries}
        return [
            Question(
                section,
                related_statements(section, self._suspected[section], passages, by_id, self.surroundings),
                self._suspected[section],
            )
            for section, passages in found.items()
        ]

    def decisions(self, given: Mapping[Section, Judgement] | None) -> list[Decision]:
        """None: there is no judging model."""
        judgements = {} if given is None else dict(self._judgements(given))
        conflicts = [
            conflict
            for section, suspected in self._suspected.items()
            for conflict in (
                _confirmed(section, given[section], suspected) if given and section in given else suspected
            )
        ]
        return [
            *exact_decisions(self._sections, cache(self._is_known)),
            *section_decisions(self._sections, judgements),
            *conflict_decisions(conflicts),
        ]

    def _leave_out_repeats(self, section: Section) -> None:
        """What another item states in the same context is not lost by its removal, and not new if added."""
        twins = self.surroundings.twins
        section.findings = [each for each in section.findings if each.new or not any(twins(each.old[0]))]
        for new in [each for each in section.claims if not section.fresh[each]]:
            if any(each not in self._fresh for each in twins(new)):
                del section.fresh[new]

    def _conflicts(self, section: Section) -> Iterator[Conflict]:
        around, claims = self.surroundings, section.claims
        for finding in (each for each in section.findings if len(each.new) <= FEW_STATEMENTS):
            yield from left_behind(around, finding, claims if len(claims) <= FEW_STATEMENTS else finding.new)
        dropped = olds(section.doubts)[:FEW_STATEMENTS]
        for new in claims:
            for each in contradictions(around, new, section.fresh[new] or dropped, only_close=self._large):
                if each.other not in self._fresh or around.relatedness(new, each.other) >= CLOSE:
                    yield each

    def _judgements(self, given: Mapping[Section, Judgement]) -> Iterator[tuple[Section, Judgement | None]]:
        """The sections beyond the samples pass if all the samples do."""
        for group in self._alike:
            samples = {each: given.get(each) for each in group[:SAMPLES]}
            yield from samples.items()
            cleared = all(said and said.kept.issuperset(olds(each.doubts)) for each, said in samples.items())
            for section in group[SAMPLES:]:
                like_theirs = Judgement(kept=set(olds(section.doubts) if cleared else ()))
                yield section, like_theirs if all(samples.values()) else None

    def _is_known(self, host: str) -> bool:
        """To the texts at hand, as the baseline has them."""
        edited = {edit.after for edit in self._edits}
        texts = [
            *(edit.before for edit in self._edits),
            *(each for each in self._around if each not in edited),
        ]
        return any(host in map(host_of, LINK.findall(each.body)) for each in texts if host in each.body)


def _needs_a_judge(section: Section) -> bool:
    doubtful = section.doubts or section.claims or any(instructs_judge(each.filled) for each in section.fresh)
    return bool(section.after and doubtful)


def _signature(section: Section) -> Hashable:
    rewritten = set(news(section.findings))
    added = tuple(each.key for each in section.claims or section.fresh if each not in rewritten)
    return signature_of(section.findings), added


def _confirmed(section: Section, judgement: Judgement, suspected: Sequence[Conflict]) -> list[Conflict]:
    """One for each other item. Where the rules found it too, their pair is kept, and with it the id."""
    by_rules = {(each.statement, each.other.item): each for each in suspected}
    changed = set(news(each for each in section.findings if not judgement.kept.issuperset(each.old)))
    found: dict[Hashable, Conflict] = {}
    for each in judgement.conflicts:
        key = each.statement, each.other.item
        own = replace(each, difference="left_behind") if each.statement in changed else each
        found.setdefault(key, replace(by_rules.get(key, own), note=each.note))
    return list(found.values())
