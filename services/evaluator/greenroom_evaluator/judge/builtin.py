"""The judge that needs no model: terms, embeddings, numbers and negation."""

import asyncio
from collections.abc import Sequence

from greenroom_chassis.embedding import Embedder
from greenroom_chassis.language.statements import statements
from greenroom_chassis.language.support import Reference
from greenroom_evaluator.judge.differences import compare_answers
from greenroom_evaluator.judge.judge import Answers, Comparison, Judge

POINT_BAR = 0.6


class BuiltinJudge(Judge):
    name = "built-in"

    def __init__(self, embedder: Embedder | None) -> None:
        self._embedder = embedder

    async def _find_points(self, question: str, reply: str, points: Sequence[str]) -> list[bool]:
        return [await self._means(reply, point) for point in points]

    async def _means(self, reply: str, statement: str) -> bool:
        said = Reference(reply)
        scores = [(await said.support(each, self._embedder)).score for each in statements(statement)]
        return min(scores, default=0) >= POINT_BAR

    async def _compare(self, answers: Answers) -> Comparison:
        return await asyncio.to_thread(compare_answers, answers)
