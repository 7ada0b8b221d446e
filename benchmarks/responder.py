"""How often the built-in responder answers from the right article, and keeps quiet when there is none.

python -m benchmarks.responder DATA_FOLDER
"""

import argparse
import asyncio
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.data import QUESTION_SETS, DataSet, Question, read_set, shop_faqs
from benchmarks.knowledge_base import embedder_for_benchmark, indexed, look_up
from greenroom_chassis.embedding import Embedder
from greenroom_chat.builtin.quoting import Quote, quote
from greenroom_contracts.chat.replies import Source
from greenroom_knowledge.search.index import SearchIndex
from greenroom_text.terms import terms

# In the other sets a gold answer is a verdict or a rewording, which no quotation could hold.
ANSWERS_ARE_QUOTES = ("tv-manual", "zh-support-chat", "zh-wiki")
COLUMNS = (
    "Set",
    "Right article",
    "Wrong article",
    "Unanswerable, not answered",
    "Held-out half: right / not answered",
    "Holds the gold answer",
    "Median characters",
    "Median processor ms",
)


@dataclass
class Result:
    question: Question
    quote: Quote | None
    seconds: float

    @property
    def right(self) -> bool:
        return bool(self.quote and self.quote.passages[0].entry_id in self.question.article_ids)

    @property
    def holds_answer(self) -> bool:
        """Four fifths of its terms; or the other way round, since some gold answers are whole sections."""
        gold, said = set(terms(self.question.answer or "")), set(terms(self.quote.text if self.quote else ""))
        return len(gold & said) >= 0.8 * max(1, min(len(gold), len(said)))


async def answer_all(data: DataSet, embedder: Embedder | None) -> list[Result]:
    index = SearchIndex().updated(await indexed(data.articles, embedder))
    results = []
    for question in data.questions:
        passages = [Source.of(each) for each in await look_up(index, question, embedder)]
        start = time.process_time()
        quoted = await quote(question.question, question.history, passages, embedder)
        results.append(Result(question, quoted, time.process_time() - start))
    return results


def percent(facts: Sequence[bool]) -> str:
    return f"{100 * sum(facts) / len(facts):.1f}" if facts else "-"


def row(name: str, results: list[Result]) -> str:
    answerable = [each for each in results if each.question.answerable]
    unanswerable = [each for each in results if not each.question.answerable]
    held_out = (
        f"{percent([each.right for each in answerable if each.question.held_out])} / "
        f"{percent([not each.quote for each in unanswerable if each.question.held_out])}"
    )
    cells = [
        f"{name} ({len(answerable)} + {len(unanswerable)})",
        percent([each.right for each in answerable]),
        percent([bool(each.quote) and not each.right for each in answerable]),
        percent([not each.quote for each in unanswerable]),
        held_out if name in QUESTION_SETS else "-",
        percent([each.holds_answer for each in answerable if each.right and name in ANSWERS_ARE_QUOTES]),
        f"{statistics.median([len(each.quote.text) for each in results if each.quote] or [0]):.0f}",
        f"{1000 * statistics.median(each.seconds for each in results):.1f}",
    ]
    return f"| {' | '.join(cells)} |"


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sets", nargs="*", default=QUESTION_SETS)
    parser.add_argument("--vectors", type=Path, help="a file in which to keep embeddings between runs")
    options = parser.parse_args()
    embedder = embedder_for_benchmark(options.vectors)
    print(f"| {' | '.join(COLUMNS)} |\n{'|---' * len(COLUMNS)}|")
    for data in [*(read_set(options.data, name) for name in options.sets), *shop_faqs()]:
        print(row(data.name, await answer_all(data, embedder)), flush=True)


if __name__ == "__main__":
    asyncio.run(main())
