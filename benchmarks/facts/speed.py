"""How long the fact finder takes in a large knowledge base, with no model."""

import asyncio
import random
import re
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from benchmarks.data import Article, DataSet
from benchmarks.facts.cases import Written
from benchmarks.facts.workspace import Workspace
from benchmarks.invented import invented_articles, random_vectors
from benchmarks.knowledge import import_of
from greenroom_chassis.embedding import open_embedder
from greenroom_contracts.config.configurations import Configuration
from greenroom_evaluator.facts import FactRequest
from greenroom_text.sentences import sentences

SINGLE_EDITS = 21
_WORD = re.compile(r"[a-z]{4,}|[\u4e00-\u9fff]{2}")


async def measure(shop: Workspace, real: list[Article], entries: int) -> None:
    """Entries are about 3 kB of the set's sentences, each with one word swapped so that few are alike."""
    random.seed(1)
    words = [word for each in real for word in _WORD.findall(each.body)]

    def varied(text: str) -> str:
        return " ".join(_WORD.sub(random.choice(words), each, count=1) for each in sentences(text))

    stock = DataSet("", real, [])
    articles = [
        Article.of(each, body=varied(each.body)) for each in invented_articles(stock, entries * 3 // 2)
    ]
    articles, more = articles[:entries], articles[entries:]
    first = await _load(shop, articles)
    print("\n| With no model | Seconds | Of processor time | Longest stall | Facts |\n|---|---|---|---|---|")
    _show(f"Scan of {entries:,} entries", await _timed(shop, FactRequest(None, first, [], scan=True)))

    live, taken = first, []
    for article in random.sample(articles, SINGLE_EDITS):
        candidate = await shop.write([Written.of(_edited(article, words))])
        taken.append(await _timed(shop, await shop.request(live, candidate)))
        live = candidate
    _show(f"One edit, the median of {SINGLE_EDITS}", sorted(taken)[SINGLE_EDITS // 2])
    _show("One edit, the slowest", max(taken))

    edited = await _load(shop, [_edited(each, words) for each in articles[: entries // 2]])
    _show(f"{entries // 2:,} entries edited", await _timed(shop, await shop.request(live, edited)))
    added = await _load(shop, more)
    _show(f"{len(more):,} entries added", await _timed(shop, await shop.request(edited, added)))


def _edited(article: Article, words: Sequence[str]) -> Article:
    """A sentence is dropped, or has a number or two words changed."""
    parts = sentences(article.body)
    at = random.randrange(len(parts))
    renumbered = re.sub(r"\d+", lambda _: str(random.randrange(1000)), parts[at], count=1)
    reworded = _WORD.sub(lambda _: random.choice(words), parts[at], count=2)
    new = random.choice([each for each in ("", renumbered, reworded) if each != parts[at]])
    return Article.of(article, body=article.body.replace(parts[at], new, 1))


async def _load(shop: Workspace, articles: list[Article]) -> Configuration:
    """With random vectors: real ones would take ten minutes, and search no faster."""
    if embedder := shop.service.shared(open_embedder):
        stored = shop.service.store.raw("vectors").database.client["greenroom_knowledge"]["vectors"]
        known = {each["key"] async for each in stored.find({"workspace": shop.name}, {"key": 1})}
        vectors = await random_vectors(embedder, shop.name, articles)
        await stored.insert_many([each for each in vectors if each["key"] not in known])
    await shop.ask(import_of(articles).model_copy(update={"overwrite": True}))
    return await shop.freeze()


class Timing(NamedTuple):
    seconds: float
    processor_seconds: float
    """Of the finder and the knowledge service together."""
    longest_wait: float
    """For the event loop."""
    facts: int


async def _timed(shop: Workspace, request: FactRequest) -> Timing:
    began, used, longest = time.perf_counter(), time.process_time(), 0.0
    finding = asyncio.create_task(replace(shop, models=None).find(request))
    while not finding.done():
        tick = time.perf_counter()
        await asyncio.wait([finding], timeout=0.01)
        longest = max(longest, time.perf_counter() - tick)
    return Timing(
        time.perf_counter() - began, time.process_time() - used, longest, len(finding.result().facts)
    )


def _show(name: str, taken: Timing) -> None:
    seconds = " | ".join(f"{each:.2f}" for each in taken[:3])
    print(f"| {name} | {seconds} | {taken.facts:,} |", flush=True)
