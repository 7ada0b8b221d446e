"""Whether a question is about a topic that the workspace forbids."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from greenroom_chassis.embedding import EmbeddingFailed
from greenroom_chassis.language.terms import terms

if TYPE_CHECKING:
    from greenroom_chassis.embedding import Embedder

LIKENESS_BAR = 0.5


async def touches_topic(question: str, topics: Sequence[str], embedder: Embedder | None) -> bool:
    """By all of a topic's terms, or by meaning."""
    if not topics:
        return False
    asked = set(terms(question))
    if any(_terms_of(topic) and _terms_of(topic) <= asked for topic in topics):
        return True
    if embedder and embedder.reads(question) and (readable := list(filter(embedder.reads, topics))):
        with suppress(EmbeddingFailed):  # search goes on by terms alone too
            vectors = await embedder.embed([question, *readable])
            return float((vectors[1:] @ vectors[0]).max()) >= LIKENESS_BAR
    return False


@lru_cache(10_000)
def _terms_of(topic: str) -> frozenset[str]:
    return frozenset(terms(topic))
