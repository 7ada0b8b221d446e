"""An entry as an index holds it. It is immutable, so any number of indexes share it."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from greenroom_chassis.embedding import Vectors
from greenroom_knowledge.search.chunks import Chunk
from greenroom_text.terms import keywords

VECTOR_STEPS = 2048
"""Unit vectors rounded to this grid multiply exactly in float32, so the order of a sum cannot matter."""


class TermCounts:
    """The keywords of one text, by their hashes, and how often each occurs."""

    __slots__ = ("counts", "length", "terms")

    def __init__(self, found: list[str]) -> None:
        counted = Counter(found)
        self.terms = np.fromiter(map(hash, counted), np.int64, len(counted))
        self.counts = np.minimum(np.fromiter(counted.values(), np.int64), 255).astype(np.uint8)
        self.length = len(found)


class IndexedEntry:
    def __init__(
        self, entry_id: str, chunks: Sequence[Chunk], vectors: Vectors | None, source_url: str | None = None
    ) -> None:
        self.id = entry_id
        self.chunks = tuple(chunks)
        self.source_url = source_url
        self.vectors = on_grid(np.zeros((len(chunks), 0), np.float32) if vectors is None else vectors)

    def keywords(self) -> tuple[list[str], list[list[str]]]:
        """Of the title, and of each chunk. It takes about a millisecond, so do many off the event loop."""
        title = keywords(self.chunks[0].title)
        return title, [title + keywords(f"{chunk.heading}\n{chunk.text}") for chunk in self.chunks]

    @cached_property
    def term_counts(self) -> tuple[TermCounts, list[TermCounts]]:
        title, texts = self.keywords()
        return TermCounts(title), [TermCounts(text) for text in texts]


def on_grid(vectors: Vectors) -> NDArray[np.int16]:
    return np.rint(vectors * VECTOR_STEPS).astype(np.int16)
