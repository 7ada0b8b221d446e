"""A sentence taken apart into what it speaks of, its numbers and its negations."""

import re
from decimal import Decimal
from functools import cached_property, lru_cache

from greenroom_text.negation import Clause, clauses, contradicts, without_negation
from greenroom_text.numbers import Amounts, Quantity, quantities
from greenroom_text.sentences import plain, sentences, wording
from greenroom_text.terms import terms

_LONGEST_PASSAGE = 4000
_LOOSE_APOSTROPHE = re.compile(r"(?<=\w) ?' ?(?=(?:s|m|t|d|ve|re|ll)\b)")
_SMALL_TALK = re.compile(
    r"\b(?:i(?:'m| am) (?:not (?:\w+ )?sure|sorry|afraid|happy to help)|i (?:do not|don't) know"
    r"|i (?:do |just )?(?:know|think|believe|hope th(?:is|at) helps)|(?:good|great) question"
    r"|(?:that|you)(?:'s| is|'re| are) (?:right|true|correct)|yes|yeah|yep|well|oh|ok|okay|sure|actually"
    r"|really|indeed|absolutely|certainly|of course|however|unfortunately|sorry"
    r"|(?:give me|just) one (?:second|minute))\b|^step \d(?=:)"
    r"|[您你]好|是的|好的|很?抱歉|请注意|哪一天",
    re.IGNORECASE,
)
_LATIN_WORD = re.compile(r"[A-Za-z]{2,}")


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
    def sequence(self) -> list[str]:
        """Its terms in order, without negations. A quantity is "#" and its value, however it is spelled."""
        found, start = [], 0
        for quantity in self.quantities:
            found += terms(without_negation(self._plain[start : quantity.start]))
            found.append(quantity.term)
            start = quantity.end
        return found + terms(without_negation(self._plain[start:]))

    @cached_property
    def content(self) -> frozenset[str]:
        return frozenset(self.sequence)

    @cached_property
    def skeleton(self) -> list[str]:
        """What is left when its numbers go too."""
        return [term for term in self.sequence if term[0] != "#"]

    @cached_property
    def topic(self) -> frozenset[str]:
        return frozenset(self.skeleton)

    @cached_property
    def common_words(self) -> dict[str, str]:
        """By term, without names: "Monday" is close to "Friday" in meaning, and never the same."""
        found = (
            word[0] for word in _LATIN_WORD.finditer(self._plain) if word[0].islower() or not word.start()
        )
        return {term: word.lower() for word in found for term in terms(word) if term in self.topic}

    @cached_property
    def clauses(self) -> tuple[Clause, ...]:
        return clauses(self._plain)

    @cached_property
    def _plain(self) -> str:
        return _SMALL_TALK.sub(" ", _LOOSE_APOSTROPHE.sub("'", plain(self.text))).strip(" ,")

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
        if len(ours) == len(theirs) and self.skeleton == other.skeleton:
            return next(
                (one for one, its in zip(ours, theirs, strict=True) if not one.agrees_with(its)), None
            )
        stated, known = Amounts(ours), Amounts(theirs)
        dropped = {trait for each in theirs if each not in stated for trait in _traits(each)}
        return next((each for each in ours if each not in known and dropped & _traits(each)), None)


def _traits(quantity: Quantity) -> set[Decimal | str | None]:
    """One quantity can have replaced another that has its value or its kind of unit. "One of the" has not."""
    return {quantity.value, quantity.measure[1]} if quantity.firm or quantity.value > 1 else set()


def statements(text: str) -> tuple[Statement, ...]:
    """Passages are met again and again, and a run meets a few whole entries, so both are remembered."""
    return _of_passage(text) if len(text) <= _LONGEST_PASSAGE else _of_entry(text)


def _split(text: str) -> tuple[Statement, ...]:
    return tuple(Statement(sentence) for sentence in sentences(text))


_of_passage, _of_entry = lru_cache(1000)(_split), lru_cache(4)(_split)
