"""A sentence taken apart into what it speaks of, its numbers and its negations."""

from functools import cached_property, lru_cache

from greenroom_chassis.language.negation import Clause, clauses, contradicts, without_negation
from greenroom_chassis.language.numbers import Quantity, quantities
from greenroom_chassis.language.sentences import plain, sentences, wording
from greenroom_chassis.language.terms import terms

_LONGEST_REMEMBERED = 4000


class Statement:
    """Each part is worked out when first asked for, so a quote costs only its wording."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def wording(self) -> str:
        return wording(self.text)

    @cached_property
    def quantities(self) -> list[Quantity]:
        return quantities(self._plain)

    @cached_property
    def topic(self) -> frozenset[str]:
        """Its terms apart from numbers, units and negations."""
        starts = [*(quantity.start for quantity in self.quantities), None]
        ends = [0, *(quantity.end for quantity in self.quantities)]
        between = " ".join(self._plain[end:start] for end, start in zip(ends, starts, strict=True))
        return frozenset(terms(without_negation(between)))

    @cached_property
    def content(self) -> frozenset[str]:
        """Its topic and its numbers, however they are spelled."""
        return self.topic | {f"#{quantity.measure[0].normalize()}" for quantity in self.quantities}

    @cached_property
    def clauses(self) -> tuple[Clause, ...]:
        return clauses(self._plain)

    @cached_property
    def _plain(self) -> str:
        return plain(self.text)

    @property
    def negations(self) -> int:
        return sum(len(clause.denied) for clause in self.clauses)

    def denies(self, other: "Statement") -> bool:
        if self.topic == other.topic:
            return self.negations != other.negations
        return any(contradicts(clause, other.clauses) for clause in self.clauses)

    def changed_number(self, other: "Statement") -> Quantity | None:
        """A quantity that stands where the other statement has a different one."""
        ours, theirs = self.quantities, other.quantities
        if len(ours) == len(theirs) and _skeleton(self) == _skeleton(other):
            return next((one for one, its in zip(ours, theirs, strict=True) if not one.is_among([its])), None)
        dropped = [each for each in theirs if not each.is_among(ours)]
        added = [each for each in ours if not each.is_among(theirs)]
        return next((new for new in added for old in dropped if _could_replace(new, old)), None)


def _skeleton(statement: Statement) -> list[str]:
    return [term for term in terms(statement.text) if term in statement.topic]


def _could_replace(new: Quantity, old: Quantity) -> bool:
    return new.value == old.value or (new.measure[1] == old.measure[1] and new.firm == old.firm)


def statements(text: str) -> tuple[Statement, ...]:
    """Passages are met again and again, so short texts are remembered."""
    return _remembered(text) if len(text) <= _LONGEST_REMEMBERED else _split(text)


def _split(text: str) -> tuple[Statement, ...]:
    return tuple(Statement(sentence) for sentence in sentences(text))


_remembered = lru_cache(1000)(_split)
