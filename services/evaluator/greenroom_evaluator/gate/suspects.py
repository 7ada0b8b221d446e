"""The changes that could be behind a regression, the likeliest first."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from greenroom_chassis.language.terms import terms
from greenroom_contracts.values import Item
from greenroom_evaluator.gate.removals import Removal
from greenroom_evaluator.gate.takes import Take


def suspects(
    changed: Collection[Item], live: Take | None, candidate: Take, removed: Sequence[Removal]
) -> list[list[Item]]:
    """In ranks, none of them empty. The last are there because any entry moves the ranking of all others."""
    was_used, was_given = (live.rests_on, live.given) if live else ([], [])
    ranks: list[Iterable[Item]] = [
        took_the_answer(live, candidate, removed),
        [item for item in candidate.rests_on if item not in was_used],
        [*was_used, *candidate.rests_on],
    ]
    if live:
        ranks += [
            [item for item in changed if item.kind == "profile"],
            [
                item
                for item in [*candidate.given, *was_given]
                if (item in candidate.given) != (item in was_given)
            ],
            candidate.given,
            changed,
        ]
    rank_of: dict[Item, int] = {}
    for number, rank in enumerate(ranks):
        for item in rank:
            if item in changed:
                rank_of.setdefault(item, number)
    return [[item for item in rank_of if rank_of[item] == number] for number in sorted(set(rank_of.values()))]


def took_the_answer(live: Take | None, candidate: Take, removed: Sequence[Removal]) -> list[Item]:
    """Of the changes that removed text, those that removed most of what the answer no longer says."""
    missing = _said(live) - _said(candidate)
    gone = [each for each in removed if not each.moved] or removed
    shares = Counter(
        by for by, _ in {(each.by, term) for each in gone for term in terms(each.sentence) if term in missing}
    )
    most = max(shares.values(), default=0)
    return [by for by in dict.fromkeys(each.by for each in gone) if 2 * shares[by] >= most]


def _said(take: Take | None) -> set[str]:
    return set(terms(take.reply.text)) if take and take.reply else set()
