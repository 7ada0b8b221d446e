import asyncio
from datetime import timedelta

import pytest

from greenroom_chassis import store, stored_format
from greenroom_chassis.clock import new_id, now
from greenroom_chassis.jobs import leases
from greenroom_chassis.mongo import Mongo
from greenroom_chassis.stored_format import bring_up_to_date
from greenroom_contracts.errors import Conflict


@pytest.fixture
async def data(spare_servers, monkeypatch):
    """A database of today's format, met by a Greenroom that is two formats on."""
    client = Mongo(spare_servers.mongo_url)
    database = store.Store(client, new_id("test"))
    await bring_up_to_date("chat", database, {})
    monkeypatch.setattr(stored_format, "FORMAT", stored_format.FORMAT + 2)
    yield database
    await client.close()


async def test_of_the_processes_that_start_together_one_migrates_and_all_wait(data, monkeypatch):
    monkeypatch.setattr(leases, "DURATION", timedelta(seconds=1))
    story = []

    async def outlast_the_lease(database):
        story.append("began")
        await asyncio.sleep(1.3)
        story.append("ended")

    async def start():
        await bring_up_to_date("chat", data, {stored_format.FORMAT: outlast_the_lease})
        story.append("started")

    await asyncio.gather(*(start() for _ in range(4)))
    await start()

    assert story == ["began", "ended", *["started"] * 5]


async def test_a_step_that_failed_or_died_runs_again(data):
    tries = []

    async def step(database):
        tries.append(1)
        if len(tries) == 1:
            raise OSError

    steps = {stored_format.FORMAT - 1: step}
    with pytest.raises(OSError):  # noqa: PT011
        await bring_up_to_date("chat", data, steps)
    dead = {"holder": "dead", "held_until": now() + timedelta(seconds=0.3)}
    await data.raw("format").update_one({}, {"$set": dead})
    await bring_up_to_date("chat", data, steps)

    assert len(tries) == 2
    assert await data.raw("format").find_one() == {"_id": "format", "version": stored_format.FORMAT}


async def test_data_from_a_newer_greenroom_is_refused(data, monkeypatch):
    await bring_up_to_date("chat", data, {})
    monkeypatch.undo()

    with pytest.raises(Conflict, match=r"chat service has format \d+, from a newer Greenroom"):
        await bring_up_to_date("chat", data, {})
