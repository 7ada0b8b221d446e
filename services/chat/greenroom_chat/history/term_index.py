"""Finds the questions that share rare terms with a text.

Each question's terms are stored as checksums, a thousand questions to a document, so that even a long
history is read and inverted in a fraction of a second, and no process has to keep it.
"""

from collections.abc import Iterable, Mapping, Sequence
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from greenroom_contracts.chat.replies import Situation
from greenroom_contracts.values import Model
from greenroom_text.terms import terms

MOST_TERMS = 100
FEW_TERMS = 4  # a question this short depends on the one before it


class TermBlock(Model):
    size: int
    ids: list[str]
    terms: list[bytes]


def packed_terms(situation: Situation) -> bytes:
    found = terms(situation.question)
    if len(found) <= FEW_TERMS:
        found += terms(" ".join([turn.text for turn in situation.history if turn.role == "customer"][-1:]))
    return _checksums(list(dict.fromkeys(found))[:MOST_TERMS]).tobytes()


class TermIndex:
    def __init__(self, blocks: Sequence[TermBlock]) -> None:
        self.ids = [each for block in blocks for each in block.ids]
        packed = [each for block in blocks for each in block.terms]
        flat = np.frombuffer(b"".join(packed), "<u4")
        order = np.argsort(flat)
        self._terms = flat[order]
        self._rows = np.repeat(np.arange(len(packed)), [len(each) // 4 for each in packed])[order]
        having = np.unique(self._terms, return_counts=True)[1]
        self._rarity = np.repeat(np.log1p(len(packed) / having), having)
        self._totals = np.bincount(self._rows, self._rarity, len(packed)) + 1

    def best(self, weights: Mapping[str, float], limit: int) -> list[str]:
        """A question ranks by how much of it the terms cover, and how rare those are."""
        wanted = _checksums(weights)
        starts, ends = self._terms.searchsorted(wanted, "left"), self._terms.searchsorted(wanted, "right")
        hits = ends - starts
        at = np.arange(hits.sum()) + np.repeat(starts - (hits.cumsum() - hits), hits)
        gains = self._rarity[at] * np.repeat(list(weights.values()), hits)
        matched = np.bincount(self._rows[at], gains, len(self.ids))
        rows = np.flatnonzero(matched)
        scores = matched[rows] / self._totals[rows] ** 0.75
        top = np.argpartition(-scores, limit)[:limit] if len(rows) > limit else np.arange(len(rows))
        return [self.ids[row] for row in rows[top[np.argsort(-scores[top], kind="stable")]]]


def _checksums(words: Iterable[str]) -> NDArray[np.uint32]:
    return np.array([crc32(word.encode()) for word in words], "<u4")
