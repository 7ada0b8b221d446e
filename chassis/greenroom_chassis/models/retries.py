"""Deadlines and retries, and giving both up while a server is down."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from greenroom_chassis.models.errors import Failure, ModelError

T = TypeVar("T")

PAUSES = (0.1, 0.4, 1.0)
FAILED_CALLS_IN_AN_OUTAGE = 3
REST_SHARE = 0.25
OUTAGE_FORGOTTEN_SECONDS = 5


class Line:
    """The way to one model, which knows how the last calls went.

    During an outage a call is tried once, so the first success ends it. A server that is slow to fail also
    gets a rest, in proportion, during which calls fail at once: that empties the queue behind a hung one.
    """

    def __init__(self) -> None:
        self._failed_calls = 0
        self._last_failure = ""
        self._rests_until = 0.0

    async def call(self, request: Callable[[], Awaitable[T]], deadline: float) -> T:
        if time.monotonic() < self._rests_until:
            raise ModelError(self._last_failure)
        if time.monotonic() > self._rests_until + OUTAGE_FORGOTTEN_SECONDS:
            self._failed_calls = 0
        pauses = iter(PAUSES if self._failed_calls < FAILED_CALLS_IN_AN_OUTAGE else ())
        while True:
            began = time.monotonic()
            try:
                result = await _within(deadline - began, request)
            except Failure as failure:
                pause = max(next(pauses, float("inf")) * random.uniform(0.75, 1.25), failure.retry_after)
                if not failure.passing or time.monotonic() + pause >= deadline:
                    self._note(failure, began)
                    raise
                await asyncio.sleep(pause)
            else:
                self._failed_calls, self._rests_until = 0, 0
                return result

    def _note(self, failure: Failure, began: float) -> None:
        self._failed_calls += 1
        self._last_failure = failure.detail
        ended = time.monotonic()
        # A server that refuses some prompts is there, and may well take the next one.
        down = failure.passing and self._failed_calls >= FAILED_CALLS_IN_AN_OUTAGE
        rest = (ended - began) * REST_SHARE if down else 0
        self._rests_until = max(self._rests_until, ended + rest)


async def _within(seconds: float, request: Callable[[], Awaitable[T]]) -> T:
    try:
        async with asyncio.timeout(seconds):
            return await request()
    except TimeoutError:
        late = "The model server did not answer in time: see GREENROOM_MODEL_TIMEOUT."
        raise Failure(late, passing=True) from None
