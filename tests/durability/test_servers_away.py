"""A process outlives what happens to its connections."""

import asyncio
import subprocess

import pytest

from greenroom_chassis.mongo import Mongo
from greenroom_chassis.runtime import running
from greenroom_chassis.store import Store, session
from greenroom_cli.stack.programs import MONGOD, locate
from greenroom_cli.stack.servers import USER_CACHE
from greenroom_contracts.events import INTERNAL_STREAM
from tests.installation import free_port, settings_for
from tests.shop import eventually


@pytest.fixture
def starting_mongodb(tmp_path):
    """Until its replica set is initiated, a server behaves as it does for a moment at each start."""
    port = free_port()
    arguments = [f"--dbpath={tmp_path}", f"--port={port}", "--replSet=test", "--nounixsocket"]
    with subprocess.Popen([locate(MONGOD, USER_CACHE), *arguments], stdout=subprocess.DEVNULL) as server:
        yield f"mongodb://127.0.0.1:{port}/?directConnection=true"
        server.kill()


async def test_a_process_that_connected_while_mongodb_was_starting_gets_its_transactions(starting_mongodb):
    mongo = Mongo(starting_mongodb)
    store = Store(mongo, "test")
    await mongo.client.admin.command("replSetInitiate")
    replacing = asyncio.create_task(mongo.replace_client_after_start())

    await store.atomically(lambda: store.raw("notes").insert_one({}, session=session()))

    assert await store.raw("notes").count_documents({}) == 1
    await replacing
    await mongo.close()


async def test_a_process_stays_responsive_when_its_nats_connection_is_closed_for_good(spare_servers):
    processes = []

    async def ignore(event): ...

    async def wire(service):
        service.consume_all("internal.nothing", ignore)
        processes.append(service.process)

    async def waiting():
        consumers = await processes[0].streams.jetstream.consumers_info(INTERNAL_STREAM)
        return any(each.num_waiting for each in consumers if each.name == "gateway_internal_nothing")

    async with running(settings_for(spare_servers), {"gateway": wire}) as bus:
        await eventually(waiting)
        await (await processes[0].broker.connect()).close()
        await asyncio.sleep(0.3)  # FastStream's own loop would never let this end

        assert bus.closed
