"""A local embedding model that cannot be had stops the start. A provider's outage does not."""

import asyncio

from greenroom_chassis.embedding import open_embedder
from greenroom_chassis.service import Service

SLOW_MODEL_SECONDS = 4


async def load_embedder(service: Service) -> None:
    embedder = service.shared(open_embedder)
    if embedder is None or embedder.name.startswith("provider:"):
        return
    notice = f"Loading the embedding model {embedder.name} (downloaded once)"
    slow = asyncio.get_running_loop().call_later(SLOW_MODEL_SECONDS, print, notice)
    try:
        await embedder.embed(["ready"])
    finally:
        slow.cancel()
