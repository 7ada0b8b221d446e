"""Which statement became which: first those that stand word for word, then the rest by their likeness."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field

from greenroom_evaluator.facts.documents import Document
from greenroom_evaluator.facts.index import Index
from greenroom_evaluator.facts.statements import Statement

ALIKE_IN_AN_ITEM, ALIKE_ACROSS_ITEMS = 0.45, 0.7
CANDIDATES = 8
MOST_NEW_FOR_AN_OLD = 50  # beyond it, the new statements are an import and no rewrite


@dataclass(eq=False)
class Edit:
    before: Document
    after: Document


@dataclass(eq=False)
class Rewrite:
    """Statements, and those that took their place. Several on a side are a merge or a split."""

    old: list[Statement]
    new: list[Statement]


@dataclass
class Alignment:
    kept: dict[Statement, Statement] = field(default_factory=dict)
    rewrites: list[Rewrite] = field(default_factory=list)
    dropped: list[Statement] = field(default_factory=list)
    added: list[Statement] = field(default_factory=list)


def with_renames(edits: Sequence[Edit]) -> list[Edit]:
    """A removed item and an added one are one edit if the second has most of the first, or its title."""
    added = [edit for edit in edits if edit.after.body and not edit.before.body]
    removed = [edit for edit in edits if edit.before.body and not edit.after.body]
    holders: dict[str, deque[Edit]] = defaultdict(deque)
    for edit in added if removed else ():
        for text in {edit.after.body, *(each.written for each in edit.after.statements)}:
            holders[text].append(edit)
    renamed: dict[Edit, Edit] = {}  # by the added one
    for edit in removed if added else ():
        title, *body = (each.written for each in edit.before.statements)
        votes: Counter[Edit] = Counter()
        for text, worth in [
            (edit.before.body, len(body)),
            (title, len(body) // 2 + 1),
            *((each, 1) for each in body),
        ]:
            while holders[text] and holders[text][0] in renamed:
                holders[text].popleft()
            for holder, _ in zip(holders[text], range(CANDIDATES), strict=False):
                votes[holder] += worth * (holder not in renamed)
        for heir, count in votes.most_common(1):
            if 2 * count > len(body):
                renamed[heir] = edit
    taken = set(renamed.values())
    return [
        Edit(renamed[each].before, each.after) if each in renamed else each
        for each in edits
        if each not in taken
    ]


def align(edits: Sequence[Edit]) -> Alignment:
    found = Alignment()
    rests = [_keep_in_place(edit, found.kept) for edit in edits]
    arrived = [
        each
        for edit, rest in zip(edits, rests, strict=True)
        for each in (rest.new if edit.before.item.id == edit.after.item.id else edit.after.statements)
    ]
    _keep_moved(rests, arrived, found.kept)
    taken = set(found.kept.values())
    for edit, rest in zip(edits, rests, strict=True):
        old, new = (
            [each for each in rest.old if each not in found.kept],
            [each for each in rest.new if each not in taken],
        )
        links = _links(old, new, ALIKE_IN_AN_ITEM)
        _gather(old, new, links + _in_the_same_gap(edit, old, new, found.kept, links), found)
    old, new, found.dropped, found.added = found.dropped, found.added, [], []
    _gather(old, new, _links(old, new, ALIKE_ACROSS_ITEMS), found)
    return found


def _keep_in_place(edit: Edit, kept: dict[Statement, Statement]) -> Rewrite:
    """Gives the rest."""
    rest = Rewrite(edit.before.statements, edit.after.statements)
    rest = _pair(rest, kept, lambda each: (each.heading, each.lead_in, each.filled, each.cells))
    return _pair(rest, kept, lambda each: (each.place, each.key))


def _keep_moved(
    rests: Sequence[Rewrite], arrived: Sequence[Statement], kept: dict[Statement, Statement]
) -> None:
    """One statement may take over from many, as when like articles are merged."""
    gained = {each.key: each for each in arrived} if any(rest.old for rest in rests) else {}
    for rest in (each for each in rests if each.old):
        # A statement whose numbers changed has not moved to a place that happens to have the old ones.
        shapes = set(map(_shape, rest.old)) & set(map(_shape, rest.new))
        movable = Rewrite(
            *([each for each in side if _shape(each) not in shapes] for side in (rest.old, rest.new))
        )
        unpaired = _pair(_pair(movable, kept, lambda each: each.key), kept, _sense).old
        moved = {old: gained[old.key] for old in unpaired if old.key in gained}
        if len(moved) > 1 or not any(old.step for old in moved):  # a step never leaves alone
            kept |= moved


def _pair(rest: Rewrite, kept: dict[Statement, Statement], key: Callable[[Statement], Hashable]) -> Rewrite:
    if not (rest.old and rest.new):
        return rest
    waiting: dict[Hashable, deque[Statement]] = defaultdict(deque)
    for new in rest.new:
        waiting[key(new)].append(new)
    pairs = {old: twins.popleft() for old in rest.old if (twins := waiting.get(key(old)))}
    kept |= pairs
    taken = set(pairs.values())
    return Rewrite(
        [each for each in rest.old if each not in pairs], [each for each in rest.new if each not in taken]
    )


def _sense(statement: Statement) -> Hashable:
    """Equal for "two weeks" and "14 days"."""
    if statement.cells or not statement.tokens:
        return statement
    return tuple(each.text if each.axis == "host" else each.key for each in statement.tokens)


def _shape(statement: Statement) -> Hashable:
    return statement.heading, statement.lead_in, re.sub(r"\d+", "0", statement.key)


Link = tuple[Statement, Statement]


def _links(old: Sequence[Statement], new: Sequence[Statement], least: float) -> list[Link]:
    """The likest pairs first. A statement joins a pair if it has terms that the pair leaves unexplained."""
    if not (old and new):
        return []
    olds, news = Index(old), Index(new)
    pairs = [(one, other) for one in old for other in news.near(one.topic, CANDIDATES)]
    if len(new) < MOST_NEW_FOR_AN_OLD * len(old):
        pairs += [(one, other) for other in new for one in olds.near(other.topic, CANDIDATES)]
    alike = [pair for pair in dict.fromkeys(pairs) if _shares(pair[0].topic, pair[1].topic, least)]
    links: list[Link] = []
    unexplained: dict[Statement, frozenset[str]] = {}
    for one, other in sorted(alike, key=lambda pair: _likeness(*pair), reverse=True):
        ours, theirs = unexplained.get(one, one.topic), unexplained.get(other, other.topic)
        free = [each for each in (one, other) if each not in unexplained]
        explains = _shares(ours, theirs, least) and len(ours & theirs) >= min(
            2, len(one.topic), len(other.topic)
        )
        if len(free) == 2 or (free and explains):
            links.append((one, other))
            unexplained[one], unexplained[other] = ours - other.topic, theirs - one.topic
    return links


def _shares(ours: frozenset[str], theirs: frozenset[str], least: float) -> bool:
    return len(ours & theirs) >= least * min(len(ours), len(theirs))


def _likeness(one: Statement, other: Statement) -> tuple[float, int]:
    """By terms, and then by place. One that differs only in its numbers comes before any other."""
    terms = 2 * len(one.topic & other.topic) / (len(one.topic) + len(other.topic))
    place = 2 * (one.heading == other.heading) + (one.lead_in == other.lead_in) + 2 * (one.role == other.role)
    renumbered = one.heading == other.heading and _shape(one) == _shape(other)
    return terms + place / 10 + renumbered, -abs(one.position - other.position)


def _in_the_same_gap(
    edit: Edit,
    old: Sequence[Statement],
    new: Sequence[Statement],
    kept: dict[Statement, Statement],
    links: list[Link],
) -> list[Link]:
    """A statement in the very place of another took over from it, even if "No" replaces "Yes"."""
    linked = {each for link in links for each in link}
    successors, loose = dict(links), {*old, *new} - linked
    before, after = edit.before.statements, edit.after.statements
    found = []
    for one in (each for each in old if each in loose and after):
        above = before[one.position - 1]
        heir = kept.get(above) or successors.get(above)
        at = heir.position + 1 if one.position and heir and heir.item is edit.after.item else 0
        alone = loose.isdisjoint([*before[one.position + 1 : one.position + 2], *after[at + 1 : at + 2]])
        in_its_place = at < len(after) and (at or not one.position) and after[at] in loose
        if in_its_place and after[at].role == one.role and (alone or one.role == "label"):
            found.append((one, after[at]))
            successors[one] = after[at]
            loose -= {one, after[at]}
    return found


def _gather(
    old: Sequence[Statement], new: Sequence[Statement], links: Iterable[Link], found: Alignment
) -> None:
    """A link always brings in a statement that had none, so rewrites only grow and never join."""
    rewrite_of: dict[Statement, Rewrite] = {}
    for one, other in links:
        rewrite_of[one] = rewrite_of[other] = rewrite_of.get(one) or rewrite_of.get(other) or Rewrite([], [])
    for each in old:
        (rewrite_of[each].old if each in rewrite_of else found.dropped).append(each)
    for each in new:
        (rewrite_of[each].new if each in rewrite_of else found.added).append(each)
    found.rewrites += dict.fromkeys(rewrite_of.values())
