"""Statements that stand word for word, and yet say something else in their new place."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from greenroom_evaluator.facts.alignment import Alignment, Edit
from greenroom_evaluator.facts.diffs import keys
from greenroom_evaluator.facts.findings import Finding
from greenroom_evaluator.facts.grammar import REFERS_BACK
from greenroom_evaluator.facts.statements import Statement
from greenroom_text.negation import is_negated
from greenroom_text.terms import terms

Successors = Mapping[Statement, Statement]


def reordered(edit: Edit, successors: Successors) -> Iterator[Finding]:
    """The steps of each procedure, from the first that is out of order to the last."""
    openings: dict[tuple[int | None, int], Statement] = {}
    for each in edit.before.statements:
        if each.step:
            openings.setdefault((each.procedure, each.step), each)
    repeats = Counter((each.procedure, each.filled) for each in openings.values())
    procedures: dict[object, list[Statement]] = defaultdict(list)
    for old in openings.values():
        if (new := successors.get(old)) and new.step and repeats[old.procedure, old.filled] == 1:
            procedures[old.procedure, new.item.id, new.procedure].append(old)
    for steps in procedures.values():
        if any(successors[one].step > successors[other].step for one, other in pairwise(steps)):
            now = sorted(steps, key=lambda each: successors[each].step)
            differing = [at for at, each in enumerate(steps) if each is not now[at]]
            span = slice(differing[0], differing[-1] + 1)
            exact = all(each.key == successors[each].key for each in steps[span])
            yield Finding(steps[span], [successors[each] for each in now[span]], "changed", "order", exact)


def misplaced(edit: Edit, successors: Successors) -> Iterator[Finding]:
    """Moved from one list into another, under the opposite heading, or in exchange for the text there."""
    pairs = [
        (old, new) for old in edit.before.statements if (new := successors.get(old)) and old.states_something
    ]
    moves = [(old, new) for old, new in pairs if (old.heading, old.lead_in) != (new.heading, new.lead_in)]
    if not moves:
        return
    routes = {(old.place, new.place) for old, new in moves}
    before, after = (_lead_ins(each.statements) for each in (edit.before, edit.after))
    for old, new in moves:
        was, now = (each.lead_in or each.heading for each in (old, new))
        if old.place == new.place:
            continue
        if _are_opposed(was, now) and not new.cells:
            yield Finding([old], [new], "changed", "reversed")
        elif (new.place, old.place) in routes or (
            old.place[1] != new.place[1] and old.place[1] in after and new.place[1] in before
        ):
            yield Finding([old], [new])


def narrowed(edits: Sequence[Edit], alignment: Alignment) -> Iterator[Finding]:
    """Followed now by a sentence such as "This applies only to members"."""
    added = {each for each in alignment.added if each.role == "sentence" and REFERS_BACK.match(each.filled)}
    origins = {new: old for old, new in alignment.kept.items()} if added else {}
    for above, new in (pair for edit in edits for pair in pairwise(edit.after.statements)):
        if (
            new in added
            and above in origins
            and above.states_something
            and keys(new.tokens) & {"only", "unless", "not"}
        ):
            yield Finding([origins[above]], [above, new], "changed", "condition")


def _lead_ins(statements: Sequence[Statement]) -> set[str]:
    return {each.place[1] for each in statements if each.lead_in}


def _are_opposed(one: str, other: str) -> bool:
    ours, theirs = set(terms(one)), set(terms(other))
    return is_negated(one) != is_negated(other) and 2 * len(ours & theirs) > len(ours | theirs)
