"""Picking affected questions among 100,000 imported ones, with one deletion hidden among 20 harmless edits.

python -m benchmarks.history DATA_FOLDER

The history is the set's real questions, filled up with made-up ones: runs of words from the other articles.
"""

import argparse
import asyncio
import random
import time
from pathlib import Path
from statistics import median

from benchmarks.data import Article, DataSet, read_set
from benchmarks.invented import invented_questions
from benchmarks.knowledge import import_of, row
from benchmarks.served import Served, seconds, served
from greenroom_contracts.chat.history import ImportQuestions, PickQuestions
from greenroom_contracts.config.changes import FreezeDraft
from greenroom_contracts.config.configurations import GetConfiguration
from greenroom_contracts.knowledge.entries import DeleteEntry, PutEntry
from greenroom_contracts.knowledge.snapshots import RestoreEntries, WarmSnapshot
from greenroom_contracts.values import File, Item

HARMLESS_EDITS = 20


def history(data: DataSet, others: list[Article], size: int) -> File:
    lines = [question.model_dump_json() for question in data.questions]
    lines += invented_questions(others, size - len(lines))
    return File(name="questions.jsonl", content="\n".join(lines).encode())


async def warm_draft(services: Served) -> tuple[str, str]:
    """Its configuration and its snapshot."""
    await services.indexed()
    configuration = (await services.ask(FreezeDraft())).configuration
    snapshot = (await services.ask(GetConfiguration(id=configuration))).snapshot
    await services.ask(WarmSnapshot(snapshot=snapshot))
    return configuration, snapshot


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--set", default="tv-manual")
    parser.add_argument("--questions", type=int, default=100_000)
    parser.add_argument("--trials", type=int, default=20)
    options = parser.parse_args()
    random.seed(1)
    data = read_set(options.data, options.set)
    needed = sorted({each.article_ids[0] for each in data.questions if len(each.article_ids) == 1})
    targets = random.sample(needed, options.trials)
    others = [article for article in data.articles if article.id not in targets]

    async with served() as services:
        await services.ask(import_of(data.articles))
        live, snapshot = await warm_draft(services)
        took = await seconds(services.ask(ImportQuestions(file=history(data, others, options.questions))))
        row("Measure", f"With {max(options.questions, len(data.questions)):,} past questions")
        row("---", "---")
        row("Importing them", f"{took:.1f} s")
        times, found = [], 0
        for target in targets:
            harmless = random.sample(others, HARMLESS_EDITS)
            edits = (PutEntry.of(each, body=f"{each.body}\n\nThank you for reading.") for each in harmless)
            await asyncio.gather(*map(services.ask, edits))
            await services.ask(DeleteEntry(id=target))
            ids = [*(article.id for article in harmless), target]
            request = PickQuestions(
                live_configuration=live,
                configuration=(await warm_draft(services))[0],
                changes=[Item(kind="entry", id=each) for each in ids],
                recent=20,
                affected=100,
            )
            start = time.perf_counter()
            picked = await services.ask(request)
            times.append(time.perf_counter() - start)
            asked = {
                each.situation.question for each in [*picked.recent, *(a.question for a in picked.affected)]
            }
            found += any(
                each.question.strip() in asked for each in data.questions if target in each.article_ids
            )
            await services.ask(RestoreEntries(snapshot=snapshot, ids=ids))
        row("Picking the affected", f"{median(times):.2f} s, at most {max(times):.2f}")
        row("A real question that needs the deleted entry is picked", f"{found} of {len(targets)} times")


if __name__ == "__main__":
    asyncio.run(main())
