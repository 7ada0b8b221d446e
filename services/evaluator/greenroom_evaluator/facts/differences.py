"""What a rewrite does to the sense of its statements, as far as exact rules can tell."""

from collections.abc import Sequence, Set
from dataclasses import replace
from functools import lru_cache
from itertools import product

from greenroom_evaluator.facts.alignment import Rewrite
from greenroom_evaluator.facts.diffs import SMALL_EDIT, Diff, Replacement, Tokens, firm, keys
from greenroom_evaluator.facts.findings import Finding
from greenroom_evaluator.facts.grammar import PREPOSITIONS, RESTRICTING, are_opposite_words
from greenroom_evaluator.facts.statements import Statement, spoken
from greenroom_evaluator.facts.swaps import swaps
from greenroom_evaluator.facts.tokens import Token, tokens
from greenroom_evaluator.facts.word_order import keeps_its_order

MOST_TOKENS = 600  # of a rewrite that is compared token by token


def compare(rewrite: Rewrite, values_nearby: Set[str] = frozenset()) -> Finding | None:
    """None: all that was said is still said. `values_nearby` are in the section's other new statements."""
    old, new = ([token for each in side for token in each.tokens] for side in (rewrite.old, rewrite.new))
    if len(old) + len(new) > MOST_TOKENS:
        return Finding(rewrite.old, rewrite.new)
    diff = Diff(old, new)
    finding = Finding(rewrite.old, rewrite.new, replacements=diff.replacements)
    if swapped := swaps(diff, values_nearby):
        link = all(each.old.axis == "host" for each in swapped)
        return replace(
            finding, kind="changed", difference="link" if link else "value", exact=True, swapped=swapped
        )

    lost, gained = _unexplained(diff, rewrite)
    is_a_label = not any(each.states_something for each in rewrite.old)
    if is_a_label and bool(rewrite.old[0].cells) != bool(rewrite.new[0].cells):
        return None  # a table's header has come or gone
    denied = _is_denial(lost, gained)
    opposed = any(_has_opposites(each, in_a_label=is_a_label) for each in diff.replacements)
    if (denied or opposed) and len(lost + gained) <= SMALL_EDIT:
        exact = denied and not is_a_label and keys(lost + gained) <= {"not", "can"}
        return replace(finding, kind="changed", difference="reversed", exact=exact)
    if is_a_label:
        return replace(finding, difference="term") if _is_renamed(rewrite.old[0], diff) else None
    if lost:
        return _replacement(finding, lost, gained) if gained else _cut(finding, lost)
    if _restricts(gained):
        return replace(finding, kind="changed", difference="condition")
    narrowed = any(_narrows(each, gained) for each in diff.replacements)
    return finding if opposed or narrowed or not keeps_its_order(rewrite, diff) else None


def _unexplained(diff: Diff, rewrite: Rewrite) -> tuple[list[Token], list[Token]]:
    """A word is still said if the other side has it in its context, unless another word took its place."""
    lost, gained = firm(diff.lost), firm(diff.gained)
    if any(set(each.old) & set(lost) and set(each.new) & set(gained) for each in diff.replacements):
        return lost, gained
    return _unsaid(lost, rewrite.old[0], rewrite.new), _unsaid(gained, rewrite.new[0], rewrite.old)


def _unsaid(found: Tokens, own: Statement, others: Sequence[Statement]) -> list[Token]:
    if not found:
        return []
    said = {key for each in others for key in keys(each.tokens) | _keys_of(each.context)}
    governing = _keys_of(others[0].completes or others[0].lead_in) - _keys_of(own.completes or own.lead_in)
    return [each for each in found if each.key not in (governing if each.axis in RESTRICTING else said)]


@lru_cache(1000)
def _keys_of(markdown: str) -> frozenset[str]:
    return frozenset(keys(tokens(spoken(markdown))))


def _is_denial(lost: list[Token], gained: list[Token]) -> bool:
    """A negation that comes or goes with a clause of its own is a condition instead."""
    with_a_clause = not (lost and gained) and any(each.kind == "word" for each in lost + gained)
    was, now = (sum(each.axis == "negation" for each in side) for side in (lost, gained))
    return was != now and not with_a_clause


def _has_opposites(replacement: Replacement, *, in_a_label: bool) -> bool:
    return replacement.is_small and any(
        (old.kind == "marker" and old.axis == new.axis and old.key.rstrip("=") != new.key.rstrip("="))
        or are_opposite_words(old.text.lower(), new.text.lower())
        for old, new in product(replacement.old, replacement.new)
        if not (in_a_label and old.weak and new.weak)
    )


def _is_renamed(label: Statement, diff: Diff) -> bool:
    """Most labels only help to find a text. But a name in one, or a short heading, says whom it is for."""
    replaced = [each for each in diff.replacements if all(each.key)]
    is_a_heading = (
        label.role == "label" and label.position and not label.cells and label.text[-1:] not in "?？"
    )
    if is_a_heading and len(label.tokens) <= SMALL_EDIT:
        return len(replaced) == len(diff.replacements) == 1
    return any(all(token.is_name for token in each.old + each.new) for each in replaced)


def _replacement(finding: Finding, lost: Tokens, gained: Tokens) -> Finding:
    first, *others = {each.key for each in finding.replacements if any(each.key)}
    if others or max(map(len, first)) > SMALL_EDIT:
        return finding
    return replace(
        finding, kind="changed" if lost[0].is_name and gained[0].is_name else "reworded", difference="term"
    )


def _cut(finding: Finding, lost: Tokens) -> Finding:
    """The loss of a word or two may be mere tightening."""
    slight = len(lost) <= SMALL_EDIT // 2 and all(each.kind == "word" for each in lost)
    if slight or any(each.old and firm(each.new) for each in finding.replacements):
        return finding
    return replace(finding, kind="gone", difference="condition" if _restricts(lost) else "statement_removed")


def _restricts(found: Tokens) -> bool:
    return any(each.axis in RESTRICTING for each in found)


def _narrows(replacement: Replacement, gained: Tokens) -> bool:
    """Words put into a statement may limit it, as "for members" does. An aside or a further item does not."""
    has_new_words = not set(gained).isdisjoint(replacement.new)
    return has_new_words and (not replacement.set_off or replacement.new[0].key in PREPOSITIONS)
