"""BM25 over several inverted lists at once. Only the live rows count, in the statistics too."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from greenroom_knowledge.search.entries import Bag

K1 = 1.2
B = 0.75


class Postings:
    """For each term, the rows that have it."""

    def __init__(self, bags: Sequence[Bag]) -> None:
        terms = np.concatenate([bag.terms for bag in bags])
        order = np.argsort(terms)
        self._terms = terms[order]
        self._rows = np.repeat(np.arange(len(bags), dtype=np.int32), [len(bag.terms) for bag in bags])[order]
        self._counts = np.concatenate([bag.counts for bag in bags])[order]
        self.lengths = np.array([bag.length for bag in bags], np.int64)

    def find(self, terms: NDArray[np.int64]) -> tuple[NDArray[np.intp], NDArray[np.int32], NDArray[np.uint8]]:
        """For each hit: which of the terms, in which row, and how often."""
        starts = self._terms.searchsorted(terms, "left")
        hits = self._terms.searchsorted(terms, "right") - starts
        which = np.repeat(np.arange(len(terms)), hits)
        at = np.arange(len(which)) + (starts - (hits.cumsum() - hits))[which]
        return which, self._rows[at], self._counts[at]


class Bm25:
    def __init__(self, postings: Sequence[Postings], live: NDArray[np.bool_]) -> None:
        """Rows are numbered through all the postings, in order."""
        lengths = np.concatenate([each.lengths for each in postings])
        self._postings = postings
        self._offsets = np.cumsum([0, *(len(each.lengths) for each in postings)])
        self._live = live
        self._count = int(live.sum())
        self._damping = K1 * (1 - B + B * lengths * self._count / max(1, lengths[live].sum()))

    def scores(self, weights: Mapping[str, float]) -> NDArray[np.float64]:
        if not weights:
            return np.zeros(len(self._live))
        terms = np.fromiter(map(hash, weights), np.int64, len(weights))
        found = [each.find(terms) for each in self._postings]
        which = np.concatenate([hits[0] for hits in found])
        rows = np.concatenate([hits[1] + offset for hits, offset in zip(found, self._offsets, strict=False)])
        counts = np.concatenate([hits[2] for hits in found])
        having = np.bincount(which, minlength=len(terms))
        having -= np.bincount(which[~self._live[rows]], minlength=len(terms))
        rarity = np.log1p((self._count - having + 0.5) / (having + 0.5)) * list(weights.values())
        gains = rarity[which] * counts / (counts + self._damping[rows])
        return np.where(self._live, np.bincount(rows, gains, len(self._live)), 0.0)
