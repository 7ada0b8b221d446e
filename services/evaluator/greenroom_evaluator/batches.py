"""Many single questions, sent over the bus as a few messages."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Q = TypeVar("Q")
A = TypeVar("A")


class Batches(Generic[Q, A]):
    """Questions that wait at the same time travel together. One whose caller has left is not sent."""

    def __init__(
        self, send: Callable[[list[Q]], Awaitable[Sequence[A]]], size: int, lanes: asyncio.Semaphore
    ) -> None:
        self._send = send
        self._size = size
        self._lanes = lanes
        self._waiting: list[tuple[Q, asyncio.Future[A]]] = []
        self._senders: set[asyncio.Task[None]] = set()

    def ask(self, question: Q) -> asyncio.Future[A]:
        answer: asyncio.Future[A] = asyncio.get_running_loop().create_future()
        if len(self._waiting) % self._size == 0:
            sender = asyncio.create_task(self._send_next())
            self._senders.add(sender)
            sender.add_done_callback(self._senders.discard)
        self._waiting.append((question, answer))
        return answer

    async def _send_next(self) -> None:
        async with self._lanes:
            taken, self._waiting = self._waiting[: self._size], self._waiting[self._size :]
            wanted = [(question, answer) for question, answer in taken if not answer.done()]
            try:
                values = await self._send([question for question, _ in wanted]) if wanted else []
                for (_, answer), value in zip(wanted, values, strict=True):
                    if not answer.done():
                        answer.set_result(value)
            except Exception as error:
                for _, answer in wanted:
                    if not answer.done():
                        answer.set_exception(error)
