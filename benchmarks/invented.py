"""Entries and questions in any number, made of a real set's words."""

import json
import random
from collections.abc import Iterator, Sequence

import numpy as np

from benchmarks.data import Article, DataSet
from greenroom_chassis.embedding import Embedder, Vectors
from greenroom_knowledge.indexing.vectors import vector_key
from greenroom_knowledge.search.chunks import split
from greenroom_text.sentences import sentences

ENTRY_BYTES = 2900  # about five chunks
QUESTION_CHARACTERS = 60
_NUMBERS = np.random.default_rng(1)


def invented_articles(data: DataSet, count: int) -> list[Article]:
    stock = [sentence for article in data.articles for sentence in sentences(article.body)]

    def article(number: int) -> Article:
        body = ""
        while len(body.encode()) < ENTRY_BYTES:
            body += random.choice(stock) + " "
        return Article(id=f"e{number}", title=f"{random.choice(stock)[:30]} {number}", body=body)

    return [article(number) for number in range(count)]


def invented_questions(articles: Sequence[Article], count: int) -> Iterator[str]:
    """Runs of the articles' words, as lines of JSON."""
    for number in range(count):
        body = random.choice(articles).body
        at = random.randrange(max(1, len(body) - QUESTION_CHARACTERS))
        yield json.dumps({"question": f"{body[at : at + QUESTION_CHARACTERS]} {number}?"})


def chunks_of(articles: Sequence[Article]) -> list[str]:
    return [chunk.searchable for article in articles for chunk in split(article.title, article.body)]


def unit_vectors(count: int, length: int = 384) -> Vectors:
    vectors = _NUMBERS.standard_normal((count, length), np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


async def random_vectors(
    embedder: Embedder, workspace: str, articles: Sequence[Article]
) -> list[dict[str, object]]:
    """As the knowledge service stores them. Real ones would take ten minutes, and search no faster."""
    length = (await embedder.embed(["length"])).shape[1]
    keys = {vector_key(f"{embedder.name}:{length}", chunk) for chunk in chunks_of(articles)}
    vectors = zip(keys, unit_vectors(len(keys), length), strict=True)
    return [{"workspace": workspace, "key": key, "vector": row.tobytes()} for key, row in vectors]
