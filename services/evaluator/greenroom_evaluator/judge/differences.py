"""The built-in comparison of two answers: what became of each sentence of the live one."""

from greenroom_chassis.language.statements import Statement
from greenroom_chassis.language.support import Reference
from greenroom_evaluator.judge.judge import Answers, Comparison

KEPT_BAR = 0.8
SAME_SENTENCE_BAR = 0.6


def compare_answers(answers: Answers) -> Comparison:
    """Embeddings stay out of it: a neighbouring article is just what they take for the same."""
    live, candidate = Reference(answers.live_answer), Reference(answers.candidate_answer)
    missing = [each for each in live.statements if each.content and not _keeps(candidate, each)]
    if not missing:
        added = [each for each in candidate.statements if each.content and not _keeps(live, each)]
        return _because("changed", "It now also says", added[0]) if added else Comparison(verdict="same")

    edited, remaining = Reference(answers.new_text), Reference(answers.new_text, *answers.candidate_sources)
    gone = [each for each in missing if not _keeps(remaining, each)]
    updates = [_update_of(each, candidate, edited) for each in gone]
    if None in updates:
        return _because("lost", "It no longer says", gone[updates.index(None)])
    if update := next(filter(None, updates), None):
        return _because("updated", "It now says", update)
    return _because("changed", "The knowledge still has this, but the answer leaves it out", missing[0])


def _keeps(text: Reference, statement: Statement) -> bool:
    return text.weigh(statement).score >= KEPT_BAR


def _update_of(old: Statement, candidate: Reference, edited: Reference) -> Statement | None:
    """The same sentence with another value in it, taken from the edited text. A reversal is no update."""
    for new in candidate.nearest(old):
        shared = len(old.topic & new.topic) / max(1, len(old.topic))
        if (
            shared >= SAME_SENTENCE_BAR
            and new.content - old.content
            and not new.denies(old)
            and _keeps(edited, new)
        ):
            return new
    return None


def _because(verdict: str, lead: str, statement: Statement) -> Comparison:
    return Comparison.model_validate({"verdict": verdict, "reason": f'{lead}: "{statement.text[:300]}"'})
