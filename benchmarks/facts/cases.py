"""Labelled edits, and what counts as the right report on each."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from benchmarks.data import Article
from greenroom_contracts.config.facts import Fact
from greenroom_contracts.values import Model
from greenroom_evaluator.facts.statements import readable
from greenroom_text.sentences import sentences, wording


class Written(Model):
    id: str
    title: str = ""
    body: str = ""
    """Blank: it is removed, or has nothing that could be stored."""


class Case(Model):
    """A row of edits.jsonl, which has a `kind`, or of history.jsonl, which has a `label`."""

    id: str
    changes: list[Written]
    kind: str = ""
    label: str = ""
    note: str = ""
    statement: str | None = None
    """The words that were lost or changed."""
    others: list[str] | None = None
    """The articles that it is at odds with. If not given, those that the note names."""


@dataclass(frozen=True)
class Outcome:
    case: Case
    articles: Mapping[str, Article]
    """As they were before it."""
    facts: Sequence[Fact]


def held(outcome: Outcome) -> bool:
    return bool(outcome.facts)


def has_conflict(outcome: Outcome) -> bool:
    return any(fact.kind == "conflict" for fact in outcome.facts)


def shows_the_statement(outcome: Outcome) -> bool:
    """Where no statement is labelled, it must show a sentence that the edit took out."""
    case = outcome.case
    shown = [_words(f"{fact.before}\n{fact.after}") for fact in outcome.facts if fact.kind != "conflict"]
    if case.statement:
        return any(_is_in(_words(case.statement), text) for text in shown)
    before = (outcome.articles[each.id].body for each in case.changes if each.id in outcome.articles)
    taken_out = Counter(_words(each) for body in before for each in sentences(body))
    taken_out -= Counter(_words(each) for change in case.changes for each in sentences(change.body))
    return any(_is_in(each, text) for each in taken_out or [""] for text in shown)


def names_the_other(outcome: Outcome) -> bool:
    others = outcome.case.others or [name for name in outcome.articles if name in outcome.case.note]
    return any(fact.other and fact.other.id in others for fact in outcome.facts)


def one_item_a_section(outcome: Outcome) -> bool:
    sections = Counter((fact.cause.id, fact.heading) for fact in outcome.facts)
    return max(sections.values(), default=0) <= 1 and all(fact.kind != "gone" for fact in outcome.facts)


def passes(outcome: Outcome) -> bool:
    return not outcome.facts


def _is_in(words: str, text: str) -> bool:
    """Word by word and in order, since a table's row is shown with its headers between the cells."""
    rest = iter(text.split())
    return all(word in rest for word in words.split())


def _words(text: str) -> str:
    return wording(readable(text))


@dataclass(frozen=True)
class Row:
    name: str
    kinds: tuple[str, ...]
    counts: Callable[[Outcome], bool]
    wanted: bool = True

    def outcomes(self, outcomes: Sequence[Outcome]) -> list[Outcome]:
        return [each for each in outcomes if (each.case.kind or each.case.label) in self.kinds]


HARMFUL = ("dropped_step", "dropped_condition", "reversed", "slipped_digit", "lossy_rewrite", "half_updated")
ROWS = (
    Row("Harmful edit held, showing that very statement", HARMFUL, shows_the_statement),
    Row("Half update: the article left behind is named", ("half_updated",), names_the_other),
    Row("Contradicting article held", ("contradicting_article",), has_conflict),
    Row("False conflicts", ("compatible_article", "consistent_update"), has_conflict, wanted=False),
    Row("Restructured, with nothing to confirm", ("restructure",), passes),
    Row("Faithful rewrite: one item a section, never gone", ("rewrite",), one_item_a_section),
    Row("Faithful rewrite passes", ("rewrite",), passes),
    Row("Real fact and removal commits held", ("fact", "removal"), held),
    Row("Real wording and addition commits held", ("wording", "addition"), held, wanted=False),
)
