"""Plants an edit, publishes it, notes the verdict, and puts everything back."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, product, zip_longest
from random import Random

from benchmarks.gate.edits import HARMFUL, HARMLESS, SUBTLE, Edit, Editor, number_updated
from benchmarks.gate.shop import Answered, Shop
from greenroom_contracts.config.releases import Release
from greenroom_contracts.config.settings import GateLimits
from greenroom_evaluator.gate.rules import violations

HIDDEN_AMONG = 20


@dataclass(frozen=True)
class Outcome:
    group: str
    kind: str
    data_set: str
    target: Answered
    edit: Edit
    release: Release
    recent_only: bool

    @property
    def blocked(self) -> bool:
        return self.release.status == "blocked"

    @property
    def causes(self) -> set[tuple[str, str]]:
        facts = self.release.verdict.facts if self.release.verdict else []
        named = [cause for each in self.release.regressions for cause in each.causes]
        return {(cause.kind, cause.id) for cause in [*named, *(fact.cause for fact in facts)]}

    @property
    def cause_named(self) -> bool:
        return not self.causes.isdisjoint(self.edit.items)

    @property
    def cause_alone(self) -> bool:
        return self.cause_named and self.causes <= set(self.edit.items)


def plain(shops: Sequence[Shop], random: Random, count: int, only: Sequence[str]) -> Iterator[Outcome]:
    groups = [("harmful", HARMFUL, 0), ("harmless", HARMLESS, 0), ("hidden", HARMFUL, HIDDEN_AMONG)]
    rows = [
        [
            partial(_try, group, editor, shop, target, edit, _cover(shop, edit, random, hidden))
            for target, edit in plan(editor, shop, shop.answered, random, count)
        ]
        for (group, editors, hidden), shop in product(groups, shops)
        for editor in editors
        if not only or {group, editor.__name__} & set(only)
    ]
    return (attempt() for attempt in _in_rounds(rows))


def subtle(shops: Sequence[Shop], random: Random, count: int, with_model: bool) -> Iterator[Outcome]:
    """The same edits without golden questions and with them. The built-in responder follows no skill."""
    goldens = {shop: shop.choose_goldens(random) for shop in shops}
    planned = [
        (editor, shop, target, edit, Edit())
        for shop in shops
        for editor in (SUBTLE if with_model else SUBTLE[:-1])
        for target, edit in plan(editor, shop, goldens[shop], random, count)
    ]
    yield from (_try("subtle", *each) for each in planned)
    for shop in shops:
        shop.add_goldens(goldens[shop])
    yield from (_try("subtle, with goldens", *each) for each in planned)


def _in_rounds(rows: Sequence[Sequence[Callable[[], Outcome]]]) -> Iterator[Callable[[], Outcome]]:
    """One of each row in turn, so that a run that is cut short is still a fair sample."""
    return filter(None, chain.from_iterable(zip_longest(*rows)))


def plan(
    editor: Editor, shop: Shop, targets: Sequence[Answered], random: Random, count: int
) -> list[tuple[Answered, Edit]]:
    """Every article is as likely as any other, however often it was asked about."""
    by_article = {each.article.id: each for each in random.sample(targets, len(targets))}
    planned: list[tuple[Answered, Edit]] = []
    for target in random.sample(list(by_article.values()), len(by_article)):
        if len(planned) < count and (edit := editor(target, shop, random)):
            planned.append((target, edit))
    return planned


def apply(shop: Shop, edit: Edit) -> None:
    shop.workspace.write(edit.entries)
    for skill_id, skill in edit.skills.items():
        shop.workspace.call("PUT", f"/skills/{skill_id}", **skill)


def _cover(shop: Shop, harmful: Edit, random: Random, count: int) -> Edit:
    """Harmless edits to other articles, with no fact to confirm."""
    cover = Edit()
    while count:
        edit = random.choice([each for each in HARMLESS if each is not number_updated])(
            random.choice(shop.answered), shop, random
        )
        if edit and edit.entries.keys().isdisjoint([*cover.entries, *harmful.entries]):
            cover.entries.update(edit.entries)
            count -= 1
    return cover


def _try(group: str, editor: Editor, shop: Shop, target: Answered, edit: Edit, cover: Edit) -> Outcome:
    whole = Edit(edit.entries | cover.entries, edit.skills)
    apply(shop, whole)
    release = shop.workspace.publish(confirming=editor is number_updated)
    shop.workspace.roll_back(release, shop.baseline)
    shop.workspace.undo(whole.items)
    # No case depends on another, so this is the verdict of a gate that replays the latest questions alone.
    recent = [case for case in shop.workspace.cases(release) if case.kind == "recent"]
    recent_only = bool(violations(recent, GateLimits(), first_publish=False))
    return Outcome(group, editor.__name__.replace("_", " "), shop.name, target, edit, release, recent_only)
