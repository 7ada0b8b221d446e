"""A question and its earlier turns, as the terms and the vector that a back end looks for."""

from dataclasses import dataclass

import numpy as np

from greenroom_chassis.embedding import Embedder, Vectors
from greenroom_chassis.language.terms import terms
from greenroom_contracts.knowledge.search import Query

_EARLIER_TURNS = 6
_EARLIER_WEIGHT = 0.4
_FADING = 0.8


@dataclass(frozen=True)
class Probe:
    terms: dict[str, float]
    vector: Vectors | None
    """None: there is no embedder, or it cannot read the question."""


async def prepare(query: Query, embedder: Embedder | None) -> Probe:
    earlier = reversed(query.history[-_EARLIER_TURNS:])
    texts = [
        (query.text, 1.0),
        *((turn.text, _EARLIER_WEIGHT * _FADING**age) for age, turn in enumerate(earlier)),
    ]
    weights: dict[str, float] = {}
    for text, weight in texts:
        for term in terms(text):
            weights[term] = max(weights.get(term, 0), weight)
    if embedder is None or not embedder.reads(query.text):
        return Probe(weights, None)
    texts = [(text, weight) for text, weight in texts[:3] if embedder.reads(text)]
    vectors = await embedder.embed([text for text, _ in texts])
    blend = np.array([weight for _, weight in texts], np.float32) @ vectors
    return Probe(weights, blend / np.linalg.norm(blend))
