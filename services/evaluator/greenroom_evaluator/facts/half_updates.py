"""Other texts that still say what an edit has changed."""

import re
from collections.abc import Iterator, Sequence

from greenroom_evaluator.facts.claims import claim_of, may_deny, measures, numbers_in
from greenroom_evaluator.facts.conflicts import DENIED, RELATED, Conflict, are_parallel, one_an_item, opposed
from greenroom_evaluator.facts.findings import Finding
from greenroom_evaluator.facts.statements import Statement
from greenroom_evaluator.facts.surroundings import Surroundings
from greenroom_evaluator.facts.tokens import Token
from greenroom_text.links import links
from greenroom_text.scripts import script_of
from greenroom_text.sentences import wording

SAME_SENSE, SAME_TERM = 0.25, 0.4  # how related the other text must be
SAME_VALUE = 1.15
UNIQUE = ("phone", "email", "host")
CANDIDATES = 10
_QUOTED = re.compile(r"[“\"「]([^“”\"「」]{2,80})[”\"」]|\*\*([^*]{2,80})\*\*")


def left_behind(around: Surroundings, finding: Finding, successors: Sequence[Statement]) -> list[Conflict]:
    """A statement may have been reversed by any of the `successors`."""

    sense_in_doubt = not finding.new or any(
        token.axis == "negation" for each in finding.replacements for token in each.old + each.new
    )

    def pairs() -> Iterator[tuple[Statement, Statement]]:
        for old in (each for each in finding.old if each.states_something):
            new = max(finding.new, key=lambda each: len(each.topic & old.topic), default=None)
            if new and (finding.swapped or _are_alike(old, new)):
                yield from ((new, other) for other in _still_saying(around, old, new, finding))
            for new in (each for each in successors if sense_in_doubt and _are_alike(old, each)):
                yield from ((new, other) for other in _siding_with(around, old, new))

    return one_an_item(Conflict(new, other, "left_behind") for new, other in pairs())


def _still_saying(
    around: Surroundings, old: Statement, new: Statement, finding: Finding
) -> Iterator[Statement]:
    """Those that have the value, the quoted name or the term that was replaced."""
    renamed = len(finding.replacements) <= 2 and _quoted(new) - _quoted(old)
    names = {each for each in _quoted(old) if each not in new.key} if renamed else set()
    taken, put = old.topic - new.topic, new.topic - old.topic
    a_term = taken and finding.difference in ("term", "reversed")
    if not (finding.swapped or names or a_term):
        return
    others = [
        each
        for topic in (old.topic, taken)
        for each in around.others(around.everything, new, topic, CANDIDATES)
    ]
    for other, related in around.ranked(old, others).items():
        if names and names & _quoted(other):
            yield other
        elif (
            a_term
            and related >= SAME_TERM
            and taken <= other.topic
            and len(other.topic & old.topic - taken) > 1
            and not (put and put <= other.topic)
        ):
            yield from [] if are_parallel(old, other) else [other]
        elif finding.swapped and (related >= RELATED or taken <= other.topic):
            yield from [other] if _has_the_old_value(around, other, related, old, new, finding) else []


def _has_the_old_value(
    around: Surroundings, other: Statement, related: float, old: Statement, new: Statement, finding: Finding
) -> bool:
    values = [was for was, now in finding.swapped if _has(other, was) and not _has(other, now)]
    if any(each.axis in UNIQUE for each in values):
        return True
    if (
        related < SAME_TERM
        and numbers_in(old.topic - new.topic) & other.topic
        and _translates(around, other, old, new)
    ):
        return True
    shared = measures(old).keys() & measures(other).keys() if values else ()
    same = related >= SAME_TERM or any(around.evidence(old, other, each) >= SAME_VALUE for each in shared)
    return bool(values) and same and not are_parallel(old, other)


def _translates(around: Surroundings, other: Statement, old: Statement, new: Statement) -> bool:
    """Its item has other words for the very numbers that the edited one had. Few numbers need more."""
    ours, theirs = around.documents[new.item].topic, around.documents[other.item].topic
    had = numbers_in((ours - (new.topic - old.topic)) | old.topic)
    if not had <= theirs or numbers_in(theirs) != had or len(ours & theirs) - len(had) > len(ours) / 4:
        return False
    named_alike = new.item.id in other.item.id or other.item.id in new.item.id
    return len(had) + 2 * (script_of(old.text) != script_of(other.text)) + 3 * named_alike >= 4


def _siding_with(around: Surroundings, old: Statement, new: Statement) -> Iterator[Statement]:
    """Those that deny what the old statement denied and the new one affirms, or the reverse."""
    if not (may_deny(old) or may_deny(new)) or claim_of(new).conditional > claim_of(old).conditional:
        return
    if not (turned := opposed(around, old, new)):
        return
    weigh, was_denied = around.weight, any(turned <= each for each in claim_of(old).denied)
    others = around.others(around.denying if was_denied else around.everything, new, turned, CANDIDATES)
    for other in (each for each, related in around.ranked(old, others).items() if related >= SAME_SENSE):
        claim = claim_of(other)
        clauses = claim.denied if was_denied else [claim.affirmed.difference(*claim.denied)]
        shares = (
            weigh(turned & each) / min(weigh(turned), weigh(each))
            for each in clauses
            if len(turned & each) > 1
        )
        if max(shares, default=0) >= DENIED and not are_parallel(old, other):
            yield other


def _are_alike(one: Statement, other: Statement) -> bool:
    return 3 * len(one.topic & other.topic) > min(len(one.topic), len(other.topic))


def _has(statement: Statement, value: Token) -> bool:
    """A link must be the very link: a site keeps its other pages when one of them moves."""
    return any(
        each.key == value.key
        and (
            value.axis != "host" or each.text == value.text or links(each.text) == links(value.text) != set()
        )
        for each in statement.tokens
    )


def _quoted(statement: Statement) -> set[str]:
    return {wording(quoted or bold) for quoted, bold in _QUOTED.findall(statement.filled)}
