"""The changed sections of an edit, each with what exact rules find in it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from greenroom_contracts.values import TitledItem
from greenroom_evaluator.facts.alignment import Alignment, Edit, Rewrite, align, with_renames
from greenroom_evaluator.facts.differences import compare
from greenroom_evaluator.facts.diffs import firm
from greenroom_evaluator.facts.findings import Finding, news
from greenroom_evaluator.facts.index import Index
from greenroom_evaluator.facts.moves import misplaced, narrowed, reordered
from greenroom_evaluator.facts.statements import Statement

WORDS_OF_A_MERE_LEAD_IN = 3  # such as "Follow these steps:"

Address = tuple[str, str, str]  # an item's kind and id, and a heading


@dataclass(eq=False)
class Section:
    item: TitledItem
    heading: str
    before: list[Statement] = field(default_factory=list)
    after: list[Statement] = field(default_factory=list)
    """The section that it became, and those to which its statements went."""
    removed: bool = False
    """It is a whole item, which the candidate lacks."""
    findings: list[Finding] = field(default_factory=list)
    fresh: dict[Statement, Sequence[Statement]] = field(default_factory=dict)
    """The new and edited statements, each with those that it replaces."""

    @property
    def claims(self) -> list[Statement]:
        """What it newly states."""
        return [each for each in self.fresh if each.states_something]

    @property
    def doubts(self) -> list[Finding]:
        """What a judge may clear."""
        return [each for each in self.findings if not each.exact]


def changed_sections(edits: Sequence[Edit]) -> list[Section]:
    edits = with_renames(edits)
    alignment = align(edits)
    successors = alignment.kept | {old: each.new[0] for each in alignment.rewrites for old in each.old}
    now = _by_address(each for edit in edits for each in edit.after.statements)
    section_of: dict[Statement, Section] = {}
    for edit in edits:
        _divide(edit, successors, now, section_of)
    for statements in now.values():
        section = Section(statements[0].item, statements[0].heading, after=statements)
        section_of |= {each: section for each in statements if each not in section_of}

    values: dict[Section, set[str]] = defaultdict(set)
    for new in alignment.added:
        section = section_of[new]
        section.fresh[new] = ()
        values[section] |= (
            {each.key for each in new.tokens if each.kind == "value"} if section.before else set()
        )
    for rewrite in alignment.rewrites:
        section = section_of[rewrite.old[0]]
        finding = compare(rewrite, values[section])
        section.findings += [finding] if finding else []
        if finding or _words(rewrite.new) - _words(rewrite.old):
            section.fresh |= dict.fromkeys(rewrite.new, rewrite.old)
    moves = (each for edit in edits for find in (reordered, misplaced) for each in find(edit, successors))
    for finding in (*_losses(alignment, section_of), *moves, *narrowed(edits, alignment)):
        section_of[finding.old[0]].findings.append(finding)

    changed = [each for each in dict.fromkeys(section_of.values()) if each.findings or each.fresh]
    for section in changed:
        went_to = dict.fromkeys(
            map(
                _address,
                [*section.after[:1], *section.fresh, *news(section.findings)],
            )
        )
        section.after = [each for address in went_to for each in now[address]]
        shown = set(section.after)
        section.before = [
            each for each in section.before if each not in successors or successors[each] in shown
        ]
        section.findings.sort(key=lambda each: each.old[0].position)
    return changed


def _words(statements: Iterable[Statement]) -> set[str]:
    return {token.key for each in statements for token in firm(each.tokens)}


def _address(statement: Statement) -> Address:
    return statement.item.kind, statement.item.id, statement.heading


def _by_address(statements: Iterable[Statement]) -> dict[Address, list[Statement]]:
    found: dict[Address, list[Statement]] = defaultdict(list)
    for each in statements:
        found[_address(each)].append(each)
    return dict(found)


def _divide(
    edit: Edit,
    successors: Mapping[Statement, Statement],
    now: Mapping[Address, list[Statement]],
    section_of: dict[Statement, Section],
) -> None:
    """Each old section became the one with its heading, or with most of it, or the next that is left over."""
    removed, item = not edit.after.body, edit.after.item if edit.after.body else edit.before.item
    parts = [edit.before.statements] if removed else list(_by_address(edit.before.statements).values())
    heirs: list[Address | None] = []
    for part in filter(None, parts):
        own = (item.kind, item.id, part[0].heading)
        votes = Counter(_address(successors[each]) for each in part if each in successors)
        heirs.append(own if own in now else max(votes, key=votes.__getitem__, default=None))
    taken = set(heirs)
    spare = (each for each in _by_address(edit.after.statements[1:]) if each not in taken)
    for part, heir in zip(parts, heirs, strict=False):
        after = now[address] if (address := heir or next(spare, None)) else []
        section = Section(item, part[0].heading, part, after, removed)
        section_of |= dict.fromkeys(part, section)
        if after and after[0] not in section_of:
            section_of |= dict.fromkeys(after, section)


def _losses(alignment: Alignment, section_of: Mapping[Statement, Section]) -> Iterable[Finding]:
    """The dropped statements that said something, which the rest of their section does not."""
    indexes: dict[Section, Index[Statement]] = {}
    for old in alignment.dropped:
        section = section_of[old]
        if section not in indexes:
            indexes[section] = Index(section.after)
        twins = (each for each in indexes[section].near(old.topic, 3) if each.place[1] == old.place[1])
        repeated = not old.step and any(
            old.topic <= each.topic and not compare(Rewrite([old], [each])) for each in twins
        )
        all_there_was = section.removed and old.position == len(section.before) - 1 == 1
        if not repeated and (all_there_was or (old.states_something and not _only_leads_in(old))):
            yield Finding([old], [], "gone", "statement_removed")


def _only_leads_in(statement: Statement) -> bool:
    if not statement.text.endswith((":", "：")):
        return False
    said = firm(statement.tokens)
    return len(said) <= WORDS_OF_A_MERE_LEAD_IN and all(each.kind == "word" for each in said)
