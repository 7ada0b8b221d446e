"""The built-in comparison of two answers: what became of each sentence of the live one."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from greenroom_chassis.language.sentences import wording
from greenroom_chassis.language.statements import Statement
from greenroom_chassis.language.support import Reference
from greenroom_chassis.language.terms import terms
from greenroom_evaluator.judge.judge import Answers, Comparison

KEPT_BAR = 0.95
SAME_SENTENCE_BAR = 0.6


def compare_answers(answers: Answers) -> Comparison:
    """Embeddings stay out of it: a neighbouring article is just what they take for the same."""
    live, candidate = Reference(answers.live_answer), Reference(answers.candidate_answer)
    edited, before = Reference(answers.new_text), Reference(answers.live_answer, *answers.live_sources)
    fresh = [each for each in candidate.statements if edited.quotes(each) and not before.quotes(each)]
    for old in live.statements:
        if any(_is_cut_from(new, old) for new in fresh) and old.wording not in wording(answers.new_text):
            return _because("lost", "Words are cut out of", old)

    missing = _lacking(candidate, live.statements)
    if not missing:
        added = _lacking(live, candidate.statements)
        return _because("changed", "It now also says", added[0]) if added else Comparison(verdict="same")

    gone = _lacking(Reference(answers.new_text, *answers.candidate_sources), missing)
    rewritten = (
        [each for each in _lacking(before, candidate.statements) if _keeps(edited, each)] if gone else []
    )
    asked = Statement(answers.question).topic
    updates = [next((new for new in rewritten if _succeeds(new, old, asked)), None) for old in gone]
    if None in updates:
        return _because("lost", "It no longer says", gone[updates.index(None)])
    if update := next(filter(None, updates), None):
        return _because("updated", "It now says", update)
    return _because("changed", "The knowledge still has this, but the answer leaves it out", missing[0])


def _lacking(text: Reference, statements: Sequence[Statement]) -> list[Statement]:
    return [each for each in statements if not text.quotes(each) and each.content and not _keeps(text, each)]


def _keeps(text: Reference, statement: Statement) -> bool:
    """In one sentence or two in a row. Terms that are scattered over an article keep nothing."""
    if text.quotes(statement):
        return True
    enough = KEPT_BAR * len(statement.content)
    pairs = pairwise([*text.statements, Statement("")])
    return any(
        len(statement.content & (one.content | other.content)) >= enough
        and not Reference(one.text, other.text).weigh(statement).conflict
        for one, other in pairs
    )


def _is_cut_from(new: Statement, old: Statement) -> bool:
    """The same sentence with words taken out and none put in. In a long one, two words can be the answer."""
    was, now = old.wording.split(), new.wording.split()
    remaining = iter(was)
    if not all(word in remaining for word in now):
        return False
    cut = [
        word for word in (Counter(was) - Counter(now)).elements() if terms(word) and not word.endswith("ly")
    ]
    return len("".join(cut)) > 1 or any(map(str.isdigit, cut))  # one Chinese character is often a particle


def _succeeds(new: Statement, old: Statement, asked: frozenset[str]) -> bool:
    """The same sentence with another value, or the same values in other words. Not a cut, nor a reversal."""
    shared, dropped = old.topic & new.topic, old.topic - new.topic
    if new.denies(old):
        return False
    if old.topic != new.topic and not len(shared) >= SAME_SENTENCE_BAR * len(old.topic) > 0:
        reworded = bool(shared and new.topic - old.topic) and _values(old) == _values(new)
        return reworded and any(each.unit for each in old.quantities)
    lost_a_value = len(_values(new)) < len(_values(old)) and new.content <= old.content
    shortened = len(old.content) - len(new.content) > 1 + len(old.content) // 10
    return not (lost_a_value or shortened or dropped & asked)  # asked about shoes, and now it is phones


def _values(statement: Statement) -> list[str]:
    return sorted(each.term for each in statement.quantities if each.firm)


def _because(verdict: str, lead: str, statement: Statement) -> Comparison:
    return Comparison.model_validate({"verdict": verdict, "reason": f'{lead}: "{statement.text[:300]}"'})
