"""The candidate's texts that an edit is checked against, and how related two statements are."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cached_property

from greenroom_contracts.values import TitledItem
from greenroom_evaluator.facts.claims import (
    may_deny,
    may_measure,
    subject_of,
    subject_of_label,
    terms_of_values,
)
from greenroom_evaluator.facts.documents import Document
from greenroom_evaluator.facts.index import Index, Rarity
from greenroom_evaluator.facts.statements import Statement
from greenroom_text.sentences import wording

CANDIDATES = 24
REACH = 30  # statements on each side of one, among which its context is looked for


class Surroundings:
    """Each index is made when it is first needed."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = {text.item: text for text in documents}
        self.statements = [each for text in documents for each in text.statements if each.states_something]
        self.weight = Rarity([each.topic for each in self.statements]).weight

    @cached_property
    def everything(self) -> Index[Statement]:
        return Index(self.statements)

    @cached_property
    def measuring(self) -> Index[Statement]:
        return Index(filter(may_measure, self.statements))

    @cached_property
    def denying(self) -> Index[Statement]:
        return Index(filter(may_deny, self.statements))

    @cached_property
    def _by_topic(self) -> dict[frozenset[str], list[Statement]]:
        found = defaultdict(list)
        for each in self.statements:
            found[each.topic].append(each)
        return dict(found)

    def twins(self, statement: Statement) -> Iterator[Statement]:
        """The same words in the same place of another item, whose title says that it covers the same."""
        for other in self._by_topic.get(statement.topic, [])[:CANDIDATES]:
            if not _is_same(other.item, statement.item) and (other.place, other.key) == (
                statement.place,
                statement.key,
            ):
                ours, theirs = (set(wording(each.item.title).split()) for each in (statement, other))
                if ours <= theirs or theirs <= ours:
                    yield other

    def others(
        self,
        index: Index[Statement],
        statement: Statement,
        topic: Set[str],
        limit: int = CANDIDATES,
        terms: int = 8,
    ) -> list[Statement]:
        """Of other items than the statement's."""
        return index.near(topic, limit, lambda each: not _is_same(each.item, statement.item), terms)

    def nearest(self, statement: Statement, limit: int) -> list[Statement]:
        """The second is the likest denial, since texts mostly conflict where one of them says no."""
        likest, denials = (
            list(self.ranked(statement, self.others(index, statement, statement.topic)))
            for index in (self.everything, self.denying)
        )
        return list(dict.fromkeys([*likest[:1], *denials[:1], *likest]))[:limit]

    def in_context(self, statement: Statement) -> list[Statement]:
        """With its heading and its lead-in."""
        statements = self.documents[statement.item].statements if statement.item in self.documents else []
        above = statements[max(1, statement.position - REACH) : statement.position][::-1]
        heading = [each for each in above if each.role == "label" and statement.heading.endswith(each.text)]
        lead_in = [each for each in above if statement.lead_in and each.written.startswith(statement.lead_in)]
        return [*heading[:1], *lead_in[:1], statement]

    def beside(self, statement: Statement) -> list[Statement]:
        """Itself, and those of its item that are not far from it."""
        at = statement.position
        return self.documents[statement.item].statements[max(0, at - REACH) : at + REACH]

    def ranked(self, statement: Statement, others: Iterable[Statement]) -> dict[Statement, float]:
        related = {each: self.relatedness(statement, each) for each in others}
        return dict(sorted(related.items(), key=lambda pair: -pair[1]))

    def relatedness(self, one: Statement, other: Statement) -> float:
        """The share of their terms' weight that they have in common. Titles and headings add a little."""
        ours, theirs, weigh = subject_of(one), subject_of(other), self.weight
        shared = weigh(ours & theirs) + min(1, weigh(_implied(one, other))) / 2
        return shared / math.sqrt(max(1.5, weigh(ours)) * max(1.5, weigh(theirs)))

    def evidence(self, one: Statement, other: Statement, counted: str) -> float:
        """The weight of their shared terms. What a heading names counts twice, as does what is counted."""
        shared = (subject_of(one) & subject_of(other)) - terms_of_values(one)
        implied, weigh = _implied(one, other), self.weight
        if (
            len(shared) == 1
            and not subject_of(one) & subject_of_label(one.item.title) <= self.documents[other.item].topic
        ):
            return 0  # it is about something that the other item never names
        named = (
            subject_of_label(one.context)
            | subject_of_label(other.context)
            | ({counted} if implied else set())
        )
        return (
            weigh(shared)
            + weigh(shared & named)
            + min(1, weigh(implied)) * (0.25 + weigh(shared & {counted}))
        )


def _implied(one: Statement, other: Statement) -> frozenset[str]:
    """The terms that they share only through a title, a heading or a lead-in."""
    ours, theirs = subject_of(one), subject_of(other)
    return ((ours | subject_of_label(one.context)) & (theirs | subject_of_label(other.context))) - (
        ours & theirs
    )


def _is_same(one: TitledItem, other: TitledItem) -> bool:
    return one.id == other.id and one.kind == other.kind
