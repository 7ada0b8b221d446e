"""Whether a question is about a topic that the workspace forbids."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from greenroom_chassis.embedding import Embedder, EmbeddingFailed
from greenroom_text.terms import terms

LEAST_SIMILARITY = 0.45


async def touches_topic(question: str, topics: Sequence[str], embedder: Embedder | None) -> bool:
    """By all of a topic's terms, or by meaning."""
    if not topics:
        return False
    asked = set(terms(question))
    named = [topic for topic in topics if _terms_of(topic) and _terms_of(topic) <= asked]
    if embedder and embedder.reads(question) and all(map(embedder.reads, named)):
        with suppress(EmbeddingFailed):  # search goes on by terms alone too
            return await _is_near(question, list(filter(embedder.reads, topics)), named, embedder)
    return bool(named)


async def _is_near(question: str, topics: list[str], named: list[str], embedder: Embedder) -> bool:
    """A shared stem is not enough: "polite" has that of "politics". So those words are compared too."""
    if not topics:
        return False
    words = re.findall(r"\w+", question)
    naming = [" ".join(word for word in words if _terms_of(each) & set(terms(word))) for each in named]
    return (
        max([max(await embedder.similarity(text, topics)) for text in (question, *naming)])
        >= LEAST_SIMILARITY
    )


@lru_cache(10_000)
def _terms_of(topic: str) -> frozenset[str]:
    return frozenset(terms(topic))
