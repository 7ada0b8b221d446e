"""The judge that needs no model: terms, embeddings, numbers and negation."""

import asyncio
from collections.abc import Sequence

from greenroom_chassis.embedding import Embedder
from greenroom_contracts.config.configurations import BUILT_IN
from greenroom_evaluator.judge.differences import compare_answers
from greenroom_evaluator.judge.judge import Answers, Comparison, Judge
from greenroom_text.statements import Statement, statements
from greenroom_text.support import Reference, Support
from greenroom_text.terms import terms

POINT_BAR = 0.76  # of four terms or fewer, none may be missing
LIGHT_WEIGHT, NUMBER_WEIGHT = 0.3, 2
# A reply says these with "can" or "is", and negation is weighed apart.
_LIGHT_TERMS = frozenset(
    terms("available possible allowed accepted offered provided able get takes customer")
)


class BuiltinJudge(Judge):
    name = BUILT_IN

    def __init__(self, embedder: Embedder | None) -> None:
        self._embedder = embedder

    async def _find_points(self, question: str, reply: str, points: Sequence[str]) -> list[bool]:
        said = Reference(reply)
        found = [[await said.support(each, self._embedder) for each in statements(point)] for point in points]
        return [makes_point(question, said, parts) for parts in found]

    async def _means(self, reply: str, statement: str) -> bool:
        return (await self._find_points("", reply, [statement]))[0]

    async def _compare(self, answers: Answers) -> Comparison:
        return await asyncio.to_thread(compare_answers, answers)


def makes_point(question: str, reply: Reference, sentences: Sequence[Support]) -> bool:
    asked = Statement(question).content
    return bool(sentences) and all(_share_said(each, asked, reply) >= POINT_BAR for each in sentences)


def _share_said(support: Support, asked: frozenset[str], reply: Reference) -> float:
    """Terms of the question count for little, since a wrong answer repeats them too."""
    point = support.statement
    if support.conflict:
        return 0
    if not point.content:  # such as "Yes"
        return any(f" {point.wording} " in f" {each.wording} " for each in reply.statements)
    weights = {
        term: LIGHT_WEIGHT
        if term in asked or term in _LIGHT_TERMS
        else 1
        if term in point.topic
        else NUMBER_WEIGHT
        for term in point.content
    }
    lacking = sum(
        weights[term] * count / point.sequence.count(term) for term, count in support.missing.items()
    )
    return 1 - lacking / sum(weights.values())
