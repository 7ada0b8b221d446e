import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from greenroom_chassis.models import ModelError
from greenroom_chassis.models.slots import QUEUED_CUSTOMERS_PER_SLOT, Priority, Slots


class Crowd:
    """Callers who keep their slot until they are sent away."""

    def __init__(self, limit):
        self.slots, self.inside, self.tasks = Slots(limit), [], {}

    async def arrive(self, priority, *names):
        for name in names:
            self.tasks[name] = asyncio.create_task(self._stay(priority, name))
        await self._settle()

    async def leave(self, *names):
        for name in names:
            self.tasks.pop(name).cancel()
        await self._settle()

    async def _settle(self):
        for _ in range(6):
            await asyncio.sleep(0)

    async def _stay(self, priority, name):
        async with self.slots.take(priority):
            self.inside.append(name)
            try:
                await asyncio.Future()
            finally:
                self.inside.remove(name)


async def test_a_customer_goes_before_the_tests_that_came_earlier():
    crowd = Crowd(1)
    await crowd.arrive(Priority.TEST, "first test", "second test")
    await crowd.arrive(Priority.CUSTOMER, "customer")
    await crowd.leave("first test")

    assert crowd.inside == ["customer"]
    await crowd.leave(*crowd.tasks)


async def test_once_a_customer_has_waited_behind_tests_the_next_does_not():
    crowd = Crowd(4)
    await crowd.arrive(Priority.TEST, *range(9))
    await crowd.arrive(Priority.CUSTOMER, "first")
    await crowd.leave(0)
    await crowd.leave("first")
    await crowd.arrive(Priority.CUSTOMER, "second")

    assert crowd.inside == [1, 2, 3, "second"]
    await crowd.leave(*crowd.tasks)


async def test_past_capacity_a_new_customer_is_refused_but_a_reply_under_way_is_not():
    crowd = Crowd(1)
    await crowd.arrive(Priority.CUSTOMER, *range(1 + QUEUED_CUSTOMERS_PER_SLOT), "one too many")
    await crowd.arrive(Priority.REPLY_UNDER_WAY, "check")
    await crowd.leave(0)

    with pytest.raises(ModelError, match="GREENROOM_MODEL_CONCURRENCY"):
        await crowd.tasks.pop("one too many")
    assert crowd.inside == ["check"]
    await crowd.leave(*crowd.tasks)


@given(limit=st.integers(1, 4), moves=st.lists(st.sampled_from(Priority) | st.floats(0, 0.99), max_size=30))
async def test_the_limit_holds_and_no_slot_is_lost(limit, moves):
    crowd = Crowd(limit)
    for name, move in enumerate(moves):
        if isinstance(move, Priority):
            await crowd.arrive(move, name)
        elif crowd.tasks:
            await crowd.leave(list(crowd.tasks)[int(move * len(crowd.tasks))])
        assert bool(crowd.inside) == any(not task.done() for task in crowd.tasks.values())
        assert len(crowd.inside) <= limit

    await crowd.leave(*crowd.tasks)
    await crowd.arrive(Priority.CUSTOMER, *range(limit))
    assert len(crowd.inside) == limit
    await crowd.leave(*crowd.tasks)
