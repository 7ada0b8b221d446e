"""What a statement is about, what it measures and what it denies: the parts by which two texts conflict."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from greenroom_evaluator.facts.grammar import FILLERS, marker_of
from greenroom_evaluator.facts.statements import Statement, spoken
from greenroom_evaluator.facts.tokens import Token, clauses, tokens
from greenroom_text.numerals import CHINESE_DIGITS, ENGLISH_NUMBERS
from greenroom_text.terms import is_cjk, terms
from greenroom_text.units import unit_named

LONGEST_ITEM = 6  # terms; a longer one is a sentence of its own
_DAYS = dict.fromkeys(("business day", "week", "month", "night"), "day")
_NUMBER_TERMS = frozenset(terms(" ".join(ENGLISH_NUMBERS[2:])))
_NUMERAL = re.compile(rf"[\d十{''.join(CHINESE_DIGITS)}]")
_DENIAL = re.compile(r"[Nn](?:[Oo][TtNn]?\b|ever|['’]t)|[Uu]n(?:a[bv]|sup)|[不没无未非勿禁]")


class Claim(NamedTuple):
    """A condition neither affirms nor denies."""

    affirmed: frozenset[str]
    denied: tuple[frozenset[str], ...]
    """The terms of each negated clause."""
    conditional: bool


def may_measure(statement: Statement) -> bool:
    """A quick test, as is `may_deny`."""
    return bool(_NUMERAL.search(statement.filled)) or not _NUMBER_TERMS.isdisjoint(statement.topic)


def may_deny(statement: Statement) -> bool:
    return bool(_DENIAL.search(statement.filled) or _DENIAL.search(statement.completes))


def subject_of(statement: Statement) -> frozenset[str]:
    """Its terms, without numbers, units and grammar."""
    return frozenset(filter(_names_something, statement.topic))


@lru_cache(20_000)
def subject_of_label(label: str) -> frozenset[str]:
    return frozenset(filter(_names_something, terms(label)))


def terms_of_values(statement: Statement) -> set[str]:
    """Such as "work" in "5 working days"."""
    return {term for each in statement.tokens if each.quantity for term in terms(each.text)}


def numbers_in(topic: Iterable[str]) -> set[str]:
    return {term for term in topic if term[0].isdigit()}


def measures(statement: Statement) -> dict[str, set[str]]:
    """Its quantities, by their unit or by what they count. Words cannot tell whose a phone number is."""
    found: dict[str, set[str]] = {}
    for token, following in pairwise([*statement.tokens, None]) if may_measure(statement) else ():
        if token and (quantity := token.quantity):
            counts = (
                quantity.value > 1 and following and following.kind == "word" and not following.after_pause
            )
            if quantity.unit:
                found.setdefault(_DAYS.get(quantity.unit, quantity.unit), set()).add(token.key)
            elif counts and following:
                found.setdefault(following.key, set()).add(token.key)
    return found


def claim_of(statement: Statement) -> Claim:
    """An item of a list such as "We do not accept:" is denied."""
    subject, conditional = subject_of(statement), _is_conditional(statement.tokens)
    above = tokens(spoken(statement.completes)) if len(subject) <= LONGEST_ITEM else ()
    if _denies(clauses(above)[-1]) and not _is_conditional(above) and not _denies(statement.tokens):
        return Claim(frozenset(), (subject,), conditional)
    said = [
        list(takewhile(lambda each: each.axis != "condition", clause)) for clause in clauses(statement.tokens)
    ]
    affirmed = subject & {term for each in said if not _denies(each) for term in _terms(each)}
    return Claim(affirmed, tuple(subject & _terms(each) for each in said if _denies(each)), conditional)


def _is_conditional(sequence: Sequence[Token]) -> bool:
    return any(each.axis in ("condition", "limit") for each in sequence)


def _denies(clause: Sequence[Token]) -> bool:
    return any(each.axis == "negation" for each in clause)


def _terms(clause: Sequence[Token]) -> set[str]:
    """Stems, and pairs of Chinese characters."""
    keys = [each.key for each in clause]
    return {*keys, *(one + other for one, other in pairwise(keys))}


@lru_cache(200_000)
def _names_something(term: str) -> bool:
    if is_cjk(term):
        return len(term) > 1 and not any(
            marker_of(each) or each in FILLERS or _NUMERAL.match(each) for each in (term, *term)
        )
    is_a_unit = unit_named(term) or unit_named(f"{term}e")
    return len(term) > 1 and not (term[0].isdigit() or term in _NUMBER_TERMS or is_a_unit or marker_of(term))
