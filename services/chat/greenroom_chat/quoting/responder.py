"""Chooses what to quote."""

from collections.abc import Sequence
from dataclasses import dataclass

from greenroom_chassis.embedding import Embedder
from greenroom_chassis.language.blocks import blocks
from greenroom_chassis.language.terms import terms
from greenroom_contracts.knowledge.search import Passage
from greenroom_contracts.values import Turn


@dataclass(frozen=True)
class Quote:
    text: str
    passages: list[Passage]


async def quote(
    question: str, history: Sequence[Turn], passages: Sequence[Passage], embedder: Embedder | None
) -> Quote | None:
    asked = set(terms(question))
    options = [
        (block.text, each) for each in passages for block in blocks(each.text) if block.kind != "heading"
    ]
    if not asked or not options:
        return None
    texts = [f"{passage.title}\n{text}" for text, passage in options]
    scores = [len(asked & set(terms(text))) / len(asked) for text in texts]
    if embedder and embedder.reads(question):
        vectors = await embedder.embed([question, *texts])
        scores = [
            0.3 * score + 0.7 * float(row @ vectors[0])
            for score, row in zip(scores, vectors[1:], strict=True)
        ]
    text, passage = options[scores.index(max(scores))]
    return Quote(text, [passage]) if max(scores) >= 0.3 else None
