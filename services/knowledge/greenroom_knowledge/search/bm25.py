"""BM25 over several inverted lists at once. Only the live rows count, in the statistics too."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from greenroom_knowledge.search.entries import TermCounts

K1 = 1.2
B = 0.75


class Postings:
    """For each term, the rows that have it."""

    def __init__(self, documents: Sequence[TermCounts]) -> None:
        terms = np.concatenate([each.terms for each in documents])
        order = np.argsort(terms)
        self._terms = terms[order]
        self._rows = np.repeat(
            np.arange(len(documents), dtype=np.int32), [len(each.terms) for each in documents]
        )[order]
        self._counts = np.concatenate([each.counts for each in documents])[order]
        self.lengths = np.array([each.length for each in documents], np.int64)

    def find(self, terms: NDArray[np.int64]) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.uint8]]:
        """How many hits each term has; then for each hit, term by term, its row and its count."""
        starts, ends = self._terms.searchsorted(terms, "left"), self._terms.searchsorted(terms, "right")
        runs = list(map(slice, starts.tolist(), ends.tolist()))
        rows = np.concatenate([self._rows[run] for run in runs], dtype=np.intp)
        return ends - starts, rows, np.concatenate([self._counts[run] for run in runs])


class Bm25:
    def __init__(self, postings: Sequence[Postings], live: NDArray[np.bool_]) -> None:
        """Rows are numbered through all the postings, in order."""
        lengths = np.concatenate([each.lengths for each in postings])
        self._postings = postings
        self._live = live
        self._count = int(live.sum())
        damping = K1 * (1 - B + B * lengths * self._count / max(1, lengths[live].sum()))
        damping[~live] = np.inf  # so that a dead row gains nothing
        self._dampings = np.split(
            damping, np.cumsum([len(each.lengths) for each in postings[:-1]], dtype=int)
        )

    def scores(self, weights: Mapping[str, float]) -> NDArray[np.float64]:
        if not weights:
            return np.zeros(len(self._live))
        terms = np.fromiter(map(hash, weights), np.int64, len(weights))
        having = np.zeros(len(terms), np.intp)
        found = []
        for postings, damping in zip(self._postings, self._dampings, strict=True):
            hits, rows, counts = postings.find(terms)
            gains = damping.take(rows)
            dead = hits.cumsum().searchsorted(np.flatnonzero(gains == np.inf), "right")
            having += hits - np.bincount(dead, minlength=len(terms))
            gains += counts  # in place, since a long conversation has very many hits
            found.append((hits, rows, np.divide(counts, gains, out=gains), len(damping)))
        rarity = np.log1p((self._count - having + 0.5) / (having + 0.5)) * list(weights.values())
        sums = [np.bincount(rows, gains * rarity.repeat(hits), size) for hits, rows, gains, size in found]
        return np.concatenate(sums, dtype=np.float64)
