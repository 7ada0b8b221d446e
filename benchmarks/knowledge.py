"""The knowledge service at 10,000 entries (about 50,000 chunks) and 30 versions.

python -m benchmarks.knowledge DATA_FOLDER

Entries are the sentences of one set, shuffled. The timed import and the edits are really embedded. The rest
get random vectors beforehand.
"""

import argparse
import asyncio
import random
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from benchmarks.data import Article, read_set
from benchmarks.invented import chunks_of, invented_articles, random_vectors
from benchmarks.served import Served, seconds, served
from greenroom_chassis.embedding import Embedder, open_embedder
from greenroom_chassis.mongo import connect
from greenroom_chassis.store import RawCollection
from greenroom_contracts.chat.conversations import SendMessage, StartConversation
from greenroom_contracts.config.releases import GetRelease, Publish, Release, RollBack
from greenroom_contracts.config.workspaces import OpenWorkspace
from greenroom_contracts.knowledge.entries import PutEntry
from greenroom_contracts.knowledge.imports import StartImport
from greenroom_contracts.knowledge.search import Query, Search
from greenroom_contracts.knowledge.snapshots import DRAFT, TakeSnapshot, WarmSnapshot
from greenroom_contracts.values import File

SEARCHES = 100
LARGE = "benchmark"
NEIGHBOUR = "neighbour"  # a small workspace, whose customers ask while the large one imports


def import_of(articles: list[Article]) -> StartImport:
    lines = "\n".join(article.model_dump_json() for article in articles)
    return StartImport(file=File(name="articles.jsonl", content=lines.encode()))


async def fill(services: Served, stored: RawCollection, embedder: Embedder, articles: list[Article]) -> None:
    await stored.insert_many(await random_vectors(embedder, LARGE, articles))
    await services.ask(import_of(articles))
    await services.indexed()
    await services.ask(WarmSnapshot(snapshot=DRAFT))


async def reply_seconds(services: Served, questions: Iterator[Query], workspace: str) -> float:
    conversation = await services.ask(StartConversation(), workspace)
    return await seconds(services.ask(SendMessage(id=conversation.id, text=next(questions).text), workspace))


async def measure_import(
    services: Served, embedder: Embedder, articles: list[Article], questions: Iterator[Query]
) -> None:
    chunks = chunks_of(articles)
    sample = random.sample(chunks, min(500, len(chunks)))
    alone = len(sample) / await seconds(embedder.embed_for_index(sample))
    quiet = [await reply_seconds(services, questions, NEIGHBOUR) for _ in range(30)]

    async def whole_import() -> None:
        await services.ask(import_of(articles))
        await services.indexed()

    importing = asyncio.create_task(seconds(whole_import()))
    busy = []
    while not (await asyncio.wait([importing], timeout=1))[0]:
        busy.append(await reply_seconds(services, questions, NEIGHBOUR))
    speed = len(chunks) / importing.result()
    row(
        f"Import of {len(chunks):,} chunks",
        f"{speed:.0f} a second, {speed / alone:.0%} of the embedder alone",
    )
    row(
        "A reply during it",
        f"{median(busy or quiet) / median(quiet):.2f} times {1000 * median(quiet):.0f} ms",
    )


async def publish(services: Served) -> Release:
    release = await services.ask(Publish())
    while release.status == "evaluating":
        await asyncio.sleep(0.05)
        release = await services.ask(GetRelease(version=release.version))
    if release.status != "published":
        raise SystemExit(f"Version {release.version} is {release.status}.")
    return release


async def measure_edits(services: Served, stored: RawCollection, articles: list[Article]) -> str:
    """Publishes a version for each. Gives the last snapshot."""
    live = (await services.ask(TakeSnapshot(live=None))).id

    async def edit(article: Article, word: str) -> None:
        await services.ask(PutEntry(id=article.id, title=article.title, body=f"{word}. {article.body}"))
        search = Search(snapshot=DRAFT, queries=[Query(text=word)])
        while not any(word in each.text for each in (await services.ask(search)).passages[0]):  # noqa: ASYNC110
            await asyncio.sleep(0.02)

    async def snapshot() -> None:
        nonlocal live
        live = (await services.ask(TakeSnapshot(live=live))).id
        await services.ask(WarmSnapshot(snapshot=live))

    await publish(services)
    shown, searchable = [], []
    before = await stored.count_documents({})
    for article in articles:
        shown.append(await seconds(edit(article, "".join(random.choices("bcdfgklmnprtvz", k=10)))))
        searchable.append(await seconds(snapshot()))
        await publish(services)
    embedded = await stored.count_documents({}) - before
    row("An edit is found in the draft", f"{median(shown):.2f} s, at most {max(shown):.2f}")
    row("Its snapshot can be searched", f"{median(searchable):.2f} s, at most {max(searchable):.2f}")
    row("Chunks embedded for the edits", f"{embedded} of those entries' {len(chunks_of(articles))}")
    return live


async def measure_search(services: Served, snapshot: str, questions: Iterator[Query]) -> None:
    async def p50(queries: list[Query]) -> str:
        times = [await seconds(services.ask(Search(snapshot=snapshot, queries=[each]))) for each in queries]
        return f"{1000 * median(times):.1f}"

    alone = [Query(text=each.text) for each in islice(questions, SEARCHES)]
    for name, queries in {"": alone, " with earlier turns": [*islice(questions, SEARCHES)]}.items():
        new, again = await p50(queries), await p50(queries)  # the embedder remembers a question
        row(f"Search{name} over the bus, p50", f"{new} ms; without embedding the question, {again} ms")


async def measure_rollbacks(services: Served, latest: int, questions: Iterator[Query]) -> None:
    usual = median([await reply_seconds(services, questions, LARGE) for _ in range(20)])
    for name, version in {"previous": latest - 1, "first": 1}.items():
        took = await seconds(services.ask(RollBack(version=version)))
        added = await reply_seconds(services, questions, LARGE) - usual
        row(
            f"Rollback to the {name} version", f"{took:.2f} s, and its first reply adds {1000 * added:.0f} ms"
        )


def row(measure: str, result: str) -> None:
    print(f"| {measure} | {result} |", flush=True)


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--set", default="cloud-gov-chat")
    parser.add_argument("--entries", type=int, default=10_000)
    parser.add_argument("--embedded", type=int, default=600, help="the entries of the timed import")
    parser.add_argument("--versions", type=int, default=30)
    options = parser.parse_args()
    random.seed(1)
    data = read_set(options.data, options.set)
    articles = invented_articles(data, options.entries)
    # Numbered, so that no cache has seen them.
    questions = (
        Query(text=f"{each.question} ({number})", history=list(each.history))
        for number, each in enumerate(cycle(data.questions))
    )

    async with served() as services:
        if not (embedder := open_embedder(services.settings)):
            raise SystemExit("This benchmark needs an embedder.")
        stored = connect(services.settings.mongo_url)["greenroom_knowledge"]["vectors"]
        await services.ask(OpenWorkspace(name="Neighbour"), NEIGHBOUR)
        await services.ask(import_of(data.articles[:30]), NEIGHBOUR)
        timed, rest = articles[: options.embedded], articles[options.embedded :]
        await fill(services, stored, embedder, rest)
        await services.indexed(NEIGHBOUR)
        row("Measure", f"At {len(articles):,} entries ({len(chunks_of(articles)):,} chunks)")
        row("---", "---")
        await measure_import(services, embedder, timed, questions)
        live = await measure_edits(services, stored, random.sample(articles, options.versions - 1))
        await measure_search(services, live, questions)
        await measure_rollbacks(services, options.versions, questions)
        row(f"Peak memory with {options.versions} versions", f"{services.peak_megabytes('knowledge')} MB")


if __name__ == "__main__":
    asyncio.run(main())
