"""The whole loop with each service in its own process, watched as another team would: plain NATS and JSON."""

import json
from contextlib import ExitStack

import httpx
import nats
import pytest

from greenroom_cli.commands.serve import ServiceName
from tests.gateway.clients import Office, client_with, json_of
from tests.installation import OPERATOR_KEY, free_port
from tests.servers import real_servers
from tests.shop import eventually
from tests.stack.processes import greenroom_process, wait_for_line

ENTRIES = {
    "returns": {"title": "Returns", "body": "You can return shoes within 30 days of delivery."},
    "shipping": {"title": "Shipping", "body": "Standard shipping costs 5 dollars."},
}
QUESTION = "How many days do I have to return shoes?"


@pytest.fixture
def cluster(tmp_path):
    with real_servers(tmp_path) as servers, ExitStack() as stack:
        port = free_port()
        settings = {"nats_url": servers.nats_url, "mongo_url": servers.mongo_url, "port": port}
        settings |= {"operator_key": OPERATOR_KEY, "embedder": "none"}
        processes = [
            stack.enter_context(greenroom_process("serve", name, **settings)) for name in ServiceName
        ]
        for process in processes:
            wait_for_line(process, "service is running")
        yield f"http://127.0.0.1:{port}", servers.nats_url

        for process in processes:
            process.terminate()
        assert {(process.communicate()[0], process.returncode) for process in processes} == {("", 0)}


async def test_publish_block_force_and_roll_back(cluster):
    url, nats_url = cluster
    async with httpx.AsyncHTTPTransport() as connections, await nats.connect(nats_url) as outsider:
        events = await outsider.subscribe("release.*")
        await outsider.flush()
        office = await Office.open(lambda key: client_with(url, key, connections))
        owner = office.owner

        async def hear(subject):
            message = await events.next_msg(timeout=60)
            event = json.loads(message.data)
            assert message.subject == event["type"] == subject
            assert message.headers["Content-Type"] == "application/cloudevents+json"
            assert (event["specversion"], event["data"]["workspace"]) == ("1.0", office.workspace)
            assert QUESTION not in message.data.decode()
            return event["data"]

        async def publish(outcome):
            await eventually(
                lambda: owner.get("/v1/knowledge/status"), lambda got: not got.json()["indexing"]
            )
            json_of(await owner.post("/v1/releases", json={"note": "A change"}))
            await hear("release.requested")
            return json_of(await owner.get(f"/v1/releases/{(await hear(outcome))['version']}"))

        assert (await owner.get("/readyz")).status_code == 200
        for entry_id, entry in ENTRIES.items():
            json_of(await owner.put(f"/v1/knowledge/entries/{entry_id}", json=entry))
        json_of(await owner.post("/v1/goldens", json={"question": QUESTION, "points": ["within 30 days"]}))
        assert (await publish("release.published"))["live"]
        assert await customer_hears(office.visitor) == (1, True)

        json_of(await owner.delete("/v1/knowledge/entries/returns"))
        blocked = await publish("release.blocked")
        assert {cause["id"] for found in blocked["regressions"] for cause in found["causes"]} == {"returns"}
        assert await customer_hears(office.visitor) == (1, True)

        json_of(await owner.post("/v1/releases/2/force", json={"reason": "We no longer sell shoes."}))
        forced = await hear("release.published")
        assert forced["forced"]
        assert await customer_hears(office.visitor) == (2, False)

        json_of(await owner.post("/v1/releases/1/rollback"))
        assert (await hear("release.rolled_back"))["live_move"] > forced["live_move"]
        assert await customer_hears(office.visitor) == (1, True)


async def customer_hears(visitor):
    """The version that answers a new customer, and whether it tells them the return period."""
    conversation = json_of(await visitor.post("/v1/conversations"))
    reply = await visitor.post(
        f"/v1/conversations/{conversation['id']}/messages",
        json={"text": QUESTION},
        headers={"Greenroom-Visitor": conversation["visitor_token"]},
    )
    return json_of(reply)["version"], "30 days" in reply.json()["text"]
