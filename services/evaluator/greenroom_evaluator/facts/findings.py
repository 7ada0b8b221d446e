"""Statements that may no longer be made as they were."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

from greenroom_contracts.config.facts import Difference, FactKind
from greenroom_evaluator.facts.diffs import Replacement, firm
from greenroom_evaluator.facts.statements import Statement
from greenroom_evaluator.facts.swaps import Swap


@dataclass(frozen=True, eq=False)
class Finding:
    old: Sequence[Statement]
    new: Sequence[Statement]
    kind: FactKind = "reworded"
    difference: Difference = "rewritten"
    exact: bool = False
    """No judge can clear it."""
    replacements: Sequence[Replacement] = ()
    swapped: Sequence[Swap] = ()

    @property
    def signature(self) -> frozenset[Hashable]:
        """Equal where one decision was made in several places: one term, value, unit or host for another."""
        replaced = {each.key for each in self.replacements if any(each.key)}
        if len(self.swapped) == len(replaced) == 1:
            old, new = (each.quantity for each in self.swapped[0])
            if old and new and old.value == new.value:
                return frozenset([(old.unit, new.unit)])
        words = all(token.kind == "word" for each in self.replacements for token in firm(each.old + each.new))
        if self.swapped or (len(replaced) == 1 and words):
            return frozenset(
                [
                    *replaced,
                    *((old.key, new.key) if old.key != new.key else new.text for old, new in self.swapped),
                ]
            )
        return frozenset([tuple(tuple(each.key for each in side) for side in (self.old, self.new))])


def signature_of(findings: Iterable[Finding]) -> frozenset[Hashable]:
    return frozenset().union(*(each.signature for each in findings))


def olds(findings: Iterable[Finding]) -> list[Statement]:
    return [old for each in findings for old in each.old]


def news(findings: Iterable[Finding]) -> list[Statement]:
    return [new for each in findings for new in each.new]
