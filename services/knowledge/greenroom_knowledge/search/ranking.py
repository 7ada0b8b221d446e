"""From a back end's raw scores to passages."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from greenroom_contracts.knowledge.search import Passage
from greenroom_knowledge.search.chunks import Chunk, size

Scores = NDArray[np.float64]

PASSAGE_SIZE = 2400
_VECTOR = 1.8
_TITLE = 0.1
_EARLIER_TEXT = 0.6
_EARLIER_TITLE = 0.6
_EARLIER_ALONE = 0.5


@dataclass(frozen=True)
class Matches:
    """BM25 scores for each candidate chunk: of its text, and of its entry's title."""

    text: Scores
    title: Scores


def fuse(asked: Matches, earlier: Matches, cosines: Scores | None) -> Scores:
    """Earlier turns count most among chunks that fit the question, so a customer can change the subject."""
    fit = _normalised(asked.text) + _TITLE * _normalised(asked.title)
    if cosines is not None:
        fit += _VECTOR * cosines.clip(min=0)
    context = _EARLIER_TEXT * _normalised(earlier.text) + _EARLIER_TITLE * _normalised(earlier.title)
    return fit + context * (_EARLIER_ALONE + (1 - _EARLIER_ALONE) * _normalised(fit))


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


def _normalised(scores: Scores) -> Scores:
    best = float(scores.max())
    return scores / best if best > 0 else scores
