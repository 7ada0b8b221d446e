"""The changes that could be behind a regression, the likeliest first."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from greenroom_contracts.values import Item
from greenroom_evaluator.gate.confirmations import Alteration
from greenroom_evaluator.gate.samples import Sample
from greenroom_text.terms import terms


def suspects(
    changed: Collection[Item], live: Sample | None, candidate: Sample, altered: Sequence[Alteration]
) -> list[list[Item]]:
    """In ranks, none of them empty. The last are there because any entry moves the ranking of all others."""
    was_used, was_given = (live.rests_on, live.given) if live else ([], [])
    ranks: list[Iterable[Item]] = [
        took_the_answer(live, candidate, altered),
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


def took_the_answer(live: Sample | None, candidate: Sample, altered: Sequence[Alteration]) -> list[Item]:
    """Of the changes that altered text, those that altered most of what the answer no longer says."""
    missing = _said(live) - _said(candidate)
    taken = {(each.cause, term) for each in altered for term in terms(each.statement) if term in missing}
    shares = Counter(cause for cause, _ in taken)
    most = max(shares.values(), default=0)
    return [cause for cause in dict.fromkeys(each.cause for each in altered) if 2 * shares[cause] >= most]


def _said(sample: Sample | None) -> set[str]:
    return set(terms(sample.reply.text)) if sample and sample.reply else set()
