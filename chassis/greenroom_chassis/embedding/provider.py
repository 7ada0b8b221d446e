"""The embeddings endpoint of the OpenAI-compatible server."""

import asyncio

import numpy as np
import openai

from greenroom_chassis.embedding.embedder import Embedder, EmbeddingFailed, Vectors
from greenroom_chassis.models.server import client_of
from greenroom_chassis.models.tokens import tokens_in, tokens_reported
from greenroom_chassis.settings import Settings
from greenroom_chassis.usage import bill
from greenroom_contracts.config.usage import ModelUsage
from greenroom_contracts.messages import Message

_BATCH_SIZE = 64
_SEARCHES_AT_ONCE = 16
_TOO_MANY_INPUTS = (400, 413, 422)


class ProviderEmbedder(Embedder):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings.embedder, multilingual=True)
        self._model = settings.embedder.removeprefix("provider:")
        self._seconds = settings.model_timeout
        self._indexing = asyncio.Semaphore(2)
        self._urgent = asyncio.Semaphore(min(settings.model_concurrency, _SEARCHES_AT_ONCE))
        self._client = client_of(settings.endpoint(), timeout=self._seconds)

    async def _run(self, texts: list[str], *, urgent: bool) -> list[Vectors]:
        """Servers limit a batch without saying to what, so a refused batch is halved until one passes."""
        vectors: list[Vectors] = []
        size = _BATCH_SIZE
        while batch := texts[len(vectors) : len(vectors) + size]:
            try:
                async with self._urgent if urgent else self._indexing, asyncio.timeout(self._seconds):
                    vectors += await self._request(batch, "search.embed" if urgent else "index.embed")
            except openai.APIStatusError as refusal:
                if refusal.status_code not in _TOO_MANY_INPUTS or len(batch) == 1:
                    raise self._failed(Message("embedder_refused", status=refusal.status_code)) from refusal
                size = len(batch) // 2
            except (TimeoutError, openai.APITimeoutError) as silence:
                raise self._failed(Message("embedder_timed_out", seconds=self._seconds)) from silence
            except openai.APIError as outage:
                raise self._failed(Message("embedder_unreachable")) from outage
        return vectors

    async def _request(self, texts: list[str], purpose: str) -> list[Vectors]:
        try:
            reply = await self._client.embeddings.create(
                model=self._model, input=texts, encoding_format="float"
            )
            reported = reply.usage and (reply.usage.prompt_tokens or reply.usage.total_tokens)
            tokens = tokens_reported(reported) or tokens_in("".join(texts))
            await bill(ModelUsage(model=self._model, purpose=purpose, calls=1, input_tokens=tokens))
            rows = sorted(reply.data, key=lambda row: row.index or 0)
            vectors = [np.array(row.embedding, np.float32).reshape(-1) for row in rows]
        except (AttributeError, TypeError, ValueError) as nonsense:
            raise self._failed(Message("embedder_gave_no_vectors")) from nonsense
        if len(vectors) != len(texts):
            raise self._failed(Message("embedder_miscounted", count=len(vectors), texts=len(texts)))
        return vectors

    def _failed(self, what: str) -> EmbeddingFailed:
        return EmbeddingFailed.of("embedder_failed", model=self._model, what=what)
