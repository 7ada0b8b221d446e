"""Values that were replaced by others."""

from collections.abc import Set
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from greenroom_evaluator.facts.diffs import Diff, distance, firm, keys
from greenroom_evaluator.facts.statements import OWN_SITE
from greenroom_evaluator.facts.tokens import Token

IMPLAUSIBLE_FACTOR = 10


class Swap(NamedTuple):
    old: Token
    new: Token

    @property
    def is_implausible(self) -> bool:
        if not ((old := self.old.quantity) and (new := self.new.quantity)):
            return False
        (was, unit), (now, new_unit) = old.measure, new.measure
        return is_implausible(was, now) if unit == new_unit else is_implausible(old.value, new.value)


def is_implausible(before: Decimal, after: Decimal) -> bool:
    low, high = sorted((abs(before), abs(after)))
    return before * after < 0 or (high > 0 and high >= low * IMPLAUSIBLE_FACTOR)


def swaps(diff: Diff, nearby: Set[str]) -> list[Swap]:
    """A value in the very place of another, or a new one of the dimension of one that is not `nearby`."""
    if not (diff.lost or diff.gained) and all(each.kind == "value" for each in diff.taken + diff.put):
        traded = [Swap(each.old[0], each.new[0]) for each in diff.replacements if each.old and each.new]
        return traded or _mistyped_addresses(diff)
    had, has = keys(diff.old), keys(diff.new)
    gone = [
        each
        for each in diff.lost
        if each.kind == "value" and (each.axis != "host" or each.weak or each.key not in has)
    ]
    come = [each for each in diff.gained if each.kind == "value" and each.key != OWN_SITE]
    in_place = [
        Swap(old, new)
        for each in diff.replacements
        for old, new in product(each.old, each.new if each.is_small else ())
        if old in gone and new in come
    ]
    alike = [
        Swap(old, new)
        for old, new in product(filter(_is_exact, gone), filter(_is_exact, come))
        if old.axis == new.axis and old.key not in nearby and new.key not in had
    ]
    found: dict[Token, Swap] = {}
    for each in filter(_differs, in_place + alike):
        found.setdefault(each.old, each)
    return list(found.values()) or _mistyped_addresses(diff)


def _is_exact(value: Token) -> bool:
    return value.quantity is None or value.quantity.firm


def _differs(swap: Swap) -> bool:
    """A link's target is no successor of its text. A number that only lacks its unit is left in doubt."""
    old, new = swap
    if "host" in (old.axis, new.axis):
        return (old.axis, old.weak) == (new.axis, new.weak)
    return not (old.quantity and new.quantity and old.quantity.agrees_with(new.quantity))


def _mistyped_addresses(diff: Diff) -> list[Swap]:
    """A page that moves on its site gets another path. One that is spelled out and a letter off is a slip."""
    was, now = (
        {each.text.lower().rstrip("/"): each for each in firm(side) if each.axis == "host"}
        for side in (diff.old, diff.new)
    )
    pairs = product([each for each in was if each not in now], [each for each in now if each not in was])
    return [Swap(was[old], now[new]) for old, new in pairs if distance(old, new) == 1]
