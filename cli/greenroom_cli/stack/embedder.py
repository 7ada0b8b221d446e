"""A local embedding model that cannot be had stops the start. A provider's outage does not."""

import asyncio

from greenroom_chassis.embedding import Embedder, open_embedder
from greenroom_chassis.settings import Settings

SLOW_MODEL_SECONDS = 4


async def load_embedder(embedder: Embedder | None) -> None:
    if embedder is None or embedder.name.startswith("provider:"):
        return
    notice = f"Loading the embedding model {embedder.name} (downloaded once)"
    slow = asyncio.get_running_loop().call_later(SLOW_MODEL_SECONDS, print, notice)
    try:
        await embedder.embed(["ready"])
    finally:
        slow.cancel()


if __name__ == "__main__":  # how the Dockerfile gets the model into the image
    asyncio.run(load_embedder(open_embedder(Settings(nats_url="", mongo_url=""))))
