"""From a back end's raw scores to passages."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from greenroom_contracts.knowledge.search import Passage
from greenroom_knowledge.search.chunks import Chunk, size

Scores = NDArray[np.float64]

PASSAGE_SIZE = 2400
_MEANING_WEIGHT = 1.5


def fuse(chunk_bm25: Scores, entry_bm25: Scores, cosines: Scores | None) -> Scores:
    """Each has a number for every candidate chunk; `entry_bm25` is that of the chunk's whole entry."""
    keywords = (_of_best(chunk_bm25) + _of_best(entry_bm25)) / 2
    return keywords if cosines is None else (keywords + _MEANING_WEIGHT * cosines) / (1 + _MEANING_WEIGHT)


def passage(entry_id: str, chunks: Sequence[Chunk], scores: Scores, source_url: str | None) -> Passage:
    """One for an entry: its best chunks, as many as fit, in their own order. A short entry comes whole."""
    chosen: list[int] = []
    room = PASSAGE_SIZE
    for at in np.argsort(-scores, kind="stable").tolist():
        room -= size(chunks[at].text)
        if chosen and room < 0:
            break
        chosen.append(at)
    parts: list[str] = []
    heading = ""
    for chunk in (chunks[at] for at in sorted(chosen)):
        if chunk.heading != heading:
            heading = chunk.heading
            parts.append(f"## {heading or chunk.title}")
        parts.append(chunk.text)
    return Passage(
        entry_id=entry_id,
        title=chunks[0].title,
        text="\n\n".join(parts),
        score=round(float(scores.max()), 6),
        source_url=source_url,
    )


def _of_best(scores: Scores) -> Scores:
    best = float(scores.max())
    return scores / best if best > 0 else scores
