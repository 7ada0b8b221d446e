"""Policy numbers. An edited one is a single fact, however many texts write it."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from greenroom_contracts.config.configurations import Configuration, Policy, policy_keys
from greenroom_contracts.config.facts import Fact
from greenroom_contracts.values import Item, TitledItem
from greenroom_evaluator.facts.documents import Document
from greenroom_evaluator.facts.report import AlteredStatement, fact_id
from greenroom_evaluator.facts.swaps import is_implausible
from greenroom_text.sentences import wording
from greenroom_text.units import in_base_unit, unit_named


def as_document(policy: Policy) -> Document:
    return Document(TitledItem(kind="policy", id=policy.key, title=policy.label), _stated(policy))


def policy_facts(baseline: Configuration, candidate: Configuration) -> Iterator[Fact]:
    now = {policy.key: policy for policy in candidate.policies}
    still_stated = {wording(_stated(policy)) for policy in candidate.policies}
    for old in baseline.policies:
        new = now.get(old.key)
        before, after = _stated(old), _stated(new) if new else ""
        fact = Fact(
            id=fact_id("policy", old.key, before, after),
            kind="changed" if new else "gone",
            difference="value" if new else "item_removed",
            before=before,
            after=after,
            cause=as_document(new or old).item,
        )
        if new is None:
            if wording(before) not in still_stated:
                yield fact
        elif (Decimal(old.value), _unit(old)) != (Decimal(new.value), _unit(new)):
            jump = is_implausible(*(in_base_unit(Decimal(each.value), _unit(each))[0] for each in (old, new)))
            yield Fact.of(fact, risk="implausible" if jump else None)
        elif wording(old.label) != wording(new.label):
            yield Fact.of(fact, difference="term")


def statements_that_write(fact: Fact, writers: Iterable[Document]) -> Iterator[tuple[Item, AlteredStatement]]:
    for document in writers:
        for each in document.statements:
            if fact.cause.id in policy_keys(each.written):
                yield document.item.item, AlteredStatement(each.filled, fact.id)


def _stated(policy: Policy) -> str:
    return f"{policy.label}: {policy.value} {policy.unit}".rstrip()


def _unit(policy: Policy) -> str:
    return unit_named(policy.unit) or policy.unit.casefold()
