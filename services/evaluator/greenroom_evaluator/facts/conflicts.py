"""Statements at odds with those of other texts, as far as shared terms, values and negations can tell."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, product

from greenroom_contracts.config.facts import Difference
from greenroom_contracts.values import TitledItem
from greenroom_evaluator.facts.claims import (
    claim_of,
    may_deny,
    may_measure,
    measures,
    numbers_in,
    subject_of,
    subject_of_label,
)
from greenroom_evaluator.facts.statements import Statement
from greenroom_evaluator.facts.surroundings import Surroundings

MOST_OTHERS = 5  # items named for one statement
FEW = 4
RELATED, CLOSE = 0.15, 0.6
NEARLY_AS_RELATED = 0.7
HALF, NEARLY_ALL = 0.5, 0.85  # of their terms, that two statements share
SAME_MATTER = 1.15  # a little more than one term that hardly any other statement has
DENIED, FLATLY_DENIED = 0.5, 0.9  # of a denied clause, what is affirmed: by an edit, and by another text


@dataclass(frozen=True)
class Conflict:
    statement: Statement
    other: Statement
    difference: Difference = "contradiction"
    note: str = ""


def contradictions(
    around: Surroundings, new: Statement, earlier: Sequence[Statement] = (), *, only_close: bool = False
) -> list[Conflict]:
    """What the `earlier` statements in its place were at odds with too is left out.

    Among very many pairs, loose likenesses are mostly chance: `only_close` asks for much the same statement.
    """
    others = chain(
        _other_values(around, new, earlier, only_close), _opposites(around, new, earlier, only_close)
    )
    return one_an_item(
        Conflict(new, each) for each in others if not (are_parallel(new, each) or _are_variants(new, each))
    )


def scan(around: Surroundings) -> Iterator[Conflict]:
    """Of all the texts. One of two that conflict has a number or a negation."""
    for statement in around.statements:
        if may_measure(statement) or may_deny(statement):
            yield from contradictions(around, statement, only_close=True)


def _other_values(
    around: Surroundings, new: Statement, earlier: Sequence[Statement], only_close: bool
) -> Iterator[Statement]:
    """The likest statements that have one of its measures, unless one of their items has its value too."""
    ranked = _measuring_alike(around, new, only_close) if may_measure(new) else {}
    for measure, values in measures(new).items() if ranked else ():
        stating = [
            each
            for each in ranked
            if measure in measures(each) and around.evidence(new, each, measure) >= SAME_MATTER
        ]
        likest = [each for each in stating if ranked[each] >= NEARLY_AS_RELATED * ranked[stating[0]]]
        theirs = (measures(each).get(measure, ()) for other in likest for each in around.beside(other))
        if not any(measure in measures(each) for each in earlier) and all(map(values.isdisjoint, theirs)):
            yield from likest


def _measuring_alike(around: Surroundings, new: Statement, only_close: bool) -> dict[Statement, float]:
    if only_close:
        others = [
            each
            for each in around.others(around.measuring, new, subject_of(new), FEW, FEW)
            if _overlap(new, each) >= HALF
        ]
        if any(numbers_in(each.topic) == numbers_in(new.topic) != set() for each in others):
            return {}
    else:
        others = around.others(around.measuring, new, new.topic | subject_of_label(new.item.title))
    least = CLOSE if only_close else RELATED
    return {each: related for each, related in around.ranked(new, others).items() if related >= least}


def _opposites(
    around: Surroundings, new: Statement, earlier: Sequence[Statement], only_close: bool
) -> Iterator[Statement]:
    denies = may_deny(new)
    index = around.everything if denies else around.denying
    for other in around.others(index, new, new.topic, FEW, 2 if only_close else FEW):
        if (
            _overlap(new, other) >= (NEARLY_ALL if only_close else HALF)
            and denies != may_deny(other)
            and new.key != other.key
        ):
            unconditional = new.topic == other.topic or not (
                claim_of(new).conditional or claim_of(other).conditional
            )
            if (
                unconditional
                and opposed(around, new, other, FLATLY_DENIED)
                and not any(opposed(around, each, other) for each in earlier)
            ):
                yield other


def opposed(around: Surroundings, one: Statement, other: Statement, share: float = DENIED) -> frozenset[str]:
    """The terms that one denies and the other affirms, if they are that share of a denied clause."""
    claims = (claim_of(one), claim_of(other))
    for denying, affirming in (claims, claims[::-1]):
        for denied in denying.denied:
            both = (denied & affirming.affirmed).difference(*affirming.denied)
            if (
                len(both) > 1
                and around.weight(both) >= max(1, share * around.weight(denied))
                and not denied <= denying.affirmed
            ):
                return both
    return frozenset()


def are_parallel(one: Statement, other: Statement) -> bool:
    """Each names something that the other does not, as two lines of a price list do."""
    ours, theirs = ({token.key for token in each.tokens if token.is_name} for each in (one, other))
    return bool(
        ours - other.topic - subject_of_label(other.context)
        and theirs - one.topic - subject_of_label(one.context)
    )


def _are_variants(one: Statement, other: Statement) -> bool:
    """They open alike but for a word or two, as "Standard delivery takes" and "Express delivery takes" do."""
    ours, theirs = (
        [token.key if token.kind == "word" else "" for token in each.tokens[:5]] for each in (one, other)
    )
    for left, right in product((1, 2), repeat=2):
        openings, rest = [*ours[:left], *theirs[:right]], ours[left : left + 2]
        if (
            all(openings + rest)
            and len(set(openings)) == left + right
            and len(rest) == 2
            and rest == theirs[right : right + 2]
        ):
            return True
    return False


def one_an_item(conflicts: Iterable[Conflict]) -> list[Conflict]:
    found: dict[TitledItem, Conflict] = {}
    for each in conflicts:
        found.setdefault(each.other.item, each)
        if len(found) == MOST_OTHERS:
            break
    return list(found.values())


def _overlap(one: Statement, other: Statement) -> float:
    return len(one.topic & other.topic) / max(len(one.topic), len(other.topic))
