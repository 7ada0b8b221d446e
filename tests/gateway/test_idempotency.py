import asyncio
from datetime import timedelta
from uuid import uuid4

from pymongo import MongoClient

from greenroom_chassis.clock import now
from tests.gateway.clients import json_of, refusal


def create_key(client, name="bot"):
    return client.post("/v1/keys", json={"name": name, "role": "agent"}, headers={"Idempotency-Key": "1"})


async def test_repeats_at_the_same_time_act_once_and_get_the_same_reply(owner):
    replies = await asyncio.gather(*(create_key(owner) for _ in range(8)))

    assert len({(reply.status_code, reply.text) for reply in replies}) == 1
    assert sum("Idempotent-Replayed" in reply.headers for reply in replies) == 7
    assert len(json_of(await owner.get("/v1/keys"))["items"]) == 2


async def test_the_same_key_with_another_body_is_refused(owner):
    await create_key(owner)

    assert refusal(await create_key(owner, "another")) == (422, "idempotency_key_reused")


async def test_one_sender_never_gets_the_reply_to_another(office, owner):
    colleague = await office.staff("owner")

    assert json_of(await create_key(owner))["key"] != json_of(await create_key(colleague))["key"]


async def test_visitors_who_share_the_widget_key_must_choose_unguessable_keys(office):
    def start(key):
        return office.visitor.post("/v1/conversations", headers={"Idempotency-Key": key})

    key = str(uuid4())

    assert json_of(await start(key)) == json_of(await start(key))
    assert refusal(await start("1")) == (422, "invalid")


async def test_a_refusal_is_not_kept(owner):
    refused = await owner.post("/v1/releases/7/cancel", headers={"Idempotency-Key": "1"})

    assert refusal(refused) == (404, "not_found")
    assert (await create_key(owner)).status_code == 201


async def test_an_attempt_left_by_a_dead_gateway_is_taken_over(greenroom, office, owner):
    await create_key(owner)
    with MongoClient(greenroom.settings.mongo_url) as mongo:
        abandoned = {"sealed_reply": None, "holder": "dead", "held_until": now() - timedelta(seconds=1)}
        mongo.greenroom_gateway.attempts.update_one({"workspace": office.workspace}, {"$set": abandoned})

    again = await create_key(owner)

    assert again.status_code == 201
    assert "Idempotent-Replayed" not in again.headers
