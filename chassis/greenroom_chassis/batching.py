"""Turns many single calls into a few calls for many."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from typing import Generic, TypeVar

from greenroom_chassis.telemetry import trace_only

T = TypeVar("T")
R = TypeVar("R")


def batches(values: Iterable[T], size: int) -> Iterator[list[T]]:
    listed = list(values)
    return (listed[at : at + size] for at in range(0, len(listed), size))


class Batcher(Generic[T, R]):
    """Items that wait at the same time are sent together, outside any transaction.

    `send` returns a result or an exception for each item, in order. `slots` limits the batches in flight.
    An item whose caller has left is not sent.
    """

    def __init__(
        self,
        send: Callable[[list[T]], Awaitable[Sequence[R | Exception]]],
        size: int,
        slots: asyncio.Semaphore,
    ) -> None:
        self._send = send
        self._size = size
        self._slots = slots
        self._waiting: list[tuple[T, asyncio.Future[R]]] = []
        self._senders: set[asyncio.Task[None]] = set()

    def submit(self, item: T) -> asyncio.Future[R]:
        future: asyncio.Future[R] = asyncio.get_running_loop().create_future()
        if len(self._waiting) % self._size == 0:
            sender = asyncio.create_task(self._send_next(), context=trace_only())
            self._senders.add(sender)
            sender.add_done_callback(self._senders.discard)
        self._waiting.append((item, future))
        return future

    async def _send_next(self) -> None:
        async with self._slots:
            taken, self._waiting = self._waiting[: self._size], self._waiting[self._size :]
            wanted = {future: item for item, future in taken if not future.done()}
            try:
                results = await self._send(list(wanted.values())) if wanted else []
                outcomes = dict(zip(wanted, results, strict=True))
            except Exception as error:
                outcomes = dict.fromkeys(wanted, error)
        for future, outcome in outcomes.items():
            if future.done():
                continue
            if isinstance(outcome, Exception):
                future.set_exception(outcome)
            else:
                future.set_result(outcome)
