"""An embedder that a test can stall, break and replace."""

import asyncio
import zlib

import numpy as np

from greenroom_chassis.embedding import Embedder, EmbeddingFailed


class Steerable(Embedder):
    def __init__(self, length=8, name="steerable"):
        super().__init__(name, multilingual=True)
        self.length, self.indexed, self.refuses, self.stalls_on = length, [], None, None
        self.go_on = asyncio.Event()

    async def _run(self, texts, *, urgent):
        if not urgent:
            if self.stalls_on and any(self.stalls_on in text for text in texts):
                await self.go_on.wait()
            if self.refuses is not None and any(self.refuses in text for text in texts):
                raise EmbeddingFailed("The model server did not answer.")
            self.indexed += texts
        return [np.random.default_rng(zlib.crc32(text.encode())).random(self.length) + 9 for text in texts]
