"""Entries that say nearly the same."""

from collections.abc import Iterable, Sequence
from functools import partial
from operator import is_not

from greenroom_contracts.config.facts import Duplicate
from greenroom_evaluator.facts.documents import Document
from greenroom_evaluator.facts.index import Index

SHARED_TERMS = 0.8
CANDIDATES = 4


def duplicates(suspects: Iterable[Document], among: Sequence[Document]) -> list[Duplicate]:
    """Each suspect with the entry that is most like it. A pair is named once."""
    index = Index(each for each in among if each.item.kind == "entry")
    pairs: dict[frozenset[Document], Duplicate] = {}
    for entry in (each for each in suspects if each.item.kind == "entry"):
        others = index.near(entry.topic, CANDIDATES, partial(is_not, entry))
        shares = {other: len(entry.topic & other.topic) / len(entry.topic | other.topic) for other in others}
        if shares and shares[twin := max(shares, key=shares.__getitem__)] >= SHARED_TERMS:
            pairs.setdefault(frozenset((entry, twin)), Duplicate(entry=entry.item, other=twin.item))
    return list(pairs.values())
