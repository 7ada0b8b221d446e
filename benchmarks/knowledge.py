"""The knowledge service at 10,000 entries (about 50,000 chunks) and 30 versions.

python -m benchmarks.knowledge DATA_FOLDER

Entries are the sentences of one set, shuffled. Everything is really embedded, which takes about 15 minutes.
"""

import argparse
import asyncio
import random
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.data import Article, read_set
from benchmarks.served import Served, seconds, served
from greenroom_chassis.embedding import open_embedder
from greenroom_chassis.language.sentences import sentences
from greenroom_contracts.chat.conversations import SendMessage, StartConversation
from greenroom_contracts.config.workspaces import OpenWorkspace
from greenroom_contracts.knowledge.entries import PutEntry
from greenroom_contracts.knowledge.imports import StartImport
from greenroom_contracts.knowledge.search import Query, Search
from greenroom_contracts.knowledge.snapshots import DRAFT, TakeSnapshot, WarmSnapshot
from greenroom_contracts.values import File
from greenroom_knowledge.search.chunks import split

ENTRY_CHARACTERS = 2500
NEIGHBOUR = "neighbour"  # a small workspace, whose customers ask while the large one imports


def invented(number: int, stock: list[str]) -> Article:
    body = ""
    while len(body) < ENTRY_CHARACTERS:
        body += random.choice(stock) + " "
    return Article(id=f"e{number}", title=f"{random.choice(stock)[:30]} {number}", body=body)


def import_of(articles: list[Article]) -> StartImport:
    lines = "\n".join(article.model_dump_json() for article in articles)
    return StartImport(file=File(name="articles.jsonl", content=lines.encode()))


async def reply_seconds(services: Served, questions: Iterator[str]) -> float:
    conversation = await services.ask(StartConversation(), NEIGHBOUR)
    return await seconds(services.ask(SendMessage(id=conversation.id, text=next(questions)), NEIGHBOUR))


async def measure_import(services: Served, articles: list[Article], questions: Iterator[str]) -> None:
    chunks = [chunk.searchable for article in articles for chunk in split(article.title, article.body)]
    sample = random.sample(chunks, min(500, len(chunks)))
    if not (embedder := open_embedder(services.settings)):
        raise SystemExit("This benchmark needs an embedder.")
    await embedder.embed_for_index(["Load the model."])
    alone = len(sample) / await seconds(embedder.embed_for_index(sample))
    quiet = [await reply_seconds(services, questions) for _ in range(30)]

    async def whole_import() -> None:
        await services.ask(import_of(articles))
        await services.indexed()

    importing = asyncio.create_task(seconds(whole_import()))
    busy = []
    while not (await asyncio.wait([importing], timeout=1))[0]:
        busy.append(await reply_seconds(services, questions))
    speed = len(chunks) / importing.result()
    print(
        f"import of {len(chunks):,} chunks: {speed:.0f} a second, {speed / alone:.0%} of the embedder alone"
    )
    print(
        f"a reply during it: {median(busy or quiet) / median(quiet):.2f} times {1000 * median(quiet):.0f} ms"
    )


async def measure_edits(services: Served, articles: list[Article], versions: int) -> str:
    """Gives the last snapshot."""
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

    await services.ask(WarmSnapshot(snapshot=live))
    shown, searchable = [], []
    for article in random.sample(articles, versions):
        shown.append(await seconds(edit(article, "".join(random.choices("bcdfgklmnprtvz", k=10)))))
        searchable.append(await seconds(snapshot()))
    print(f"an edit is found after: {median(shown):.2f} s, at most {max(shown):.2f}")
    print(f"its snapshot can be searched after: {median(searchable):.2f} s, at most {max(searchable):.2f}")
    return live


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--set", default="cloud-gov-chat")
    parser.add_argument("--entries", type=int, default=10_000)
    parser.add_argument("--versions", type=int, default=30)
    options = parser.parse_args()
    random.seed(1)
    data = read_set(options.data, options.set)
    stock = [sentence for article in data.articles for sentence in sentences(article.body)]
    articles = [invented(number, stock) for number in range(options.entries)]
    # Numbered, so that no cache has seen them.
    questions = (f"{random.choice(data.questions).question} ({number})" for number in range(10**9))

    async with served() as services:
        await services.ask(OpenWorkspace(name="Neighbour"), NEIGHBOUR)
        await services.ask(import_of(data.articles[:30]), NEIGHBOUR)
        await services.indexed(NEIGHBOUR)
        await measure_import(services, articles, questions)
        live = await measure_edits(services, articles, options.versions)
        searches = [Search(snapshot=live, queries=[Query(text=next(questions))]) for _ in range(100)]
        times = [await seconds(services.ask(search)) for search in searches]
        print(f"a search, with its embedding and the bus: {1000 * median(times):.1f} ms")
        print(f"the service's peak memory: {services.peak_megabytes('knowledge')} MB")


if __name__ == "__main__":
    asyncio.run(main())
