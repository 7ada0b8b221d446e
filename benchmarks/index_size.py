"""Time and memory of the in-process index at about 50,000 chunks and 30 versions.

python -m benchmarks.index_size DATA_FOLDER

Entries are the sentences of one set, shuffled. Vectors are random, since their values cost nothing.
"""

import argparse
import asyncio
import random
import resource
import statistics
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.data import read_set
from greenroom_chassis.embedding import Vectors
from greenroom_chassis.language.sentences import sentences
from greenroom_contracts.knowledge.search import Query
from greenroom_knowledge.search.chunks import split
from greenroom_knowledge.search.entries import IndexedEntry
from greenroom_knowledge.search.index import Index
from greenroom_knowledge.search.queries import prepare

_ENTRY_BYTES = 2900
_NUMBERS = np.random.default_rng(1)


def unit_vectors(count: int, length: int = 384) -> Vectors:
    vectors = _NUMBERS.standard_normal((count, length), np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


def invented(number: int, stock: list[str]) -> IndexedEntry:
    body = ""
    while len(body.encode()) < _ENTRY_BYTES:
        body += random.choice(stock) + " "
    chunks = split(random.choice(stock)[:30], body)
    return IndexedEntry(str(number), chunks, unit_vectors(len(chunks)))


def milliseconds(work: Callable[[], object]) -> float:
    """Of processor time, which other programs on the machine disturb least."""
    start = time.thread_time()
    work()
    return 1000 * (time.thread_time() - start)


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--set", default="cloud-gov-chat")
    parser.add_argument("--entries", type=int, default=10_000)
    options = parser.parse_args()
    random.seed(1)
    data = read_set(options.data, options.set)
    stock = [sentence for article in data.articles for sentence in sentences(article.body)]

    start = time.thread_time()
    entries = [invented(number, stock) for number in range(options.entries)]
    versions = [Index().updated(entries)]
    print(f"{sum(len(each.chunks) for each in entries)} chunks indexed in {time.thread_time() - start:.1f} s")

    queries = [Query(text=each.question, history=list(each.history)) for each in data.questions[:100]]
    probes = [replace(await prepare(query, None), vector=unit_vectors(1)[0]) for query in queries]

    def edit(number: int) -> None:
        versions.append(versions[-1].updated([invented(number, stock)]))
        versions[-1].search(probes[0], 5)

    edits = [milliseconds(partial(edit, number)) for number in range(30)]
    print(f"One edit, until its first search has answered: {statistics.median(edits):.1f} ms")
    for name, asked in {"without": [replace(each, earlier={}) for each in probes], "with": probes}.items():
        times = [milliseconds(partial(versions[-1].search, probe, 5)) for probe in asked]
        print(f"Search {name} history: p50 {np.median(times):.1f} ms, p95 {np.quantile(times, 0.95):.1f} ms")
    print(f"Peak memory with 30 versions: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    asyncio.run(main())
