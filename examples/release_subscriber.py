"""Follow Greenroom's releases from another team's program. It needs `pip install nats-py` and nothing else.

    NATS_URL=$(jq -r .release_reader_url .greenroom/connection.json) python examples/release_subscriber.py

What happens while it is stopped is waiting for it when it starts again.
"""

import asyncio
import json
import os
from contextlib import suppress
from typing import Any

import nats

MOVES_OF_THE_LIVE_VERSION = ("release.published", "release.rolled_back")


def describe(event: dict[str, Any], latest_moves: dict[str, int]) -> str:
    data = event["data"]
    line = f"{data['workspace']} {event['type']} version {data['version']}: {data['summary']}"
    # Events may repeat or come out of order, so only a higher `live_move` changes what is live.
    if event["type"] in MOVES_OF_THE_LIVE_VERSION and data["live_move"] > latest_moves.get(
        data["workspace"], 0
    ):
        latest_moves[data["workspace"]] = data["live_move"]
        line += f" Customers now get version {data['version']}."
    return line


async def follow(url: str) -> None:
    latest_moves: dict[str, int] = {}
    async with await nats.connect(url, max_reconnect_attempts=-1) as connection:
        jetstream = connection.jetstream(prefix="GREENROOM.API")
        releases = await jetstream.pull_subscribe_bind("release-reader", "GREENROOM_EVENTS")
        while True:
            with suppress(TimeoutError, nats.errors.Error):  # nothing new, or the server is restarting
                for message in await releases.fetch(timeout=5):
                    print(describe(json.loads(message.data), latest_moves), flush=True)
                    await message.ack_sync()  # only once the work is done, so that a crash loses nothing
                continue
            await asyncio.sleep(1)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        asyncio.run(follow(os.environ["NATS_URL"]))
