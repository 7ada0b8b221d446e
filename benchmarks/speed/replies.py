"""Customers' replies with an instant model: how many a second, and how long each one takes."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from random import Random
from threading import Event, Thread

import uvloop

from benchmarks.gate.shop import Shop
from benchmarks.gate.workspace import Workspace
from benchmarks.speed.bare import BareScript
from benchmarks.speed.rig import CONCURRENCY, Figures, customers_of, never_twice, provider, spread
from benchmarks.stack import stack

ONE_BY_ONE = 300
AT_ONCE = 1500


def measure(data: Path) -> Figures:
    random = Random(0)
    with provider() as model, stack(model.url) as running:
        shop = Shop(running.operator, data, "tv-manual", random, None)
        shop.add_goldens(shop.choose_goldens(random))
        texts = never_twice([each.question for each in shop.answered])
        for _ in shop.answered:  # the shop has been asked these
            next(texts)

        yield "A whole reply, one at a time", spread(uvloop.run(_one_by_one(shop.workspace, texts)))
        with _publishing(shop.workspace):
            yield (
                "The same, under fresh publishes back to back",
                spread(uvloop.run(_one_by_one(shop.workspace, texts))),
            )
        ours, bare = (
            uvloop.run(_our_rate(shop.workspace, texts)),
            uvloop.run(_bare_rate(shop, model.url, texts)),
        )
        yield (
            f"Replies a second, {CONCURRENCY} at once",
            f"{ours:.0f}, {ours / bare:.2f} of a bare script's {bare:.0f}",
        )


async def _one_by_one(workspace: Workspace, texts: Iterator[str]) -> list[float]:
    async with customers_of(workspace) as customers:
        exchanges = [await customers.write(await customers.arrive(), next(texts)) for _ in range(ONE_BY_ONE)]
    assert all(each.served for each in exchanges)
    return [each.seconds for each in exchanges]


async def _our_rate(workspace: Workspace, texts: Iterator[str]) -> float:
    async with customers_of(workspace) as customers:
        conversations = [await customers.arrive() for _ in range(AT_ONCE)]

        async def reply(text: str) -> None:
            assert (await customers.write(conversations.pop(), text)).served

        return await _rate(reply, texts)


async def _bare_rate(shop: Shop, model_url: str, texts: Iterator[str]) -> float:
    script = BareScript(model_url)
    await script.learn(shop.articles)
    return await _rate(script.reply, texts)


async def _rate(reply: Callable[[str], Awaitable[None]], texts: Iterator[str]) -> float:
    left = iter(range(AT_ONCE))

    async def keep_replying() -> None:
        for _ in left:
            await reply(next(texts))

    began = time.perf_counter()
    await asyncio.gather(*(keep_replying() for _ in range(CONCURRENCY)))
    return AT_ONCE / (time.perf_counter() - began)


@contextmanager
def _publishing(workspace: Workspace) -> Iterator[None]:
    enough = Event()

    def keep_publishing() -> None:
        for run in count():
            if enough.is_set():
                return
            workspace.call("PATCH", "/profile", tone=f"Friendly {run}")
            workspace.publish(fresh=True)

    publisher = Thread(target=keep_publishing)
    publisher.start()
    try:
        yield
    finally:
        enough.set()
        publisher.join()
